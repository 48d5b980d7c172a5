import { dataGoKr, table } from '../../src';
import { zoneWarnings } from '../../src/sync/inspection/zones';
import { charges, newSqlite } from '../sessions/harness';
import { bench, scripted } from './store-contract/harness';

const seoul = { timezone: 'Asia/Seoul' };
const portal = { source: dataGoKr('https://example.invalid/items') };
const times = (options = {}) =>
  ({ columns: { id: {}, v: { type: 'timestamp', ...options } } }) as const;
const zoneless = [{ id: 1, v: '2020-03-04 09:00' }];

test.each([
  [seoul, "the job's `timezone` is Asia/Seoul"],
  [portal, 'the job reads data.go.kr'],
])('a time without a zone fails the run, and names the option (%#)', async (job, sign) => {
  const { sync, rows } = await bench(newSqlite);
  const { status, reason } = await sync(scripted([{ rows: zoneless }]), times(), job);
  expect([status, await rows()]).toEqual(['FAILED', []]);
  expect(reason).toContain(`2020-03-04 09:00 in v names no zone, and ${sign}`);
  expect(reason).toContain("`timezone: 'Asia/Seoul'`");
});

test.each([
  ['the column names it', zoneless, seoul, seoul, '00:00'],
  ['the column names UTC', zoneless, { timezone: 'UTC' }, seoul, '09:00'],
  ['the value names it', [{ id: 1, v: '2020-03-04T09:00+09:00' }], {}, seoul, '00:00'],
  ['the job is in UTC', zoneless, {}, { timezone: 'Etc/UTC' }, '09:00'],
])('the zone is not in doubt if %s', async (_, given, column, job, clock) => {
  const { sync, rows } = await bench(newSqlite);
  await sync(given, times(column), job);
  expect(await rows()).toEqual([['1', `2020-03-04T${clock}:00.000Z`]]);
});

test('a column that takes its type from the user’s table is in doubt too', async () => {
  const { sync, sql } = await bench(newSqlite);
  await sql('CREATE TABLE items (id INT PRIMARY KEY, v TIMESTAMP)');
  expect((await sync(zoneless, {}, seoul)).reason).toContain('names no zone');
});

test('a timeColumn of text is read in the job’s zone', async () => {
  const { sync } = await bench(newSqlite);
  const { sourceTime } = await sync(zoneless, { timeColumn: 'v' }, seoul);
  expect(sourceTime).toBe(Date.parse('2020-03-04T00:00Z'));
});

test('sessions fail alike, and go on with their events once `time` names UTC', async () => {
  const { feed, rows } = await charges(newSqlite);
  const event = (s: string, hour: number) => [{ id: 'a', s, at: `2020-03-04 0${hour}:00` }];
  await feed(event('on', 1));
  expect((await feed(event('off', 2), {}, seoul)).reason).toContain('in at names no zone');
  await feed(event('off', 2), { time: { from: 'at', timezone: 'UTC' } }, seoul);
  expect(await rows()).toMatchObject([{ duration_seconds: 3600 }]);
});

test.each([
  [{}, 1],
  [seoul, 0],
  [{ format: 'X' }, 0],
])('of a column with %j, check gives %i warnings', (column, count) => {
  const job = { ...portal, target: table('items', { key: 'id', ...times(column) }) };
  expect(zoneWarnings(job, undefined)).toEqual(Array(count).fill(expect.stringContaining('in v')));
});
