import fc from 'fast-check';
import { http } from '../../../src';
import { nextLinkIn } from '../../../src/sync/sources/http/link-header';
import { httpServer } from '../../support/http-server';
import { ids, readRecords, records, whole } from './read';

const byPage = { page: 'p', size: 'n', pageSize: 10 };
const byOffset = { offset: 'o', size: 'n', pageSize: 10 };
const pageOf = (count: number, page: string) => records(count).slice((+page - 1) * 10, +page * 10);

async function read(handle: Parameters<typeof httpServer>[0], options = {}) {
  const server = await httpServer(handle);
  const result = await readRecords(http(server.url, { items: 'rows', paging: byPage, ...options }));
  return { ...result, calls: server.requests.length };
}

test('whatever the cap, the kind of paging and the concurrency, every row comes once and in order', async () => {
  let service: any;
  const { url } = await httpServer(({ query }) => {
    const { count, cap, placesByAskedSize, start } = service;
    const size = Math.min(+query.n, cap);
    const from = query.o
      ? +query.o - start
      : (+query.p - start) * (placesByAskedSize ? +query.n : size);
    return { total: count, rows: records(count).slice(from, from + size) };
  });
  const services = fc.record({
    count: fc.integer({ min: 0, max: 40 }),
    cap: fc.integer({ min: 3, max: 12 }),
    placesByAskedSize: fc.boolean(),
    start: fc.constantFrom(0, 1),
    paging: fc.constantFrom(byPage, byOffset),
    total: fc.constantFrom('total', undefined),
    concurrency: fc.integer({ min: 1, max: 5 }),
  });
  const readsAll = fc.asyncProperty(services, async (drawn) => {
    const { count, paging, start, total, concurrency } = (service = drawn);
    const source = http(url, { items: 'rows', paging: { ...paging, start }, total, concurrency });
    expect(await readRecords(source)).toMatchObject(whole(count));
  });
  await fc.assert(readsAll, { seed: 3, numRuns: 120 });
});

test.each([1, 4])(
  'a total spares every call past the end, at concurrency %i',
  async (concurrency) => {
    const result = await read(({ query }) => ({ total: '30', rows: pageOf(30, query.p) }), {
      total: 'total',
      concurrency,
    });
    expect(result).toMatchObject({ ...whole(30), calls: 3, paged: true });
    expect(result.places[16]).toBe('page 2, row 7');
  },
);

test('a short page in the middle leaves no gap between offsets that were asked ahead', async () => {
  const result = await read(
    ({ query: { o } }) => ({ rows: records(55).slice(+o, +o + (o === '20' ? 3 : 10)) }),
    {
      paging: byOffset,
      concurrency: 4,
    },
  );
  expect(result).toMatchObject(whole(55));
});

test.each([
  ['keeps its total', { total: 50, rows: [] }],
  ['says none of none', { total: 0, rows: [] }],
])('an early empty page that %s is incomplete', async (_, empty) => {
  const result = await read(
    ({ query }) => (query.p === '3' ? empty : { total: 50, rows: pageOf(50, query.p) }),
    { total: 'total' },
  );
  expect(result.incomplete).toBe('The source gave 20 of the 50 rows it announced.');
});

test.each([
  [byPage, 'total', 10],
  [byPage, undefined, 10],
  [byPage, undefined, 4],
  [byOffset, 'total', 10],
])('a server that ignores %j is incomplete at the second page', async (paging, total, size) => {
  const result = await read(() => ({ total: 30, rows: records(size) }), { paging, total });
  // A short first page has page 0 asked for as well.
  expect(result).toMatchObject({ ids: ids(size), calls: size < 10 ? 3 : 2 });
  expect(result.incomplete).toMatch(/Page 2 repeats page 1.*ignore '[po]'/);
});

test('a server that gives its last page again past the end is read whole', async () => {
  expect(
    await read(({ query }) => ({ rows: pageOf(25, String(Math.min(+query.p, 3))) })),
  ).toMatchObject(whole(25));
});

test.each([
  [25, undefined],
  [30, expect.stringContaining('404')],
])('with %i rows and no total, a 404 is the end only after a short page', async (count, error) => {
  const result = await read(({ query }, response) =>
    +query.p > 3 ? response.writeHead(404).end() : { rows: pageOf(count, query.p) },
  );
  expect(result).toMatchObject({ ids: ids(count), error });
});

test.each([
  ['shrinks', (page: number) => (page < 2 ? records(25) : records(25).slice(1)), '24 and 25'],
  ['grows', (page: number) => records(page < 2 ? 25 : 32), '25 and 32'],
])('a total that %s marks the pass as shifted, not as incomplete', async (_, rowsAt, range) => {
  const result = await read(
    ({ query: { p } }) => ({
      total: rowsAt(+p).length,
      rows: rowsAt(+p).slice(+p * 10 - 10, +p * 10),
    }),
    { total: 'total' },
  );
  expect(result).toMatchObject({ incomplete: undefined, shifted: expect.stringContaining(range) });
});

