// Made-up sources, as the times at which each changes.
import { DAY, HOUR, MINUTE } from '../../../src/job/duration';

/** A Monday. */
export const START = Date.parse('2026-02-02T00:00Z');

// Those of England, whose Easter and Christmas make gaps of five days.
const HOLIDAYS = new Set([
  ...['2026-04-03', '2026-04-06', '2026-05-04', '2026-05-25', '2026-08-31', '2026-12-25'],
  ...['2026-12-28', '2027-01-01', '2027-03-26', '2027-03-29', '2027-12-27', '2027-12-28'],
]);

export const hourOf = (time: number) => new Date(time).getUTCHours();

export function isWorkingDay(time: number): boolean {
  const date = new Date(time);
  return date.getUTCDay() % 6 !== 0 && !HOLIDAYS.has(date.toISOString().slice(0, 10));
}

export function isFirstWorkingDay(time: number): boolean {
  const earlier = Array.from({ length: new Date(time).getUTCDate() - 1 }, (_, at) => at + 1);
  return isWorkingDay(time) && !earlier.some((days) => isWorkingDay(time - days * DAY));
}

export type When = (time: number) => boolean;

export function times(step: number, days: number, when: When = () => true, from = START) {
  return Array.from({ length: (days * DAY) / step }, (_, at) => from + at * step).filter(when);
}

/** Each is late by up to so much, and by another amount than the one before. */
const unpunctual = (all: number[], mostMs: number) =>
  all.map((time, at) => time + Math.round((((at * 0.618) % 1) * mostMs) / HOUR) * HOUR);

const byDay = (time: number) => hourOf(time) >= 9 && hourOf(time) < 17;
const inOffice = (time: number) => byDay(time) && isWorkingDay(time);

export const QUIET_FEEDS: Record<string, number[]> = {
  'every minute by day, and none by night': times(MINUTE, 42, byDay),
  'every minute of office hours, through Easter': times(MINUTE, 77, inOffice),
  'weekdays with public holidays': unpunctual(times(DAY, 700, isWorkingDay), 6 * HOUR),
  'the first working day of a month': times(DAY, 2000, isFirstWorkingDay),
  'a list that is edited twice a year': unpunctual(times(182 * DAY, 182 * 30), 90 * DAY),
  'every week, skipping one now and then': times(7 * DAY, 700).filter((_, at) => at % 26 !== 25),
};
