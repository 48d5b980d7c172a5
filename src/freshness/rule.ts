import type { Job } from '../history/entities/job';
import { formatDuration, MINUTE, parseDuration } from '../job/duration';
import { messageOf } from '../support/errors';
import { moment } from '../support/words';

export type FreshnessState = 'PENDING' | 'FRESH' | 'LATE' | 'STALE' | 'PAUSED';

export interface Freshness {
  job: Job;
  state: FreshnessState;
  /** True of the data whatever the state: a pause doesn't hide it. */
  stale: boolean;
  reason: string;
  ageSeconds: number | null;
  /** When the job went stale, or else when it will if nothing happens. */
  staleAt: number | null;
  /** The furthest job upstream whose staleness explains this one's. */
  causedBy: string | null;
}

export type FindJob = (name: string) => Job | undefined;

/** Clocks are adjusted by small steps all the time, so only more than this counts. */
export const CLOCK_SLACK_MS = MINUTE;

export function isFuture(time: number | null, now: number): boolean {
  return time !== null && time > now + CLOCK_SLACK_MS;
}

interface Limit {
  passedAt: number;
  /** What is wrong once it has passed. */
  fault: () => string;
}

/** How fresh a job is. It never throws: what can't be judged is stale, and says why. */
export function assess(job: Job, now: number, findJob: FindJob = () => undefined): Freshness {
  const ageSeconds =
    job.lastSuccessAt === null || isFuture(job.lastSuccessAt, now)
      ? null
      : Math.max(0, now - job.lastSuccessAt) / 1000;
  try {
    const limit = futureDate(job, now) ?? nearestLimit(job);
    const stale = limit !== undefined && limit.passedAt <= now;
    const causedBy = stale ? staleUpstream(job, now, findJob) : null;
    const [state, words] = stale ? whenStale(limit, causedBy) : whenNotStale(job, now);
    const facts = { job, stale, ageSeconds, causedBy, staleAt: limit?.passedAt ?? null };
    if (job.pausedAt === null) return { ...facts, state, reason: `${capitalized(words)}.` };
    const reason = `Paused since ${moment(job.pausedAt)}; ${words}.`;
    return { ...facts, state: 'PAUSED', reason };
  } catch (error) {
    const reason = `Its freshness can't be worked out, so it counts as stale: ${messageOf(error)}.`;
    return { job, state: 'STALE', stale: true, reason, ageSeconds, staleAt: null, causedBy: null };
  }
}

function capitalized(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function whenStale(limit: Limit, causedBy: string | null): [FreshnessState, string] {
  const why = causedBy ? `it runs after ${causedBy}, which is stale, and ` : '';
  return ['STALE', `stale since ${moment(limit.passedAt)}: ${why}${limit.fault()}`];
}

function whenNotStale({ lastSuccessAt, lateAt }: Job, now: number): [FreshnessState, string] {
  if (lastSuccessAt === null) return ['PENDING', 'waiting for its first good run'];
  const lastGoodRun = `the last good run ended ${formatDuration(Math.max(0, now - lastSuccessAt))} ago`;
  return lateAt !== null && lateAt <= now
    ? ['LATE', `late since ${moment(lateAt)}: a slot has gone by, and ${lastGoodRun}`]
    : ['FRESH', lastGoodRun];
}

export interface Clock {
  kind: 'SUCCESS' | 'CHANGE' | 'SOURCE';
  time: number | null;
  /** When it passes its limit, if it has one in force. */
  staleAt: number | null;
}

export function clocksOf(job: Job): Clock[] {
  return [
    { kind: 'SUCCESS', time: job.lastSuccessAt, staleAt: successLimit(job)?.passedAt ?? null },
    { kind: 'CHANGE', time: job.lastChangedAt, staleAt: changeLimit(job)?.passedAt ?? null },
    { kind: 'SOURCE', time: job.sourceTime, staleAt: sourceLimit(job)?.passedAt ?? null },
  ];
}

/** A time in the future was taken from a wrong clock, and says nothing of the data's age. */
function futureDate({ lastSuccessAt }: Job, now: number): Limit | undefined {
  if (lastSuccessAt === null || !isFuture(lastSuccessAt, now)) return undefined;
  const fault = (): string =>
    `its last good run is dated ${moment(lastSuccessAt)}, in the future, so a clock was or is wrong`;
  return { passedAt: now, fault };
}

function nearestLimit(job: Job): Limit | undefined {
  const limits = [successLimit(job), changeLimit(job), sourceLimit(job), lostRows(job)];
  return limits.filter((limit) => limit !== undefined).sort((a, b) => a.passedAt - b.passedAt)[0];
}

function successLimit(job: Job): Limit | undefined {
  const { overdueAt, lastSuccessAt, dataLostAt } = job;
  if (dataLostAt !== null) return { passedAt: dataLostAt, fault: () => lostData(lastSuccessAt) };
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
  return { passedAt: overdueAt, fault };
}

function lostData(readAt: number | null): string {
  const found =
    readAt === null
      ? 'the data store no longer has the rows of its last good run, as if it had been emptied or replaced'
      : `the data store has only the rows that were read at ${moment(readAt)}, as if it had been restored`;
  return `${found}. Run the job again, or check FRESHET_DATA_URL`;
}

/** Not while a run that may bring them back is waiting or under way, unless one has failed to. */
function lostRows(job: Job): Limit | undefined {
  const { rowsLostAt, queuedRunId, leaseRunId, lastRunEndedAt } = job;
  if (rowsLostAt === null) return undefined;
  if ((queuedRunId ?? leaseRunId) !== null && (lastRunEndedAt ?? 0) <= rowsLostAt) return undefined;
  const fault = (): string =>
    'more than a tenth of the rows that its last run left have gone from the table. Run the job again; if the application is meant to delete them, set reconcile: false';
  return { passedAt: rowsLostAt, fault };
}

function changeLimit(job: Job): Limit | undefined {
  const { unchangedAfter } = job.description.freshness ?? {};
  if (!unchangedAfter || job.lastSuccessAt === null) return undefined;
  const since = job.lastChangedAt ?? job.firstSeenAt;
  return {
    passedAt: since + parseDuration(unchangedAfter),
    fault: () =>
      `the data has not changed since ${moment(since)}, longer than unchangedAfter (${unchangedAfter})`,
  };
}

function sourceLimit(job: Job): Limit | undefined {
  const { sourceOlderThan } = job.description.freshness ?? {};
  if (!sourceOlderThan || job.lastSuccessAt === null) return undefined;
  const { sourceTime } = job;
  return {
    passedAt: (sourceTime ?? job.firstSeenAt) + parseDuration(sourceOlderThan),
    fault: () =>
      sourceTime === null
        ? `no run has reported a source time, which sourceOlderThan (${sourceOlderThan}) needs`
        : `the newest time in the source is ${moment(sourceTime)}, older than sourceOlderThan (${sourceOlderThan})`,
  };
}

/** A missing run is not the fault of a job upstream that still runs, however old its data is. */
function staleUpstream(job: Job, now: number, findJob: FindJob): string | null {
  const isOverdue = ({ overdueAt }: Job): boolean => overdueAt !== null && overdueAt <= now;
  const chain = new Set([job]);
  let cause: string | null = null;
  for (const link of chain) {
    const upstream = link.runAfter === null ? undefined : findJob(link.runAfter);
    if (!upstream || chain.has(upstream) || !assess(upstream, now).stale) break;
    if (isOverdue(link) && !isOverdue(upstream)) break;
    cause = upstream.name;
    chain.add(upstream);
  }
  return cause;
}
