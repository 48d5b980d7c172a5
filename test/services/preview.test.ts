import { join } from 'node:path';
import { writeFiles } from '../support/files';
import { job, project } from '../support/project';
import { runInWorker } from '../support/run-in-worker';
import { freshDatabase, servers } from '../support/servers';

const SHOPS = job(`source: csv('shops.csv'), target: table('shops', { key: 'id', mode: 'mirror',
  columns: { id: { type: 'integer' }, open: { type: 'boolean' }, at: { type: 'timestamp' } } })`);
const rows = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, at) => `${from + at},true,2026-03-04T05:06:07Z\n`).join('');

test.each(servers)('a preview on $name tells what the run then does', async (server) => {
  const database = await freshDatabase(server);
  // More rows than the copy takes at once.
  const folder = project({ shops: SHOPS }, { 'jobs/shops.csv': `id,open,at\n${rows(0, 5200)}` });
  const run = (task = {}) =>
    runInWorker(join(folder, 'jobs/shops.ts'), { dataUrl: database.url, ...task });

  const first = await run({ preview: true });
  expect(first).toMatchObject({ counts: { inserted: 5200 }, preview: { createsTable: true } });
  const ours = `SELECT 1 FROM information_schema.tables WHERE table_schema IN ('public', '${new URL(database.url).pathname.slice(1)}')`;
  expect(await database.query(ours)).toEqual([]);

  await run();
  writeFiles(folder, {
    'jobs/shops.csv': `id,open,at\n1,false,2026-03-04T05:06:07Z\n${rows(2, 5201)}`,
  });
  const { counts, preview } = await run({ preview: true });
  expect(preview).toMatchObject({
    createsTable: false,
    inserted: [{ id: '5200' }],
    updated: [{ key: { id: '1' }, before: { open: 'true' }, after: { open: 'false' } }],
    deleted: [{ id: '0' }],
  });
  expect((await run()).counts).toEqual(counts);
});
