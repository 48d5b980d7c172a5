import type { SyncJob } from '../../job/define';
import { JOB_DEFAULTS } from '../../job/description';
import { parseDuration } from '../../job/duration';
import { localZoneOf } from '../../job/local-zone';
import { describeTarget } from '../../job/targets/describe';
import { countsAsFresh, type RunOutcome } from '../../protocol/outcome';
import { messageOf } from '../../support/errors';
import { readDataState } from '../../reading/data-state';
import { tableStatistics } from '../../reading/statistics';
import type { RunEnvironment } from '../run-environment';
import { claimJob } from '../../data/stores/job-store';
import { openStore } from '../../data/stores/open';
import { previewJob } from '../../data/stores/preview-store';
import type { DataStore } from '../../data/stores/store';
import { openTarget } from '../targets/open';
import { workTablesIn } from '../release/state';
import type { TargetRequest } from '../targets/target';
import { PassRunner } from './pass-runner';

/** Carries out a sync's run: a pass, or a decision on one of its releases. */
export async function runSync(definition: SyncJob, run: RunEnvironment): Promise<RunOutcome> {
  const { task, gate, context } = run;
  const store = await openStore(task.dataUrl, {
    gate,
    signal: run.stop,
    readOnly: task.preview,
    // Well inside the timeout, so that the run's reason names the lock.
    patienceMs: parseDuration(definition.timeout ?? JOB_DEFAULTS.timeout) / 2,
    onBlocked: context.log.warn,
  });
  // All is committed or rolled back by the time of these steps, so their failure changes no verdict.
  const warn = (error: unknown): undefined => void context.log.warn(messageOf(error));
  try {
    const request = await requestFor(store, run);
    const { job } = request;
    const outcome = await carryOut(definition, run, request).finally(async () => {
      await job
        .reload()
        .then(() => job.clearWorkTables(workTablesIn(job.state, job.checkpoint)))
        .catch((error: unknown) => context.log.debug(messageOf(error)));
    });
    const table = describeTarget(definition.target);
    // After a stop, nothing would end a wait for the table. The main thread looks for itself then.
    const isCutShort = run.stop.aborted && !outcome.changed && !outcome.publication;
    if (!table || task.preview || isCutShort) return outcome;
    const counts = outcome.changed || countsAsFresh(outcome);
    return {
      ...outcome,
      data: (await readDataState(store, task.job.name, table).catch(warn)) ?? undefined,
      statistics: counts ? await tableStatistics(store, table).catch(warn) : undefined,
    };
  } finally {
    await store.close().catch(warn);
  }
}

async function requestFor(store: DataStore, run: RunEnvironment): Promise<TargetRequest> {
  const { task, context, now, reportProgress } = run;
  const { job: file, fence, leaseMs } = task;
  const job: TargetRequest['job'] = task.preview
    ? await previewJob(store, file.name)
    : await claimJob(store, { job: file.name, fence, leaseMs });
  return { store, job, task, context, now, reportProgress };
}

async function carryOut(
  definition: SyncJob,
  run: RunEnvironment,
  request: TargetRequest,
): Promise<RunOutcome> {
  const { action } = run.task;
  if (action) {
    const { act } = await import('../release/actions.js');
    return act(action, definition.target, request);
  }
  const target = await openTarget(definition.target, {
    ...request,
    localZone: localZoneOf(definition),
  });
  try {
    return await new PassRunner(definition, run, request, target).outcome();
  } finally {
    await target.release?.().catch((error: unknown) => run.context.log.warn(messageOf(error)));
  }
}
