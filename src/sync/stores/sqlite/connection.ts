import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatDuration, MINUTE, SECOND } from '../../../job/duration';
import { codeOf } from '../../../support/errors';
import { Database, type RunResult, type Statement } from '../../../support/sqlite';
import type { StoredValue } from '../../columns/value';
import type { StoreOptions } from '../store';
import { explained } from './fault';

const BUSY_TIMEOUT_MS = 5 * SECOND;
const LONGEST_LOCK_WAIT_MS = 10 * MINUTE;
// SQLite keeps no queue of writers. A waiter polls, and a busy writer leaves gaps for it to hit.
const POLL_MS = 1;
const GAP_MS = 3;
const LONGEST_TURN_MS = 50;
const CACHED_STATEMENTS = 300;

type Parameters = readonly StoredValue[];

/** The only user of the driver, so that every call to it passes the gate. */
export class Connection {
  private readonly database: Database;
  private readonly statements = new Map<string, Statement>();
  private turnBeganAt = 0;
  private releasedAt = 0;

  constructor(
    private readonly path: string,
    private readonly options: StoreOptions,
  ) {
    const { readOnly = false, gate } = options;
    if (!readOnly) mkdirSync(dirname(path), { recursive: true });
    this.database = gate.pass(() =>
      readOnly && !existsSync(path)
        ? new Database(':memory:')
        : new Database(path, { readonly: readOnly, timeout: BUSY_TIMEOUT_MS }),
    );
  }

  async prepareToWrite(): Promise<void> {
    await this.whenFree('PRAGMA journal_mode = WAL');
    // In WAL mode the driver's default lets a power cut undo a commit.
    this.exec('PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
    // Room for a page of the index for each row of a chunk, as scattered keys need.
    this.exec('PRAGMA cache_size = -24000');
    // Checkpoints of 64 MB: a page that chunk after chunk rewrites is copied back less often.
    this.exec('PRAGMA wal_autocheckpoint = 16000; PRAGMA journal_size_limit = 134217728');
  }

  get inTransaction(): boolean {
    return this.options.gate.pass(() => this.database.inTransaction);
  }

  exec(sql: string): void {
    this.options.gate.pass(() => this.database.exec(sql));
  }

  run(sql: string, parameters: Parameters = []): RunResult {
    return this.options.gate.pass(() => this.prepared(sql).run(...parameters));
  }

  /** Rows as arrays. An integer is a bigint only where a number would round it. */
  all<Row extends StoredValue[] = StoredValue[]>(sql: string, parameters: Parameters = []): Row[] {
    const rows = this.options.gate.pass(() => {
      const statement = this.prepared(sql);
      if (statement.reader) return statement.all(...parameters) as unknown[][];
      statement.run(...parameters);
      return [];
    });
    return rows.map((row) => row.map(storedValue) as Row);
  }

  defineFunction(name: string, body: (value: number) => number): void {
    this.options.gate.pass(() => this.database.function(name, body));
  }

  async transaction<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      await this.takeTurn();
      const result = await work();
      this.run('COMMIT');
      return result;
    } catch (error) {
      throw explained(error, this.path) ?? error;
    } finally {
      if (this.inTransaction) this.run('ROLLBACK');
      this.releasedAt = performance.now();
    }
  }

  close(): void {
    this.options.gate.pass(() => this.database.close());
  }

  private async takeTurn(): Promise<void> {
    const now = performance.now();
    const leftGap = now - this.releasedAt >= GAP_MS;
    const overdue = !leftGap && now - this.turnBeganAt >= LONGEST_TURN_MS;
    if (overdue) await sleep(GAP_MS);
    await this.whenFree('BEGIN IMMEDIATE');
    if (leftGap || overdue) this.turnBeganAt = performance.now();
  }

  /** Waits here rather than in the driver, where the thread could neither hear a stop nor end. */
  private async whenFree(sql: string): Promise<void> {
    const patience = Math.min(this.options.patienceMs ?? Infinity, LONGEST_LOCK_WAIT_MS);
    const deadline = performance.now() + patience;
    this.exec('PRAGMA busy_timeout = 0');
    try {
      while (!this.attempt(sql)) {
        this.options.signal?.throwIfAborted();
        if (performance.now() > deadline) {
          throw new Error(
            `Another program or run has held the write lock of the data store ${this.path} for ${formatDuration(patience)}. End its transaction.`,
          );
        }
        await sleep(POLL_MS);
      }
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  private attempt(sql: string): boolean {
    try {
      this.exec(sql);
      return true;
    } catch (error) {
      if (codeOf(error)?.startsWith('SQLITE_BUSY')) return false;
      throw error;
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

function storedValue(value: unknown): StoredValue {
  if (typeof value === 'bigint' && Number.isSafeInteger(Number(value))) return Number(value);
  return Buffer.isBuffer(value) ? value.toString('hex') : (value as StoredValue);
}
