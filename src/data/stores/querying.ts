// What differs between the databases when rows are filtered, sorted and searched. With it, the
// same question has the same answer on all of them.
import { list, sql, type Sql, type TypedValue } from '../sql';
import type { StoreColumn } from './table';

export interface Index {
  name: string;
  /** Null stands for an expression. */
  columns: (string | null)[];
  primary: boolean;
}

/** One column of a new index, and what it is sorted by. */
export interface IndexPart {
  column: StoreColumn;
  sortKey: Sql;
}

export interface Querying {
  /** A condition that always holds, by which a long statement notices that it was given up. */
  readonly stillWanted: Sql;
  /** Whether an index can hold a `sortKey`. If not, it holds the plain column. */
  readonly indexesSortKeys: boolean;
  /** Any value as text that compares by its code points, whatever the column's collation. */
  text(value: Sql, column: StoreColumn): Sql;
  /** A value that isn't text, in a form that sorts as what it stands for. `ours` is the table's. */
  sortKey(value: Sql, column: StoreColumn, ours: boolean): Sql;
  /** The forms of a value that must all equal a parameter: one for an index, and an exact one. */
  equalForms(value: Sql, column: StoreColumn, ours: boolean): Sql[];
  /** A parameter to compare the column with. Undefined if the column can't hold the like. */
  parameterFor(value: TypedValue, column: StoreColumn): Sql | undefined;
  /** The last instant that the column can hold within this one's millisecond. */
  endOfMillisecond(instant: string, column: StoreColumn): string;
  /** A condition. Freshet writes JSON in one spelling, where a database may have another. */
  equalsJson(value: Sql, json: Sql, column: StoreColumn): Sql;
  /** A condition on a `text`, by exact characters. */
  contains(text: Sql, part: Sql): Sql;
  /** A `text` in a form for LIKE, in which ASCII letters have no case. */
  caseless(text: Sql): Sql;
  bytesIn(value: Sql, column: StoreColumn): Sql;
  asFloat(value: Sql): Sql;
  least(a: Sql, b: Sql): Sql;
  /** A term of ORDER BY. */
  nullsLast(value: Sql, descending: boolean): Sql;
  /** A condition that an index can seek by: the values sort after these. None is null. */
  after(values: readonly Sql[], bounds: readonly Sql[], descending: boolean): Sql;
  /** Whether a statement failed because a parameter is no value of its column. */
  refusesValue(error: unknown): boolean;
  /** Whether a change of the table's definition waits for its readers to finish. */
  isAwaited(table: string): Promise<boolean>;
  indexesOf(table: string): Promise<Index[]>;
  /** The index ends with the table's `key`, which decides between equal values. */
  createIndex(name: string, table: string, parts: IndexPart[], key: IndexPart[]): Promise<void>;
  dropIndex(name: string, table: string): Promise<void>;
}

export const afterAsRow: Querying['after'] = (values, bounds, descending) =>
  descending
    ? sql`(${list(values)}) < (${list(bounds)})`
    : sql`(${list(values)}) > (${list(bounds)})`;

export const withNullsLast: Querying['nullsLast'] = (value, descending) =>
  descending ? sql`${value} DESC NULLS LAST` : sql`${value} NULLS LAST`;

/** From a catalog's rows of index, column and whether it is the primary key, in their order. */
export function indexesIn(rows: readonly (readonly unknown[])[]): Index[] {
  const indexes = new Map<unknown, Index>();
  for (const [name, column, primary] of rows as [string, string | null, unknown][]) {
    const index = indexes.get(name) ?? { name, columns: [], primary: Number(primary) === 1 };
    indexes.set(name, index);
    index.columns.push(column);
  }
  return [...indexes.values()];
}
