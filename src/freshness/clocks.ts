// How a job's clocks move. A run's report, a ping and a look at the data store are all observations.
import { NO_RHYTHM, type Job } from '../history/entities/job';
import type { DataClocks, DataState } from '../protocol/release';
import { learn, type Check } from './learning';

/** Each clock of the data store, and the job's name for it. */
const CLOCKS = [
  ['readAt', 'lastSuccessAt'],
  ['since', 'lastSuccessStartedAt'],
  ['changedAt', 'lastChangedAt'],
  ['sourceTime', 'sourceTime'],
  ['sourceChangedAt', 'sourceChangedAt'],
  ['sourceModifiedAt', 'sourceModifiedAt'],
] as const;

export type Clocks = Pick<Job, (typeof CLOCKS)[number][1] | 'dataClocks' | 'dataLostAt' | 'rhythm'>;

/** What the data store has of a job. A store of format 1 has no clocks. */
type Stored = Pick<DataState, 'clocks' | 'waitingSince'> | null;

export interface Observation {
  at: number;
  /** Null: the data store has nothing of the job's. Absent: it was not asked. */
  stored?: Stored;
  /**
   * Why the stored clocks have moved, if that is known. What a `run` left on purpose is right even
   * if it is older. What a `backfill` wrote says nothing of how fresh the job is.
   */
  cause?: 'run' | 'backfill';
  report?: Report;
}

/** What a run or a ping says of its own work. */
export interface Report {
  startedAt: number;
  endedAt: number;
  /** Of a good run: when it read its rows. */
  readAt?: number;
  /** Of a good run that read all that was new: the next run's `since`. */
  since?: number;
  changed: boolean;
  /** `assumed` if it changed data and doesn't say why. Absent: the data store knows. */
  sourceChanged?: boolean | 'assumed';
  sourceTime?: number;
}

/** A job's clocks after an observation. Observing the same state twice changes nothing. */
export function observe(
  job: Clocks & Pick<Job, 'cadence' | 'definitionHash'>,
  observation: Observation,
): Clocks {
  const clocks = Object.fromEntries(CLOCKS.map(([, name]) => [name, job[name]])) as Clocks;
  const { dataClocks, dataLostAt } = job;
  Object.assign(clocks, { dataClocks, dataLostAt }, movesInStore(job, observation));
  Object.assign(clocks, movesInReport(job, clocks, observation));

  const rhythm = job.rhythm ?? NO_RHYTHM;
  const check = checkIn(job, clocks, observation);
  return { ...clocks, rhythm: check ? learn(rhythm, check, job.cadence) : rhythm };
}

const readAtOf = (clocks?: DataClocks | null): number => clocks?.readAt ?? -Infinity;

/** Whether the data store has again what the history last followed, or something newer. */
export function isBack({ dataClocks }: Pick<Job, 'dataClocks'>, stored: Stored): boolean {
  const clocks = stored?.clocks;
  if (!clocks) return false;
  const same = CLOCKS.every(([clock]) => (clocks[clock] ?? null) === (dataClocks?.[clock] ?? null));
  return same || readAtOf(clocks) > readAtOf(dataClocks);
}

/**
 * Each clock that has moved in the data store moves, backwards too. If the data is gone, or older
 * than the history knew it, and no run explains that, it counts as lost until it is read again or
 * the right store is back.
 */
function movesInStore(job: Clocks, { at, stored, cause }: Observation): Partial<Clocks> {
  if (stored === undefined) return {};
  const [clocks, known] = [stored?.clocks, job.dataClocks];
  const wasLost = job.dataLostAt !== null;
  const gone = stored === null && job.lastSuccessAt !== null;
  const lost = (gone || readAtOf(clocks) < readAtOf(known)) && cause !== 'run';
  // Rows that came since, as from a pass that broke off, don't make up for those that were lost.
  if (wasLost && !lost && cause !== 'run' && !isBack(job, stored)) return {};

  const moves: Partial<Clocks> = lost
    ? { dataLostAt: job.dataLostAt ?? at }
    : { dataLostAt: null, dataClocks: clocks ?? null };
  const standStill = cause === 'backfill' && readAtOf(clocks) === readAtOf(known);
  for (const [clock, name] of CLOCKS) {
    const time = clocks?.[clock] ?? null;
    if (lost || wasLost || (time !== (known?.[clock] ?? null) && !standStill)) moves[name] = time;
  }
  // It catches up here with what a backfill has left in the table.
  if (cause === 'run' && clocks) moves.sourceTime = clocks.sourceTime;
  return moves;
}

/** What a run did itself is dated at its end. The data store knows the rest better, if there is one. */
function movesInReport(
  before: Clocks,
  now: Clocks,
  { report, stored }: Observation,
): Partial<Clocks> {
  const moves: Partial<Clocks> = {};
  if (!report) return moves;
  const { startedAt, endedAt, readAt, since, changed, sourceChanged, sourceTime } = report;
  if (readAt !== undefined) Object.assign(moves, { lastSuccessAt: readAt, dataLostAt: null });
  if (changed) moves.lastChangedAt = Math.max(endedAt, before.lastChangedAt ?? endedAt);
  const isOwnChange =
    now.sourceChangedAt !== before.sourceChangedAt && (now.sourceChangedAt ?? 0) >= startedAt;
  if (sourceChanged || isOwnChange) moves.sourceChangedAt = endedAt;
  if (sourceChanged && !isOwnChange) moves.sourceModifiedAt = null;
  if (stored?.clocks) return moves;

  if (since !== undefined) moves.lastSuccessStartedAt = since;
  // Without a table to look at, a run that read only part of its source proves no older time.
  if (sourceTime !== undefined)
    moves.sourceTime = Math.max(sourceTime, now.sourceTime ?? -Infinity);
  return moves;
}

/** What the move of the clocks says of the source, if anything. */
function checkIn(
  before: Clocks & Pick<Job, 'definitionHash'>,
  after: Clocks,
  { stored, report }: Observation,
): Check | undefined {
  const { rhythm, definitionHash } = before;
  const check = (at: number, found: Check['found']): Check => ({ at, found, definitionHash });
  const isLater = (name: 'sourceChangedAt' | 'lastSuccessAt' | 'lastChangedAt'): boolean =>
    (after[name] ?? -Infinity) > (before[name] ?? -Infinity);
  const canTell = stored?.clocks !== undefined || typeof report?.sourceChanged === 'boolean';

  if (isLater('sourceChangedAt')) {
    // After an undo or a loss of data, the same rows come a second time.
    const wentBack =
      (before.sourceChangedAt ?? -Infinity) < (rhythm?.changedAt.at(-1) ?? -Infinity);
    return check(after.sourceChangedAt!, canTell && !wentBack ? 'changed' : 'unknown');
  }
  if (!canTell || !isLater('lastSuccessAt') || after.dataLostAt !== null) return undefined;
  // The change that it found may be among the rows that wait, and those have a limit of their own.
  if (stored?.waitingSince !== undefined) return undefined;
  const edited = isLater('lastChangedAt') && rhythm?.lastCheck?.definitionHash !== definitionHash;
  return check(after.lastSuccessAt!, edited ? 'edited' : 'unchanged');
}
