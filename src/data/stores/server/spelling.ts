// One spelling for each value, whether it comes from a source or back from a server.
import { withoutTrailing } from '../../columns/decimal';
import { jsonText } from '../../columns/json-text';
import { InvalidValue } from '../../columns/value';
import { parseJson } from '../../columns/json';

const INSTANT =
  /^(\d{4,5})(-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)?(?:Z|([+-])(\d\d)(?::?(\d\d))?(?::(\d\d))?)?)?( BC)?$/;

/**
 * A time in UTC, with milliseconds and any further digits that count. One without a zone is taken
 * to be in UTC. Undefined for what is not ISO 8601.
 */
export function utcInstant(text: string): string | undefined {
  const parts = INSTANT.exec(text);
  if (!parts) return undefined;
  const [, year, day, clock = '00:00', second = '00', fraction = '', sign, ...zone] = parts;
  const [hours = 0, minutes = 0, seconds = 0, era] = zone;
  const offset = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  const rest = `${day}T${clock}:${second}`;
  const digits = withoutTrailing('0', fraction).padEnd(3, '0');
  if (offset === 0) return `${year}${rest}.${digits}Z`;
  // In a session's zone, the first and last instants fall outside the years 1 to 9999.
  const shown = Date.parse(`+${(era ? '0' : year!).padStart(6, '0')}${rest}Z`);
  const utc = new Date(shown - Number(`${sign}${offset}`) * 1000);
  return Number.isNaN(shown) ? undefined : `${utc.toISOString().slice(0, 19)}.${digits}Z`;
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Calls `change` for each number in JSON text. */
export function withJsonNumbers(json: string, change: (number: string) => string): string {
  if (!/\d[eE]|[\d.]{16}/.test(json)) return json;
  return json.replace(STRING_OR_NUMBER, (token) => (token[0] === '"' ? token : change(token)));
}

/** JSON with sorted keys and no spaces. */
export function sortedJson(text: string): string | InvalidValue {
  try {
    return jsonText(parseJson(text));
  } catch {
    return new InvalidValue('Not JSON.');
  }
}
