import { types } from 'node:util';
import { howToNameZone } from '../../job/local-zone';
import type { Column } from '../../job/targets/column';
import { ExactNumber } from './exact-number';
import { isDate, NO_SUCH_TIME, type ClockParser, type ClockTime } from './clock-time';
import { formatParser } from './date-format';
import { readAnySpelling } from './date-spellings';
import { InvalidValue, type SourceHints, type ValueReader } from './value';
import { Zone } from './zone';

const FIRST = Date.parse('0001-01-01T00:00:00.000Z');
const LAST = Date.parse('9999-12-31T23:59:59.999Z');
const STORED_DATE = /^\d{4}-\d\d-\d\d$/;
const UTC_TIMESTAMP = /^\d{4}-\d\d-\d\dT(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{3})?Z$/;

const NOT_A_DATE = new InvalidValue('Not a date.');
const OUT_OF_RANGE = new InvalidValue(
  "Not within the years 1 to 9999. Check the column's `format`.",
);

export function dateReader({ format, timezone }: Column): ValueReader {
  const parse = format ? formatParser(format) : readAnySpelling;
  const zone = timezone ? new Zone(timezone) : undefined;
  return (value) => {
    if (!format && typeof value === 'string' && STORED_DATE.test(value)) {
      return startsWithDate(value) ? value : NO_SUCH_TIME;
    }
    const time = clockTimeOf(value, parse);
    if (time instanceof InvalidValue) return time;
    let { shown } = time;
    if (zone && time.offset !== undefined)
      shown += zone.offsetAt(shown - time.offset) - time.offset;
    const text = isoText(shown);
    return text instanceof InvalidValue ? text : text.slice(0, 10);
  };
}

export function timestampReader(
  { format, timezone }: Column,
  { column, localZone }: SourceHints,
): ValueReader {
  const parse = format ? formatParser(format) : readAnySpelling;
  const zone = timezone ? new Zone(timezone) : undefined;
  return (value) => {
    if (!format && typeof value === 'string' && UTC_TIMESTAMP.test(value)) {
      if (!startsWithDate(value)) return NO_SUCH_TIME;
      return value.length === 24 ? value : `${value.slice(0, 19)}.000Z`;
    }
    const time = clockTimeOf(value, parse);
    if (time instanceof InvalidValue) return time;
    const { shown, offset } = time;
    if (offset === undefined && !zone && localZone) {
      // Thrown, since every other row of the column is as much in doubt.
      throw new Error(
        `The time ${String(value)} in ${column} names no zone, and ${localZone.sign}. ${howToNameZone(localZone)}`,
      );
    }
    const instant = zone && offset === undefined ? zone.instantOf(shown) : shown - (offset ?? 0);
    return instant instanceof InvalidValue ? instant : isoText(instant);
  };
}

function clockTimeOf(value: unknown, parse: ClockParser): ClockTime | InvalidValue {
  if (typeof value === 'string') return parse(value);
  // JSON often has 20260304, or Unix time, as a number.
  if (typeof value === 'number' || typeof value === 'bigint' || value instanceof ExactNumber)
    return parse(String(value));
  if (!types.isDate(value) || Number.isNaN(value.getTime())) return NOT_A_DATE;
  return { shown: value.getTime(), offset: 0 };
}

function startsWithDate(text: string): boolean {
  const twoDigits = (at: number): number =>
    (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
  return isDate(twoDigits(0) * 100 + twoDigits(2), twoDigits(5), twoDigits(8));
}

function isoText(time: number): string | InvalidValue {
  return time >= FIRST && time <= LAST ? new Date(time).toISOString() : OUT_OF_RANGE;
}
