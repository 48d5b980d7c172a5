import { join } from 'node:path';
import { codeBlocks } from '../../support/docs';
import { temporaryFolder } from '../../support/files';
import { httpServer } from '../../support/http-server';
import { runInWorker } from '../../support/run-in-worker';

test("the manual's monthly file is looked up anew, and replaces last month's", async () => {
  const resources = [{ format: 'PDF', created: '2026-12-01T09:00:00', url: '' }];
  const publish = (month: string) =>
    resources.push({
      format: 'CSV',
      created: `2026-${month}-01T09:00:00`,
      url: `${url}/${month}.csv`,
    });
  const { url } = await httpServer(({ url: { pathname }, query }) => {
    if (query.id === 'pharmacies') return { success: true, result: { resources } };
    return `id,name\n1,Elm\n2,Oak\n${pathname === '/04.csv' ? '3,Ash\n' : ''}`;
  });
  const recipe = codeBlocks('docs/files.md', 'ts').find((code) => code.includes('package_show'))!;
  const job = join(
    temporaryFolder({ 'job.ts': recipe.replace('https://data.example.org', url) }),
    'job.ts',
  );

  publish('03');
  expect(await runInWorker(job)).toMatchObject({ status: 'SUCCESS', counts: { inserted: 2 } });
  publish('04');
  expect(await runInWorker(job)).toMatchObject({
    status: 'SUCCESS',
    counts: { inserted: 1, unchanged: 2 },
  });
});
