import { bench, breaking, COLUMNS, range, scripted, type NewDatabase } from './harness';

export function publishingContract(db: NewDatabase) {
  const inParts = (batches: Record<string, any[]>, broken: string[] = []) =>
    scripted(
      Object.entries(batches).map(([part, rows]) => ({ part, rows })),
      {
        parts: Object.entries(batches).map(([name, { length }]) => ({
          name,
          empty: length === 0,
          incomplete: broken.includes(name) ? 'It broke off.' : undefined,
        })),
      },
    );

  test('a pass that breaks off leaves the table as it was, and its stage until it is resumed', async () => {
    const { sync, rows, workTables } = await bench(db, { mode: 'mirror' });
    await sync(range(1, 6));
    const before = await rows();
    const broken = await sync(breaking(range(1, 6, 'b'), 2, 4));
    expect(broken).toMatchObject({
      status: 'INCOMPLETE',
      changed: false,
      counts: { read: 4, updated: 0 },
    });
    expect([await rows(), (await workTables()).length]).toEqual([before, 1]);

    const steps = new Set();
    const resumed = await sync(
      breaking(range(1, 6, 'b'), 2),
      {},
      { onProgress: ({ step }) => steps.add(step) },
    );
    expect(resumed).toMatchObject({ publication: 'PUBLISHED', counts: { read: 6, updated: 6 } });
    expect([...steps]).toEqual(['STAGING', 'PLANNING', 'AUDITING', 'PUBLISHING']);
    expect(await workTables()).toEqual([]);
  });

  test('a stage that no run can resume is dropped, and one that was tampered with is not resumed', async () => {
    const { sync, sql, ids, workTables } = await bench(db);
    const transform = (row: any) => (row.id === 3 ? row.no.such : row);
    expect((await sync(range(1, 3), {}, { transform, chunkSize: 1 })).status).toBe('FAILED');
    expect(await workTables()).toEqual([]);

    await sync(breaking(range(1, 6), 2, 4));
    await sql(`DELETE FROM ${(await workTables())[0]} WHERE id = 2`);
    await sync(breaking(range(1, 6), 2));
    expect(await ids()).toEqual([1, 2, 3, 4, 5, 6]);
  });

  test('too many rejected rows publish nothing, and add no column', async () => {
    const { sync, rows, withStore } = await bench(db);
    await sync(range(1, 2));
    const wider = [
      { id: 1, v: 'b', w: 'x' },
      { id: 'two', v: 'b', w: 'x' },
    ];
    const outcome = await sync(wider, { columns: { ...COLUMNS, w: {} } });
    expect(outcome).toMatchObject({ status: 'INCOMPLETE', counts: { rejected: 1, updated: 0 } });
    expect(await rows()).toEqual([
      [1, 'a'],
      [2, 'a'],
    ]);
    expect((await withStore((store) => store.inspect('items')))!.columns).toHaveLength(2);
  });

  test('a first load has only its own columns, and a key that is unique', async () => {
    const { sync, sql, withStore } = await bench(db, { mode: 'mirror', duplicates: 'first' });
    const loaded = await sync(
      inParts({ x: [...range(2, 3), ...range(2, 2, 'b')], y: range(1, 1) }),
    );
    expect(loaded.counts).toMatchObject({ inserted: 3, duplicates: 1 });
    const shape = await withStore((store) => store.inspect('items'));
    expect(shape).toMatchObject({
      ours: true,
      uniqueKeys: [['id']],
      columns: [{ name: 'id' }, { name: 'v' }],
    });
    await expect(sql("INSERT INTO items VALUES (2, 'c')")).rejects.toMatchObject({
      message: expect.stringMatching(/unique|duplicate/i),
    });
  });

  test('a first load meets a table that another job has made meanwhile', async () => {
    const { sync, ids } = await bench(db);
    const other = { job: { name: 'other', path: '/other' } };
    await sync(breaking(range(1, 4), 2, 2));
    await sync(range(4, 5, 'b'), {}, { task: other });
    expect((await sync(breaking(range(1, 4), 2))).counts).toMatchObject({
      read: 4,
      inserted: 3,
      updated: 1,
    });
    expect(await ids()).toEqual([1, 2, 3, 4, 5]);
  });

  test("`publish: 'partial'` keeps what was read, deletes nothing, and goes on", async () => {
    const { sync, rows } = await bench(db, { mode: 'mirror', publish: 'partial', maxShrink: 1 });
    await sync(range(3, 5));
    const broken = await sync(breaking(range(1, 4, 'b'), 1, 3));
    expect(broken).toMatchObject({
      status: 'INCOMPLETE',
      counts: { inserted: 2, updated: 1, deleted: 0 },
    });
    expect((await rows()).join(' ')).toBe('1,b 2,b 3,b 4,a 5,a');
    expect((await sync(breaking(range(1, 4, 'b'), 1))).counts).toMatchObject({
      read: 4,
      deleted: 1,
    });
    expect((await rows()).join(' ')).toBe('1,b 2,b 3,b 4,b');
  });

  test('in mode update, the next run publishes what a stopped one had read, before it asks for more', async () => {
    const { sync, rows } = await bench(db);
    await sync(range(1, 3));
    const stop = new AbortController();
    const transform = (row: any) => (row.id === 2 && stop.abort('Bye'), row);
    await sync(
      range(1, 3, 'paid'),
      { mode: 'update' },
      { transform, chunkSize: 1, signal: stop.signal },
    );
    let seen: unknown;
    const source = async () => ((seen = (await rows()).join(' ')), []);
    expect(await sync([], { mode: 'update' }, { source })).toMatchObject({
      changed: true,
      counts: { updated: 2 },
    });
    expect(seen).toBe('1,paid 2,paid 3,a');
  });

  test('whole parts are published, and one that is broken, empty or shrunken keeps its old rows', async () => {
    const { sync, rows } = await bench(db, { mode: 'mirror', audit: 'off' });
    const parts = {
      whole: range(1, 200),
      broken: range(201, 203),
      empty: range(204, 205),
      shrunk: range(206, 225),
    };
    await sync(inParts(parts));
    const next = {
      whole: range(10, 200, 'b'),
      broken: range(201, 201, 'b'),
      empty: [],
      shrunk: range(206, 215, 'b'),
    };
    const outcome = await sync(inParts(next, ['broken']));
    expect(outcome).toMatchObject({ status: 'INCOMPLETE', counts: { updated: 191, deleted: 9 } });
    expect(outcome.reason).toMatch(
      /broken.*empty gave no rows.*shrunk would lose 10 of its 20.*force/s,
    );
    expect((await rows()).filter(([id]) => Number(id) > 200)).toEqual(
      range(201, 225).map(Object.values),
    );

    const forced = await sync(
      inParts({ ...next, broken: parts.broken }),
      {},
      { task: { force: true } },
    );
    expect(forced).toMatchObject({ status: 'SUCCESS', counts: { updated: 10, deleted: 12 } });
  });

  test('a part that is no longer listed is guarded as an empty one', async () => {
    const { sync, ids } = await bench(db, { mode: 'mirror' });
    await sync(inParts({ a: range(1, 50), b: range(51, 51) }));
    expect((await sync(inParts({ a: range(1, 50) }))).reason).toContain('b gave no rows');
    expect(await ids()).toHaveLength(51);
    expect((await sync(inParts({ a: range(1, 51) }))).status).toBe('SUCCESS');
    expect((await sync(inParts({ a: range(1, 50) }))).counts.deleted).toBe(1);
  });

  test('in upsert, a source or a part that has always had rows is not fresh with none', async () => {
    const { sync } = await bench(db);
    await sync(range(1, 9));
    expect((await sync([])).status).toBe('SUCCESS');

    const other = await bench(db);
    await other.sync(range(1, 10));
    for (let again = 0; again < 2; again++)
      expect((await other.sync([])).status).toBe('INCOMPLETE');
    expect((await other.sync([], { maxShrink: 1 })).status).toBe('SUCCESS');

    await other.sync(inParts({ a: range(1, 10), b: range(11, 20) }));
    const outcome = await other.sync(inParts({ a: range(1, 10, 'b'), b: [] }));
    expect(outcome).toMatchObject({ status: 'INCOMPLETE', counts: { updated: 10 } });
    expect(outcome.reason).toMatch(/^b gave no rows/);
  });

  test('a backfill deletes nothing and moves no clock', async () => {
    const { sync, ids } = await bench(db, { mode: 'mirror' });
    await sync(range(2, 3), {}, { task: { now: 1000 } });
    const task = { params: { year: 2019 }, backfill: true, now: 2000 };
    const { data } = await sync(range(1, 1), {}, { task });
    expect([await ids(), data!.clocks]).toMatchObject([[1, 2, 3], { readAt: 1000, since: 1000 }]);
  });

  test.each(['mirror', 'upsert'] as const)(
    'in %s, sourceTime goes back with the table',
    async (mode) => {
      const columns = { id: {}, v: { type: 'date', audit: false } } as const;
      const { sync } = await bench(db, { mode, columns, timeColumn: 'v' });
      const days = (...values: string[]) => values.map((v, id) => ({ id, v }));
      await sync(days('2026-01-02', '2020-01-01'));
      expect((await sync(days('2019-01-01', '2020-01-01'))).sourceTime).toBe(Date.UTC(2020, 0, 1));
      expect((await sync(days('2019-01-02', '2020-01-01'))).sourceTime).toBe(Date.UTC(2020, 0, 1));
    },
  );

  test('a preview leaves nothing behind, and counts as the run then does', async () => {
    const { sync, withStore } = await bench(db, { mode: 'mirror', maxShrink: 1 });
    const tables = () => withStore((store) => store.tablesStartingWith(''));
    for (const rows of [
      [...range(1, 3), ...range(1, 1)],
      [...range(2, 2, 'b'), ...range(3, 4)],
    ]) {
      const before = await tables();
      const { counts, preview } = await sync(rows, {}, { task: { preview: true } });
      expect(await tables()).toEqual(before);
      expect((await sync(rows)).counts).toEqual(counts);
      expect([preview!.inserted.length, preview!.deleted.length]).toEqual([
        counts.inserted,
        counts.deleted,
      ]);
    }
  });
}
