// Bad input, limits, caching, and callers that are slow or costly.
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { Lanes } from '../../../src/scheduler/threads/lanes';
import { Database } from '../../../src/support/sqlite';
import { TOKENS } from '../../support/client';
import { command } from '../../support/command';
import { job, project } from '../../support/project';
import { startService, type Service } from '../../support/service';
import { until } from '../../support/until';

const ROWS = 200_000;
const folder = project({
  large: job(`public: 'changes', source: ({ params }) => [{ id: 0, v: params.v }],
    target: table('large', { key: 'id', groupBy: ['v'], columns: { id: { type: 'integer' }, v: {} } })`),
  small: job(`public: 'rows', source: ({ params: { v = 'a', items = 1 } }) =>
      [0, 1, 2].map((id) => ({ id, v, lat: 1, lon: 2, parts: Array.from({ length: items }, (_, no) => ({ no, v })) })),
    target: table('small', { key: 'id', audit: 'off', point: { lat: 'lat', lon: 'lon' },
      columns: { id: { type: 'integer' }, v: {}, lat: { type: 'number' }, lon: { type: 'number' } },
      children: { parts: table('parts', { key: 'no' }) } })`),
});
let service: Service;
const withDatabase = <T>(use: (database: Database) => T) => {
  const database = new Database(join(service.home, 'data.db'));
  try {
    return use(database);
  } finally {
    database.close();
  }
};
beforeAll(async () => {
  service = await startService(folder, { trustProxy: true });
  await Promise.all([service.run('large', { params: { v: 'first' } }), service.run('small')]);
  withDatabase((database) =>
    database.exec(`WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${ROWS})
      INSERT INTO large (id, v) SELECT n, hex(randomblob(50)) FROM numbers`),
  );
});
const urlOf = (query: string) => `${service.url}/graphql?${new URLSearchParams({ query })}`;
const times = (count: number, make: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => make(at)).join(' ');

test.each([
  ['where: { v: { eq: null } }', "where.v.eq: can't be null"],
  [
    'where: { id: { gt: 99999999999999999999 } }',
    'where.id.gt: "99999999999999999999" is not a valid integer',
  ],
  ['where: { v: { contains: "\\u0000" } }', 'where.v.contains: '],
  [`where: { id: { in: [${times(1001, String)}] } }`, 'where.id.in: a filter may have'],
  [`search: "${times(11, String)}"`, 'search: may have up to 10 words'],
  ['near: { lat: 91, lon: 0 }', 'near.lat: must be from -90 to 90'],
  ['orderBy: { id: ASC, v: ASC }', 'orderBy: each entry must name one column'],
  ['first: 1001', 'first must be from 0 to 1000'],
  ['after: "x"', 'after must be the endCursor'],
])('bad input %# gets an error that names the argument', async (args, message) => {
  const { errors } = await service.request(
    `{ data { small(${args}) { nodes { id } } } }`,
    {},
    null,
  );
  expect(errors).toMatchObject([
    { message: expect.stringContaining(message), extensions: { code: 'BAD_USER_INPUT' } },
  ]);
});

test.each([
  ['limit=3', "There is no parameter 'limit'"],
  ['filter={', 'filter: '],
  ['filter={"column":"w","eq":1}', 'filter: there is no column "w"'],
  ['at=yesterday', 'at: '],
])('a download with %s is refused by its status', async (search, message) => {
  const response = await fetch(`${service.url}/data/small.csv?${search}`);
  expect([response.status, ((await response.json()) as any).errors[0].message]).toEqual([
    400,
    expect.stringContaining(message),
  ]);
});

test('the cost of a query counts its columns, children and scans', async () => {
  const statuses = [
    'small(first: 1000) { nodes { id v lat lon __typename } totalCount }',
    'small(first: 1000) { nodes { parts { no v } } }',
    times(30, (at) => `a${at}: small(search: "x") { totalCount }`),
    `small { nodes { ${'a'.repeat(101)}: id } }`,
  ].map(async (field) => (await service.request(`{ data { ${field} } }`, {}, null)).status);
  expect(await Promise.all(statuses)).toEqual([200, 400, 400, 400]);
});

test('public replies are compressed, may be cached, and are not sent again while they hold', async () => {
  for (const url of [
    urlOf('{ data { large(first: 50) { nodes { v } } } }'),
    `${service.url}/data/large.csv?filter={"column":"id","lt":50}`,
  ]) {
    const { headers } = await fetch(url, { headers: { 'accept-encoding': 'gzip' } });
    expect(['content-encoding', 'cache-control'].map((name) => headers.get(name))).toEqual([
      'gzip',
      'public, max-age=30, must-revalidate',
    ]);
    const again = () => fetch(url, { headers: { 'if-none-match': headers.get('etag')! } });
    expect((await again()).status).toBe(304);
    await service.run('large', { params: { v: url } });
    expect((await again()).status).toBe(200);
    const own = await fetch(url, { headers: { authorization: `Bearer ${TOKENS.viewer}` } });
    expect([own.headers.get('cache-control'), own.headers.get('etag')]).toEqual(['no-store', null]);
  }
  const failed = await fetch(
    urlOf('{ statistics { stale } data { small(after: "x") { totalCount nodes { id } } } }'),
  );
  expect(failed.headers.get('cache-control')).toBe('no-store');
});

