import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../../support/files';
import { httpServer } from '../../support/http-server';
import { runInWorker } from '../../support/run-in-worker';
import { ids } from './read';
import { SERVICES } from './services';

const root = join(__dirname, '../../..');
const doc = readFileSync(join(root, 'docs/paging.md'), 'utf8');

/** Runs the code under a heading of the doc, with only its host changed. */
async function runRecipe(heading: string, service: Parameters<typeof httpServer>[0]) {
  const { url } = await httpServer(service);
  const code = /```ts\n([^]+?)```/.exec(doc.slice(doc.indexOf(`# ${heading}\n`)))![1];
  const job = code.replace(/https:\/\/[^/]+/g, url);
  return runInWorker(join(temporaryFolder({ 'job.ts': job }), 'job.ts'));
}

const all = (count: number) => ({ status: 'SUCCESS', counts: { read: count, inserted: count } });
const slice = (count: number, from: number, size: number) => ids(count).slice(from, from + size);

test.each([
  ['Paging', 'Algolia'],
  ['PostgREST', 'PostgREST'],
  ['Stripe', 'Stripe'],
])('%s', async (heading, service) => {
  const outcome = await runRecipe(heading, (request, response) =>
    SERVICES[service].reply(25, request, response),
  );
  expect(outcome).toMatchObject(all(25));
});

test('Socrata', async () => {
  const outcome = await runRecipe(
    'Socrata',
    ({ query: { $order, $offset = 0, $limit = 1000 }, index }) => {
      const rows = $order === ':id' || index === 0 ? ids(10_050) : ids(10_050).reverse();
      return rows
        .slice(+$offset, +$offset + +$limit)
        .map((id) => ({ id: String(id), ...(id % 2 ? {} : { fee: '1' }) }));
    },
  );
  expect(outcome).toMatchObject(all(10_050));
});

test('CKAN', async () => {
  const outcome = await runRecipe(
    'CKAN',
    ({ query: { offset = 0, limit: asked = 100, resource_id } }) => {
      const limit = Math.min(+asked, 100);
      const records = slice(250, +offset, limit).map((_id) => ({
        _id,
        code: `S${_id}`,
        name: 'School',
      }));
      const _links = { next: `/api/3/action/datastore_search?offset=${+offset + limit}` };
      return {
        success: true,
        result: {
          resource_id,
          fields: [{ id: '_id', type: 'int' }],
          records,
          limit,
          total: 250,
          _links,
        },
      };
    },
  );
  expect(outcome).toMatchObject(all(250));
});

test('OData', async () => {
  const outcome = await runRecipe('OData', ({ query: { $skiptoken = 0, $count } }) => ({
    '@odata.context': '$metadata#Customers',
    '@odata.count': $count === 'true' ? 91 : undefined,
    value: slice(91, +$skiptoken, 20).map((id) => ({ CustomerID: `C${id}` })),
    '@odata.nextLink':
      +$skiptoken + 20 < 91 ? `Customers?$skiptoken=${+$skiptoken + 20}` : undefined,
  }));
  expect(outcome).toMatchObject(all(91));
});

test('ArcGIS', async () => {
  const outcome = await runRecipe(
    'ArcGIS',
    ({ query: { f, resultOffset, resultRecordCount }, index }) => {
      if (f !== 'json') return '<html>Query</html>';
      const size = Math.min(+resultRecordCount, 100);
      // The spatial filter runs after the page is cut, and here leaves nothing of the second.
      const found = index === 1 ? [] : slice(350, +resultOffset, size);
      return {
        objectIdFieldName: 'OBJECTID',
        features: found.map((OBJECTID) => ({
          attributes: { OBJECTID },
          geometry: { x: 127, y: 37.5 },
        })),
        exceededTransferLimit: +resultOffset + size < 350 || undefined,
      };
    },
  );
  expect(outcome).toMatchObject(all(250));
});

test("ArcGIS's error with status 200", async () => {
  const error = { code: 400, message: 'Pagination is not supported.', details: [] };
  expect(await runRecipe('ArcGIS', () => ({ error }))).toMatchObject({
    status: 'FAILED',
    reason: expect.stringContaining(error.message),
  });
});

test('Link headers', async () => {
  const outcome = await runRecipe(
    'Link headers',
    ({ url, headers, query: { page = 1, per_page = 30 } }, response) => {
      if (!headers['user-agent']) return response.writeHead(403).end();
      const link = (to: number, rel: string) =>
        `<${url.origin}/repositories/1/releases?per_page=${per_page}&page=${to}>; rel="${rel}"`;
      const next = +page * +per_page < 250 ? [link(+page + 1, 'next')] : [];
      response.setHeader('link', [link(1, 'first'), ...next].join(', '));
      return slice(250, (+page - 1) * +per_page, +per_page).map((id) => ({
        id,
        tag_name: `v${id}`,
      }));
    },
  );
  expect(outcome).toMatchObject(all(250));
});

test('Elasticsearch', async () => {
  const outcome = await runRecipe('Elasticsearch', ({ body }) => {
    const { size, search_after: [after] = [0], track_total_hits } = JSON.parse(body);
    const total = track_total_hits
      ? { value: 10_500, relation: 'eq' }
      : { value: 10_000, relation: 'gte' };
    const hits = slice(10_500, +after, size).map((id) => ({ _source: { id }, sort: [id] }));
    return { timed_out: false, hits: { total, hits } };
  });
  expect(outcome).toMatchObject(all(10_500));
});
