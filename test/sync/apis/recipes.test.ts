import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, graphql } from 'graphql';
import { Database } from '../../../src/support/sqlite';
import { checkedDefinition, importJob } from '../../../src/sync/load-job';
import { temporaryFolder } from '../../support/files';
import { httpServer } from '../../support/http-server';
import { runInWorker } from '../../support/run-in-worker';
import { ids } from './read';
import { recipe } from './recipe';

const root = join(__dirname, '../../..');

async function runRecipe(heading: string, service: Parameters<typeof httpServer>[0]) {
  const { url } = await httpServer(service);
  return runInWorker(join(temporaryFolder({ 'job.ts': recipe(heading, url) }), 'job.ts'));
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

test('GraphQL, with a token that expires in mid-pass', async () => {
  const schema = buildSchema(`
    type Query { orders(first: Int!, after: String): Orders! }
    type Orders { totalCount: Int!, nodes: [Order!]!, pageInfo: PageInfo! }
    type Order { id: ID!, status: String }
    type PageInfo { endCursor: String, hasNextPage: Boolean! }`);
  const orders = ({ first, after }: { first: number; after?: string }) => {
    const from = after ? Number(atob(after)) : 0;
    return {
      totalCount: 450,
      nodes: slice(450, from, first).map((id) => ({ id, status: 'PAID' })),
      pageInfo: { endCursor: btoa(`${from + first}`), hasNextPage: from + first < 450 },
    };
  };
  let [tokens, usesLeft] = [0, 0];
  const outcome = await runRecipe('POST and GraphQL', ({ url, headers, body }, response) => {
    if (url.pathname === '/oauth/token') {
      usesLeft = 2;
      return { access_token: `token-${++tokens}`, token_type: 'Bearer', expires_in: 3600 };
    }
    if (headers.authorization !== `Bearer token-${tokens}` || usesLeft-- === 0)
      return response.writeHead(401, { 'www-authenticate': 'Bearer error="invalid_token"' }).end();
    const { query: source, variables: variableValues } = JSON.parse(body);
    return graphql({ schema, source, variableValues, rootValue: { orders } });
  });
  expect(outcome).toMatchObject(all(450));
  expect(tokens).toBe(3);
});

test('a range of days, of which one is missing at first', async () => {
  let missing = '2026-02-01';
  const { url } = await httpServer(({ url }, response) =>
    url.pathname.endsWith(missing)
      ? response.writeHead(404).end()
      : ids(2).map((station) => ({ station, level: 1 })),
  );
  const job = join(temporaryFolder({ 'job.ts': recipe('A range of days', url) }), 'job.ts');
  const backfill = { params: { from: '2026-01-30', to: '2026-03-01' }, backfill: true };
  expect(await runInWorker(job, backfill)).toMatchObject({
    status: 'INCOMPLETE',
    reason: expect.stringContaining(`day=${missing}`),
    counts: { inserted: 60 },
  });
  missing = 'none';
  expect(await runInWorker(job, backfill)).toMatchObject({
    status: 'SUCCESS',
    counts: { inserted: 2, unchanged: 60 },
  });
});

test('a list, its details and their children, when its one page needs two days of calls', async () => {
  let left = 0;
  const { url } = await httpServer(({ url, query: { serviceKey, code }, index }, response) => {
    if (serviceKey !== 'a-secret') return response.writeHead(401).end('Unauthorized');
    const reply = (body: object) => ({ response: { header: { resultCode: '00' }, body } });
    if (url.pathname.endsWith('/list')) {
      const item = ids(12).map((id) => ({ code: `C${id}`, askedAt: index }));
      return reply({ totalCount: 12, items: { item } });
    }
    return left-- > 0
      ? reply({
          items: { item: { phone: `02-${code}`, programs: { program: [{ no: 1 }, { no: 2 }] } } },
        })
      : response.writeHead(429).end('API token quota exceeded');
  });
  const folder = temporaryFolder({
    'job.ts': recipe('A list, its details and their children', url),
  });
  left = 6;
  expect(await runInWorker(join(folder, 'job.ts'))).toMatchObject({
    status: 'INCOMPLETE',
    parked: { done: 6, total: 12 },
  });
  left = 6;
  expect(await runInWorker(join(folder, 'job.ts'))).toMatchObject(all(12 + 24));
  const database = new Database(join(folder, 'data.db'));
  const detailed = database.prepare("select count(*) from centres where phone = '02-' || code");
  expect(detailed.pluck().get()).toBe(12);
  const programs = database.prepare("select no from programs where code = 'C7' order by no");
  expect(programs.pluck().all()).toEqual(['1', '2']);
  database.close();
});

test('a source of your own that ends short', async () => {
  const outcome = await runRecipe('A source of your own', ({ url: { pathname } }) =>
    pathname === '/districts'
      ? { schoolCount: 3, districts: [{ id: 1 }, { id: 2 }] }
      : [{ id: pathname }],
  );
  expect(outcome).toMatchObject({
    status: 'INCOMPLETE',
    reason: expect.stringContaining('2 of the 3 rows'),
  });
});

test.each(readdirSync(join(root, 'jobs/live')).filter((name) => name.endsWith('.ts')))(
  'jobs/live/%s is a valid job',
  async (name) => {
    const file = { name, path: join(root, 'jobs/live', name) };
    await expect(checkedDefinition(file, await importJob(file))).resolves.toHaveProperty('title');
  },
);
