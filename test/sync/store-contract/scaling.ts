// A query planner knows nothing of a stage, and little of a new scope. None of its guesses may
// make a release take quadratic time.
import type { TableOptions } from '../../../src/job/targets/table';
import { tags } from './family';
import { bench, COLUMNS, range, type NewDatabase } from './harness';
import { watchForLoops } from './loops';

const ROWS = 1500;
const ITEMS = 'id INT NOT NULL, v VARCHAR(9), day DATE';
const scope = { shop: 1 };

/** The second release loses a tenth of the rows, and changes a third. */
const release = (second: boolean) =>
  range(1, ROWS)
    .filter(({ id }) => !second || id % 10 > 0)
    .map(({ id }) => {
      const v = second && id % 3 === 0 ? 'b' : 'a';
      return { id, v, day: '2026-01-01', up: id > 10 ? id % 10 || 10 : null, tags: [`${v}${id}`] };
    });

/** Gives a table 3,000 rows of other shops, and statistics that know only those. */
const withOtherShops = (name: string, columns: string, values: string) => [
  `INSERT INTO ${name} (shop, ${columns}) VALUES ${range(1, 3000)
    .map(({ id }) => `(${2 + (id % 3)}, ${values.replaceAll('?', String(id))})`)
    .join(', ')}`,
  `ANALYZE ${name}`,
];

const CASES: [string, Partial<TableOptions>, string[]][] = [
  ['a scope', { scope }, []],
  ['children', { children: { tags } }, []],
  [
    'children and a scope of two columns',
    { scope: { ...scope, land: 'x' }, children: { tags } },
    [],
  ],
  [
    'children and a scope that the statistics lack',
    { scope, children: { tags }, timeColumn: 'day' },
    [
      `CREATE TABLE items (shop INT, ${ITEMS}, UNIQUE (shop, id))`,
      'CREATE TABLE tags (shop INT, item INT, tag VARCHAR(9), UNIQUE (shop, item, tag))',
      ...withOtherShops('items', 'id', '?'),
      ...withOtherShops('tags', 'item, tag', "?, 't?'"),
    ],
  ],
  [
    "children that hold their parent's number as text",
    { children: { tags } },
    [
      `CREATE TABLE items (${ITEMS}, PRIMARY KEY (id))`,
      'CREATE TABLE tags (item VARCHAR(9), tag VARCHAR(9), PRIMARY KEY (item, tag))',
    ],
  ],
  [
    'rows that refer to each other',
    { columns: { ...COLUMNS, up: { type: 'integer' } } },
    [
      `CREATE TABLE items (${ITEMS}, up INT, PRIMARY KEY (id), FOREIGN KEY (up) REFERENCES items (id))`,
      'CREATE INDEX items_up ON items (up)',
    ],
  ],
];

export function scalingContract(newDatabase: NewDatabase) {
  afterEach(() => jest.restoreAllMocks());

  test.each(CASES)('with %s, no statement loops over a table', async (_, options, statements) => {
    const columns = { ...COLUMNS, day: { type: 'date' } } as const;
    const base = { mode: 'mirror', maxShrink: 1, audit: 'off', columns, ...options } as const;
    const { url, sync, act, sql } = await bench(newDatabase, base);
    const isMysql = /^(mysql|maria)/.test(url);
    for (const text of statements) await sql(isMysql ? text.replace('ANALYZE', '$& TABLE') : text);

    const seen = watchForLoops(20 * ROWS);
    const first = await sync(release(false));
    const second = await sync(release(true));
    const undone = await act('undo', second);
    expect([first, second, undone].map(({ status }) => status)).toEqual(Array(3).fill('SUCCESS'));
    expect(second.counts.updated).toBe(0.3 * ROWS);
    expect(seen.looping).toEqual([]);
    expect(seen.statements).toBeGreaterThan(20);
  });

  test('while many rows wait, no statement loops over a table', async () => {
    const options = { scope, children: { tags } };
    const { sync } = await bench(newDatabase, options);
    const rows = (last: number, v: (id: number) => string) =>
      range(1, last).map(({ id }) => ({ id, v: v(id), tags: [`${v(id)}-${id}`] }));
    await sync(rows(ROWS, (id) => `name ${id}`));

    const seen = watchForLoops(20 * ROWS);
    const { run } = await sync(rows(ROWS, () => ''));
    const keys = range(1, ROWS / 3).map(({ id }) => id);
    await sync([], {}, { task: { action: { type: 'discard', run, keys } } });
    await sync(rows((2 * ROWS) / 3, () => ''));
    const approval = await sync([], {}, { task: { action: { type: 'approve', run } } });
    expect(approval.counts).toMatchObject({ updated: (2 * ROWS) / 3, held: 0 });
    expect(seen.looping).toEqual([]);
  });
}
