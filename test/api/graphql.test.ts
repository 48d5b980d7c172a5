import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isEnumType, isObjectType } from 'graphql';
import { schema, schemaText } from '../../src/api/graphql/schema';
import { Database } from '../../src/support/sqlite';
import { TOKENS } from '../support/client';
import { writeFiles } from '../support/files';
import { GATE, job, project } from '../support/project';
import { startService, stillClock, type Service } from '../support/service';

const places = (options: string, target: string) =>
  job(`${options} source: () => [{ id: 1, state: 'TX' }, { id: 2, state: 'TX' }, { id: 3 }],
    target: table(${target}, key: 'id', groupBy: ['state'], columns: { id: { type: 'integer' }, state: {} } })`);

const clock = stillClock();
const folder = project({
  open: places(`public: 'rows', freshness: { staleAfter: '1d' },`, `'open', { mode: 'mirror'`),
  closed: places('', `'closed', { mode: 'upsert'`),
  north: places(`public: 'statistics',`, `'schools', { scope: { side: 'north' }`),
  south: places(`public: 'statistics',`, `'schools', { scope: { side: 'south' }`),
  annotated: places(`public: 'rows',`, `'annotated', { mode: 'upsert'`),
  annotate: places('', `'annotated', { mode: 'update'`),
  geocode: places(`public: 'rows',`, `'open', { mode: 'update'`),
  hostile: job(`dataset: '<b>&"', public: 'statistics', run() {}`),
  working: job(`async run({ progress }) { progress(3, 10); await gate('go'); }`, GATE),
});
let service: Service;
beforeAll(async () => {
  service = await startService(folder, { clock: clock.now, corsOrigins: ['https://site.example'] });
});
const statistics = async (dataset: string, fields = 'dataUpdatedAt stale rowCount') =>
  (await service.query(`{ statistics(dataset: "${dataset}") { ${fields} } }`, {}, null)).statistics;

test('schema.graphql is what the code generates: if not, run `npm run schema`', () => {
  expect(readFileSync(join(__dirname, '../../schema.graphql'), 'utf8')).toBe(schemaText());
});

test('every field, argument and enum value is described', () => {
  const parts = Object.values(schema.getTypeMap())
    .filter(({ name }) => !name.startsWith('__'))
    .flatMap((type): readonly { name: string; description?: string | null }[] => {
      if (isEnumType(type)) return type.getValues();
      return isObjectType(type)
        ? Object.values(type.getFields()).flatMap((field) => [field, ...field.args])
        : [];
    });
  expect(parts.length).toBeGreaterThan(100);
  expect(parts.filter(({ description }) => !description).map(({ name }) => name)).toEqual([]);
});

test.each([
  ['{ jobs { name } }', null, 401, 'UNAUTHENTICATED'],
  ['{ jobs { name } }', 'wrong', 401, 'UNAUTHENTICATED'],
  ['{ jobs { name } }', TOKENS.ping, 403, 'FORBIDDEN'],
  ['{ jobs { name } }', TOKENS.viewer, 200, undefined],
  ['mutation { triggerSync(job: "x") { run { id } } }', TOKENS.viewer, 403, 'FORBIDDEN'],
  ['mutation { triggerSync(job: "x") { run { id } } }', TOKENS.admin, 200, undefined],
  ['{ statistics { stale } freshness { stale } }', null, 401, 'UNAUTHENTICATED'],
  ['{ rows(dataset: "schools") { nodes } }', null, 401, 'UNAUTHENTICATED'],
  ['{ syncRuns(first: 1001) { nodes { id } } }', TOKENS.viewer, 200, 'BAD_USER_INPUT'],
  ['{ syncRuns(after: "x") { nodes { id } } }', TOKENS.viewer, 200, 'BAD_USER_INPUT'],
  ['{ statistics(dataset: "none") { stale } }', TOKENS.viewer, 200, 'BAD_USER_INPUT'],
])('%s with the token %s is %i %s', async (query, token, status, code) => {
  const reply = await service.request(query, {}, token);
  expect([reply.status, reply.errors?.[0].extensions.code]).toEqual([status, code]);
});

