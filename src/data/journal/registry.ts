// What Freshet believes of a table, whichever jobs write it, and the list of its releases. Both
// change only in the table's turn, so release numbers rise in the order of their commits.
import type { ChangeCounts, RunRef } from '../../protocol/release';
import { sql, parameter, raw, type Sql } from '../sql';
import { LAYOUTS, RELEASES, savedText, TABLES } from '../stores/own-tables';
import { digest } from '../stores/sql';
import type { DataStore } from '../stores/store';
import type { TableLayout } from '../stores/table';
import type { JournalColumn } from './journal';

export interface TableRecord {
  /** How many rows the last publish left. */
  rows: number;
  /** How often it was found to have fewer. */
  losses: number;
  /** The numbers of its first load, of its last release, and of the last one that was pruned. */
  created: number;
  lastRelease: number;
  pruned: number;
  /** The highest id given out in the journal, and the highest of a pruned release. */
  lastId: number;
  prunedId: number;
  /** When the last pruned release was published. */
  prunedAt?: number;
  /** How many changes the journal holds. */
  entries: number;
  /** The columns that each job writes, by its name. */
  columns?: Record<string, string[]>;
  /** Oldest first. Each holds for the releases up to a number. */
  renames?: { from: string; to: string; upTo: number }[];
}

export const NO_RECORD: TableRecord = {
  ...{ rows: 0, losses: 0, created: 0, lastRelease: 0, pruned: 0 },
  ...{ lastId: 0, prunedId: 0, entries: 0 },
};

export interface Release {
  number: number;
  job: string;
  run: RunRef;
  /** For an approval, the run that was held. */
  heldRun?: RunRef;
  publishedAt: number;
  expiresAt: number;
  changes: ChangeCounts;
  /** Its changes are the journal's rows with ids above the first and up to the second. */
  ids: [after: number, last: number];
  /** Why it is a bare mark, with no changes on record. */
  mark?: 'first load' | 'no journal' | 'pruned';
  /** For an undo, the number of the earliest release that it took back. */
  undoes?: number;
  /** For an undo, how many rows it didn't put back. */
  leftAlone?: number;
  /** The releases of child tables that were published with it. Its own may then have no changes. */
  children?: { table: string; number: number; changes: ChangeCounts }[];
}

/** What is needed to read a release's changes. Columns have the names that they have today. */
export interface ReleaseDetails {
  layout: TableLayout;
  columns: JournalColumn[];
}

/** Releases in a row with the same details, from this number on. */
export interface Era extends ReleaseDetails {
  from: number;
}

/** A release names its details by their digest. Up to format 2 it had a copy of its own. */
type SavedDetails = Partial<ReleaseDetails> & { digest?: string };

export const changeCount = ({ inserted, updated, deleted }: ChangeCounts): number =>
  inserted + updated + deleted;

export function sumOf(all: readonly ChangeCounts[]): ChangeCounts {
  const sum = (kind: keyof ChangeCounts): number =>
    all.reduce((total, one) => total + one[kind], 0);
  return { inserted: sum('inserted'), updated: sum('updated'), deleted: sum('deleted') };
}

/** The names of the columns that a job with this layout writes. */
export const namesIn = ({ scope, columns, present }: TableLayout): string[] =>
  [...scope, ...columns, ...present].map(({ name }) => name);

const json = (value: object): Sql => parameter(savedText(value));

export const journalOf = ({ syntax }: DataStore, table: string): string =>
  `freshet_journal_${digest([syntax.tableIdentity(table)], 16)}`;

export class Registry {
  /** The name of the table's journal. */
  readonly journal: string;
  private readonly name: Sql;
  private readonly ofTable: Sql;
  private readonly layouts = new Map<string, ReleaseDetails>();

  constructor(
    private readonly store: DataStore,
    table: string,
  ) {
    const name = store.syntax.tableIdentity(table);
    this.name = parameter(name);
    this.ofTable = sql`table_name = ${this.name}`;
    this.journal = journalOf(store, table);
  }

  /** Undefined until a job has met the table. */
  async record(): Promise<TableRecord | undefined> {
    if (!(await this.store.has(TABLES))) return undefined;
    return (
      await this.saved<TableRecord>(sql`SELECT saved FROM ${raw(TABLES)} WHERE ${this.ofTable}`)
    )[0];
  }

  async save(record: TableRecord): Promise<void> {
    const saved = json(record);
    await this.updateOrInsert(
      sql`UPDATE ${raw(TABLES)} SET saved = ${saved} WHERE ${this.ofTable}`,
      sql`INSERT INTO ${raw(TABLES)} (table_name, saved) VALUES (${this.name}, ${saved})`,
    );
  }

  /** `forUndo` is whatever the job will need to take the release back. */
  async add(release: Release, details: ReleaseDetails, forUndo: object = {}): Promise<void> {
    const { number, job, run, mark } = release;
    const saved = savedText(details);
    const id = digest([saved], 24);
    await this.updateOrInsert(
      sql`UPDATE ${raw(LAYOUTS)} SET last_release = ${number}
        WHERE ${this.ofTable} AND digest = ${parameter(id)}`,
      sql`INSERT INTO ${raw(LAYOUTS)} (table_name, digest, last_release, saved)
        VALUES (${this.name}, ${parameter(id)}, ${number}, ${parameter(saved)})`,
    );
    await this.store.run(
      sql`INSERT INTO ${raw(RELEASES)} (table_name, release_number, job, fence, journaled, summary, details)
        VALUES (${this.name}, ${number}, ${parameter(job)}, ${run.fence}, ${mark ? 0 : 1},
          ${json(release)}, ${json({ ...forUndo, digest: id })})`,
    );
  }

