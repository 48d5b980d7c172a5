import type { StoredRow } from '../table';

const SPECIAL = /["\\]/;

/** One column of the rows, as the text of an array. */
export function arrayText(rows: readonly StoredRow[], position: number): string {
  const items = rows.map((row) => {
    const value = row[position];
    if (typeof value !== 'string') return value ?? 'NULL';
    return `"${SPECIAL.test(value) ? value.replace(/["\\]/g, '\\$&') : value}"`;
  });
  return `{${items.join()}}`;
}
