import { MINUTE } from '../../job/duration';
import { InvalidValue } from './value';

/** A date and time as written: what a clock showed, and the clock's offset if that was given. */
export interface ClockTime {
  /** Epoch milliseconds, were the clock in UTC. */
  shown: number;
  /** Milliseconds ahead of UTC. */
  offset?: number;
}

export type ClockParser = (text: string) => ClockTime | InvalidValue;

export const NO_SUCH_TIME = new InvalidValue(
  "No such date or time. If its parts are in another order, set the column's `format`; if it stands for no value, list it in `nulls`.",
);

export function isDate(year: number, month: number, day: number): boolean {
  if (!(year >= 1 && month >= 1 && month <= 12 && day >= 1)) return false;
  if (month !== 2) return day <= 30 + ((month + (month >> 3)) & 1);
  return day <= (year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28);
}

/** The parts of a date and time, as digits. */
export type TimeParts = Partial<
  Record<'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'fraction' | 'offset', string>
>;

export function clockTime(parts: TimeParts): ClockTime | InvalidValue {
  const year = Number(parts.year);
  const month = Number(parts.month ?? 1);
  const day = Number(parts.day ?? 1);
  const minute = Number(parts.minute ?? 0);
  const second = Number(parts.second ?? 0);
  const millisecond = parts.fraction ? Number(parts.fraction.slice(0, 3).padEnd(3, '0')) : 0;
  const time = ((Number(parts.hour ?? 0) * 60 + minute) * 60 + second) * 1000 + millisecond;
  // 24:00 is the day's end, as hourly readings often have it.
  if (!isDate(year, month, day) || minute > 59 || second > 59 || !(time <= 24 * 60 * MINUTE)) {
    return NO_SUCH_TIME;
  }
  // Date.UTC takes a year below 100 for one of the 1900s.
  const midnight =
    year < 100 ? new Date(0).setUTCFullYear(year, month - 1, day) : Date.UTC(year, month - 1, day);
  const offset = parts.offset === undefined ? undefined : offsetOf(parts.offset);
  return Number.isNaN(offset) ? NO_SUCH_TIME : { shown: midnight + time, offset };
}

function offsetOf(text: string): number {
  const [, sign, hours = 0, minutes = 0] = /([-+])(\d\d?):?(\d\d)?$/.exec(text) ?? [];
  if (Number(hours) > 18 || Number(minutes) > 59) return NaN;
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}