test('the typed fields are served over a WebSocket too', async () => {
  expect(await service.subscribe('{ data { small { totalCount } } }', {}, null).next()).toEqual({
    small: { totalCount: 3 },
  });
});

test('one request sees one release', async () => {
  let isRunning = true;
  const runs = (async () => {
    for (const v of ['b', 'c', 'd']) await service.run('small', { params: { v } });
  })().finally(() => (isRunning = false));
  const seen = new Set<string>();
  while (isRunning) {
    const answer = await service.query(
      '{ data { small { nodes { v parts { v } } } parts { nodes { v } } } rows(dataset: "small") { nodes } }',
    );
    seen.add([...new Set(JSON.stringify(answer).match(/"v":"\w"/g))].join());
  }
  await runs;
  expect([...seen].filter((values) => values.includes(','))).toEqual([]);
  expect(seen.size).toBeGreaterThan(2);
});

test('a page with very many children is shorter, and has each of its lists whole', async () => {
  await service.run('small', { params: { items: 4000 } });
  const { small } = (
    await service.query('{ data { small { nodes { parts { no } } pageInfo { hasNextPage } } } }')
  ).data;
  expect([small.nodes.map(({ parts }: any) => parts.length), small.pageInfo]).toEqual([
    [4000],
    { hasNextPage: true },
  ]);
});

/** No snapshot is open, if the log can be emptied. */
const isUnread = () =>
  withDatabase((database) => {
    database.exec('PRAGMA busy_timeout = 0; UPDATE large SET v = random() WHERE id = 1');
    return (database.pragma('wal_checkpoint(TRUNCATE)') as any)[0].busy === 0;
  });

test('a costly filter holds up nobody, and stops when its caller goes', async () => {
  // Each of these takes minutes.
  const letters = 'абвгдежзийклмнопрстуфхцчшщ';
  const costly = times(
    20,
    (at) => `a${at}: large(search: "${letters}${at}", first: 1) { nodes { id } }`,
  );
  const leaving = new AbortController();
  let settled = 0;
  const ask = (query: string, address: string, signal?: AbortSignal) =>
    fetch(urlOf(query), { headers: { 'x-forwarded-for': address }, signal });
  const asked = Array.from({ length: 6 }, () =>
    ask(`{ data { ${costly} } }`, '127.0.0.2', leaving.signal)
      .catch(() => undefined)
      .finally(() => settled++),
  );
  await until(() => !isUnread());
  const cheap = '{ data { large(first: 1) { nodes { id } } } }';
  const answers = [
    await service.query(cheap),
    ((await (await ask(cheap, '127.0.0.3')).json()) as any).data,
  ];
  expect(answers).toEqual(Array(2).fill({ data: { large: { nodes: [{ id: 0 }] } } }));
  expect([(await service.run('large', { params: { v: 'x' } })).status, settled]).toEqual([
    'SUCCESS',
    0,
  ]);

  leaving.abort();
  await Promise.all(asked);
  const left = performance.now();
  await until(isUnread);
  // Well before the reads would have run out of time.
  expect(performance.now() - left).toBeLessThan(5000);
  expect(service.log.join()).not.toContain('given up');
});

test('aliases of a filter on changes are refused before anything is read', async () => {
  const query = `{ ${times(50, (at) => `a${at}: changes(dataset: "large", column: "v", first: 1) { nodes { op } }`)} }`;
  expect((await service.request(query, {}, null)).errors[0].extensions.code).toBe(
    'QUERY_TOO_COMPLEX',
  );
});

test('a download that nobody takes keeps no snapshot, and is of the release that it began in', async () => {
  await service.run('large', { params: { v: 'before' } });
  const [response] = (await once(get(`${service.url}/data/large.csv`), 'response')) as [
    IncomingMessage,
  ];
  await service.run('large', { params: { v: 'after' } });
  await until(isUnread);
  const lines = Buffer.concat(await response.toArray())
    .toString()
    .split('\r\n');
  expect([lines[0], lines[1], lines.length]).toEqual(['\uFEFF"id","v"', '0,"before"', ROWS + 3]);
});

test('`check` says which filter of a large table has no index', async () => {
  const { stdout } = await command(folder, ['check']);
  expect(stdout.match(/\w+ has 100,000 rows.*/g)).toEqual([
    "large has 100,000 rows or more, and a filter on v reads them all. Add ['v'] to `indexes`.",
  ]);
});

test('in a lane, other callers and other tables overtake those that have their share', async () => {
  const lanes = new Lanes();
  const started: string[] = [];
  const ends: (() => void)[] = [];
  const run = (lane: string, caller: string, table: string) =>
    lanes.run({ lane, caller, tables: [table] }, { all: 3, each: 2, pair: 1 }, () => {
      started.push(`${lane} ${caller} ${table}`);
      return new Promise<void>((end) => ends.push(end));
    });
  const first = run('x', 'a', 't');
  const second = run('x', 'a', 't');
  [
    ['b', 't'],
    ['c', 't'],
    ['a', 'u'],
    ['d', 'v'],
  ].forEach(([caller, table]) => run('x', caller!, table!));
  run('y', 'a', 't');
  await until(() => started.length === 4);
  second.withdraw();
  ends[0]!();
  await first.result;
  await until(() => started.length === 5);
  expect(started).toEqual(['x a t', 'x b t', 'x a u', 'y a t', 'x c t']);
});
