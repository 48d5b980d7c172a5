// Where each next page is asked for: page 0, filtered windows, and a walk that goes on in a later run.
import fc from 'fast-check';
import { http } from '../../../src';
import { addressAt, savedAddress } from '../../../src/sync/sources/http/place';
import { openSource } from '../../../src/sync/sources/open';
import { httpServer } from '../../support/http-server';
import { ids, readRecords, records, sourceRequest, whole } from './read';
import { PAGE, SERVICES } from './services';

const byPage = { page: 'p', size: 'n', pageSize: 10 };
const sorted = (numbers: number[]) => numbers.toSorted((a, b) => a - b);

describe('page 0', () => {
  let service: { count: number; cap?: number; total?: string };
  const pageAt = (index: number, asked: string) => {
    const size = Math.min(+asked, service.cap ?? Infinity);
    const rows = records(service.count).slice(index * size, (index + 1) * size);
    return { rows, ...(service.total && { [service.total]: service.count }) };
  };

  test('is read whatever the count and the cap, with a total, an unnamed one or none', async () => {
    const { url } = await httpServer(({ query }) => pageAt(+query.p, query.n));
    const services = fc.record({
      count: fc.integer({ min: 0, max: 35 }),
      cap: fc.constantFrom(4, 10),
      total: fc.constantFrom('total', 'nbHits', undefined),
    });
    const readsAll = fc.asyncProperty(services, async (drawn) => {
      const total = (service = drawn).total === 'total' ? 'total' : undefined;
      const read = await readRecords(http(url, { items: 'rows', paging: byPage, total }));
      expect({ ...read, ids: sorted(read.ids) }).toMatchObject(whole(drawn.count));
    });
    await fc.assert(readsAll, { seed: 5, numRuns: 60 });
  });

  test.each([
    ['gives page 1 again', undefined],
    ['answers 400', 400],
    ['answers 500', 500],
  ])('is asked once for all parts of a service that %s', async (_, status) => {
    service = { count: 15 };
    const server = await httpServer(({ query }, response) =>
      query.p === '0' && status
        ? response.writeHead(status).end()
        : pageAt(Math.max(+query.p - 1, 0), query.n),
    );
    const source = http(server.url, { items: 'rows', paging: byPage, each: { part: [1, 2] } });
    expect((await readRecords(source)).ids).toEqual([...ids(15), ...ids(15)]);
    expect(server.requests.filter(({ query }) => query.p === '0')).toHaveLength(1);
  });

  test('is not taken for absent when the service is down', async () => {
    service = { count: 15 };
    const { url } = await httpServer(({ query }, response) =>
      query.p === '0' ? response.writeHead(503).end() : pageAt(+query.p, query.n),
    );
    const { error } = await readRecords(http(url, { items: 'rows', paging: byPage, retries: 0 }));
    expect(error).toContain('503');
  });
});

describe('offsets', () => {
  const options = { items: 'rows', more: 'more', paging: { offset: 'o', size: 'n', pageSize: 20 } };

  test('give each row once when a filter shortens pages after they are cut', async () => {
    let layer: { kept: boolean[]; cap: number };
    const { url } = await httpServer(({ query }) => {
      const end = +query.o + Math.min(+query.n, layer.cap);
      const window = records(layer.kept.length).slice(+query.o, end);
      const rows = window.filter(({ id }) => layer.kept[id - 1]);
      return { rows, more: end < layer.kept.length || undefined };
    });
    const layers = fc.record({
      // The first row is kept: before any row is seen, nothing tells how far a window reaches.
      kept: fc.array(fc.boolean(), { minLength: 30, maxLength: 70 }).map((kept) => [true, ...kept]),
      cap: fc.constantFrom(7, 20),
      concurrency: fc.constantFrom(1, 3),
    });
    const readsAll = fc.asyncProperty(layers, async ({ concurrency, ...drawn }) => {
      const { kept } = (layer = drawn);
      expect(await readRecords(http(url, { ...options, concurrency }))).toMatchObject({
        ...whole(0),
        ids: ids(kept.length).filter((id) => kept[id - 1]),
      });
    });
    await fc.assert(readsAll, { seed: 5, numRuns: 25 });
  });

  test('skip nothing when rows come twice because others were inserted', async () => {
    const { url } = await httpServer(({ query: { o }, index }) => {
      const all = [...(index > 0 ? [{ id: 98 }, { id: 99 }] : []), ...records(30)];
      return { rows: all.slice(+o, +o + 10), more: +o + 10 < all.length };
    });
    const read = await readRecords(http(url, options), sourceRequest({}, { keyColumns: [['id']] }));
    expect([...new Set(read.ids)]).toEqual(ids(30));
    expect(read.shifted).toContain('Keys came twice');
  });
});

test.each([
  [{ total: 57 }, {}, "ended after 20 rows, though 'total' is 57"],
  [{ total: 57 }, { total: false }, undefined],
  [{ has_more: true }, {}, "though 'has_more' is true"],
  [{ count: 10 }, {}, undefined],
] as const)('links that end beside %j, under %j', async (beside, options, words) => {
  const { url } = await httpServer(({ index }) => ({
    rows: records(20).slice(index * 10, index * 10 + 10),
    next: index === 0 ? '?p=2' : null,
    ...beside,
  }));
  const source = http(url, { items: 'rows', paging: { next: 'next' }, ...options });
  expect((await readRecords(source)).incomplete).toEqual(words && expect.stringContaining(words));
});

test("a saved place holds nothing of the job's URL, and gives the link back as it was", () => {
  const home = new URL('https://example.org/sesame/rows?k=open%2Bsesame');
  const url = new URL('?$skiptoken=a%20b&k=open%2Bsesame', home);
  const saved = savedAddress({ url, paging: {} }, home);
  expect(JSON.stringify(saved)).not.toContain('sesame');
  expect(addressAt({ ...saved, tally: { pages: 1, read: 1 } }, home).url.href).toBe(url.href);
});

test.each([
  ['Algolia', { paging: { page: 'page' } }],
  ['Algolia', { paging: { page: 'page' }, total: 'nbHits' }],
  ['Stack Exchange', { paging: { page: 'page' } }],
  ['Jira', { paging: { offset: 'startAt' }, total: 'total' }],
  ['Slack', { paging: { cursor: 'cursor', next: 'response_metadata.next_cursor' } }],
  ['GitHub', { paging: 'link' }],
] as const)(
  '%s under %j goes on from every position with the rows that are left',
  async (name, options) => {
    const service = SERVICES[name];
    const { url } = await httpServer((request, response) => service.reply(35, request, response));
    const source = http(url, { items: service.items, ...options });
    const read: number[] = [];
    for await (const { rows, position } of (await openSource(source, sourceRequest())).batches) {
      read.push(...rows.map((row: any) => row.id));
      const saved = JSON.parse(JSON.stringify(position));
      const rest = await readRecords(source, sourceRequest({}, { position: saved }));
      // A page 0 that came last has no position of its own, so only it may come twice.
      const left = read.length === 35 ? rest.ids.filter((id) => id > PAGE) : rest.ids;
      expect({ ...rest, ids: sorted([...read, ...left]) }).toMatchObject(whole(35));
    }
    expect(read).toHaveLength(35);
  },
);
