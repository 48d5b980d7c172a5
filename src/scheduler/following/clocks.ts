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

type Clocked = Pick<Job, (typeof JOB_CLOCKS)[number][1] | 'dataClocks' | 'dataLostAt'>;

/** What is known of why the clocks have moved. */
export interface Cause {
  /** A run left these very rows on purpose, so they are right even if they are older. */
  readWell: boolean;
  /** A run with parameters wrote them, which says nothing of how fresh the job is. */
  backfill: boolean;
}

const readAtOf = (clocks: DataClocks | null | undefined): number => clocks?.readAt ?? -Infinity;

/**
 * Moves each of the job's clocks that has moved in the data store, backwards too. If the data is
 * gone, or older than the history vouched for, and no run explains that, it counts as lost until it
 * is read again or the right store is back.
 */
export function followClocks(
  job: Clocked,
  state: Pick<DataState, 'clocks'> | null,
  now: number,
  { readWell, backfill }: Cause,
): void {
  const clocks = state?.clocks ?? NO_CLOCKS;
  const vouched = job.dataClocks ?? NO_CLOCKS;
  const wasLost = job.dataLostAt !== null;
  const gone = state === null && job.lastSuccessAt !== null;
  const lost = (gone || readAtOf(clocks) < readAtOf(vouched)) && !readWell;
  // Rows that came since, as from a pass that broke off, don't make up for those that were lost.
  if (wasLost && !lost && !readWell && !isBack(job, state)) return;

  const standStill = backfill && clocks.readAt === vouched.readAt;
  for (const [clock, field] of JOB_CLOCKS) {
    const moved = clocks[clock] !== vouched[clock] && !standStill;
    if (moved || lost || wasLost) job[field] = clocks[clock];
  }
  // It catches up here with what a backfill has left in the table.
  if (readWell && state?.clocks) job.sourceTime = clocks.sourceTime;
  job.dataLostAt = lost ? (job.dataLostAt ?? now) : null;
  if (!lost) job.dataClocks = state?.clocks ?? null;
}

/** Whether the data store has again what the history last vouched for, or something newer. */
export function isBack({ dataClocks }: Clocked, state: Pick<DataState, 'clocks'> | null): boolean {
  const clocks = state?.clocks;
  if (!clocks) return false;
  const same = JOB_CLOCKS.every(([clock]) => clocks[clock] === dataClocks?.[clock]);
  return same || readAtOf(clocks) > readAtOf(dataClocks);
}
