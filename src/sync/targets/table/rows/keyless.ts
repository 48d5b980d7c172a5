// A row without a key is known by its values. Its key is a hash of them, and a number that tells it
// from equal rows. Freshet keeps both in columns of its own.
import { hash } from 'node:crypto';
import type { StoredRow } from '../../../../data/stores/table';
import type { MappedColumn } from '../../../../data/table/column-map';

/** Of no row. A rejected row has it, since nothing says which row of the table it once was. */
export const NO_ROW: StoredRow = ['', 0];

/**
 * Gives rows their key, in their first two columns. Each is the first of its kind until the stage is
 * whole: see plan/copies.ts. Neither the order of columns nor an empty one changes a key.
 */
export function giveKeys(rows: readonly StoredRow[], columns: readonly MappedColumn[]): void {
  const telling = [...columns.entries()]
    .filter(([, { isKey, options }]) => !isKey && !options.keep && !options.volatile)
    .map(([at, { name }]) => ({ at, name: name.toLowerCase() }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const row of rows) {
    let text = '';
    for (const { at, name } of telling) {
      const value = row[at]?.toString();
      if (value !== undefined) text += `${name}\0${value.length}\0${value}`;
    }
    [row[0], row[1]] = [hash('sha256', text).slice(0, 32), 1];
  }
}
