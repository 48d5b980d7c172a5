import { dataGoKr, http, type FetchOptions, type Source, type SourceContext } from '../../../src';
import { QuotaError } from '../../../src/requests/errors';
import { httpServer } from '../../support/http-server';
import { readRecords, records, sourceRequest } from './read';

/** The `fetch` of a run that has read this source. */
async function fetchAfter(source: Source) {
  const request = sourceRequest();
  await readRecords(source, request);
  return request.context.fetch;
}

test("it has the source's headers and key on that origin, and on no other", async () => {
  const [home, other] = [await httpServer(() => []), await httpServer(() => [])];
  const fetch = await fetchAfter(
    http(home.url, { headers: { 'X-Tenant': 'us' }, params: { api_key: 'sesame', code: 11 } }),
  );
  const options = { params: { id: 1 }, headers: { 'X-Own': 'yes' } };
  await fetch(`${home.url}/detail`, options);
  await fetch(other.url, options);
  await fetch(home.url, { ...options, auth: false });

  const [, lent, unsigned] = home.requests;
  expect(lent.query).toEqual({ id: '1', api_key: 'sesame' });
  expect(lent.headers).toMatchObject({ 'x-tenant': 'us', 'x-own': 'yes' });
  for (const { query, headers } of [other.requests[0], unsigned]) {
    expect(query).toEqual({ id: '1' });
    expect([headers['x-tenant'], headers['x-own']]).toEqual([undefined, 'yes']);
  }
});

test("it keeps to the source's rate", async () => {
  const { url } = await httpServer(() => []);
  const started = performance.now();
  const fetch = await fetchAfter(http(url, { rate: '50ms' }));
  await Promise.all([fetch(url), fetch(url), fetch(url)]);
  expect(performance.now() - started).toBeGreaterThanOrEqual(150);
});

test("it knows the portal's errors, and sends nothing once the quota is gone", async () => {
  const { url, requests } = await httpServer(({ index }) =>
    index ? '<r><resultCode>22</resultCode></r>' : { resultCode: '03' },
  );
  const fetch = await fetchAfter(dataGoKr(url, { serviceKey: 'a%2Bkey' }));
  await expect(fetch(`${url}/detail`)).rejects.toBeInstanceOf(QuotaError);
  await expect(fetch(`${url}/detail`)).rejects.toBeInstanceOf(QuotaError);
  expect(requests.map(({ query }) => query.serviceKey)).toEqual(['a+key', 'a+key']);
});

test.each<[number, string, FetchOptions, unknown]>([
  [200, '{"a":1}', {}, { a: 1 }],
  [200, '<r><a>1</a></r>', {}, { r: { a: '1' } }],
  [200, 'null', {}, null],
  [200, '<html>Hello</html>', { as: 'text' }, '<html>Hello</html>'],
  [201, '{"id":7}', { body: {} }, { id: 7 }],
  [202, '', { body: {} }, null],
  [204, '', {}, null],
])('status %i with %j and %j gives %j', async (status, reply, options, value) => {
  const { url, requests } = await httpServer((_, response) =>
    response.writeHead(status).end(reply),
  );
  expect(await sourceRequest().context.fetch(url, options)).toEqual(value);
  expect(requests).toHaveLength(1);
});

test('a refusal has its status, and a wrong option is named', async () => {
  const { url } = await httpServer((_, response) => response.writeHead(404).end());
  const { fetch } = sourceRequest().context;
  await expect(fetch(url)).rejects.toMatchObject({ status: 404 });
  await expect(fetch(url, { query: {} } as any)).rejects.toThrow("has no option 'query'");
});

test.each([
  [[3], { paged: true }],
  [[4], { incomplete: 'The source gave 3 of the 4 rows it announced.' }],
  [['4', 0], { incomplete: expect.stringContaining('3 of the 4') }],
  [[2], { shifted: 'The source announced 2 rows and gave 3.' }],
  [[4, 3], { shifted: expect.stringContaining('total moved') }],
  [[undefined], { error: 'context.total takes a number of rows, not undefined.' }],
])('a function that announces %j and gives three rows ends with %j', async (totals, end) => {
  const source = ({ total }: SourceContext) => {
    totals.forEach((count) => total(count as number));
    return records(3);
  };
  expect(await readRecords(source)).toMatchObject({
    ...{ error: undefined, incomplete: undefined, shifted: undefined },
    ...end,
  });
});
