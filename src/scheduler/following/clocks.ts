import type { Job } from '../../history/entities/job';
import type { DataClocks, DataState } from '../../protocol/release';

/** A store of format 1 has no clocks. Until they move, the history's own stand. */
const NO_CLOCKS: DataClocks = { readAt: null, since: null, changedAt: null, sourceTime: null };

const JOB_CLOCKS = [
  ['readAt', 'lastSuccessAt'],
  ['since', 'lastSuccessStartedAt'],
  ['changedAt', 'lastChangedAt'],
  ['sourceTime', 'sourceTime'],
] as const;

/** What is known of why the clocks have moved. */
export interface Cause {
  /** It came with a run's report, which tells what is saved whether or not the table bears it out. */
  reported: boolean;
  /** A run left these very rows on purpose, so they are right even if they are older. */
  readWell: boolean;
  /** A run with parameters wrote them, which says nothing of how fresh the job is. */
  backfill: boolean;
}

/**
 * Moves each of the job's clocks that has moved in the data store, backwards too. If the data is
 * older than the history vouched for, and no run explains that, the job's data counts as lost until
 * it is read again or the right store is back.
 */
export function followClocks(
  job: Pick<Job, (typeof JOB_CLOCKS)[number][1] | 'dataClocks' | 'dataLostAt'>,
  state: Pick<DataState, 'clocks'> | null,
  now: number,
  { reported, readWell, backfill }: Cause,
): void {
  const clocks = state?.clocks ?? NO_CLOCKS;
  const vouched = job.dataClocks ?? NO_CLOCKS;
  const wasLost = job.dataLostAt !== null;
  if (wasLost && reported && !readWell) return;
  const older = (clocks.readAt ?? -Infinity) < (vouched.readAt ?? -Infinity);
  const gone = state === null ? wasLost || job.lastSuccessAt !== null : wasLost && !clocks.readAt;
  const lost = (older || gone) && !readWell;

  const standStill = backfill && clocks.readAt === vouched.readAt;
  for (const [clock, field] of JOB_CLOCKS) {
    const moved = clocks[clock] !== vouched[clock] && !standStill;
    if (moved || lost || wasLost) job[field] = clocks[clock];
  }
  job.dataLostAt = lost ? (job.dataLostAt ?? now) : null;
  if (!lost) job.dataClocks = state?.clocks ?? null;
}
