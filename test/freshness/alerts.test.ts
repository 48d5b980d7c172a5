import { join } from 'node:path';
import { Database } from '../../src/support/sqlite';
import { job, project } from '../support/project';
import { startService, stillClock, type Service } from '../support/service';
import { until } from '../support/until';

const hourly = job(`freshness: { staleAfter: '1h' }, run: ({ params }) => params`);
const alertsOf = (service: Service, count: number) =>
  until(async () => {
    const alerts = await service.alerts();
    return alerts.length >= count && alerts;
  });
const mutate = async (service: Service, call: string) =>
  expect(await service.query(`mutation { done: ${call} { userErrors { code } } }`)).toEqual({
    done: { userErrors: [] },
  });

async function afterOneRun(jobs: Record<string, string> = { feed: hourly }) {
  const clock = stillClock();
  const folder = project(jobs);
  const service = await startService(folder, { clock: clock.now });
  await service.run('feed');
  return { clock, folder, service };
}

test('a subscriber hears of what is stale now, and after a restart of what it missed', async () => {
  const { clock, folder, service } = await afterOneRun();
  clock.advance('1h');
  await alertsOf(service, 1);
  const stale = await service.staleAlerts().next();
  expect(stale).toMatchObject({ kind: 'STALE', at: clock.iso(), jobs: [{ name: 'feed' }] });

  await service.run('feed', { params: { processed: 100, rejected: 1 } });
  await service.stop();
  clock.advance('2h');
  const restarted = await startService(folder, { clock: clock.now });
  const resumed = restarted.staleAlerts(stale.id);
  // The PARTIAL run counted as fresh. Its RUN_PROBLEM is for the log, not for this subscription.
  expect([await resumed.next(), await resumed.next()]).toMatchObject([
    { kind: 'RECOVERED' },
    { kind: 'STALE' },
  ]);
  expect((await restarted.alerts()).map(({ id, kind }) => `${id} ${kind}`)).toEqual([
    '1 STALE',
    '2 RUN_PROBLEM',
    '3 RECOVERED',
    '4 STALE',
  ]);
  expect(await restarted.staleAlerts('9999').next()).toMatchObject({ id: '4' });
});

test('a restart does not renew the grace, and the config overrides a limit', async () => {
  const clock = stillClock();
  const folder = project({ feed: hourly, patient: hourly });
  await (await startService(folder, { clock: clock.now })).stop();
  clock.advance('48h');
  const overrides = { patient: { freshness: { grace: '3d' } } };
  const service = await startService(folder, { clock: clock.now, overrides });
  expect(await service.query('{ freshness { state } }')).toEqual({
    freshness: [{ state: 'STALE' }, { state: 'PENDING' }],
  });
});

test('at 11:00 one digest names every stale job, and there is none if all is fresh', async () => {
  const { clock, service } = await afterOneRun({
    feed: hourly,
    other: hourly,
    unlimited: job('run() {}'),
  });
  await service.run('other');
  clock.set('2026-03-02T10:59:59Z');
  expect(await alertsOf(service, 2)).toMatchObject([{ kind: 'STALE' }, { kind: 'STALE' }]);
  clock.advance('1s');
  expect((await alertsOf(service, 3))[2]).toMatchObject({
    kind: 'DIGEST',
    jobs: [{ name: 'feed' }, { name: 'other' }],
    message: expect.stringMatching(/^2 jobs are stale\.\nfeed: Stale since .*\nother: /),
  });

  clock.set('2026-03-03T10:30:00Z');
  await Promise.all([service.run('feed'), service.run('other')]);
  clock.set('2026-03-03T11:00:00Z');
  const counters = new Database(join(service.home, 'history.db'), { readonly: true });
  const lastDigest = counters
    .prepare("select value from freshet_counters where name = 'digest'")
    .pluck();
  await until(() => lastDigest.get() === clock.now());
  counters.close();
  expect((await service.alerts()).filter(({ kind }) => kind === 'DIGEST')).toHaveLength(1);
});

test('a pause holds back the alert but never the flag, and is recorded with who did it', async () => {
  const { clock, service } = await afterOneRun({ feed: hourly, witness: hourly });
  await service.run('witness');
  await mutate(service, 'pauseJob(job: "feed", note: "Moving house")');
  clock.advance('2h');
  expect(await alertsOf(service, 1)).toMatchObject([{ jobs: [{ name: 'witness' }] }]);
  expect(await service.freshness('feed')).toMatchObject({ state: 'PAUSED', stale: true });
  expect((await service.query('{ statistics(dataset: "feed") { stale } }')).statistics.stale).toBe(
    true,
  );

  // Each change has the job looked at again.
  await mutate(service, 'silenceJob(job: "feed", until: "2026-03-02T02:00:01Z")');
  expect(await service.alerts()).toHaveLength(1);
  clock.advance('1s');

  await mutate(service, 'resumeJob(job: "feed")');
  expect((await service.alerts())[1]).toMatchObject({ kind: 'STALE', jobs: [{ name: 'feed' }] });
  await mutate(service, 'retireJob(job: "feed")');
  expect((await service.alerts())[2]).toMatchObject({
    kind: 'RECOVERED',
    message: expect.stringContaining('retired'),
  });
  expect(await service.freshness('feed')).toBeUndefined();
  const { jobs } = await service.query(
    '{ jobs(includeRetired: true) { actions { kind actor note } } }',
  );
  expect(jobs[0].actions).toEqual([
    { kind: 'RETIRE', actor: 'admin', note: null },
    { kind: 'RESUME', actor: 'admin', note: null },
    { kind: 'SILENCE', actor: 'admin', note: null },
    { kind: 'PAUSE', actor: 'admin', note: 'Moving house' },
  ]);
});

