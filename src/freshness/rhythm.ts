// When a source that has stopped changing is overdue, from the gaps between its changes alone.
// `npm run bench:freshness` scores the rule on real sources.
import type { Gap, Gaps } from '../history/entities/job';
import { DAY, HOUR } from '../job/duration';

export const FEWEST_CHANGES = 10;

const WEEK = 7 * DAY;
// The gaps that count are the last 30, or those of four weeks if these are more.
const RECENT_GAPS = 30;
const RECENT_MS = 4 * WEEK;
// The two longest may be outages. What comes a third time is the source's own way.
const LONGEST_KEPT = 3;
const GAPS_PER_OUTAGE = 10;
// A source may skip one turn, and be a little late for the next.
const USUAL_GAPS_ALLOWED = 2.1;
// Until two weekends have been seen, a night or a weekend would pass for an outage.
const LEARNING_MS = 2 * WEEK - HOUR;
const SHORTEST_WHILE_LEARNING_MS = 4 * DAY;

/** When a source that changed at these times, oldest first, is overdue. Null: too few to tell. */
export function overdueAt(times: number[]): number | null {
  if (times.length < FEWEST_CHANGES) return null;
  return times.at(-1)! + limitOf(gapsBetween(times));
}

/** How long a source with these gaps may go without a change. */
export function limitOf({ recent, seenMs }: Gaps): number {
  const long = longGapOf({ recent, seenMs });
  const usual = Math.min(usualGapOf(recent), long);
  // Hours beyond whole days are only the time of day, and a weekly source is days late, not weeks.
  const asLongAgain = Math.round(long / DAY) * DAY - Math.max(0, usual - DAY);
  // 38 minutes for a feed of minutes, five hours for an hourly one, and a day at most.
  const leastMargin = Math.min(Math.sqrt(long * DAY), DAY);
  return Math.round(
    Math.max(
      long + Math.max(asLongAgain, leastMargin),
      usual * USUAL_GAPS_ALLOWED,
      seenMs < LEARNING_MS ? SHORTEST_WHILE_LEARNING_MS : 0,
    ),
  );
}

/** The median of the last 30 gaps. */
export function usualGapOf(recent: Gap[]): number {
  const gaps = recent.slice(0, RECENT_GAPS).map(({ ms }) => ms);
  return gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 2)]!;
}

/** The longest gap that is no outage, such as a night or a weekend. */
function longGapOf({ recent, seenMs }: Gaps): number {
  const gaps = recent.map(({ ms }) => ms);
  // Two long gaps in a row are a new pace.
  const pace = Math.min(...gaps.slice(0, 2));
  // No more are set aside than leaves a weekend among the others.
  const rank = Math.min(
    LONGEST_KEPT,
    Math.floor(seenMs / WEEK),
    Math.ceil(gaps.length / GAPS_PER_OUTAGE),
  );
  return Math.max(gaps.sort((a, b) => b - a)[Math.max(rank, 1) - 1]!, pace);
}

/** One long silence counts as a week, so that it doesn't push out all that was learned before it. */
const timeSeenIn = (gapMs: number): number => Math.min(gapMs, WEEK);

/** The gaps after one more change. Their limit is that of all the times, which needn't be kept. */
export function withGap({ recent, seenMs }: Gaps, ms: number): Gaps {
  const passed = timeSeenIn(ms);
  const older = recent.map((gap) => ({ ms: gap.ms, ageMs: gap.ageMs + passed }));
  return { recent: thatMatter([{ ms, ageMs: 0 }, ...older]), seenMs: seenMs + passed };
}

function gapsBetween(times: number[]): Gaps {
  let seenMs = 0;
  function* newestFirst(): Generator<Gap> {
    for (let at = times.length - 1; at > 0; at--) {
      const ms = times[at]! - times[at - 1]!;
      yield { ms, ageMs: seenMs };
      seenMs += timeSeenIn(ms);
    }
  }
  const recent = thatMatter(newestFirst());
  return { recent, seenMs };
}

/** Beyond the last 30, a gap matters only while fewer than three newer ones are as long. */
function thatMatter(newestFirst: Iterable<Gap>): Gap[] {
  const kept: Gap[] = [];
  let longest: number[] = [];
  for (const gap of newestFirst) {
    const isOld = kept.length >= RECENT_GAPS;
    if (isOld && gap.ageMs >= RECENT_MS) break;
    if (isOld && gap.ms <= longest.at(-1)!) continue;
    kept.push(gap);
    longest = [...longest, gap.ms].sort((a, b) => b - a).slice(0, LONGEST_KEPT);
  }
  return kept;
}
