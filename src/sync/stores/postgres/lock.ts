import { codeOf } from '../../../support/errors';
import { EXACT_OUTPUT } from '../../drivers/postgres';
import type { JobLock } from '../server/dialect';
import { literal, type PostgresSession } from './session';

const LOCK_NOT_AVAILABLE = '55P03';

/** An advisory lock, which ends with the transaction. */
export class PostgresLock implements JobLock {
  private readonly key: string;
  private readonly holders: string;

  constructor(
    private readonly session: PostgresSession,
    job: string,
  ) {
    // Seeded by the table, so that deployments in two schemas don't meet.
    this.key = `hashtextextended(${literal(job)}, 'freshet_fences'::regclass::oid::bigint)`;
    this.holders = `FROM pg_locks WHERE locktype = 'advisory' AND granted AND objsubid = 1
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
      AND (classid::bigint << 32 | objid::bigint) = ${this.key}`;
  }

  async begin(waitMs: number): Promise<boolean> {
    try {
      // A deferred constraint would fail the whole chunk at its end, and not one row.
      await this.session.send(
        `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = ${Math.ceil(waitMs)};
         SELECT pg_advisory_xact_lock(${this.key}); SET LOCAL lock_timeout TO DEFAULT;
         ${EXACT_OUTPUT}; SET LOCAL jit = off; SET CONSTRAINTS ALL IMMEDIATE`,
      );
      return (this.session.inTransaction = true);
    } catch (error) {
      if (!this.session.lost) await this.rollBack();
      if (codeOf(error) === LOCK_NOT_AVAILABLE) return false;
      throw error;
    }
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

  async holder(): Promise<string | undefined> {
    return (await this.session.send(`SELECT pid ${this.holders}`)).rows[0]?.[0]?.toString();
  }

  async evict(holder: string): Promise<void> {
    await this.session.send(
      `SELECT pg_terminate_backend(pid) ${this.holders} AND pid = ${Number(holder)}`,
    );
  }
}
