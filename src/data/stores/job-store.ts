// The fence. Each run of a job has a higher number than the one before, and writes it into the
// job's row of `freshet_fences` before it reads anything. Every transaction of the run checks that
// the number is still its own. So a run that froze, and wakes after its successor has started,
// writes nothing.
import { parameter, raw, sql, type Sql } from '../sql';
import { workTablesOf } from './open';
import { CHECKPOINTS, FENCES } from './own-tables';
import { readSaved, textToSave, type Saved } from './saved';
import { ConnectionLost, type DataStore, type Locking } from './store';
import { upgradeFormat, type KnownToRun } from './upgrade';
import type { WorkTables } from './work-tables';

export interface Claim<State, Checkpoint> {
  job: string;
  fence: number;
  /** How long a silent holder of a lock may block this run before it counts as frozen. */
  leaseMs: number;
  known?: KnownToRun;
  /** The work tables that a saved state or checkpoint names. */
  workTablesIn: (state: State | undefined, checkpoint: Checkpoint | undefined) => string[];
  /** Called before a turn saves the job's state, which is how a publish ends. It throws to roll back. */
  beforePublish?: () => Promise<void>;
}

/** One run's right to write. Whatever is done with `store` during a transaction is part of it. */
export interface JobStore<State, Checkpoint> {
  readonly store: DataStore;
  /** A preview has no fence, makes only scratch tables, and saves nothing. */
  readonly isPreview: boolean;
  /** What the job keeps from pass to pass, and of its unfinished pass, as last committed. */
  readonly state: State | undefined;
  readonly checkpoint: Checkpoint | undefined;
  transaction<T>(work: () => Promise<T>): Promise<T>;
  /**
   * A transaction that changes tables, in turn with all others that do. It gives way to the
   * application's locks, so the work may be rolled back and done again.
   */
  turn<T>(tables: string | readonly string[], work: () => Promise<T>): Promise<T>;
  /** Inside a transaction. A checkpoint of null ends the pass. */
  save(saved: { state?: State; checkpoint?: Checkpoint | null }): Promise<void>;
  /** Reads again what is saved, as after a commit whose answer went missing. */
  reload(): Promise<void>;
  readonly work: WorkTables;
}

export class Superseded extends Error {
  constructor(job: string) {
    super(`A later run of ${job} has started, so this one may write no more.`);
  }
}

/** Raises the job's fence, never lowers it. Throws `Superseded` if a higher one stands. */
export async function claimJob<State, Checkpoint>(
  store: DataStore,
  claim: Claim<State, Checkpoint>,
): Promise<JobStore<State, Checkpoint>> {
  await upgradeFormat(store, claim.leaseMs);
  const job = new FencedJob<State, Checkpoint>(store, claim);
  job.work = await workTablesOf(store, job);
  await job.raise();
  await job.work.begin(claim.workTablesIn(undefined, job.checkpoint));
  return job;
}

class FencedJob<State, Checkpoint> implements JobStore<State, Checkpoint> {
  readonly isPreview = false;
  work!: WorkTables;
  private committed: Saved<State, Checkpoint> = {};
  private pending: Saved<State, Checkpoint> = {};
  private inTurn = false;
  private readonly name: Sql;

  constructor(
    readonly store: DataStore,
    readonly claim: Claim<State, Checkpoint>,
  ) {
    this.name = parameter(claim.job);
  }

  get state(): State | undefined {
    return this.committed.state;
  }

  get checkpoint(): Checkpoint | undefined {
    return this.committed.checkpoint;
  }

  get needed(): string[] {
    return this.claim.workTablesIn(this.state, this.checkpoint);
  }

  async raise(): Promise<void> {
    const { store, claim, name } = this;
    this.committed = await store.transaction(this.locking([]), async () => {
      const standing = await this.standingFence();
      if (standing !== undefined && standing > claim.fence) throw new Superseded(claim.job);
      await store.run(
        standing === undefined
          ? sql`INSERT INTO ${raw(FENCES)} (job, fence) VALUES (${name}, ${claim.fence})`
          : sql`UPDATE ${raw(FENCES)} SET fence = ${claim.fence} WHERE job = ${name}`,
      );
      return readSaved<State, Checkpoint>(store, claim.job, claim.known);
    });
  }

  transaction<T>(work: () => Promise<T>): Promise<T> {
    return this.fenced([], work);
  }

  turn<T>(tables: string | readonly string[], work: () => Promise<T>): Promise<T> {
    // No job's name has a slash. SQLite takes names that differ only in case for one table.
    const locks = [tables].flat().map((table) => `/${table.toLowerCase()}`);
    return this.store.givingWay(tables, () =>
      this.fenced(locks.sort(), async () => {
        await this.store.dialect.transactions.shortenWaits();
        this.inTurn = true;
        return work().finally(() => (this.inTurn = false));
      }),
    );
  }

  async save({
    state,
    checkpoint,
  }: {
    state?: State;
    checkpoint?: Checkpoint | null;
  }): Promise<void> {
    const { store, name, pending } = this;
    const text = (value: unknown): Sql => parameter(textToSave(value));
    if (state !== undefined) {
      if (this.inTurn) await this.claim.beforePublish?.();
      await store.run(sql`UPDATE ${raw(FENCES)} SET state = ${text(state)} WHERE job = ${name}`);
      pending.state = state;
    }
    if (checkpoint === undefined) return;
    if (checkpoint === null)
      await store.run(sql`DELETE FROM ${raw(CHECKPOINTS)} WHERE job = ${name}`);
    else {
      const saved = text(checkpoint);
      const update = sql`UPDATE ${raw(CHECKPOINTS)} SET saved = ${saved} WHERE job = ${name}`;
      if ((await store.run(update)) === 0) {
        await store.run(
          sql`INSERT INTO ${raw(CHECKPOINTS)} (job, saved) VALUES (${name}, ${saved})`,
        );
      }
    }
    pending.checkpoint = checkpoint ?? undefined;
  }

  reload(): Promise<void> {
    return this.transaction(async () => {
      this.pending = await readSaved(this.store, this.claim.job, this.claim.known);
    });
  }

  private async fenced<T>(locks: string[], work: () => Promise<T>): Promise<T> {
    const { job, fence } = this.claim;
    this.pending = { ...this.committed };
    try {
      const result = await this.store.transaction(this.locking(locks), async () => {
        if ((await this.standingFence()) !== fence) throw new Superseded(job);
        const done = await work();
        await this.work.beforeCommit(this.claim.workTablesIn(this.pending.state, undefined));
        return done;
      });
      this.committed = this.pending;
      return result;
    } catch (error) {
      // A successor ends the connection of a run that froze. If so, that is the better reason.
      if (error instanceof ConnectionLost) {
        await this.refuseIfSuperseded().catch((cause: unknown) => {
          throw cause instanceof Superseded ? cause : error;
        });
      }
      throw error;
    }
  }

  private locking(others: string[]): Locking {
    const { job, leaseMs } = this.claim;
    return { locks: [job, ...others], leaseMs, whileWaiting: () => this.refuseIfSuperseded() };
  }

  private async refuseIfSuperseded(): Promise<void> {
    const { job, fence } = this.claim;
    if (((await this.standingFence()) ?? fence) > fence) throw new Superseded(job);
  }

  private async standingFence(): Promise<number | undefined> {
    const query = sql`SELECT fence FROM ${raw(FENCES)} WHERE job = ${this.name}`;
    const [row] = await this.store.select(query, ['integer']);
    return row && Number(row[0]);
  }
}
