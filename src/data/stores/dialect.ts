// All that differs between the databases. Everything that stages, plans, publishes or journals is
// written once, in SQL that they share, and asks the dialect only for what is listed here.
import type { ColumnType } from '../../job/targets/column';
import type { StoredValue } from '../columns/value';
import type { Sql, TypedValue } from '../sql';
import type { Querying } from './querying';
import type {
  FittedRow,
  ForeignKey,
  Refusal,
  StoreColumn,
  StoredRow,
  TableShape,
  TypedColumn,
} from './table';

export type DatabaseKind = 'sqlite' | 'postgres' | 'mysql';

export type { TypedValue };

/** One connection. Its user awaits each call before making the next. */
export interface Session {
  /** Gives the number of rows affected. */
  run(sql: string): Promise<number>;
  /** Parameters are written `?`. Each row is an array of values in the form of `resultTypes`. */
  select(
    sql: string,
    parameters?: readonly TypedValue[],
    resultTypes?: readonly ColumnType[],
  ): Promise<StoredValue[][]>;
  /**
   * As `select`, but hands over each row as it comes, so that a result of any size takes no memory.
   * Call it in a snapshot.
   */
  each(
    sql: string,
    parameters: readonly TypedValue[],
    resultTypes: readonly ColumnType[],
    take: (row: StoredValue[]) => void,
  ): Promise<void>;
  /** Whether the next statement is known to fail, the connection being gone. */
  readonly lost: boolean;
  reconnect(): Promise<void>;
  /** Makes the statement that is under way fail. It may be called at any time. */
  cancel(): Promise<void>;
  close(): Promise<void>;
}

/**
 * Transactions hold named locks that only Freshet takes, and whose holder the server can tell.
 * So a frozen holder is told from every other client. On SQLite any lock is the file's write lock.
 */
export interface Transactions {
  /** Begins one that holds the locks. If one of them stays taken for a moment, gives its name. */
  begin(locks: readonly string[]): Promise<string | undefined>;
  /** Begins one that only reads, and sees the database as it was at one moment. */
  beginSnapshot(): Promise<void>;
  /** Until this transaction ends, a statement waits a second at most for the application's locks. */
  shortenWaits(): Promise<void>;
  commit(): Promise<void>;
  rollBack(): Promise<void>;
  /** The connection that holds a lock, and for how long the server has been waiting for it. */
  holder(lock: string): Promise<{ id: string; idleMs: number } | undefined>;
  /** Ends that connection, if it holds the lock still. */
  evict(lock: string, id: string): Promise<void>;
  /** Whether a statement gave up on a lock, or was chosen to end a deadlock. */
  gaveWay(error: unknown): boolean;
  /** The other connections that may hold a lock on a table, in words. */
  blockers(table: string): Promise<string[]>;
}

export interface Catalog {
  describe(table: string): Promise<TableShape | undefined>;
  /** The keys by which the table refers to others (`child`), or is referred to (`parent`). */
  foreignKeys(table: string, side: 'child' | 'parent'): Promise<ForeignKey[]>;
  /** True also if it may have some that this user can't see. */
  hasTriggers(table: string): Promise<boolean>;
  tablesStartingWith(prefix: string): Promise<string[]>;
}

export interface NewTable {
  name: string;
  /** Columns and constraints, as in CREATE TABLE. */
  definitions: readonly string[];
  /** Only this connection needs it, and not after it ends. */
  scratch?: boolean;
  /** It is soon dropped or promoted, so the database need neither tend nor log it. */
  shortLived?: boolean;
}

/** On MySQL each of these commits the transaction, though its named locks stay held. */
export interface Schema {
  /** Whether DDL can be rolled back. */
  readonly transactional: boolean;
  /** The type of a column of row numbers that is the primary key. */
  readonly rowNumberType: string;
  /** The type of a new column, in a table with this key. */
  typeOf(column: TypedColumn, key: readonly TypedColumn[]): string;
  /** Makes a table that `describe` calls `ours`. */
  createTable(table: NewTable): Promise<void>;
  /** Does nothing if the table has an index of this name. */
  createIndex(name: string, table: string, columns: readonly string[]): Promise<void>;
  /** Makes a stage a table: drops the columns that only a stage has, adds the key and renames it. */
  promote(stage: string, table: string, key: readonly string[], drop: string[]): Promise<void>;
  /** Gives a column of integers, in a table of Freshet's own with this key, a type that holds them. */
  widenColumn(table: string, column: TypedColumn, key: readonly TypedColumn[]): Promise<void>;
  /** Lets joins by key take linear time, with the index or the statistics that the database needs. */
  prepareJoins(table: string, key: readonly string[], role: JoinRole): Promise<void>;
}

export type JoinRole = 'stage' | 'empty plan' | 'growing plan' | 'filled plan';

export interface Constant {
  column: StoreColumn;
  value: StoredValue;
}

