import { changes } from '../../../src';
import { table, type TableOptions } from '../../../src/job/targets/table';
import { QuotaError } from '../../../src/requests/errors';
import { bench, COLUMNS, following, range, type NewDatabase } from './harness';

const as = (name: string, task = {}) => ({ task: { job: { name, path: '/j' }, ...task } });

/** A job that follows `items` deletes the rows that it no longer gives, and no others. */
export function followersContract(db: NewDatabase) {
  async function followed(options: Partial<TableOptions> = {}) {
    const store = await bench(db, { mode: 'mirror', maxShrink: 1, audit: 'off' });
    const own = { key: 'id', columns: COLUMNS, maxShrink: 1, audit: 'off', ...options } as const;
    const follow = (transform?: any, { name = 'follower', ...task }: any = {}, more = {}) => {
      const job = { source: changes('items'), target: table('copied', { ...own, ...more }) };
      return store.sync([], {}, { ...job, transform, maxRejectedRatio: 1, ...as(name, task) });
    };
    const copy = async () =>
      (await store.sql('SELECT id, v FROM copied ORDER BY id, v'))
        .map((row) => row.join(''))
        .join(' ');
    return { ...store, follow, copy };
  }
  const only = (v: string) => (change: any) =>
    change.after?.v !== v && change.after ? null : change;

  test("reading every row, it deletes its own and leaves another job's and the application's", async () => {
    const { sync, sql, follow, copy } = await followed();
    await sync(range(1, 3));
    await follow();
    const target = table('copied', { key: 'id', columns: COLUMNS });
    await sync(range(7, 7, 'j'), {}, { target, ...as('other') });
    await sql("INSERT INTO copied (id, v) VALUES (9, 'app')");
    await sync(range(1, 2), { keepChanges: false });
    const { status, reason } = await follow();
    expect([status, await copy()]).toEqual(['SUCCESS', '1a 2a 7j 9app']);
    expect(reason).toContain('copied keeps 2 rows that this job is not known to have written');
  });

  test('an edit that drops most rows is held', async () => {
    const { sync, follow, sql } = await followed({ maxShrink: 0.1 });
    await sync([...range(1, 30), ...range(31, 40, 'b')]);
    await follow();
    const held = await follow(only('b'));
    expect([held.status, held.publication]).toEqual(['INCOMPLETE', 'HELD']);
    const target = table('copied', { key: 'id', columns: COLUMNS });
    await sync(
      [],
      {},
      { target, ...as('follower', { action: { type: 'approve', run: held.run } }) },
    );
    expect(Number(await sql('SELECT count(*) FROM copied'))).toBe(10);
  });

  test('a row that is filtered out goes, and a row of that key that others wrote stays', async () => {
    const { sync, sql, follow, copy } = await followed();
    const keepA = only('a');
    await sync([...range(1, 2), ...range(3, 3, 'b')]);
    await follow(keepA);
    await sync([...range(1, 1), ...range(2, 3, 'b')]);
    expect([(await follow(keepA)).counts.deleted, await copy()]).toEqual([1, '1a']);
    await sql("INSERT INTO copied (id, v) VALUES (2, 'app'), (3, 'app')");
    await sync([...range(1, 1), ...range(2, 2, 'c')]);
    await follow(keepA);
    expect(await copy()).toBe('1a 2app 3app');
  });

  test('a row that moves between two followers of one table ends with the right one', async () => {
    const { sync, follow, copy } = await followed();
    const [north, south] = [only('n'), only('s')];
    const both = async () => {
      await follow(south, { name: 'south' });
      return follow(north, { name: 'north' });
    };
    await sync([...range(1, 2, 'n'), ...range(3, 3, 's')]);
    await both();
    await sync([...range(1, 1, 'n'), ...range(2, 3, 's')]);
    await both();
    expect(await copy()).toBe('1n 2s 3s');
    await sync([...range(1, 1, 'n'), ...range(2, 2, 'x'), ...range(3, 3, 's')]);
    expect([(await both()).reason, await copy()]).toEqual([undefined, '1n 3s']);
  });

  test('a key that is made of a changed column goes with the last row that gave it', async () => {
    const { sync, follow, copy } = await followed({ key: 'v' });
    const long = 'x'.repeat(150);
    const slug = (change: any) => (change.after ? { id: 0, v: `/${change.after.v}` } : change);
    const after = async (...values: (string | null)[]) => {
      await sync(values.flatMap((v, id) => (v ? { id, v } : [])));
      await follow(slug);
      return copy();
    };
    expect(await after('a', 'a', long)).toBe(`0/a 0/${long}`);
    expect(await after('b', 'a', 'c')).toBe('0/a 0/b 0/c');
    expect(await after('b', 'b', null)).toBe('0/b');
  });

  test('a rejected change, and a delete that the transform keeps back, leave the row', async () => {
    const { sync, follow, copy } = await followed();
    const picky = ({ after }: any, { reject }: any) => (after?.v === 'bad' ? reject('No.') : after);
    await sync(range(1, 3));
    await follow(picky);
    await sync([...range(1, 1, 'b'), ...range(2, 2, 'bad')]);
    await follow(picky);
    expect(await copy()).toBe('1b 2a 3a');
    await follow(picky, { full: true });
    expect(await copy()).toBe('1b 2a');
  });

  test('after an undo of its own it comes to the same rows again, and a preview changes nothing', async () => {
    const { sync, follow, copy } = await followed({ key: 'v' });
    await sync([{ id: 1, v: 'a' }]);
    await follow();
    await sync([{ id: 1, v: 'b' }]);
    expect((await follow(undefined, { preview: true })).counts).toMatchObject({ deleted: 1 });
    const { run } = await follow();
    await follow(undefined, { action: { type: 'undo', run } });
    expect(await copy()).toBe('1a');
    expect([(await follow()).counts.read, await copy()]).toEqual([1, '1b']);
  });

  test.each([
    ['a quota parks it', {}, new QuotaError('No calls are left.')],
    ["it fails under publish: 'partial'", { publish: 'partial' }, new Error('It broke.')],
  ] as const)('a row that is deleted while %s in its first chunk goes', async (_, more, error) => {
    const { sync, follow, copy } = await followed(more);
    let calls = 2;
    const paid = async (change: any) => {
      if (change.after && calls-- <= 0) throw error;
      return change;
    };
    await sync(range(1, 4));
    expect((await follow(paid)).status).not.toBe('SUCCESS');
    await sync(range(2, 4));
    calls = 2;
    expect([(await follow(paid)).status, await copy()]).toEqual(['SUCCESS', '2a 3a 4a']);
    expect((await follow(paid)).counts.read).toBe(0);
  });

  test('a cursor job reads again when the application deletes one of its rows and adds its own', async () => {
    const { sync, sql, ids } = await bench(db);
    const run = () => sync(following(range(1, 3)));
    await run();
    await sql("INSERT INTO items (id, v) VALUES (8, 'app')");
    expect((await run()).counts.read).toBe(0);
    await sql('DELETE FROM items WHERE id = 2');
    await sql("INSERT INTO items (id, v) VALUES (9, 'app')");
    expect((await run()).reason).toContain('items has lost 1 row that this job delivered');
    expect([await ids(), (await run()).counts.read]).toEqual([[1, 2, 3, 8, 9], 0]);
  });

  test('so does a job that asks with `since`, and only once for a row that its source has lost too', async () => {
    const { sync, sql } = await bench(db);
    let rows = range(1, 3);
    const source = ({ since }: any) => (since ? [] : rows);
    const read = async () => (await sync([], {}, { source, task: { since: 1 } })).counts.read;
    expect([await read(), await read()]).toEqual([3, 0]);
    rows = range(1, 2);
    await sql('UPDATE items SET id = 9 WHERE id = 3');
    expect([await read(), await read()]).toEqual([2, 0]);
  });

  test("another job's undo of a row that it delivered too is a loss, and that job's delete is none", async () => {
    const { sync, act, ids } = await bench(db);
    const log = range(1, 1);
    const run = () => sync(following(log), {}, as('cursor'));
    await run();
    const added = await sync(range(2, 3));
    log.push(...range(2, 2));
    await run();
    await act('undo', added);
    expect([(await run()).counts.inserted, await ids()]).toEqual([1, [1, 2]]);
    await sync(range(1, 1), { mode: 'mirror', maxShrink: 1 });
    expect([(await run()).counts.read, await ids()]).toEqual([0, [1]]);
  });

  test('keys of every type, in any order of columns, are found again', async () => {
    const key = {
      ...{ t: ['text', 'é,"x"'], i: ['integer', '9007199254740993'], n: ['number', '0.1'] },
      ...{ d: ['decimal', '1.50'], day: ['date', '2026-03-01'], b: ['boolean', 'true'] },
      at: ['timestamp', '2026-03-01T10:00:00.120Z'],
    };
    const each = (pick: (pair: string[]) => unknown): any =>
      Object.fromEntries(Object.entries(key).map(([name, pair]) => [name, pick(pair)]));
    const options = { key: Object.keys(key), columns: each(([type]) => ({ type })) };
    const { sync, sql } = await bench(db, options);
    const row = each(([, value]) => value);
    const log = [row];
    await sync(following(log));
    log.push({ ...row, t: 'y'.repeat(250) });
    await sync(following(log));
    expect((await sync(following(log))).counts.read).toBe(0);
    const target = table('copied', options);
    const follow = () => sync([], {}, { source: changes('items'), target, ...as('follower') });
    await follow();
    await sync(log.slice(1), { mode: 'mirror', maxShrink: 1 });
    expect((await follow()).counts.deleted).toBe(1);
    await sql("UPDATE copied SET t = 'z'");
    expect((await follow()).reason).toContain('lost 1 row');
  });
}