test('a subscription needs a viewer too', async () => {
  await expect(service.staleAlerts(undefined, null).next()).rejects.toThrow('UNAUTHENTICATED');
  await expect(service.staleAlerts(undefined, TOKENS.ping).next()).rejects.toThrow('FORBIDDEN');
  await expect(service.staleAlerts(undefined, 'wrong').next()).rejects.toMatchObject({
    code: 4403,
  });
});

test('to an anonymous caller, a private dataset and an unknown one answer alike', async () => {
  const ask = async (name: string) => {
    const { status, data, errors } = await service.request(
      `query ($name: String) { statistics(dataset: $name) { stale } }`,
      { name },
      null,
    );
    const badge = await fetch(`${service.url}/badge/${name}.svg`);
    return { status, data, errors, badge: [badge.status, await badge.text()] };
  };
  expect(await ask('closed')).toMatchObject({
    status: 401,
    data: null,
    badge: [404, expect.anything()],
  });
  expect(await ask('closed')).toEqual(await ask('unknown'));
});

test("statistics go from nothing to the run's end, whatever a job that only updates does", async () => {
  expect(await statistics('open')).toEqual({ dataUpdatedAt: null, stale: false, rowCount: null });
  const { finishedAt } = await service.run('open');
  expect(
    await statistics('open', 'dataUpdatedAt rowCount groups(by: "state") { value count }'),
  ).toEqual({
    dataUpdatedAt: finishedAt,
    rowCount: 3,
    groups: [
      { value: 'TX', count: 2 },
      { value: null, count: 1 },
    ],
  });
  await expect(statistics('open', 'groups(by: "id") { count }')).rejects.toThrow('It has state.');
  const { rows } = await service.query(
    '{ rows(dataset: "open", where: { state: "TX" }, first: 1) { nodes pageInfo { hasNextPage } } }',
    {},
    null,
  );
  expect(rows).toEqual({ nodes: [{ id: 1, state: 'TX' }], pageInfo: { hasNextPage: true } });
});

test('a dataset of several jobs is as old as its oldest, and an anonymous caller sees only public ones', async () => {
  const { finishedAt } = await service.run('north');
  expect((await statistics('schools')).dataUpdatedAt).toBeNull();
  clock.advance('1h');
  await Promise.all([service.run('south'), service.run('closed')]);
  expect(await statistics('schools')).toEqual({
    dataUpdatedAt: finishedAt,
    stale: false,
    rowCount: 6,
  });
  const total = async (token: string | null) =>
    (await service.query('{ statistics { rowCount } }', {}, token)).statistics.rowCount;
  expect([await total(null), await total(TOKENS.viewer)]).toEqual([9, 12]);
});

test("an anonymous caller's GET of statistics may be cached, but never past going stale", async () => {
  const get = async (headers = {}) =>
    (await fetch(`${service.url}/graphql?query={statistics(dataset:"open"){stale}}`, { headers }))
      .headers;
  const headers = await get({ origin: 'https://site.example' });
  expect(headers.get('cache-control')).toBe('public, max-age=30, must-revalidate');
  expect(headers.get('access-control-allow-origin')).toBe('https://site.example');
  expect(headers.get('vary')).toMatch(/Origin.*Authorization/);
  expect((await get({ origin: 'https://other.example' })).has('access-control-allow-origin')).toBe(
    false,
  );
  expect((await get({ authorization: `Bearer ${TOKENS.viewer}` })).get('cache-control')).toBe(
    'no-store',
  );
  clock.set('2026-03-02T23:59:55Z');
  expect((await get()).get('cache-control')).toContain('max-age=5,');
});

