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
