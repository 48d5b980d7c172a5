import { once } from 'node:events';
import { statSync } from 'node:fs';
import { getIntrospectionQuery } from 'graphql';
import { auditServer } from 'graphql-http';
import WebSocket from 'ws';
import { TOKENS } from '../support/client';
import { job, project } from '../support/project';
import { startService, stillClock, type Service } from '../support/service';
import { whenDone } from '../support/until';

const clock = stillClock();
let service: Service;
beforeAll(async () => {
  service = await startService(project({ feed: job(`external: true, public: 'statistics'`) }), {
    clock: clock.now,
    rateLimits: { strangers: 10, wrongTokens: 0.5, pings: 0.5 },
    trustProxy: true,
  });
});
beforeEach(() => clock.advance('10s'));

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));
const doubling = times(40, (i) => `fragment F${i} on __Schema { ...F${i + 1} ...F${i + 1} }`).join(
  ' ',
);

test("it passes graphql-http's audit", async () => {
  const results = await auditServer({ url: `${service.url}/graphql` });
  expect(results.length).toBeGreaterThan(50);
  expect(results.filter(({ status }) => status !== 'ok').map(({ name }) => name)).toEqual([]);
});

test.each([
  ['size', `{ me { name } } #${'x'.repeat(200_000)}`, 'larger than 100 KB'],
  ['length', `{ me(x: ${'['.repeat(20_000)}) }`, 'longer than 2000 tokens'],
  [
    'depth',
    `{ syncRun(id: 1) { ${'job { currentRun { '.repeat(5)} id ${'} }'.repeat(5)} } }`,
    'more than 10 fields deep',
  ],
  ['aliases', `{ ${times(51, (i) => `a${i}: __typename`).join(' ')} }`, 'more than 50 aliases'],
  ['fragments that double', `{ __schema { ...F0 } } ${doubling}`, 'more than 600 fields'],
  ['unused fragments that double', `{ __typename } ${doubling}`, 'more than 600 fields'],
  ['a fragment in itself', '{ ...A } fragment A on Query { ...A }', 'more than 600 fields'],
  [
    'cost',
    'query ($n: Int = 50) { jobs { recentRuns(first: $n) { job { recentRuns(first: $n) { id } } } } }',
    'about 1,250,000 values',
  ],
])('a query past the limit of %s is refused', async (_, query, words) => {
  const { status, errors } = await service.request(query);
  expect([400, 413]).toContain(status);
  expect(errors[0].message).toContain(words);
});

test('the same limits hold for a GET and on the socket', async () => {
  const query = `{ ${times(51, (i) => `a${i}:__typename`).join(',')} }`;
  expect((await fetch(`${service.url}/graphql?query=${query}`)).status).toBe(400);
  await expect(service.subscribe(query).next()).rejects.toMatchObject([
    { extensions: { code: 'QUERY_TOO_COMPLEX' } },
  ]);
  await expect(service.subscribe('{ oops').next()).rejects.toMatchObject([
    { message: expect.stringContaining('Syntax Error') },
  ]);
});

test('variables that nest without end are refused', async () => {
  const params = times(40, () => 0).reduce((inner) => ({ inner }), {});
  await expect(service.trigger('feed', { params })).rejects.toThrow('nested more than 32 deep');
});

test('an anonymous caller may introspect, but not ask for much', async () => {
  expect((await service.request(getIntrospectionQuery(), {}, null)).status).toBe(200);
  const rows = times(6, (i) => `a${i}: rows(dataset: "feed", first: 1000) { nodes }`);
  expect((await service.request(`{ ${rows} }`, {}, null)).errors[0].message).toContain(
    'the limit is 5,000',
  );
});

test("past a rate comes a 429, while other addresses and an admin's query carry on", async () => {
  const statuses = async (count: number, path: string, headers = {}) => {
    const replies = [];
    for (let sent = 0; sent < count; sent++)
      replies.push(await fetch(service.url + path, { headers }));
    return { served: replies.filter(({ status }) => status !== 429).length, last: replies.at(-1)! };
  };
  const flood = await statuses(101, '/graphql?query={statistics{stale}}');
  expect([flood.served, flood.last.headers.get('retry-after')]).toEqual([100, '10']);
  expect((await statuses(1, '/badge/feed.svg')).served).toBe(0);
  expect((await statuses(1, '/badge/feed.svg', { 'x-forwarded-for': '127.0.0.2' })).served).toBe(1);
  expect(
    (await statuses(1, '/badge/feed.svg', { 'x-forwarded-for': '127.0.0.3, 127.0.0.1' })).served,
  ).toBe(0);
  expect(
    (await statuses(7, '/graphql?query={me{name}}', { authorization: 'Bearer guess' })).served,
  ).toBe(5);
  expect((await statuses(7, `/ping/feed?token=${TOKENS.ping}`)).served).toBe(5);
  expect(await service.runs('feed')).toHaveLength(5);

  clock.advance('10s');
  expect((await statuses(1, '/graphql?query={statistics{stale}}')).served).toBe(1);
});

async function connect(token?: string) {
  const socket = new WebSocket(
    `${service.url.replace('http', 'ws')}/graphql`,
    'graphql-transport-ws',
  );
  whenDone(() => socket.terminate());
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization: token } }));
  const closed = once(socket, 'close').then(([code]) => code);
  return {
    socket,
    closed,
    refusal: await Promise.race([once(socket, 'message').then(() => null), closed]),
  };
}

test('sockets without a token are limited, and leave room for those with one', async () => {
  const strangers = await Promise.all(times(101, () => connect()));
  expect(strangers.flatMap(({ refusal }) => refusal ?? [])).toEqual([1013]);
  expect((await connect(TOKENS.viewer)).refusal).toBeNull();
});

test('one socket carries a limited number of subscriptions, and no large message', async () => {
  const { socket, closed } = await connect(TOKENS.viewer);
  const payload = { query: 'subscription { staleAlerts { id } }' };
  times(101, (id) => socket.send(JSON.stringify({ type: 'subscribe', id: String(id), payload })));
  expect(JSON.parse((await once(socket, 'message'))[0])).toMatchObject({
    id: '100',
    type: 'error',
    payload: [{ message: expect.stringContaining('at most 100') }],
  });
  socket.send('x'.repeat(200_000));
  expect(await closed).toBe(1009);
});

test('every reply has the security headers, and the home folder is private', async () => {
  for (const path of ['/healthz', '/metrics', '/graphql', '/nothing']) {
    const { headers } = await fetch(service.url + path);
    expect(headers.get('x-content-type-options')).toBe('nosniff');
    expect(headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
  }
  expect(statSync(service.home).mode & 0o777).toBe(0o700);
});
