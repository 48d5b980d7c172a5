// What it means for the dates of a series to be regular.

/** How many of a series' newest times are looked at. */
export const TIMES_JUDGED = 60;
/** No series counts as ended sooner, so the step of a newer one isn't needed. */
export const SERIES_ENDS_AFTER_MS = 365 * 24 * 60 * 60 * 1000;
const FEWEST_TIMES = 5;
// Months have 28 to 31 days, and a day has 23 to 25 hours.
const STEP_SLACK = 0.12;
// A series of working days skips a fifth of its steps for weekends, and more for holidays.
const REGULAR_SHARE = 2 / 3;

/** Whether the time between two neighbours of a series is one step. */
export function isOneStep(gapMs: number, stepMs: number): boolean {
  return Math.abs(gapMs - stepMs) <= stepMs * STEP_SLACK;
}

/**
 * The step of a series in milliseconds, if most of its newest times are one step apart, as days,
 * working days, months or years are. The times may repeat, and come in any order.
 */
export function regularStep(times: Iterable<number>): number | undefined {
  const newest = [...new Set(times)].sort((a, b) => a - b).slice(-TIMES_JUDGED);
  if (newest.length < FEWEST_TIMES) return undefined;
  const gaps = newest.slice(1).map((time, at) => time - newest[at]!);
  const step = gaps.toSorted((a, b) => a - b)[Math.floor(gaps.length / 2)]!;
  const regular = gaps.filter((gap) => isOneStep(gap, step));
  return regular.length >= gaps.length * REGULAR_SHARE ? step : undefined;
}