test('a job that is still stale when its silence ends alerts aloud then', async () => {
  const { clock, service } = await afterOneRun();
  await mutate(service, 'silenceJob(job: "feed", until: "2026-03-02T05:00:00Z")');
  clock.advance('2h');
  expect(await alertsOf(service, 1)).toMatchObject([{ kind: 'STALE', silenced: true }]);
  expect(await service.freshness('feed')).toMatchObject({ state: 'STALE', stale: true });
  clock.advance('3h');
  expect((await alertsOf(service, 2))[1]).toMatchObject({ kind: 'STALE', silenced: false });
});

test('a problem that began in a silence, and outlasts it, is told once after it', async () => {
  const { clock, service } = await afterOneRun();
  await mutate(service, 'silenceJob(job: "feed", until: "2026-03-02T00:10:00Z")');
  for (let run = 0; run < 4; run++) {
    await service.run('feed', { params: { processed: 100, rejected: 1 } });
    clock.advance('6m');
  }
  expect(await service.alerts()).toMatchObject([
    { kind: 'RUN_PROBLEM', silenced: true },
    { kind: 'RUN_PROBLEM', silenced: false },
  ]);
});

test('every run succeeds, but the upstream froze: stale by the change clock', async () => {
  const { clock, service } = await afterOneRun({
    feed: job(`freshness: { unchangedAfter: '3h' }, source: ({ params }) => [{ id: 1, name: params.name ?? 'a' }],
      target: table('feed', { key: 'id', mode: 'mirror' })`),
  });
  const changedAt = clock.iso();
  clock.advance('3h');
  expect((await service.run('feed')).status).toBe('SUCCESS');
  expect(await service.freshness('feed')).toMatchObject({
    state: 'STALE',
    lastSuccessAt: clock.iso(),
    lastChangedAt: changedAt,
  });
  await service.run('feed', { params: { name: 'b' } });
  expect(await service.alerts()).toMatchObject([{ kind: 'STALE' }, { kind: 'RECOVERED' }]);
});

test('a job takes its schedule from the one it runs after, and names it when both are stale', async () => {
  const clock = stillClock();
  const service = await startService(
    project({
      feed: job(`schedule: '0 1 * * *', external: true`),
      report: job(`runAfter: 'feed', run() {}`),
    }),
    { clock: clock.now, digest: false },
  );
  await service.ping('feed');
  await service.endedRuns('report', 1);
  clock.set('2026-03-03T02:00:00Z');
  expect(await alertsOf(service, 2)).toMatchObject([
    { jobs: [{ name: 'feed' }], causedBy: null },
    { causedBy: 'feed', message: expect.stringContaining('it runs after feed, which is stale') },
  ]);
});

test('a run that reads far fewer rows than usual is flagged, and still counts as fresh', async () => {
  const service = await startService(project({ feed: job('external: true') }));
  for (const processed of [1000, 990, 1010, 1005, 995, 40])
    await service.ping('feed', { processed });
  const warning = 'Read 40 rows, far fewer than the usual 995 to 1,005.';
  expect((await service.runs('feed')).at(-1)).toMatchObject({
    status: 'SUCCESS',
    warning,
    reason: warning,
  });
  expect(await service.alerts()).toMatchObject([
    { kind: 'RUN_PROBLEM', message: expect.stringContaining(warning) },
  ]);
});

test('a repeated problem is held back unless it gets worse', async () => {
  const service = await startService(project({ feed: job('external: true') }));
  const partial = { processed: 100, rejected: 1 };
  for (const [path, body] of [
    ['', partial],
    ['', partial],
    ['/fail'],
    ['/fail'],
    [''],
    ['/fail'],
  ] as const) {
    await service.ping(`feed${path}`, body);
  }
  expect((await service.alerts()).map(({ message }) => /run (\d) /.exec(message)![1])).toEqual([
    '1',
    '3',
    '6',
  ]);
});

test("one job's damaged record doesn't hide the others", async () => {
  const { service } = await afterOneRun({ damaged: hourly, feed: hourly });
  const store = new Database(join(service.home, 'history.db'));
  store.exec("update freshet_jobs set description_text = '{' where name = 'damaged'").close();
  expect(
    (await service.query('{ freshness { job { name } state reason } }')).freshness,
  ).toMatchObject([
    {
      job: { name: 'damaged' },
      state: 'STALE',
      reason: expect.stringContaining("can't be worked out"),
    },
    { job: { name: 'feed' }, state: 'FRESH' },
  ]);
});
