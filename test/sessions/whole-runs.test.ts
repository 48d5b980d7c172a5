import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database } from '../../src/support/sqlite';
import { command, spawnCommand } from '../support/command';
import { describeWithRealData, realFile, temporaryFolder, writeFiles } from '../support/files';
import { runInWorker } from '../support/run-in-worker';
import { startService } from '../support/service';
import { until } from '../support/until';

const EXAMPLES = join(__dirname, '../../jobs');
const job = (options: string) =>
  `import { csv, defineJob, sessions, sql } from 'freshet';\nexport default defineJob({ ${options} });`;

function select(file: string, sql: string) {
  const database = new Database(file);
  try {
    return database.prepare(sql).raw().all() as unknown[][];
  } finally {
    database.close();
  }
}

test('the example runs at once, and a stranger reads its statistics and rows', async () => {
  const folder = temporaryFolder();
  for (const file of ['charges.ts', 'samples/chargers.ts']) {
    cpSync(join(EXAMPLES, file), join(folder, 'jobs', file));
  }
  const service = await startService(folder);
  const [run] = await service.endedRuns('charges', 1);
  const { statistics, rows, faults } = await service.query(
    `{ statistics(dataset: "charges") { rowCount groups(by: "tags") { value count }
         sessions { open untagged totalDurationSeconds meanDurationSeconds } }
       rows(dataset: "charges") { nodes }
       faults: rows(dataset: "charges", where: { tag: "interrupted" }) { nodes } }`,
    {},
    null,
  );
  const all: any[] = rows.nodes;
  const untagged = all.filter(({ ended_at, tags }) => ended_at && tags.length === 0);
  const total = untagged.reduce((sum, session) => sum + session.duration_seconds, 0);
  expect(run).toMatchObject({ status: 'SUCCESS', counts: { inserted: statistics.rowCount } });
  expect(statistics.sessions).toEqual({
    open: all.filter(({ ended_at }) => !ended_at).length,
    untagged: untagged.length,
    totalDurationSeconds: total,
    meanDurationSeconds: total / untagged.length,
  });
  expect(statistics.groups).toContainEqual({ value: 'interrupted', count: faults.nodes.length });
  expect(untagged[0].energy_kwh).toBe((untagged[0].duration_seconds / 300) * 0.75);
  const { sourceTime } = await service.freshness('charges');
  expect(Date.parse(run.startedAt) - Date.parse(sourceTime)).toBeLessThanOrEqual(300_000);
});

test('a cursor on a raw table reads only new rows, late events among them', async () => {
  const folder = temporaryFolder({
    'charges.ts': job(`source: sql('SELECT * FROM raw', { key: 'id', cursor: 'id' }),
      target: sessions('charges', { key: 'charger', state: 'stat', active: [3], idle: [2],
        time: { from: 'at', format: 'yyyyMMddHHmmss', timezone: 'Asia/Seoul' } })`),
  });
  const file = join(folder, 'data.db');
  const add = (values: string) =>
    new Database(file)
      .exec('CREATE TABLE IF NOT EXISTS raw (id INTEGER PRIMARY KEY, charger, at, stat)')
      .exec(`INSERT INTO raw (charger, at, stat) VALUES ${values}`)
      .close();
  add("('01', '20260301090000', 3), ('01', '20260301100000', 2)");
  await runInWorker(join(folder, 'charges.ts'));
  add("('01', '20260301080000', 2)");
  const { counts } = await runInWorker(join(folder, 'charges.ts'));
  expect(counts).toMatchObject({ read: 1, inserted: 0, updated: 1 });
  expect(select(file, 'SELECT charger, started_at, duration_seconds, tags FROM charges')).toEqual([
    ['01', '2026-03-01T00:00:00.000Z', 3600, '[]'],
  ]);
});

describeWithRealData("the Belib' snapshots", () => {
  const FIGURES = `SELECT count(*), sum(ended_at IS NULL), sum(tags LIKE '%interrupted%'),
    sum(tags LIKE '%too_long%'), sum(duration_seconds) FROM charges`;
  const RIGHT = [[11_000, 764, 127, 2766, 730_787_072]];
  const belib = (rule = '', more = '') =>
    job(`${more} source: csv('status.csv'),
      target: sessions('charges', { key: 'id_pdc', time: 'last_updated', state: 'statut_pdc',
        active: ['Occupé (en charge)'], idle: ['Disponible'], maxDuration: '24h', ${rule} })`);
  function snapshots() {
    const [header, ...lines] = readFileSync(realFile('belib_status_snapshots.csv'), 'utf8')
      .trim()
      .split(/\r?\n/);
    return { lines, csv: (some: string[]) => [header, ...some].join('\n') };
  }

  test.each(['in file order', 'reversed'])(
    'give the known figures %s',
    async (order) => {
      const { lines, csv } = snapshots();
      const status = csv(order === 'reversed' ? lines.reverse() : lines);
      const folder = temporaryFolder({ 'charges.ts': belib(), 'status.csv': status });
      const { counts } = await runInWorker(join(folder, 'charges.ts'));
      expect(counts).toMatchObject({ read: 67_104, duplicates: 67_104 - 48_961, rejected: 0 });
      expect(select(join(folder, 'data.db'), FIGURES)).toEqual(RIGHT);

      writeFiles(folder, { 'charges.ts': belib("ignore: ['Inconnu']"), 'status.csv': csv([]) });
      await runInWorker(join(folder, 'charges.ts'));
      expect(select(join(folder, 'data.db'), FIGURES)).toEqual([
        [10_981, 770, 80, 2772, 732_760_382],
      ]);
    },
    120_000,
  );

  test('give them shuffled over several runs, one of which is killed', async () => {
    const { lines, csv } = snapshots();
    // A step that shares no factor with the length visits every line once.
    const shuffled = lines.map((_, at) => lines[(at * 41_479) % lines.length]!);
    const hangs = `chunkSize: 4000, transform: (row) => {
      if (process.env.HANG_AT && ++(globalThis.rows ??= { n: 0 }).n > Number(process.env.HANG_AT)) {
        require('node:fs').writeFileSync('hung', '');
        return new Promise((wake) => setTimeout(wake, 1e6));
      }
      return row; },`;
    const folder = temporaryFolder({ 'jobs/charges.ts': belib('', hangs) });
    const file = join(folder, '.freshet/data.db');
    const lease = { FRESHET_LEASE: '5s' };

    for (const third of [0, 1, 2]) {
      writeFiles(folder, { 'jobs/status.csv': csv(shuffled.filter((_, at) => at % 3 === third)) });
      if (third === 1) {
        const before = select(file, FIGURES);
        const doomed = spawnCommand(folder, ['run', 'charges'], { ...lease, HANG_AT: '10000' });
        await until(() => existsSync(join(folder, 'hung')));
        doomed.child.kill('SIGKILL');
        await doomed.exited;
        expect(select(file, FIGURES)).not.toEqual(before);
      }
      const { stdout } = await command(folder, ['run', 'charges', '--json'], lease);
      expect(JSON.parse(stdout)).toMatchObject({ status: 'SUCCESS', counts: { read: 22_368 } });
    }
    expect(select(file, FIGURES)).toEqual(RIGHT);
  }, 180_000);
});
