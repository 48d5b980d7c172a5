import { valueReader } from '../data/columns/reader';
import { InvalidValue, type StoredValue } from '../data/columns/value';
import { asKey } from '../data/stores/sql';
import type { StoreReader } from '../data/stores/store';
import type { StoreColumn } from '../data/stores/table';
import type { Condition } from './conditions';
import { InvalidQuery } from './invalid-query';

export function cursorOf(key: readonly StoredValue[]): string {
  const values = key.map((value) => (typeof value === 'bigint' ? String(value) : value));
  return Buffer.from(JSON.stringify(values)).toString('base64url');
}

/** The rows that come after a cursor, in the order of these columns. */
export function afterCursor(
  store: StoreReader,
  order: readonly StoreColumn[],
  cursor: string,
): Condition {
  const values = valuesIn(cursor);
  if (values.length !== order.length) throw notACursor();
  const parameters = order.map(({ type }, index) => {
    const given = values[index];
    const value = valueReader({ type }, { hasNulls: true })(given);
    if (type === 'text' && typeof given === 'string') return { type, value: given };
    if (value === null || value instanceof InvalidValue) throw notACursor();
    return { type, value };
  });
  const names = order.map(({ name }) => store.quote(name));
  const places = order.map((column) => asKey('?', column));
  return { sql: `(${names.join(', ')}) > (${places.join(', ')})`, parameters };
}

export function valuesIn(cursor: string): unknown[] {
  try {
    const values: unknown = JSON.parse(Buffer.from(cursor, 'base64url').toString());
    return Array.isArray(values) ? values : [];
  } catch {
    return [];
  }
}

export function notACursor(): Error {
  return new InvalidQuery('after must be the endCursor of an earlier page of this dataset.');
}
