import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { http } from '../../../src';
import { readRate } from '../../../src/job/rate';
import { ReadAhead, Ticket } from '../../../src/sync/sources/http/read-ahead';
import { openSource } from '../../../src/sync/sources/open';
import { httpServer } from '../../support/http-server';
import { ids, readRecords, sourceRequest, whole } from './read';

const paged = { items: 'rows', total: 'total', paging: { page: 'p' } };

test.each([
  ...[
    5,
    '5',
    '5/s',
    '5 / sec',
    '5 per second',
    '5 req/s',
    '5rps',
    '5 QPS',
    '5 requests a second',
    '300/m',
    '300 rpm',
    '300 calls per minute',
    '10/2s',
    '10 every 2 seconds',
    '18,000/hour',
    '200ms',
    { requests: 10, per: '2s' },
  ].map((rate) => [rate, 200]),
  [0.5, 2000],
  ['2s', 2000],
  ...[0, -1, NaN, '', '0/s', '5/0s', '5/month', '5/', '1,5/s', 'fast', {}].map((rate) => [
    rate,
    undefined,
  ]),
])('a rate of %j is a gap of %s ms', (rate, gap) => expect(readRate(rate as any)).toBe(gap));

test('rate spaces the requests, however many may run at once', async () => {
  const { url } = await httpServer(({ query }) => ({ total: 6, rows: [{ id: query.p }] }));
  const started = performance.now();
  expect(await readRecords(http(url, { ...paged, rate: '20/s', concurrency: 4 }))).toMatchObject(
    whole(6),
  );
  expect(performance.now() - started).toBeGreaterThanOrEqual(250);
});

test.each([
  ['pages', { paging: { page: 'p' }, total: 'total' }],
  ['parts', { each: { p: ids(13) } }],
])('four %s are asked at once, and answers in reverse keep their order', async (_, options) => {
  const held: (() => void)[] = [];
  const { url } = await httpServer(async ({ query, index }) => {
    if (index > 0) {
      await new Promise<void>(
        (answer) =>
          held.push(answer) === 4 &&
          held
            .splice(0)
            .reverse()
            .forEach((release) => release()),
      );
    }
    return { total: 13, rows: [{ id: query.p }] };
  });
  expect(await readRecords(http(url, { items: 'rows', ...options, concurrency: 4 }))).toMatchObject(
    whole(13),
  );
});

test('requests keep only a few pages ahead of the reader, and end when it stops', async () => {
  let dropped: () => void;
  const hungUp = new Promise<void>((resolve) => (dropped = resolve));
  let asked: () => void;
  const lastAsked = new Promise<void>((resolve) => (asked = resolve));
  const server = await httpServer(({ query }, response) => {
    if (query.p !== '6') return { total: 1000, rows: [{ id: query.p }] };
    response.on('close', dropped);
    asked();
  });
  const { batches } = await openSource(
    http(server.url, { ...paged, concurrency: 4 }),
    sourceRequest(),
  );
  for (let page = 1; page <= 3; page++) await batches.next();
  await lastAsked;
  await batches.return(undefined);
  await hungUp;
  // Page 3 was the last one taken, and the window is twice the concurrency.
  expect(server.requests.length).toBeLessThanOrEqual(10);
});

test('while a page is written, four later ones are under way', async () => {
  const held: (() => void)[] = [];
  const { url } = await httpServer(async ({ query: { p } }) => {
    // Pages 2 to 5 are answered together, and no later one is.
    const answerAll = () => held.forEach((answer) => answer());
    if (p !== '1') await new Promise<void>((answer) => held.push(answer) === 4 && answerAll());
    return { total: 1000, rows: [{ id: p }] };
  });
  let sent = 0;
  const count = () => sent++;
  subscribe('http.client.request.start', count);
  const { batches } = await openSource(http(url, { ...paged, concurrency: 4 }), sourceRequest());
  await batches.next();
  await batches.next();
  unsubscribe('http.client.request.start', count);
  await batches.return(undefined);
  expect(sent).toBe(9);
});

describe('each', () => {
  const each = { region: ['a', 'b', 'c'] };

  test('every combination is a part, in the path or the query, and can fill a column', async () => {
    const { url } = await httpServer(({ url }) => [{ id: url.pathname + url.search }]);
    const { rows, places, parts } = await readRecords(
      http(`${url}/{region}/x`, { each: () => ({ region: ['a/b', 'c', 'c'], year: [1, 2] }) }),
      sourceRequest({}, { expectedColumns: [['id'], ['year']] }),
    );
    expect(rows[1]).toEqual({ id: '/a%2Fb/x?year=2', year: 2 });
    expect(places[1]).toBe('region=a/b, year=2, page 1, row 1');
    expect(parts).toHaveLength(4);
  });

  test('a part that fails or falls short leaves the others whole', async () => {
    const { url } = await httpServer(({ query: { region } }, response) =>
      region === 'a'
        ? response.writeHead(400).end('No such region')
        : { total: region === 'b' ? 2 : 1, rows: [{ id: 1 }] },
    );
    expect((await readRecords(http(url, { items: 'rows', total: 'total', each }))).parts).toEqual([
      { name: 'region=a', incomplete: expect.stringContaining('No such region') },
      { name: 'region=b', incomplete: expect.stringContaining('1 of the 2') },
      { name: 'region=c' },
    ]);
  });

  test.each([
    [401, 20, 1],
    [400, 20, 5],
    [400, 3, 3],
  ])('status %i on all of %i parts is a failure after %i calls', async (status, count, calls) => {
    const server = await httpServer((_, response) => response.writeHead(status).end());
    const { error } = await readRecords(http(server.url, { each: { n: ids(count) } }));
    expect(error).toContain(`answered ${status}`);
    expect(server.requests).toHaveLength(calls);
  });
});

describe('replies that are ahead', () => {
  const MIB = Buffer.alloc(2 ** 20);

  test('are read only up to a budget, and never keep out the page that is needed', async () => {
    const readAhead = new ReadAhead(2);
    const { signal } = new AbortController();
    let held = 0;
    const read = (ticket: Ticket) =>
      readAhead.admit(ticket, async () => {
        const body = Readable.from(Array(40).fill(MIB));
        for await (const chunk of readAhead.metered(ticket, body))
          held += chunk.length / MIB.length;
      });
    const tickets = [new Ticket(false, signal), new Ticket(false, signal)];
    const ahead = tickets.map(read);
    await read(new Ticket(true, signal));
    expect(held).toBe(16 + 40);
    tickets.forEach((ticket) => readAhead.settle(ticket));
    await Promise.all(ahead);
    expect(held).toBe(120);
  });

  test('arrive whole when together they are past it', async () => {
    const padding = ' '.repeat(6 * MIB.length);
    const { url } = await httpServer(
      ({ query: { p } }) => `{"total":6,"rows":[{"id":${p}}]${p === '1' ? '' : padding}}`,
    );
    expect(await readRecords(http(url, { ...paged, concurrency: 5 }))).toMatchObject(whole(6));
  });
});

test('requests start in the order they came, whenever the reader takes a page', async () => {
  const readAhead = new ReadAhead(1);
  const { signal } = new AbortController();
  const started: number[] = [];
  const tickets = ids(4).map(() => new Ticket(false, signal));
  const ask = (page: number) =>
    readAhead.admit(tickets[page], () => nextTurn().then(() => started.push(page)));
  const asked = [0, 1, 2].map(ask);
  readAhead.settle(tickets[0]);
  await Promise.all([...asked, ask(3)]);
  expect(started).toEqual([0, 1, 2, 3]);
});
