import type { Json } from '../../../support/json';
import { Superseded, type Claim } from '../store';
import type { Cell, JobLock, Server } from './dialect';

const LONGEST_WAIT_MS = 250;

/** A job's row in `freshet_fences`, and the transactions that it lets through. */
export class Fence {
  /** Names the job's seen keys. It only ever rises, and is known inside a transaction. */
  pass = 0;
  /** Rises when a transaction is rolled back, and with it any table that it created. */
  rollbacks = 0;
  isHeld = false;
  private readonly lock: JobLock;
  private readonly job: string;

  constructor(
    private readonly server: Server,
    private readonly claim: Claim,
    private readonly signal?: AbortSignal,
  ) {
    this.lock = server.lockOf(claim.job);
    this.job = server.literal(claim.job, 'text');
  }

  /** Gives the state that the job last saved. */
  raise(): Promise<Json | undefined> {
    const { fence } = this.claim;
    return this.locked(async () => {
      const [standing, state] = await this.read('fence, state', 'FOR UPDATE');
      if (Number(standing) > fence) throw new Superseded(this.claim.job);
      if (standing !== undefined) await this.set(`fence = ${fence}`);
      else {
        await this.server.session.run(
          `INSERT INTO freshet_fences (job, fence, pass) VALUES (${this.job}, ${fence}, ${fence})`,
        );
      }
      return state == null ? undefined : (JSON.parse(String(state)) as Json);
    });
  }

  transaction<T>(work: () => Promise<T>): Promise<T> {
    return this.locked(async () => {
      const [standing, pass] = await this.read('fence, pass', 'FOR UPDATE');
      if (Number(standing) !== this.claim.fence) throw new Superseded(this.claim.job);
      this.pass = Number(pass);
      return work();
    });
  }

  saveState(state: Json): Promise<void> {
    return this.set(`state = ${this.server.literal(JSON.stringify(state), 'text')}`);
  }

  nextPass(): Promise<void> {
    this.pass += 1;
    return this.set(`pass = ${this.pass}`);
  }

  private async set(assignment: string): Promise<void> {
    await this.server.session.run(
      `UPDATE freshet_fences SET ${assignment} WHERE job = ${this.job}`,
    );
  }

  private async read(columns: string, locking = ''): Promise<Cell[]> {
    const sql = `SELECT ${columns} FROM freshet_fences WHERE job = ${this.job} ${locking}`;
    return (await this.server.session.select(sql))[0] ?? [];
  }

  private async isSuperseded(): Promise<boolean> {
    return Number((await this.read('fence'))[0]) > this.claim.fence;
  }

  private async locked<T>(work: () => Promise<T>): Promise<T> {
    const { session } = this.server;
    await healing(session, () => this.acquire());
    this.isHeld = true;
    try {
      const result = await work();
      await this.lock.commit();
      return result;
    } catch (error) {
      this.rollbacks += 1;
      await this.lock.rollBack().catch(() => undefined);
      if (!session.lost) throw error;
      // A successor ends the connection of a run that froze.
      const superseded = await healing(session, () => this.isSuperseded()).catch(() => false);
      if (superseded) throw new Superseded(this.claim.job);
      throw new Error('The connection to the data store was lost', { cause: error });
    } finally {
      this.isHeld = false;
    }
  }

  private async acquire(): Promise<void> {
    const { leaseMs } = this.claim;
    const frozenAt = performance.now() + leaseMs;
    while (!(await this.lock.begin(Math.max(Math.min(leaseMs, LONGEST_WAIT_MS), 1)))) {
      this.signal?.throwIfAborted();
      // The holder is asked for first, so that a successor who has come since is never ended.
      const holder = await this.lock.holder();
      if (await this.isSuperseded()) throw new Superseded(this.claim.job);
      if (holder !== undefined && performance.now() >= frozenAt) await this.lock.evict(holder);
    }
  }
}

/** Outside a transaction: tries once more if the connection turns out to have been dropped. */
export async function healing<T>(session: Server['session'], work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!session.lost) throw error;
    await session.reconnect();
    return work();
  }
}
