import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { FlushMode, type MikroORM } from '@mikro-orm/core';
import type { HistoryDialect, EntityManager } from './dialects/dialect';
import type { Job } from './entities/job';
import { StoreClock } from './store-clock';
import { explained, isDropped } from './store-error';
import { Transaction, type HistoryEvents } from './transaction';

// After a restart of the server, or a freeze of this process, the pool holds dead connections.
const MOST_DROPS = 3;

/** The store of jobs, runs, leases and alerts. */
export class History {
  readonly events = new EventEmitter<HistoryEvents>();
  private readonly storeClock = new StoreClock();

  constructor(
    private readonly orm: MikroORM,
    readonly dialect: HistoryDialect,
    private readonly clock?: () => number,
  ) {}

  /** The store's time, on which all instances agree whatever their own clocks say. */
  now(): number {
    return this.clock ? this.clock() : this.storeClock.now();
  }

  /** Every transaction reads the store's clock. This one does nothing else. */
  async readClock(): Promise<void> {
    await this.transaction(() => undefined);
  }

  read<T>(query: (em: EntityManager) => Promise<T>): Promise<T> {
    return this.repeatable(query);
  }

  /** Statements outside any transaction, which do no harm if they run twice. */
  repeatable<T>(work: (em: EntityManager) => Promise<T>): Promise<T> {
    return this.patiently(() => work(this.fork()));
  }

  /**
   * The work is repeated if another transaction was in its way or its connection ended, so it must
   * touch only the store. After an error at the commit, it may or may not have been stored.
   */
  async transaction<T>(work: (tx: Transaction) => Promise<T> | T): Promise<T> {
    let committing = false;
    const attempt = async (em: EntityManager): Promise<{ tx: Transaction; result: T }> => {
      await this.storeClock.read(() => this.dialect.begin(em));
      const tx = new Transaction(em, () => this.now(), this.dialect.locksRows);
      const result = await work(tx);
      for (const step of tx.lastSteps) await step();
      await em.flush();
      committing = true;
      return { tx, result };
    };
    const { tx, result } = await this.patiently(
      () => this.fork().transactional(attempt),
      () => !committing,
    );
    for (const [name, ...values] of tx.announcements) this.events.emit(name, ...(values as []));
    return result;
  }

  /** A transaction that holds the row of a job that is known to exist. */
  withJob<T>(name: string, work: (tx: Transaction, job: Job) => Promise<T> | T): Promise<T> {
    return this.transaction(async (tx) => {
      const job = await tx.lockJob(name);
      if (!job) throw new Error(`The history store has no job named ${name}.`);
      return work(tx, job);
    });
  }

  close(): Promise<void> {
    return this.orm.close(true);
  }

  private fork(): EntityManager {
    // Inside another store's transaction, MikroORM would otherwise fork that store's manager.
    const options = { flushMode: FlushMode.COMMIT, disableContextResolution: true };
    return this.orm.em.fork(options) as EntityManager;
  }

  private async patiently<T>(
    attempt: () => Promise<T>,
    nothingStored = (): boolean => true,
  ): Promise<T> {
    const giveUpAt = performance.now() + this.dialect.patienceMs;
    for (let wait = 2, drops = 0; ; wait = Math.min(wait * 2, 200)) {
      try {
        return await attempt();
      } catch (error) {
        const passing =
          this.dialect.isContention(error) ||
          (isDropped(error) && nothingStored() && ++drops <= MOST_DROPS);
        if (!passing || performance.now() > giveUpAt) throw explained(error);
        await sleep(wait * (0.5 + Math.random()));
      }
    }
  }
}
