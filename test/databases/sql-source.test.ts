import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from '../../src';
import { sourceProblems } from '../../src/job/validation/source';
import { lookBack, presentBefore } from '../../src/sync/sources/sql/cursor-value';
import { Database } from '../../src/support/sqlite';
import { temporaryFolder } from '../support/files';
import { readSql, sqlSourceContract } from './sql-source-contract';

const directory = temporaryFolder();
const sqlite = new Database(join(directory, 'app.db'));
afterAll(() => sqlite.close());

sqlSourceContract('sqlite', async () => ({
  url: `sqlite:${join(directory, 'app.db')}`,
  query: async (text) => {
    const statement = sqlite.prepare(text);
    return statement.reader ? statement.all() : [statement.run()];
  },
}));

test('a relative path starts at the job file, and a key may mix types', async () => {
  sqlite.exec("CREATE TABLE mixed (id); INSERT INTO mixed VALUES ('1'), (2), (1.5), (X'01')");
  const options = { url: 'sqlite:app.db', key: 'id' };
  const { rows } = await readSql('SELECT * FROM mixed', options, { directory, chunkSize: 1 });
  expect(rows.map(({ id }) => id)).toEqual([1.5, 2, '1', '01']);
});

test('a missing file is named, and not created', async () => {
  const reading = readSql('SELECT 1 AS id', { url: 'sqlite:typo.db', key: 'id' }, { directory });
  await expect(reading).rejects.toThrow(join(directory, 'typo.db'));
  expect(existsSync(join(directory, 'typo.db'))).toBe(false);
});

test.each([
  ['2026-03-01 00:02:03.123456+09', '2026-02-28 23:57:03.123456+09'],
  ['2026-03-01T00:02:03.120Z', '2026-02-28T23:57:03.120Z'],
  ['2026-03-01 00:02', '2026-02-28 23:57'],
  ['2026-03-01', '2026-02-28'],
  ['20260301000203', '20260228235703'],
])('five minutes before %s is %s', (value, earlier) => {
  expect(lookBack(['text', value], '5m')).toEqual(['text', earlier]);
});

test.each([
  ['2026-03-01 20:59:00+09', undefined],
  ['2026-03-01 21:01:00+09', '2026-03-01 21:00:00+09'],
  ['2026-03-01 07:01:00-05:00', '2026-03-01 07:00:00-05:00'],
  ['2026-03-01 21:01:00', undefined],
  ['2026-03-03 00:00:00', '2026-03-02 02:00:00'],
  ['2026-03-02', '2026-03-01'],
])('at noon UTC, the present before %s is %s', (value, present) => {
  expect(presentBefore(['text', value], Date.parse('2026-03-01T12:00Z'))?.[1]).toBe(present);
});

test.each([
  [{}, 'source.key: must name a column'],
  [{ key: 'id', url: undefined }, 'source.url: is undefined'],
  [{ key: 'id', url: 'app.db' }, 'source.url: must start with sqlite:'],
  [{ key: 'id', lookback: '5m' }, 'source.lookback: needs a cursor'],
  [{ key: 'id', cursor: 'at', lookback: 'soon' }, 'duration'],
  [{ key: 'id', curser: 'at' }, "unknown option 'curser'"],
  [{ key: ['a', 'b'], children: { c: { query: 'SELECT 1', on: 'a' } } }, 'children.c.on: must'],
])('the options %j are refused', (options, words) => {
  expect(sourceProblems(sql('SELECT 1', options as any))).toEqual([expect.stringContaining(words)]);
});

test('a source with every option is valid', () => {
  const children = { c: { query: 'SELECT 1', on: { a: 'b' }, orderBy: ['a'] } };
  const options = { url: 'mysql://db/app', key: ['id'], cursor: 'id', lookback: 10, children };
  expect(sourceProblems(sql('SELECT 1', options))).toEqual([]);
});
