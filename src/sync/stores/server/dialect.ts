// What differs between PostgreSQL and MySQL. The rest of this folder is written once for both.
import type { ColumnType } from '../../../job/targets/column';
import type { InvalidValue, StoredValue } from '../../columns/value';
import type { DatabaseKind, TypedValue } from '../store';
import type { Refusal, StoredRow, TableShape, TypedColumn } from '../table';

/** A value as a driver gives it: see src/sync/drivers. */
export type Cell = string | number | Buffer | null;

/** The values that a column keeps unchanged. `scale` counts the digits after the point. */
export type Capacity =
  | { kind: 'text'; length?: number; padded?: boolean; refusesNul?: boolean; choices?: string[] }
  | { kind: 'integer'; least: bigint; greatest: bigint }
  | { kind: 'decimal'; scale?: number }
  /** `singleDigits`: it has single precision, and is printed with at most so many digits. */
  | { kind: 'float'; scale?: number; singleDigits?: number }
  | { kind: 'timestamp' | 'time'; scale: number }
  | { kind: 'json'; roundsNumbers?: boolean }
  | { kind: 'boolean' | 'date' }
  /** Only the server knows. */
  | { kind: 'other' };

export interface ServerColumn extends TypedColumn {
  capacity: Capacity;
  /** Its type and collation, as in CREATE TABLE. */
  definition: string;
  /** Its type as users know it. */
  typeName: string;
  /** Its type with no length or scale. */
  baseType: string;
}

export interface ServerTable extends TableShape {
  columns: ServerColumn[];
  /** Ours, and with nothing added that a bulk shortcut would get wrong. */
  plain: boolean;
  /** Why it can't be written safely. */
  unfit?: string;
}

/** Some columns of a table. Values for them have been fitted: see `fitterOf`. */
export interface Columns {
  table: string;
  columns: readonly ServerColumn[];
}

export interface RowsOf extends Columns {
  plain: boolean;
  /** The positions of the key in `columns`. */
  key: readonly number[];
  /** Conditions on the table's columns, which are named without the table. */
  where: readonly string[];
}

export interface Session {
  /** Gives the number of rows affected. */
  run(sql: string): Promise<number>;
  select(sql: string, parameters?: readonly TypedValue[]): Promise<Cell[][]>;
  /** Whether the next statement is known to fail, the connection being gone. */
  readonly lost: boolean;
  reconnect(): Promise<void>;
  close(): Promise<void>;
}

/**
 * Each of a job's transactions holds a lock that only Freshet takes, and whose holder the server
 * names. So a frozen holder can be told from every other client.
 */
export interface JobLock {
  /** Begins a transaction that holds the lock. False if another held it for all of the wait. */
  begin(waitMs: number): Promise<boolean>;
  commit(): Promise<void>;
  rollBack(): Promise<void>;
  /** The connection that holds it. */
  holder(): Promise<string | undefined>;
  /** Ends that connection, if it holds the lock still. */
  evict(holder: string): Promise<void>;
}

/** Each creates what is missing, and is content if another connection just did. */
export interface Schema {
  describe(table: string): Promise<ServerTable | undefined>;
  /** `freshet_format` and `freshet_fences`. */
  createOwnTables(): Promise<void>;
  createTable(
    table: string,
    columns: readonly TypedColumn[],
    key: readonly string[],
  ): Promise<void>;
  addColumn(table: string, column: TypedColumn): Promise<void>;
  /** One of Freshet's own, inside a transaction. */
  createKeyTable(table: string, definitions: readonly string[]): Promise<void>;
  tablesStartingWith(prefix: string): Promise<string[]>;
}

/** Statements on many rows. One that fails for a row's values needs a savepoint to go back to. */
export interface Bulk {
  /** The stored rows with these keys, as the table compares them, in any order. Or an expression of each. */
  find(rows: RowsOf, keys: readonly StoredRow[], expression?: string): Promise<Cell[][]>;
  /** An expression: each value after the mark `lead`, spelled like a `StoredValue`, or `forNull`. */
  joined(columns: readonly ServerColumn[], lead: string, forNull: string): string;
  insert(into: RowsOf, rows: readonly StoredRow[]): Promise<void>;
  /** Sets the columns at these positions, in the rows with the same keys. */
  update(of: RowsOf, set: readonly number[], rows: readonly StoredRow[]): Promise<void>;
  /** Inserts the rows whose keys are new, with these literals in further columns. Counts them. */
  insertNew(into: Columns, rows: readonly StoredRow[], fixed: [string, string][]): Promise<number>;
  /** A condition: these columns hold one of the keys. */
  among(columns: readonly ServerColumn[], keys: readonly StoredRow[]): string;
  /** Ends an INSERT, so that it makes the assignment in a row that is there. */
  orSet(table: string, key: readonly string[], assignment: string): string;
  /** Fits values to a column of the kind `other`, inside a transaction. */
  fitOther(column: ServerColumn, values: string[]): Promise<(string | InvalidValue)[]>;
}

export interface Server {
  dialect: DatabaseKind;
  session: Session;
  schema: Schema;
  bulk: Bulk;
  quote: (name: string) => string;
  literal: (value: StoredValue, kind: Capacity['kind'] | ColumnType) => string;
  lockOf(job: string): JobLock;
  /** Undefined unless the error is about a row's values. */
  refusalOf(error: unknown): Refusal | undefined;
}

/** Marks a table as made by Freshet. */
export const OUR_COMMENT = 'Made by Freshet';

/** A row that the server would not refuse cleanly, so that the store does. */
export class RefusedRow extends Error {}
