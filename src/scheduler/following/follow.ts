// How the history follows the data store. What Freshet believes of a table commits with its rows, so
// the data store is right wherever the two disagree: after a run that was lost, a backup that was
// restored, or a change of store. A run's report and the watcher both bring a `DataState`, and both
// end up here. Following the same state twice changes nothing.
import { alertOnHold } from '../../alerts/run-problem';
import { observe, type Observation } from '../../freshness/clocks';
import type { Job } from '../../history/entities/job';
import type { Transaction } from '../../history/transaction';
import type { DataState } from '../../protocol/release';
import { queueDownstream } from '../runs/follow-ups';
import { followReleases } from './releases';

/** How the state became known. */
export interface Occasion extends Pick<Observation, 'cause' | 'report'> {
  /** Where the link in a hold's alert leads. */
  dashboardUrl: string;
}

/**
 * Brings a locked job, its runs, its alerts and the jobs after it in line with the data store.
 * Null: the store has nothing of the job's. The caller reviews the job's freshness afterwards.
 */
export async function followData(
  tx: Transaction,
  job: Job,
  state: DataState | null,
  { dashboardUrl, cause, report }: Occasion,
): Promise<void> {
  const { published, newlyHeld } = await followReleases(tx, job, state);
  const undone = published.some(({ action }) => action === 'undo');
  const observation = { at: tx.now, stored: state, cause: undone ? 'run' : cause, report } as const;
  Object.assign(job, observe(job, observation));
  job.dataFence = state?.fence ?? null;
  const { inserted = 0, updated = 0, deleted = 0 } = state?.held?.changes ?? {};
  job.heldRows = inserted + updated + deleted;
  job.waitingSince = state?.waitingSince ?? null;
  job.undeletedSince = state?.undeletedSince ?? null;
  job.groupClocks = state?.groups ?? null;

  if (newlyHeld) alertOnHold(tx, job, newlyHeld, dashboardUrl);
  if (published.length > 0) await queueDownstream(tx, job);
}
