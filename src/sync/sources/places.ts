// Where each row of a batch came from. It is put into words only for a row that is rejected.
import type { Row } from '../../job/context';
import { clipped } from '../../support/words';

/** Each column of a key, and the field or index at which a row has it. */
export type KeyFields = readonly (readonly [name: string, field: string | number])[];

/** Rows that are numbered on from `first`, that each have a number, or that are known by a key. */
export type Places = { prefix: string } & (
  | { first: number }
  | { numbers: readonly number[] }
  | { key: KeyFields; rows: readonly (Row | unknown[])[] }
) & {
    /** For a batch that has only some of those rows: the index of each. */
    picked?: readonly number[];
  };

/** Such as `line 12`, `page 3, row 7` or `id 17`. */
export function locate(places: Places, index: number): string {
  const at = places.picked?.[index] ?? index;
  if ('first' in places) return `${places.prefix}${places.first + at}`;
  if ('numbers' in places) return `${places.prefix}${places.numbers[at]}`;
  return places.prefix + describeKey(places.key, places.rows[at]!);
}

/** `id 17`, or `region 11, code A7`. */
export function describeKey(key: KeyFields, row: Row | unknown[]): string {
  const words = key.map(([name, field]) => {
    const cell: unknown = (row as Row)[field];
    return `${name} ${clipped(Buffer.isBuffer(cell) ? cell.toString('hex') : String(cell), 100)}`;
  });
  return words.join(', ');
}
