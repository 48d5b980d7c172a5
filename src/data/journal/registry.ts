// What Freshet believes of a table, whichever jobs write it, and the list of its releases. Both
// change only in the table's turn, so release numbers rise in the order of their commits.
import type { ChangeCounts, RunRef } from '../../protocol/release';
import { NEVER, type Progress } from '../../sync/pass/job-state';
import { RELEASES, savedText, TABLES } from '../stores/own-tables';
import { digest, textLiteral } from '../stores/sql';
import type { DataStore } from '../stores/store';
import type { TableLayout } from '../stores/table';
import type { AuditMemory } from '../../sync/release/audit/memory';
import type { JournalColumn } from '../../sync/release/state';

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
  mark?: 'first load' | 'no journal';
  /** For an undo, the number of the earliest release that it took back. */
  undoes?: number;
  /** The releases of child tables that were published with it. Its own may then have no changes. */
  children?: { table: string; number: number; changes: ChangeCounts }[];
}

/** What is needed to read a release's changes, or to undo it. */
export interface ReleaseDetails {
  layout: TableLayout;
  columns: JournalColumn[];
  /** The job's progress before it. */
  before: Progress;
  /** What the audit knew before it, if it was published in spite of findings. */
  audit?: AuditMemory;
}

export const changeCount = ({ inserted, updated, deleted }: ChangeCounts): number =>
  inserted + updated + deleted;

export function sumOf(all: readonly ChangeCounts[]): ChangeCounts {
  const sum = (kind: keyof ChangeCounts): number =>
    all.reduce((total, one) => total + one[kind], 0);
  return { inserted: sum('inserted'), updated: sum('updated'), deleted: sum('deleted') };
}

export class Registry {
  /** The name of the table's journal. */
  readonly journal: string;
  private readonly name: string;

  constructor(
    private readonly store: DataStore,
    table: string,
  ) {
    const name = store.syntax.tableIdentity(table);
    this.name = textLiteral(store.dialect, name);
    this.journal = `freshet_journal_${digest([name], 16)}`;
  }

  /** Undefined until a job has met the table. */
  async record(): Promise<TableRecord | undefined> {
    if (!(await this.store.has(TABLES))) return undefined;
    const [row] = await this.store.query(
      `SELECT saved FROM ${TABLES} WHERE table_name = ${this.name}`,
    );
    return row && (JSON.parse(String(row[0])) as TableRecord);
  }

  async save(record: TableRecord): Promise<void> {
    const { store, name } = this;
    const saved = this.json(record);
    if ((await store.run(`UPDATE ${TABLES} SET saved = ${saved} WHERE table_name = ${name}`)) > 0)
      return;
    await store.run(`INSERT INTO ${TABLES} (table_name, saved) VALUES (${name}, ${saved})`);
  }

  async add(release: Release, details: ReleaseDetails): Promise<void> {
    const { number, job, run, mark } = release;
    await this.store.run(
      `INSERT INTO ${RELEASES}
         (table_name, release_number, job, fence, journaled, summary, details)
       VALUES (${this.name}, ${number}, ${textLiteral(this.store.dialect, job)}, ${run.fence},
         ${mark ? 0 : 1}, ${this.json(release)}, ${this.json(details)})`,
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
    await this.add(release, { layout, columns: [], before: { clocks: NEVER } });
    const record = {
      ...{ rows: load.changes.inserted, losses, created: number, lastRelease: number },
      ...{ pruned: lastRelease, lastId, prunedId: lastId, entries: 0 },
      prunedAt: lastRelease > 0 ? load.publishedAt - 1 : undefined,
    };
    await this.save(record);
    return { record, release };
  }

  /** Oldest first. `where` is a condition on the columns of `freshet_releases`. */
  async releases(where: string, most?: number): Promise<Release[]> {
    const rows = await this.store.query(
      `SELECT summary ${this.from(where)} ORDER BY release_number ${most ? `LIMIT ${most}` : ''}`,
    );
    return rows.map(([summary]) => JSON.parse(String(summary)) as Release);
  }

  async details(number: number): Promise<ReleaseDetails | undefined> {
    const [row] = await this.store.query(
      `SELECT details ${this.from(`release_number = ${number}`)}`,
    );
    return row && (JSON.parse(String(row[0])) as ReleaseDetails);
  }

  /** Of the last release that meets a condition, and whose changes are on record. */
  async latestDetails(where: string): Promise<ReleaseDetails | undefined> {
    const [row] = await this.store.query(
      `SELECT details ${this.from(`${where} AND journaled = 1`)} ORDER BY release_number DESC LIMIT 1`,
    );
    return row && (JSON.parse(String(row[0])) as ReleaseDetails);
  }

  async forgetUpTo(number: number): Promise<void> {
    await this.store.run(`DELETE ${this.from(`release_number <= ${number}`)}`);
  }

  /** A condition on releases. */
  ofJob(job: string): string {
    return `job = ${textLiteral(this.store.dialect, job)}`;
  }

  /** A FROM clause for the table's releases that meet a condition. */
  from(where: string): string {
    return `FROM ${RELEASES} WHERE table_name = ${this.name} AND ${where}`;
  }

  private json(value: object): string {
    return textLiteral(this.store.dialect, savedText(value));
  }
}
