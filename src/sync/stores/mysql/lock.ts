import type { JobLock } from '../server/dialect';
import { digest } from '../server/sql';
import { errnoOf, type MysqlSession } from './session';

const NO_SUCH_THREAD = 1094;

/** A named lock, taken before the transaction begins and released once it has ended. */
export class MysqlLock implements JobLock {
  private readonly name: string;

  constructor(
    private readonly session: MysqlSession,
    job: string,
  ) {
    // Such names hold for the whole server.
    this.name = `'freshet ${digest([session.address.options.database, job], 40)}'`;
  }

  async begin(waitMs: number): Promise<boolean> {
    // MySQL waits whole seconds only.
    const sql = `SELECT GET_LOCK(${this.name}, ${Math.ceil(waitMs / 1000)})`;
    if (Number((await this.session.select(sql))[0]![0]) !== 1) return false;
    await this.session.run('START TRANSACTION');
    return true;
  }

  async commit(): Promise<void> {
    await this.session.run('COMMIT');
    // What is committed stays so, and a lost connection has released the lock.
    await this.release().catch(() => undefined);
  }

  async rollBack(): Promise<void> {
    await this.session.run('ROLLBACK');
    await this.release();
  }

  async holder(): Promise<string | undefined> {
    return (await this.session.select(`SELECT IS_USED_LOCK(${this.name})`))[0]![0]?.toString();
  }

  async evict(holder: string): Promise<void> {
    if ((await this.holder()) !== holder) return;
    await this.session.run(`KILL CONNECTION ${Number(holder)}`).catch((error: unknown) => {
      if (errnoOf(error) !== NO_SUCH_THREAD) throw error;
    });
  }

  private async release(): Promise<void> {
    await this.session.run(`DO RELEASE_LOCK(${this.name})`);
  }
}