test('a private job that fills columns closes the rows, but not the statistics', async () => {
  const statusOf = async (query: string) => (await service.request(query, {}, null)).status;
  expect(await statusOf('{ statistics(dataset: "annotated") { stale } }')).toBe(200);
  expect(await statusOf('{ rows(dataset: "annotated") { nodes } }')).toBe(401);
});

test('a badge tells the state and the age, and a name stays text in it', async () => {
  const badge = async (name: string) =>
    (await fetch(`${service.url}/badge/${encodeURIComponent(name)}.svg`)).text();
  expect(await badge('open')).toContain('<title>open: fresh, 23h old</title>');
  clock.advance('5s');
  expect(await badge('open')).toContain('<title>open: stale, 1d old</title>');
  expect(await badge('<b>&"')).toContain('<title>&#60;b&#62;&#38;&#34;: pending, no data</title>');
});

test('runs page newest first, with no run twice', async () => {
  const ids = [];
  for (let after = null, more = true; more;) {
    const { syncRuns } = await service.query(
      'query ($after: String) { syncRuns(status: SUCCESS, first: 3, after: $after) { nodes { id } pageInfo { hasNextPage endCursor } } }',
      { after },
    );
    ids.push(...syncRuns.nodes.map(({ id }: any) => id));
    ({ hasNextPage: more, endCursor: after } = syncRuns.pageInfo);
  }
  expect(ids).toEqual(['4', '3', '2', '1']);
});

test('a list costs no query for each of its rows', async () => {
  const fields =
    'lastRun { job { name } log { message } } job { recentRuns { id } actions { at } }';
  // The least of several tries, since the service's own loops may add to one.
  async function statementsFor(list: string) {
    const counts = [];
    for (let tries = 0; tries < 10; tries++) {
      const prepare = jest.spyOn(Database.prototype, 'prepare');
      await service.query(`{ ${list} { ${fields} } }`);
      counts.push(prepare.mock.calls.length);
      prepare.mockRestore();
    }
    return Math.min(...counts);
  }
  const { freshness } = await service.query('{ freshness { lastRun { id } } }');
  expect(freshness.filter(({ lastRun }: any) => lastRun)).toHaveLength(4);
  const forOne = await statementsFor('freshness(job: "open")');
  expect(forOne).toBeGreaterThan(0);
  expect(await statementsFor('freshness')).toBeLessThanOrEqual(forOne);
});

test('a subscriber follows a run from its progress to its end', async () => {
  await service.trigger('working');
  const runs = service.subscribe(
    'subscription { runProgress(job: "working") { status progress { done total } } }',
  );
  let run = await runs.next();
  while (!run.progress) run = await runs.next();
  expect(run).toEqual({ status: 'RUNNING', progress: { done: 3, total: 10 } });
  writeFiles(folder, { 'jobs/go': '' });
  expect(await runs.next()).toEqual({ status: 'SUCCESS', progress: null });
});

test('metrics need no token on loopback, unless a proxy brought the request', async () => {
  const text = await (await fetch(`${service.url}/metrics`)).text();
  expect(text).toContain('freshet_stale{sync_job="open"} 1');
  expect(text).toContain('freshet_age_seconds{sync_job="open"} 86400');
  expect(text).toContain('freshet_last_success_timestamp_seconds{sync_job="open"} 1772409600');
  expect(text).toContain('freshet_runs_total{sync_job="open",status="SUCCESS"} 1');
  expect(text).toContain('freshet_rows_total{sync_job="open",outcome="inserted"} 3');
  expect(text).toContain('freshet_run_duration_seconds_count{sync_job="open"} 1');
  const proxied = (headers = {}) =>
    fetch(`${service.url}/metrics`, { headers: { 'x-forwarded-for': '127.0.0.2', ...headers } });
  expect((await proxied()).status).toBe(401);
  expect((await proxied({ authorization: `Bearer ${TOKENS.viewer}` })).status).toBe(200);
});
