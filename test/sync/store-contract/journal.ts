import fc from 'fast-check';
import { changes } from '../../../src';
import { DAY } from '../../../src/job/duration';
import { describeTable } from '../../../src/job/targets/describe';
import { table } from '../../../src/job/targets/table';
import type { ChangesRequest } from '../../../src/protocol/changes';
import { tableChanges } from '../../../src/reading/journal/changes';
import { bench, breaking, COLUMNS, range, type NewDatabase } from './harness';
import { blanked, named } from './holding';

export function journalContract(db: NewDatabase) {
  async function journaled(options = {}) {
    const store = await bench(db, { mode: 'mirror', maxShrink: 1, ...options });
    const jobs = [
      { name: 'items', table: describeTable(table('items', { key: 'id', columns: COLUMNS })) },
    ];
    const page = (request: Partial<ChangesRequest> = {}) =>
      store.withStore((reader) =>
        tableChanges(reader, { jobs, publicOnly: false, first: 1000, ...request }),
      );
    const told = async (request?: Partial<ChangesRequest>) =>
      (await page(request)).changes.map(
        ({ op, key, before, after }) => `${op} ${key.id} ${before?.v ?? '-'}>${after?.v ?? '-'}`,
      );
    /** Runs a job that follows `items`. */
    const follow = (target: any, rest = {}, task = {}) =>
      store.sync(
        [],
        {},
        {
          source: changes('items'),
          target,
          ...rest,
          task: { job: { name: 'follower', path: '/f' }, ...task },
        },
      );
    const copy = () =>
      store.withStore((reader) =>
        reader.query('SELECT id, v FROM copied ORDER BY id', [], ['integer', 'text']),
      );
    const journalSize = () =>
      store.withStore(async (reader) => {
        const [name] = await reader.tablesStartingWith('freshet_journal_');
        return Number(await store.sql(`SELECT count(*) FROM ${name}`));
      });
    return { ...store, journalSize, page, told, follow, copy };
  }
  const COPY = table('copied', { key: 'id', columns: COLUMNS, maxShrink: 1, audit: 'off' });
  const at = (now: number) => ({ task: { now } });

  test('changes come by run, by row, by time and by kind, and page by page', async () => {
    const { sync, page, told } = await journaled();
    await sync(range(1, 3), {}, at(1000));
    const second = await sync([...range(2, 2, 'b'), ...range(3, 4)], {}, at(2000));
    await sync(range(2, 4, 'c'), {}, at(3000));
    const ofSecond = ['UPDATE 2 a>b', 'INSERT 4 ->a', 'DELETE 1 a>-'];
    const ofThird = ['UPDATE 2 b>c', 'UPDATE 3 a>c', 'UPDATE 4 a>c'];
    expect(await told({ run: { ...second.run, job: 'items' } })).toEqual(ofSecond);
    expect(await told({ since: 2001 })).toEqual(ofThird);
    expect(await told({ key: { id: 2 } })).toEqual([ofSecond[0], ofThird[0]]);
    expect(await told({ op: 'DELETE' })).toEqual([ofSecond[2]]);
    expect(await told({ column: 'id' })).toEqual(ofSecond.slice(1));
    await expect(page({ key: { v: 'a' } })).rejects.toThrow('key must have');

    for (const limit of [{ first: 1 }, { first: 3 }, { mostBytes: 1 }]) {
      const ids = [];
      for (let after, more = true; more;) {
        const next = await page({ ...limit, after });
        expect(next.changes.length).toBe(limit.first ?? 1);
        ids.push(...next.changes.map(({ key }) => key.id));
        [after, more] = [next.endCursor!, next.hasNextPage];
      }
      expect(ids).toEqual([2, 4, 1, 2, 3, 4]);
    }
  });

  test("a held run shows what it would change, but not to the public, and nobody sees the application's columns", async () => {
    const { sync, sql, page, told } = await journaled();
    await sql("CREATE TABLE items (id INT PRIMARY KEY, v TEXT, secret VARCHAR(9) DEFAULT 'own')");
    await sync(named(1, 20));
    const run = { ...(await sync(blanked(2, 21))).run, job: 'items', held: true };
    const held = await told({ run });
    expect([held.length, held[0], ...held.slice(-2)]).toEqual([
      21,
      'UPDATE 2 name 2>-',
      'INSERT 21 ->-',
      'DELETE 1 name 1>-',
    ]);
    expect(await told({ run, publicOnly: true })).toEqual([]);
    expect((await page()).changes[0]!.after).toEqual({ id: 1, v: 'name 1' });
    expect((await page({ publicOnly: true })).changes[0]!.after).toEqual({ id: 1, v: 'name 1' });
  });

  test('a reader behind a gap is told so, and one that had read all that was pruned is not', async () => {
    const { sync, sql, page, told } = await journaled({ keepChanges: '1d' });
    await sync(range(1, 2), {}, at(0));
    await sync(range(1, 2, 'b'), {}, at(1));
    const [behind, current] = (await page()).changes.map(({ cursor }) => cursor);
    await sync(range(1, 2, 'c'), {}, at(2 * DAY));
    await expect(page({ after: behind })).rejects.toThrow('pruned');
    await expect(page({ since: 0 })).rejects.toThrow('pruned');
    expect(await told({ after: current })).toEqual(['UPDATE 1 b>c', 'UPDATE 2 b>c']);

    const { endCursor } = await page();
    await sql('DROP TABLE items');
    await sync(range(1, 1), {}, at(2 * DAY));
    await expect(page({ after: endCursor! })).rejects.toThrow('made the table anew');
  });

  test.each(['1h', false] as const)(
    'changes go at the next run once keepChanges is %s',
    async (keepChanges) => {
      const { sync, act, told, journalSize } = await journaled();
      await sync(range(1, 2), {}, at(0));
      await sync(range(1, 2, 'b'), {}, at(1));
      const last = await sync(range(1, 2, 'c'), {}, at(2));
      await sync(range(1, 2, 'c'), {}, at(DAY));
      expect(await journalSize()).toBe(8);
      await sync(range(1, 2, 'c'), { keepChanges }, at(DAY));
      expect([await told(), await journalSize()]).toEqual([[], 0]);
      await expect(act('undo', last)).rejects.toThrow('keepChanges');
    },
  );

  test("each job of a table keeps its changes for its own time, and the others' stay", async () => {
    const { sync, act, journalSize } = await journaled();
    const shop = (name: string, v: string, now: number, options = {}) =>
      sync(
        range(1, 2, v),
        { scope: { shop: name }, ...options },
        { task: { now, job: { name, path: '/j' } } },
      );
    for (const name of ['long', 'short']) await shop(name, 'a', 0);
    const kept = await shop('long', 'b', 1);
    await shop('short', 'b', 2);
    const before = await journalSize();
    await shop('short', 'b', DAY, { keepChanges: '1h' });
    expect([before, await journalSize()]).toEqual([10, 4]);
    const undo = await act(
      'undo',
      kept,
      { scope: { shop: 'long' } },
      { job: { name: 'long', path: '/j' }, now: DAY },
    );
    expect(undo.counts.updated).toBe(2);
  });

  test('a layout is kept once, and goes with the last release that used it', async () => {
    const wide = Object.fromEntries(range(1, 40).map(({ id }) => [`column_${id}`, {}]));
    const { sync, sql } = await journaled({ columns: { ...COLUMNS, ...wide } });
    const rows = (v: string) =>
      range(1, 1, v).map((row) => ({
        ...row,
        ...Object.fromEntries(Object.keys(wide).map((name) => [name, 'x'])),
      }));
    for (const [now, v] of [...'abcd'].entries()) await sync(rows(v), {}, at(now));
    const layouts = async () => Number(await sql('SELECT count(*) FROM freshet_layouts'));
    expect(Number(await sql('SELECT max(length(details)) FROM freshet_releases'))).toBeLessThan(
      600,
    );
    expect(await layouts()).toBe(2);
    await sync(rows('d'), {}, at(60 * DAY));
    expect(await layouts()).toBe(1);
  });

  test('a follower gets every row once, then what changed, and starts afresh behind a gap', async () => {
    const { sync, follow } = await journaled();
    const calls: string[] = [];
    const target = {
      open: ({ afresh }: any) => calls.push(afresh ? 'afresh' : 'on'),
      write: (rows: any[]) => calls.push(...rows.map(({ op, key }) => `${op} ${key.id}`)),
    };
    await sync(range(1, 2));
    expect((await follow(target)).reason).toContain('Every row');
    await sync(range(2, 2, 'b'));
    await follow(target);
    await follow(target);
    await sync(range(2, 2, 'c'), { keepChanges: false });
    expect((await follow(target)).reason).toContain('keepChanges: false');
    expect(calls.join()).toBe('afresh,INSERT 1,INSERT 2,on,UPDATE 2,DELETE 1,on,afresh,INSERT 2');
  });

  test('a follower that writes the table it follows is fed only the columns that it names', async () => {
    const columns = { ...COLUMNS, w: {} };
    const { sync, sql, follow } = await journaled({ columns });
    await sql('CREATE TABLE items (id INT PRIMARY KEY, v TEXT, w TEXT, looked TEXT)');
    const asked: number[] = [];
    const transform = ({ op, after }: any) =>
      op === 'DELETE' ? null : (asked.push(after.id), { id: after.id, looked: after.v });
    const target = table('items', { key: 'id', mode: 'update', columns: { id: {}, looked: {} } });
    const geocode = () =>
      follow(target, { source: changes('items', { columns: ['v'] }), transform });
    await sync([1, 2, 3].map((id) => ({ id, v: 'a', w: 'a' })));
    await geocode();
    await sync([
      { id: 1, v: 'a', w: 'b' },
      { id: 2, v: 'b', w: 'a' },
    ]);
    await geocode();
    expect((await geocode()).counts.read).toBe(0);
    expect([asked, String(await sql('SELECT looked FROM items ORDER BY id'))]).toEqual([
      [1, 2, 3, 2],
      'a,b',
    ]);
  });

  test('after any mix of runs, the journal replays to the table, an undo restores it, and a follower equals it', async () => {
    const { sync, act, rows, page, follow, copy } = await journaled({ keepChanges: '1d' });
    const edits = fc.array(fc.record({ id: fc.nat(24), v: fc.constantFrom('x', 'y', undefined) }), {
      maxLength: 4,
    });
    const step = fc.oneof(
      {
        weight: 4,
        arbitrary: fc.record({ kind: fc.constantFrom('publish', 'publish', 'kill'), edits }),
      },
      {
        weight: 5,
        arbitrary: fc.record({
          kind: fc.constantFrom('hold', 'approve', 'undo', 'prune', 'follow', 'follow'),
          back: fc.nat(2),
        }),
      },
    );
    let now = 0;
    await sync(named(0, 24), {}, at(now));
    let replayed = new Map((await rows()) as [number, unknown][]);
    let cursor: string | undefined;
    let held: any;
    const undoable: { outcome: any; before: unknown }[] = [];
    const seen = new Set<string>();

    const check = fc.asyncProperty(step, async (next: any) => {
      const before = await rows();
      const current = new Map(before as [number, string][]);
      let outcome: any;
      if (next.edits) {
        for (const { id, v } of next.edits)
          void (v ? current.set(id, `${v} ${id}`) : current.delete(id));
        const source = [...current].map(([id, v]) => ({ id, v }));
        outcome = await sync(
          next.kind === 'kill'
            ? (request) => breaking(source, 5, 10)({ ...request, position: undefined })
            : source,
          {},
          at(++now),
        );
      } else if (next.kind === 'hold') {
        const isBlank = before.filter(([, v]) => v === null).length > before.length / 2;
        outcome = await sync(isBlank ? named(0, 24) : blanked(0, 24), {}, at(++now));
        if (outcome.publication === 'HELD') held = outcome;
      } else if (next.kind === 'approve' && held)
        outcome = await act('approve', held, {}, { now: ++now });
      else if (next.kind === 'undo' && undoable.length > next.back) {
        const target = undoable.at(-1 - next.back)!;
        outcome = await act('undo', target.outcome, {}, { now: ++now });
        expect(await rows()).toEqual(target.before);
      } else if (next.kind === 'prune') {
        outcome = await sync(
          before.map(([id, v]) => ({ id, v })),
          {},
          at((now += 2 * DAY)),
        );
        undoable.length = 0;
      } else if (next.kind === 'follow') {
        const { reason = '' } = await follow(COPY, {}, { now });
        seen.add(/fallen behind/.test(reason) ? 'fell behind' : 'followed');
        expect(await copy()).toEqual(before);
      }
      if (outcome) seen.add(next.kind);
      if (outcome && !outcome.data.held) held = undefined;
      if (outcome?.changed) undoable.push({ outcome, before });

      const { changes: news, endCursor } = await page({ after: cursor });
      for (const { key, before: old, after } of news) {
        expect(old && old.v).toEqual(replayed.get(key.id as number) ?? null);
        void (after ? replayed.set(key.id as number, after.v) : replayed.delete(key.id as number));
      }
      cursor = endCursor ?? undefined;
      replayed = new Map([...replayed].sort((a, b) => a[0] - b[0]));
      expect([...replayed]).toEqual(await rows());
    });
    await fc.assert(check, { seed: 3, numRuns: 70, endOnFailure: true });
    expect([...seen].sort()).toEqual([
      'approve',
      'fell behind',
      'followed',
      'hold',
      'kill',
      'prune',
      'publish',
      'undo',
    ]);
  }, 180_000);
}
