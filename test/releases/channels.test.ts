import { alertLog } from '../alerts/delivery-contract';
import { receiver } from '../alerts/support';
import { addJob, newSqliteStore } from '../cluster/stores';
import { until } from '../support/until';

const hold = {
  kind: 'RUN_PROBLEM',
  hold: true,
  runId: 7,
  message: 'orders: run 7 is held.',
} as const;

async function holding() {
  const store = await alertLog(await newSqliteStore());
  await addJob(store.history, 'orders');
  const setHeld = (id: number | null) =>
    store.history.withJob('orders', (_, job) => void (job.heldRunId = id));
  await setHeld(7);
  return { store, setHeld, target: await receiver() };
}

test('Alertmanager is told of a hold until it is decided, and of no other problem', async () => {
  const { store, setHeld, target } = await holding();
  await store.instance({ pager: { type: 'alertmanager', url: target.url } });
  await store.raise('RUN_PROBLEM orders', hold);
  const labels = { alertname: 'FreshetReleaseHeld', severity: 'warning', sync_job: 'orders' };
  const firing = { labels, annotations: expect.anything(), startsAt: store.clock.iso() };
  const resend = async () => {
    await until(async () => (await store.status('pager')).lastDeliveredAt === store.clock.now());
    store.clock.advance('30s');
  };
  await resend();
  expect((await target.post(1)).body).toEqual([firing]);

  await setHeld(null);
  await resend();
  expect((await target.post(2)).body).toEqual([{ ...firing, endsAt: store.clock.iso() }]);
  await resend();
  await store.raise('STALE other');
  expect((await target.post(3)).body).toMatchObject([{ labels: { sync_job: 'other' } }]);
});

test("a job's many failures neither delay the alert on its hold nor replace it", async () => {
  const { store, target } = await holding();
  await store.instance({ hook: target.webhook() });
  await store.raise(...Array(4).fill('RUN_PROBLEM orders'), hold, 'RUN_PROBLEM orders');
  const { summary, alerts } = (await target.post(0)).body.data;
  expect(summary).toBe('orders has a release held; orders had a run go wrong');
  expect(alerts.at(-1)).toMatchObject({ runId: '7', held: true });
});
