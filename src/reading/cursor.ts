import { InvalidQuery } from '../protocol/rows';
import type { StoredValue } from '../data/columns/value';

export function cursorOf(key: readonly StoredValue[]): string {
  const values = key.map((value) => (typeof value === 'bigint' ? String(value) : value));
  return Buffer.from(JSON.stringify(values)).toString('base64url');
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
  return new InvalidQuery(
    'after must be the endCursor of an earlier page of this dataset, in the same order.',
  );
}
