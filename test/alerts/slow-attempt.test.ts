import { join } from 'node:path';
import { Database } from '../../src/support/sqlite';
import { job, project } from '../support/project';
import { startService, stillClock } from '../support/service';
import { until, whenDone } from '../support/until';
import { receiver } from './support';

test("a slow attempt keeps the channel's lease, so that no other instance sends a copy", async () => {
  const clock = stillClock();
  const hook = await receiver();
  const held = new Promise<() => unknown>((hold) => {
    hook.answer = (response) => hold(() => response.end('ok'));
  });
  const settings = { clock: clock.now, channels: { hook: hook.webhook() } };
  const service = await startService(project({ feed: job('external: true') }), settings);
  const history = new Database(join(service.home, 'history.db'), { readonly: true });
  whenDone(() => history.close());
  const leaseUntil = history.prepare('select lease_until from freshet_channels').pluck();

  await service.ping('feed/fail');
  const answer = await held;
  const first = leaseUntil.get() as number;
  clock.advance('10s');
  await until(() => leaseUntil.get() === first + 10_000);
  answer();
  await until(() => leaseUntil.get() === null);
  expect(hook.posts).toHaveLength(1);
});
