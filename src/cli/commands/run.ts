import { userInfo } from 'node:os';
import { countsAsFresh } from '../../protocol/outcome';
import { runInWords } from '../../scheduler/narrate';
import { CommandError, EXIT } from '../exit';
import { oneLine, print } from '../output';
import { withProgress, type ProgressLine } from '../progress';
import { remoteServer, type RemoteFlags } from '../remote';
import { recordOf, rejectsInWords, type RunOptions, type RunReport } from '../run-record';
import { runRemotely } from '../run-remotely';
import { onTermination } from '../signals';

export interface RunFlags extends RunOptions, RemoteFlags {
  json?: boolean;
  wait: boolean;
}

export async function run(name: string, flags: RunFlags): Promise<number> {
  const { full = false, force = false, params = {}, wait } = flags;
  const options = { full, force, params };
  const server = remoteServer(flags);
  if (!server && !wait) {
    throw new CommandError('--no-wait leaves the run to a server. Name it with --url.', EXIT.usage);
  }
  const report = await withProgress(name, (line) =>
    server ? runRemotely(server, name, options, wait && line) : runHere(name, options, line),
  );
  const { id, status, reason, counts } = report;
  if (flags.json) print(JSON.stringify({ id, status, reason, counts }));
  else print(...(wait ? inWords(report) : [`${name}: run ${id} is queued.`]));
  return !wait || countsAsFresh(report) ? EXIT.good : EXIT.trouble;
}

async function runHere(
  name: string,
  options: Required<RunOptions>,
  line: ProgressLine,
): Promise<RunReport> {
  const { withProject } = await import('../project.js');
  return withProject(async ({ settings, history, threads, jobs: [job] }) => {
    // It loads while the lease is taken.
    const thread = await threads.start('run');
    try {
      const { runOnce } = await import('../../scheduler/run-once.js');
      const { createLogger } = await import('../../support/logger.js');
      const { dashboardUrlOf } = await import('../../config/settings.js');
      const services = {
        ...settings,
        history,
        dashboardUrl: () => dashboardUrlOf(settings),
        logger: await createLogger(settings.log, settings.redactor, line.output),
        startThread: () => Promise.resolve(thread),
        onProgress: line.update,
      };
      const request = {
        ...options,
        ...(await settings.paramsSeal.seal(options.params)),
        requestedBy: `${userName()} (command line)`,
      };
      const ended = await runOnce(job!, request, services, onTermination());
      return { ...recordOf(ended), rejectedRows: ended.rejectedRows ?? [] };
    } finally {
      await thread.terminate();
    }
  }, name);
}

function inWords({ id, job, durationSeconds, rejectedRows, ...run }: RunReport): string[] {
  const durationMs = durationSeconds === null ? null : durationSeconds * 1000;
  return [
    oneLine(runInWords({ ...run, id: Number(id), jobName: job.name, durationMs })),
    ...(run.warning ? [oneLine(run.warning)] : []),
    ...rejectsInWords(rejectedRows, run.counts.rejected),
  ];
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no name.
    return `user ${process.getuid?.()}`;
  }
}
