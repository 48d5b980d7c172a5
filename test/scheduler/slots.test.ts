import { join } from 'node:path';
import { Database } from '../../src/support/sqlite';
import { writeFiles } from '../support/files';
import { GATE, job, project } from '../support/project';
import { startService, stillClock, type Service } from '../support/service';
import { until } from '../support/until';

const every = (schedule: string, more = '') => job(`schedule: '${schedule}', ${more} run() {}`);
const nextRunAt = async (service: Service) =>
  (await service.query('{ jobs { nextRunAt } }')).jobs[0].nextRunAt;

test('down for 500 slots: one catch-up run, and one record for the rest', async () => {
  const clock = stillClock('2026-03-02T00:30:00Z');
  const folder = project({
    eager: every('0 * * * *'),
    lazy: every('0 * * * *', 'catchUp: false,'),
  });
  await (await startService(folder, { clock: clock.now })).stop();
  clock.advance('500h');
  const service = await startService(folder, { clock: clock.now });
  expect(await service.endedRuns('eager', 2)).toMatchObject([
    {
      status: 'SKIPPED',
      skippedSlots: 499,
      scheduledFor: '2026-03-02T01:00:00.000Z',
      lastSlotAt: '2026-03-22T19:00:00.000Z',
    },
    { status: 'SUCCESS', trigger: 'CATCH_UP', scheduledFor: '2026-03-22T20:00:00.000Z' },
  ]);
  expect(await service.endedRuns('lazy', 1)).toMatchObject([
    { status: 'SKIPPED', skippedSlots: 500 },
  ]);
});

test('an hourly job runs hourly, however often the service restarts', async () => {
  const clock = stillClock();
  const folder = project({ hourly: every('1h') });
  let runs;
  for (const expected of [1, 1, 2]) {
    const service = await startService(folder, { clock: clock.now });
    runs = await service.endedRuns('hourly', expected);
    await service.stop();
    clock.advance('30m');
  }
  expect(runs).toMatchObject([
    { trigger: 'SCHEDULE', scheduledFor: '2026-03-02T00:00:00.000Z' },
    { trigger: 'SCHEDULE', scheduledFor: '2026-03-02T01:00:00.000Z' },
  ]);
});

test('an interval, or a timeout, of more than 24.8 days is waited out whole', async () => {
  const clock = stillClock();
  const service = await startService(project({ rare: every('40d', "timeout: '30d',") }), {
    clock: clock.now,
  });
  await service.endedRuns('rare', 1);
  expect(await nextRunAt(service)).toBe('2026-04-11T00:00:00.000Z');
  clock.advance('40d');
  expect(await service.endedRuns('rare', 2)).toMatchObject([
    { status: 'SUCCESS' },
    { status: 'SUCCESS' },
  ]);
});

test('slots that meet a running run, or a pause, are skipped and share a record', async () => {
  const clock = stillClock();
  const folder = project({ slow: job(`schedule: '1m', run: () => gate('go')`, GATE) });
  const service = await startService(folder, { clock: clock.now });
  const skipped = (index: number, slots: number) =>
    until(async () => (await service.runs('slow'))[index]?.skippedSlots === slots);
  await until(async () => (await service.runs('slow'))[0]?.status === 'RUNNING');
  for (const slots of [1, 2]) {
    clock.advance('1m');
    await skipped(1, slots);
  }
  writeFiles(folder, { 'jobs/go': '' });
  await service.endedRuns('slow', 2);
  await service.query('mutation { pauseJob(job: "slow") { job { name } } }');
  clock.advance('1m');
  await skipped(2, 1);
  expect(await service.runs('slow')).toMatchObject([
    { status: 'SUCCESS' },
    { status: 'SKIPPED', reason: 'Run 1 was still running.' },
    { status: 'SKIPPED', reason: 'The job was paused.' },
  ]);
  expect(await nextRunAt(service)).toBeNull();
});

