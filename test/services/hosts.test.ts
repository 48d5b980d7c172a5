// What every server has beside Freshet: dumps, roles that may only read, and settings of its own.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { startOwnServer } from '../support/own-servers';
import { connectTo, freshDatabase, servers, urlAs, type TestDatabase } from '../support/servers';
import { whenDone } from '../support/until';
import { pricesIn } from './host-project';
import { adminOf, newRole, readerOf } from './roles';

const run = promisify(execFile);

function dump(url: string) {
  const { protocol, hostname, port, username, password, pathname } = new URL(url);
  if (protocol === 'postgres:') return run('pg_dump', [url]);
  const login = ['-h', hostname, '-P', port, '-u', username, `-p${password}`];
  return run('mysqldump', [
    ...login,
    '--single-transaction',
    '--no-tablespaces',
    pathname.slice(1),
  ]);
}

const tablesIn = async (database: TestDatabase) => {
  const own = new URL(database.url).pathname.slice(1);
  const rows = await database.query(
    `SELECT table_name AS name FROM information_schema.tables WHERE table_schema IN ('public', '${own}') ORDER BY 1`,
  );
  return rows.map(({ name }) => name as string);
};

describe.each(servers)('$name', (server) => {
  if (server.name !== 'pgbouncer') {
    test('dumps that are taken beside runs are whole', async () => {
      const database = await freshDatabase(server);
      const { serve, nudge, halve } = pricesIn(database.url);
      const service = await serve();
      async function everyKindOfRun(round: number) {
        nudge(round);
        await service.run('items');
        halve();
        await service.run('items');
        nudge(round);
        expect((await service.run('items')).status).toBe('SUCCESS');
      }
      await service.run('items');
      await everyKindOfRun(1);

      // A slow mysqldump, by hand: it takes its snapshot and its list, and reads the tables much later.
      const slow = connectTo(database.url);
      whenDone(() => slow.close());
      const listed = server.kind === 'mysql' ? await tablesIn(database) : [];
      if (server.kind === 'mysql') await slow.query('START TRANSACTION WITH CONSISTENT SNAPSHOT');

      let running = true;
      const runs = everyKindOfRun(2).finally(() => (running = false));
      do expect((await dump(database.url)).stdout).toMatch(/dump complete/i);
      while (running);
      await runs;
      for (const table of listed) await slow.query(`SELECT * FROM ${table}`);
      if (server.kind === 'mysql') expect(await tablesIn(database)).toEqual(listed);
    });

    test('a role that may only SELECT gets the preview that any other gets', async () => {
      const database = await freshDatabase(server);
      const { cli, offer, halve } = pricesIn(database.url);
      const roles = [await readerOf(server, database)];
      if (server.kind === 'postgres') {
        // The first may not even make temporary tables. This one may, but not read Freshet's own.
        const { name, url } = await newRole(server, database);
        await adminOf(database).query(
          `GRANT TEMPORARY ON DATABASE ${new URL(url).pathname.slice(1)} TO ${name}`,
        );
        await database.query(`ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO ${name}`);
        roles.push(url);
      }
      async function previews() {
        const before = await tablesIn(database);
        const [usual, ...others] = await Promise.all(
          [database.url, ...roles].map(async (url) => {
            const { stdout } = await cli(['preview', 'items', '--json'], url);
            const { status, counts, preview, findings = [] } = JSON.parse(stdout);
            return { status, counts, preview, findings: findings.map(({ kind }: any) => kind) };
          }),
        );
        for (const other of others) expect(other).toEqual(usual);
        expect(await tablesIn(database)).toEqual(before);
        return usual!;
      }
      expect((await previews()).counts.inserted).toBe(40);
      await cli(['run', 'items']);
      offer(41, (id) => (id === 7 ? 108 : undefined));
      expect((await previews()).counts).toMatchObject({ inserted: 1, updated: 1, unchanged: 39 });
      halve();
      expect((await previews()).findings).toEqual(['SHRANK']);
    });
  }

  if (server.kind === 'mysql') {
    test('runs work under safe updates, and statement logging is changed or named', async () => {
      const strict = server.name === 'mysql' ? '--sql-require-primary-key' : '';
      const own = await startOwnServer(
        server.name,
        `--log-bin=log --binlog-format=STATEMENT ${strict}`,
      );
      whenDone(own.remove);
      const asAdmin = urlAs('admin', own.url);
      const admin = connectTo(asAdmin);
      whenDone(() => admin.close());
      await admin.query('SET GLOBAL sql_safe_updates = 1, GLOBAL sql_select_limit = 5');
      const { cli, nudge, halve } = pricesIn(own.url);

      const refused = await cli(['check']);
      expect(refused).toMatchObject({ code: 1, stdout: expect.stringContaining('binlog_format') });
      expect((await cli(['run', 'items'])).stderr).toContain('Set it to ROW or MIXED');
      // An account that may do so has its own writes logged as rows.
      expect((await cli(['run', 'items'], asAdmin)).code).toBe(0);

      await admin.query("SET GLOBAL binlog_format = 'MIXED'");
      nudge(1);
      expect((await cli(['run', 'items'])).code).toBe(0);
      halve();
      expect((await cli(['run', 'items', '--force'])).code).toBe(0);
      expect(await admin.query('SELECT count(*) AS n FROM items')).toEqual([{ n: '20' }]);
    });
  }
});
