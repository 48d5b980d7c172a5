// What only a server's tables have: partitions, row policies, row locks, and dates that don't exist.
import { MysqlTransactions } from '../../src/data/stores/mysql/transactions';
import { PostgresTransactions } from '../../src/data/stores/postgres/transactions';
import { Journal } from '../../src/sync/release/publish/journal';
import { connectTo, freshDatabase, servers } from '../support/servers';
import { until, whenDone } from '../support/until';
import { bench, range } from '../sync/store-contract/harness';

const direct = servers.filter(({ name }) => name !== 'pgbouncer');

describe.each(direct)("the application's tables on $name", (server) => {
  const Transactions = server.kind === 'mysql' ? MysqlTransactions : PostgresTransactions;

  async function withTables(...statements: string[]) {
    const database = await freshDatabase(server);
    for (const statement of statements) await database.query(statement);
    return { ...(await bench(() => database.url, { mode: 'mirror', maxShrink: 1 })), database };
  }

  test.each([
    ["UPDATE items SET v = 'own' WHERE id = 30", 0],
    ["INSERT INTO items VALUES (41, 'own')", 1],
  ])(
    'a publish that waits for a row does not write its journal at each try (%s)',
    async (statement, wasted) => {
      const { sync, database } = await withTables(
        'CREATE TABLE items (id INT PRIMARY KEY, v TEXT)',
      );
      await sync(range(1, 40));
      const application = connectTo(database.url);
      whenDone(application.close);
      for (const sql of ['BEGIN', statement]) await application.query(sql);
      const copies = jest.spyOn(Journal.prototype, 'copyBefore');
      const tries = jest.spyOn(Transactions.prototype, 'blockers');
      whenDone(() => jest.restoreAllMocks());

      const run = sync(range(1, 41, 'b'));
      await until(() => tries.mock.calls.length >= 2);
      expect(copies).toHaveBeenCalledTimes(wasted);
      await application.query('ROLLBACK');
      expect((await run).counts).toMatchObject({ updated: 40, inserted: 1 });
      expect(copies).toHaveBeenCalledTimes(wasted + 1);
    },
  );

  if (server.kind === 'mysql') {
    test.each(['0000-00-00', '2026-00-00', '2026-02-31'])(
      'a row whose own column holds %s is published, journaled and put back',
      async (day) => {
        const { sync, act, sql, database } = await withTables(
          "CREATE TABLE items (id INT PRIMARY KEY, v TEXT, day DATE, at DATETIME, kind ENUM('a'))",
        );
        await sync(range(1, 2));
        const application = connectTo(database.url);
        whenDone(application.close);
        await application.query("SET sql_mode = 'ALLOW_INVALID_DATES'");
        await application.query(`UPDATE items SET day = '${day}', at = '${day}', kind = 'unknown'`);
        const all = () =>
          sql("SELECT concat_ws(' ', id, v, day, at, kind + 0) FROM items ORDER BY id");
        const before = await all();
        const changed = await sync(range(2, 2, 'b'));
        expect(changed).toMatchObject({ status: 'SUCCESS', counts: { updated: 1, deleted: 1 } });
        expect((await act('undo', changed)).status).toBe('SUCCESS');
        expect(await all()).toEqual(before);
      },
    );
    return;
  }

  test('a delete never cascades along a key that refers to a partition', async () => {
    const { sync, sql, ids } = await withTables(
      'CREATE TABLE items (id INT PRIMARY KEY, v TEXT) PARTITION BY RANGE (id)',
      'CREATE TABLE low PARTITION OF items FOR VALUES FROM (0) TO (3) PARTITION BY HASH (id)',
      'CREATE TABLE lowest PARTITION OF low FOR VALUES WITH (MODULUS 1, REMAINDER 0)',
      'CREATE TABLE high PARTITION OF items DEFAULT',
      'CREATE UNIQUE INDEX ON high (v)',
      'CREATE TABLE notes (item INT REFERENCES low ON DELETE CASCADE)',
      'CREATE TABLE labels (v TEXT REFERENCES high (v) ON DELETE CASCADE)',
    );
    const rows = [...'abbcd'].map((v, at) => ({ id: at + 1, v }));
    await sync(rows);
    await sql('INSERT INTO notes VALUES (1)');
    await sql("INSERT INTO labels VALUES ('b')");
    expect(await sync(rows.slice(4))).toMatchObject({ status: 'PARTIAL', counts: { deleted: 2 } });
    expect(await ids()).toEqual([1, 3, 5]);
    expect(await sql('SELECT item::text FROM notes UNION ALL SELECT v FROM labels')).toHaveLength(
      2,
    );
  });

  test('a delete that a row policy allows is journaled, though it allows no update', async () => {
    const { sync, act, sql, rows } = await withTables();
    await sql('CREATE TABLE items (id INT PRIMARY KEY, v TEXT)');
    await sql('ALTER TABLE items ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY');
    await sql('CREATE POLICY reads ON items FOR SELECT USING (true)');
    await sql('CREATE POLICY inserts ON items FOR INSERT WITH CHECK (true)');
    await sql('CREATE POLICY deletes ON items FOR DELETE USING (true)');
    expect(String(await sql("SELECT row_security_active('items')"))).toBe('t');
    await sync(range(1, 3));
    const before = await rows();
    const undo = await act('undo', await sync(range(2, 3)));
    expect([undo.counts.inserted, await rows()]).toEqual([1, before]);
  });
});
