import type { Json } from '../support/json';
import { clipped, listed } from '../support/words';
import { jsonText } from '../data/columns/json-text';
import { valueReader } from '../data/columns/reader';
import { InvalidValue } from '../data/columns/value';
import type { StoreReader } from '../data/stores/store';
import type { StoreColumn } from '../data/stores/table';
import { equals, joined, type Condition } from './conditions';
import { InvalidQuery } from './invalid-query';
import type { ShownColumn } from './shown';

/** The rows whose column has the value, given as `rows` shows it. */
export function columnFilter(
  store: StoreReader,
  shown: readonly ShownColumn[],
  name: string,
  given: Json,
): Condition {
  const column = shown.find((candidate) => candidate.name === name);
  if (!column) {
    const names = listed(shown.map((known) => known.name));
    throw new InvalidQuery(
      `where: there is no column ${JSON.stringify(clipped(name, 80))}. There are ${names}.`,
    );
  }
  const { type, held } = column;
  if (type !== 'json' && typeof given === 'object' && given !== null) {
    throw new InvalidQuery(
      `where.${name}: only plain values can be compared, and only for equality.`,
    );
  }
  const isJson = type === 'json' && given !== null;
  const value = isJson ? jsonText(given) : valueReader({ type }, { hasNulls: true })(given);
  const nul = isJson ? /(?<!\\)(?:\\\\)*\\u0000/ : /\0/;
  if (value instanceof InvalidValue || (typeof value === 'string' && nul.test(value))) {
    throw new InvalidQuery(
      `where.${name}: ${clipped(JSON.stringify(given), 80)} is not a valid ${type}.`,
    );
  }
  if (!held) return joined([], value === null ? 'AND' : 'OR');
  if (isJson) return equalsJson(store, held, value as string);
  if (value !== null && held.printsShort)
    return equals(store, { ...held, value: Math.fround(Number(value)) });
  if (type === 'decimal' && held.type === 'integer') {
    return String(value).includes('.') ? joined([], 'OR') : equals(store, { ...held, type, value });
  }
  const same = equals(store, { ...held, value });
  if (given !== '' || type !== 'text') return same;
  // Freshet stores empty text as null, but the application may not.
  const text = `${store.quote(held.name)}${store.kind === 'postgres' ? '::text' : ''}`;
  return joined([same, { sql: `LENGTH(${text}) = 0`, parameters: [] }], 'OR');
}

/** Freshet writes JSON in one spelling. A server's own JSON type has another, and compares values. */
function equalsJson(store: StoreReader, column: StoreColumn, json: string): Condition {
  const name = store.quote(column.name);
  const text = { type: 'text', value: json } as const;
  let sql = `${name} = ?`;
  if (store.kind === 'postgres' && column.type === 'json') sql = `${name}::jsonb = ?`;
  if (store.kind === 'mysql' && column.copyType === 'json') sql = `${name} = CAST(? AS JSON)`;
  return { sql, parameters: [text] };
}
