// Staleness that nobody set a limit for, through the whole service.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { createFreshet, type FreshetOptions } from '../../src/server';
import { Database } from '../../src/support/sqlite';
import { receiver } from '../alerts/support';
import { Client, TOKENS } from '../support/client';
import { command } from '../support/command';
import { writeFiles } from '../support/files';
import { httpServer } from '../support/http-server';
import { job, project } from '../support/project';
import { startService, stillClock, type Service } from '../support/service';
import { whenDone } from '../support/until';

const text = async ({ url }: Service, path: string) => (await fetch(`${url}${path}`)).text();
const FEED = job(`schedule: '1d', external: true`);

/** An external job that has inserted a row on each of sixteen days, the last 17 March. */
async function afterSixteenDays() {
  const [clock, folder] = [stillClock(), project({ feed: FEED })];
  const start = (options: FreshetOptions = {}) =>
    startService(folder, { clock: clock.now, digest: false, ...options });
  const service = await start();
  for (let day = 0; day < 16; day++, clock.advance('1d'))
    await service.ping('feed', { inserted: 1 });
  await service.stop();
  return { clock, folder, start, history: join(service.home, 'history.db') };
}

test('a frozen source makes one alert, and the table that comes from it is stale with it', async () => {
  const [{ clock, folder, start, history }, hook] = [await afterSixteenDays(), await receiver()];
  new Database(history)
    .exec('update freshet_jobs set last_run_id = null; delete from freshet_runs')
    .close();
  writeFiles(folder, {
    'jobs/other.ts': job('external: true'),
    'jobs/totals.ts': job(`runAfter: ['other', 'feed'], public: 'statistics',
      source: () => [{ id: 1, kind: 'a', sum: Math.random(), parts: [{ no: 1 }, { no: 2 }] }],
      target: table('totals', { key: 'id', groupBy: ['kind'], children: { parts: table('parts', { key: 'no' }) } })`),
  });
  const service = await start({ channels: { hook: { ...hook.webhook(), jobs: ['totals'] } } });
  for (let runs = 1; runs <= 3; runs++) {
    if (runs > 1) clock.advance('1d');
    await service.ping('feed', { unchanged: 1 });
    await service.endedRuns('totals', runs);
  }

  const fields = `state causedBy waitsFor { job { name } } makesStale { name } rhythm { usualGapSeconds changes overdueAt }`;
  expect(
    (await service.query(`{ freshness(state: STALE) { ${fields} } }`)).freshness,
  ).toMatchObject([
    {
      rhythm: { usualGapSeconds: 86_400, changes: 16, overdueAt: '2026-03-19T02:24:00.000Z' },
      makesStale: [{ name: 'totals' }],
    },
    { causedBy: 'feed', waitsFor: [{ job: { name: 'feed' } }], rhythm: null },
  ]);
  const statistics = `{ statistics(dataset: "totals") { stale dataAsOf groups(by: "kind") { stale } } }`;
  expect((await service.query(statistics, {}, null)).statistics).toEqual({
    stale: true,
    dataAsOf: '2026-03-17T00:00:00.000Z',
    groups: [{ stale: true }],
  });
  expect(await text(service, '/badge/totals.svg')).toContain('stale, 3d old');
  expect((await text(service, '/metrics')).split('\n')).toEqual(
    expect.arrayContaining([
      'freshet_stale_upstream{sync_job="totals"} 1',
      'freshet_usual_gap_seconds{sync_job="feed"} 86400',
      'freshet_table_rows{table="totals"} 1',
      'freshet_table_rows{table="parts"} 2',
    ]),
  );
  expect((await hook.post(0)).body.data.alerts).toMatchObject([
    {
      jobs: ['feed'],
      message:
        'feed: It usually changes every day, and has not since 17 March. It makes totals stale too. If the source has ended, give the job `freshness: { unchangedAfter: false }`, or retire it.',
    },
  ]);

  await service.ping('feed', { changed: true });
  await service.endedRuns('totals', 4);
  expect((await hook.post(1)).body.data.alerts).toMatchObject([{ kind: 'RECOVERED' }]);
  expect((await service.alerts()).map(({ kind }) => kind)).toEqual(['STALE', 'RECOVERED']);
  // It is judged by the one schedule among those that it runs after.
  clock.advance('26h');
  expect(await service.freshness('totals')).toMatchObject({ state: 'LATE' });
});

