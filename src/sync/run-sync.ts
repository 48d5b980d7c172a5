import { setImmediate as nextTurn } from 'node:timers/promises';
import type { SyncJob } from '../job/define';
import { JOB_DEFAULTS, tablesOf } from '../job/description';
import { parseDuration } from '../job/duration';
import { localZoneOf } from '../job/local-zone';
import { describeTarget } from '../job/targets/describe';
import { countsAsFresh, type RunOutcome } from '../protocol/outcome';
import { messageOf } from '../support/errors';
import { readDataState } from '../reading/data-state';
import { timeStepOf } from '../reading/newest-times';
import { tableStatistics } from '../reading/statistics';
import type { RunEnvironment } from './run-environment';
import { claimJob } from '../data/stores/job-store';
import type { JobIdentity } from '../data/job-state';
import { formerIdentityOf } from '../data/stores/upgrade';
import { openStore } from '../data/stores/open';
import { previewJob } from '../data/stores/preview-store';
import type { DataStore } from '../data/stores/store';
import { openTarget } from './targets/open';
import { keepIndexes } from './release/indexes';
import { pruneJournal } from './release/prune';
import { workTablesIn } from './release/state';
import type { TargetRequest } from './targets/target';
import { identityOf } from './pass/identity';
import { PassRunner } from './pass/pass-runner';

/** Carries out a sync's run: a pass, or a decision on one of its releases. */
export async function runSync(definition: SyncJob, run: RunEnvironment): Promise<RunOutcome> {
  const { task, gate, context } = run;
  const options = {
    gate,
    signal: run.stop,
    readOnly: task.preview,
    // Well inside the timeout, so that the run's reason names the lock.
    patienceMs: parseDuration(definition.timeout ?? JOB_DEFAULTS.timeout) / 2,
    onBlocked: context.log.warn,
  };
  let store = await openStore(task.dataUrl, options);
  let caveats: string[] = [];
  // All is committed or rolled back by the time of these steps, so their failure changes no verdict.
  const warn = (error: unknown): undefined => void context.log.warn(messageOf(error));
  try {
    if (task.preview) {
      const { placeToPreview } = await import('../data/stores/preview-rights.js');
      ({ store, caveats } = await placeToPreview(store, options));
    }
    const identity = identityOf(definition, run.fileHash, task.params);
    const request = await requestFor(store, definition, identity, run);
    const { job } = request;
    let outcome: RunOutcome;
    try {
      outcome = await carryOut(definition, identity, run, request);
      if (caveats.length > 0) outcome.reason = [outcome.reason ?? [], caveats].flat().join(' ');
      run.reportDone?.(outcome);
    } finally {
      await job
        .reload()
        .then(() => job.work.clear())
        .catch((error: unknown) => context.log.debug(messageOf(error)));
    }
    await pruneJournals(definition.target, request);
    const table = describeTarget(definition.target);
    for (const one of table?.kind === 'table' && !task.preview ? tablesOf(table) : []) {
      if (context.signal.aborted) break;
      await keepIndexes(request, one).catch((error: unknown) =>
        context.log.warn(`The indexes of ${one.name} could not be made: ${messageOf(error)}`),
      );
    }
    // After a stop, nothing would end a wait for the table. The main thread looks for itself then.
    const isCutShort = run.stop.aborted && !outcome.changed && !outcome.publication;
    if (!table || task.preview || isCutShort) return outcome;
    const counts = outcome.changed || countsAsFresh(outcome);
    return {
      ...outcome,
      data: (await readDataState(store, task.job.name, table).catch(warn)) ?? undefined,
      statistics: counts ? await tableStatistics(store, table).catch(warn) : undefined,
      timeStepMs: await timeStepOf(store, definition.target, outcome.sourceTime, run.now()).catch(
        warn,
      ),
    };
  } finally {
    await store.close().catch(warn);
  }
}

/** After every run, since changes expire whether or not the source has news. */
async function pruneJournals(target: SyncJob['target'], request: TargetRequest): Promise<void> {
  const { job, context } = request;
  if (!('kind' in target) || target.kind !== 'table' || job.isPreview || context.signal.aborted)
    return;
  for (const { name } of [target, ...Object.values(target.options.children ?? {})]) {
    await pruneJournal(request, name, target.options).catch((error: unknown) =>
      context.log.warn(`The journal could not be pruned: ${messageOf(error)}`),
    );
  }
}

async function requestFor(
  store: DataStore,
  definition: SyncJob,
  identity: JobIdentity,
  run: RunEnvironment,
): Promise<TargetRequest> {
  const { task, context, now, reportProgress } = run;
  const { job: file, fence, leaseMs } = task;
  const former = formerIdentityOf(definition, run.textHash ?? '', task.params);
  const known = { clocks: task.clocks, identity, former };
  let isCommitting = false;
  const beforePublish = async (): Promise<void> => {
    // A stop that was sent by now arrives in this turn. The main thread waits longer after a later one.
    await nextTurn();
    if (!isCommitting) context.signal.throwIfAborted();
    isCommitting = true;
    run.reportCommitting?.();
  };
  const job: TargetRequest['job'] = task.preview
    ? await previewJob(store, file.name, known)
    : await claimJob(store, { job: file.name, fence, leaseMs, known, workTablesIn, beforePublish });
  return { store, job, task, context, now, reportProgress };
}

async function carryOut(
  definition: SyncJob,
  identity: JobIdentity,
  run: RunEnvironment,
  request: TargetRequest,
): Promise<RunOutcome> {
  const { action } = run.task;
  if (action) {
    const { act } = await import('./release/actions.js');
    return act(action, definition.target, request);
  }
  const target = await openTarget(definition.target, {
    ...request,
    localZone: localZoneOf(definition),
  });
  return new PassRunner(definition, identity, run, request, target).outcome();
}
