import { LockMode, type FilterQuery } from '@mikro-orm/core';
import type { EntityManager } from './dialects/dialect';
import type { Alert } from './entities/alert';
import { Job } from './entities/job';
import { Run } from './entities/run';

/** What this instance committed. Other instances' work is found by polling. */
export interface HistoryEvents {
  /** One or more jobs' rows, or their statistics, changed. */
  changed: [];
  queued: [run: Run];
  started: [run: Run];
  ended: [run: Run];
  alert: [alert: Alert];
  /** A run changed its table. */
  published: [];
  /** A run into a table ended without saying what it left in the data store. */
  unreported: [];
}

type Announcement = {
  [Name in keyof HistoryEvents]: [Name, ...HistoryEvents[Name]];
}[keyof HistoryEvents];

/** Locks are taken in one order: a job, then the jobs that run after it, then a counter. */
export class Transaction {
  /** The store's time, as of the last lock taken. */
  now: number;
  readonly announcements: Announcement[] = [];
  readonly lastSteps: (() => Promise<void>)[] = [];
  private readonly locked = new Set<Job>();

  constructor(
    readonly em: EntityManager,
    private readonly clock: () => number,
    private readonly locksRows: boolean,
  ) {
    this.now = clock();
  }

  async lockJob(name: string): Promise<Job | undefined> {
    const [job] = await this.lockJobs({ name });
    return job;
  }

  /** With `skipLocked`, jobs that another instance is working on are left to it. */
  async lockJobs(
    where: FilterQuery<Job>,
    { skipLocked = false, limit }: { skipLocked?: boolean; limit?: number } = {},
  ): Promise<Job[]> {
    const lockMode =
      skipLocked && this.locksRows
        ? LockMode.PESSIMISTIC_PARTIAL_WRITE
        : LockMode.PESSIMISTIC_WRITE;
    const readBefore = new Set(this.em.getUnitOfWork().getIdentityMap().values());
    const jobs = await this.em.find(Job, where, { lockMode, limit, orderBy: { name: 'asc' } });
    for (const job of jobs) {
      // MikroORM keeps a value that it read earlier where the row now has null.
      if (readBefore.has(job) && !this.locked.has(job)) await this.em.refresh(job);
      this.locked.add(job);
    }
    this.now = this.clock();
    if (jobs.length > 0) this.announce('changed');
    return jobs;
  }

  /** A run of a job that this transaction has locked. */
  run(id: number): Promise<Run> {
    return this.em.findOneOrFail(Run, id);
  }

  /** Stores a new run at once, since its id is wanted. */
  async addRun(fields: Pick<Run, 'jobName' | 'status' | 'trigger'> & Partial<Run>): Promise<Run> {
    const run = Object.assign(new Run(), { createdAt: this.now }, fields);
    await this.em.persist(run).flush();
    return run;
  }

  /** Tells this instance's listeners, once the transaction has committed. */
  announce(...announcement: Announcement): void {
    this.announcements.push(announcement);
  }

  /** Puts a step off until all other locks are held. */
  beforeCommit(step: () => Promise<void>): void {
    this.lastSteps.push(step);
  }
}
