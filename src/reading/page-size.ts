// Rows may be of any size, so a page is bounded in bytes as well as in rows. At first the store is
// asked to leave out every value that is large. If there was one, it is asked how long each row is,
// and then for those that fit. They are measured again as they are built, since JSON grows when parsed.
import type { ColumnType } from '../job/targets/column';
import { InvalidQuery } from '../protocol/rows';
import { bytesOf } from '../data/batch-bytes';
import type { StoredValue } from '../data/columns/value';
import { anyHolds, list, sql, type Sql } from '../data/sql';
import type { DataStore } from '../data/stores/store';
import type { StoreColumn } from '../data/stores/table';

export const MIB = 1024 * 1024;
/** For a question that names no limit. */
export const PAGE_BYTES = 8 * MIB;
const LARGEST_ROW = 64 * MIB;
const LONG_TYPES: ColumnType[] = ['text', 'json', 'bytes'];

export interface Selected {
  value: Sql;
  type: ColumnType;
  /** Its column, unless the value is known to be short. */
  held?: StoreColumn;
}

export interface Fetched {
  rows: StoredValue[][];
  /** Rows that follow were left out, for their size. */
  isCut: boolean;
}

/**
 * Up to `most` rows, ending at the latest `extra` rows after the one that takes them past
 * `mostBytes`. `from` gives the statement from its FROM on, for a number of rows.
 */
export async function selectWithin(
  store: DataStore,
  selected: readonly Selected[],
  from: (rows: number) => Sql,
  { most, mostBytes, extra = 0 }: { most: number; mostBytes: number; extra?: number },
): Promise<Fetched> {
  const types = selected.map(({ type }) => type);
  const lengths = selected.map(({ value, held }) =>
    held && LONG_TYPES.includes(held.type)
      ? store.dialect.querying.bytesIn(value, held)
      : undefined,
  );
  const long = lengths.filter((length) => length !== undefined);
  const plain = list(selected.map(({ value }) => value));
  if (long.length === 0)
    return { rows: await store.select(sql`SELECT ${plain} ${from(most)}`, types), isCut: false };

  const small = Math.floor(mostBytes / most / long.length);
  const guarded = selected.map(({ value }, at) =>
    lengths[at] ? sql`CASE WHEN ${lengths[at]} <= ${small} THEN ${value} END` : value,
  );
  const hasLarge = anyHolds(long.map((length) => sql`${length} > ${small}`));
  const rows = await store.select(sql`SELECT ${list([...guarded, hasLarge])} ${from(most)}`, [
    ...types,
    'boolean',
  ]);
  if (!rows.some((row) => row.pop())) return { rows, isCut: false };

  const length = sumOf(long.map((one) => sql`coalesce(${one}, 0)`));
  const sizes = await store.select(sql`SELECT ${length} ${from(most)}`, ['integer']);
  const count = Math.min(countThatFit(sizes.flat().map(Number), mostBytes) + extra, most);
  const fitting = await store.select(sql`SELECT ${plain} ${from(count)}`, types);
  return { rows: fitting, isCut: sizes.length > count };
}

/** In halves, since SQLite limits how deep an expression may be. */
function sumOf(terms: Sql[]): Sql {
  if (terms.length === 1) return sql`(${terms[0]!} + 0.0)`;
  const half = terms.length >> 1;
  return sql`(${sumOf(terms.slice(0, half))} + ${sumOf(terms.slice(half))})`;
}

function countThatFit(sizes: readonly number[], mostBytes: number): number {
  let [count, bytes] = [0, 0];
  for (const size of sizes) {
    if (size > LARGEST_ROW) {
      if (count > 0) break;
      throw new InvalidQuery(
        `The next row is larger than ${LARGEST_ROW / MIB} MiB. Read it from the database itself.`,
      );
    }
    count++;
    if ((bytes += size) > mostBytes) break;
  }
  return count;
}

/** The answer spells out the names in every row. */
export const sizeOf = (node: object): number => bytesOf(node) + Object.keys(node).join().length;
