import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { http } from '../../../src';
import { request } from '../../../src/alerts/channels/request';
import { proxyFor } from '../../../src/requests/proxy';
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

describe('NO_PROXY', () => {
  const isDirect = (NO_PROXY: string, host: string) =>
    proxyFor(new URL(`http://${host}/`), { HTTP_PROXY: 'proxy.test:3128', NO_PROXY }) === undefined;

  test.each([
    ['corp.test', 'corp.test'],
    ['corp.test', 'api.corp.test'],
    ['.corp.test', 'corp.test'],
    ['other.test, *.CORP.test.', 'a.b.corp.test.'],
    ['corp.test:8080', 'api.corp.test:8080'],
    ['*', 'anything.test'],
    ['10.0.0.0/8', '10.20.30.40'],
    ['10.0.0.0/99,192.0.2.7', '192.0.2.7'],
    ['2001:db8::/32', '[2001:db8::5]:8080'],
    ['2001:db8:0::5', '[2001:db8::5]'],
    ['[2001:db8::5]:80', '[2001:db8::5]'],
  ])('%s covers %s', (list, host) => expect(isDirect(list, host)).toBe(true));

  test.each([
    ['corp.test', 'notcorp.test'],
    ['corp.test', 'corp.test.example'],
    ['corp.test:8080', 'corp.test'],
    ['10.0.0.0/8', '11.0.0.1'],
    ['2.7', '192.0.2.7'],
    ['10.0.0.0/8', '[2001:db8::5]'],
    [' , ', 'corp.test'],
  ])('%s leaves %s to the proxy', (list, host) => expect(isDirect(list, host)).toBe(false));
});
