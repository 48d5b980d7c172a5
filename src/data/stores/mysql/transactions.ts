import { SECOND } from '../../../job/duration';
import { STATEMENT_LOGGING } from '../../../support/mysql-settings';
import type { Transactions } from '../dialect';
import { digest } from '../sql';
import { errnoOf, type MysqlSession } from './session';

const NO_SUCH_THREAD = 1094;
const LOCK_WAIT_TIMEOUT = 1205;
const DEADLOCK = 1213;

// A connection that is busy with a statement is not idle, unless that statement waits for its client.
const WAITS_FOR_CLIENT = `COMMAND = 'Sleep' OR INFO LIKE 'LOAD DATA LOCAL%'
  OR STATE IN ('Writing to net', 'Sending to client', 'Reading from net', 'Receiving from client')`;

/** Its named locks are taken before the transaction begins, and released once it has ended. */
export class MysqlTransactions implements Transactions {
  private held: string[] = [];
  private shortened = false;

  constructor(private readonly session: MysqlSession) {}

  async begin(locks: readonly string[]): Promise<string | undefined> {
    if (!this.session.logsRows) throw new Error(STATEMENT_LOGGING);
    this.held = [];
    for (const lock of locks) {
      // MySQL waits whole seconds only.
      const [row] = await this.session.select(`SELECT GET_LOCK(${this.nameOf(lock)}, 1)`);
      if (Number(row?.[0]) !== 1) {
        await this.release();
        return lock;
      }
      this.held.push(lock);
    }
    await this.session.run('START TRANSACTION');
    return undefined;
  }

  async beginSnapshot(): Promise<void> {
    await this.session.run('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ');
    await this.session.run('START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY');
  }

  async shortenWaits(): Promise<void> {
    this.shortened = true;
    await this.session.run('SET lock_wait_timeout = 1, innodb_lock_wait_timeout = 1');
  }

  async commit(): Promise<void> {
    await this.session.run('COMMIT');
    // What is committed stays so, and a lost connection has released the locks.
    await this.release().catch(() => undefined);
  }

  async rollBack(): Promise<void> {
    await this.session.run('ROLLBACK');
    await this.release();
  }

  async holder(lock: string): Promise<{ id: string; idleMs: number } | undefined> {
    const [row] = await this.session.select(
      `SELECT ID, CASE WHEN ${WAITS_FOR_CLIENT} THEN TIME ELSE 0 END
       FROM information_schema.PROCESSLIST WHERE ID = IS_USED_LOCK(${this.nameOf(lock)})`,
    );
    return row && { id: String(row[0]), idleMs: Number(row[1]) * SECOND };
  }

  async evict(lock: string, id: string): Promise<void> {
    if ((await this.holder(lock))?.id !== id) return;
    await this.session.run(`KILL CONNECTION ${Number(id)}`).catch((error: unknown) => {
      if (errnoOf(error) !== NO_SUCH_THREAD) throw error;
    });
  }

  gaveWay(error: unknown): boolean {
    return [LOCK_WAIT_TIMEOUT, DEADLOCK].includes(errnoOf(error));
  }

  /** The server doesn't say who has which table, and lists transactions only with PROCESS. */
  async blockers(): Promise<string[]> {
    const open = await this.session
      .select(
        `SELECT ID, USER, HOST FROM information_schema.INNODB_TRX
         JOIN information_schema.PROCESSLIST ON ID = trx_mysql_thread_id
         WHERE ID <> CONNECTION_ID() ORDER BY trx_started`,
      )
      .catch(() => undefined);
    if (!open) return ["another connection's transaction (grant PROCESS to see whose)"];
    return open.map(([id, user, host]) => `connection ${id} (${user}, ${host})`);
  }

  /** Such names hold for the whole server. */
  private nameOf(lock: string): string {
    return `'freshet ${digest([this.session.address.options.database, lock], 40)}'`;
  }

  private async release(): Promise<void> {
    const releases = this.held.splice(0).map((lock) => `RELEASE_LOCK(${this.nameOf(lock)})`);
    if (releases.length > 0) await this.session.run(`DO ${releases.join(', ')}`);
    if (!this.shortened) return;
    this.shortened = false;
    await this.session.run('SET lock_wait_timeout = DEFAULT, innodb_lock_wait_timeout = DEFAULT');
  }
}