  /** A first load's journal is one mark. Whatever an earlier table of this name left is pruned. */
  async addFirstLoad(
    load: Omit<Release, 'number' | 'ids'>,
    layout: TableLayout,
  ): Promise<{ record: TableRecord; release: Release }> {
    const { lastRelease, lastId, losses } = (await this.record()) ?? NO_RECORD;
    const number = lastRelease + 1;
    const release: Release = { ...load, number, ids: [lastId, lastId], mark: 'first load' };
    await this.forgetUpTo(lastRelease);
    await this.add(release, { layout, columns: [] });
    const record = {
      ...{ rows: load.changes.inserted, losses, created: number, lastRelease: number },
      ...{ pruned: lastRelease, lastId, prunedId: lastId, entries: 0 },
      prunedAt: lastRelease > 0 ? load.publishedAt - 1 : undefined,
      columns: { [load.job]: namesIn(layout) },
    };
    await this.save(record);
    return { record, release };
  }

  /** `where` is a condition on the columns of `freshet_releases`. */
  releases(where: Sql, most?: number, newestFirst = false): Promise<Release[]> {
    const limit = most ? sql`LIMIT ${most}` : sql``;
    const order = newestFirst ? sql`release_number DESC` : sql`release_number`;
    return this.saved(sql`SELECT summary ${this.from(where)} ORDER BY ${order} ${limit}`);
  }

  async details(number: number): Promise<ReleaseDetails | undefined> {
    return (await this.eras(sql`release_number = ${number}`))[0];
  }

  /** The details of the releases that meet a condition, oldest first. */
  async eras(where: Sql): Promise<Era[]> {
    const rows = await this.store.select(
      sql`SELECT release_number, details ${this.from(where)} ORDER BY release_number`,
      ['integer', 'text'],
    );
    const { renames = [] } = (await this.record()) ?? {};
    const eras: Era[] = [];
    let last: string | undefined;
    for (const [number, text] of rows as [number, string][]) {
      const saved = JSON.parse(text) as SavedDetails;
      const since = renames.filter(({ upTo }) => upTo >= number);
      const identity = JSON.stringify([saved.digest, saved.layout, saved.columns, since.length]);
      if (identity === last) continue;
      last = identity;
      const details = saved.digest ? await this.shared(saved.digest) : (saved as ReleaseDetails);
      // It may have been pruned between the two reads.
      if (details) eras.push({ ...since.reduce(renamed, details), from: number });
    }
    return eras;
  }

  /** What `add` was given for an undo, of each release that meets a condition, oldest first. */
  forUndo<Kept>(where: Sql): Promise<Kept[]> {
    return this.saved(sql`SELECT details ${this.from(where)} ORDER BY release_number`);
  }

  /** Leaves a bare mark of a release whose changes have been deleted. */
  async markAsPruned(release: Release): Promise<void> {
    await this.store.run(
      sql`UPDATE ${raw(RELEASES)} SET journaled = 0, summary = ${json({ ...release, mark: 'pruned' })}
        WHERE ${this.ofTable} AND release_number = ${release.number}`,
    );
  }

  async forgetUpTo(number: number): Promise<void> {
    const { store } = this;
    await store.run(sql`DELETE ${this.from(sql`release_number <= ${number}`)}`);
    await store.run(
      sql`DELETE FROM ${raw(LAYOUTS)} WHERE ${this.ofTable} AND last_release <= ${number}`,
    );
  }

  /** A condition on releases. */
  ofJob(job: string): Sql {
    return sql`job = ${parameter(job)}`;
  }

  /** A FROM clause for the table's releases that meet a condition. */
  from(where: Sql): Sql {
    return sql`FROM ${raw(RELEASES)} WHERE ${this.ofTable} AND ${where}`;
  }

  private async shared(id: string): Promise<ReleaseDetails | undefined> {
    if (!this.layouts.has(id)) {
      const [details] = await this.saved<ReleaseDetails>(
        sql`SELECT saved FROM ${raw(LAYOUTS)} WHERE ${this.ofTable} AND digest = ${parameter(id)}`,
      );
      if (details) this.layouts.set(id, details);
    }
    return this.layouts.get(id);
  }

  private async saved<Value>(query: Sql): Promise<Value[]> {
    return (await this.store.select(query)).map(([text]) => JSON.parse(String(text)) as Value);
  }

  private async updateOrInsert(update: Sql, insert: Sql): Promise<void> {
    if ((await this.store.run(update)) === 0) await this.store.run(insert);
  }
}

function renamed(
  { layout, columns }: ReleaseDetails,
  { from, to }: { from: string; to: string },
): ReleaseDetails {
  const rename = <Column extends { name: string }>(all: readonly Column[]): Column[] =>
    all.map((column) =>
      column.name.toLowerCase() === from.toLowerCase() ? { ...column, name: to } : column,
    );
  return { layout: { ...layout, columns: rename(layout.columns) }, columns: rename(columns) };
}
