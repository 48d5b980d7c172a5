import { DateTime } from 'luxon';
import type { ScheduleOptions } from '../job/define';
import { DAY, HOUR, readDuration } from '../job/duration';
import { messageOf } from '../support/errors';
import { isForEveryHour, matchesOf, readCron } from './cron';

export interface ScheduleSpec extends Pick<ScheduleOptions, 'timezone' | 'except'> {
  schedule: string;
  /** Where an interval counts from. */
  anchorAt: number;
}

/** The first slot after a time. */
export type NextSlot = (after: number) => number;

const SHORTEST_INTERVAL_MS = 100;
// No zone has moved its clocks by more than this in one step, dateline changes aside.
const LONGEST_CLOCK_CHANGE = 3 * HOUR;
const SLOTS_COUNTED = 200;

export function intervalOf(schedule: string): number | undefined {
  return readDuration(schedule);
}

export function slotsOf({ schedule, timezone = 'UTC', except, anchorAt }: ScheduleSpec): NextSlot {
  const interval = intervalOf(schedule);
  const next: NextSlot =
    interval === undefined
      ? cronSlots(schedule, timezone)
      : (after) => anchorAt + (Math.floor((after - anchorAt) / interval) + 1) * interval;
  return except?.length ? leavingOut(new Set(except), timezone, next) : next;
}

/** The mean time between the slots that follow a time: of 200, or of a year if that has fewer. */
export function meanGapOf(spec: ScheduleSpec, after: number): number {
  const nextSlot = slotsOf(spec);
  const first = nextSlot(after);
  let [last, gaps] = [first, 0];
  for (; gaps < SLOTS_COUNTED && last - first < 365 * DAY; gaps++) last = nextSlot(last);
  return (last - first) / gaps;
}

function leavingOut(dates: Set<string>, zone: string, next: NextSlot): NextSlot {
  return (after) => {
    for (let slot = next(after); ;) {
      const local = DateTime.fromMillis(slot, { zone });
      if (!dates.has(local.toISODate() ?? '')) return slot;
      slot = next(local.endOf('day').toMillis());
    }
  };
}

/**
 * Cron is stepped on the wall clock, where no day has a gap or a fold, and each slot is then placed
 * in the zone. So the answer doesn't depend on where the question starts: a time that the clocks
 * skip runs just after the change, and one that they repeat runs the first time only. A job for
 * every hour is the exception, and keeps its pace through a repeated hour.
 */
function cronSlots(expression: string, zone: string): NextSlot {
  const cron = readCron(expression);
  const everyHour = isForEveryHour(cron);
  const wallAfter = matchesOf(cron);
  const offsetAt = (time: number): number => DateTime.fromMillis(time, { zone }).offset * 60_000;

  /** The first slot after a time among those that are read with one offset. */
  function nextWithOffset(after: number, offset: number): number {
    const slot = wallAfter(after + offset) - offset;
    const actual = offsetAt(slot);
    const earlier = offsetAt(slot - LONGEST_CLOCK_CHANGE);
    if (actual === offset) {
      const repeated = earlier > offset && offsetAt(slot + offset - earlier) === earlier;
      return repeated && !everyHour ? nextWithOffset(slot, offset) : slot;
    }
    const skipped = actual > offset && offsetAt(slot + offset - actual) === offset;
    return skipped ? slot : Infinity;
  }

  return (after) => {
    const current = offsetAt(after);
    const estimate = wallAfter(after + current) - current;
    const offsets = new Set([current]);
    for (const time of [after, estimate]) {
      offsets.add(offsetAt(time - LONGEST_CLOCK_CHANGE)).add(offsetAt(time + LONGEST_CLOCK_CHANGE));
    }
    const slot = Math.min(...[...offsets].map((offset) => nextWithOffset(after, offset)));
    // Every offset's next slot lies beyond a change of the clocks: ask again from nearer to it.
    return slot < Infinity ? slot : cronSlots(expression, zone)(estimate - LONGEST_CLOCK_CHANGE);
  };
}

/** Why a schedule can't be used, if it can't. */
export function scheduleProblem(schedule: string): string | undefined {
  const interval = intervalOf(schedule);
  if (interval !== undefined) {
    return interval < SHORTEST_INTERVAL_MS
      ? `'${schedule}' is too short: the shortest interval is ${SHORTEST_INTERVAL_MS}ms.`
      : undefined;
  }
  const advice = `Write five cron fields (six with seconds), such as '0 3 * * TUE', or an interval, such as '10m'.`;
  try {
    cronSlots(schedule, 'UTC')(0);
    return undefined;
  } catch (error) {
    return `'${schedule}' is not a schedule (${messageOf(error)}). ${advice}`;
  }
}
