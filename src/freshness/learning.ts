// What a job learns of its source's rhythm, one run at a time.
import type { Cadence, Job, Rhythm } from '../history/entities/job';
import { FEWEST_CHANGES, limitOf, usualGapOf, withGap } from './rhythm';
import { slotsOf } from './schedule';

const CHANGES_LISTED = 60;
// Of the gaps between ten changes, some may have gone unwatched.
const FEWEST_GAPS = FEWEST_CHANGES / 2;
// A break in the runs is a wait for one that is this much longer than the wait before it.
const BREAK_FACTOR = 1.5;
// A gap is known well enough if the job missed no more than this share of it.
const UNWATCHED_SHARE = 0.1;

/** What one run found at the source. */
export interface Check {
  at: number;
  /**
   * `changed` and `unchanged` are certain. After `edited`, the rows changed, but the job did too.
   * After `unknown`, they changed and nothing tells why.
   */
  found: 'changed' | 'unchanged' | 'edited' | 'unknown';
  definitionHash: string;
}

export function learn(rhythm: Rhythm, check: Check, cadence: Cadence | null): Rhythm {
  const { at, found, definitionHash } = check;
  const { lastCheck, quietSince } = rhythm;
  const next = { ...rhythm };
  if (!lastCheck || at > lastCheck.at) {
    next.lastCheck = { at, afterMs: at - (lastCheck?.at ?? at), definitionHash };
  }
  if (found === 'unchanged' || at <= (quietSince ?? -Infinity)) return next;

  const gapMs = at - (quietSince ?? at);
  const unwatched = breakBefore(at, lastCheck, cadence) > gapMs * UNWATCHED_SHARE;
  // The edit that ends a break may hide changes that the source made meanwhile.
  if (found === 'edited' && !unwatched) return next;
  next.quietSince = at;
  if (found !== 'changed') return next;

  const followsChange = quietSince === rhythm.changedAt.at(-1);
  if (followsChange && !unwatched) next.gaps = withGap(rhythm.gaps, gapMs);
  next.changes++;
  next.changedAt = [...rhythm.changedAt, at].slice(-CHANGES_LISTED);
  return next;
}

/** For how long the job had not run, if it missed a slot and usually doesn't. Otherwise 0. */
function breakBefore(at: number, last: Rhythm['lastCheck'], cadence: Cadence | null): number {
  if (!last || at - last.at <= last.afterMs * BREAK_FACTOR) return 0;
  const nextSlot = cadence && slotsOf(cadence);
  return !nextSlot || nextSlot(nextSlot(last.at)) <= at ? at - last.at : 0;
}

/** After the store's clock was set back: the wait for the next change starts from now at the latest. */
export function rewound(rhythm: Rhythm, now: number): Rhythm {
  const { changedAt, quietSince, lastCheck } = rhythm;
  return {
    ...rhythm,
    changedAt: changedAt.filter((time) => time <= now),
    quietSince: quietSince && Math.min(quietSince, now),
    lastCheck: lastCheck && { ...lastCheck, at: Math.min(lastCheck.at, now) },
  };
}

export interface Expectation {
  changes: number;
  changedAt: number[];
  usualGapMs: number;
  quietSince: number;
  overdueAt: number;
  /** A good run has come after `overdueAt`, and found no change. */
  overdue: boolean;
}

/**
 * Whether the job has a source of its own to expect changes of. One that follows a table, or only
 * fills in columns, changes when other jobs give it cause.
 */
export function watchesSource(job: Job): boolean {
  const { schedule, follows, table } = job.readableDescription ?? {};
  return schedule !== undefined && follows === undefined && table?.mode !== 'update';
}

/** What a job expects of its source. Undefined until it has seen enough. */
export function expectationOf(job: Job): Expectation | undefined {
  if (!job.rhythm) return undefined;
  const { changes, changedAt, gaps, quietSince, lastCheck } = job.rhythm;
  const hasLearned = changes >= FEWEST_CHANGES && gaps.recent.length >= FEWEST_GAPS;
  if (!hasLearned || quietSince === null || !watchesSource(job)) return undefined;
  const overdueAt = quietSince + limitOf(gaps);
  const overdue = (lastCheck?.at ?? -Infinity) >= overdueAt;
  return {
    changes,
    changedAt,
    usualGapMs: usualGapOf(gaps.recent),
    quietSince,
    overdueAt,
    overdue,
  };
}
