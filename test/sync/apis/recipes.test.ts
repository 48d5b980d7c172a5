import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkedDefinition, importJob } from '../../../src/sync/load-job';
import { temporaryFolder } from '../../support/files';
import { httpServer } from '../../support/http-server';
import { runInWorker } from '../../support/run-in-worker';
import { ids } from './read';

const root = join(__dirname, '../../..');
const doc = readFileSync(join(root, 'docs/apis.md'), 'utf8');

/** Runs the code under a heading of the doc, with only its host changed. */
async function runRecipe(heading: string, service: Parameters<typeof httpServer>[0]) {
  const { url } = await httpServer(service);
  const code = /```ts\n([^]+?)```/.exec(doc.slice(doc.indexOf(`# ${heading}\n`)))![1];
  const job = code
    .replace(/https:\/\/[^/]+/g, url)
    .replace('process.env.DATA_GO_KR_SERVICE_KEY', "'a-key'");
  return runInWorker(join(temporaryFolder({ 'job.ts': job }), 'job.ts'));
}

const all = (count: number) => ({ status: 'SUCCESS', counts: { read: count, inserted: count } });
const slice = (count: number, from: number, size: number) => ids(count).slice(from, from + size);

test('the opening example', async () => {
  const outcome = await runRecipe('Reading from APIs', ({ query: { page, limit } }) => ({
    result: {
      count: 600,
      stations: slice(600, (+page - 1) * +limit, +limit).map((id) => ({ id })),
    },
  }));
  expect(outcome).toMatchObject(all(600));
});

test('data.go.kr', async () => {
  const outcome = await runRecipe('data.go.kr', ({ query: { zcode, pageNo, numOfRows } }) => ({
    resultCode: '00',
    totalCount: 30,
    items: {
      item: slice(30, (+pageNo - 1) * +numOfRows, +numOfRows).map((id) => ({
        statId: `${zcode}-${id}`,
        chgerId: '01',
      })),
    },
  }));
  expect(outcome).toMatchObject(all(60));
});

test.each(readdirSync(join(root, 'jobs/live')).filter((name) => name.endsWith('.ts')))(
  'jobs/live/%s is a valid job',
  async (name) => {
    const file = { name, path: join(root, 'jobs/live', name) };
    await expect(checkedDefinition(file, await importJob(file))).resolves.toHaveProperty('title');
  },
);
