import { rowsContract } from '../databases/rows-contract';
import { job, project } from '../support/project';
import { connectTo, freshDatabase, servers, type TestDatabase } from '../support/servers';
import { startService } from '../support/service';
import { until } from '../support/until';

describe.each(servers)('rows on $name', (server) => {
  const postgres = server.kind === 'postgres';
  let database: TestDatabase;
  rowsContract(server.kind, async () => (database = await freshDatabase(server)));

  const waiting = () =>
    database.query(
      postgres
        ? "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
        : "SELECT 1 FROM information_schema.processlist WHERE db = DATABASE() AND state LIKE 'Waiting for table%'",
    );
  async function lock(table: string) {
    const app = connectTo(database.url);
    await app.query(postgres ? `BEGIN; LOCK TABLE ${table}` : `LOCK TABLES ${table} WRITE`);
    return app;
  }

  test('a locked table holds up no other, however many wait for it', async () => {
    const copy = (name: string) =>
      job(`public: 'rows', source: () => [{ id: 'a' }], target: table('${name}', { key: 'id' })`);
    const folder = project({ busy: copy('busy'), free: copy('free') });
    const service = await startService(folder, { dataUrl: database.url });
    await Promise.all([service.run('busy'), service.run('free')]);
    const ask = (name: string) =>
      service.request(`{ rows(dataset: "${name}") { nodes } }`, {}, null);

    const app = await lock('busy');
    const blocked = Array.from({ length: 21 }, () => ask('busy'));
    expect((await Promise.race(blocked)).status).toBe(429);
    await until(async () => (await waiting()).length === 1);
    expect((await ask('free')).data.rows.nodes).toEqual([{ id: 'a' }]);
    await app.close();
    expect((await Promise.all(blocked)).filter(({ data }) => data)).toHaveLength(20);
  });
});
