import { codeOf } from '../../../support/errors';
import type { Transactions } from '../dialect';
import { FENCES } from '../own-tables';
import { SETTINGS, type PostgresSession } from './session';
import { literal, quote } from './syntax';

const LOCK_NOT_AVAILABLE = '55P03';
const DEADLOCK = '40P01';
const OWN_WAIT_MS = 250;
// Below the default `deadlock_timeout`, so that in a deadlock Freshet yields, not the application.
const SHORT_WAIT_MS = 500;

/** Seeded by the schema, so that deployments in two schemas don't meet. */
const keyOf = (lock: string): string =>
  `hashtextextended(${literal(lock)}, coalesce(to_regclass('${FENCES}')::oid::bigint, 0))`;

const holdersOf = (lock: string): string =>
  `FROM pg_locks l JOIN pg_stat_activity a USING (pid)
   WHERE locktype = 'advisory' AND granted AND objsubid = 1 AND datname = current_database()
   AND (classid::bigint << 32 | objid::bigint) = ${keyOf(lock)}`;

/** Its named locks are advisory locks, which end with the transaction. */
export class PostgresTransactions implements Transactions {
  constructor(private readonly session: PostgresSession) {}

  async begin(locks: readonly string[]): Promise<string | undefined> {
    const { session } = this;
    const take = (lock: string): string =>
      `SET LOCAL lock_timeout = ${OWN_WAIT_MS}; SELECT pg_advisory_xact_lock(${keyOf(lock)});
       SET LOCAL lock_timeout TO DEFAULT`;
    let awaited = locks[0];
    try {
      const begin = `BEGIN ISOLATION LEVEL READ COMMITTED; ${SETTINGS}`;
      await session.send(awaited === undefined ? begin : `${begin}; ${take(awaited)}`);
      for (awaited of locks.slice(1)) await session.send(take(awaited));
      session.inTransaction = true;
      return undefined;
    } catch (error) {
      if (!session.lost) await this.rollBack();
      if (codeOf(error) === LOCK_NOT_AVAILABLE) return awaited;
      throw error;
    }
  }

  async beginSnapshot(): Promise<void> {
    await this.session.send(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${SETTINGS}`);
    this.session.inTransaction = true;
  }

  async shortenWaits(): Promise<void> {
    await this.session.send(`SET LOCAL lock_timeout = ${SHORT_WAIT_MS}`);
  }

  async commit(): Promise<void> {
    this.session.inTransaction = false;
    // After a failed statement the server rolls back, and reports no error.
    const { command } = await this.session.send('COMMIT');
    if (command !== 'COMMIT') throw new Error('A statement failed, so nothing was committed.');
  }

  async rollBack(): Promise<void> {
    this.session.inTransaction = false;
    await this.session.send('ROLLBACK');
  }

  async holder(lock: string): Promise<{ id: string; idleMs: number } | undefined> {
    const idle = `CASE WHEN wait_event_type = 'Client'
      THEN 1000 * extract(epoch FROM clock_timestamp() - state_change) ELSE 0 END`;
    const [row] = (await this.session.send(`SELECT pid, ${idle} ${holdersOf(lock)}`)).rows;
    return row && { id: String(row[0]), idleMs: Number(row[1]) };
  }

  async evict(lock: string, id: string): Promise<void> {
    await this.session.send(
      `SELECT pg_terminate_backend(pid) ${holdersOf(lock)} AND pid = ${Number(id)}`,
    );
  }

  gaveWay(error: unknown): boolean {
    return [LOCK_NOT_AVAILABLE, DEADLOCK].includes(codeOf(error) ?? '');
  }

  async blockers(table: string): Promise<string[]> {
    const { rows } = await this.session.send(
      `SELECT DISTINCT pid, usename, application_name FROM pg_locks JOIN pg_stat_activity USING (pid)
       WHERE granted AND datname = current_database() AND relation = to_regclass($1)
       AND pid <> pg_backend_pid() ORDER BY pid`,
      [quote(table)],
    );
    return rows.map(
      ([pid, ...names]) => `process ${String(pid)} (${names.filter(Boolean).join(', ')})`,
    );
  }
}
