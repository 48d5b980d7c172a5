// The limits that make a job stale by itself, each with what is wrong once it has passed.
import { DateTime } from 'luxon';
import type { Job } from '../history/entities/job';
import { DAY, HOUR, MINUTE, parseDuration, readDuration, SECOND } from '../job/duration';
import { SERIES_ENDS_AFTER_MS } from '../support/series';
import { counted, moment } from '../support/words';
import { expectationOf, watchesSource } from './learning';

/** Clocks are adjusted by small steps all the time, so only more than this counts. */
export const CLOCK_SLACK_MS = MINUTE;

const LONGEST_WAIT_MS = 3 * DAY;
const SERIES_STEPS_ALLOWED = 3;
const IF_ENDED =
  'If the source has ended, give the job `freshness: { unchangedAfter: false }`, or retire it.';

export function isFuture(time: number | null, now: number): boolean {
  return time !== null && time > now + CLOCK_SLACK_MS;
}

/** The limits that a job may pass. The API's `StaleCause` describes each. */
export type LimitKind =
  | 'NO_GOOD_RUN'
  | 'UNCHANGED'
  | 'RHYTHM'
  | 'OLD_SOURCE'
  | 'SERIES_ENDED'
  | 'HELD_ROWS'
  | 'UNDELETED_ROWS'
  | 'LOST_ROWS'
  | 'WRONG_CLOCK';

export interface Limit {
  kind: LimitKind;
  passedAt: number;
  /** What is at fault: the job's `runs` have stopped, its `data` is old, or the `job` needs a person. */
  of: 'runs' | 'data' | 'job';
  fault: () => string;
  /** Nobody set it, so the fault says what is usual, and this says how to switch it off. */
  advice?: string;
}

/** Those in force, the earliest first. */
export function limitsOf(job: Job, now: number): Limit[] {
  const wrongDate = futureDate(job, now);
  if (wrongDate) return [wrongDate];
  const ofChange = changeLimit(job) ?? rhythmLimit(job, now);
  const ofSource = sourceLimit(job) ?? seriesLimit(job, now);
  const ofRows = [lostRows(job), waitingLimit(job), deletingLimit(job)];
  return [successLimit(job), ofChange, ofSource, ...ofRows]
    .filter((limit) => limit !== undefined)
    .sort((a, b) => a.passedAt - b.passedAt);
}

export interface Clock {
  kind: 'SUCCESS' | 'CHANGE' | 'SOURCE';
  time: number | null;
  /** When it passes its limit, if it has one in force. */
  staleAt: number | null;
}

export function clocksOf(job: Job, now: number): Clock[] {
  const ofChange = changeLimit(job)?.passedAt ?? learnedDeadline(job);
  const ofSource = (sourceLimit(job) ?? seriesLimit(job, now))?.passedAt;
  return [
    { kind: 'SUCCESS', time: job.lastSuccessAt, staleAt: successLimit(job)?.passedAt ?? null },
    { kind: 'CHANGE', time: sourceChangeOf(job), staleAt: ofChange },
    { kind: 'SOURCE', time: job.sourceTime, staleAt: ofSource ?? null },
  ];
}

/** When the job's source is overdue by its rhythm. Null if that sets no limit. */
export function learnedDeadline(job: Job): number | null {
  return (isAutomatic(job) ? expectationOf(job)?.overdueAt : null) ?? null;
}

/** When the source itself last changed. A store from before that clock knows only of the rows. */
export function sourceChangeOf({ sourceChangedAt, lastChangedAt }: Job): number | null {
  return sourceChangedAt ?? lastChangedAt;
}

const isAutomatic = (job: Job): boolean =>
  (job.readableDescription?.freshness?.unchangedAfter ?? 'auto') === 'auto';

/** A time in the future was taken from a wrong clock, and says nothing of the data's age. */
function futureDate({ lastSuccessAt }: Job, now: number): Limit | undefined {
  if (lastSuccessAt === null || !isFuture(lastSuccessAt, now)) return undefined;
  const fault = (): string =>
    `its last good run is dated ${moment(lastSuccessAt)}, in the future, so a clock was or is wrong`;
  return { kind: 'WRONG_CLOCK', passedAt: now, of: 'data', fault };
}

function successLimit(job: Job): Limit | undefined {
  const { overdueAt, lastSuccessAt, dataLostAt } = job;
  if (dataLostAt !== null) {
    return {
      kind: 'LOST_ROWS',
      passedAt: dataLostAt,
      of: 'data',
      fault: () => lostData(lastSuccessAt),
    };
  }
  if (overdueAt === null) return undefined;
  const fault = (): string => {
    if (lastSuccessAt === null) {
      return `it has had no good run since it was first seen at ${moment(job.firstSeenAt)}, and its grace is over`;
    }
    const { staleAfter } = job.description.freshness ?? {};
    return staleAfter
      ? `no good run has ended since ${moment(lastSuccessAt)}, longer than staleAfter (${staleAfter})`
      : `two slots of its schedule have gone by since the last good run ended at ${moment(lastSuccessAt)}`;
  };
  return { kind: 'NO_GOOD_RUN', passedAt: overdueAt, of: 'runs', fault };
}

function lostData(readAt: number | null): string {
  const found =
    readAt === null
      ? 'the data store no longer has the rows of its last good run, as if it had been emptied or replaced'
      : `the data store has only the rows that were read at ${moment(readAt)}, as if it had been restored`;
  return `${found}. Run the job again, or check FRESHET_DATA_URL`;
}

