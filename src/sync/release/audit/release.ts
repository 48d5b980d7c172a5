// What the audit is shown of a release. It knows no store, so it judges alike on all of them.
import type { ColumnType } from '../../../job/targets/column';
import type { TableMode } from '../../../job/targets/table';
import type { Finding } from '../../../protocol/release';
import type { StoredRow } from '../../../data/stores/table';

/** A large release is sampled in blocks of this many places, so that rows keep their neighbours. */
export const SAMPLE_BLOCK = 101;

export interface AuditedColumn {
  name: string;
  type: ColumnType;
  isKey: boolean;
  /** False for a key, and for a column with `keep`, `volatile` or `audit: false`. */
  audited: boolean;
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

export interface ReleaseView {
  mode: TableMode;
  columns: readonly AuditedColumn[];
  /** The job's rows in the table before the release, but for those marked as missing. */
  size: number;
  inserted: number;
  updated: number;
  /** The rows that are gone from the source, and would be deleted or marked. */
  gone: number;
  /**
   * In source order, a page at a time: the rows for which `place % (every * SAMPLE_BLOCK)` is less
   * than `SAMPLE_BLOCK`. So 1 gives them all.
   */
  rows(every: number): AsyncIterable<readonly PlannedRow[]>;
  /** Up to so many of the job's rows as they are now. The same rows on every store. */
  sampleOfTable(count: number): Promise<StoredRow[]>;
  /** A few of the rows that are gone. */
  sampleOfGone(count: number): Promise<StoredRow[]>;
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
