import { http } from '../../../src';
import { httpServer } from '../../support/http-server';
import { readRecords } from '../apis/read';
import { breaking } from '../store-contract/harness';
import { jobOf } from './jobs';

test.each([
  [{ params: { confmKey: 'open/sesame' } }, 'open/sesame'],
  [{ params: { token: 'open/sesame' } }, 'open\\/sesame'],
  [{ headers: { Authorization: 'KakaoAK open/sesame' } }, 'open/sesame'],
])('the secret in %j is masked when the server quotes it as %s', async (options, echo) => {
  const { url } = await httpServer((_, response) => response.writeHead(400).end(`Bad ${echo}`));
  const { error } = await readRecords(http(url, options));
  expect(error).toContain('Bad [redacted]');
  expect(error).not.toContain('sesame');
});

test("a token that stands as a URL's user name is masked", async () => {
  const { url } = await httpServer((_, response) => response.writeHead(404).end());
  const { error } = await readRecords(http(url.replace('//', '//sk_sesame:@')));
  expect(error).toContain('404');
  expect(error).not.toContain('sesame');
});

test("a secret in a rejected row is not in the data store's checkpoint", async () => {
  const { sync, sql } = await jobOf(() => []);
  await sync(breaking([{ id: 'https://a.test/?token=sesame', v: 'a' }, {}], 1, 1));
  const state = String(await sql('SELECT saved FROM freshet_checkpoints'));
  expect(state).toContain('token=[redacted]');
  expect(state).not.toContain('sesame');
});
