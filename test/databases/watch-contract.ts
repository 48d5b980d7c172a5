import { Job } from '../../src/history/entities/job';
import { JobStatistics } from '../../src/history/entities/job-statistics';
import { openHistory } from '../../src/history/open';
import { noticeWrites, refreshStatistics } from '../../src/scheduler/runs/statistics';
import { DataReader } from '../../src/scheduler/threads/data-reader';
import { Threads } from '../../src/scheduler/threads/threads';
import { job, project } from '../support/project';
import { startService, stillClock, type Service } from '../support/service';
import { until, whenDone } from '../support/until';

export interface WatchedDatabase {
  url: string;
  /** For the jobs that watch: it may only SELECT, where the database has roles. */
  readerUrl: string;
  query(sql: string): Promise<unknown>;
}

const REGIONS = ['east', 'north', 'south'];

/** Tables that another program writes: those that a job watches, and those that a job has filled. */
export function watchContract(open: () => Promise<WatchedDatabase>) {
  const clock = stillClock();
  let database: WatchedDatabase;
  let service: Service;

  const watching = (table: string, options = '') =>
    job(`watch: { table: '${table}', url: '${database.readerUrl}', ${options} }`);
  const syncing = (table: string, options = '', ofTable = '') =>
    job(
      `${options} source: () => {
          return Array.from({ length: 90 }, (_, id) => ({ id, region: ${JSON.stringify(REGIONS)}[id % 3] }));
        },
        target: table('${table}', { key: 'id', mode: 'mirror', groupBy: ['region'], ${ofTable} })`,
    );

  async function fill(table: string, { firstId = 1, loadedAt = '2026-03-01 04:00:00' } = {}) {
    await database.query(
      `CREATE TABLE IF NOT EXISTS ${table} (id INT PRIMARY KEY, name VARCHAR(20), phone VARCHAR(20),
        region VARCHAR(20), day DATE, loaded_at TIMESTAMP NULL)`,
    );
    await database.query(`DELETE FROM ${table}`);
    const rows = Array.from({ length: 150 }, (_, at) => {
      const region = at < 12 ? 'island' : REGIONS[at % 3];
      const day = at === 0 ? '2030-01-01' : `2026-02-${10 + (at % 10)}`;
      return `(${firstId + at}, 'n${at}', 'p${at}', '${region}', '${day}', '${loadedAt}')`;
    });
    await database.query(`INSERT INTO ${table} VALUES ${rows.join(', ')}`);
  }

  async function look(name: string, options = {}) {
    clock.advance('1m');
    const { id, status, reason } = await service.run(name, options);
    const { syncRun } = await service.query(`{ syncRun(id: ${id}) { findings { kind column } } }`);
    return { status, reason, findings: syncRun.findings };
  }

  async function statistics(dataset: string, more = '') {
    const query = `{ statistics(dataset: "${dataset}") { rowCount groups(by: "region") { value count } ${more} } }`;
    return (await service.query(query)).statistics;
  }

  async function history() {
    const databaseUrl = `sqlite:${service.home}/history.db`;
    const opened = await openHistory({ databaseUrl, leaseMs: 15_000, clock: clock.now });
    whenDone(() => opened.close());
    return opened;
  }

  beforeAll(async () => {
    database = await open();
    const folder = project({
      shops: watching('shops', "timeColumn: 'day', groupBy: ['region']"),
      stock: watching('stock', "groupBy: ['region']"),
      clinics: watching('clinics', "groupBy: ['region']"),
      typo: watching('shops', "groupBy: ['regoin']").replace('watch:', "dataset: 'typo', watch:"),
      yearly: syncing('yearly', "schedule: '0 0 1 1 *',"),
      by_hand: syncing('by_hand'),
      purged: syncing('purged', '', 'reconcile: false'),
    });
    service = await startService(folder, { dataUrl: database.url, clock: clock.now });
  });

  describe('a watch job', () => {
    test('gives a table its clocks and statistics, and tells a change from a reload', async () => {
      const opened = await history();
      const clocks = async () => {
        const { watched } = await opened.read((em) =>
          em.findOneOrFail(JobStatistics, 'shops', { fields: ['watched'] }),
        );
        // A worker's clock goes on from the still one.
        const { changedAt, sourceChangedAt } = watched!.clocks;
        return [changedAt!, sourceChangedAt!].map((time) => time - (time % 60_000));
      };
      await fill('shops');
      expect(await look('shops')).toMatchObject({ status: 'SUCCESS', findings: [] });
      const first = clock.now();
      expect(await statistics('shops', 'stale sourceTime dataUpdatedAt')).toEqual({
        rowCount: 150,
        stale: false,
        sourceTime: '2026-02-19T00:00:00.000Z',
        dataUpdatedAt: clock.iso(),
        groups: [...REGIONS.map((value) => ({ value, count: 46 })), { value: 'island', count: 12 }],
      });

      await look('shops');
      expect(await clocks()).toEqual([first, first]);

      await fill('shops', { firstId: 1000, loadedAt: '2026-03-02 04:00:00' });
      await look('shops');
      expect(await clocks()).toEqual([clock.now(), first]);

      await database.query(
        "UPDATE shops SET phone = CASE name WHEN 'n1' THEN 'p2' ELSE 'p1' END WHERE name IN ('n1', 'n2')",
      );
      await look('shops');
      expect(await clocks()).toEqual([clock.now(), clock.now()]);

      expect(await look('typo')).toMatchObject({
        status: 'FAILED',
        reason: expect.stringContaining('watch.groupBy: shops has no column regoin'),
      });
      const { description } = await opened.read((em) => em.findOneOrFail(Job, 'shops'));
      expect(JSON.stringify(description)).not.toContain(database.readerUrl);
    });

    test('is incomplete while its table is missing, and after a shrink until it is forced', async () => {
      expect(await look('stock')).toMatchObject({
        status: 'INCOMPLETE',
        reason: expect.stringContaining('There is no table stock'),
      });
      await fill('stock');
      await look('stock');
      const goodAt = clock.iso();
      await database.query('DELETE FROM stock WHERE id > 100');
      const shrank = { status: 'INCOMPLETE', findings: [{ kind: 'SHRANK' }] };
      expect(await look('stock')).toMatchObject(shrank);
      expect(await look('stock')).toMatchObject(shrank);
      expect(await statistics('stock', 'dataUpdatedAt')).toMatchObject({
        rowCount: 100,
        dataUpdatedAt: goodAt,
      });
      expect((await look('stock', { force: true })).status).toBe('SUCCESS');
      expect((await look('stock')).status).toBe('SUCCESS');
    });

    test('tells once of a column that has emptied, and of a group that has gone', async () => {
      await fill('clinics');
      await look('clinics');
      await database.query("UPDATE clinics SET phone = '' WHERE id > 20");
      await database.query("DELETE FROM clinics WHERE region = 'island'");
      expect((await look('clinics')).findings).toEqual([
        { kind: 'EMPTIED', column: 'phone' },
        { kind: 'VANISHED', column: 'region' },
      ]);
      expect(await look('clinics')).toMatchObject({ status: 'SUCCESS', findings: [] });
    });
  });

  test('statistics follow the table, and a job whose rows have gone runs again or is stale', async () => {
    const opened = await history();
    const reader = new DataReader(new Threads(), database.url, () => database.readerUrl);
    whenDone(() => reader.close());
    /** What every instance does each minute. */
    async function aMinute() {
      clock.advance('1m');
      await noticeWrites(opened, reader);
      while (await refreshStatistics(opened, reader));
    }
    const names = ['yearly', 'by_hand', 'purged'];
    for (const name of names) await look(name);
    await aMinute();

    for (const name of names) await database.query(`DELETE FROM ${name} WHERE region = 'north'`);
    const left = ['east', 'south'].map((value) => ({ value, count: 30 }));
    await until(async () => (await aMinute(), (await statistics('purged')).rowCount === 60));
    await aMinute();
    expect(await statistics('purged', 'stale')).toEqual({
      rowCount: 60,
      groups: left,
      stale: false,
    });
    expect(await statistics('by_hand', 'stale')).toEqual({
      rowCount: 60,
      groups: left,
      stale: true,
    });
    expect((await service.freshness('by_hand')).reason).toContain('have gone from the table');

    const [, again] = await service.endedRuns('yearly', 2);
    expect(again).toMatchObject({ trigger: 'CATCH_UP', counts: { inserted: 30 } });
    expect(await statistics('yearly', 'stale')).toMatchObject({ rowCount: 90, stale: false });
    await look('by_hand');
    expect(await statistics('by_hand', 'stale')).toMatchObject({ rowCount: 90, stale: false });

    const countedAt = async () =>
      (await opened.read((em) => em.findOneOrFail(JobStatistics, 'purged'))).computedAt;
    await until(async () => (await aMinute(), (await countedAt()) !== clock.now()));
  });
}
