// The page on a bad connection, across tabs and sleeps, and under impatient fingers.
import { createServer } from 'node:http';
import { join } from 'node:path';
import type { Page, Route } from 'playwright-core';
import { createFreshet } from '../../src/server';
import { goTo, openPage, press, sees, signIn } from '../support/browser';
import { TOKENS } from '../support/client';
import { job, project } from '../support/project';
import { startService, type Service } from '../support/service';
import { until, whenDone } from '../support/until';
import { listen, visit } from './dashboard-helpers';

let service: Service;
beforeAll(async () => {
  service = await startService(project({ one: job('run() {}') }));
  await service.run('one');
});

/** Keeps the page's requests waiting. Gives the function that lets them go on. */
async function holdRequests(page: Page) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/graphql', (route: Route) => released.then(() => route.continue()));
  return release;
}

/** Counts the mutations that the page sends. */
function mutationsOf(page: Page) {
  const sent: string[] = [];
  page.on('request', (request) => {
    if (request.postData()?.includes('"mutation')) sent.push(request.url());
  });
  return sent;
}

test('the page starts though its body comes long after its head', async () => {
  const html = await (await fetch(service.url)).text();
  const bodyAt = html.indexOf('<body>');
  const url = await listen(
    createServer((request, response) => {
      if (request.url !== '/') return service.freshet.handler(request, response);
      response.writeHead(200, { 'content-type': 'text/html' }).write(html.slice(0, bodyAt));
      setTimeout(() => response.end(html.slice(bodyAt)), 1500);
    }),
  );
  await (await openPage(url)).getByLabel('Token').waitFor();
});

test('it says so when its script is lost on the way', async () => {
  const page = await openPage(service.url);
  await page.route('**/assets/*', (route) => route.abort());
  await page.reload();
  await sees(page, "The page couldn't be loaded.");
});

test.each([true, false])('signing out reaches every tab (remembered: %s)', async (remember) => {
  const first = await openPage(service.url);
  const [second, away] = [await first.context().newPage(), await first.context().newPage()];
  for (const page of [first, second, away]) {
    await page.goto(service.url);
    if (remember && page === first) await page.getByLabel('Remember').check();
    if (!remember || page === first) await signIn(page, TOKENS.admin);
    await sees(page, 'Sign out');
  }
  await away.goto('about:blank');
  await press(first, 'Sign out');
  await second.getByLabel('Token').waitFor();
  await away.goto(service.url);
  await away.getByLabel('Token').waitFor();
  await signIn(second, TOKENS.viewer);
  await sees(second, 'Sign out');
  await second.reload();
  await sees(second, 'Sign out');
});

test('signing in shows that it waits', async () => {
  const page = await openPage(service.url);
  await page.getByLabel('Token').waitFor();
  const release = await holdRequests(page);
  await signIn(page, TOKENS.admin);
  await sees(page, 'Signing in…');
  release();
  await sees(page, 'The job is fresh');
});

test('after a sleep nothing is green until the server has answered', async () => {
  const page = await visit(service);
  await sees(page, 'The job is fresh');
  const release = await holdRequests(page);
  await page.evaluate('{ const { now } = Date; Date.now = () => now() + 3 * 3600_000; }');
  await sees(page, 'Asking the server how things stand now.');
  expect(await page.title()).toBe('Checking · Jobs · Freshet');
  const filter = "getComputedStyle(document.querySelector('main')).filter";
  expect(await page.evaluate(filter)).toBe('grayscale(1)');
  release();
  await page.locator('.connection.live').waitFor();
  expect(await page.evaluate(filter)).toBe('none');
});

test('a double click acts once, however quick the answer', async () => {
  const page = await visit(service, 'jobs/one');
  const sent = mutationsOf(page);
  async function doubleClick(name: string) {
    await page.getByRole('button', { name, exact: true }).hover();
    const answered = page.waitForResponse((reply) =>
      reply.request().postData()!.includes('"mutation'),
    );
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await (await answered).finished();
    }
  }
  await doubleClick('Run now');
  await goTo(page, 'explorer');
  await page.getByLabel('Examples').selectOption('Start a run');
  await doubleClick('Run');
  await sees(page, 'userErrors"');
  expect(sent).toHaveLength(2);
});

