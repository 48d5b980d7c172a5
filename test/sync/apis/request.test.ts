import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { csv } from '../../../src';
import { get } from '../../../src/requests/get';
import { retryAfterIn } from '../../../src/support/retry-after';
import { httpServer } from '../../support/http-server';
import { readRecords, sourceRequest } from './read';

async function text(url: string, options = {}, scope = sourceRequest()) {
  return String(await buffer((await get(url, options, scope)).body));
}

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
])('a %s body is unpacked, and fails if it is cut short', async (coding, pack) => {
  const lines = Array.from({ length: 5000 }, (_, line) => line).join('\n');
  const { url } = await httpServer(({ query }, response) => {
    response.setHeader('content-encoding', coding);
    return pack(lines).subarray(0, query.cut ? -20 : undefined);
  });
  expect(await text(url)).toBe(lines);
  await expect(text(`${url}?cut=1`)).rejects.toThrow('broke off');
});

test.each([
  [{ 'content-length': 100 }, 'after 4 bytes of 100: the connection closed'],
  [{}, 'after 4 bytes: the connection closed'],
])('a download cut at the end of a line fails (%j)', async (headers, words) => {
  const { url } = await httpServer((_, response) => {
    response.writeHead(200, headers).write('a,b\n', () => response.socket!.end());
  });
  await expect(text(url)).rejects.toThrow(words);
});

test.each(['/headers', '/body'])('a server that falls silent in its %s times out', async (path) => {
  const { url } = await httpServer((_, response) => void (path === '/body' && response.write('a')));
  await expect(text(url + path, { timeout: '50ms', retries: 0 })).rejects.toThrow(
    'silent for 50ms',
  );
});

test('a reader slower than the timeout is not taken for a silent server', async () => {
  const { url } = await httpServer(() => Buffer.alloc(1_000_000));
  let length = 0;
  for await (const chunk of (await get(url, { timeout: '500ms' }, sourceRequest())).body) {
    if (length === 0) await sleep(600);
    length += chunk.length;
  }
  expect(length).toBe(1_000_000);
});

test.each([
  [202, 3],
  [403, 3],
  [429, 3],
  [503, 3],
  [400, 1],
  [404, 1],
  [206, 1],
  [304, 1],
])('status %i is asked %i times, and named', async (status, times) => {
  const server = await httpServer((_, response) =>
    response.writeHead(status, { 'retry-after': 0 }).end(),
  );
  await expect(text(server.url, { retries: 2 })).rejects.toThrow(`answered ${status}`);
  expect(server.requests).toHaveLength(times);
});

test('a dropped connection is tried again after a back-off', async () => {
  const scope = sourceRequest();
  const { url } = await httpServer(({ index }, response) => (index ? 'ok' : response.destroy()));
  expect(await text(url, {}, scope)).toBe('ok');
  expect(scope.lines).toEqual([expect.stringMatching(/hang up.*Trying again in (\d{3}ms|1s)/)]);
});

test.each([
  ['7', 7000],
  ['Wed, 21 Oct 2015 07:28:30 GMT', 30_000],
  ['Wed, 21 Oct 2015 07:00:00 GMT', 0],
  ['soon', undefined],
  ['-1', undefined],
])("Retry-After: %s is read on the server's clock", (value, wait) => {
  expect(retryAfterIn({ 'retry-after': value, date: 'Wed, 21 Oct 2015 07:28:00 GMT' })).toBe(wait);
});

test('a wait of hours stops the run rather than holding it', async () => {
  const { url } = await httpServer((_, response) =>
    response.writeHead(429, { 'retry-after': 7200 }).end(),
  );
  await expect(text(url)).rejects.toThrow('It asks for a wait of 2h');
});

test.each(['request', 'body', 'wait'])(
  "the run's signal ends a %s, with its reason",
  async (phase) => {
    const stop = new AbortController();
    const { url } = await httpServer((_, response) => {
      if (phase === 'body') response.write('a');
      if (phase === 'wait') response.writeHead(503, { 'retry-after': 200 }).end();
      setTimeout(() => stop.abort(new Error('Cancelled')), 30);
    });
    await expect(text(url, {}, sourceRequest({ signal: stop.signal }))).rejects.toThrow(
      /^Cancelled$/,
    );
  },
);

test('a redirect keeps credentials on its origin, and takes none to another', async () => {
  const other = await httpServer(() => 'there');
  const home = await httpServer(({ index }, response) =>
    response
      .writeHead(302, { location: index ? other.url : Buffer.from('/파일').toString('latin1') })
      .end(),
  );
  const headers = { 'X-Custom': 'open-sesame', Accept: 'text/csv', Unset: undefined };
  expect(await text(home.url.replace('//', '//me:p%40ss@'), { headers })).toBe('there');
  expect(decodeURI(home.requests[1].url.pathname)).toBe('/파일');
  expect(home.requests[1].headers).toMatchObject({
    'x-custom': 'open-sesame',
    authorization: `Basic ${btoa('me:p@ss')}`,
  });
  expect(other.requests[0].headers.accept).toBe('text/csv');
  expect(JSON.stringify(other.requests[0].headers)).not.toMatch(/sesame|Basic/);
});

test.each([
  ['/', 'redirected more than 10 times'],
  ['ftp://127.0.0.1/file', 'is not an http or https URL'],
])('a redirect to %s is refused', async (location, words) => {
  const { url } = await httpServer((_, response) => response.writeHead(301, { location }).end());
  await expect(text(url)).rejects.toThrow(words);
});

test('a conditional request may be answered with 304', async () => {
  const { url } = await httpServer(({ headers }, response) =>
    response.writeHead(headers['if-none-match'] === '"v1"' ? 304 : 200).end(),
  );
  const reply = await get(url, {}, sourceRequest(), { 'if-none-match': '"v1"' });
  reply.close();
  expect(reply.status).toBe(304);
});

test('an error quotes the words of the page, with no piece of a secret that the quote cuts', async () => {
  const { url } = await httpServer(({ headers }, response) =>
    response
      .writeHead(401)
      .end(`<style>p{}</style><h1>Denied</h1>${'x'.repeat(283)} ${headers['x-api-key']} and more`),
  );
  const error = await text(url, { headers: { 'X-Api-Key': 'abcdefghijklmnop' } }).catch(String);
  expect(error).toMatch(/answered 401 Unauthorized: "Denied x+ \[redacte…"/);
});

test("a redirect's cookie is kept for that chain and origin", async () => {
  const other = await httpServer((_, response) =>
    response.writeHead(302, { location: `${home.url}/file` }).end(),
  );
  const home = await httpServer(({ url, headers }, response) =>
    url.pathname === '/file'
      ? (headers.cookie ?? 'none')
      : response.writeHead(302, { location: other.url, 'set-cookie': 'pass=1; Path=/' }).end(),
  );
  const scope = sourceRequest();
  expect(await text(home.url, { headers: { Cookie: 'own=2' } }, scope)).toBe('pass=1; own=2');
  expect(other.requests[0].headers.cookie).toBeUndefined();
  expect(await text(`${home.url}/file`, {}, scope)).toBe('none');
});

test('a download that is packed only on its way obeys maxUnpackedBytes', async () => {
  const { url } = await httpServer((_, response) => {
    response.setHeader('content-encoding', 'gzip');
    return gzipSync(`id,name\n${'1,a\n'.repeat(1000)}`);
  });
  const { error } = await readRecords(csv(url, { maxUnpackedBytes: 1000 }));
  expect(error).toContain('unpacks to more than the limit of 1,000 bytes');
});
