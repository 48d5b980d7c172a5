import { join } from 'node:path';
import { pino } from 'pino';
import { Heartbeat } from '../../src/alerts/heartbeat';
import { Database } from '../../src/support/sqlite';
import { command } from '../support/command';
import { job, project } from '../support/project';
import { startService, stillClock, type Service } from '../support/service';
import { until, whenDone } from '../support/until';
import { receiver, smtpServer } from './support';

const watched = (more = '') =>
  job(`${more} freshness: { staleAfter: '1h', grace: '1h' }, run() {}`);
const scrape = async ({ url }: Service) => (await fetch(`${url}/metrics`)).text();
const alerted = (service: Service, count: number) =>
  until(async () => (await service.alerts()).length >= count);

test('a job and the one that runs after it make one message, and a dead channel shows', async () => {
  const [clock, hook, dead] = [stillClock(), await receiver(), await receiver()];
  dead.refuse(404, 'no_service');
  const folder = project({ orders: watched(), invoices: watched(`runAfter: 'orders',`) });
  const url = `${dead.url}/services/T0/B0/private-part-of-the-url`;
  const service = await startService(folder, {
    clock: clock.now,
    channels: {
      hook: hook.webhook(),
      slack: { type: 'slack', url, groupWait: '0s', jobs: ['orders', 'ordres'] },
    },
  });
  clock.advance('2h');
  const { alerts } = (await hook.post(0)).body.data;
  expect(alerts).toMatchObject([
    { jobs: ['invoices'], causedBy: 'orders' },
    { jobs: ['orders'], message: expect.stringContaining('may go stale with it: invoices.') },
  ]);

  const query = `{ channels { name state pending error }
    alerts(first: 1) { nodes { deliveries { channel state deliveredAt } } } }`;
  const seen = await until(async () => {
    const data = await service.query(query);
    return data.channels[0].pending === 0 && data.channels[1].error && data;
  });
  expect(seen.channels).toEqual([
    { name: 'hook', state: 'OK', pending: 0, error: null },
    { name: 'slack', state: 'FAILING', pending: 1, error: expect.stringContaining('no_service') },
  ]);
  expect(seen.alerts.nodes[0].deliveries).toEqual([
    { channel: 'hook', state: 'DELIVERED', deliveredAt: clock.iso() },
    { channel: 'slack', state: 'FAILING', deliveredAt: null },
  ]);
  expect((await scrape(service)).split('\n')).toEqual(
    expect.arrayContaining([
      'freshet_channel_up{channel="hook"} 1',
      'freshet_channel_up{channel="slack"} 0',
      'freshet_channel_pending_alerts{channel="slack"} 1',
    ]),
  );
  expect((await service.request(query, {}, null)).status).toBe(401);
  expect(service.log.join()).toContain("channels.slack.jobs: 'ordres' matches no job");
  expect(service.log.join()).not.toContain('private-part');
});

test('a new channel hears of what is stale now and of nothing else, once', async () => {
  const [clock, hook] = [stillClock(), await receiver()];
  const folder = project({ mended: watched(), quiet: watched(), stale: watched() });
  const before = await startService(folder, { clock: clock.now });
  await before.query(
    `mutation { silenceJob(job: "quiet", until: "2027-01-01T00:00:00Z") { userErrors { code } } }`,
  );
  clock.advance('2h');
  await alerted(before, 3);
  await before.run('mended');

  const options = { clock: clock.now, channels: { hook: hook.webhook() } };
  const after = await startService(folder, options);
  await hook.post(0);
  await after.stop();
  await startService(folder, options);
  clock.advance('10h');
  await until(() => hook.told().flat().length >= 3);
  expect(hook.told().flat().sort()).toEqual(['DIGEST mended,stale', 'STALE mended', 'STALE stale']);
});

test('every instance gives the same three clocks, and says so when the store fails', async () => {
  const [clock, watcher] = [stillClock(), await receiver()];
  const source = '2026-03-01T00:00:00Z';
  const folder = project({
    orders: job(`run: () => ({ changed: true, sourceTime: new Date('${source}') })`),
  });
  const heartbeat = { url: watcher.url, every: '10ms' };
  const first = await startService(folder, { clock: clock.now, heartbeat });
  await first.run('orders');
  const second = await startService(folder, { clock: clock.now });
  for (const service of [first, second]) {
    expect((await scrape(service)).split('\n')).toEqual(
      expect.arrayContaining([
        `freshet_last_success_timestamp_seconds{sync_job="orders"} ${clock.now() / 1000}`,
        `freshet_last_changed_timestamp_seconds{sync_job="orders"} ${clock.now() / 1000}`,
        `freshet_source_timestamp_seconds{sync_job="orders"} ${Date.parse(source) / 1000}`,
        'freshet_store_up 1',
      ]),
    );
  }

  const store = new Database(join(folder, '.freshet/history.db'));
  whenDone(() => store.close());
  const silentFor = (seconds: number) =>
    until(async () => Number(/loop="monitor"} (.*)/.exec(await scrape(first))![1]) > seconds);
  await watcher.post(0);
  store.exec('alter table freshet_jobs rename to away');
  const failing = await scrape(first);
  expect(failing).toContain('\nfreshet_store_up 0\n');
  expect(failing).toContain('freshet_runs_total{sync_job="orders",status="SUCCESS"} 1');
  expect(failing).not.toContain('freshet_stale{');

  // The heartbeat stops with the monitor, and comes back with it.
  await silentFor(1.5);
  const beats = watcher.posts.length;
  await silentFor(2.5);
  expect(watcher.posts).toHaveLength(beats);
  store.exec('alter table away rename to freshet_jobs');
  await watcher.post(beats);
});

test.each([0, 1])('no heartbeat is sent while loop %i alone is stuck', async (stuck) => {
  const watcher = await receiver();
  let looks = 0;
  const loops = [{ silentFor: 0 }, { silentFor: 0 }];
  loops[stuck] = {
    get silentFor() {
      return ++looks < 3 ? 60_000 : 0;
    },
  };
  const heartbeat = new Heartbeat({ url: watcher.url }, loops, pino({ level: 'silent' }));
  heartbeat.start();
  whenDone(() => heartbeat.stop());
  await watcher.post(0);
  expect(looks).toBe(3);
});

test('test-alert tries each channel, or one, and exits 1 if one fails', async () => {
  const [hook, dead, smtp] = [await receiver(), await receiver(), await smtpServer()];
  dead.refuse(403, 'invalid_token');
  const channels = {
    hook: hook.webhook(),
    mail: smtp.config,
    slack: { type: 'slack', url: dead.url },
  };
  const folder = project(
    {},
    { 'freshet.config.ts': `export default ${JSON.stringify({ channels })};` },
  );

  const all = await command(folder, ['test-alert']);
  expect([all.code, ...all.stdout.trim().split('\n').sort()]).toEqual([
    1,
    'hook: sent.',
    'mail: sent.',
    expect.stringMatching(/^slack: failed. The server answered 403. Make a new/),
  ]);
  expect([hook.told(), smtp.mails[0].subject]).toEqual([[['TEST ']], '[Freshet] test alert']);
  expect(await command(folder, ['test-alert', 'hook'])).toMatchObject({
    code: 0,
    stdout: 'hook: sent.\n',
  });
  expect(await command(folder, ['test-alert', 'hok'])).toMatchObject({
    code: 1,
    stderr: "There is no channel named 'hok'. The channels are hook, mail, slack.\n",
  });
});
