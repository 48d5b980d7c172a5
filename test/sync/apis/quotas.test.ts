// What a source does when its quota runs out. parking.test.ts has whole runs.
import type { ServerResponse } from 'node:http';
import { dataGoKr, http, type Source } from '../../../src';
import { HOUR } from '../../../src/job/duration';
import { QuotaError } from '../../../src/requests/errors';
import { rateLimitWaitIn } from '../../../src/requests/rate-limit';
import type { Json } from '../../../src/support/json';
import { openSource } from '../../../src/sync/sources/open';
import type { OpenSource, SourceEnd, SourceRequest } from '../../../src/sync/sources/source';
import { httpServer, type MockRequest } from '../../support/http-server';
import { ids, readRecords, records, sourceRequest } from './read';

/** One run: the ids that it read, and where and why it stopped. */
async function readFrom(source: Source, position?: Json, more: Partial<SourceRequest> = {}) {
  const request = sourceRequest({}, { position, maxShrink: 0.1, ...more });
  const read: number[] = [];
  let [opened, end, quota]: [OpenSource?, SourceEnd?, QuotaError?] = [];
  try {
    opened = await openSource(source, request);
    let step;
    while (!(step = await opened.batches.next()).done) {
      read.push(...step.value.rows.map((row: any) => row.id));
      position = JSON.parse(JSON.stringify(step.value.position));
    }
    end = step.value;
  } catch (error) {
    if (!(error instanceof QuotaError)) throw error;
    quota = error;
  }
  return { ...opened, read, position, end, quota };
}

/** A service that answers only so many calls until `left` is raised. */
async function rationed(answer: (request: MockRequest, response: ServerResponse) => unknown) {
  const quota = { left: 0 };
  const server = await httpServer((request, response) =>
    quota.left-- > 0
      ? answer(request, response)
      : response.writeHead(429, { 'retry-after': 7200 }).end(),
  );
  return Object.assign(quota, server);
}

const date = 'Wed, 21 Oct 2015 07:28:00 GMT';
const inAnHour = Date.parse(date) + HOUR;

