import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { http } from '../../../src';
import { request } from '../../../src/alerts/channels/request';
import { httpServer } from '../../support/http-server';
import { readRecords, records, whole } from './read';

const asked: string[] = [];
const tunnels: Duplex[] = [];
const proxy = createServer(({ url, headers }, response) => {
  asked.push(`${url} ${headers['proxy-authorization']}`);
  response.end(JSON.stringify(records(2)));
}).on('connect', ({ url = '' }, socket) => {
  asked.push(`CONNECT ${url}`);
  tunnels.push(socket);
  if (!url.startsWith('silent'))
    socket.end('HTTP/1.1 407 Who are you\r\ncontent-length: 0\r\n\r\n');
});
const environment = { ...process.env };

beforeAll(async () => {
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const url = `http://me:pw@127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  for (const name of Object.keys(process.env)) if (/proxy$/i.test(name)) delete process.env[name];
  Object.assign(process.env, { HTTP_PROXY: url, HTTPS_PROXY: url });
});
beforeEach(() => void (asked.length = 0));
afterAll(() => {
  process.env = environment;
  tunnels.forEach((socket) => socket.destroy());
  proxy.close().closeAllConnections();
});

test('an http URL is fetched through HTTP_PROXY, with its login', async () => {
  expect(await readRecords(http('http://data.invalid/rows'))).toMatchObject(whole(2));
  expect(asked).toEqual([`http://data.invalid/rows Basic ${btoa('me:pw')}`]);
});

test.each([
  ['closed', '407'],
  ['silent', 'silent for'],
])('an https URL is tunnelled, and a %s proxy is a failure', async (host, words) => {
  const source = http(`https://${host}.invalid/`, { retries: 0, timeout: '500ms' });
  expect((await readRecords(source)).error).toContain(words);
  expect(asked).toEqual([`CONNECT ${host}.invalid:443`]);
});

test('loopback is never sent to a proxy', async () => {
  const { url } = await httpServer(() => records(3));
  expect(await readRecords(http(url))).toMatchObject(whole(3));
});

test("a channel's message goes through the proxy too, and gives up on a silent one", async () => {
  await request('http://hooks.invalid/a', { body: '{}', signal: AbortSignal.timeout(5000) });
  expect(asked).toEqual([`http://hooks.invalid/a Basic ${btoa('me:pw')}`]);
  const stop = new AbortController();
  proxy.once('connect', () => stop.abort(new Error('Too late')));
  await expect(request('https://silent.invalid/a', stop)).rejects.toThrow('Too late');
});
