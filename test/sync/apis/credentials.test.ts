import { setTimeout as sleep } from 'node:timers/promises';
import { http, oauth2 } from '../../../src';
import { sourceProblems } from '../../../src/job/validation/source';
import { httpServer } from '../../support/http-server';
import { readRecords, records, sourceRequest, whole } from './read';

const paged = { items: 'rows', total: 'total', paging: { page: 'p' } };
const pageOf = (total: number, page: unknown) => ({ total, rows: [{ id: page }] });

describe('body', () => {
  const FORM = 'application/x-www-form-urlencoded';
  test.each([
    [{ a: [1], b: '가' }, {}, 'application/json', '{"a":[1],"b":"가"}'],
    [new URLSearchParams({ a: 'x&y' }), {}, FORM, 'a=x%26y'],
    [{ a: ['x&y', 2], b: null }, { 'Content-Type': FORM }, FORM, 'a=x%26y&a=2'],
    ['<ask/>', {}, 'text/xml', '<ask/>'],
  ])('%j is posted, and the paging stays in the URL', async (body, headers, type, sent) => {
    const { url, requests } = await httpServer(({ query }) => pageOf(2, query.p));
    expect(await readRecords(http(url, { ...paged, body, headers }))).toMatchObject(whole(2));
    expect(requests[1]).toMatchObject({
      method: 'POST',
      headers: { 'content-type': type },
      body: sent,
    });
  });

  test('a function gets the page and the part, and the page stays out of the URL', async () => {
    const { url, requests } = await httpServer(({ body }) => pageOf(2, JSON.parse(body).p));
    const source = http(`${url}/{n}`, {
      ...paged,
      each: { n: [7] },
      body: ({ paging, each }) => ({ ...paging, ...each }),
    });
    expect(await readRecords(source)).toMatchObject(whole(2));
    expect(requests[1]).toMatchObject({ url: new URL(`${url}/7`), body: '{"p":2,"n":7}' });
  });

  test('one that JSON would empty is refused', async () => {
    const { url } = await httpServer(() => []);
    const { error } = await readRecords(http(url, { body: new Map([['a', 1]]) }));
    expect(error).toContain('`body` must be a plain object');
  });

  test.each([
    [{ login: { password: 'open sesame' } }],
    [new URLSearchParams({ password: 'open sesame' })],
  ])('a secret in %j is redacted when the server quotes it', async (body) => {
    const { url } = await httpServer((request, response) =>
      response.writeHead(400).end(`Bad: open sesame in ${request.body}`),
    );
    const { error } = await readRecords(http(url, { body }));
    expect(error).toMatch(/^POST .*"Bad: \[redacted\]/);
    expect(error).not.toContain('sesame');
  });

  test.each([
    [303, 'other', [{ method: 'GET', body: '' }], undefined],
    [307, 'home', [], undefined],
    [307, 'other', [], expect.stringContaining('a body is sent to no other origin')],
  ])('after a %i to %s, it stays on its origin', async (status, to, arrived, error) => {
    const other = await httpServer(() => records(1));
    const home = await httpServer(({ index, body }, response) =>
      index
        ? [JSON.parse(body)]
        : response.writeHead(status, { location: to === 'home' ? '/new' : other.url }).end(),
    );
    expect(await readRecords(http(home.url, { body: { id: 1 } }))).toMatchObject({ error });
    expect(other.requests).toMatchObject(arrived);
  });
});

describe('oauth2', () => {
  /** Takes the client's secret in one place only. Each token is valid until the next is made. */
  async function authority({ place = 'header', expires_in = 3600 } = {}) {
    let made = 0;
    const server = await httpServer(({ headers, body }, response) => {
      const form = Object.fromEntries(new URLSearchParams(body));
      const known =
        place === 'header'
          ? headers.authorization === `Basic ${btoa('me%3A1:open%2Bsesame')}`
          : form.client_id === 'me:1' && form.client_secret === 'open+sesame';
      if (!known || form.grant_type !== 'client_credentials' || form.scope !== 'a b')
        return response.writeHead(401).end(JSON.stringify({ error: 'invalid_client', form }));
      return { access_token: `opaque-${++made}`, token_type: 'bearer', expires_in };
    });
    const client = { clientId: 'me:1', clientSecret: 'open+sesame', scope: ['a', 'b'] };
    const auth = oauth2({ tokenUrl: server.url, ...client });
    return { ...server, auth, valid: () => `Bearer opaque-${made}`, revoke: () => made++ };
  }

  test.each([
    ['header', 2],
    ['form', 3],
  ])(
    'with the secret in the %s, pages that meet a 401 share one new token',
    async (place, calls) => {
      const tokens = await authority({ place });
      const { url } = await httpServer(({ query, headers, index }, response) => {
        if (index === 1) tokens.revoke();
        if (headers.authorization !== tokens.valid()) return response.writeHead(401).end();
        return pageOf(9, query.p);
      });
      const source = http(url, { ...paged, auth: tokens.auth, concurrency: 4, retries: 0 });
      expect(await readRecords(source)).toMatchObject(whole(9));
      expect(tokens.requests).toHaveLength(calls);
    },
  );

  test('a token is renewed before it expires', async () => {
    const tokens = await authority({ expires_in: 0.05 });
    const { url, requests } = await httpServer(({ query }) => sleep(30, pageOf(2, query.p)));
    await readRecords(http(url, { ...paged, auth: tokens.auth }));
    expect(requests.map(({ headers }) => headers.authorization)).toEqual([
      'Bearer opaque-1',
      'Bearer opaque-2',
    ]);
  });

  test('a second 401 ends the source, and the token is not in the reason', async () => {
    const { auth } = await authority();
    const { url, requests } = await httpServer(({ headers }, response) =>
      response.writeHead(401).end(`No such token: ${headers.authorization!.slice(7)}`),
    );
    const { error } = await readRecords(http(url, { auth, each: { n: [1, 2] } }));
    expect(error).toContain('No such token: [redacted]');
    expect(requests).toHaveLength(2);
  });

  test.each([
    ['wrong-sesame', /No OAuth2 token could be had.*401.*invalid_client/],
    [undefined, /`clientSecret` is empty/],
  ])('a secret of %s is named as the cause', async (clientSecret, words) => {
    const { auth, url } = await authority();
    const { error } = await readRecords(
      http(url, { auth: oauth2({ ...auth.options, clientSecret }) }),
    );
    expect(error).toMatch(words);
    expect(error).not.toContain('sesame');
  });

  test.each([
    ['invalid_scope', 1],
    ['access_denied', 2],
  ])('%s is told, whatever a second try is answered', async (cause, calls) => {
    const { auth } = await authority();
    const { url, requests } = await httpServer(({ index }, response) =>
      response.writeHead(400).end(JSON.stringify({ error: index ? 'invalid_client' : cause })),
    );
    const source = http(url, { auth: oauth2({ ...auth.options, tokenUrl: url }) });
    expect((await readRecords(source)).error).toMatch(
      new RegExp(`^No OAuth2 token[^{]*{"error":"${cause}`),
    );
    expect(requests).toHaveLength(calls);
  });

  test('the token follows no link to another origin', async () => {
    const { auth } = await authority();
    const other = await httpServer(() => ({ rows: [{ id: 2 }] }));
    const { url } = await httpServer(() => ({ rows: [{ id: 1 }], next: other.url }));
    const source = http(url, { auth, items: 'rows', paging: { next: 'next' } });
    expect(await readRecords(source)).toMatchObject(whole(2));
    expect(other.requests[0].headers.authorization).toBeUndefined();
  });

  test('its options are checked with the job', () => {
    const problems = (auth: any) => sourceProblems(http('https://example.org', { auth }));
    expect(problems({ token: 'x' })).toEqual([expect.stringContaining('must be oauth2(')]);
    expect(problems(oauth2({ tokenUrl: 'x' } as any))).toEqual([
      'source.auth.tokenUrl: must be an http or https URL.',
    ]);
  });
});

test('a function of headers may sign in on the same origin, and is told of a 401', async () => {
  let session = 0;
  const { url, requests } = await httpServer(({ url, headers, query, index }, response) => {
    if (url.pathname === '/login') return { id: String(++session) };
    if (index === 2) session++;
    return headers['x-session'] === String(session)
      ? pageOf(3, query.p)
      : response.writeHead(401).end();
  });
  let id: string | undefined;
  const source = http(url, {
    ...paged,
    async headers({ fetch, unauthorized }) {
      if (!id || unauthorized) ({ id } = await fetch(`${url}/login`, { method: 'POST' }));
      return { 'X-Session': id };
    },
  });
  expect(await readRecords(source, sourceRequest())).toMatchObject(whole(3));
  expect(requests.filter(({ method }) => method === 'POST')).toHaveLength(2);
});

describe('GraphQL', () => {
  const query = (url: string) =>
    http(url, { body: { query: '{ rows { id } }' }, items: 'data.rows', retries: 1 });

  test('an error beside rows fails the page', async () => {
    const errors = [{ message: 'Timed out', path: ['rows', 1, 'name'] }];
    const { url } = await httpServer(() => ({ data: { rows: records(2) }, errors }));
    expect(await readRecords(query(url))).toMatchObject({
      rows: [],
      error: expect.stringContaining('GraphQL error at rows.1.name: "Timed out"'),
    });
  });

  test.each([{ type: 'RATE_LIMITED' }, { extensions: { code: 'THROTTLED' } }])(
    'an error of %j is tried again',
    async (error) => {
      const { url } = await httpServer(({ index }, response) => {
        response.setHeader('retry-after', 0);
        return index ? { data: { rows: records(2) } } : { errors: [{ message: 'Slow', ...error }] };
      });
      expect(await readRecords(query(url))).toMatchObject(whole(2));
    },
  );
});
