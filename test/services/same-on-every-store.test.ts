import { join } from 'node:path';
import { temporaryFolder } from '../support/files';
import { runInWorker } from '../support/run-in-worker';
import { freshDatabase, servers } from '../support/servers';
import { storeAt } from './store-helpers';
import { tableRows } from '../../src/reading/rows';

const columns = {
  id: { type: 'text' },
  n: { type: 'integer' },
  'say "?"': { type: 'text' },
  x: { type: 'number' },
  flag: { type: 'boolean' },
  day: { type: 'date' },
  at: { type: 'timestamp' },
  doc: { type: 'json' },
} as const;

const folder = temporaryFolder({
  'items.ts': `import { defineJob, table } from 'freshet';
    export default defineJob({
      chunkSize: 4,
      maxRejectedRatio: 1,
      source: ({ params }) => params.rows,
      target: table('items', {
        key: ['id', 'n'], mode: 'mirror', maxShrink: 1, groupBy: ['flag'],
        columns: ${JSON.stringify(columns)},
      }),
    });`,
  'copy.ts': `import { defineJob, sql, table } from 'freshet';
    export default defineJob({
      chunkSize: 2,
      source: sql('SELECT id, n, at FROM items', { key: ['id', 'n'], cursor: 'at' }),
      target: table('copies', {
        key: ['id', 'n'],
        columns: { id: {}, n: { type: 'integer' }, at: { type: 'timestamp', timezone: 'UTC' } },
      }),
    });`,
});

const TEXTS = ['a', 'A', 'a ', "it's", 'back\\slash', 'tab\tline\r\n', '\\N', 'NULL', '{"닑",🙂}'];
const rows = TEXTS.map((text, index) => ({
  id: text,
  n: index % 2 ? '9007199254740993' : -index,
  'say "?"': index % 3 ? text : null,
  x: [0.1, 1e21, 5e-324, 9.123456789012343, -1.7976931348623157e308][index % 5]!,
  flag: index % 3 === 0,
  day: `202${index}-02-28`,
  at: `2020-03-04T05:06:0${index}.120Z`,
  doc: { z: [text, 1.5, null], a: index },
}));
const passes = [
  rows,
  rows,
  [
    ...rows.slice(3).reverse(),
    { ...rows[4]!, x: 2 },
    rows[5]!,
    { ...rows[0]!, day: 'never' },
    { ...rows[1]!, doc: [] },
    { ...rows[2]!, id: 'new' },
  ],
];

async function historyOn(dataUrl: string) {
  const history = [];
  for (const given of passes) {
    const task = { dataUrl, params: { rows: given } };
    const { status, counts, changed, statistics } = await runInWorker(
      join(folder, 'items.ts'),
      task,
    );
    const copy = await runInWorker(join(folder, 'copy.ts'), { dataUrl });
    history.push({ status, counts, changed, statistics, copy: [copy.status, copy.counts] });
  }
  const table = {
    kind: 'table' as const,
    name: 'items',
    mode: 'mirror' as const,
    key: ['id', 'n'],
    groupBy: [],
  };
  const store = await storeAt(dataUrl);
  const first = await tableRows(store, [table], { where: {}, first: 4 });
  const rest = await tableRows(store, [table], { where: {}, first: 99, after: first.endCursor! });
  const where = { 'say "?"': 'back\\slash', flag: false, at: rows[4]!.at };
  const filtered = await tableRows(store, [table], { where, first: 9 });
  return { history, rows: [...first.rows, ...rest.rows], filtered: filtered.rows };
}

let expected: Awaited<ReturnType<typeof historyOn>>;
beforeAll(async () => (expected = await historyOn(`sqlite:${join(folder, 'data.db')}`)));

test('the passes insert, keep, update, delete, reject and repeat rows', () => {
  expect(expected.history.map(({ counts }) => counts)).toMatchObject([
    { inserted: 9 },
    { unchanged: 9 },
    { inserted: 1, updated: 1, unchanged: 6, deleted: 1, duplicates: 1, rejected: 2 },
  ]);
  expect(expected.history[0]!.copy).toMatchObject(['SUCCESS', { inserted: 9 }]);
  expect([expected.rows.length, expected.filtered.length]).toEqual([9, 1]);
});

test.each(servers)(
  '$name gives the rows, counts and statistics that SQLite does',
  async (server) => {
    expect(await historyOn((await freshDatabase(server)).url)).toEqual(expected);
  },
);
