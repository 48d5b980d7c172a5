// Stages, plans and what waits are work tables. One lives until its run ends, or for as long as the
// job's saved state or checkpoint names it. One that the state names is never written again: a run
// that changes it makes another. Each server has a reason of its own to do more than this.
import { randomBytes } from 'node:crypto';
import { sql } from '../sql';
import type { NewTable } from './dialect';
import { digest } from './sql';
import type { DataStore } from './store';

export const WORK_TABLES = 'freshet_work_';
export const PREVIEW_TABLES = 'freshet_preview_';

export const workPrefixOf = (job: string): string => `${WORK_TABLES}${digest([job], 12)}_`;

/** A mirror's notes on its rows last, but their table is the job's alone too. */
export const notesPrefixOf = (job: string): string => `freshet_notes_${digest([job], 12)}_`;

/** The fence of the run that made a work table. Zero for one that is used again and again. */
export const fenceOf = (workTable: string): number => Number(workTable.split('_')[3]);

export const unique = (): string => randomBytes(3).toString('hex');

/** Whether a table is one that is used again and again, and is now empty. */
export async function isSpare(store: DataStore, table: string): Promise<boolean> {
  if (fenceOf(table) > 0) return false;
  return (await store.select(sql`SELECT 1 FROM ${store.name(table)} LIMIT 1`)).length === 0;
}

export type NewWorkTable = Pick<NewTable, 'definitions' | 'scratch'> & { role: string };

/** The run that the tables belong to. */
export interface Worker {
  readonly claim: { job: string; fence: number };
  /** Those that its saved state and checkpoint name. */
  readonly needed: readonly string[];
  transaction<T>(work: () => Promise<T>): Promise<T>;
}

export class WorkTables {
  constructor(
    protected readonly store: DataStore,
    protected readonly run: Worker,
    protected readonly prefix = workPrefixOf(run.claim.job),
  ) {}

  /** Once the run has its fence. It may go on writing the tables of an unfinished pass. */
  async begin(_resumed: readonly string[]): Promise<void> {}

  /** Outside a transaction. Gives the name of an empty table. */
  async create({ role, ...table }: NewWorkTable): Promise<string> {
    const name = `${this.prefix}${this.run.claim.fence}_${role}_${unique()}`;
    const create = (): Promise<void> =>
      this.store.dialect.schema.createTable({ ...table, name, shortLived: true });
    await (table.scratch ? create() : this.run.transaction(create));
    return name;
  }

  /** The last step of each of the run's transactions, with the tables that its state then names. */
  async beforeCommit(_kept: readonly string[]): Promise<void> {}

  /** Whether a first load's stage of this size may be renamed to become the table. */
  promotes(_rows: number): Promise<boolean> {
    return Promise.resolve(true);
  }

  /** Removes all that aren't needed. It takes no fence: a later run takes over only what is needed, and numbers its own tables higher. */
  async clear(): Promise<void> {
    const { needed } = this.run;
    for (const table of await this.store.tablesStartingWith(this.prefix)) {
      if (fenceOf(table) <= this.run.claim.fence && !needed.includes(table))
        await this.remove(table);
    }
  }

  protected remove(table: string): Promise<void> {
    return this.store.dropIfFree(table);
  }
}

/** A preview's tables are all scratch tables. Their names tell their age, in case it is killed. */
export class PreviewTables extends WorkTables {
  constructor(store: DataStore, run: Worker) {
    super(store, run, `${PREVIEW_TABLES}${Date.now()}_0_${unique()}_`);
  }

  override create(table: NewWorkTable): Promise<string> {
    return super.create({ ...table, scratch: true });
  }
}
