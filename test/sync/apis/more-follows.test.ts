import { csv, http, json, xml } from '../../../src';
import { NativeGate } from '../../../src/protocol/native-gate';
import { Redactor } from '../../../src/support/secrets';
import { sampleSource } from '../../../src/sync/inspection/sample';
import { httpServer } from '../../support/http-server';
import { readRecords, records, sourceRequest } from './read';
import { PAGE, SERVICES, SILENT } from './services';

let origin: string;
/** How many rows the services hold. */
let holds = 0;
let fixed: { body: unknown; headers: Record<string, string | number> };

beforeAll(async () => {
  ({ url: origin } = await httpServer((request, response) => {
    const name = decodeURIComponent(request.url.pathname.split('/')[1]);
    if (name === '') return response.writeHead(200, fixed.headers) && fixed.body;
    return SERVICES[name].reply(holds, request, response);
  }));
});

function urlOf(name: string, count: number) {
  holds = count;
  return `${origin}/${encodeURIComponent(name)}${SERVICES[name].path ?? ''}`;
}

/** What `http`, and the reader of files, each find short in one reply. */
async function shortfalls(url: string, items?: string, options = {}) {
  const isXml = /S3|Atom|OAI/.test(url);
  const sources = [
    http(url, { items, ...options }),
    (isXml ? xml : json)(url, { items, ...options }),
  ];
  const reads = await Promise.all(sources.map((source) => readRecords(source)));
  expect(reads.map(({ error }) => error)).toEqual([undefined, undefined]);
  return reads.map(({ incomplete }) => incomplete);
}
const BOTH_SHORT = [
  expect.stringContaining('`paging`'),
  expect.stringContaining('`paging: false`'),
];
const BOTH_WHOLE = [undefined, undefined];

const sample = (location: string, options = {}) =>
  sampleSource({ location, options }, new NativeGate(), new Redactor());

describe.each(Object.entries(SERVICES))('%s', (name, { items, neverEnds }) => {
  if (!SILENT.includes(name)) {
    test('is never read for its first page in silence', async () => {
      expect(await shortfalls(urlOf(name, 25), items)).toEqual(BOTH_SHORT);
    });
  }

  if (!neverEnds) {
    test('is not refused when one reply is whole', async () => {
      expect(await shortfalls(urlOf(name, 7), items)).toEqual(BOTH_WHOLE);
    });
  }

  test.each([7, 3 * PAGE])('gets from add the options that read all of %i rows', async (count) => {
    const found = await sample(urlOf(name, count));
    expect(found).toMatchObject({ rows: count, whole: true, key: ['id'], duplicates: 0 });
    expect(found.options.items).toBe(items);
  });
});

function serve(beside: object, headers = {}, rows = 3) {
  fixed = { body: { users: records(rows), ...beside }, headers };
  return `${origin}/`;
}

test.each<[object, object?]>([
  [{ a: { b: { c: { total: '1,315' } } } }],
  [{ user_count: 4 }],
  [{ total_users: 4 }],
  [{ recordsTotal: 90, recordsFiltered: 4 }],
  [{ totCnt: 4 }],
  [{ total: 3, next: '/?page=2' }],
  [{ total: 3, hasMore: true }],
  [{ meta: { last_page: 2 } }],
  [{ remaining: 12 }],
  [{ moreAvailable: 'Y' }],
  [{ isLast: false }],
  [{ truncated: true }],
  [{ pageInfo: { hasNextPage: true, endCursor: 'YQ==' } }],
  [{ LastEvaluatedKey: { id: { S: 'a' } } }],
  [{ _scroll_id: 'DXF1ZXJ5' }],
  [{ pagination: { token: 'abc' } }],
  [{ nextShardIterator: 'AAAAAAAAAAHSywljv0zE' }],
  [{ weiter: '/?seite=2' }],
  [{ limit: 3, offset: 0 }],
  [{ incomplete_results: false }, { link: '</?page=2>; rel="next"' }],
  [{ byId: Object.fromEntries(records(3000).map(({ id }) => [id, id])), next: 'abc' }],
  [{}, { 'x-total-count': 4 }],
  [{}, { 'x-next-page': 2 }],
  [{}, { 'content-range': 'items 0-2/319' }],
])('more follows (%#)', async (...[beside, headers]) => {
  expect(await shortfalls(serve(beside, headers), 'users')).toEqual(BOTH_SHORT);
  expect(await shortfalls(serve(beside, headers), 'users', { paging: false })).toEqual(BOTH_WHOLE);
});

