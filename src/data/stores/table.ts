import type { ColumnType } from '../../job/targets/column';
import type { InvalidValue, StoredValue } from '../columns/value';
import type { Sql } from '../sql';

export interface TypedColumn {
  name: string;
  type: ColumnType;
}

export interface FixedColumn extends TypedColumn {
  value: StoredValue;
}

export interface LayoutColumn extends TypedColumn {
  /** Whether a difference in it makes a row differ. False for key, `keep` and `volatile`. */
  compared: boolean;
  /** Whether an update sets it. False for key and `keep`. */
  updated: boolean;
  /** Its earlier name, under which the table may still have it. */
  was?: string;
  /** The table is Freshet's and held integers in it, which are to become this type. */
  widens?: true;
}

/** How one job's rows lie in a table. */
export interface TableLayout {
  table: string;
  /** What a `StoredRow` holds, in order. */
  columns: readonly LayoutColumn[];
  /** The positions of the key in `columns`. Its values are never null. */
  key: readonly number[];
  /** In a child table: how many of the key's first columns hold the parent's key. */
  inherited?: number;
  /** Set on insert, and a condition of every other statement. None of them is in `columns`. */
  scope: readonly FixedColumn[];
  /** If any: a row that has all these values is *marked*, and a mirror marks instead of deleting. */
  missing: readonly FixedColumn[];
  /**
   * Those of `missing` that are not in `columns`, with the value that an insert gives them, and an
   * update of a marked row. Null stands for the column's default. If any, a marked row differs.
   */
  present: readonly FixedColumn[];
}

/** A column as the database has it. `type` is the nearest of Freshet's. */
export interface StoreColumn extends TypedColumn {
  /** How to declare a column of Freshet's own that holds the same values: see `Syntax.copied`. */
  copyType: string;
  notNull: boolean;
  /** The database computes it, so it can't be written. */
  generated: boolean;
  /** Its `=` may hold for values that differ, as with a collation that ignores case. */
  loose: boolean;
  /** That of its unique index, quoted. On SQLite the column itself may have another. */
  collation?: string;
  /** By that collation, keys that differ may be one key, in the table and in every copy. */
  foldsKeys?: boolean;
  /** What to assign to give it its default. */
  defaultSql: string;
  /** A four-byte float that the server prints with six digits, though it holds up to nine. */
  printsShort?: boolean;
}

/** A table as it is. */
export interface TableShape {
  name: string;
  /** Freshet made it. The mark is on the table itself, so that it goes when the table does. */
  ours: boolean;
  columns: StoreColumn[];
  /** The columns of each unique index that covers whole values and all rows. */
  uniqueKeys: string[][];
  /** Why it can't be written safely. */
  unfit?: string;
  /** What follows INSERT or UPDATE, so that a conflict is an error and not a silent replacement. */
  onConflict?: string;
}

export interface ForeignKey {
  /** The table at the other end: its name for people, and as it stands in SQL. */
  other: { name: string; sql: string };
  /** The table refers to itself. */
  toItself: boolean;
  /** Each of the child's columns, with the parent's that it refers to. */
  pairs: [child: string, parent: string][];
  /** It refers to some of the table's partitions only: a condition that `ROW` is in one of them. */
  inPartition?: Sql;
  /** Deleting a parent deletes or changes its children. */
  cascades: boolean;
  /** Whether Freshet may read every row of the other table. */
  readable: boolean;
}

export type StoredRow = StoredValue[];

/** A row in which some values may be ones that their columns can't hold. */
export type FittedRow = (StoredValue | InvalidValue)[];

/** The database won't take some row, for its values. Any other failure is thrown. */
export interface Refusal {
  reason: string;
  column?: string;
}
