// On SQLite a unique index may have another collation than its columns. The index decides which
// keys are one, and every lookup must be able to use it.
import { join } from 'node:path';
import { describeTable } from '../../src/job/targets/describe';
import { table, type TableOptions } from '../../src/job/targets/table';
import { tableRows } from '../../src/reading/rows';
import { ENTRY, PLANNED, ROW, STAGED } from '../../src/data/sql';
import type { Connection } from '../../src/data/stores/sqlite/connection';
import { temporaryFolder } from '../support/files';
import { tags } from './store-contract/family';
import { bench } from './store-contract/harness';
import { watchStatements } from './store-contract/statements';

const newDatabase = () => `sqlite:${join(temporaryFolder(), 'data.db')}`;
const MIRROR = {
  key: 'id',
  mode: 'mirror',
  maxShrink: 1,
  duplicates: 'first',
  columns: { id: {}, v: {} },
} as const;
const rowsOf = (text: string) =>
  text.split(' ').map(([id, v]) => ({ id, v, shop: 'x', tags: [{ tag: v }] }));

async function theirs(definition: string, options: Partial<TableOptions> = {}) {
  const store = await bench(newDatabase, { ...MIRROR, ...options });
  for (const statement of definition.split(';')) await store.sql(statement);
  const stored = async () =>
    (await store.sql('SELECT id || v FROM items ORDER BY id COLLATE BINARY')).join(' ');
  return { ...store, stored };
}

/** The statements that read all of the table `t` to find some of its rows by their keys. */
function watchForScans() {
  const scans: string[] = [];
  let lookups = 0;
  watchStatements(({ store, text, names }) => {
    if (!names(ROW) || !(names(PLANNED) || names(STAGED) || names(ENTRY))) return;
    const steps = (store.dialect.session as Connection).all(`EXPLAIN QUERY PLAN ${text}`);
    lookups++;
    const said = steps.map((step) => String(step[3]));
    // One that asks which rows stay has to read them all, and looks each up in the plan.
    const readsAll = said.some((step) => /^SEARCH p .*LEFT-JOIN/.test(step));
    if (!readsAll && said.some((step) => /^SCAN t\b|^SEARCH t USING AUTOMATIC/.test(step)))
      scans.push(text);
  });
  return () => ({ scans, lookups });
}
afterEach(() => jest.restoreAllMocks());

const INDEX_IGNORES_CASE =
  'CREATE TABLE items (id TEXT, v TEXT); CREATE UNIQUE INDEX u ON items (id COLLATE NOCASE)';
const COLUMN_IGNORES_CASE =
  'CREATE TABLE items (id TEXT COLLATE NOCASE, v TEXT); CREATE UNIQUE INDEX u ON items (id COLLATE BINARY)';
const TWO_COLUMNS =
  'CREATE TABLE items (shop TEXT, id TEXT, v TEXT, UNIQUE (shop COLLATE NOCASE, id COLLATE NOCASE))';

test.each<[string, string, Partial<TableOptions>?]>([
  ['its column', 'CREATE TABLE items (id TEXT COLLATE NOCASE PRIMARY KEY, v TEXT)'],
  ['its index alone', INDEX_IGNORES_CASE],
  [
    'a primary key without a rowid',
    'CREATE TABLE items (id TEXT, v TEXT, PRIMARY KEY (id COLLATE nocase)) WITHOUT ROWID',
  ],
  [
    'its own index, though not in a wider one',
    'CREATE TABLE items (id TEXT, v TEXT, UNIQUE (v, id), UNIQUE (id COLLATE NOCASE))',
  ],
  [
    'an index of two columns',
    TWO_COLUMNS,
    { key: ['shop', 'id'], columns: { shop: {}, ...MIRROR.columns } },
  ],
  ['an index that starts with the scope', TWO_COLUMNS, { scope: { shop: 'x' } }],
])('a key that ignores case in %s is one key, found by the index', async (_, sql, options = {}) => {
  const { sync, act, stored } = await theirs(sql, options);
  const watched = watchForScans();
  expect((await sync(rowsOf('a1 b1 c1 C2 d1'))).counts).toMatchObject({ duplicates: 1 });

  const second = await sync(rowsOf('A1 B2 c1 e1'));
  expect(second.counts).toMatchObject({ inserted: 1, updated: 1, deleted: 1, unchanged: 2 });
  expect(await stored()).toBe('a1 b2 c1 e1');
  await act('undo', second);
  expect(await stored()).toBe('a1 b1 c1 d1');
  expect(watched().scans).toEqual([]);
  expect(watched().lookups).toBeGreaterThan(10);
});

test.each([
  ['its column does not', COLUMN_IGNORES_CASE],
  [
    'a wider index does not',
    'CREATE TABLE items (id TEXT, v TEXT, own INT, UNIQUE (id COLLATE NOCASE, own), UNIQUE (id))',
  ],
  ["the table is Freshet's", 'SELECT 1'],
])("a key's index tells `a` from `A`, where %s", async (_, sql) => {
  const { sync, act, stored, withStore } = await theirs(sql);
  const watched = watchForScans();
  await sync(rowsOf('a1 A1 b1 B1'));
  const second = await sync(rowsOf('a2 A1 B1'));
  expect(await stored()).toBe('A1 B1 a2');
  await act('undo', second);
  expect(await stored()).toBe('A1 B1 a1 b1');
  expect(watched().scans).toEqual([]);

  const ids = [];
  for (let after: string | undefined, more = true; more;) {
    const tables = [describeTable(table('items', MIRROR))];
    const page = await withStore((store) =>
      tableRows(store, tables, { where: {}, first: 1, after }),
    );
    ids.push(...page.rows.map(({ id }) => id));
    [after, more] = [page.endCursor!, page.hasNextPage];
  }
  expect(ids).toEqual(['A', 'B', 'a', 'b']);
});

test('a mirror spares a scope that only the index holds equal to its own', async () => {
  const { sync, sql, stored } = await theirs(TWO_COLUMNS, { scope: { shop: 'x' } });
  await sql("INSERT INTO items VALUES ('X', 'z', '9')");
  await sync(rowsOf('a1'));
  expect(await stored()).toBe('a1 z9');
});

test('children are found by their index too', async () => {
  const { sync, sql } = await theirs(
    `${INDEX_IGNORES_CASE}; CREATE TABLE tags (item TEXT, tag TEXT, UNIQUE (item COLLATE NOCASE, tag))`,
    { children: { tags } },
  );
  const watched = watchForScans();
  await sync(rowsOf('a1 b1 c1'));
  await sync(rowsOf('A2 B1'));
  expect((await sql('SELECT lower(item) || tag FROM tags ORDER BY 1')).join(' ')).toBe('a2 b1');
  expect(watched().scans).toEqual([]);
});

test("a parent keeps its children, though their index holds its key equal to another's", async () => {
  const { sync, sql } = await theirs(
    'CREATE TABLE tags (item TEXT, tag TEXT, UNIQUE (item COLLATE NOCASE, tag))',
    { children: { tags } },
  );
  await sync(rowsOf('a1 A2'));
  expect((await sync(rowsOf('a1 A2'))).counts).toMatchObject({ deleted: 0, unchanged: 4 });
  expect((await sql('SELECT item || tag FROM tags ORDER BY tag')).join(' ')).toBe('a1 A2');
});
