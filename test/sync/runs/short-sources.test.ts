import { csv, dataGoKr, http, json, ndjson } from '../../../src';
import { httpServer } from '../../support/http-server';
import { csvOf, jobOf, publisher, range } from './jobs';

const MIRROR = { mode: 'mirror' } as const;

describe('half a file', () => {
  test('cut within a line is not fresh, though only that line is rejected', async () => {
    const file = await publisher(csvOf(range(1, 100)));
    const { run, ids } = await jobOf(csv(file.url), MIRROR);
    await run();
    file.text = `${csvOf(range(1, 50))}5`;
    expect(await run()).toMatchObject({
      status: 'INCOMPLETE',
      reason: expect.stringContaining('seems cut off'),
    });
    expect(await ids()).toHaveLength(100);
  });

  test('of JSON lines is not fresh in any mode', async () => {
    const lines = range(1, 100).map((row) => JSON.stringify(row));
    const file = await publisher(lines.join('\n').slice(0, -3));
    expect(await (await jobOf(ndjson(file.url))).run()).toMatchObject({
      status: 'INCOMPLETE',
      reason: expect.stringContaining('ends within line 100'),
    });
  });
});

test('an empty answer says so, even where it harms no row', async () => {
  const { run } = await jobOf(csv((await publisher('id,v\n')).url));
  expect(await run()).toMatchObject({ status: 'SUCCESS', reason: 'The source gave no rows.' });
});

test.each([
  '{"data":[],"error":"Quota used up"}',
  '{"success":false,"message":"Quota used up","data":[]}',
])('the file %s is an error, not an empty list', async (text) => {
  const { run } = await jobOf(json((await publisher(text)).url, { items: 'data' }));
  expect(await run()).toMatchObject({
    status: 'FAILED',
    reason: expect.stringContaining('Quota used up'),
  });
});

describe('a server that ignores the page number', () => {
  const paged = { items: 'rows', total: 'total', paging: { page: 'p', pageSize: 10 } };

  test.each([
    ['stamps its rows', (index: number) => range(1, 10, `at ${index}`)],
    ['keeps no order', (index: number) => (index ? range(1, 10).reverse() : range(1, 10))],
  ])('and %s is INCOMPLETE, though the rows add up to the total', async (_, page) => {
    const { url } = await httpServer(({ index }) => ({ total: 20, rows: page(index) }));
    expect(await (await jobOf(http(url, paged))).run()).toMatchObject({
      status: 'INCOMPLETE',
      reason: expect.stringContaining("seems to ignore 'p'"),
    });
  });

  test('is not suspected of it for many rows of one key', async () => {
    const { url } = await httpServer(({ index }) => ({
      total: 20,
      rows: range(1, 10).map(({ id }) => ({ id: 1, v: `${index}.${id}` })),
    }));
    const { status, reason, counts } = await (await jobOf(http(url, paged))).run();
    expect([status, counts.read]).toEqual(['PARTIAL', 20]);
    expect(reason).toContain('key');
    expect(reason).not.toContain('seems to ignore');
  });
});

test.each([
  [
    'an upsert tells of a key on two pages',
    [4, 4],
    [range(1, 2), range(2, 3)],
    'SUCCESS',
    'Keys came twice',
  ],
  [
    'a total that collapses hides no short read',
    [9, 9, 1],
    [range(1, 2), range(3, 4), []],
    'INCOMPLETE',
    '4 of the 9',
  ],
])('%s', async (_, totals, pages, status, words) => {
  const { url } = await httpServer(({ index }) => ({ total: totals[index], rows: pages[index] }));
  const source = http(url, { items: 'rows', total: 'total', paging: { page: 'p', pageSize: 2 } });
  expect(await (await jobOf(source)).run()).toMatchObject({
    status,
    reason: expect.stringContaining(words),
  });
});

test('the search for an absent column ends, though a filter lets few rows through', async () => {
  let given = 0;
  function* source() {
    while (given < 100_000) yield { id: given++ };
  }
  const { run } = await jobOf(
    source,
    {},
    { transform: (row: any) => (row.id % 1000 ? null : row) },
  );
  expect((await run()).reason).toContain('The rows lack 1 column');
  expect(given).toBeLessThan(20_000);
});

test("dataGoKr reads a lone row that comes as an object at the job's own `items`", async () => {
  const { url } = await httpServer(() => ({ totalCount: 1, list: { row: { id: 1, v: 'a' } } }));
  const { run, ids } = await jobOf(dataGoKr(url, { serviceKey: 'key', items: 'list.row' }));
  expect([(await run()).status, await ids()]).toEqual(['SUCCESS', [1]]);
});

describe('parts, from run to run', () => {
  async function regions() {
    const rows: Record<string, object[] | undefined> = { a: range(1, 100), b: range(101, 103) };
    const { url } = await httpServer(
      ({ query }, response) => rows[query.region!] ?? response.writeHead(400).end('Away'),
    );
    return { ...(await jobOf(http(url, { each: { region: ['a', 'b'] } }), MIRROR)), rows };
  }

  test.each([
    ['broken', undefined],
    ['empty', []],
  ])('one that stays %s keeps its rows, while the other is mirrored', async (_, answer) => {
    const { rows, run, ids } = await regions();
    await run();
    rows.b = answer;
    for (const first of [2, 3]) {
      rows.a = range(first, 100);
      expect(await run()).toMatchObject({
        ...{ status: 'INCOMPLETE', counts: { deleted: 1 } },
        reason: expect.stringContaining('region=b'),
      });
    }
    expect((await ids()).slice(-3)).toEqual([101, 102, 103]);
    rows.b = range(101, 103);
    expect(await run()).toMatchObject({ status: 'SUCCESS', changed: false });
  });

  test('a row that moves to another part is neither deleted nor counted as gone', async () => {
    const { rows, run } = await regions();
    await run();
    Object.assign(rows, { a: range(1, 102), b: range(103, 103) });
    expect(await run()).toMatchObject({ status: 'SUCCESS', counts: { unchanged: 103 } });
  });

  test('an empty one keeps the rows that the table had before the job', async () => {
    const { rows, run, sync, ids } = await regions();
    await sync(range(1, 103), { mode: 'upsert' });
    rows.b = [];
    expect(await run()).toMatchObject({ status: 'INCOMPLETE', counts: { deleted: 0 } });
    await run({ force: true });
    expect(await ids()).toHaveLength(100);
    expect((await run()).status).toBe('SUCCESS');
  });
});

describe('a frozen upstream', () => {
  test.each(['upsert', 'mirror'] as const)(
    'that repeats a key with two values is no change in mode %s',
    async (mode) => {
      const source = () => [...range(1, 100), ...range(1, 2, 'b')];
      const { run } = await jobOf(source, { mode }, { chunkSize: 50 });
      expect([(await run()).changed, (await run()).changed]).toEqual([true, false]);
    },
  );

  test('that stamps its rows is no change if the stamp is volatile', async () => {
    let day = 0;
    const columns = { id: {}, v: { volatile: true } };
    const { run } = await jobOf(() => range(1, 3, `day ${++day}`), { columns });
    expect([(await run()).changed, (await run()).changed]).toEqual([true, false]);
  });
});