test.each<[object, object?]>([
  [{ status: 200, code: 1000, version: 42, took: 35, generated: 1767225600, year: 2026 }],
  [{ count: 3, elevation: 38, utc_offset_seconds: 32400, ttl: 60, offset: 0 }],
  [{ limit: 100, max_results: 500, per_page: 50, page_size: 20, page: 1, pages: 1 }],
  [{ total_amount: 4500, total_time_ms: 12, view_count: 90, error_count: 4, totalBytes: 9000 }],
  [{ total_population: 5000, totalArea: 605, summary: { total_votes: 80 } }],
  [{ number: 1347, match: 88, list: 12, rows: 100 }],
  [{ totalCount: 90, matchCount: 3 }],
  [{ total: 3, owner: { total_posts: 400, followers: { total: 5000 } } }],
  [{ groups: { items: records(2), total: 80, next: '/?offset=2' } }],
  [{ facets: [{ name: 'a', count: 70 }], rate_limit: { remaining: 59, total: 60 } }],
  [
    {
      next_update: '2026-03-04T05:06:07Z',
      next_holiday: 'Easter Monday',
      nextRunId: 'a1b2c3d4e5f6',
    },
  ],
  [{ '@odata.deltaLink': '/?$deltatoken=abc' }],
  [{ next: null, next_cursor: 0, next_page: false, nextToken: '' }],
  [{ has_more: false, cursor: 'AAFd9s8f7' }],
  [{ pageInfo: { hasNextPage: false, hasPreviousPage: true, endCursor: 'YQ==' } }],
  [
    {
      links: {
        self: '/?page=1',
        first: '/?page=1',
        last: '/?page=1',
        docs: 'https://example.org/?page=2',
      },
    },
  ],
  [{ more_info: 'https://example.org/about', read_more: 'See the site', complete: true }],
  [{ last_updated: 1767225600, last_id: 3, token: 'a1b2c3d4e5f6g7', id: 7001 }],
  [
    {},
    { 'x-total-count': 3, 'x-cache-hits': 40, 'x-ratelimit-remaining': 59, 'x-middleware-next': 1 },
  ],
  [{}, { link: '</>; rel="canonical"', 'content-range': '0-2/3' }],
])('nothing follows (%#)', async (...[beside, headers]) => {
  expect(await shortfalls(serve(beside, headers), 'users')).toEqual(BOTH_WHOLE);
});

test("the rows' own fields say nothing of pages", async () => {
  fixed = {
    body: { users: [{ id: 1, total: 90, next: '/?page=2', has_more: true }] },
    headers: {},
  };
  expect(await shortfalls(`${origin}/`, 'users')).toEqual(BOTH_WHOLE);
});

test('a CSV that stops at the default limit of Socrata is a page, unless a larger one was asked', async () => {
  const body = ['id', ...records(1000).map(({ id }) => id), ''].join('\n');
  fixed = { body, headers: { 'x-soda2-fields': '["id"]' } };
  expect((await readRecords(csv(`${origin}/`))).incomplete).toContain('1000 by default');
  expect((await readRecords(csv(`${origin}/?$limit=5000`))).incomplete).toBeUndefined();
});

describe('a lone reply that ends at the size asked for', () => {
  test.each(['limit', 'pSize', 'per_page', '$top', 'numOfRows'])(
    'by %s is not whole',
    async (size) => {
      expect(await shortfalls(`${serve({})}?${size}=3`, 'users')).toEqual(BOTH_SHORT);
      expect(await shortfalls(`${serve({})}?${size}=4`, 'users')).toEqual(BOTH_WHOLE);
    },
  );

  test.each([{ total: 3 }, { has_more: false }, { next: null }])(
    'is whole beside %j',
    async (end) => {
      expect(await shortfalls(`${serve(end)}?limit=3`, 'users')).toEqual(BOTH_WHOLE);
    },
  );

  test('is whole if it is one row, or if the job follows links and there is none', async () => {
    expect(await shortfalls(`${serve({}, {}, 1)}?limit=1`, 'users')).toEqual(BOTH_WHOLE);
    const source = http(`${serve({})}?limit=3`, { items: 'users', paging: 'link' });
    expect((await readRecords(source)).incomplete).toBeUndefined();
  });
});

test.each<[object, number, string?]>([
  [{}, 100, 'a round number'],
  [{ total_people: 90 }, 3, "'total_people' is 90"],
  [{ seite: 1, proSeite: 10, insgesamt: 25 }, 10, "'insgesamt' is 25"],
  [{}, 99, undefined],
  [{ total: 100 }, 100, undefined],
])('%j beside %i rows warns at most', async (beside, rows, words) => {
  for (const reader of [http, json]) {
    const request = sourceRequest();
    const read = await readRecords(reader(serve(beside, {}, rows), { items: 'users' }), request);
    expect(read).toMatchObject({ incomplete: undefined, error: undefined });
    expect(request.lines).toEqual(words ? [expect.stringContaining(words)] : []);
  }
});

describe('add', () => {
  test.each([{ total: 57 }, { has_more: true }, { next_cursor: 'abc' }])(
    'writes no job for %j when no next page can be had, unless told that it is whole',
    async (beside) => {
      await expect(sample(serve(beside))).rejects.toThrow(/one page of 3 rows.*no job.*--whole/);
      const found = await sample(serve(beside), { paging: false });
      expect(found).toMatchObject({ rows: 3, options: { paging: false } });
    },
  );

  test('starts at page 0 when the URL names page 1 of a service that counts from 0', async () => {
    const found = await sample(`${urlOf('Algolia', 25)}?page=1`);
    expect(found).toMatchObject({ rows: 25, options: { paging: { page: 'page', start: 0 } } });
  });

  test('is not fooled by a service that takes any unknown parameter for a filter', async () => {
    const { url } = await httpServer(({ url: { search } }) =>
      search ? { data: [] } : { data: records(3), next_cursor: 'abc' },
    );
    await expect(sample(url)).rejects.toThrow('no job was written');
  });

  test('takes a reply that is one object for one row', async () => {
    fixed = { body: { id: 7, name: 'Seoul', total: 90, tags: ['a'] }, headers: {} };
    expect(await sample(`${origin}/`)).toMatchObject({ reader: 'http', rows: 1, key: ['id'] });
  });
});
