import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../support/errors';
import { Database } from '../../support/sqlite';
import type { HistoryDialect } from './dialect';
import { SqliteDriver } from './sqlite-driver';

// A wait inside the driver stops the whole main thread, so it is short, and callers try again.
const BUSY_WAIT_MS = 10;

const isContention = (error: unknown): boolean => codeOf(error)?.startsWith('SQLITE_BUSY') ?? false;

function prepare(database: Database, done: (error?: unknown) => void): void {
  try {
    database.pragma('journal_mode = WAL');
    database.pragma('synchronous = FULL');
    // A run's parameters are masked when it ends, and must not linger in free pages.
    database.pragma('secure_delete = ON');
    database.pragma('journal_size_limit = 8388608');
    database.pragma(`busy_timeout = ${BUSY_WAIT_MS}`);
    done();
  } catch (error) {
    database.close();
    done(error);
  }
}

export function sqliteDialect(path: string): HistoryDialect {
  return {
    options: {
      driver: SqliteDriver,
      dbName: path,
      pool: { min: 1, max: 1, afterCreate: prepare },
    },
    locksRows: false,
    patienceMs: 5000,
    isContention,

    async begin(em) {
      // MikroORM can't BEGIN IMMEDIATE. A write that touches no row takes the same lock.
      await em.execute('update freshet_counters set value = value where 0', [], 'run');
      return undefined;
    },

    async exclusively(_em, work) {
      const lock = new Database(`${path}.lock`, { timeout: BUSY_WAIT_MS });
      try {
        while (!lock.inTransaction) {
          try {
            lock.exec('begin exclusive');
          } catch (error) {
            if (!isContention(error)) throw error;
            await sleep(BUSY_WAIT_MS);
          }
        }
        await work();
      } finally {
        lock.close();
      }
    },
  };
}
