import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { SECOND } from '../../../job/duration';
import type { ColumnType } from '../../../job/targets/column';
import { codeOf } from '../../../support/errors';
import { Database, type Statement } from '../../../support/sqlite';
import { plainDecimal } from '../../columns/decimal';
import type { StoredValue } from '../../columns/value';
import type { Session, TypedValue } from '../dialect';
import type { StoreOptions } from '../store';
import { explained } from './fault';

const BUSY_TIMEOUT_MS = 5 * SECOND;
const CACHED_STATEMENTS = 300;
/** The SQL function that calls `checkWanted`. */
export const STILL_WANTED = 'freshet_still_wanted';

type Parameters = readonly (StoredValue | Buffer)[];

/* eslint-disable @typescript-eslint/require-await -- the driver is synchronous, the interface isn't */

/** The only user of the driver, so that every call to it passes the gate. */
export class Connection implements Session {
  readonly lost = false;
  readonly readOnly: boolean;
  private readonly database: Database;
  private readonly statements = new Map<string, Statement>();

  constructor(
    readonly path: string,
    private readonly options: StoreOptions,
  ) {
    const readonly = (this.readOnly = options.readOnly ?? false);
    if (!readonly) mkdirSync(dirname(path), { recursive: true });
    this.database = options.gate.pass(() =>
      readonly && !existsSync(path)
        ? new Database(':memory:')
        : new Database(path, { readonly, timeout: BUSY_TIMEOUT_MS }),
    );
    this.exec('PRAGMA foreign_keys = ON');
    this.call(() => this.database.function(STILL_WANTED, () => (options.checkWanted?.(), 1)));
  }

  get inTransaction(): boolean {
    return this.call(() => this.database.inTransaction);
  }

  async run(sql: string): Promise<number> {
    return this.call(() => this.database.prepare(sql).run().changes);
  }

  async select(
    sql: string,
    parameters: readonly TypedValue[] = [],
    resultTypes: readonly ColumnType[] = [],
  ): Promise<StoredValue[][]> {
    return this.all(sql, parameters.map(bound)).map((row) => withDecimals(row, resultTypes));
  }

  async each(
    sql: string,
    parameters: readonly TypedValue[],
    resultTypes: readonly ColumnType[],
    take: (row: StoredValue[]) => void,
  ): Promise<void> {
    this.call(() => {
      for (const row of this.prepared(sql).iterate(...parameters.map(bound)))
        take(withDecimals((row as unknown[]).map(storedValue), resultTypes));
    });
  }

  /** There is no connection to lose. */
  async reconnect(): Promise<void> {}

  /** A statement blocks this thread, so none is ever under way when this is called. */
  async cancel(): Promise<void> {}

  async close(): Promise<void> {
    this.call(() => this.database.close());
  }

  exec(sql: string): void {
    this.call(() => this.database.exec(sql));
  }

  /** Adds a function of any number of values to this connection's SQL. */
  define(name: string, compute: (...values: Parameters) => number): void {
    this.call(() => this.database.function(name, { deterministic: true, varargs: true }, compute));
  }

  /** The same for an aggregate, which starts from zero. */
  defineAggregate(name: string, step: (total: number, ...values: Parameters) => number): void {
    this.call(() => this.database.aggregate(name, { start: 0, varargs: true, step }));
  }

  /** Inside a transaction: replaces a table's CREATE statement, by the steps in SQLite's page on ALTER TABLE. */
  redefine(table: string, definition: string): void {
    const version = Number(this.all('PRAGMA schema_version')[0]![0]);
    this.call(() => this.database.unsafeMode(true));
    try {
      this.exec('PRAGMA writable_schema = ON');
      this.all("UPDATE sqlite_schema SET sql = ? WHERE type = 'table' AND name = ?", [
        definition,
        table,
      ]);
      this.exec(`PRAGMA schema_version = ${version + 1}`);
    } finally {
      this.exec('PRAGMA writable_schema = RESET');
      this.call(() => this.database.unsafeMode(false));
    }
  }

  /** False if another connection holds a lock that it needs. It doesn't wait. */
  attempt(sql: string): boolean {
    this.exec('PRAGMA busy_timeout = 0');
    try {
      this.options.gate.pass(() => this.database.exec(sql));
      return true;
    } catch (error) {
      if (codeOf(error)?.startsWith('SQLITE_BUSY')) return false;
      throw explained(error, this.path) ?? error;
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  /** Rows as arrays. An integer is a bigint only where a number would round it. */
  all<Row extends StoredValue[] = StoredValue[]>(sql: string, parameters: Parameters = []): Row[] {
    const rows = this.call(() => {
      const statement = this.prepared(sql);
      if (statement.reader) return statement.all(...parameters) as unknown[][];
      statement.run(...parameters);
      return [];
    });
    for (const row of rows) {
      for (let at = 0; at < row.length; at++) row[at] = storedValue(row[at]);
    }
    return rows as Row[];
  }

  private call<T>(calls: () => T): T {
    try {
      return this.options.gate.pass(calls);
    } catch (error) {
      throw explained(error, this.path) ?? error;
    }
  }

  private prepared(sql: string): Statement {
    let statement = this.statements.get(sql);
    if (!statement) {
      if (this.statements.size >= CACHED_STATEMENTS) this.statements.clear();
      statement = this.database.prepare(sql);
      if (statement.reader) statement.raw().safeIntegers();
      this.statements.set(sql, statement);
    }
    return statement;
  }
}

function bound({ type, value }: TypedValue): StoredValue | Buffer {
  if (value === null) return null;
  if (type === 'bytes') return Buffer.from(String(value), 'hex');
  return type === 'integer' || type === 'boolean' ? BigInt(value) : value;
}

/** The user's own NUMERIC column holds a decimal as a number. */
function withDecimals(row: StoredValue[], types: readonly ColumnType[]): StoredValue[] {
  for (let at = types.indexOf('decimal'); at >= 0; at = types.indexOf('decimal', at + 1))
    row[at] = plainDecimal(String(row[at])) ?? row[at]!;
  return row;
}

function storedValue(value: unknown): StoredValue {
  if (typeof value === 'bigint' && Number.isSafeInteger(Number(value))) return Number(value);
  return Buffer.isBuffer(value) ? value.toString('hex') : (value as StoredValue);
}
