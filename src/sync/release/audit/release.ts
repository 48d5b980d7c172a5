// What the audit is shown of a release. It knows no store, so it judges alike on all of them.
import type { ColumnType } from '../../../job/targets/column';
import type { TableMode } from '../../../job/targets/table';
import type { Finding } from '../../../protocol/release';
import type { StoredValue } from '../../../data/columns/value';
import type { StoredRow } from '../../../data/stores/table';

export interface AuditedColumn {
  name: string;
  type: ColumnType;
  isKey: boolean;
  /** False for a key, and for a column with `keep` or `volatile`. */
  compared: boolean;
  /** False for a column with `keep`, `volatile` or `audit: false`. */
  audited: boolean;
  /** It is in `groupBy`. */
  groups: boolean;
  /** The table doesn't have it yet, so each old value is null. */
  isNew: boolean;
}

/** A row that the release inserts or updates. Values are in the order of the columns. */
export interface PlannedRow {
  /** Its place in the source. Neighbours differ by one. */
  place: number;
  /** Null for an insert. */
  before: StoredRow | null;
  after: StoredRow;
}

export interface GoneRow {
  place: number;
  before: StoredRow;
}

export interface ValuesWanted {
  /** So many at least, if there are. It may give twice as many. */
  most: number;
  among?: readonly StoredValue[];
  /** Those that the database sorts last. */
  greatest?: boolean;
}

/** Asks for the table's rows that come before some new rows in their series. */
export interface PastWanted {
  /** The position of the key's column of dates. */
  time: number;
  /** The places of the new rows, or how many of the first. */
  places: readonly number[] | number;
  /** The dates to look at, if their spelling doesn't sort. Otherwise the latest are given. */
  among?: readonly StoredValue[];
  most: number;
  /** Only the row just before each new one is needed. */
  nearest?: boolean;
}

export interface ReleaseView {
  mode: TableMode;
  columns: readonly AuditedColumn[];
  /** The job's rows in the table before the release, but for those marked as missing. */
  size: number;
  /** How many rows the source has: those that it gave, or `size` if it gives only what changed. */
  offered: number;
  inserted: number;
  updated: number;
  /** New rows of earlier passes are held, and the table lacks them. */
  awaitsRows?: boolean;
  /** The rows that are gone from the source, and would be deleted or marked. */
  gone: number;
  /** In source order, a page at a time. */
  rows(): AsyncIterable<readonly PlannedRow[]>;
  goneRows(): AsyncIterable<readonly GoneRow[]>;
  /** Up to so many of the job's rows as they are now. Of a small table, the same on every store. */
  sampleOfTable(count: number): Promise<StoredRow[]>;
  /** The distinct values that a column would have after the release, in no order, without null. */
  valuesAfter(column: number, wanted: ValuesWanted): Promise<StoredValue[]>;
  pastRows(wanted: PastWanted): Promise<StoredRow[]>;
  /**
   * Is told which rows a finding is about, by their places, those of gone rows too. It is called a
   * page at a time, and a row may be named by several findings, but by each only once. A finding
   * that names none is about the release as a whole.
   */
  blame(finding: Pick<Finding, 'kind' | 'column'>, places: readonly number[]): Promise<void>;
  /**
   * With a `timeColumn` that doesn't say `audit: false`: its newest value in the table and in the
   * release, in epoch milliseconds.
   */
  newest?: { column: string; before?: number; after?: number };
  /** If the job's last release was an undo: the rows it put back, and how many this would redo. */
  undone?: { rows: number; repeated: number };
}
