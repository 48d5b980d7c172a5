import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { http } from '../../../src';
import { sourceProblems } from '../../../src/job/validation/source';
import { httpServer } from '../../support/http-server';
import { readRecords, records, whole } from './read';

async function read(body: unknown, options = {}, headers = {}) {
  const { url } = await httpServer((_, response) => response.writeHead(200, headers) && body);
  return readRecords(http(url, { retries: 0, ...options }));
}

test.each([
  [records(2), undefined, 2],
  ['\uFEFF [{"id":1}]', undefined, 1],
  [{ 'a.b': { c: records(2) }, a: {} }, 'a.b.c', 2],
  [[{ page: 1 }, records(2)], '1', 2],
  [{ data: { id: 1 } }, 'data', 1],
  [{ data: [], error: null, errors: [] }, 'data', 0],
  [{ data: null }, 'data', 0],
  [{ id: 1, total: 90, tags: ['a'] }, undefined, 1],
  [{ id: 1, parts: records(2), next: 'a' }, '.', 1],
  ['<r><id>1</id></r>', '.', 1],
  ['<r><list><row><id>1</id></row><row id="2"/></list></r>', 'row', 2],
  ['<r><list><row><id>1</id></row></list></r>', 'r.list.row', 1],
  ['<r><list/></r>', 'r.list.row', 0],
  ['<r><list/></r>', 'list.row', 0],
])('%j at %s holds %i rows', async (body, items, count) => {
  expect(await read(body, { items })).toMatchObject(whole(count));
});

test.each([
  [{ results: records(1) }, { items: 'data' }, /no rows at 'data'.*Set `items`.*'results'/],
  [{ data: { list: records(1) } }, { items: 'data' }, /Set `items`.*'data.list'/],
  [{ data: { list: [] } }, { items: 'data' }, /no rows at 'data'/],
  [{ data: records(1) }, {}, /not a list of rows.*'data'/],
  [{ message: 'Try later', code: 7 }, {}, /not a list of rows.*Try later/],
  [{ page: 1, data: [] }, {}, /not a list of rows.*`items: '.'`/],
  [{ error: 'No such id', id: 1 }, { items: '.' }, /is an error/],
  [{ message: 'Try later' }, { items: 'data' }, /no rows at 'data'.*Try later/],
  [{ data: 'Try later' }, { items: 'data' }, /no rows at 'data'.*Try later/],
  [{ data: [], error: { text: 'Quota' } }, { items: 'data' }, /is an error.*Quota/],
  [{ data: null, success: false }, { items: 'data' }, /is an error/],
  [{ data: { why: 'Quota' }, success: false }, { items: 'data' }, /is an error.*Quota/],
  ['<r><error>Quota</error></r>', { items: 'row' }, /is an error.*Quota/],
  ['<r><other><id>1</id></other></r>', { items: 'row' }, /no rows at 'row'/],
  ['<!DOCTYPE html><html><title>Sign in</title><br></html>', {}, /web page.*Sign in/],
  ['Service Unavailable', {}, /neither JSON nor XML.*Service Unavailable/],
  ['', {}, /empty/],
  ['[{"id":1},{"id"', {}, /not valid JSON/],
  ['<r><row><id>1</id></row>', { items: 'row' }, /not valid XML/],
  [Buffer.from('[{"id":"\xe9"}]', 'latin1'), {}, /`encoding`/],
  ['['.repeat(200) + ']'.repeat(200), {}, /nested deeper/],
  [
    { data: records(1), count: 1 },
    { items: 'data', total: 'total' },
    /no count of rows at 'total'/,
  ],
  [
    { data: records(1), ok: 0 },
    { items: 'data', check: (body: any) => body.ok === 1 },
    /check refused.*"ok":0/,
  ],
  [records(1), { check: async () => 'Stale cache' }, /check refused the reply \(Stale cache\)/],
  [records(1), { check: (body: any) => body.a.b }, /check refused.*Cannot read/],
])('%j with status 200 is a failure, never "no rows"', async (body, options, words) => {
  expect(await read(body, options)).toMatchObject({
    rows: [],
    error: expect.stringMatching(words),
  });
});

