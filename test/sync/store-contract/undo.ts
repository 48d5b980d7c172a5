import { serialKey } from './application';
import { bench, COLUMNS, following, range, type NewDatabase } from './harness';
import { blanked, named } from './holding';

export function undoContract(db: NewDatabase) {
  const force = { task: { force: true } };
  const fates = ({ data }: { data?: any }) =>
    data.releases.map((record: any) => record.publication);

  test("rows come back whole in the application's table, and what others changed is left alone", async () => {
    const { url, sync, act, sql } = await bench(db, { mode: 'mirror', maxShrink: 1 });
    await sql(
      `CREATE TABLE items (serial ${serialKey(url)}, id INT UNIQUE, v TEXT, mine VARCHAR(9))`,
    );
    const all = async () =>
      (await sql('SELECT serial, id, v, mine FROM items ORDER BY id')).join(' ');
    await sync(range(1, 5));
    await sql("UPDATE items SET mine = 'own'");
    const wrong = await sync([...range(3, 5, 'b'), ...range(6, 6)]);
    await sync([...range(2, 5, 'c'), ...range(6, 6)]);
    await sql("UPDATE items SET mine = 'newer' WHERE id = 4");
    await sql("UPDATE items SET v = 'by hand' WHERE id = 5");
    const before = await all();

    const expected = { status: 'PARTIAL', reason: expect.stringMatching(/Left alone.*id=5/) };
    const foreseen = await act('undo', wrong, {}, { preview: true });
    expect([foreseen, await all()]).toMatchObject([expected, before]);
    const undo = await act('undo', wrong);
    expect(undo).toMatchObject({ ...expected, counts: foreseen.counts });
    expect(await all()).toBe('1,1,a,own 2,2,a,own 3,3,a,own 4,4,a,newer 5,5,by hand,own');
    expect(fates(undo)).toEqual(['PUBLISHED', 'UNDONE', 'UNDONE', 'PUBLISHED']);
    const leftAlone = ({ data }: { data?: any }) =>
      data.releases.map((record: any) => record.leftAlone ?? 0);
    expect(leftAlone(undo)).toEqual([0, 1, 1, 1]);

    const redo = await act('undo', undo);
    expect(await all()).toBe(before);
    expect(fates(redo)).toEqual(['PUBLISHED', 'PUBLISHED', 'PUBLISHED', 'UNDONE', 'PUBLISHED']);
    expect(leftAlone(redo)).toEqual([0, 0, 0, 0, 0]);
  });

  test('a row comes back with a column that was added since, or with its default', async () => {
    const { sync, act, sql } = await bench(db, { mode: 'mirror', maxShrink: 1 });
    await sql('CREATE TABLE items (id INT PRIMARY KEY, v TEXT, mine VARCHAR(9))');
    await sync(range(1, 4));
    const wrong = await sync(range(2, 4, 'b'));
    await sql("ALTER TABLE items ADD COLUMN later VARCHAR(9) NOT NULL DEFAULT 'none'");
    await sql("UPDATE items SET mine = 'newer', later = 'filled'");
    await sync(range(3, 4, 'b'));
    expect((await act('undo', wrong)).status).toBe('SUCCESS');
    expect((await sql('SELECT id, v, mine, later FROM items ORDER BY id')).join(' ')).toBe(
      '1,a,,none 2,a,newer,filled 3,a,newer,filled 4,a,newer,filled',
    );
  });

  test('a column that the job took on later goes back to what the application had there', async () => {
    const { sync, act, sql } = await bench(db, { mode: 'mirror', maxShrink: 1 });
    await sql('CREATE TABLE items (id INT PRIMARY KEY, v TEXT)');
    await sync(range(1, 2));
    const wrong = await sync(range(1, 2, 'b'));
    await sql("ALTER TABLE items ADD COLUMN w VARCHAR(9) DEFAULT 'own'");
    const rows = ['job', 'own'].map((w, at) => ({ id: at + 1, v: 'b', w }));
    await sync(rows, { columns: { ...COLUMNS, w: {} } });
    expect((await act('undo', wrong)).status).toBe('SUCCESS');
    expect((await sql('SELECT id, v, w FROM items ORDER BY id')).join(' ')).toBe('1,a,own 2,a,own');
  });

  test("a row that an undo brought back keeps the application's later edits through the next", async () => {
    const { sync, act, sql } = await bench(db, { mode: 'mirror', maxShrink: 1 });
    await sql('CREATE TABLE items (id INT PRIMARY KEY, v TEXT, mine VARCHAR(9))');
    await sync(range(1, 2));
    const wrong = await sync(range(1, 2, 'b'));
    await act('undo', await sync(range(2, 2, 'b')));
    await sql("UPDATE items SET mine = 'own'");
    await act('undo', wrong);
    expect((await sql('SELECT id, v, mine FROM items ORDER BY id')).join(' ')).toBe(
      '1,a,own 2,a,own',
    );
  });

  test('a row comes back whole after the application has widened its columns', async () => {
    const { url, sync, act, sql } = await bench(db, { mode: 'mirror', maxShrink: 1 });
    const create = (id: string, v: string, mine: string) =>
      sql(`CREATE TABLE items (id ${id} PRIMARY KEY, v ${v}, mine ${mine})`);
    await create('INT', 'VARCHAR(3)', 'INT');
    await sync(range(1, 3));
    await sql('UPDATE items SET mine = 10 * id');
    const wrong = await sync(range(2, 3, 'b'));
    if (url.startsWith('sqlite')) {
      await sql('ALTER TABLE items RENAME TO narrow');
      await create('BIGINT', 'VARCHAR(30)', 'TEXT');
      await sql('INSERT INTO items SELECT * FROM narrow');
    } else {
      const widen = url.startsWith('postgres') ? 'ALTER $1 TYPE $2' : 'MODIFY $1 $2';
      await sql(
        `ALTER TABLE items ${'id BIGINT, v VARCHAR(30), mine TEXT'.replace(/(\w+) ([^,]+)/g, widen)}`,
      );
    }
    await sync(range(3, 3, 'longer'));
    expect((await act('undo', wrong)).status).toBe('SUCCESS');
    expect(await sql('SELECT v, mine FROM items ORDER BY id')).toEqual(
      ['10', '20', '30'].map((mine) => ['a', mine]),
    );
  });

  test('every type comes back value for value, and a marked row is unmarked', async () => {
    const types = ['text', 'integer', 'number', 'boolean', 'date', 'timestamp', 'json'] as const;
    const columns = { id: {}, ...Object.fromEntries(types.map((type) => [`a_${type}`, { type }])) };
    const { sync, act, sql } = await bench(db, {
      mode: 'mirror',
      maxShrink: 1,
      columns,
      missing: { set: { gone: true } },
    });
    const rowOf = (id: string, values: unknown[]) => ({
      id,
      ...Object.fromEntries(types.map((type, at) => [`a_${type}`, values[at] ?? null])),
    });
    const hard = [
      ' é\t',
      9007199254740993n,
      0.1 + 0.2,
      false,
      '2026-02-28',
      '2026-03-04T05:06:07.089Z',
      'null',
    ];
    await sync([rowOf('a', hard), rowOf('b', []), rowOf('c', hard)]);
    const before = await sql('SELECT * FROM items ORDER BY id');
    const wrong = await sync([rowOf('a', []), rowOf('b', hard)]);
    expect((await act('undo', wrong)).counts.updated).toBe(3);
    expect(await sql('SELECT * FROM items ORDER BY id')).toEqual(before);
  });

  test('the clocks and the cursor go back, and what was undone is held when it comes again', async () => {
    const { sync, act } = await bench(db);
    const log = named(1, 20);
    await sync(following(log), {}, { task: { now: 1000 } });
    log.push(...named(1, 3, 'wrong'));
    const wrong = await sync(following(log), {}, { task: { now: 2000 } });
    const undo = await act('undo', wrong, {}, { now: 3000 });
    expect(undo.data!.clocks).toMatchObject({ readAt: 1000, since: 1000, changedAt: 3000 });
    expect(await sync(following(log))).toMatchObject({
      publication: 'HELD',
      findings: [{ kind: 'REPEATED' }],
    });
    log.push(...named(1, 3, 'right'));
    expect(await sync(following(log))).toMatchObject({
      publication: 'PUBLISHED',
      counts: { read: 6, updated: 3 },
    });
  });

  test('an approved release is undone by the run that was held, and what waits is kept', async () => {
    const { sync, act, rows, workTables } = await bench(db, { mode: 'mirror' });
    await sync(named(1, 20));
    const before = await rows();
    const held = await sync(blanked(1, 20));
    await act('approve', held);
    const later = await sync(blanked(1, 2));
    expect(fates(await act('undo', held))).toEqual([
      'PUBLISHED',
      'UNDONE',
      'UNDONE',
      'HELD',
      'PUBLISHED',
    ]);
    expect(await rows()).toEqual(before);
    expect((await act('approve', later)).counts.deleted).toBe(18);
    expect(await workTables()).toEqual([]);
  });

  test("past the journal's reach it refuses, and says why", async () => {
    const { sync, act } = await bench(db, { keepChanges: '1d' });
    const first = await sync(range(1, 1), {}, { task: { now: 0 } });
    await expect(act('undo', first)).rejects.toThrow('first load');
    const old = await sync(range(1, 1, 'b'), {}, { task: { now: 1 } });
    const kept = await sync(range(1, 1, 'c'), {}, { task: { now: 2 } });
    await sync(range(1, 1, 'c'), {}, { task: { now: 1e9 } });
    await expect(act('undo', old)).rejects.toThrow('keepChanges');
    expect((await act('undo', kept, {}, { preview: true })).counts.updated).toBe(1);
    const unrecorded = await sync(range(1, 1, 'd'), { keepChanges: false }, force);
    await expect(act('undo', unrecorded)).rejects.toThrow('keepChanges: false');
  });
}
