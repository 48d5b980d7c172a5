import { dashboardUrlOf } from '../config/settings';
import type { LocalJob } from '../scheduler/catalog/catalog';
import type { RunRequest } from '../scheduler/runs/queue';
import type { ProgressLine } from './progress';
import type { Project } from './project';
import { recordOf, type RunReport } from './run-record';
import { onTermination } from './signals';
import { userName } from './user-name';

/** Makes one recorded run in this process. Ctrl-C cancels it. */
export async function runLocally(
  { settings, history, threads, runThread }: Project,
  job: LocalJob,
  request: Omit<RunRequest, 'trigger'>,
  line: ProgressLine,
): Promise<RunReport> {
  const thread = runThread ?? (await threads.start('run'));
  try {
    const { runOnce } = await import('../scheduler/run-once.js');
    const { createLogger } = await import('../support/logger.js');
    const services = {
      ...settings,
      history,
      dashboardUrl: () => dashboardUrlOf(settings),
      logger: await createLogger(settings.log, settings.redactor, line.output),
      startThread: () => Promise.resolve(thread),
      onProgress: line.update,
    };
    const requestedBy = `${userName()} (command line)`;
    const run = await runOnce(job, { ...request, requestedBy }, services, onTermination());
    const { rejectedRows, rejectionCauses } = run;
    return {
      ...recordOf(run),
      rejectedRows: rejectedRows ?? [],
      rejectionCauses: rejectionCauses ?? [],
    };
  } finally {
    await thread.terminate();
  }
}
