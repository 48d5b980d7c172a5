// Each of these starts several servers, which makes them too slow for the quick suite.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { blank, decide, mirror, writeShops } from '../releases/support';
import { httpServer } from '../support/http-server';
import { job, project } from '../support/project';
import { startService, stillClock } from '../support/service';
import { until } from '../support/until';

test('a server that starts on a deleted or a new store follows the data', async () => {
  const folder = project({ shops: mirror('shops') });
  const inHome = (name: string) => join(folder, '.freshet', name);
  const remove = (store: string) =>
    ['', '-wal', '-shm'].forEach((end) => rmSync(inHome(`${store}.db${end}`), { force: true }));
  const STATISTICS = '{ statistics { stale rowCount dataUpdatedAt } }';
  writeShops(folder, 'shops');
  let service = await startService(folder);
  await service.run('shops');
  writeShops(folder, 'shops', blank);
  await service.run('shops');
  await service.stop();
  cpSync(inHome(''), join(folder, 'backup'), { recursive: true });

  remove('data');
  service = await startService(folder);
  expect((await service.query(STATISTICS)).statistics).toMatchObject({
    stale: true,
    dataUpdatedAt: null,
  });
  await until(async () => (await service.query(STATISTICS)).statistics.rowCount === 0);
  await service.stop();

  remove('data');
  cpSync(join(folder, 'backup'), inHome(''), { recursive: true });
  remove('history');
  service = await startService(folder);
  const [{ heldRun }] = (await service.query('{ jobs { heldRun { id } } }')).jobs;
  expect(await decide(service, 'approve', heldRun.id)).toMatchObject({ counts: { updated: 40 } });
});

test("a run that is terminated in mid-pass has its store's counts and rejected rows", async () => {
  const folder = project({
    stuck: job(`chunkSize: 2, maxRejectedRatio: 1,
      *source({ log }) { yield* [{ id: 1 }, { id: 2 }, { id: 3 }, { id: 'x' }]; log('stuck'); for (;;); },
      target: table('stuck', { key: 'id', columns: { id: { type: 'integer' } } })`),
  });
  const service = await startService(folder);
  const { id } = (await service.trigger('stuck')).run;
  await until(async () => (await service.syncRun(id)).log.length > 0);
  await service.query(`mutation { cancelRun(id: ${id}) { run { id } } }`);
  const query = `{ syncRun(id: ${id}) { status counts { read inserted rejected } rejectedRows { value } } }`;
  const run = await until(async () => {
    const { syncRun } = await service.query(query);
    return syncRun.rejectedRows.length > 0 && syncRun;
  });
  expect(run).toEqual({
    status: 'CANCELLED',
    counts: { read: 4, inserted: 0, rejected: 1 },
    rejectedRows: [{ value: 'x' }],
  });
});

test('a parked pass goes on by itself when its quota is back, after a restart too', async () => {
  let quota = 2;
  const api = await httpServer(({ query }, response) => {
    if (quota-- <= 0) return void response.writeHead(429, { 'retry-after': '7200' }).end();
    const page = Number(query.page);
    return { total: 4, items: page >= 1 && page <= 4 ? [{ id: page }] : [] };
  });
  const source = `http('${api.url}', { items: 'items', total: 'total', paging: { page: 'page' } })`;
  const folder = project({
    paged: job(
      `source: ${source}, target: table('paged', { key: 'id' })`,
      `import { http } from 'freshet';`,
    ),
  });
  const clock = stillClock();
  let service = await startService(folder, { clock: clock.now });
  const first = await service.run('paged');
  const [{ parked, nextRunAt }] = (
    await service.query('{ jobs { nextRunAt parked { done total until } } }')
  ).jobs;
  expect([first.status, parked]).toEqual(['INCOMPLETE', { done: 2, total: 4, until: nextRunAt }]);
  await service.stop();

  quota = Infinity;
  clock.set(parked.until);
  service = await startService(folder, { clock: clock.now });
  expect((await service.endedRuns('paged', 2))[1]).toMatchObject({
    status: 'SUCCESS',
    counts: { inserted: 4 },
  });
  expect(api.requests.filter(({ query }) => query.page === '1')).toHaveLength(1);
  expect((await service.freshness('paged')).lastSuccessAt).toBe(first.startedAt);
  expect(await service.alerts()).toEqual([]);
});