function changeLimit(job: Job): Limit | undefined {
  const { unchangedAfter } = job.description.freshness ?? {};
  const limitMs = unchangedAfter ? readDuration(unchangedAfter) : undefined;
  if (limitMs === undefined || job.lastSuccessAt === null) return undefined;
  const since = sourceChangeOf(job) ?? job.firstSeenAt;
  return {
    kind: 'UNCHANGED',
    passedAt: since + limitMs,
    of: 'data',
    fault: () =>
      `the data has not changed since ${moment(since)}, longer than unchangedAfter (${unchangedAfter})`,
  };
}

function rhythmLimit(job: Job, now: number): Limit | undefined {
  const expected = expectationOf(job);
  if (!expected?.overdue || !isAutomatic(job)) return undefined;
  const { overdueAt, usualGapMs, quietSince } = expected;
  const since = (): string =>
    dateInWords(quietSince, now, job.description.timezone, usualGapMs < DAY / 2);
  const fault = (): string =>
    `it usually changes ${every(usualGapMs)}, and has not since ${since()}`;
  return {
    kind: 'RHYTHM',
    passedAt: Math.min(overdueAt, now),
    of: 'data',
    fault,
    advice: IF_ENDED,
  };
}

function sourceLimit(job: Job): Limit | undefined {
  const { sourceOlderThan } = job.description.freshness ?? {};
  if (!sourceOlderThan || job.lastSuccessAt === null) return undefined;
  const { sourceTime } = job;
  return {
    kind: 'OLD_SOURCE',
    passedAt: (sourceTime ?? job.firstSeenAt) + parseDuration(sourceOlderThan),
    of: 'data',
    fault: () =>
      sourceTime === null
        ? `no run has reported a source time, which sourceOlderThan (${sourceOlderThan}) needs`
        : `the newest time in the source is ${moment(sourceTime)}, older than sourceOlderThan (${sourceOlderThan})`,
  };
}

/** Regular dates show a rhythm at once. The limit is long, since figures are often published late. */
function seriesLimit(job: Job, now: number): Limit | undefined {
  const { sourceTime, timeStepMs, lastSuccessAt, firstSeenAt } = job;
  if (sourceTime === null || timeStepMs === null) return undefined;
  const endedAt = sourceTime + Math.max(SERIES_STEPS_ALLOWED * timeStepMs, SERIES_ENDS_AFTER_MS);
  if ((lastSuccessAt ?? -Infinity) <= endedAt || !isAutomatic(job) || !watchesSource(job)) {
    return undefined;
  }
  const fault = (): string =>
    `its series has a date ${every(timeStepMs)}, and none since ${dateInWords(sourceTime, now)}`;
  const passedAt = Math.min(Math.max(endedAt, firstSeenAt), now);
  return { kind: 'SERIES_ENDED', passedAt, of: 'data', fault, advice: IF_ENDED };
}

/** Not while a run that may bring them back is waiting or under way, unless one has failed to. */
function lostRows(job: Job): Limit | undefined {
  const { rowsLostAt, queuedRunId, leaseRunId, lastRunEndedAt } = job;
  if (rowsLostAt === null) return undefined;
  if ((queuedRunId ?? leaseRunId) !== null && (lastRunEndedAt ?? 0) <= rowsLostAt) return undefined;
  const fault = (): string =>
    'more than a tenth of the rows that its last run left have gone from the table. Run the job again; if the application is meant to delete them, set reconcile: false';
  return { kind: 'LOST_ROWS', passedAt: rowsLostAt, of: 'job', fault };
}

function waitingLimit({ waitingSince }: Job): Limit | undefined {
  if (waitingSince === null) return undefined;
  const fault = (): string =>
    `rows have been held since ${moment(waitingSince)}. Approve or discard them`;
  return { kind: 'HELD_ROWS', passedAt: waitingSince + LONGEST_WAIT_MS, of: 'job', fault };
}

function deletingLimit({ undeletedSince }: Job): Limit | undefined {
  if (undeletedSince === null) return undefined;
  const fault = (): string =>
    `it has not been able to delete the rows that left its source since ${moment(undeletedSince)}. Its last run says why`;
  return { kind: 'UNDELETED_ROWS', passedAt: undeletedSince + LONGEST_WAIT_MS, of: 'job', fault };
}

const UNITS = [
  ['year', 365.25 * DAY],
  ['month', 30.4 * DAY],
  ['week', 7 * DAY],
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;

/** `every day`, `every 3 months`: in the largest unit that comes within a fifth. */
export function every(gapMs: number): string {
  const fits = ([, unitMs]: (typeof UNITS)[number]): boolean =>
    Math.abs(Math.round(gapMs / unitMs) * unitMs - gapMs) < gapMs / 5;
  const [unit, unitMs] = UNITS.find(fits) ?? ['second', SECOND];
  const count = Math.round(gapMs / unitMs);
  return `every ${count > 1 ? counted(count, unit) : unit}`;
}

/** `3 March`, with its year unless that is this one. */
function dateInWords(time: number, now: number, zone = 'UTC', withTime = false): string {
  const inZone = (at: number): DateTime => DateTime.fromMillis(at, { zone, locale: 'en-US' });
  const year = inZone(time).year === inZone(now).year ? '' : ' yyyy';
  return inZone(time).toFormat(`d MMMM${year}${withTime ? " 'at' HH:mm ZZZZ" : ''}`);
}
