// How fresh a job is: by its own limits, and by the jobs that its rows come from.
import type { Job } from '../history/entities/job';
import { Lineage } from '../history/lineage';
import { formatDuration } from '../job/duration';
import { messageOf } from '../support/errors';
import { moment } from '../support/words';
import { isFuture, limitsOf, type Limit, type LimitKind } from './limits';

export type FreshnessState = 'PENDING' | 'FRESH' | 'LATE' | 'STALE' | 'PAUSED';

export interface Freshness {
  job: Job;
  state: FreshnessState;
  /** True of the data whatever the state: a pause doesn't hide it. */
  stale: boolean;
  reason: string;
  /** The limit that `reason` tells of. Null unless it is stale, and can be judged. */
  cause: LimitKind | 'UPSTREAM' | null;
  /** How to say that the source has ended, if it is stale by a limit that nobody set. */
  advice: string | null;
  ageSeconds: number | null;
  /** When the job went stale, or else when it will if nothing happens. */
  staleAt: number | null;
  /** The furthest job upstream whose staleness explains this one's. */
  causedBy: string | null;
  /** The stale jobs that its rows come from directly. */
  waitsFor: Freshness[];
}

/** How fresh a job is. It never throws: what can't be judged is stale, and says why. */
export function assess(job: Job, now: number, lineage = new Lineage([])): Freshness {
  return assessor(now, lineage)(job);
}

/** Assesses each job once, however many others come after it. */
export function assessor(now: number, lineage: Lineage): (job: Job) => Freshness {
  const known = new Map<string, Freshness | undefined>();
  return function freshnessOf(job): Freshness {
    const earlier = known.get(job.name);
    if (earlier) return earlier;
    // Jobs may follow each other's tables in a circle, which ends at one that is being assessed.
    known.set(job.name, undefined);
    const upstream = lineage
      .upstreamOf(job)
      .filter(({ name }) => !known.has(name) || known.get(name))
      .map(freshnessOf);
    const freshness = assessOne(job, now, upstream);
    known.set(job.name, freshness);
    return freshness;
  };
}

function assessOne(job: Job, now: number, upstream: Freshness[]): Freshness {
  const ageSeconds =
    job.lastSuccessAt === null || isFuture(job.lastSuccessAt, now)
      ? null
      : Math.max(0, now - job.lastSuccessAt) / 1000;
  const facts = { job, ageSeconds, cause: null, advice: null, causedBy: null, waitsFor: [] };
  try {
    const { words, ...verdict } = judge(job, now, upstream);
    if (job.pausedAt === null) return { ...facts, ...verdict, reason: `${capitalized(words)}.` };
    const reason = `Paused since ${moment(job.pausedAt)}; ${words}.`;
    return { ...facts, ...verdict, state: 'PAUSED', reason };
  } catch (error) {
    const reason = `Its freshness can't be worked out, so it counts as stale: ${messageOf(error)}.`;
    return { ...facts, state: 'STALE', stale: true, reason, staleAt: null };
  }
}

type Verdict = Pick<Freshness, 'state' | 'stale' | 'staleAt'> &
  Partial<Freshness> & { words: string };

function judge(job: Job, now: number, upstream: Freshness[]): Verdict {
  const limits = limitsOf(job, now);
  const passed = limits.filter(({ passedAt }) => passedAt <= now);
  const since = ({ stale, staleAt }: Freshness): number => staleAt ?? (stale ? now : Infinity);
  const sources = job.hasTarget ? upstream : [];
  const staleAt = Math.min(limits[0]?.passedAt ?? Infinity, ...sources.map(since));
  if (staleAt > now) {
    return {
      ...whenNotStale(job, now),
      stale: false,
      staleAt: staleAt < Infinity ? staleAt : null,
    };
  }

  const staleUpstream = upstream.filter(({ stale }) => stale).sort((a, b) => since(a) - since(b));
  const waitsFor = sources.filter(({ stale }) => stale);
  const stale = { state: 'STALE', stale: true, staleAt, waitsFor } as const;
  const causeOf = (limit: Limit): Freshness | undefined =>
    staleUpstream.find((other) => explains(other.job, job, limit, now));
  const own = passed.find((limit) => !causeOf(limit));
  if (own?.advice) return { ...stale, cause: own.kind, advice: own.advice, words: own.fault() };
  if (own)
    return { ...stale, cause: own.kind, words: `stale since ${moment(staleAt)}: ${own.fault()}` };

  const cause = passed[0] ? causeOf(passed[0])! : staleUpstream[0]!;
  const causedBy = cause.causedBy ?? cause.job.name;
  const link = job.runsAfter.includes(cause.job.name) ? 'runs after' : 'follows';
  const fault = passed[0] ? `, and ${passed[0].fault()}` : '';
  const words = `stale since ${moment(staleAt)}: it ${link} ${causedBy}, which is stale${fault}`;
  return { ...stale, cause: 'UPSTREAM', causedBy, words };
}

/** A missing run is not the fault of a job upstream that still runs, however old its data is. */
function explains(upstream: Job, job: Job, { of }: Limit, now: number): boolean {
  if (of !== 'runs') return of === 'data';
  return job.runsAfter.includes(upstream.name) && (upstream.overdueAt ?? Infinity) <= now;
}

function capitalized(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function whenNotStale(
  { lastSuccessAt, lateAt }: Job,
  now: number,
): Pick<Verdict, 'state' | 'words'> {
  if (lastSuccessAt === null) return { state: 'PENDING', words: 'waiting for its first good run' };
  const lastGoodRun = `the last good run ended ${formatDuration(Math.max(0, now - lastSuccessAt))} ago`;
  if (lateAt === null || lateAt > now) return { state: 'FRESH', words: lastGoodRun };
  const words = `late since ${moment(lateAt)}: a slot has gone by, and ${lastGoodRun}`;
  return { state: 'LATE', words };
}
