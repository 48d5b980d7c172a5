// `freshet add URL`, then `freshet run`, with no further option.
import { command } from '../support/command';
import { temporaryFolder } from '../support/files';
import { httpServer } from '../support/http-server';
import { SERVICES } from '../sync/apis/services';

// One of each kind of paging. All the services go through the sampling of `add` in more-follows.test.ts.
const KINDS = [
  'Algolia',
  'Amazon S3',
  'ArcGIS',
  'GitHub',
  'OData 4.01',
  'Pipedrive',
  'PostgREST',
  'Socrata',
  'Stripe',
];

test.each(KINDS)('%s is read whole, and so are the rows that it gains later', async (name) => {
  let count = 25;
  const { url } = await httpServer((request, response) =>
    SERVICES[name].reply(count, request, response),
  );
  const folder = temporaryFolder({});
  const place = `${url}/${encodeURIComponent(name)}${SERVICES[name].path ?? ''}`;
  expect(await command(folder, ['add', place, '--name', 'rows'])).toMatchObject({ code: 0 });
  count = 43;
  const { stdout } = await command(folder, ['run', 'rows', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'SUCCESS',
    counts: { read: 43, inserted: 43 },
  });
});

test('a page with no way on gets no job, unless it is said to be whole', async () => {
  const { url } = await httpServer(() => ({ data: [{ id: 1 }, { id: 2 }], total: 57 }));
  const folder = temporaryFolder({});
  const add = (...flags: string[]) => command(folder, ['add', url, '--name', 'rows', ...flags]);
  expect(await add()).toMatchObject({ code: 1, stderr: expect.stringContaining("'total' is 57") });
  expect(await add('--whole')).toMatchObject({ code: 0 });
  const { stdout } = await command(folder, ['run', 'rows', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ status: 'SUCCESS', counts: { inserted: 2 } });
});
