import { language, t } from '.';
import { now } from '../data/clock';
import type { Instant } from '../data/types';
import { DAY, HOUR, MINUTE, SECOND } from '../lib/time';

const UNITS = [
  ['d', DAY],
  ['h', HOUR],
  ['m', MINUTE],
  ['s', SECOND],
] as const;

const RECENT = 300 * DAY;

const DATE_STYLES = {
  full: { dateStyle: 'medium', timeStyle: 'long' },
  moment: { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' },
  dated: { dateStyle: 'medium', timeStyle: 'short' },
  tick: { month: 'short', day: 'numeric' },
  day: { month: 'short', day: 'numeric' },
  minute: { hour: '2-digit', minute: '2-digit' },
  second: { hour: '2-digit', minute: '2-digit', second: '2-digit' },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

// Making a formatter takes far longer than using one.
const dateFormats = new Map<string, Intl.DateTimeFormat>();

/** In the reader's zone. A date has its year unless that is this one. */
export function date(time: Instant | number, style: keyof typeof DATE_STYLES = 'moment'): string {
  const otherYear = new Date(time).getFullYear() !== new Date(now()).getFullYear();
  const year = otherYear && (style === 'moment' || style === 'day') ? 'numeric' : undefined;
  const key = `${language.value} ${style} ${year}`;
  const format =
    dateFormats.get(key) ??
    new Intl.DateTimeFormat(language.value, { year, ...DATE_STYLES[style], hourCycle: 'h23' });
  dateFormats.set(key, format);
  return format.format(new Date(time));
}

/** A time on an axis: midnight is named after its day, which needs no year if it is recent. */
export function tickLabel(time: number): string {
  const minute = date(time, 'minute');
  if (minute !== '00:00') return minute;
  return date(time, Math.abs(now() - time) < RECENT ? 'tick' : 'day');
}

export const number = (value: number): string => value.toLocaleString(language.value);

/** Only all is 100%, and only none is 0%. */
export function percent(share: number): string {
  const shown = share > 0.99 && share < 1 ? 0.99 : share;
  return shown.toLocaleString(language.value, { style: 'percent', maximumSignificantDigits: 2 });
}

export const shortNumber = (value: number): string =>
  value.toLocaleString(language.value, { notation: 'compact' });

/** The two largest units of a span. */
export function span(milliseconds: number, smallest = SECOND): string {
  const first = UNITS.findIndex(([, size]) => milliseconds >= size);
  if (first < 0) return `0${t.units.s}`;
  let rest = milliseconds;
  const parts = UNITS.slice(first, first + 2).map(([unit, size], index) => {
    const amount = Math.floor(rest / size);
    rest -= amount * size;
    return amount > 0 && (index === 0 || size >= smallest) ? `${amount}${t.units[unit]}` : '';
  });
  return parts.join(' ').trim();
}

/** A span that is still growing. Past a minute, its seconds would only flicker. */
export const age = (milliseconds: number): string => span(milliseconds, MINUTE);

/** How long something took, down to the millisecond. */
export function duration(milliseconds: number): string {
  if (milliseconds < SECOND) return `${Math.round(milliseconds)}${t.units.ms}`;
  if (milliseconds < 10 * SECOND) return `${Math.round(milliseconds / 100) / 10}${t.units.s}`;
  return span(milliseconds);
}

const PERIODS = [
  ['year', 365.25 * DAY],
  ['month', 30.4 * DAY],
  ['week', 7 * DAY],
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;

/** `every day`, `every 3 months`: in the largest unit that comes within a fifth. */
export function every(gap: number): string {
  const fits = ([, size]: (typeof PERIODS)[number]): boolean =>
    Math.abs(Math.round(gap / size) * size - gap) < gap / 5;
  const [unit, size] = PERIODS.find(fits) ?? ['second', SECOND];
  const count = Math.max(Math.round(gap / size), 1);
  return t.time.every(
    count.toLocaleString(language.value, { style: 'unit', unit, unitDisplay: 'long' }),
  );
}