test.each([
  [{ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': `${inAnHour / 1000}` }, HOUR],
  [{ 'x-ratelimit-remaining': '1', 'x-ratelimit-reset': `${inAnHour / 1000}` }, undefined],
  [{ 'x-rate-limit-remaining': '0', 'x-rate-limit-reset': `${inAnHour}` }, HOUR],
  [{ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '2015-10-21T08:28Z' }, HOUR],
  [{ 'ratelimit-remaining': '0', 'ratelimit-reset': '3600' }, HOUR],
  [{ ratelimit: '"minute";r=5;t=9, "day";r=0;t=3600' }, HOUR],
  [{ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': 'soon' }, undefined],
])('%j asks for a wait of %s', (headers, wait) => {
  expect(rateLimitWaitIn({ date, ...headers })).toBe(wait);
});

test.each([200, 403, 429])(
  "GitHub's headers on a %i end the calls until its reset",
  async (status) => {
    const { url, requests } = await httpServer(({ query }, response) => {
      const limit = { date, 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': inAnHour / 1000 };
      return response.writeHead(status, limit).end(JSON.stringify([{ id: query.n }]));
    });
    const { quota } = await readFrom(http(url, { each: { n: ids(9) } }));
    expect(quota!.backAt!(0) / HOUR).toBeCloseTo(1, 2);
    expect(requests).toHaveLength(1);
  },
);

test.each([
  [429, 'API token quota exceeded\n'],
  [200, 'API token quota exceeded'],
  [400, '{"code":-10,"msg":"트래픽 허용 횟수를 초과하였습니다."}'],
  [200, '<r><cmmMsgHeader><returnReasonCode>22</returnReasonCode></cmmMsgHeader></r>'],
])("data.go.kr's %i %j ends the calls until Seoul's midnight", async (status, reply) => {
  const { url, requests } = await httpServer((_, response) =>
    response.writeHead(status).end(reply),
  );
  const { quota } = await readFrom(dataGoKr(url, { serviceKey: 'a-key', each: { n: ids(9) } }));
  const backAt = (time: string) => new Date(quota!.backAt!(Date.parse(time))).toISOString();
  expect(backAt('2027-03-01T14:59Z')).toBe('2027-03-01T15:01:00.000Z');
  expect(backAt('2027-03-01T15:30Z')).toBe('2027-03-02T15:01:00.000Z');
  expect(requests).toHaveLength(1);
});

test("data.go.kr's plain Forbidden ends the source at once", async () => {
  const { url, requests } = await httpServer((_, response) =>
    response.writeHead(403).end('Forbidden\n'),
  );
  const { error } = await readRecords(dataGoKr(url, { serviceKey: 'a-key', each: { n: ids(9) } }));
  expect(error).toContain('apply for the service on data.go.kr');
  expect(requests).toHaveLength(1);
});

describe('going on from a position', () => {
  const total = { items: 'rows', total: 'total' };
  const pageAt = (from: number, all = records(9)) => ({
    total: all.length,
    rows: all.slice(from, from + 2),
    cursor: from + 2 < all.length ? from + 2 : null,
    link: from + 2 < all.length ? `?token=open-sesame&from=${from + 2}` : null,
  });
  const byNumber = { ...total, paging: { page: 'p', size: 'n', pageSize: 2 } };

  test.each([
    [byNumber.paging],
    [{ offset: 'from', size: 'n', pageSize: 2 }],
    [{ cursor: 'from', next: 'cursor' }],
    [{ next: 'link' }],
  ])('with %j, each page is read once and no secret is saved', async (paging) => {
    const service = await rationed(({ query: { p, from = 0 } }) => pageAt(p ? +p * 2 - 2 : +from));
    const source = http(service.url, { ...total, paging, params: { token: 'open-sesame' } });
    const runs = [];
    for (let day = 0; day < 3; day++) {
      service.left = 2;
      runs.push(await readFrom(source, runs.at(-1)?.position, { chunkSize: 1 }));
    }
    expect(runs.map(({ read }) => read)).toEqual([[1, 2, 3, 4], [5, 6, 7, 8], [9]]);
    expect(runs[2].end).toMatchObject({ paged: true });
    expect(runs[2].end!.incomplete).toBeUndefined();
    expect(JSON.stringify(runs.map(({ position }) => position))).not.toContain('sesame');
  });

  test('parts go on where they stood, a broken one stays known, and the position stays small', async () => {
    const service = await rationed(({ query: { n } }, response) =>
      n === '2' ? response.writeHead(400).end('No such part') : [{ id: +n }],
    );
    const source = http(service.url, { each: { n: ids(200) } });
    service.left = 5;
    const first = await readFrom(source);
    service.left = 190;
    const second = await readFrom(source, first.position);
    service.left = 5;
    const third = await readFrom(source, second.position);
    expect([...first.read, ...second.read, ...third.read]).toEqual(ids(200).toSpliced(1, 1));
    expect(third.end!.parts).toHaveLength(200);
    expect(third.end!.parts!.filter(({ incomplete }) => incomplete)).toEqual([
      { name: 'n=2', incomplete: expect.stringContaining('No such part') },
    ]);
    const size = ({ position }: typeof first) => JSON.stringify(position).length;
    expect(size(second) - size(first)).toBeLessThan(5);
  });

  test.each([
    [105, undefined],
    [89, 'the total has moved from 100 to 89, by more than maxShrink (0.1)'],
    [111, expect.stringContaining('from 100 to 111')],
  ])('when a total of 100 has become %i, it starts again since %s', async (now, whyAgain) => {
    let all = records(100);
    const service = await rationed(({ query }) => pageAt(+query.p * 2 - 2, all));
    const source = http(service.url, byNumber);
    service.left = 2;
    const { position } = await readFrom(source);
    [all, service.left] = [records(now), 3];
    const next = await readFrom(source, position);
    expect(next).toMatchObject({ resumed: !whyAgain, whyAgain });
    expect(next.read[0]).toBe(whyAgain ? 1 : 5);
  });

  test('a cursor that has expired starts it again, and an outage does not', async () => {
    let refuses: (cursor?: string) => boolean = () => false;
    const service = await rationed(({ query: { from } }, response) =>
      refuses(from) ? response.writeHead(400).end('Expired') : pageAt(+(from ?? 0)),
    );
    const source = http(service.url, { ...total, paging: { cursor: 'from', next: 'cursor' } });
    service.left = 2;
    const { position } = await readFrom(source);
    [refuses, service.left] = [() => true, 9];
    await expect(readFrom(source, position)).rejects.toThrow('answered 400');
    [refuses, service.left] = [(cursor) => cursor === '4', 2];
    expect(await readFrom(source, position)).toMatchObject({
      resumed: false,
      whyAgain: expect.stringContaining('Expired'),
      read: [1, 2],
    });
  });

  test.each(['params', 'body'])(
    'it starts again when %s asks for something else',
    async (option) => {
      let day = 1;
      const service = await rationed(() => pageAt(0));
      const source = http(service.url, { ...byNumber, [option]: () => ({ day }) });
      service.left = 1;
      const { position } = await readFrom(source);
      [day, service.left] = [2, 1];
      expect(await readFrom(source, position)).toMatchObject({
        resumed: false,
        whyAgain: expect.stringContaining('other requests'),
      });
    },
  );
});
