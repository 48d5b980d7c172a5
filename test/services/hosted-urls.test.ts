import { openHistory } from '../../src/history/open';
import { parseDatabaseUrl, type ServerAddress } from '../../src/support/database-url';
import { messageOf } from '../../src/support/errors';
import { connectToPostgres } from '../../src/data/drivers/postgres';
import { job, project } from '../support/project';
import { freshDatabase, servers, serverUrl, serviceSetting } from '../support/servers';
import { startService } from '../support/service';

async function answer(url: string, sql: string, environment = {}) {
  const client = await connectToPostgres(parseDatabaseUrl(url, '.', environment) as ServerAddress);
  const { rows } = await client.query(sql).finally(() => client.end());
  return rows;
}
const IS_ENCRYPTED = 'select ssl from pg_stat_ssl where pid = pg_backend_pid()';
const items = job(`source: () => [{ id: 1 }], target: table('items', { key: 'id' })`);

for (const server of servers.filter(({ name }) => name === 'postgres')) {
  test("the history and the data go to the URL's schema, over a bound login", async () => {
    const { url, query } = await freshDatabase(server);
    await query('create schema "My Data"');
    const hosted = `${url}?sslmode=require&channel_binding=require&connect_timeout=10&schema=My%20Data`;
    const [folder, settings] = [project({ items }), { databaseUrl: hosted, dataUrl: hosted }];
    await (await startService(folder, settings)).stop();
    const service = await startService(folder, settings);
    expect(await service.run('items')).toMatchObject({ status: 'SUCCESS' });
    expect(await query('select id::int from "My Data".items')).toEqual([{ id: 1 }]);
    expect(await query("select tablename from pg_tables where schemaname = 'public'")).toEqual([]);
  });

  test('a schema that is missing is named', async () => {
    const databaseUrl = `${serverUrl(server)}?schema=absent`;
    await expect(openHistory({ databaseUrl, leaseMs: 15_000 })).rejects.toThrow(
      "the schema absent can't be used",
    );
  });

  test('a login without channel binding is refused where it is required', async () => {
    const files = serviceSetting('FRESHET_TEST_TLS');
    const url = Object.assign(new URL(serverUrl(server)), {
      username: 'freshet_cert',
      search: `sslmode=require&sslcert=${files}/client.pem&sslkey=${files}/client.key`,
    }).href;
    expect(await answer(url, IS_ENCRYPTED)).toEqual([{ ssl: 't' }]);
    expect(await answer(`${url}&channel_binding=require`, IS_ENCRYPTED).catch(messageOf)).toMatch(
      'no login with channel binding',
    );
  });

  test('PGSSLMODE is obeyed', async () => {
    const under = (PGSSLMODE: string) => answer(serverUrl(server), IS_ENCRYPTED, { PGSSLMODE });
    expect(await under('require')).toEqual([{ ssl: 't' }]);
    expect(await under('verify-full').catch(messageOf)).toMatch('certificate');
  });
}

for (const server of servers.filter(({ name }) => name === 'pgbouncer')) {
  test("a pooler's URL works", async () => {
    const url = `${serverUrl(server)}?pgbouncer=true&connection_limit=1&schema=public`;
    expect(await answer(url, 'select 1 as one')).toEqual([{ one: '1' }]);
  });
}
