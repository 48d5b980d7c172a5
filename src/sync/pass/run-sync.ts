import type { SyncJob } from '../../job/define';
import { JOB_DEFAULTS } from '../../job/description';
import { parseDuration } from '../../job/duration';
import type { RunOutcome } from '../../protocol/outcome';
import type { RunEnvironment } from '../run-environment';
import { openStore } from '../stores/open';
import type { DataStore } from '../stores/store';
import { PassRunner } from './pass-runner';
import { openTarget } from '../targets/open';

export async function runSync(job: SyncJob, run: RunEnvironment): Promise<RunOutcome> {
  const store = await openStore(run.task.dataUrl, {
    gate: run.gate,
    signal: run.context.signal,
    // Well inside the timeout, so that the run's reason names the lock.
    patienceMs: parseDuration(job.timeout ?? JOB_DEFAULTS.timeout) / 2,
  });
  try {
    return await syncInto(store, job, run);
  } finally {
    // All is committed or rolled back by now, so a failure here changes no verdict.
    await store.close().catch(run.context.log.warn);
  }
}

/** Every read and write of the run goes through `store`. */
export async function syncInto(
  store: DataStore,
  job: SyncJob,
  run: RunEnvironment,
): Promise<RunOutcome> {
  const { job: file, fence, leaseMs, force } = run.task;
  const jobStore = await store.claim({ job: file.name, fence, leaseMs });
  const target = await openTarget(job.target, { store, jobStore, context: run.context, force });
  return new PassRunner(job, run, jobStore, target).outcome();
}
