import { job, project } from '../support/project';
import { startService } from '../support/service';

test("a run's rejected rows are served by cause", async () => {
  const shops = job(`source: csv('../shops.csv'),
    target: table('shops', { key: 'id', columns: { id: {}, n: { type: 'integer' } } })`);
  const service = await startService(
    project({ shops }, { 'shops.csv': 'id,n\na,1\nb\nc,x\nd,y\ne,2\n' }),
  );
  const { id } = await service.run('shops');
  const query = `query ($id: ID!) { syncRun(id: $id) { rejectionCauses { column count examples { location } } } }`;
  expect((await service.query(query, { id })).syncRun.rejectionCauses).toEqual([
    { column: 'n', count: 2, examples: [{ location: 'line 4' }, { location: 'line 5' }] },
    { column: null, count: 1, examples: [{ location: 'line 3' }] },
  ]);
});

test('each rejected row that was kept is served with its own reason', async () => {
  const shops =
    job(`source: () => Array.from({ length: 62 }, (_, id) => ({ id })), target: table('shops', { key: 'id' }),
    transform: ({ id }, { reject }) => reject(id < 60 ? 'Shop ' + id + ' has closed.' : 'No address.')`);
  const service = await startService(project({ shops }));
  const { id } = await service.run('shops');
  const query = `query ($id: ID!) { syncRun(id: $id) { rejectedRows(all: true) { reason } } }`;
  const reasons = (await service.query(query, { id })).syncRun.rejectedRows.map(
    (row: any) => row.reason,
  );
  expect(reasons.slice(48)).toEqual([
    'Shop 48 has closed.',
    'Shop 49 has closed.',
    'No address.',
    'No address.',
  ]);
});
