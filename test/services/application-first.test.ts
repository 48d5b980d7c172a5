// Freshet shares its database with an application, which must never queue behind it.
import { connectTo, freshDatabase, servers } from '../support/servers';
import { until, whenDone } from '../support/until';
import { bench, breaking, COLUMNS, range } from '../sync/store-contract/harness';

describe.each(servers)('beside an application on $name', (server) => {
  const postgres = server.kind === 'postgres';

  async function withOpenTransaction(...statements: string[]) {
    const database = await freshDatabase(server);
    const store = await bench(() => database.url, { mode: 'mirror' });
    await store.sync(range(1, 4));
    const application = connectTo(database.url);
    whenDone(application.close);
    for (const sql of ['BEGIN', ...statements]) await application.query(sql);
    /** Freshet's statements that the server is working on. */
    const running = (condition = '1 = 1') =>
      database.query(
        postgres
          ? `SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND state = 'active' AND backend_type = 'client backend' AND ${condition} AND pid <> pg_backend_pid()`
          : `SELECT 1 FROM information_schema.PROCESSLIST WHERE DB = DATABASE() AND INFO IS NOT NULL AND ${condition} AND ID <> CONNECTION_ID()`,
      );
    const waits = postgres ? "wait_event_type = 'Lock'" : "STATE LIKE 'Waiting for table%'";
    const isWaiting = () => until(async () => (await running(waits)).length > 0);
    return { ...store, database, application, running, isWaiting };
  }
  const wider = { columns: { ...COLUMNS, w: {} } };
  const widerRows = range(1, 4).map((row) => ({ ...row, w: 'new' }));

  test('a new column waits for an open transaction, and readers get through meanwhile', async () => {
    const { sync, database, application, isWaiting } =
      await withOpenTransaction('SELECT * FROM items');
    const lines: string[] = [];
    const run = sync(widerRows, wider, { lines });
    await isWaiting();
    // Behind an ALTER that kept waiting, this would never be answered.
    expect(await database.query('SELECT * FROM items')).toHaveLength(4);
    await until(() => lines.some((line) => line.startsWith('Waiting for')));
    await application.query('COMMIT');
    const { status, log } = await run;
    expect([status, log.join()]).toEqual([
      'SUCCESS',
      expect.stringMatching(postgres ? /locked by process \d+/ : /locked by/),
    ]);
  });

  test('a run that never gets the lock says who has it, and leaves the table as it was', async () => {
    const { sync, database, running } = await withOpenTransaction('SELECT * FROM items');
    const { status, reason } = await sync(widerRows, wider, { timeout: '2s' });
    expect([status, reason]).toEqual(['FAILED', expect.stringContaining('items is locked by')]);
    expect(await running()).toEqual([]);
    expect(Object.keys((await database.query('SELECT * FROM items'))[0])).toEqual(['id', 'v']);
  });

  test('a publish gives way to a locked row, and then is whole', async () => {
    const { sync, rows, application, isWaiting } = await withOpenTransaction(
      "UPDATE items SET v = 'own' WHERE id = 3",
    );
    const lines: string[] = [];
    const run = sync(range(1, 4, 'b'), {}, { lines });
    // MySQL's list of processes doesn't tell a wait for a row from work.
    await (postgres
      ? isWaiting()
      : until(() => lines.some((line) => line.startsWith('Waiting for'))));
    // Freshet may have locked this row first. It yields, and the application doesn't.
    if (postgres) await application.query("UPDATE items SET v = 'own' WHERE id = 1");
    await application.query('COMMIT');
    expect((await run).counts.updated).toBe(4);
    expect(await rows()).toEqual(range(1, 4, 'b').map(Object.values));
  });

  test('a stop ends a statement that waits on the server', async () => {
    const { sync, application, running, isWaiting } = await withOpenTransaction(
      postgres ? 'LOCK TABLE items' : 'LOCK TABLES items WRITE',
    );
    const stop = new AbortController();
    const run = sync(range(1, 4, 'b'), {}, { signal: stop.signal });
    await isWaiting();
    stop.abort('Bye');
    expect((await run).status).toBe('INCOMPLETE');
    expect(await running()).toEqual([]);
    await application.query(postgres ? 'COMMIT' : 'UNLOCK TABLES');
  });

  if (!postgres) return;

  test('autovacuum leaves a stage alone, and tends the table that it becomes', async () => {
    const database = await freshDatabase(server);
    const { sync, workTables } = await bench(() => database.url);
    const optionsOf = async (table: string) =>
      (await database.query(`SELECT reloptions FROM pg_class WHERE relname = '${table}'`))[0]
        .reloptions;
    await sync(breaking(range(1, 4), 2, 2));
    expect(await optionsOf((await workTables())[0]!)).toEqual(['autovacuum_enabled=false']);
    await sync(breaking(range(1, 4), 2));
    expect(await optionsOf('items')).toBeNull();
  });

  test('a dump that starts in mid-pass holds nothing up, and its stage goes afterwards', async () => {
    const { sync, application, workTables } = await withOpenTransaction();
    await sync(breaking(range(1, 4, 'b'), 2, 2));
    const [stage] = await workTables();
    for (const table of [stage, 'items', 'freshet_fences'])
      await application.query(`SELECT * FROM ${table}`);
    expect((await sync(breaking(range(1, 4, 'b'), 2))).counts).toMatchObject({
      read: 4,
      updated: 4,
    });
    expect(await workTables()).toEqual([stage]);
    await application.query('COMMIT');
    await sync(range(1, 4, 'b'));
    expect(await workTables()).toEqual([]);
  });
});
