import { describeTable } from '../../../src/job/targets/describe';
import { table } from '../../../src/job/targets/table';
import { dataStates } from '../../../src/reading/data-state';
import { jobOf, range } from './jobs';

test.each([
  ['{"clocks":{"since":"yesterday"},"format":3}', 'state.clocks.since is not a number'],
  ['{"memory":', 'JSON'],
])('the state %s fails its job with the cure, and no reader', async (state, fault) => {
  const { run, sql, withStore } = await jobOf(() => range(1, 2));
  await run();
  await sql(`UPDATE freshet_fences SET state = '${state}'`);
  await expect(run()).rejects.toThrow(new RegExp(`damaged: .*${fault}.* set that column to NULL`));
  const jobs = [{ name: 'items', table: describeTable(table('items', { key: 'id' })) }];
  expect(await withStore((store) => dataStates(store, jobs))).toEqual([null]);
  await sql('UPDATE freshet_fences SET state = NULL');
  expect((await run()).counts).toMatchObject({ unchanged: 2 });
});
