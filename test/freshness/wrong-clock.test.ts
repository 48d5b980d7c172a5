import { join } from 'node:path';
import { Database } from '../../src/support/sqlite';
import { receiver } from '../alerts/support';
import { job, project } from '../support/project';
import { startService, stillClock } from '../support/service';
import { until } from '../support/until';

const START = '2026-03-02T00:00:00.000Z';

test('after the clock jumps 30 days ahead and back, all goes on at once', async () => {
  const clock = stillClock(START);
  const hook = await receiver();
  const folder = project({
    sync: job(
      `schedule: '0 0 * * *', source: () => [{ id: 1 }], target: table('t', { key: 'id' })`,
    ),
    minutely: job(`schedule: '1m', run() {}`),
    failing: job(`retries: 1, retryDelay: '10m', run() { throw new Error('No.'); }`),
    pinged: job(`external: true, timeout: '10m', freshness: { staleAfter: '1h' }`),
  });
  const channels = { hook: hook.webhook({ jobs: ['pinged'], kinds: ['STALE', 'RECOVERED'] }) };
  const service = await startService(folder, {
    clock: clock.now,
    channels,
    digest: false,
    retention: '90d',
  });
  const goodRuns = (name: string, count: number) =>
    until(async () => {
      const runs = await service.runs(name);
      return runs.filter(({ status }: any) => status === 'SUCCESS').length >= count;
    });
  await service.ping('pinged');
  await Promise.all([goodRuns('sync', 1), goodRuns('minutely', 1)]);

  clock.advance('30d');
  await Promise.all([goodRuns('sync', 2), goodRuns('minutely', 2), service.run('failing')]);
  await service.ping('pinged');
  await until(() => hook.told().flat().includes('RECOVERED pinged'));
  await service.ping('pinged/start');

  clock.set('2026-03-02T02:00:00Z');
  expect((await service.freshness('pinged')).state).toBe('STALE');
  await goodRuns('sync', 3);
  await until(() => hook.told().flat().length === 3);
  expect(hook.told().flat().at(-1)).toBe('STALE pinged');
  expect(await service.freshness('pinged')).toMatchObject({ state: 'STALE', lastSuccessAt: START });

  clock.advance('15m');
  await goodRuns('minutely', 3);
  expect((await service.endedRuns('failing', 2))[1]).toMatchObject({ trigger: 'RETRY' });
  expect((await service.endedRuns('pinged', 3))[2].reason).toContain('timed out');
});

test('a restart mends it too, and a small setback repeats no daily slot', async () => {
  const clock = stillClock('2026-03-02T03:00:00Z');
  const folder = project({
    daily: job(`schedule: '0 3 * * *', run() {}`),
    hourly: job(`schedule: '0 * * * *', run() {}`),
  });
  const first = await startService(folder, { clock: clock.now });
  await Promise.all([first.endedRuns('daily', 1), first.endedRuns('hourly', 1)]);
  await first.stop();

  clock.set('2026-03-02T01:30:00Z');
  const service = await startService(folder, { clock: clock.now });
  const nextRuns = async () =>
    (await service.query('{ jobs { nextRunAt } }')).jobs.map(({ nextRunAt }: any) => nextRunAt);
  await until(async () => (await nextRuns())[1] === '2026-03-02T02:00:00.000Z');
  expect((await nextRuns())[0]).toBe('2026-03-03T03:00:00.000Z');
});

test('a one-minute job and its follower stay fresh through a long run, and are soon stale once it stops', async () => {
  const clock = stillClock(START);
  const folder = project({
    feed: job(`schedule: '1m', external: true`),
    follower: job(`runAfter: 'feed', run() {}`),
  });
  const service = await startService(folder, { clock: clock.now });
  const history = new Database(join(service.home, 'history.db'), { readonly: true });
  const due = history.prepare('select 1 from freshet_jobs where check_at <= ?');
  const states = () =>
    Promise.all(['feed', 'follower'].map(async (name) => (await service.freshness(name)).state));
  async function pass(...spans: string[]) {
    for (const span of spans) {
      clock.advance(span);
      await until(() => !due.get(clock.now()));
    }
  }
  await service.ping('feed');
  await service.endedRuns('follower', 1);

  await service.ping('feed/start');
  await pass('5m', '4m', '4m');
  expect(await states()).toEqual(['FRESH', 'FRESH']);
  await service.ping('feed');
  await service.ping('feed');
  await until(async () => (await service.runs('follower')).every((run: any) => run.finishedAt));

  await pass('7m');
  expect(await states()).toEqual(['STALE', 'STALE']);
  history.close();
});
