import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { openPage, press, signIn } from '../support/browser';
import { TOKENS } from '../support/client';
import { until, whenDone } from '../support/until';

export const PHONE = { viewport: { width: 360, height: 740 } };
export const HOSTILE = `<img src=x onerror=alert(1)></td><script>alert(2)</script>"'&amp;${'W'.repeat(100)}`;

/** Signs in on a page of the dashboard, in a new profile. */
export async function visit(
  { url }: { url: string },
  place = '',
  token = TOKENS.admin,
  options?: BrowserContextOptions,
) {
  const page = await openPage(`${url}/#/${place}`, options);
  await signIn(page, token);
  await page.locator('.connection.live').waitFor();
  return page;
}

export async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  whenDone(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Presses a button, and gives the text of the file that it saves. */
export async function downloaded(page: Page, button: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFileSync(await download.path(), 'utf8');
}

/** Waits until what the selector finds has these texts. */
export async function reads(page: Page, selector: string, texts: (string | RegExp)[]) {
  const wanted = texts.map((text) => (text instanceof RegExp ? expect.stringMatching(text) : text));
  const check = async () => expect(await page.locator(selector).allTextContents()).toEqual(wanted);
  await until(() =>
    check().then(
      () => true,
      () => false,
    ),
  ).catch(check);
}