test.each([
  ['the rows of its page', (rows: unknown[]) => rows.length],
  ['the pages', () => 3],
])('a total that counts %s cuts nothing off', async (_, totalOf) => {
  const result = await read(
    ({ query }) => ({ total: totalOf(pageOf(25, query.p)), rows: pageOf(25, query.p) }),
    { total: 'total' },
  );
  expect(result).toMatchObject({ ids: ids(25), shifted: expect.any(String) });
});

test('pages that go on far past their total are given up', async () => {
  const result = await read(
    ({ index }) => ({ total: 25, rows: records(10).map((row) => ({ ...row, servedAt: index })) }),
    { total: 'total' },
  );
  expect(result).toMatchObject({ calls: 13, incomplete: expect.stringContaining('still went on') });
});

test('a total may be in a header', async () => {
  const result = await read(
    ({ query }, response) =>
      response.setHeader('x-total-count', 26) && { rows: pageOf(25, query.p) },
    { total: { header: 'X-Total-Count' } },
  );
  expect(result.incomplete).toContain('25 of the 26');
});

describe('cursors and links', () => {
  const byCursor = { paging: { cursor: 'c', next: 'meta.next' } };
  const byLink = { paging: { next: 'meta.next' } };

  test('a cursor is sent back digit for digit, through an empty page', async () => {
    const pages: Record<string, string> = {
      undefined: '{"rows":[{"id":1}],"meta":{"next":9007199254740993}}',
      '9007199254740993': '{"rows":[],"meta":{"next":"a+b/=="}}',
      'a+b/==': '{"rows":[{"id":2}],"meta":{"next":null}}',
    };
    expect(await read(({ query }) => pages[query.c], byCursor)).toMatchObject(whole(2));
  });

  test('a cursor that stands still on an empty page is the end', async () => {
    const result = await read(
      ({ query }) => ({ rows: query.c ? [] : records(3), meta: { next: 'x' } }),
      byCursor,
    );
    expect(result).toMatchObject(whole(3));
  });

  test.each([
    [
      'a link leads back',
      byLink,
      (n: number) => [[{ id: n }], `?p=${n % 2}`],
      'page 3 leads back to page 2',
    ],
    [
      'a cursor stands still and its rows never end',
      byCursor,
      (n: number) => [[{ id: n }], 'x'],
      '1000 of them named the same next page',
    ],
    [
      'new cursors give old rows',
      byCursor,
      (n: number) => [records(2), `c${n}`],
      'page 2 repeats page 1',
    ],
    [
      'empty pages never end',
      byLink,
      (n: number) => [[], `?p=${n}`],
      '100 pages in a row were empty',
    ],
    [
      'more is promised but not named',
      { ...byLink, more: 'more' },
      () => [records(1)],
      'names no next page',
    ],
  ])('incomplete when %s', async (_, options, pageAt, words) => {
    const result = await read(
      ({ index }) => ({ more: true, rows: pageAt(index)[0], meta: { next: pageAt(index)[1] } }),
      options,
    );
    expect(result.incomplete).toContain(words);
  });

  test('a false `more` ends the pages though a cursor follows', async () => {
    const result = await read(
      ({ index }) => ({ rows: [{ id: index + 1 }], meta: { next: `c${index}`, more: index < 1 } }),
      {
        ...byCursor,
        more: 'meta.more',
      },
    );
    expect(result).toMatchObject({ ...whole(2), calls: 2 });
  });

  test.each([
    [undefined, { links: { next: '/2' } }, "'links.next' points to more"],
    [undefined, { has_more: true }, "'has_more' is true"],
    [{ next: 'nextLink' }, { '@odata.nextLink': '/2' }, "'@odata.nextLink' points to more"],
    [undefined, { next: null, has_more: false }, undefined],
    [false, { next: '/2' }, undefined],
  ])('paging %j on a first page with %j', async (paging, rest, words) => {
    const { incomplete } = await read(() => ({ rows: records(2), ...rest }), { paging });
    expect(incomplete).toEqual(words && expect.stringContaining(words));
  });

  test('a next link to another origin is followed without secrets', async () => {
    const other = await httpServer(() => ({ rows: [{ id: 2 }] }));
    const result = await read(
      ({ url }) => ({
        rows: [{ id: 1 }],
        meta: { next: `${other.url}/${url.search}&page_token=2` },
      }),
      {
        ...byLink,
        params: { api_key: 'open-sesame' },
        headers: { Authorization: 'Bearer open-sesame' },
      },
    );
    expect(result).toMatchObject(whole(2));
    expect(other.requests[0].query).toEqual({ page_token: '2' });
    expect(JSON.stringify(other.requests)).not.toContain('sesame');
  });

  test.each([
    ['</1>; rel="prev", </3?a=1,2>; rel="next"', '/3?a=1,2'],
    ['</3>;REL=Next', '/3'],
    ['</3>; rel="last next"', '/3'],
    ['</1>; title="a; rel=next, <b>"; rel=prev, </3>; rel=next', '/3'],
    ['</1>; rel="next-archive"', undefined],
  ])('Link: %s', (header, next) => expect(nextLinkIn(header)).toBe(next));
});
