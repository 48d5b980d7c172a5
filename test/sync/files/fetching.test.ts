import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { csv } from '../../../src/job/sources/file';
import { zipOf } from '../../support/zip';
import { directory, open, read, rowsOf, saved } from './read';

const CSV = 'id,name\n1,Ann\n2,Bo\n3,Cy\n';
const ids = (rows: { id: string }[]) => rows.map(({ id }) => id).join();

let handler: RequestListener;
const server = createServer((request, response) => handler(request, response));
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => server.close().closeAllConnections());

function served(listener: RequestListener) {
  handler = listener;
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/data`;
}

describe('packed files', () => {
  const mac = zipOf({ 'a/data.csv': CSV, '__MACOSX/a/._data.csv': 'x', 'a/notes.txt': 'x' });
  const two = zipOf({ 'a.csv': 'id\n9', 'in/b.csv': CSV });

  test.each([
    ['a gzip', gzipSync(CSV), {}],
    ['two gzips, joined', Buffer.concat([gzipSync(CSV.slice(0, 9)), gzipSync(CSV.slice(9))]), {}],
    ['the one CSV file of a zip', mac, {}],
    ['the entry named', two, { entry: 'b.csv' }],
  ])('%s is read from a path and from a URL', async (_, bytes, options) => {
    for (const location of [saved(bytes), served((_, response) => response.end(bytes))]) {
      expect(ids(await rowsOf(csv(location, options)))).toBe('1,2,3');
    }
  });

  const altered = zipOf({ 'a.csv': CSV }, { stored: true });
  altered.write('Zed', altered.indexOf('Ann'));
  const large = CSV + '4,Di\n'.repeat(50_000);

  test.each([
    ['a zip of two files', two, /a.csv, in\/b.csv.*`entry`/],
    ['a cut zip', two.subarray(0, -30), /cut off/],
    ['a zip with an altered byte', altered, /checksum/],
    ['a cut gzip', gzipSync(CSV).subarray(0, -6), /cut off/],
    ['a gzip past the limit', gzipSync(large), /100,000 bytes.*`maxUnpackedBytes`/],
    ['a zip past the limit', zipOf({ a: large }), /`maxUnpackedBytes`/],
    ['gzips within gzips', [1, 2, 3].reduce((bytes) => gzipSync(bytes), gzipSync(CSV)), /layers/],
  ])('%s stops the run', async (_, bytes, reason) => {
    expect((await read(csv(saved(bytes), { maxUnpackedBytes: 100_000 }))).error).toMatch(reason);
  });
});

describe('a local file', () => {
  test('that is missing is named', async () => {
    expect((await read(csv(() => 'gone.csv'))).error).toContain(join(directory, 'gone.csv'));
  });

  test('that grows while it is read is not taken for whole', async () => {
    const path = saved(CSV + '4,Di\n'.repeat(100_000));
    const source = await open(csv(path));
    await source.batches.next();
    appendFileSync(join(directory, path), '5,Ed\n');
    const drain = async () => {
      while (!(await source.batches.next()).done);
    };
    await expect(drain()).rejects.toThrow(/changed while it was read/);
    await source.close?.();
  });

  test('goes on after any batch with exactly the rest, unless a byte differs', async () => {
    const lines = fc.array(fc.constantFrom('1,a', '2,"b\nc"', '', 'short', '3,"open'), {
      maxLength: 20,
    });
    await fc.assert(
      fc.asyncProperty(
        lines,
        fc.integer({ min: 1, max: 4 }),
        fc.nat(),
        async (body, chunkSize, pick) => {
          const content = CSV + body.join('\n');
          const whole = await read(csv(saved(content)), { chunkSize });
          const done = whole.batches.slice(0, 1 + (pick % whole.batches.length));
          const { position } = done.at(-1)!;
          const rest = await read(csv(saved(content)), { chunkSize, position });
          expect(rest.resumed).toBe(true);
          expect(rest.places).toEqual(
            whole.places.slice(done.flatMap<unknown>(({ rows }) => rows).length),
          );
          const unreadableIn = (batches: typeof done) =>
            batches.flatMap((batch) => batch.unreadable ?? []);
          expect(unreadableIn([...done, ...rest.batches])).toEqual(unreadableIn(whole.batches));
          const other = await read(csv(saved(content.replace('Ann', 'Amy'))), { position });
          expect([other.resumed, other.places]).toEqual([false, whole.places]);
        },
      ),
      { seed: 20260304, numRuns: 40 },
    );
  });
});

describe('a download', () => {
  const MONDAY = 'Mon, 02 Mar 2020 00:00:00 GMT';
  const withValidator = (name: string, value: string, date?: string) =>
    served(({ headers }, response) => {
      const known = (headers['if-none-match'] ?? headers['if-modified-since']) === value;
      response.writeHead(known ? 304 : 200, { [name]: value, ...(date && { date }) }).end(CSV);
    });

  test.each([
    ['etag', 'W/"1"'],
    ['last-modified', MONDAY],
  ])('with the same %s is not modified, time after time', async (name, value) => {
    const url = withValidator(name, value);
    const { memory } = (await read(csv(url))).end!;
    expect(await read(csv(url), { memory })).toMatchObject({
      notModified: true,
      rows: [],
      end: { memory },
    });
    expect(ids(await rowsOf(csv(`${url}?day=2`), { memory }))).toBe('1,2,3');
  });

  test('is fetched again if it could have changed within the second of its date', async () => {
    const url = withValidator('last-modified', MONDAY, MONDAY);
    const { memory } = (await read(csv(url))).end!;
    expect(ids(await rowsOf(csv(url), { memory }))).toBe('1,2,3');
  });

  test('is fetched again once its link leads to another file', async () => {
    let file = '/march';
    const url = served(({ url, headers }, response) => {
      if (url === '/data') response.writeHead(302, { location: file }).end();
      else response.writeHead(headers['if-none-match'] ? 304 : 200, { etag: '"1"' }).end(CSV);
    });
    const { memory } = (await read(csv(url))).end!;
    expect((await read(csv(url), { memory })).notModified).toBe(true);
    file = '/april';
    expect(ids(await rowsOf(csv(url), { memory }))).toBe('1,2,3');
  });

  test.each([
    ['"1"', '"1"', '3'],
    ['"1"', '"2"', '1,2,3'],
    ['W/"1"', 'W/"1"', '1,2,3'],
  ])('broken off under ETag %s and asked again under %s gives rows %s', async (was, is, rest) => {
    const { batches } = await read(csv(withValidator('etag', was)), { chunkSize: 2 });
    const request = { position: batches[0]?.position };
    expect(ids(await rowsOf(csv(withValidator('etag', is)), request))).toBe(rest);
  });

  test.each([
    ["at a line's end, by its length", { 'content-length': 500 }, ''],
    ['within a line, by its framing', {}, '4,D'],
  ])('shows a cut %s, after its whole rows', async (_, headers, tail) => {
    const url = served((request, response) => {
      response.writeHead(200, headers).write(CSV + tail, () => request.socket.end());
    });
    const { rows, error } = await read(csv(url));
    expect([ids(rows), error]).toEqual(['1,2,3', expect.stringMatching(/broke off/)]);
  });

  test('with no length is cut off if it lacks the line end that it always had', async () => {
    const sent = (text: string, headers = {}) =>
      csv(served((_, response) => response.writeHead(200, headers).end(text)));
    const cut = CSV.slice(0, -2);
    const { traits } = (await read(sent(CSV))).end!;
    const { rows, error } = await read(sent(cut), { traits });
    expect([ids(rows), error]).toEqual(['1,2', expect.stringMatching(/cut off.*line end/)]);

    const proven = await read(sent(cut, { 'content-length': cut.length }), { traits });
    expect([ids(proven.rows), proven.error]).toEqual(['1,2,3', undefined]);
    const sometimes = (await read(sent(CSV), { traits: proven.end!.traits })).end!;
    expect(await rowsOf(sent(cut), { traits: sometimes.traits })).toHaveLength(3);
  });

  test("names the charset that its server declares when it doesn't decode, and only then", async () => {
    const type = { 'content-type': 'text/csv; charset=EUC-KR' };
    const sent = (bytes: Buffer) =>
      csv(served((_, response) => response.writeHead(200, type).end(bytes)));
    expect((await read(sent(Buffer.from('id\n\xb0\xa1\n', 'latin1')))).error).toMatch(
      /`encoding` is likely to be 'euc-kr'/,
    );
    expect(ids(await rowsOf(sent(Buffer.from('id\n가\n'))))).toBe('가');
  });

  test('keeps its key out of what is stored, and out of the page that is quoted', async () => {
    const { end, batches } = await read(csv(`${withValidator('etag', '"1"')}?token=s3cret-value`));
    expect(JSON.stringify([end, batches])).not.toContain('s3cret');
    const url = served((_, response) => response.end('<html>Bad key s3cret-value</html>'));
    expect((await read(csv(`${url}?token=s3cret-value`))).error).toContain('Bad key [redacted]');
  });
});
