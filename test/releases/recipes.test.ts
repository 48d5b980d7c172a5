import { codeBlocks, exampleFiles } from '../support/docs';
import { evaluate } from '../support/evaluate';
import { writeFiles } from '../support/files';
import { httpServer } from '../support/http-server';
import { job, project } from '../support/project';
import { startService } from '../support/service';

/** As Meilisearch does, it answers with a task, and does the work later. */
async function searchEngine() {
  const index = new Map<string, any>([['stale', {}]]);
  const tasks: (() => void)[] = [];
  const { url } = await httpServer(({ method, url: { pathname }, body }) => {
    if (pathname.startsWith('/tasks/')) {
      tasks[Number(pathname.slice(7))]!();
      return { status: 'succeeded', error: null };
    }
    const work = () => {
      if (method === 'DELETE') index.clear();
      else if (pathname.endsWith('/delete-batch'))
        JSON.parse(body).forEach((id: string) => index.delete(id));
      else JSON.parse(body).forEach((document: any) => index.set(document.id, document));
    };
    return { taskUid: tasks.push(work) - 1, status: 'enqueued' };
  });
  return { url, names: () => [...index.values()].map(({ name }) => name).sort() };
}

test("the manual's search index, geocoder and page of changes follow a table", async () => {
  const search = await searchEngine();
  const geocoder = await httpServer(({ query }) => [
    { lat: String(query.q!.length), lon: '127.5' },
  ]);
  Object.assign(process.env, {
    SEARCH_URL: search.url,
    SEARCH_KEY: 'a-long-key',
    GEOCODER_URL: geocoder.url,
  });
  const facilities = job(`public: 'changes', source: csv('all.csv'),
    target: table('facilities', { key: 'id', mode: 'mirror', maxShrink: 1 })`);
  const examples = exampleFiles('docs/changes.md');
  examples['jobs/geocode.ts'] = examples['jobs/geocode.ts']!.replace(
    'runAfter',
    "public: 'changes', runAfter",
  );
  const folder = project({ facilities }, examples);
  const service = await startService(folder);
  async function publish(rows: string, release: number) {
    writeFiles(folder, { 'jobs/all.csv': `id,name,address\n${rows}` });
    await service.run('facilities');
    for (const name of ['search', 'geocode']) {
      expect((await service.endedRuns(name, release)).at(-1)).toMatchObject({ status: 'SUCCESS' });
    }
  }

  await publish('1,Acorn,1 Elm\n2,Birch,2 Oak\n3,Cedar,3 Ash\n', 1);
  await publish('1,Acorn Hall,1 Elm\n2,Birch,22 Oak\n4,Damson,4 Yew\n', 2);
  expect(search.names()).toEqual(['Acorn Hall', 'Birch', 'Damson']);
  expect(geocoder.requests.map(({ query }) => query.q)).toEqual([
    '1 Elm',
    '2 Oak',
    '3 Ash',
    '22 Oak',
    '4 Yew',
  ]);
  const { rows } = await service.query('{ rows(dataset: "facilities") { nodes } }');
  expect(rows.nodes.map(({ lat }: any) => lat)).toEqual([5, 6, 5]);

  const { thisWeek } = evaluate(codeBlocks('docs/changes.md', 'ts').at(-1)!);
  expect(await thisWeek(service.url)).toEqual(
    expect.arrayContaining(['Acorn Hall changed', 'Damson opened', 'Cedar closed']),
  );
});
