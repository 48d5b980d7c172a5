import { bench, following, range, type NewDatabase } from './harness';

export const serialKey = (url: string) =>
  ({
    s: 'INTEGER PRIMARY KEY AUTOINCREMENT',
    p: 'INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY',
    m: 'INT AUTO_INCREMENT PRIMARY KEY',
  })[url[0]!];

/** The application's own tables: serial ids, foreign keys, and columns that no job writes. */
export function applicationContract(db: NewDatabase) {
  const lenient = { maxRejectedRatio: 0.5 };

  test('new rows get ids in source order, and a row that is sure to be refused uses up none', async () => {
    const { url, sync, sql } = await bench(db);
    await sql('CREATE TABLE kinds (name VARCHAR(9) PRIMARY KEY)');
    await sql("INSERT INTO kinds VALUES ('a')");
    await sql(`CREATE TABLE items (serial ${serialKey(url)}, id INT UNIQUE, v VARCHAR(9) NOT NULL,
      mine VARCHAR(9) DEFAULT 'own', FOREIGN KEY (v) REFERENCES kinds (name))`);
    const rows = [...range(9, 9), ...range(8, 8, 'nowhere'), { id: 7, v: null }, ...range(1, 2)];
    const outcome = await sync(rows, {}, lenient);
    expect(outcome).toMatchObject({ status: 'PARTIAL', counts: { inserted: 3, rejected: 2 } });
    expect(outcome.rejectedRows).toMatchObject([
      {
        location: 'key id=8',
        column: 'v',
        value: 'nowhere',
        reason: expect.stringContaining('kinds has no row'),
      },
      { location: 'key id=7', column: 'v' },
    ]);
    expect((await sql('SELECT serial, id, mine FROM items ORDER BY serial')).join(' ')).toBe(
      '1,9,own 2,1,own 3,2,own',
    );
  });

  test('past maxRejectedRatio, the rows that the database would take are not published either', async () => {
    const { sync, sql, rows } = await bench(db);
    await sql("CREATE TABLE items (id INT PRIMARY KEY, v VARCHAR(9) CHECK (v <> 'bad'))");
    await sync(range(1, 4));
    const before = await rows();
    const outcome = await sync([...range(1, 3, 'b'), ...range(4, 5, 'bad')]);
    expect(outcome).toMatchObject({
      status: 'INCOMPLETE',
      changed: false,
      counts: { updated: 0, rejected: 2 },
    });
    expect(await rows()).toEqual(before);
  });

  test.each(['', 'ON DELETE CASCADE', 'ON DELETE SET NULL'])(
    'only a row that is referred to stays, and a preview foresees it (%s)',
    async (action) => {
      const { sync, sql, ids } = await bench(db, { mode: 'mirror' });
      await sql('CREATE TABLE items (id INT PRIMARY KEY, v TEXT)');
      await sql(
        `CREATE TABLE notes (item INT, FOREIGN KEY (item) REFERENCES items (id) ${action})`,
      );
      await sync(range(1, 20));
      await sql('INSERT INTO notes VALUES (2)');
      const expected = {
        status: 'PARTIAL',
        counts: { deleted: 1 },
        reason: expect.stringMatching(/id=2 \(notes/),
      };
      expect(await sync(range(3, 20), {}, { task: { preview: true } })).toMatchObject(expected);
      expect(await sync(range(3, 20))).toMatchObject(expected);
      // The row that stays is no new loss, which with this one would pass maxShrink.
      expect(await sync(range(4, 20))).toMatchObject(expected);
      expect([(await ids()).slice(0, 2), String(await sql('SELECT item FROM notes'))]).toEqual([
        [2, 4],
        '2',
      ]);
    },
  );

  test.each(['', 'ON DELETE CASCADE'])(
    'a tree goes in and out in any order (%s)',
    async (action) => {
      const columns = { id: { type: 'integer' }, v: { type: 'integer' } } as const;
      const { sync, sql, ids } = await bench(db, { mode: 'mirror', maxShrink: 1, columns });
      await sql(
        `CREATE TABLE items (id INT PRIMARY KEY, v INT, FOREIGN KEY (v) REFERENCES items (id) ${action})`,
      );
      const chain = [1, 2, 3, 4].map((id) => ({ id, v: Math.min(id + 1, 4) }));
      const others = [
        { id: 5, v: null },
        { id: 6, v: 5 },
        { id: 7, v: 6 },
      ];
      const first = await sync([...chain, ...others, { id: 8, v: 99 }], {}, lenient);
      expect(first.counts).toMatchObject({ inserted: 7, rejected: 1 });
      expect(await sync([chain[1]])).toMatchObject({ status: 'PARTIAL', counts: { deleted: 4 } });
      expect(await ids()).toEqual([2, 3, 4]);
    },
  );

  test('a new row may take the unique value of one that goes', async () => {
    const { sync, sql, rows } = await bench(db, { mode: 'mirror', maxShrink: 1 });
    await sql('CREATE TABLE items (id INT PRIMARY KEY, v VARCHAR(9) UNIQUE)');
    await sync(range(1, 1));
    expect((await sync(range(2, 2))).status).toBe('SUCCESS');
    expect(await rows()).toEqual([[2, 'a']]);
  });

  test('behind a cursor, a row whose parent has not come is tried again until it is in', async () => {
    const { sync, sql, ids, workTables } = await bench(db);
    await sql('CREATE TABLE kinds (name VARCHAR(9) PRIMARY KEY)');
    await sql("INSERT INTO kinds VALUES ('a')");
    await sql(
      'CREATE TABLE items (id INT PRIMARY KEY, v VARCHAR(9), FOREIGN KEY (v) REFERENCES kinds (name))',
    );
    const log = [...range(1, 30), ...range(31, 31, 'late')];
    expect((await sync(following(log))).status).toBe('PARTIAL');
    log.push(...range(32, 32));
    for (const inserted of [1, 0]) {
      const reason = expect.stringMatching(/still refuses 1 row.*id=31/);
      expect(await sync(following(log))).toMatchObject({
        status: 'PARTIAL',
        reason,
        counts: { inserted },
      });
    }
    await sql("INSERT INTO kinds VALUES ('late')");
    expect(await sync(following(log))).toMatchObject({
      status: 'SUCCESS',
      counts: { read: 1, inserted: 1 },
    });
    expect([(await ids()).length, await workTables()]).toEqual([32, []]);
  });
}
