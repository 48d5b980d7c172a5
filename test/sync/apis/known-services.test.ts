import { http, json } from '../../../src';
import { NativeGate } from '../../../src/protocol/native-gate';
import { KNOWN_SERVICES } from '../../../src/requests/known-services';
import { Redactor } from '../../../src/support/secrets';
import { sampleSource } from '../../../src/sync/inspection/sample';
import { httpServer } from '../../support/http-server';
import { readRecords, records, sourceRequest, whole } from './read';

const add = (location: string) =>
  sampleSource({ location, options: {} }, new NativeGate(), new Redactor());

/** Why the reading is not a good one, through `http` and through the reader of files. */
async function faultsIn(beside: object, rows = 3, options = {}) {
  const { url } = await httpServer(() => ({ rows: records(rows), ...beside }));
  const sources = [http, json].map((reader) => reader(url, { items: 'rows', ...options }));
  const reads = await Promise.all(sources.map((source) => readRecords(source)));
  return reads.map(({ error, incomplete }) => error ?? incomplete);
}

test('each service names where its facts are stated', () => {
  for (const { sources } of KNOWN_SERVICES) expect(sources[0]).toMatch(/^https:\/\//);
});

describe('a reply with status 200', () => {
  const failures = [{ shard: 0, reason: { type: 'node_not_connected' } }];

  describe.each([3, 0])('and %i rows', (rows) => {
    test.each<[object, string]>([
      [{ timed_out: true, _shards: { total: 5, failed: 0 } }, 'timed_out'],
      [{ _shards: { total: 5, failed: 2, failures } }, `'_shards.failed' is "2"`],
      [
        { generator: 'Overpass API 0.7', remark: 'runtime error: Query timed out' },
        'Query timed out',
      ],
      [{ responseHeader: { QTime: 5, partialResults: true } }, 'partialResults'],
      [{ total_count: rows, incomplete_results: true }, 'incomplete_results'],
      [{ remark: 'runtime error: out of memory' }, 'out of memory'],
      [{ code: 503, message: 'One region is down' }, 'One region is down'],
      [{ header: { resultCode: '05', resultMsg: 'SERVICETIMEOUT_ERROR' } }, 'SERVICETIMEOUT_ERROR'],
      [{ error: { code: 17, message: 'Backend gone' } }, 'Backend gone'],
      [{ errors: [{ code: 'E1', detail: 'Shard 3 is away' }] }, 'E1'],
      [{ meta: { status: 'partial' } }, 'partial'],
      [{ success: false }, 'success'],
    ])('is not fresh beside %j, even if one reply is all the job wants', async (beside, words) => {
      const quoting = expect.stringContaining(words);
      expect(await faultsIn(beside, rows, { paging: false })).toEqual([quoting, quoting]);
    });
  });

  test.each([
    { timed_out: false, _shards: { total: 5, failed: 0 } },
    { error: null, errors: [], success: true, status: 'OK' },
    { error: { code: 0, message: 'Request processed' } },
    { errorCode: '0', errorMessage: '정상' },
    { code: 1, msg: 'done' },
    { code: 410, name: 'Korea' },
    { error: 0.03, margin_of_error: 'three points', note: 'The standard error is small' },
    { message: 'Completed without errors' },
    { resultCode: '00', resultMsg: 'NO_ERROR' },
    { lastImport: { status: 'failed' }, builds: [{ id: 1, status: 'error' }] },
  ])('is good beside %j', async (beside) => {
    expect(await faultsIn(beside)).toEqual([undefined, undefined]);
  });

  test("is the job's own to judge if it has a check", async () => {
    const { url } = await httpServer(() => ({ status: 'failed', steps: records(2) }));
    expect(await readRecords(http(url, { items: 'steps', check: () => true }))).toMatchObject(
      whole(2),
    );
  });
});

describe('Elasticsearch', () => {
  /** It counts only to 10,000, and pages no further by `from`. */
  const index = (count: number) =>
    httpServer(({ query: { from = 0, size = 10, after } }) => {
      const start = Number(after ?? from);
      const end = Math.min(start + Number(size), after ? count : Math.min(count, 10_000));
      const hits = Array.from({ length: Math.max(end - start, 0) }, (_, at) => ({
        id: start + at + 1,
      }));
      const total = { value: Math.min(count, 10_000), relation: count > 10_000 ? 'gte' : 'eq' };
      return { timed_out: false, _shards: { total: 1, failed: 0 }, hits: { total, hits } };
    });
  const rows = { items: 'hits.hits', total: 'hits.total.value' };
  const size = { size: 'size', pageSize: 5000 };

  test.each([
    ['by offset', { paging: { offset: 'from', ...size } }],
    ['in one reply', { params: { size: 10_000 } }],
  ])('that stops at its cap %s is not whole, unless it has just so many', async (_, options) => {
    const read = async (count: number) =>
      readRecords(http((await index(count)).url, { ...rows, ...options }));
    expect((await read(25_000)).incomplete).toContain('search_after');
    expect(await read(10_000)).toMatchObject(whole(10_000));
  });

  test('is read past the floor that it gives for a total', async () => {
    const paging = { cursor: 'after', next: 'hits.hits.-1.id', size: 'size', pageSize: 1000 };
    const source = http((await index(25_000)).url, { ...rows, paging });
    expect(await readRecords(source)).toMatchObject(whole(25_000));
  });

  test('gets no job from add that would stop at the cap', async () => {
    await expect(add((await index(25_000)).url)).rejects.toThrow(
      /10,000 rows.*no job.*search_after/,
    );
  });
});

test('Notion ends a query that it has cut short as if it were whole', async () => {
  const end = { has_more: false, next_cursor: null };
  const quoting = expect.stringMatching(/Notion.*"incomplete".*`each`/);
  expect(await faultsIn({ ...end, request_status: { type: 'incomplete' } })).toEqual([
    quoting,
    quoting,
  ]);
  expect(await faultsIn({ ...end, request_status: { type: 'complete' } })).toEqual([
    undefined,
    undefined,
  ]);
});

test.each([40, 57])(
  "CKAN's estimate of %i neither ends 45 rows nor finds them short",
  async (total) => {
    const { url } = await httpServer(({ query: { offset } }) => ({
      result: {
        total,
        total_was_estimated: true,
        records: records(45).slice(+offset, +offset + 20),
      },
    }));
    const paging = { offset: 'offset', size: 'limit', pageSize: 20 };
    const source = http(url, { items: 'result.records', total: 'result.total', paging });
    expect(await readRecords(source)).toMatchObject(whole(45));
  },
);

test('OpenDataSoft gets from add the advice to export what its pages would not reach', async () => {
  const { url } = await httpServer(() => ({ total_count: 20_000, results: records(10) }));
  await expect(add(`${url}/api/explore/v2.1/catalog/datasets/trees/records`)).rejects.toThrow(
    '/exports/csv',
  );
});

test.each([
  ['INFO-200', undefined],
  ['ERROR-337', expect.stringMatching(/NEIS.*ERROR-337.*said/)],
  ['INFO-300', expect.stringMatching(/NEIS.*INFO-300.*said/)],
])('NEIS answers %s in place of rows', async (CODE, error) => {
  const { url } = await httpServer(() => ({ RESULT: { CODE, MESSAGE: 'said' } }));
  expect(await readRecords(http(url, { items: 'schoolInfo.1.row' }))).toMatchObject({
    rows: [],
    error,
  });
});

describe('a caller that is too fast', () => {
  /** The first warning, at which the run is stopped, so that no test sits out the wait. */
  async function firstWarning(url: string, options = {}) {
    const stop = new AbortController();
    const log = { warn: (line: string) => stop.abort(new Error(line)) };
    return (await readRecords(http(url, options), sourceRequest({ log, signal: stop.signal })))
      .error;
  }

  test("waits a minute at GitHub's secondary limit, and not at another 403", async () => {
    const { url } = await httpServer(({ query }, response) =>
      response.writeHead(403).end(JSON.stringify({ message: query.says })),
    );
    expect(await firstWarning(`${url}?says=You have exceeded a secondary rate limit`)).toMatch(
      /Trying again in 1m\.$/,
    );
    expect(await firstWarning(`${url}?says=No access`)).not.toContain('Trying again');
  });

  test("waits until Shopify's bucket holds the query's cost", async () => {
    const throttleStatus = { maximumAvailable: 1000, currentlyAvailable: 52, restoreRate: 50 };
    const { url } = await httpServer(() => ({
      errors: [{ message: 'Throttled', extensions: { code: 'THROTTLED' } }],
      extensions: { cost: { requestedQueryCost: 752, throttleStatus } },
    }));
    expect(await firstWarning(url, { body: { query: '{ rows { id } }' } })).toMatch(
      /Trying again in 14s\.$/,
    );
  });
});

describe('a cursor that stays the same while the rows advance', () => {
  async function scroll(failsAt?: number) {
    const { url } = await httpServer(({ index }, response) =>
      index === failsAt
        ? response.writeHead(502, { 'retry-after': 0 }).end()
        : { rows: records(9).slice(index * 2, index * 2 + 2), scroll_id: 'same' },
    );
    return readRecords(http(url, { items: 'rows', paging: { cursor: 'id', next: 'scroll_id' } }));
  }

  test('is read to its end', async () => expect(await scroll()).toMatchObject(whole(9)));

  test.each([1, 3, 4])('is not whole if the reply to request %i is lost', async (request) => {
    expect((await scroll(request)).incomplete).toContain('may have been skipped');
  });
});

test.each([
  [60, whole(2)],
  [300, { error: expect.stringMatching(/limit of 256 KiB\.$/) }],
])('a reply with %i KB of headers', async (size, outcome) => {
  const { url } = await httpServer((_, response) => {
    response.setHeader('content-security-policy', 'a'.repeat(size * 1000));
    return records(2);
  });
  expect(await readRecords(http(url))).toMatchObject(outcome);
});
