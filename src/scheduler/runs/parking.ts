// A pass that a quota stopped is parked. If the service said when the quota is back, the job's waiting
// run is set for that time, so it outlasts a restart. A slot or a person may start a run sooner; if
// that one is refused too, the job goes back to waiting.
import type { Job } from '../../history/entities/job';
import type { Run } from '../../history/entities/run';
import type { Transaction } from '../../history/transaction';
import { SECOND } from '../../job/duration';
import { countsAsFresh } from '../../protocol/outcome';
import { queueContinuation } from './follow-ups';
import { makeWay } from './queue';

// A time that has already come must not make the job spin.
const SHORTEST_WAIT_MS = SECOND;
/** With more in a row, it may be the job that kills its process. */
const MOST_LOSSES = 2;

/** After a run that read the source: notes whether the job is parked, and queues its continuation. */
export async function followParking(tx: Transaction, job: Job, run: Run): Promise<void> {
  const reachedItsEnd = countsAsFresh(run) || Boolean(run.findings?.length);
  // A run that was lost has left the pass in the data store, and its days of calls must not expire.
  const wasLost = run.lost && job.losses <= MOST_LOSSES;
  const stillWaits =
    !reachedItsEnd && run.status !== 'CANCELLED' && (wasLost || (job.parked?.until ?? 0) > tx.now);
  const earlier = stillWaits ? job.parked : null;
  job.parked = run.parked ? { ...run.parked, until: run.parked.until ?? earlier?.until } : earlier;
  if (job.parked?.until === undefined) return;
  await makeWay(tx, job, 'the continuation of a parked pass');
  await queueContinuation(tx, job, run, Math.max(job.parked.until, tx.now + SHORTEST_WAIT_MS));
}

/** Whether the job is parked, and some run will go on with it unasked. That is no cause for an alert. */
export function waitsForQuota({ parked, queuedRunId, cadence }: Job): boolean {
  return parked !== null && (queuedRunId !== null || cadence !== null);
}

/** For when its waiting run is called off: the pass then goes on at the job's next run. */
export function forgetParkedUntil(job: Job): void {
  job.parked &&= { ...job.parked, until: undefined };
}
