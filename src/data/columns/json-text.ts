import { types } from 'node:util';
import { messageOf } from '../../support/errors';
import { ExactNumber, PrintedDouble } from './exact-number';
import { DEEPEST_NESTING, tooDeep } from '../limits';
import { InvalidValue } from './value';

/** Each would be stored as `{}`. */
const OPAQUE = [types.isMap, types.isSet, types.isRegExp, types.isNativeError];

/** JSON with its keys sorted, so that equal values have equal text, and with every digit kept. */
export function jsonText(value: unknown): string | InvalidValue {
  try {
    return write(value, 1);
  } catch (error) {
    return new InvalidValue(messageOf(error));
  }
}

function write(value: unknown, depth: number): string {
  if (value == null) return 'null';
  if (value instanceof PrintedDouble) return String(value.valueOf());
  if (typeof value === 'bigint' || value instanceof ExactNumber) return value.toString();
  if (typeof value === 'string' || typeof value === 'boolean') return JSON.stringify(value);
  if (typeof value === 'number' && Number.isFinite(value)) return String(value);
  if (types.isPromise(value)) throw new Error('The value is a promise. Is an `await` missing?');
  if (typeof value !== 'object' || OPAQUE.some((is) => is(value))) {
    const kind = typeof value === 'number' ? value : `a ${value.constructor.name}`;
    throw new Error(`JSON can't hold ${kind}.`);
  }
  if (depth > DEEPEST_NESTING) throw tooDeep('JSON');
  if (Array.isArray(value))
    return `[${Array.from(value, (item) => write(item, depth + 1)).join()}]`;
  const record = value as Record<string, unknown>;
  if (typeof record.toJSON === 'function') return write((value as Date).toJSON(), depth + 1);
  const members = Object.keys(record)
    .filter((key) => record[key] !== undefined)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${write(record[key], depth + 1)}`);
  return `{${members.join()}}`;
}