test.each([
  [{ error: { code: 503, message: 'Shard 2 not found' } }, true],
  [{ status: 'error', message: 'No results from the north' }, true],
  [{ warnings: ['Results were truncated'] }, true],
  [{ warning: 'Partial results: one backend is down' }, true],
  [{ timedOut: true }, true],
  [{ timedOut: false, message: 'Done with no errors' }, false],
  [{ message: '오류 없음' }, false],
  [{ warnings: ['This version is deprecated', 'A name was truncated'] }, false],
])('whether %j beside rows is a failure: %s', async (notice, fails) => {
  expect(await read({ data: records(3), ...notice }, { items: 'data' })).toMatchObject(
    fails ? { rows: [], error: expect.stringMatching(/is an error/) } : whole(3),
  );
});

test('a list that is left out beside a total of 0 is no rows', async () => {
  expect(await read({ total: 0 }, { items: 'data', total: 'total' })).toMatchObject(whole(0));
});

test('XML pages end at one that has no row element', async () => {
  const { url } = await httpServer(
    ({ query: { p } }) => `<r><p>${p}</p>${+p > 0 && +p < 3 ? `<row id="${p}"/>` : ''}</r>`,
  );
  expect(await readRecords(http(url, { items: 'row', paging: { page: 'p' } }))).toMatchObject(
    whole(2),
  );
});

test('an id above 2^53 keeps its digits', async () => {
  expect(String((await read('[{"id":9007199254740993}]')).rows[0].id)).toBe('9007199254740993');
});

test('an item that is no object is reported in its place, and the others keep theirs', async () => {
  expect(await read([{ id: 1 }, null, { id: 2 }])).toMatchObject({
    places: ['page 1, row 1', 'page 1, row 3'],
    unreadable: [{ location: 'page 1, row 2', value: 'null' }],
  });
});

test('text is decoded as `encoding` says', async () => {
  const body = iconv.encode('<r><row name="닑다"/></r>', 'cp949');
  expect((await read(body, { items: 'row', encoding: 'cp949' })).rows).toEqual([{ name: '닑다' }]);
});

test('a reply that unpacks past the limit is refused', async () => {
  const packed = Buffer.concat(Array(200).fill(gzipSync(Buffer.alloc(2 ** 20, ' '))));
  expect((await read(packed, {}, { 'content-encoding': 'gzip' })).error).toContain(
    'limit of 64 MiB',
  );
});

test.each([
  ['objects', () => `[${'{},'.repeat(4_000_000)}{}]`],
  ['numbers', () => `[${'0,'.repeat(2_000_000)}0]`],
  ['fields', () => `{${'"a":0,'.repeat(2_000_000)}"a":0}`],
])('a small reply of millions of %s is refused before it is parsed', async (_, text) => {
  expect((await read(text())).error).toContain('192 MiB in memory');
});

test('a page that is cut short is asked again, and gives its rows once', async () => {
  const { url } = await httpServer(({ index }, response) => {
    if (index > 0) return records(2);
    response.write('[{"id":1},', () => response.socket!.end());
  });
  expect(await readRecords(http(url))).toMatchObject(whole(2));
});

test("parameters are encoded once, and the URL's own stay as written", async () => {
  const server = await httpServer(() => []);
  const params = { $q: 'a b&c+', tag: ['x', 1], at: new Date(0), no: null, unset: undefined, v: 2 };
  await readRecords(http(`${server.url}/?raw=a+b%2F&v=1`, { params }));
  expect(server.requests[0].url.search).toBe(
    '?raw=a+b%2F&$q=a%20b%26c%2B&tag=x&tag=1&at=1970-01-01T00%3A00%3A00.000Z&v=2',
  );
});

test.each([
  [{ paging: { page: 'p', pagesize: 5 } }, /source.paging: unknown option 'pagesize'.*pageSize/],
  [{ paging: { cursor: 'c' } }, /source.paging: must be .*\{ cursor, next \}/],
  [{ each: { region: [] } }, /source.each.region: must list at least one/],
  [{ params: { filter: { a: 1 } } }, /source.params.filter: must be text/],
  [{ rate: 'fast' }, /source.rate: "fast" is not a rate/],
  [{ headers: { Token: 'a\nb' } }, /source.headers.Token: must be one line/],
])('%j is refused when the job is loaded', (options, words) => {
  expect(sourceProblems(http('http://127.0.0.1/', options as any))).toEqual([
    expect.stringMatching(words),
  ]);
});

test("an object among a function's params is refused rather than sent as text", async () => {
  const { error } = await read([], { params: () => ({ filter: { a: 1 } }) });
  expect(error).toContain('params.filter must be text');
});
