// Arithmetic on a cursor's value as text, which keeps its microseconds, zone and spelling.
import { HOUR, parseDuration, SECOND, type Duration } from '../../../job/duration';
import type { Exact } from './database';

const TIME =
  /^(\d{4})(-?)(\d\d)\2(\d\d)(?:([T ]?)(\d\d)(:?)(\d\d)(?:\7(\d\d))?((?:\.\d+)?)( ?Z| ?[+-]\d\d(?::?\d\d){0,2})?)?$/;
const FARTHEST_EAST = 14 * HOUR;
const FARTHEST_WEST = -12 * HOUR;

interface Time {
  /** The whole seconds on its clock, as if that were UTC. */
  shown: number;
  offset?: number;
  dateOnly: boolean;
  /** Another time, spelled like this one. */
  at: (shown: number) => Exact;
}

function timeOf([kind, text]: Exact): Time | undefined {
  const parts = kind === 'text' ? TIME.exec(text) : null;
  if (!parts) return undefined;
  const [, year, dash, month, day, gap, hour, colon, minute, second, fraction, zone] = parts;
  const clock = `${hour ?? '00'}:${minute ?? '00'}:${second ?? '00'}`;
  const shown = Date.parse(`${year}-${month}-${day}T${clock}Z`);
  if (Number.isNaN(shown)) return undefined;
  const at = (other: number): Exact => {
    const iso = new Date(other).toISOString();
    const date = iso.slice(0, 10).replaceAll('-', dash!);
    if (hour === undefined) return ['text', date];
    const time = iso.slice(11, second ? 19 : 16).replaceAll(':', colon!);
    return ['text', `${date}${gap}${time}${fraction}${zone ?? ''}`];
  };
  return { shown, offset: zone === undefined ? undefined : offsetOf(zone), dateOnly: !hour, at };
}

function offsetOf(zone: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = (zone.match(/\d\d/g) ?? []).map(Number);
  return (zone.includes('-') ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds) * SECOND;
}

/** A value at least `lookback` before this one. */
export function lookBack(value: Exact, lookback: Duration | number): Exact {
  const [kind, text] = value;
  if (typeof lookback === 'string') {
    const time = timeOf(value);
    if (time) return time.at(time.shown - Math.ceil(parseDuration(lookback) / SECOND) * SECOND);
    throw new Error(
      `\`lookback\` is a duration, but the cursor's value ${text} is not a date or a time. For a cursor of numbers, give a number in its units.`,
    );
  }
  if (kind === 'number' && /^-?\d+$/.test(text)) {
    return [kind, String(BigInt(text) - BigInt(lookback))];
  }
  if ((kind === 'number' || kind === 'real') && Number.isFinite(Number(text))) {
    return [kind, String(Math.floor(Number(text)) - lookback)];
  }
  throw new Error(
    `\`lookback\` is a number, but the cursor's value ${text} is not. For a cursor of times, give a duration such as '5m'.`,
  );
}

/** If the value is a time without a zone, and later than some clock shows now: the earliest clock. */
export function earliestClockBefore(value: Exact, now: number): Exact | undefined {
  const time = timeOf(value);
  if (!time || time.offset !== undefined) return undefined;
  return time.shown > now + FARTHEST_WEST ? time.at(now + FARTHEST_WEST) : undefined;
}

/**
 * If the value is a time to come: the present, spelled like it. A time without a zone is to come
 * once it is so in every zone. A date is once it is so in any, since a row that changes twice in a
 * day keeps its value, and only reading that day again finds it.
 */
export function presentBefore(value: Exact, now: number): Exact | undefined {
  if (value[1] === 'infinity') return ['text', new Date(now).toISOString()];
  const time = timeOf(value);
  if (!time) return undefined;
  const present = now + (time.offset ?? (time.dateOnly ? FARTHEST_WEST : FARTHEST_EAST));
  return time.shown > present ? time.at(present) : undefined;
}
