// SQLite has one write lock for the whole file, and keeps no queue for it. So a waiter polls, and a
// writer that goes from chunk to chunk leaves a gap now and then for the waiter to hit.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Transactions } from '../dialect';
import type { Connection } from './connection';

const POLL_MS = 1;
const WAIT_MS = 100;
const GAP_MS = 3;
const LONGEST_TURN_MS = 50;

const WRITING = [
  // In WAL mode the driver's default lets a power cut undo a commit.
  'synchronous = FULL',
  // Room for a page of the index for each row of a chunk, as scattered keys need.
  'cache_size = -24000',
  // Checkpoints of 64 MB: a page that chunk after chunk rewrites is copied back less often.
  'wal_autocheckpoint = 16000',
  'journal_size_limit = 134217728',
];

/* eslint-disable @typescript-eslint/require-await -- the driver is synchronous, the interface isn't */
export class SqliteTransactions implements Transactions {
  private readyToWrite = false;
  private turnBeganAt = 0;
  private releasedAt = 0;

  constructor(private readonly connection: Connection) {}

  async begin(locks: readonly string[]): Promise<string | undefined> {
    const { connection } = this;
    if (locks.length === 0 || connection.readOnly) return void connection.exec('BEGIN');
    if (!this.readyToWrite) {
      if (!(await this.poll('PRAGMA journal_mode = WAL'))) return locks[0];
      connection.exec(WRITING.map((setting) => `PRAGMA ${setting};`).join(''));
      this.readyToWrite = true;
    }
    const now = performance.now();
    const leftGap = now - this.releasedAt >= GAP_MS;
    const overdue = !leftGap && now - this.turnBeganAt >= LONGEST_TURN_MS;
    if (overdue) await sleep(GAP_MS);
    if (!(await this.poll('BEGIN IMMEDIATE'))) return locks[0];
    if (leftGap || overdue) this.turnBeganAt = performance.now();
    return undefined;
  }

  async beginSnapshot(): Promise<void> {
    this.connection.exec('BEGIN');
  }

  /** Once it has the write lock it waits for nothing, and no reader ever waits for it. */
  async shortenWaits(): Promise<void> {}

  async commit(): Promise<void> {
    this.connection.exec('COMMIT');
    this.releasedAt = performance.now();
  }

  async rollBack(): Promise<void> {
    if (this.connection.inTransaction) this.connection.exec('ROLLBACK');
    this.releasedAt = performance.now();
  }

  /** SQLite doesn't tell who has the lock, so a frozen writer keeps it until it wakes or dies. */
  async holder(): Promise<undefined> {
    return undefined;
  }

  async evict(): Promise<void> {}

  gaveWay(): boolean {
    return false;
  }

  async blockers(): Promise<string[]> {
    return [];
  }

  /** Waits here rather than in the driver, where the thread could neither hear a stop nor end. */
  private async poll(sql: string): Promise<boolean> {
    for (const until = performance.now() + WAIT_MS; !this.connection.attempt(sql);) {
      if (performance.now() > until) return false;
      await sleep(POLL_MS);
    }
    return true;
  }
}
