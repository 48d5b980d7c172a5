import { bench, following, range, type NewDatabase } from './harness';

export const named = (from: number, to: number, prefix = 'name') =>
  range(from, to).map(({ id }) => ({ id, v: `${prefix} ${id}` }));
export const blanked = (from: number, to: number) => range(from, to, '');

export function holdingContract(db: NewDatabase) {
  async function withHold(options = {}) {
    const store = await bench(db, { mode: 'mirror', ...options });
    await store.sync(named(1, 20), {}, { task: { now: 1000 } });
    const before = await store.rows();
    const held = await store.sync(blanked(1, 21), {}, { task: { now: 2000 } });
    return { ...store, before, held };
  }
  const fates = ({ data }: { data?: any }) =>
    data.releases.map((record: any) => record.publication);

  test('a held release changes nothing, and an approval publishes it as of when it was read', async () => {
    const { act, sql, rows, before, held, workTables } = await withHold();
    expect(held).toMatchObject({
      ...{ status: 'INCOMPLETE', publication: 'HELD', changed: false },
      counts: { read: 21, inserted: 0, updated: 0 },
      findings: [{ kind: 'EMPTIED', column: 'v' }],
      data: { clocks: { readAt: 1000 }, held: { run: held.run } },
    });
    expect(await rows()).toEqual(before);

    // It is planned again, against the table as it is by then.
    await sql('DELETE FROM items WHERE id = 1');
    const approval = await act('approve', held, {}, { now: 3000 });
    expect(approval).toMatchObject({
      ...{ status: 'SUCCESS', publication: 'PUBLISHED', readAt: 2000 },
      counts: { inserted: 2, updated: 19 },
      data: { clocks: { readAt: 2000, since: 2000, changedAt: 3000 } },
    });
    expect([fates(approval), await workTables()]).toEqual([Array(3).fill('PUBLISHED'), []]);
    await expect(act('approve', held)).rejects.toThrow('no longer held');
  });

  test('a later wrong pass leaves the hold in place, one with params too, and a good one supersedes it', async () => {
    const { sync, held, workTables } = await withHold();
    const again = await sync(blanked(1, 20));
    expect(again).toMatchObject({
      status: 'INCOMPLETE',
      data: { held: { run: held.run, changes: { inserted: 0, updated: 20 } } },
    });
    expect([again.publication, again.reason]).toEqual([
      undefined,
      expect.stringContaining(`run ${held.run.id}`),
    ]);
    expect((await sync(named(1, 20), {}, { task: { params: { a: 1 } } })).data!.held).toBeDefined();

    const corrected = await sync(named(1, 20));
    expect([corrected.status, fates(corrected)]).toEqual(['SUCCESS', ['PUBLISHED', 'SUPERSEDED']]);
    expect(await workTables()).toEqual([]);
  });

  test('force publishes what is found, and supersedes the hold', async () => {
    const { sync } = await withHold();
    const forced = await sync(blanked(1, 20), {}, { task: { force: true } });
    expect(forced).toMatchObject({ status: 'SUCCESS', findings: [{ kind: 'EMPTIED' }] });
    expect(fates(forced)).toEqual(['PUBLISHED', 'SUPERSEDED', 'PUBLISHED']);
  });

  test("`audit: 'warn'` publishes with its findings, but for a table that shrinks", async () => {
    const { sync, held } = await withHold({ audit: 'warn' });
    expect(held).toMatchObject({ publication: 'PUBLISHED', findings: [{ kind: 'EMPTIED' }] });
    expect((await sync(blanked(1, 10))).publication).toBe('HELD');
  });

  test('discarding what a cursor gave moves the cursor past it', async () => {
    const { sync, act, rows, workTables } = await bench(db);
    const log = named(1, 20);
    await sync(following(log));
    const before = await rows();
    log.push(...blanked(1, 20));
    const held = await sync(following(log));
    expect(held.data!.held).toMatchObject({ incremental: true });
    expect(fates(await act('discard', held))).toEqual(['PUBLISHED', 'DISCARDED']);
    expect((await sync(following(log))).counts.read).toBe(0);
    expect([await rows(), await workTables()]).toEqual([before, []]);
  });
}