test("an upgraded history learns from its runs, and the config's default switches that off", async () => {
  const { clock, start, history } = await afterSixteenDays();
  new Database(history)
    .exec('update freshet_jobs set rhythm = null, source_changed_at = null')
    .close();
  const service = await start();
  expect(await service.query('{ freshness { dataAsOf rhythm { changes } } }')).toEqual({
    freshness: [{ dataAsOf: '2026-03-17T00:00:00.000Z', rhythm: { changes: 16 } }],
  });
  clock.advance('2d');
  await service.ping('feed', { changed: false });
  expect((await service.freshness('feed')).reason).toContain('usually changes every day');
  await service.stop();

  const relaxed = await start({ freshness: { unchangedAfter: false } });
  expect(await relaxed.freshness('feed')).toMatchObject({ state: 'FRESH' });
});

test('a regular series that ended years ago is stale from its first run', async () => {
  const months = Array.from({ length: 9 }, (_, at) => `2018-0${at + 1}-01,${at}\n`).join('');
  const series = (name: string, more = '') =>
    job(`schedule: '0 0 1 1 *', public: 'statistics', ${more} source: csv('./months.csv'),
      target: table('${name}', { key: 'month', timeColumn: 'month' })`);
  const jobs = {
    ended: series('ended'),
    known: series('known', 'freshness: { unchangedAfter: false },'),
  };
  const folder = project(jobs, { 'jobs/months.csv': `month,value\n${months}` });
  const service = await startService(folder, { clock: stillClock().now });
  await Promise.all([service.run('ended'), service.run('known')]);
  expect((await service.query('{ freshness { state reason } }')).freshness).toMatchObject([
    {
      state: 'STALE',
      reason: 'Its series has a date every month, and none since 1 September 2018.',
    },
    { state: 'FRESH' },
  ]);
  expect(await text(service, '/badge/ended.svg')).toContain('stale, 7y old');
});

test("dataAsOf is the publisher's date at the last real change", async () => {
  let [body, modified] = ['id,name\n1,a\n', 'Mon, 05 Jan 2026 10:00:00 GMT'];
  const server = await httpServer((_, response) => {
    response.writeHead(200, { 'last-modified': modified }).end(body);
  });
  const feed = job(`source: csv('${server.url}/a.csv'), target: table('feed', { key: 'id' })`);
  const service = await startService(project({ feed }));
  const afterRun = async () => {
    await service.run('feed');
    return (await service.query('{ statistics(dataset: "feed") { dataAsOf } }')).statistics
      .dataAsOf;
  };
  expect(await afterRun()).toBe('2026-01-05T10:00:00.000Z');
  modified = 'Tue, 06 Jan 2026 10:00:00 GMT';
  expect(await afterRun()).toBe('2026-01-05T10:00:00.000Z');
  body = 'id,name\n1,b\n';
  expect(await afterRun()).toBe('2026-01-06T10:00:00.000Z');
});

test('an override switches a schedule off, and no change of the config ends a retirement', async () => {
  const folder = project({ feed: job(`schedule: '1h', run() {}`), old: FEED });
  expect(await command(folder, ['retire', 'old', '--note', 'Ended'])).toMatchObject({ code: 0 });
  const config = { overrides: { feed: { schedule: false as const } }, freshness: { grace: '1w' } };
  const service = await startService(folder, config);
  expect((await service.query('{ jobs { name schedule nextRunAt } }')).jobs).toEqual([
    { name: 'feed', schedule: null, nextRunAt: null },
  ]);

  const remotely = { FRESHET_URL: service.url, FRESHET_TOKEN: TOKENS.admin };
  const [paused, unknown] = await Promise.all([
    command(folder, ['pause', 'feed'], remotely),
    command(folder, ['resume', 'fead'], remotely),
  ]);
  expect([paused.code, unknown.code, unknown.stderr]).toEqual([
    0,
    1,
    expect.stringContaining("'feed'?"),
  ]);
  expect(await service.freshness('feed')).toMatchObject({ state: 'PAUSED' });
});

test('a server that has yet to read its jobs is starting, and misses no file', async () => {
  const [clock, folder] = [stillClock(), project({ feed: FEED })];
  const first = await startService(folder, { clock: clock.now });
  await first.stop();
  clock.advance('1h');
  const settings = { jobs: join(folder, 'jobs'), home: first.home, logLevel: 'silent' } as const;
  const freshet = await createFreshet({
    ...settings,
    port: 0,
    adminToken: TOKENS.admin,
    clock: clock.now,
  });
  whenDone(freshet.stop);
  const client = new Client(await freshet.listen());
  const ask = () => client.query('{ starting jobs { fileMissing } }');
  expect(await ask()).toEqual({ starting: true, jobs: [{ fileMissing: false }] });
  rmSync(join(folder, 'jobs/feed.ts'));
  await freshet.start();
  expect(await ask()).toEqual({ starting: false, jobs: [{ fileMissing: true }] });
});
