import { changes } from '../../../src';
import { table } from '../../../src/job/targets/table';
import { family, item, withPrograms } from './family';
import { breaking, following, range, scripted, type NewDatabase } from './harness';

const LENIENT = { maxRejectedRatio: 1 };
const PREVIEW = { task: { preview: true } };
const many = (count: number, ...programs: string[]) =>
  range(1, count).map(({ id }) => item(id, ...programs));

export function childrenContract(db: NewDatabase) {
  test('a release of children alone is journaled, followed and undone', async () => {
    const { sync, act, programs, changesOf, sql } = await family(db);
    const first = await sync([item(1, 'a', 'b'), item(2, 'c')]);
    expect(first).toMatchObject({ status: 'SUCCESS', counts: { read: 5, inserted: 5 } });
    await expect(act('undo', first)).rejects.toThrow('first load');
    const follow = () =>
      sync(
        [],
        {},
        {
          source: changes('programs'),
          target: table('copied', { key: ['item_id', 'no'] }),
          task: { job: { name: 'follower', path: '/f' } },
        },
      );
    await follow();

    const second = await sync([item(1, 'z'), item(2, 'c', 'd')]);
    expect(second).toMatchObject({
      publication: 'PUBLISHED',
      counts: { read: 5, inserted: 1, updated: 1, deleted: 1, unchanged: 3 },
    });
    expect((await changesOf(second)).map(({ op, key }) => [op, key])).toEqual([
      ['UPDATE', { item_id: 1, no: 1 }],
      ['INSERT', { item_id: 2, no: 2 }],
      ['DELETE', { item_id: 1, no: 2 }],
    ]);
    expect(await changesOf(second, 'items')).toEqual([]);
    expect((await follow()).counts).toMatchObject({ inserted: 1, updated: 1, deleted: 1 });
    expect(await sql('SELECT w FROM copied ORDER BY w')).toEqual([['c'], ['d'], ['z']]);

    const undo = await act('undo', second);
    expect(await programs()).toEqual(['1.1=a', '1.2=b', '2.1=c']);
    expect(undo.data!.releases[1]).toMatchObject({
      publication: 'UNDONE',
      changes: { deleted: 1 },
    });
    const again = await sync([item(1, 'z'), item(2, 'c', 'd')]);
    expect(again.findings).toMatchObject([{ kind: 'REPEATED' }]);
    await act('undo', undo);
    expect(await programs()).toEqual(['1.1=z', '2.1=c', '2.2=d']);
  });

  test('a release that empties the lists is held, shown and approved as one', async () => {
    const options = withPrograms({ maxShrink: undefined });
    const { sync, act, programs, changesOf, rows, workTables } = await family(db, options);
    await sync(many(20, 'a'));
    // The children of a deleted parent are no loss of their own.
    expect((await sync(many(12, 'a'))).status).toBe('SUCCESS');
    const held = await sync(many(12).map((row) => ({ ...row, v: row.id === 1 ? 'b' : 'a' })));
    expect(held).toMatchObject({ publication: 'HELD', findings: [{ kind: 'SHRANK', rows: 12 }] });
    expect(held.reason).toContain('In the table programs');
    expect([await programs(), (await rows())[0]]).toEqual([
      many(12).map(({ id }) => `${id}.1=a`),
      [1, 'a'],
    ]);
    expect(
      [await changesOf(held), await changesOf(held, 'items')].map(({ length }) => length),
    ).toEqual([12, 1]);

    expect((await act('approve', held)).counts).toMatchObject({ updated: 1, deleted: 12 });
    expect([await programs(), (await rows())[0], await workTables()]).toEqual([[], [1, 'b'], []]);
  });

  test('a preview shows each table, and creates none', async () => {
    const { sync, withStore, createOwn } = await family(db);
    const { preview, counts } = await sync([item(1, 'a')], {}, PREVIEW);
    expect(counts.inserted).toBe(2);
    const inserted = [{ item_id: '1', no: '1', w: 'a' }];
    expect(preview).toMatchObject({
      createsTable: true,
      children: [{ table: 'programs', createsTable: true, inserted }],
    });
    expect(await withStore((store) => store.inspect('programs'))).toBeUndefined();

    await createOwn('REFERENCES items (id)');
    await sync([item(1, 'a')]);
    expect(await sync([item(2, 'a')], {}, PREVIEW)).toMatchObject({
      status: 'SUCCESS',
      counts: { inserted: 2, deleted: 2 },
    });
  });

  test('lists come in many shapes, and one that is absent leaves the children alone', async () => {
    const { sync, programs } = await family(db);
    await sync(many(7, 'old'));
    const one = { no: 2, w: 'b' };
    const lists = [one, { program: [one] }, JSON.stringify([one]), null, '', undefined, 'words'];
    const rows = lists.map((list, at) => ({ id: at + 1, v: 'a', programs: list }));
    const { status, reason, rejectedRows } = await sync(rows, {}, LENIENT);
    expect(await programs()).toEqual(['1.2=b', '2.2=b', '3.2=b', '6.1=old', '7.1=old']);
    expect(status).toBe('PARTIAL');
    expect(reason).toContain(
      'keeps 1 row that did not come, since their parents came without programs',
    );
    expect(rejectedRows).toMatchObject([{ column: 'programs', reason: 'It is not a list.' }]);
    expect((await sync(range(1, 7))).reason).toContain('lack the list "programs"');
  });

  test('a child without declared columns takes those of its items, and plain values', async () => {
    const children = {
      programs: table('programs', { key: 'no' }),
      tags: table('tags', { key: 'tag' }),
    };
    const { sync, sql } = await family(db, { children, columns: undefined, scope: { kind: 'k' } });
    const row = {
      id: 'x',
      programs: [
        { no: '1', id: 'x' },
        { no: '2', late: 'y' },
      ],
      tags: ['p', 'q'],
    };
    expect((await sync([row])).status).toBe('SUCCESS');
    const other = { scope: { kind: 'other' } };
    await sync([{ ...row, tags: 'r' }], other, { task: { job: { name: 'other', path: '/o' } } });
    expect(await sql('SELECT * FROM items ORDER BY 1')).toEqual([
      ['k', 'x'],
      ['other', 'x'],
    ]);
    expect(await sql("SELECT * FROM programs WHERE kind = 'k' ORDER BY no")).toEqual([
      ['k', 'x', '1', null],
      ['k', 'x', '2', 'y'],
    ]);
    expect(await sql('SELECT tag FROM tags ORDER BY 1')).toEqual([['p'], ['q'], ['r']]);
    const clash = await sync([{ ...row, programs: [{ no: '1', id: 'own', late: 'y' }] }]);
    expect(clash.reason).toContain("parentKey: { items_id: 'id' }");
  });

  test('rejections are judged for each table alone', async () => {
    const { sync, ids } = await family(db);
    const rows = [...many(3, ...'x'.repeat(100)), { ...item(4), id: 'four' }];
    expect((await sync(rows)).reason).toMatch(/^In items, 1 of 4 rows rejected, more than/);
    const { reason, rejectedRows } = await sync([...many(200), item(201, 'a', '')]);
    expect(reason).toMatch(/^In programs, 1 of 2 rows rejected, more than/);
    expect([rejectedRows![0]!.column, await ids()]).toEqual(['programs.w', []]);
  });

  test('a broken part keeps its children, and so does a parent that is marked as missing', async () => {
    const { sync, programs } = await family(db, { missing: { set: { gone: true } } });
    await sync([item(1, 'a'), item(2, 'a'), item(3, 'a')]);
    await sync([item(1, 'a'), item(2, 'a')]);
    const batches = [
      { rows: [item(1, 'b')], part: 'whole' },
      { rows: [item(2, 'b')], part: 'broken' },
    ];
    await sync(
      scripted(batches, { parts: [{ name: 'whole' }, { name: 'broken', incomplete: 'Cut.' }] }),
    );
    expect(await programs()).toEqual(['1.1=b', '2.1=a', '3.1=a']);
  });

  test("mode 'update' fills the children of the parents that are there, as far as it came", async () => {
    const { sync, programs } = await family(db);
    await sync(range(1, 3), { children: undefined });
    const rows = [item(1, 'a'), item(7, 'a'), item(2, 'b')];
    await sync(breaking(rows, 2, 2), { mode: 'update' });
    expect(await programs()).toEqual(['1.1=a']);
    expect((await sync(breaking(rows, 2), { mode: 'update' })).log).toContain(
      'Going on after 2 rows.',
    );
    expect(await programs()).toEqual(['1.1=a', '2.1=b']);
  });

  test.each(['', 'REFERENCES items (id) ON DELETE CASCADE'])(
    'a parent and its children stay together if any of them is referred to: %s',
    async (reference) => {
      const { sync, sql, programs, ids, createOwn, changesOf } = await family(db);
      await createOwn(reference);
      await sql(`CREATE TABLE bookings (parent INT, item_id INT, no INT,
        FOREIGN KEY (parent) REFERENCES items (id) ON DELETE CASCADE,
        FOREIGN KEY (item_id, no) REFERENCES programs (item_id, no) ON DELETE CASCADE)`);
      await sync(many(4, 'a', 'b'));
      await sql('INSERT INTO bookings VALUES (1, NULL, NULL), (NULL, 2, 1), (NULL, 4, 1)');
      const outcome = await sync([item(4)]);
      expect(outcome).toMatchObject({ status: 'PARTIAL', counts: { deleted: 4 } });
      expect(outcome.reason).toContain("id=2 (it has a row in programs that can't go with it)");
      expect(await ids()).toEqual([1, 2, 4]);
      expect(await programs()).toEqual(['1.1=a', '1.2=b', '2.1=a', '2.2=b', '4.1=a']);
      expect(
        [await changesOf(outcome), await sql('SELECT 1 FROM bookings')].map(({ length }) => length),
      ).toEqual([3, 3]);
    },
  );

  test('an undo brings back a parent that was deleted and came again, with its id and children', async () => {
    const { sync, act, sql, programs, createOwn } = await family(db);
    await createOwn('REFERENCES items (id)');
    await sync([item(1, 'a', 'b'), item(2, 'c')]);
    const before = await sql('SELECT * FROM items ORDER BY id');
    const deleting = await sync([item(2, 'c')]);
    await sync([item(1, 'a'), item(2, 'c')]);
    expect((await act('undo', deleting)).status).toBe('SUCCESS');
    expect([await sql('SELECT * FROM items ORDER BY id'), await programs()]).toEqual([
      before,
      ['1.1=a', '1.2=b', '2.1=c'],
    ]);
  });

  test('behind a cursor, refused rows come again with their lists, and lost children are read again', async () => {
    const { sync, sql, programs, workTables } = await family(db, { mode: 'upsert' });
    await sql('CREATE TABLE kinds (w VARCHAR(9) PRIMARY KEY)');
    await sql("INSERT INTO kinds VALUES ('a')");
    await sql(`CREATE TABLE programs (item_id INT, no INT, w VARCHAR(9), UNIQUE (item_id, no),
      FOREIGN KEY (w) REFERENCES kinds (w))`);
    const log = [item(1, 'a'), item(2, 'a', 'late'), item(3, 'a'), item(4, 'late')];
    expect((await sync(following(log), {}, LENIENT)).status).toBe('PARTIAL');
    log.push(item(5, 'a'));
    expect((await sync(following(log))).reason).toContain('still refuses 2 rows');
    await sql("INSERT INTO kinds VALUES ('late')");
    expect((await sync(following(log))).status).toBe('SUCCESS');
    const all = ['1.1=a', '2.1=a', '2.2=late', '3.1=a', '4.1=late', '5.1=a'];
    expect([await programs(), await workTables()]).toEqual([all, []]);

    await sql('DELETE FROM programs WHERE item_id = 1');
    expect((await sync(following(log))).reason).toContain(
      'programs has 5 rows, where the last publish left 6',
    );
    expect(await programs()).toEqual(all);
    expect((await sync(following(log))).counts.read).toBe(0);
  });

  test("Freshet's child table follows a parent whose key has a type of the application's", async () => {
    const { sync, sql, url, programs } = await family(db, { columns: { id: {}, v: {} } });
    const type = url.startsWith('postgres') ? 'UUID' : 'VARCHAR(36)';
    await sql(`CREATE TABLE items (id ${type} PRIMARY KEY, v VARCHAR(9))`);
    const [a, b] = ['a', 'b'].map((letter) => `${letter.repeat(8)}-0000-4000-8000-000000000000`);
    await sync([
      { ...item(1, 'x', 'y'), id: a!.toUpperCase() },
      { ...item(2, 'x'), id: b },
    ]);
    expect((await sync([{ ...item(1, 'z'), id: a!.toUpperCase() }])).status).toBe('SUCCESS');
    expect((await programs()).join().toLowerCase()).toBe(`${a}.1=z`);
  });
}