test('each retry waits four times as long as the last, and a manual run need not wait', async () => {
  const clock = stillClock();
  const failing = job(
    `retries: 5, retryDelay: '10s', run({ params }) { if (!params.fine) throw 'down'; }`,
  );
  const service = await startService(project({ failing }), { clock: clock.now });
  await service.run('failing');
  expect(await nextRunAt(service)).toBe('2026-03-02T00:00:10.000Z');
  clock.advance('10s');
  await service.endedRuns('failing', 2);
  expect(await nextRunAt(service)).toBe('2026-03-02T00:00:50.000Z');
  await service.run('failing', { params: { fine: true } });
  expect((await service.runs('failing')).map(({ status }) => status)).toEqual([
    'FAILED',
    'FAILED',
    'SKIPPED',
    'SUCCESS',
  ]);
});

test('a file that breaks keeps its schedule, fails at each slot, and runs again once mended', async () => {
  const clock = stillClock();
  const folder = project({ feed: every('1h') });
  const service = await startService(folder, { clock: clock.now, loadTimeout: '3s' });
  await service.endedRuns('feed', 1);
  writeFiles(folder, { 'jobs/feed.ts': 'for (;;);' });
  service.freshet.reload();
  expect((await service.endedRuns('feed', 2))[1].reason).toContain('it took more than 3s');
  writeFiles(folder, { 'jobs/feed.ts': every('1h') });
  clock.advance('1h');
  expect((await service.endedRuns('feed', 3))[2]).toMatchObject({
    status: 'FAILED',
    scheduledFor: clock.iso(),
  });
  await until(async () => (await service.query('{ jobs { problem } }')).jobs[0].problem === null);
  expect((await service.run('feed')).status).toBe('SUCCESS');
});

test("a history store that can't be written breaks no job, and scheduling goes on afterwards", async () => {
  const clock = stillClock();
  const folder = project({
    feed: job(`schedule: '1h', async run() { await gate('go'); return { processed: 5 }; }`, GATE),
  });
  const service = await startService(folder, { clock: clock.now, lease: '1m' });
  await until(async () => (await service.runs('feed'))[0]?.status === 'RUNNING');
  const intruder = new Database(join(service.home, 'history.db')).exec('begin immediate');
  writeFiles(folder, { 'jobs/go': '' });
  await until(() =>
    service.log.some((line) => /can't be recorded yet.*database is locked/.test(line)),
  );
  expect((await fetch(`${service.url}/readyz`)).status).toBe(503);
  expect((await fetch(`${service.url}/healthz`)).status).toBe(200);

  intruder.close();
  expect(await service.endedRuns('feed', 1)).toMatchObject([
    { status: 'SUCCESS', counts: { read: 5 } },
  ]);
  clock.advance('1h');
  await service.endedRuns('feed', 2);
  expect((await fetch(`${service.url}/readyz`)).status).toBe(200);
});

test('history is pruned after 90 days, which changes no answer about freshness', async () => {
  const clock = stillClock();
  const folder = project({ feed: job(`external: true, freshness: { staleAfter: '1d' }`) });
  const settings = { clock: clock.now, digest: false } as const;
  const before = await startService(folder, settings);
  for (const path of ['feed', 'feed/fail', 'feed/fail']) await before.ping(path);
  clock.advance('1d');
  await until(async () => (await before.alerts()).length === 2);
  clock.advance('91d');
  const question =
    '{ statistics { dataUpdatedAt stale } freshness { reason lastSuccessAt lastRun { id } } }';
  const answer = await before.query(question);
  await before.stop();

  const after = await startService(folder, settings);
  await until(async () => (await after.alerts()).length === 1);
  expect(await after.runs('feed')).toMatchObject([{ id: '3' }]);
  expect(await after.query(question)).toEqual(answer);
  expect(await after.staleAlerts().next()).toMatchObject({ kind: 'STALE' });
});
