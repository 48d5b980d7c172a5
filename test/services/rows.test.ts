import { raw } from '../../src/data/sql';
import { NativeGate } from '../../src/protocol/native-gate';
import { Connections, Errand } from '../../src/reading/connections';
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

  test('a read that is given up ends on the server too, and the next one works', async () => {
    const connections = new Connections(new NativeGate());
    const ask = (text: string, errand = new Errand()) =>
      connections.run(
        database.url,
        errand,
        (store) => store.select(raw(text)),
        () => undefined,
      );
    await ask('SELECT 1');
    const app = await lock('notes');
    const errand = new Errand();
    const blocked = ask('SELECT id FROM notes', errand);
    await until(async () => (await waiting()).length === 1);
    errand.giveUp();
    await expect(blocked).rejects.toThrow(/cancel|interrupt/);
    await expect(ask('SELECT id FROM notes', errand)).rejects.toThrow('given up');
    expect(await ask("SELECT 'next'")).toEqual([['next']]);
    expect(await waiting()).toEqual([]);
    await app.close();
    // A failure also closes the connection that was kept.
    await expect(ask('SELECT * FROM absent')).rejects.toThrow('absent');
  });

  test('a slow read gives way to a change of its table, and starts again', async () => {
    let attempts = 0;
    const slow = `SELECT ${postgres ? 'pg_sleep(50)' : 'SLEEP(50)'} FROM notes`;
    const read = new Connections(new NativeGate()).run(
      database.url,
      new Errand(['notes']),
      (store) =>
        store.snapshot(async () => {
          await store.select(raw('SELECT id FROM notes'));
          return store.select(
            raw(++attempts === 1 ? slow : 'SELECT added FROM notes WHERE id = 1'),
          );
        }),
      () => undefined,
    );
    await until(() => attempts === 1);
    await database.query('ALTER TABLE notes ADD COLUMN added INT');
    expect([await read, attempts]).toEqual([[[null]], 2]);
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
    const blocked = Array.from({ length: 101 }, () => ask('busy'));
    expect((await Promise.race(blocked)).status).toBe(429);
    await until(async () => (await waiting()).length === 4);
    expect((await ask('free')).data.rows.nodes).toEqual([{ id: 'a' }]);
    await app.close();
    expect((await Promise.all(blocked)).filter(({ data }) => data)).toHaveLength(100);
  });
});
