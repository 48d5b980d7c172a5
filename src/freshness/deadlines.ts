// When a job is late and stale by its schedule. A slot counts as missed once a tolerance has passed
// after it. Unless the job sets one, the tolerance follows its pace, so that a frequent job which
// stops is soon noticed. A long run is no stop: while one is under way, the monitor puts the
// deadlines off, as far as the job's timeout would.
import type { Cadence, Job } from '../history/entities/job';
import { MINUTE, parseDuration, SECOND } from '../job/duration';
import { slotsOf } from './schedule';

const DEFAULT_GRACE = '48h';
const SHORTEST_TOLERANCE_MS = 5 * MINUTE;
// Deadlines are put off this long before they pass, so that a reader never sees one pass in error.
const PUT_OFF_AHEAD_MS = 2 * MINUTE;
const LOOK_AGAIN_MS = 20 * SECOND;
const DEADLINES = ['lateAt', 'overdueAt'] as const;

export type SuccessDeadlines = Pick<Job, 'lateAt' | 'overdueAt'>;

type Facts = Pick<
  Job,
  | 'description'
  | 'cadence'
  | 'problem'
  | 'firstSeenAt'
  | 'lastSuccessAt'
  | 'lastSuccessStartedAt'
  | 'lastRunEndedAt'
>;

/** When the success clock makes a job late, and stale. Null: never. */
export function successDeadlines(job: Facts): SuccessDeadlines {
  const { cadence, lastSuccessAt } = job;
  const { staleAfter } = job.description.freshness ?? {};
  if (lastSuccessAt === null) return { lateAt: null, overdueAt: firstDeadline(job) };
  if (staleAfter) return { lateAt: null, overdueAt: lastSuccessAt + parseDuration(staleAfter) };
  if (!cadence) return { lateAt: null, overdueAt: null };

  const [first, second] = nextTwoSlots(cadence, lastSuccessAt);
  const lastRunMs = lastSuccessAt - (job.lastSuccessStartedAt ?? lastSuccessAt);
  // The shorter gap, since the other may be a night or a weekend.
  const gapMs = Math.min(second - first, slotsOf(cadence)(second) - second);
  const paceMs = followsPace(job)
    ? Math.max(gapMs, 2 * lastRunMs, SHORTEST_TOLERANCE_MS)
    : Infinity;
  const toleranceMs = Math.min(paceMs, cadence.toleranceMs);
  return { lateAt: first + toleranceMs, overdueAt: second + toleranceMs };
}

/** Puts off the deadlines that are near, if a run is under way. Gives when to ask again. */
export function allowForLongRun(job: Job, now: number, isUnderWay: boolean): number {
  const { cadence, lastSuccessAt } = job;
  if (!cadence || lastSuccessAt === null || !followsPace(job)) return Infinity;
  const slots = nextTwoSlots(cadence, lastSuccessAt);
  const times = DEADLINES.map((name, at) => {
    const latest = slots[at]! + cadence.toleranceMs;
    let deadline = job[name] ?? now;
    if (deadline <= now || deadline >= latest) return Infinity;
    if (isUnderWay && deadline - now <= PUT_OFF_AHEAD_MS) {
      job[name] = deadline = Math.min(now + SHORTEST_TOLERANCE_MS, latest);
    }
    return Math.max(deadline - PUT_OFF_AHEAD_MS, now + LOOK_AGAIN_MS);
  });
  return Math.min(...times);
}

function followsPace({ cadence, description: { schedule, freshness } }: Facts): boolean {
  if (freshness?.staleAfter || freshness?.tolerance) return false;
  return schedule !== undefined || cadence?.followsPace === true;
}

function nextTwoSlots(cadence: Cadence, after: number): [number, number] {
  const nextSlot = slotsOf(cadence);
  const first = nextSlot(after);
  return [first, nextSlot(first)];
}

function firstDeadline(job: Facts): number | null {
  const { cadence, firstSeenAt } = job;
  const limits = job.description.freshness ?? {};
  const graceEnd = firstSeenAt + parseDuration(limits.grace ?? DEFAULT_GRACE);
  if (!cadence) {
    const expected =
      job.problem !== null || Object.values(limits).some((limit) => limit && limit !== 'auto');
    return expected ? graceEnd : null;
  }
  const firstSlot = slotsOf(cadence)(firstSeenAt - 1);
  // A monthly job is not stale in the very minute when its first run starts.
  const underWay = firstSlot > firstSeenAt && (job.lastRunEndedAt ?? 0) < firstSlot;
  return Math.max(graceEnd, firstSlot + (underWay ? cadence.toleranceMs : 0));
}
