// A job's columns are renamed, widened and left.
import type { TableOptions } from '../../../src/job/targets/table';
import { tags } from './family';
import { bench, COLUMNS, range, type NewDatabase } from './harness';
import { blanked, named } from './holding';

const UNCHANGED = { status: 'SUCCESS', changed: false };
const preview = { task: { preview: true } };

export function columnsContract(db: NewDatabase) {
  async function withTable(base: Partial<TableOptions> = {}) {
    const made = await bench(db, { mode: 'mirror', maxShrink: 1, ...base });
    const columnsOf = (table = 'items') =>
      made.withStore(async (store) =>
        (await store.inspect(table))!.columns.map(({ name, type }) => `${name} ${type}`).join(', '),
      );
    return { ...made, columnsOf };
  }
  const renamed = { columns: { id: COLUMNS.id, w: { was: 'v' } } };

  test('was renames a column with no change of rows, and an undo reaches back past it', async () => {
    const { sync, act, sql, columnsOf } = await withTable();
    await sync(range(1, 3));
    const earlier = await sync(range(2, 3, 'b'));
    expect(await sync(range(2, 3, 'b'), renamed, preview)).toMatchObject({
      counts: { unchanged: 2 },
      preview: { newColumns: [], alteredColumns: [{ name: 'w', renamedFrom: 'v' }] },
    });
    expect(await columnsOf()).toBe('id integer, v text');

    const outcome = await sync(range(2, 3, 'b'), renamed);
    expect([outcome, outcome.reason, await columnsOf()]).toMatchObject([
      UNCHANGED,
      undefined,
      'id integer, w text',
    ]);
    expect(
      (
        await sync(
          [
            { id: 2, w: 'c' },
            { id: 3, w: 'b' },
          ],
          renamed,
        )
      ).counts.updated,
    ).toBe(1);
    expect((await act('undo', earlier, renamed)).status).toBe('SUCCESS');
    expect((await sql('SELECT id, w FROM items ORDER BY id')).join(' ')).toBe('1,a 2,a 3,a');
  });

  test('in its own table the application renames the column, and was keeps the history', async () => {
    const { sync, act, sql } = await withTable();
    await sql('CREATE TABLE items (id INT PRIMARY KEY, v TEXT)');
    await sync(range(1, 2));
    const earlier = await sync(range(2, 2, 'b'));
    await expect(sync([], renamed)).rejects.toThrow('rename them yourself');
    await sql('ALTER TABLE items RENAME COLUMN v TO w');
    await act('undo', earlier, renamed);
    expect((await sql('SELECT id, w FROM items ORDER BY id')).join(' ')).toBe('1,a 2,a');
  });

  test('a column that the job has left is reported once, and a preview says so first', async () => {
    const { sync } = await withTable();
    await sync(range(1, 2));
    const fewer = { columns: { id: COLUMNS.id } };
    const reason = expect.stringMatching(/no longer writes v\..*was: 'v'/);
    expect(await sync(range(1, 2), fewer, preview)).toMatchObject({ reason });
    expect(await sync(range(1, 2), fewer)).toMatchObject({ ...UNCHANGED, reason });
    expect((await sync(range(1, 2), fewer)).reason).toBeUndefined();
  });

  const typed = (type: 'integer' | 'number' | 'decimal' | 'text') => ({
    columns: { id: COLUMNS.id, v: { type } },
  });
  const counts = (...values: unknown[]) => values.map((v, at) => ({ id: at + 1, v }));

  test.each(['number', 'decimal', 'text'] as const)(
    'integers are widened to %s in the release, and only what differs changes',
    async (type) => {
      const { sync, act, sql, withStore, columnsOf } = await withTable(typed('integer'));
      const values = async () =>
        (
          await withStore((store) => store.query('SELECT v FROM items ORDER BY id', [], [type]))
        ).join();
      await sync(counts(1, -20, null, 4));
      if (type !== 'text') await sql('CREATE INDEX by_v ON items (v)');
      const earlier = await sync(counts(1, -20, null));
      const wider = counts('1.5', '-20', null);
      expect((await sync(wider, typed(type), preview)).counts).toMatchObject({
        updated: 1,
        unchanged: 2,
      });
      expect(await columnsOf()).toBe('id integer, v integer');

      expect((await sync(wider, typed(type))).counts).toMatchObject({ updated: 1, unchanged: 2 });
      expect([await columnsOf(), await values()]).toEqual([`id integer, v ${type}`, '1.5,-20,']);
      expect(await sync(wider, typed(type))).toMatchObject(UNCHANGED);
      expect((await act('undo', earlier, typed(type))).status).toBe('SUCCESS');
      expect(await values()).toBe('1,-20,,4');
      const isSqlite = await withStore(async ({ kind }) => kind === 'sqlite');
      if (isSqlite) expect(String(await sql('PRAGMA integrity_check'))).toBe('ok');
    },
  );

  test('a held release alters nothing until it is approved', async () => {
    const { sync, act, sql, columnsOf } = await withTable({
      columns: { ...COLUMNS, n: { type: 'integer' } },
    });
    const withN = (rows: { id: number }[]) => rows.map((row) => ({ ...row, n: row.id }));
    const edited = { columns: { ...COLUMNS, m: { was: 'n', type: 'decimal' } } } as const;
    await sync(withN(named(1, 20)));
    const held = await sync(withN(blanked(1, 20)), edited);
    expect([held.publication, await columnsOf()]).toEqual([
      'HELD',
      'id integer, v text, n integer',
    ]);
    expect((await act('approve', held, edited)).counts.updated).toBe(20);
    expect(await columnsOf()).toBe('id integer, v text, m decimal');
    expect(Number(await sql('SELECT sum(m) FROM items'))).toBe(210);
  });

  test("a key is renamed and widened, with its children's, and can then be undone", async () => {
    const children = { tags: { ...tags, options: { ...tags.options, parentKey: undefined } } };
    const { sync, act, sql, columnsOf } = await withTable({ children });
    const rows = (...ids: unknown[]) => ids.map((id) => ({ id, v: 'a', tags: ['t'] }));
    const edited = { key: 'code', columns: { code: { was: 'id', type: 'text' }, v: {} } } as const;
    await sync(rows(1, 2, 3));
    const earlier = await sync(rows(1, 2));
    await expect(sync(rows(1, 2), edited, preview)).rejects.toThrow('A preview changes no table');
    expect((await sync(rows(1, 2, '02'), edited)).counts).toMatchObject({
      inserted: 2,
      updated: 0,
      deleted: 0,
    });
    expect([await columnsOf(), await columnsOf('tags')]).toEqual([
      'code text, v text',
      'code text, tag text',
    ]);
    expect((await act('undo', earlier, edited)).status).toBe('SUCCESS');
    for (const table of ['items', 'tags'])
      expect((await sql(`SELECT code FROM ${table} ORDER BY code`)).flat()).toEqual([
        '1',
        '2',
        '3',
      ]);
  });

  test("integers that a number would round, or that are another job's, are not widened", async () => {
    const { sync, columnsOf } = await withTable(typed('integer'));
    await sync(counts(2n ** 53n + 1n));
    expect((await sync(counts(1.5), typed('number'))).reason).toMatch(
      /9007199254740993.*'decimal'/,
    );
    const other = { task: { job: { name: 'other', path: '/other' } } };
    expect((await sync(counts('x'), { ...typed('text'), mode: 'upsert' }, other)).reason).toContain(
      'integers of items',
    );
    expect(await columnsOf()).toBe('id integer, v integer');
  });

  test('a value that a trigger rewrites is no change, until the source changes it', async () => {
    const { url, sync, sql, rows } = await withTable();
    await sql('CREATE TABLE items (id INT PRIMARY KEY, v VARCHAR(20), writes INT DEFAULT 0)');
    for (const statement of upperCasing(url)) await sql(statement);
    await sync(named(1, 30));
    expect(await sync(named(1, 30))).toMatchObject({ ...UNCHANGED, counts: { unchanged: 30 } });
    const changed = await sync([...named(1, 1, 'other'), ...named(2, 30)]);
    expect(changed.counts).toMatchObject({ updated: 1, unchanged: 29 });
    expect((await rows()).slice(0, 2).join(' ')).toBe('1,OTHER 1 2,NAME 2');
    expect(Number(await sql('SELECT sum(writes) FROM items'))).toBe(31);
  });
}

/** Triggers that upper-case `v`, and count the writes of each row. */
function upperCasing(url: string) {
  const triggers = (make: (event: string) => string) =>
    ['INSERT', 'UPDATE'].map((event) => `CREATE TRIGGER upper_${event} ${make(event)}`);
  if (url.startsWith('sqlite')) {
    return triggers(
      (event) => `AFTER ${event} ON items WHEN new.v <> upper(new.v)
        BEGIN UPDATE items SET v = upper(v), writes = writes + 1 WHERE id = new.id; END`,
    );
  }
  if (!url.startsWith('postgres')) {
    return triggers(
      (event) =>
        `BEFORE ${event} ON items FOR EACH ROW SET new.v = upper(new.v), new.writes = new.writes + 1`,
    );
  }
  return [
    `CREATE FUNCTION upper_v() RETURNS trigger LANGUAGE plpgsql AS
     'BEGIN new.v = upper(new.v); new.writes = new.writes + 1; RETURN new; END'`,
    ...triggers((event) => `BEFORE ${event} ON items FOR EACH ROW EXECUTE FUNCTION upper_v()`),
  ];
}
