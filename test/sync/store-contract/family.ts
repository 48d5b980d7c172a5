import { describeTable } from '../../../src/job/targets/describe';
import { table, type TableOptions } from '../../../src/job/targets/table';
import type { RunRef } from '../../../src/protocol/release';
import { tableChanges } from '../../../src/reading/journal/changes';
import { bench, COLUMNS, type NewDatabase } from './harness';

export const PROGRAMS = {
  key: 'no',
  parentKey: { item_id: 'id' },
  columns: { no: { type: 'integer' }, w: { required: true } },
  maxShrink: 1,
} as const;

export const withPrograms = (options: Partial<TableOptions> = {}) => ({
  children: { programs: table('programs', { ...PROGRAMS, ...options } as TableOptions) },
});

/** A child table of plain values. */
export const tags = table('tags', {
  key: 'tag',
  parentKey: { item: 'id' },
  maxShrink: 1,
  columns: { tag: {} },
});

/** `item(1, 'a', 'b')` has the programs 1 and 2. */
export const item = (id: number, ...programs: string[]) => ({
  id,
  v: 'a',
  programs: programs.map((w, at) => ({ no: at + 1, w })),
});

/** Runs syncs into `items` and its child table `programs`. */
export async function family(db: NewDatabase, options: Partial<TableOptions> = {}) {
  const base = { mode: 'mirror', maxShrink: 1, ...withPrograms(), ...options } as const;
  const store = await bench(db, base);
  const description = describeTable(table('items', { key: 'id', columns: COLUMNS, ...base }));

  /** Each as `parent.no=w`. */
  const programs = () =>
    store.withStore(async (reader) => {
      if (!(await reader.inspect('programs'))) return [];
      const rows = await reader.query('SELECT item_id, no, w FROM programs ORDER BY item_id, no');
      return rows.map(([id, no, w]) => `${id}.${no}=${w}`);
    });

  const changesOf = async (
    { run, publication }: { run: RunRef; publication?: string },
    name = 'programs',
  ) => {
    const held = publication === 'HELD';
    const jobs = [
      { name: 'items', table: name === 'items' ? description : description.children![0]! },
    ];
    const request = { jobs, publicOnly: false, first: 1000, run: { ...run, job: 'items', held } };
    return (await store.withStore((reader) => tableChanges(reader, request))).changes;
  };

  /** The application's own tables, in which `programs` has this foreign key. */
  async function createOwn(reference: string, check = '') {
    const serial = store.url.startsWith('postgres')
      ? 'INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY'
      : /^(mysql|maria)/.test(store.url)
        ? 'INT AUTO_INCREMENT PRIMARY KEY'
        : 'INTEGER PRIMARY KEY AUTOINCREMENT';
    await store.sql(
      `CREATE TABLE items (own ${serial}, id INT NOT NULL UNIQUE, v VARCHAR(9) CHECK (v <> 'bad'))`,
    );
    await store.sql(`CREATE TABLE programs (item_id INT NOT NULL, no INT NOT NULL, w VARCHAR(9) ${check},
      PRIMARY KEY (item_id, no) ${reference && `, FOREIGN KEY (item_id) ${reference}`})`);
  }
  return { ...store, programs, changesOf, createOwn };
}