test('an action whose answer is lost is not said to have failed', async () => {
  const page = await visit(service, 'jobs/one');
  await page.route('**/graphql', async (route) => {
    if (!route.request().postData()?.includes('"mutation')) return route.continue();
    await route.fetch();
    await route.abort();
  });
  await press(page, 'Run now');
  await sees(page, 'it may or may not have been done');
  await page.getByRole('link', { name: 'Success' }).click();
  await page.getByRole('alert').waitFor({ state: 'detached' });
  await goTo(page, 'explorer');
  await page.getByLabel('Examples').selectOption('Start a run');
  await press(page, 'Run');
  await sees(page, 'it may or may not have been done');
});

test('a server that has yet to read its jobs is starting, and none of them is failing', async () => {
  const folder = project({ one: job('run() {}') });
  await (await startService(folder)).stop();
  const home = join(folder, '.freshet');
  const options = { jobs: join(folder, 'jobs'), home, port: 0, logOutput: { write() {} } };
  const freshet = await createFreshet({ ...options, adminToken: TOKENS.admin });
  whenDone(freshet.stop);
  const page = await openPage(await freshet.listen());
  await signIn(page, TOKENS.admin);
  await sees(page, 'The server is starting');
  await sees(page, 'Nothing is stale or failing');
  expect(await page.title()).toBe('Starting · Jobs · Freshet');
  await freshet.start();
  await page.locator('.connection.live').waitFor();
});

describe('the explorer', () => {
  const editor = (page: Page) => page.getByRole('textbox', { name: 'Query' });

  test('its address and its editor hold the same query', async () => {
    const page = await visit(service, 'explorer');
    await editor(page).fill('{ now }');
    await page.getByRole('link', { name: '[Freshness!]!' }).click();
    expect(new URLSearchParams(page.url().split('?')[1]).get('query')).toBe('{ now }');
    await goTo(page, `explorer?query=${encodeURIComponent('{ me { role } }')}`);
    await until(async () => (await editor(page).inputValue()) === '{ me { role } }');
    await page.goBack();
    await until(async () => (await editor(page).inputValue()) === '{ now }');
  });

  test('it keeps typed work, shows no old answer as new, and searches descriptions', async () => {
    const page = await visit(service, 'explorer');
    await editor(page).fill('{ me { role } }');
    await press(page, 'Run');
    await sees(page, '"ADMIN"');
    await page.getByLabel('Examples').selectOption('Failed runs');
    await sees(page, 'This is the result of an earlier query.');
    await page.getByLabel('Examples').selectOption('Follow runs');
    await press(page, 'Bring back what I typed');
    expect(await editor(page).inputValue()).toBe('{ me { role } }');
    await page.getByRole('textbox', { name: 'Variables' }).fill('{ oops');
    await press(page, 'Run');
    await sees(page, 'Nothing was sent');
    expect(await page.locator('.reply').count()).toBe(0);
    await page.getByRole('searchbox').fill('no pause or silence');
    await page.getByRole('heading', { name: 'Freshness', exact: true }).waitFor();
  });

  test('a subscription whose cable is cut stops saying that it listens', async () => {
    const page = await openPage(`${service.url}/#/explorer`);
    let cut = false;
    await page.routeWebSocket('**/graphql', (socket) => {
      socket.connectToServer().onMessage((message) => cut || socket.send(message));
    });
    await page.clock.install();
    await page.reload();
    await signIn(page, TOKENS.admin);
    await page.getByLabel('Examples').selectOption('Follow runs');
    await press(page, 'Run');
    await sees(page, 'Listening…');
    cut = true;
    await page.clock.runFor(20_000);
    await sees(page, 'The connection closed.');
    expect(await page.getByText('Listening…').count()).toBe(0);
  });
});
