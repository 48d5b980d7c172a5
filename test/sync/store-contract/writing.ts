import { describeTable } from '../../../src/job/targets/describe';
import { table } from '../../../src/job/targets/table';
import { tableRows } from '../../../src/reading/rows';
import { bench, COLUMNS, range, type NewDatabase } from './harness';

export function writingContract(db: NewDatabase) {
  test.each([1, 10])('a key repeated with two values is no change (chunks of %i)', async (n) => {
    const { sync, rows } = await bench(db);
    const twice = [...range(1, 1, 'a'), ...range(1, 1, 'b')];
    expect(await sync(twice, {}, { chunkSize: n })).toMatchObject({ changed: true });
    expect(await sync(twice, {}, { chunkSize: n })).toMatchObject({ changed: false });
    expect(await rows()).toEqual([[1, 'b']]);
    expect(await sync(range(1, 1, 'B'))).toMatchObject({ changed: true });
  });

  test('keep is never overwritten, and volatile alone is no change', async () => {
    const columns = { ...COLUMNS, k: { keep: true }, seen: { volatile: true } };
    const { sync, sql } = await bench(db, { columns });
    await sync([{ id: 1, v: 'a', k: '1', seen: '1' }]);
    expect((await sync([{ id: 1, v: 'a', k: '2', seen: '2' }])).changed).toBe(false);
    await sync([{ id: 1, v: 'b', k: '3', seen: '3' }]);
    expect(await sql('SELECT v, k, seen FROM items')).toEqual([['b', '1', '3']]);
  });

  test('a renamed column fails the run before any write', async () => {
    const { sync, rows } = await bench(db);
    await sync(range(1, 1));
    const { status, reason } = await sync([{ id: 1, value: 'b' }]);
    expect([status, reason]).toEqual(['FAILED', expect.stringMatching(/"v".*id, value/)]);
    expect(await rows()).toEqual([[1, 'a']]);
  });

  test('a changed key or type is explained, and a new column is added', async () => {
    const { sync } = await bench(db);
    await sync(range(1, 1));
    await expect(sync([], { key: 'v' })).rejects.toThrow('keyed by (id)');
    await expect(sync([], { columns: { id: {} } })).rejects.toThrow('holds integer');
    const wider = await sync([{ id: 1, v: 'a', w: 'x' }], { columns: { ...COLUMNS, w: {} } });
    expect(wider.counts.updated).toBe(1);
  });

  test('without columns, a field that first comes late gets one', async () => {
    const { sync, sql } = await bench(db, { columns: undefined, mode: 'mirror' });
    const rows = [{ ID: '01' }, { ID: '02', late: 'x' }];
    expect((await sync(rows, {}, { chunkSize: 1 })).status).toBe('SUCCESS');
    expect((await sql('SELECT id, late FROM items ORDER BY id')).flat()).toEqual([
      '01',
      null,
      '02',
      'x',
    ]);
    expect((await sync(rows, {}, { chunkSize: 1 })).counts.unchanged).toBe(2);
  });

  test("the user's table is not altered, and a row that it refuses is rejected alone", async () => {
    const { sync, sql, ids } = await bench(db, { mode: 'mirror', maxShrink: 1 });
    await sql("CREATE TABLE items (id INTEGER PRIMARY KEY, v VARCHAR(9) CHECK (v <> 'bad'))");
    const outcome = await sync([...range(1, 30), ...range(31, 31, 'bad'), ...range(32, 40)]);
    expect(outcome).toMatchObject({ status: 'PARTIAL', counts: { inserted: 39, rejected: 1 } });
    expect(outcome.reason).toMatch(/id=31.*refused/);
    await sync(range(2, 3));
    expect(await ids()).toEqual([2, 3]);
    await expect(sync([], { columns: { ...COLUMNS, w: {} } })).rejects.toThrow('never alters');
  });

  test('mode update fills only rows that exist', async () => {
    const { sync, rows } = await bench(db);
    await sync(range(1, 1));
    const { counts } = await sync(range(1, 2, 'b'), { mode: 'update' });
    expect([counts.updated, counts.filtered, await rows()]).toEqual([1, 1, [[1, 'b']]]);
  });

  test('sourceTime is the newest time that is not in the future', async () => {
    const columns = { id: {}, v: { type: 'date' } } as const;
    const { sync } = await bench(db, { columns, timeColumn: 'v' });
    const rows = ['2020-01-02', '2999-01-01', '2020-01-01'].map((v, id) => ({ id, v }));
    expect((await sync(rows)).sourceTime).toBe(Date.UTC(2020, 0, 2));
  });

  test('a transform that returns nothing is a bug', async () => {
    const { sync } = await bench(db);
    const { status, reason } = await sync(range(1, 1), {}, { transform: (() => {}) as any });
    expect([status, reason]).toEqual(['FAILED', expect.stringContaining('`return` missing')]);
  });

  test('rows are paged by key, filtered, and never rounded', async () => {
    const { sync, withStore } = await bench(db);
    await sync([...range(1, 1), ...range(2, 2, 'b'), { id: 9007199254740993n, v: 'a' }]);
    const tables = [describeTable(table('items', { key: 'id', columns: COLUMNS }))];
    const page = (after?: string) =>
      withStore((store) => tableRows(store, tables, { where: { v: 'a' }, first: 1, after }));
    const first = await page();
    expect(first).toMatchObject({ rows: [{ id: 1, v: 'a' }], hasNextPage: true });
    expect((await page(first.endCursor!)).rows).toEqual([{ id: '9007199254740993', v: 'a' }]);
    await expect(page('nonsense')).rejects.toThrow('endCursor');
  });
}
