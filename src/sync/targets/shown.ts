// Rows as text, for a preview or a message.
import { inspect } from 'node:util';
import type { Row } from '../../job/context';
import type { ShownRow } from '../../protocol/preview';
import { clipped } from '../../support/words';
import type { StoredRow, TypedColumn } from '../../data/stores/table';

const LONGEST_VALUE = 1000;

export function shownRecord(row: Row): ShownRow {
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [name, textOf(value)]));
}

export function shownRow(columns: readonly TypedColumn[], row: StoredRow): ShownRow {
  return Object.fromEntries(
    columns.map(({ name, type }, at) => {
      const value = row[at] ?? null;
      return [name, textOf(type === 'boolean' && value !== null ? Number(value) !== 0 : value)];
    }),
  );
}

/** `id=7, year=2026`. */
export function keyInWords(key: ShownRow): string {
  return Object.entries(key)
    .map(([name, value]) => `${name}=${clipped(value ?? '', 100)}`)
    .join(', ');
}

function textOf(value: unknown): string | null {
  if (value == null) return null;
  const plain = typeof value === 'string' || typeof value === 'bigint';
  return clipped(plain ? String(value) : inspect(value, { breakLength: Infinity }), LONGEST_VALUE);
}
