// The data store, as the sync engine sees it. A store carries out orders on sets of rows. Every
// decision (what to create, write, count, guard or delete) is made above it, once for all stores.
import type { NativeGate } from '../../protocol/native-gate';
import type { ColumnType } from '../../job/targets/column';
import type { Json } from '../../support/json';
import type { StoredValue } from '../columns/value';
import type { TableLayout, TableShape, TableWriter, TypedColumn } from './table';

export type DatabaseKind = 'sqlite' | 'postgres' | 'mysql';

export interface StoreOptions {
  gate: NativeGate;
  /** It creates and writes nothing, not even Freshet's own tables. */
  readOnly?: boolean;
  /** Ends a wait for a lock. */
  signal?: AbortSignal;
  /** How long to wait for a lock on a whole SQLite file. */
  patienceMs?: number;
}

export interface TypedValue {
  type: ColumnType;
  value: StoredValue;
}

export interface StoreReader {
  readonly dialect: DatabaseKind;
  /** A table's or column's name, ready to stand in SQL. */
  quote(name: string): string;
  /**
   * Runs one statement whose parameters are written `?`. Each row comes back as an array of values
   * in the form of `resultTypes`.
   */
  query(
    sql: string,
    parameters?: readonly TypedValue[],
    resultTypes?: readonly ColumnType[],
  ): Promise<StoredValue[][]>;
  /** Undefined if there is no such table. */
  inspect(table: string): Promise<TableShape | undefined>;
}

/** One connection. Its user awaits each call before making the next. */
export interface DataStore extends StoreReader {
  /** Raises the job's fence, never lowers it. Throws `Superseded` if a higher one stands. */
  claim(claim: Claim): Promise<JobStore>;
  close(): Promise<void>;
}

export interface Claim {
  job: string;
  fence: number;
  /** How long an earlier holder of the fence may block this one before it counts as frozen. */
  leaseMs: number;
}

/** One job's right to write, for as long as no later run has claimed it. */
export interface JobStore {
  /** What the job last saved, read under the new fence. */
  readonly state: Json | undefined;
  /**
   * Locks the job's fence, throws `Superseded` unless it is still this claim's, does the work and
   * commits durably. If the work throws, nothing of it stays. Whatever the `DataStore` and the
   * writers do meanwhile, `query` included, is part of the transaction.
   */
  transaction<T>(work: () => Promise<T>): Promise<T>;
  /** Inside a transaction. */
  saveState(state: Json): Promise<void>;
  /** Inside a transaction: drops the keys that this job's writers have seen and spared. */
  forgetSeenKeys(): Promise<void>;
  /**
   * Outside a transaction, since MySQL commits at DDL. Makes a table that `inspect` calls `ours`,
   * unique on the scope and the key. Does nothing if another job has just made it.
   */
  createTable(layout: TableLayout): Promise<void>;
  /** Outside a transaction. Skips those that another job has just added. */
  addColumns(table: string, columns: readonly TypedColumn[]): Promise<void>;
  /**
   * Outside a transaction, once the table has the layout's columns. Called again when a layout
   * gains columns; the keys seen belong to the job, and outlast both writer and process.
   */
  writer(layout: TableLayout): Promise<TableWriter>;
}

export class Superseded extends Error {
  constructor(job: string) {
    super(`A later run of ${job} has started, so this one may write no more.`);
  }
}
