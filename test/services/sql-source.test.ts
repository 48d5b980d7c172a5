import { messageOf } from '../../src/support/errors';
import { ExactNumber } from '../../src/data/columns/exact-number';
import { readSql, sqlSourceContract } from '../databases/sql-source-contract';
import { connectTo, freshDatabase, servers, type TestDatabase } from '../support/servers';
import { until } from '../support/until';

describe.each(servers)('the sql source on $name', (server) => {
  const postgres = server.kind === 'postgres';
  let database: TestDatabase;
  sqlSourceContract(server.kind, async () => (database = await freshDatabase(server)));
  const read = (table: string, options = {}, reading = {}) =>
    readSql(`SELECT * FROM ${table}`, { url: database.url, key: 'id', ...options }, reading);

  test('values arrive exactly', async () => {
    await database.query(`
      CREATE TABLE typed (id DECIMAL(30, 20), price DECIMAL(6, 3), day DATE, doc JSON,
        wall ${postgres ? 'TIMESTAMP' : 'DATETIME'}(6), note TEXT) ${postgres ? '' : 'CHARSET utf8mb4'};
      INSERT INTO typed VALUES
        (1.00000000000000000001, 1.234, '2026-03-04', '{"n": 9007199254740993}', '2026-03-04 05:06:07.123456', '닑🙂'),
        (1.00000000000000000002, NULL, NULL, NULL, NULL, NULL)`);
    const { rows } = await read('typed', {}, { chunkSize: 1 });
    expect(rows).toHaveLength(2);
    expect(rows[0]).toEqual({
      id: new ExactNumber('1.00000000000000000001'),
      price: 1.234,
      day: '2026-03-04',
      // MariaDB's JSON is text.
      doc: server.name === 'mariadb' ? '{"n": 9007199254740993}' : { n: 9007199254740993n },
      wall: '2026-03-04T05:06:07.123456',
      note: '닑🙂',
    });
  });

  (postgres ? test.skip : test)(
    'ZEROFILL keeps its zeros, in a key that is paged by too',
    async () => {
      await database.query(`CREATE TABLE filled (id INT(5) ZEROFILL PRIMARY KEY, big BIGINT(18) ZEROFILL, code DECIMAL(4, 0) ZEROFILL, y YEAR);
      INSERT INTO filled VALUES (2138, 9007199254740993, 7, 2026), (123456, NULL, 0, NULL), (9, 1, 1234, 1999)`);
      const { rows } = await read('filled', {}, { chunkSize: 1 });
      expect(rows.map((row) => Object.values(row))).toEqual([
        ['00009', '000000000000000001', '1234', 1999],
        ['02138', '009007199254740993', '0007', 2026],
        ['123456', null, '0000', null],
      ]);
    },
  );

  test('a four-byte float keeps every digit that it holds, and a decimal its last', async () => {
    await database.query(`CREATE TABLE floats (id INT, f FLOAT4, d DECIMAL(20, 2));
      INSERT INTO floats VALUES (1, 1234567, 90071992547409.91), (2, 0.1, 0.1)`);
    const children = { own: { query: 'SELECT id, f FROM floats', on: 'id' } };
    const { rows } = await read('floats', { children });
    expect(rows.map(({ f, d, own }) => [f, own[0].f, String(d)])).toEqual([
      [1234567, 1234567, '90071992547409.91'],
      [0.1, 0.1, '0.1'],
    ]);
  });

  describe('while it waits for a lock', () => {
    const waiting = () =>
      database.query(
        postgres
          ? "SELECT pid AS id FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
          : "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND state LIKE 'Waiting for table%'",
      );
    let app: TestDatabase;
    beforeAll(async () => {
      await database.query('CREATE TABLE locked (id INT)');
      app = connectTo(database.url);
      await app.query(postgres ? 'BEGIN; LOCK TABLE locked' : 'LOCK TABLES locked WRITE');
    });
    afterAll(() => app.close());

    test('a stop ends its statement on the server', async () => {
      const stop = new AbortController();
      const failure = read('locked', {}, { signal: stop.signal }).catch(messageOf);
      await until(async () => (await waiting()).length === 1);
      stop.abort();
      expect(await failure).toMatch(/cancel|interrupted/);
      expect(await waiting()).toEqual([]);
    });

    test('a lost connection fails the read', async () => {
      const failure = read('locked').catch(messageOf);
      await until(async () => (await waiting()).length === 1);
      const [{ id }] = await waiting();
      await database.query(postgres ? `SELECT pg_terminate_backend(${id})` : `KILL ${id}`);
      expect(await failure).toMatch(/connection/i);
    });
  });

  test('a cursor keeps its instant through the hour that the clocks repeat', async () => {
    const own = await freshDatabase(server);
    const name = new URL(own.url).pathname.slice(1);
    if (postgres) {
      await database.query(`ALTER DATABASE ${name} SET TimeZone = 'America/New_York'`);
      await database.query(`ALTER DATABASE ${name} SET DateStyle = 'SQL, DMY'`);
    }
    const utc = postgres ? 'Z' : '';
    await own.query(`${postgres ? '' : "SET time_zone = '+00:00';"}
      CREATE TABLE zoned (id INT, changed ${postgres ? 'TIMESTAMPTZ' : 'TIMESTAMP'}(6));
      INSERT INTO zoned VALUES (1, '2020-11-01 05:45:00${utc}'), (2, '2020-11-01 06:30:00.000001${utc}')`);
    const options = { url: own.url, cursor: 'changed', lookback: '10m' };
    const { rows } = await read('zoned', options, {
      memory: (await read('zoned', options)).memory,
    });
    const changed = postgres ? '2020-11-01T01:30:00.000001-05:00' : '2020-11-01T06:30:00.000001Z';
    expect(rows).toEqual([{ id: 2, changed }]);
  });

  test('a function in the query cannot write', async () => {
    await database.query(`CREATE TABLE audit (id INT);
      CREATE FUNCTION audited() RETURNS INT ${
        postgres
          ? "LANGUAGE sql AS 'INSERT INTO audit VALUES (1) RETURNING id'"
          : 'DETERMINISTIC BEGIN INSERT INTO audit VALUES (1); RETURN 1; END'
      }`);
    const failure = await read('(SELECT audited() AS id) AS a').catch(messageOf);
    expect(failure).toMatch(/read.only/i);
    expect(await database.query('SELECT * FROM audit')).toEqual([]);
  });

  test('a wrong password is reported without being shown', async () => {
    const url = Object.assign(new URL(database.url), { password: 'not-the-password' }).href;
    const failure = await read('typed', { url }).catch(messageOf);
    expect(failure).toMatch(/^Could not connect to .*(authentication|Access denied)/);
    expect(failure).not.toContain('not-the-password');
  });

  if (!postgres) {
    test.each(["ENUM('b', 'a')", 'FLOAT'])('a key of type %s is refused', async (type) => {
      await database.query(`DROP TABLE IF EXISTS odd; CREATE TABLE odd (id ${type})`);
      await expect(read('odd')).rejects.toThrow('would skip rows');
    });
  }
});
