import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { NativeGate } from '../../src/protocol/native-gate';
import { claimJob, Superseded } from '../../src/data/stores/job-store';
import { openStore } from '../../src/data/stores/open';
import type { DataStore } from '../../src/data/stores/store';
import { freshDatabase, servers, type TestDatabase } from '../support/servers';
import { bench, range } from '../sync/store-contract/harness';

const opened: DataStore[] = [];
afterEach(() => Promise.all(opened.splice(0).map((store) => store.close())));

describe.each(servers)('connections to $name', (server) => {
  const postgres = server.kind === 'postgres';
  let database: TestDatabase;
  beforeEach(async () => (database = await freshDatabase(server)));

  async function claim(fence: number, leaseMs = 15_000, job = 'job', signal?: AbortSignal) {
    const store = await openStore(database.url, { gate: new NativeGate(), signal });
    opened.push(store);
    const claimed = await claimJob(store, { job, fence, leaseMs, workTablesIn: () => [] });
    const insert = (id: number, v: string) =>
      store.query(`INSERT INTO items VALUES (${id}, '${v}')`);
    return { store, job: claimed, insert };
  }
  const createItems = () => database.query('CREATE TABLE items (id INT PRIMARY KEY, v TEXT)');
  const items = () => database.query('SELECT * FROM items');

  async function drop(store: DataStore) {
    const [row] = await store.query(`SELECT ${postgres ? 'pg_backend_pid' : 'CONNECTION_ID'}()`);
    await database.query(postgres ? `SELECT pg_terminate_backend(${row}, 9000)` : `KILL ${row}`);
  }

  /** A process that is stopped inside its transaction. `wake` gives what became of that. */
  async function withFrozenHolder(work: (wake: () => Promise<string>) => Promise<void>) {
    await createItems();
    const holder = fork(join(__dirname, 'frozen-holder.js'));
    try {
      holder.send({ url: database.url });
      expect((await once(holder, 'message'))[0]).toBe('holding');
      holder.kill('SIGSTOP');
      await work(async () => {
        holder.kill('SIGCONT');
        holder.send('commit');
        return (await once(holder, 'message'))[0];
      });
    } finally {
      holder.kill('SIGKILL');
    }
  }

  test.each([
    ['a successor', 'job', new Superseded('job').message],
    ['another job on the table', 'other', 'The connection to the data store was lost'],
  ])('%s ends a frozen holder’s connection, and it writes nothing when it wakes', (_, name, fate) =>
    withFrozenHolder(async (wake) => {
      const { job, insert } = await claim(2, 100, name);
      await job.turn('items', () => insert(1, 'waiter'));
      expect(await wake()).toBe(fate);
      expect(await items()).toEqual([{ id: 1, v: 'waiter' }]);
    }),
  );

  test('a holder is left alone by an earlier run, a job on another table, and a successor within its lease', () =>
    withFrozenHolder(async (wake) => {
      await expect(claim(0, 1)).rejects.toThrow(Superseded);
      await expect(claim(2, 60_000, 'job', AbortSignal.timeout(300))).rejects.toThrow(
        /abort|cancel|interrupt/,
      );
      await (await claim(1, 1, 'other')).job.turn('others', () => Promise.resolve());
      expect(await wake()).toBe('committed');
    }));

  test('a publish that is busy for longer than a lease is not taken for a frozen one', async () => {
    await createItems();
    const [busy, waiter] = [await claim(1), await claim(1, 1000, 'other')];
    let waiting: Promise<unknown> | undefined;
    await busy.job.turn('items', async () => {
      waiting = waiter.job.turn('items', () => waiter.insert(2, 'after'));
      await busy.store.query(`SELECT ${postgres ? 'pg_sleep' : 'SLEEP'}(3)`);
      await busy.insert(1, 'first');
    });
    await waiting;
    expect(await items()).toHaveLength(2);
  });

  test('jobs that start at once on an empty database make each table once', async () => {
    const { sync, ids } = await bench(() => database.url);
    const start = (id: number) =>
      sync(range(id, id), {}, { task: { job: { name: `job${id}`, path: '/' } } });
    const outcomes = await Promise.all([1, 2, 3, 4, 5, 6].map(start));
    expect(outcomes.map(({ status, reason }) => reason ?? status)).toEqual(
      Array(6).fill('SUCCESS'),
    );
    expect(await ids()).toHaveLength(6);
  });

  // Between transactions, a client of PgBouncer has no connection to the server.
  if (server.name !== 'pgbouncer') {
    test('a connection dropped between transactions is made again', async () => {
      await createItems();
      const { store, job, insert } = await claim(1);
      await drop(store);
      await job.transaction(() => insert(1, 'x'));
      await drop(store);
      expect(await store.query('SELECT v FROM items')).toEqual([['x']]);
    });
  }

  test('one dropped inside a transaction fails it, and nothing is written outside it', async () => {
    await createItems();
    const { store, job, insert } = await claim(1);
    const work = job.transaction(async () => {
      await insert(1, 'x');
      await drop(store);
      await store.query("INSERT INTO items VALUES (2, 'x')");
    });
    await expect(work).rejects.toThrow('connection to the data store was lost');
    expect(await items()).toEqual([]);
    await job.transaction(() => insert(1, 'x'));
  });

  if (!postgres) {
    test('a first load whose rename went through, and whose record did not, is recorded by the next run', async () => {
      const { sync, act, sql } = await bench(() => database.url);
      await claim(1);
      await database.query(
        `CREATE TRIGGER cut BEFORE INSERT ON freshet_releases FOR EACH ROW SIGNAL SQLSTATE 'HY000'`,
      );
      // A smaller load is not renamed.
      const many = range(1, 50_000);
      const cut = await sync(many, {}, { task: { now: 1000 } });
      expect([cut.status, cut.data?.clocks?.readAt ?? null]).toEqual(['FAILED', null]);
      await database.query('DROP TRIGGER cut');
      const next = await sync(many);
      expect(next.data!.releases).toMatchObject([{ run: cut.run, changes: { inserted: 50_000 } }]);
      expect([next.counts.unchanged, await sql('SELECT * FROM freshet_checkpoints')]).toEqual([
        50_000,
        [],
      ]);
      await expect(act('undo', cut)).rejects.toThrow('first load');
    });
    return;
  }

  test('a commit that the server turned into a rollback is a failure', async () => {
    const { store, job } = await claim(1);
    const work = job.transaction(() => store.query('SELECT 1 / 0').catch(() => {}));
    await expect(work).rejects.toThrow('nothing was committed');
  });

  test('times are read right whatever zone and date style the database has', async () => {
    const other = await freshDatabase(server);
    const alter = `ALTER DATABASE ${new URL(other.url).pathname.slice(1)} SET`;
    await database.query(`${alter} TimeZone = 'America/New_York'; ${alter} DateStyle = 'SQL, DMY'`);
    const columns = { id: { type: 'timestamp' }, day: { type: 'date' } } as const;
    const { sync, withStore } = await bench(() => other.url, { columns });
    const rows = [
      { id: '0001-01-01T00:00:00.000Z', day: '0001-01-01' },
      { id: '2026-11-01T06:30:00.120Z', day: '2026-03-04' },
    ];
    await sync(rows);
    expect((await sync(rows)).counts.unchanged).toBe(2);
    const stored = await withStore((store) =>
      store.query('SELECT * FROM items', [], ['timestamp', 'date']),
    );
    expect(stored).toEqual(rows.map(Object.values));
  });
});
