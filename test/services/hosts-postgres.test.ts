// PostgreSQL as hosts set it up: with default grants, row policies and logical replication.
import { execFileSync } from 'node:child_process';
import { writeFiles } from '../support/files';
import { startOwnServer } from '../support/own-servers';
import { GATE, job } from '../support/project';
import { connectTo, freshDatabase, servers, urlAs, type TestDatabase } from '../support/servers';
import { until, whenDone } from '../support/until';
import { ITEMS, pricesIn } from './host-project';
import { adminOf, newRole } from './roles';

const names = async (database: TestDatabase, where: string) =>
  (
    await database.query(
      `SELECT relname FROM pg_class WHERE relkind IN ('r', 'S') AND relnamespace = 'public'::regnamespace
       AND ${where} ORDER BY 1`,
    )
  ).map(({ relname }) => relname as string);

const total = async (database: TestDatabase, table = 'items') =>
  Object.values((await database.query(`SELECT count(*), sum(price) FROM ${table}`))[0]).map(Number);

describe.each(servers.filter(({ name }) => name === 'postgres'))('$name', (server) => {
  async function withDefaultGrants() {
    const database = await freshDatabase(server);
    const anon = await newRole(server, database);
    await database.query(`ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO ${anon.name};
      ALTER DEFAULT PRIVILEGES GRANT ALL ON SEQUENCES TO PUBLIC`);
    const reached = () =>
      names(
        database,
        `CASE relkind WHEN 'S' THEN has_sequence_privilege('${anon.name}', oid, 'USAGE, SELECT, UPDATE')
          WHEN 'r' THEN has_any_column_privilege('${anon.name}', oid, 'SELECT, INSERT, UPDATE')
          OR has_table_privilege('${anon.name}', oid, 'DELETE, TRUNCATE, TRIGGER') END`,
      );
    return { database, anon, reached, ...pricesIn(database.url) };
  }

  test("default privileges reach the job's table, and none of Freshet's own", async () => {
    const { database, anon, reached, serve, nudge, halve, cli } = await withDefaultGrants();
    const said = async () => (await cli(['check'])).stdout;
    expect(await said()).toContain(`Its rows are not public, but ${anon.name} can read items`);

    const service = await serve();
    await service.run('items');
    await database.query('ALTER TABLE items ENABLE ROW LEVEL SECURITY');
    nudge(1);
    expect((await service.run('items')).counts.updated).toBe(1);
    halve();
    expect((await service.run('items')).status).toBe('INCOMPLETE');
    expect((await names(database, "relname ~ '^freshet_(work|journal)'")).length).toBeGreaterThan(
      1,
    );
    expect(await reached()).toEqual(['items']);

    // As an earlier version left them, and as a restore or a script of the application's does.
    await service.stop();
    await database.query(`GRANT ALL ON ALL TABLES IN SCHEMA public TO ${anon.name};
      GRANT SELECT (state) ON freshet_fences TO PUBLIC`);
    expect(await said()).toMatch(
      /The next run takes them back[^]*\(under its row policies\) can read/,
    );
    await serve();
    expect(await reached()).toEqual(['items']);
  });

  test("a role that doesn't own the tables says what their owner should run", async () => {
    const { database, anon, reached, cli } = await withDefaultGrants();
    await cli(['run', 'items']);
    const runner = await newRole(server, database);
    await database.query(`GRANT ALL ON ALL TABLES IN SCHEMA public TO ${runner.name}, ${anon.name};
      GRANT CREATE ON SCHEMA public TO ${runner.name}`);

    const { code, stdout } = await cli(['check'], runner.url);
    const [advice] = /REVOKE ALL ON .*;/.exec(stdout)!;
    expect(code).toBe(1);
    expect((await cli(['status'], runner.url)).stderr).toContain(advice);
    await database.query(advice);
    expect(await reached()).toEqual(['items']);
    expect((await cli(['check'], runner.url)).code).toBe(0);
  });

  test('a subscriber that has the tables that check names follows every kind of run', async () => {
    const [database, replica] = [await freshDatabase(server), await freshDatabase(server)];
    const [admin, replicaAdmin] = [adminOf(database), adminOf(replica)];
    const slot = new URL(database.url).pathname.slice(1);
    const { serve, offer, nudge, halve, cli } = pricesIn(database.url, {
      items: job(ITEMS),
      later: job(`source: () => [{ id: 1, price: 1 }, { id: 2, price: 5 }, { id: 2, price: 5 }],
        target: table('later', { key: 'id', keepChanges: false, columns: { id: { type: 'integer' }, price: { type: 'integer' } } })`),
    });
    await database.query('CREATE TABLE orders (id int PRIMARY KEY)');
    const service = await serve();
    await service.run('items');
    await admin.query('CREATE PUBLICATION everything FOR ALL TABLES');

    const needed = [
      ...(await cli(['check'])).stdout.matchAll(/everything needs the tables (.*)\./g),
    ];
    const tables = ['orders', ...needed.flatMap((match) => match[1]!.split(', '))];
    expect(tables).toContain('later');
    const patterns = tables.map((table) => `--table=${table}`);
    const schema = execFileSync('pg_dump', [
      '--schema-only',
      '--no-owner',
      ...patterns,
      database.url,
    ]);
    execFileSync('psql', ['--quiet', replica.url], { input: schema });
    await replica.query('CREATE TABLE later (id bigint PRIMARY KEY, price bigint)');
    await admin.query(`SELECT pg_create_logical_replication_slot('${slot}', 'pgoutput')`);
    await admin.query(`SELECT pg_create_logical_replication_slot('${slot}_sent', 'test_decoding')`);
    await replicaAdmin.query(`CREATE SUBSCRIPTION follower CONNECTION '${urlAs('admin', database.url)}'
      PUBLICATION everything WITH (create_slot = false, slot_name = '${slot}')`);
    whenDone(() => replicaAdmin.query('DROP SUBSCRIPTION follower'));

    await service.run('items', { full: true });
    nudge(1);
    await service.run('items');
    halve();
    const held = await service.run('items');
    offer(21);
    const heldAgain = await service.run('items');
    expect([held.status, heldAgain.status]).toEqual(['INCOMPLETE', 'INCOMPLETE']);
    const { jobs } = await service.query('{ jobs { heldRun { id } } }');
    expect((await service.approve(jobs[0].heldRun.id)).status).toBe('SUCCESS');
    const load = await service.run('later');
    expect(load).toMatchObject({ status: 'SUCCESS', counts: { inserted: 2 } });
    expect(JSON.stringify(load.log)).toContain('A publication sends later');

    await database.query('INSERT INTO orders VALUES (1)');
    await until(async () => (await replica.query('SELECT FROM orders')).length > 0);
    const wanted = String(await total(database));
    await until(async () => String(await total(replica)) === wanted);
    const sent = await admin.query(
      `SELECT DISTINCT substring(data FROM '^table public.(\\w+)') AS name
       FROM pg_logical_slot_get_changes('${slot}_sent', NULL, NULL) WHERE data LIKE 'table %'`,
    );
    expect(sent).toContainEqual({ name: 'later' });
    expect(sent.filter(({ name }) => !tables.includes(name))).toEqual([]);
    await replicaAdmin.query('ALTER SUBSCRIPTION follower REFRESH PUBLICATION');
    await until(async () => String(await total(replica, 'later')) === '2,6');
  });

  test('a held release outlives a crash of the server, and a pass that lost its stage publishes nothing', async () => {
    const own = await startOwnServer('postgres');
    whenDone(own.remove);
    const database = connectTo(own.url);
    whenDone(() => database.close());
    const { folder, serve, halve } = pricesIn(own.url, {
      items: job(ITEMS),
      slow: job(
        `chunkSize: 2, target: table('slow', { key: 'id', columns: { id: {} } }),
        async *source() { yield { id: 1 }; yield { id: 2 }; await gate('go'); yield { id: 3 }; }`,
        GATE,
      ),
    });
    const service = await serve(`sqlite:${folder}/history.db`);
    await service.run('items');
    halve();
    const held = await service.run('items');
    const { run } = await service.trigger('slow');
    await until(async () => {
      const [stage] = await names(database, "relname ~ '_stage_' AND relpersistence = 'u'");
      return stage && (await database.query(`SELECT FROM ${stage}`)).length === 2;
    });

    const [{ pid }] = await database.query('SELECT pg_backend_pid() AS pid');
    process.kill(pid, 'SIGKILL');
    await until(() =>
      database.query('SELECT FROM freshet_uptime').then(
        (rows) => rows.length === 0,
        () => false,
      ),
    );
    writeFiles(folder, { 'jobs/go': '' });
    expect(await service.ended(run.id)).toMatchObject({
      status: 'FAILED',
      reason: expect.stringContaining('The database has crashed'),
    });
    expect((await service.run('slow')).counts.inserted).toBe(3);
    expect((await service.approve(held.id)).counts.deleted).toBe(20);
    expect(await total(database)).toEqual([20, 2190]);
  });
});
