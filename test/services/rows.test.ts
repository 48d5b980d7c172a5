import { NativeGate } from '../../src/protocol/native-gate';
import { Lanes, OutOfTime } from '../../src/reading/lanes';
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

  test('a question that runs out of time ends on the server too, and its lane goes on', async () => {
    const lanes = new Lanes(new NativeGate());
    const ask = (sql: string, limitMs: number) =>
      lanes.run({ url: database.url, lane: 'notes', limitMs, read: (store) => store.query(sql) });
    await ask('SELECT 1', 60_000);
    const app = await lock('notes');
    await expect(ask('SELECT id FROM notes', 500)).rejects.toThrow(OutOfTime);
    const late: Promise<unknown> = lanes.run({
      ...{ url: database.url, lane: 'notes', limitMs: 1000 },
      // Its statement starts only once its time has run out.
      read: (store) => late.catch(() => store.query('SELECT id FROM notes')),
    });
    await expect(late).rejects.toThrow(OutOfTime);
    expect(await ask("SELECT 'next'", 60_000)).toEqual([['next']]);
    expect(await waiting()).toEqual([]);
    await app.close();
    // A failure also closes the connection that was kept.
    await expect(ask('SELECT * FROM absent', 60_000)).rejects.toThrow('absent');
  });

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