export interface Destination {
  table: string;
  /** What each row holds, in order. */
  columns: readonly StoreColumn[];
  /** The types that the job gave those values. */
  declared: readonly ColumnType[];
  /** Further columns, with the same value in every row. */
  constants?: readonly Constant[];
  /** For a stage: the `Syntax.order` of the first row. */
  firstNumber?: number;
  /** A row whose key, at these positions, is in the table replaces the one that is there. */
  replaceBy?: readonly number[];
}

export interface Bulk {
  /** Values as their columns would keep them, in a transaction. A row that fits is not copied. */
  fit(into: Destination, rows: readonly StoredRow[]): Promise<readonly FittedRow[]>;
  /** Writes fitted rows by the quickest means. After a failure, go back to a savepoint. */
  append(into: Destination, rows: readonly StoredRow[]): Promise<void>;
}

/** A key column of `ROW`, its value in another table, and the column as the database has it. */
export type KeyPart = readonly [target: Sql, value: Sql, column: StoreColumn];

/** Some `PLANNED` rows, each with the `ROW` of its key in a table. */
export interface PlannedRows {
  table: Pick<TableShape, 'name' | 'onConflict'>;
  plan: string;
  key: readonly KeyPart[];
  /** Conditions on `PLANNED`, and on `ROW`. */
  ofPlan: Sql;
  ofTarget: Sql;
}

export type Assignment = readonly [column: Sql, value: Sql];

export interface Syntax {
  quote: (name: string) => string;
  /** A value as its column takes it, in the statement's own text, where a planner can see it. */
  literal(this: void, value: StoredValue, column: TypedColumn): Sql;
  /** The column that numbers a stage's rows from 1, and its definition if the stage needs one. */
  order: { name: string; definition?: string };
  /** The most rows that one statement should compare, where a statement can't be cancelled. */
  rowsAStatement: number;
  /** JOIN, with the table on its left read first. */
  orderedJoin: Sql;
  /** JOIN, with a table on its right that may have no index on the joined columns. */
  unindexedJoin: Sql;
  /** Stands before an INSERT's SELECT that gives values to generated ids. */
  overriding: Sql;
  /** The spelling that all names of one table share. SQLite ignores their case. */
  tableIdentity(this: void, name: string): string;
  /** A column's value as its copy holds it, and back. */
  copied(this: void, value: Sql, column: StoreColumn): Sql;
  restored(this: void, value: Sql, column: StoreColumn): Sql;
  /** A value of one table's column, in a form that another's can be compared with. */
  converted(this: void, value: Sql, from: StoreColumn, to: StoreColumn): Sql;
  /** A copy of a column's value, as a copy would hold it now that the column has another type. */
  retyped(this: void, value: Sql, from: StoreColumn, to: StoreColumn): Sql;
  /** A null of a type from `Schema.typeOf`. */
  nullOf(this: void, type: string): Sql;
  /** A copy's value in a form that `=` and ORDER BY take byte by byte. */
  exact(this: void, value: Sql, column: StoreColumn): Sql;
  /** A text of 300 characters at most: the prefix, and what tells this key from its table's others. */
  keyText(this: void, prefix: Sql, values: readonly Sql[], columns: readonly StoreColumn[]): Sql;
  /** A condition that is never null, and holds null equal to null. */
  differs(this: void, a: Sql, b: Sql): Sql;
  /**
   * A condition: the column's value is the scope's. It is put so that no planner takes the scope for
   * a few rows, and loops over it. `sought` is a value, never null, of the row that is looked up.
   */
  inScope(this: void, value: Sql, scope: Sql, column: StoreColumn, sought?: Sql): Sql;
  /**
   * A query for the rows of another that match no row of a stage. Both have these columns, and the
   * query has no others. It takes no quadratic time, whatever a planner expects of the query.
   */
  notStaged(this: void, rows: Sql, stage: string, columns: readonly StoreColumn[]): Sql;
  /** A query with its own ORDER BY and LIMIT, as it may stand in a UNION. */
  unionArm(this: void, query: Sql): Sql;
  /** A condition: the value is in no row of a query of one column, however long. Neither is null. */
  notAmong(this: void, value: Sql, query: Sql): Sql;
  /**
   * Ends a SELECT, so that each `ROW` stays as it is until the change that follows. Absent where the
   * transaction holds the whole store.
   */
  locking?: Record<'update' | 'delete', Sql>;
  /** Whether `update` and `delete` join the plan, so that `ofTarget` may name its row. */
  joinsPlan: boolean;
  update(rows: PlannedRows, assignments: readonly Assignment[]): Sql;
  delete(rows: PlannedRows): Sql;
}

export interface Dialect {
  kind: DatabaseKind;
  session: Session;
  transactions: Transactions;
  catalog: Catalog;
  schema: Schema;
  bulk: Bulk;
  syntax: Syntax;
  querying: Querying;
  /** Undefined unless the error is about a row's values, and the transaction can go on. */
  refusalOf(error: unknown): Refusal | undefined;
  /** Makes the table check each foreign key as a row is written, and not at COMMIT. */
  checkAtOnce(table: string): Promise<void>;
}

/** A row that the database would not refuse cleanly, so that Freshet does. */
export class RefusedRow extends Error {}
