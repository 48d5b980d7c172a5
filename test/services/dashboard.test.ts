import { createServer } from 'node:http';
import express from 'express';
import type { Page } from 'playwright-core';
import { flawsOf, goTo, openPage, press, sees, signIn } from '../support/browser';
import { TOKENS } from '../support/client';
import { writeFiles } from '../support/files';
import { GATE, job, project } from '../support/project';
import { startService, stillClock, type Service } from '../support/service';
import { until } from '../support/until';
import { HOSTILE, listen, PHONE, visit } from './dashboard-helpers';

const HOSTILE_NAME = `<b onclick=alert(3)>50% a+b &c=d#e?`;
const hostile = JSON.stringify(HOSTILE);

const jobsShown = (page: Page) => page.locator('.jobs tbody th a').allTextContents();
const iconOf = (page: Page) => page.locator('link[rel=icon]').getAttribute('href');

describe('a project with some of everything', () => {
  const clock = stillClock('2026-03-02T00:00:00Z');
  let service: Service;
  let partialRun: string;

  beforeAll(async () => {
    const receiver = await listen(
      createServer((request, response) =>
        response.writeHead(request.url === '/ok' ? 200 : 500).end('ok'),
      ),
    );
    const event = (id: string, at: string, state: string) => ({
      id,
      at: `2026-03-01T${at}:00Z`,
      state,
    });
    const events = [
      ...['01:00 idle', '02:00 on', '03:00 idle', '04:00 on', '09:00 fault'].map((text) =>
        event('A', text.slice(0, 5), text.slice(6)),
      ),
      event(HOSTILE, '05:00', 'idle'),
      event(HOSTILE, '06:00', 'on'),
      ...['idle', 'on', 'idle'].map((state, day) => ({
        id: 'old',
        at: `2026-01-0${day + 1}T00:00:00Z`,
        state,
      })),
    ];
    const folder = project({
      abandoned: job(`freshness: { staleAfter: '1h' }, run() {}`),
      broken: job(`run() { throw new Error('The portal is down.'); }`),
      calm: job(`title: 'Calm', freshness: { staleAfter: '9d' }, run() {}`),
      charges: job(
        `source: () => ${JSON.stringify(events)},
        target: sessions('charges', { key: 'id', time: { from: 'at' }, state: 'state', active: ['on'], idle: ['idle'] })`,
        `import { sessions } from 'freshet';`,
      ),
      frozen: job(`freshness: { unchangedAfter: '2h' }, run: () => ({ changed: true })`),
      [HOSTILE_NAME]: job(`title: ${hostile}, dataset: 'things',
        source: ({ log }) => (log.warn(${hostile}),
          Array.from({ length: 40 }, (_, id) => ({ id, note: ${hostile}, size: id === 7 ? ${hostile} : id }))),
        target: table('things', { key: 'id', columns: { id: { type: 'integer' }, note: {}, size: { type: 'integer' } } })`),
    });
    service = await startService(folder, {
      clock: clock.now,
      digest: false,
      channels: {
        chat: { type: 'slack', url: `${receiver}/ok`, groupWait: '0s' },
        pager: { type: 'slack', url: `${receiver}/down`, groupWait: '0s' },
      },
    });
    for (const name of ['abandoned', 'broken', 'calm', 'charges', 'frozen'])
      await service.run(name);
    partialRun = (await service.run(HOSTILE_NAME)).id;
    clock.advance('3h');
  });

  test('trouble comes first, and shows in the tab', async () => {
    const page = await visit(service);
    await sees(page, '3 of 6 jobs need attention');
    expect(await jobsShown(page)).toEqual([
      'abandoned',
      'frozen',
      'broken',
      HOSTILE,
      'Calm',
      'charges',
    ]);
    await sees(page, 'The portal is down.');
    expect(await page.title()).toBe('2 stale, 1 failing · Jobs · Freshet');
    // The browser's own clock is far from the server's.
    await page.getByRole('row', { name: /^Stale abandoned.* 3h ago 3h \/ 1h Success 1/ }).waitFor();
    await page.getByRole('row', { name: /^Stale frozen.*unchanged 3h \/ 2h/ }).waitFor();
  });

  test('filters are in the address, and outlive a reload', async () => {
    const page = await visit(service);
    await page.getByRole('link', { name: 'Stale 2' }).click();
    await page.getByRole('searchbox').fill('FROZ');
    await page.waitForURL(/#\/\?show=stale&q=FROZ$/);
    await page.reload();
    await sees(page, 'frozen');
    expect(await jobsShown(page)).toEqual(['frozen']);
  });

  test('hostile text stays text in names, logs and rows', async () => {
    const page = await visit(service);
    await page.getByRole('link', { name: HOSTILE }).click();
    await page.getByRole('heading', { name: HOSTILE }).waitFor();
    await sees(page, HOSTILE_NAME);
    await page.getByRole('link', { name: 'Rows' }).click();
    expect(await page.locator('.rows td').nth(1).textContent()).toBe(`${HOSTILE.slice(0, 100)}…`);
    await press(page, 'Open the row 0');
    expect(await page.locator('dialog dd .value').nth(1).textContent()).toBe(HOSTILE);
    await press(page, 'Close');
    await page.getByRole('link', { name: `Run #${partialRun}` }).click();
    expect(await page.locator('.log').textContent()).toContain(HOSTILE);
    expect(await page.locator('.rejected .value').textContent()).toContain(HOSTILE.slice(0, 60));
    expect(await page.locator('.counts').textContent()).toMatch(/Read40Inserted39.*Rejected1/);
    expect(await page.locator('main :is(img, script, b)').count()).toBe(0);
  });

  test('rows are paged and filtered', async () => {
    const page = await visit(service, `jobs/${encodeURIComponent(HOSTILE_NAME)}?tab=rows`);
    await sees(page, '39 rows');
    await page.getByRole('link', { name: 'Next' }).click();
    await page.getByRole('cell', { name: '39', exact: true }).first().waitFor();
    await page.getByLabel('Value').fill('3');
    await press(page, 'Filter');
    await until(async () => (await page.locator('.rows tbody tr').count()) === 1);
    await page.getByLabel('Value').fill('three');
    await press(page, 'Filter');
    await sees(page, '"three" is not a valid integer');
  });

  test('sessions are drawn by key, with their tags', async () => {
    const page = await visit(service, 'jobs/charges');
    const lanes = () => page.locator('.lane code').allTextContents();
    await page.getByRole('img', { name: 'Sessions: 2. Tagged: 1.' }).waitFor();
    expect(await lanes()).toEqual([HOSTILE, 'A']);
    expect(await page.locator('.session title').allTextContents()).toEqual([
      'Mar 1, 2026, 06:00 – Open',
      'Mar 1, 2026, 02:00 – Mar 1, 2026, 03:00 (1h)',
      'Mar 1, 2026, 04:00 – Mar 1, 2026, 09:00 (5h) interrupted',
    ]);
    await page.getByRole('link', { name: 'interrupted 1' }).click();
    await until(async () => (await lanes()).join() === 'A');
    await goTo(page, 'jobs/charges?span=all');
    await until(async () => (await lanes()).includes('old'));
  });

  test('the alert log says what reached each channel', async () => {
    const page = await visit(service);
    await page.getByRole('link', { name: 'Alerts are not getting through to pager.' }).click();
    await page
      .locator('.alerts > li', { hasText: /The portal is down.*chat delivered.*pager failing/ })
      .waitFor();
  });

  test('it speaks Korean to a Korean browser, and remembers another choice', async () => {
    const page = await visit(service, 'jobs/frozen', TOKENS.admin, {
      locale: 'ko-KR',
      timezoneId: 'Asia/Seoul',
    });
    await sees(page, '3월 2일 11:00부터 오래된 상태입니다. 데이터가 3시간 동안 바뀌지 않았습니다.');
    expect(await page.locator('html').getAttribute('lang')).toBe('ko');
    await page.getByLabel('언어').selectOption('English');
    await sees(page, 'Stale since Mar 2, 11:00: the data has not changed for 3h.');
    await sees(page, 'Last change');
    await page.reload();
    await sees(page, 'Last change');
  });

  test('a viewer sees no control, and signing out forgets the token', async () => {
    const page = await visit(service, 'jobs/calm', TOKENS.viewer);
    await sees(page, 'Fresh: the last good run ended 3h ago.');
    expect(await page.getByRole('button').allTextContents()).toEqual(['Sign out']);
    await goTo(page, 'explorer');
    expect(await page.getByLabel('Examples').textContent()).not.toContain('Start a run');
    await press(page, 'Sign out');
    await page.reload();
    await page.getByLabel('Token').waitFor();
  });

  test('a token that will not do is told why', async () => {
    const page = await openPage(service.url);
    for (const token of ['wrong', '토큰']) {
      await signIn(page, token);
      await sees(page, "The server doesn't know this token.");
      await signIn(page, TOKENS.ping);
      await sees(page, 'This token can only ping.');
    }
    expect(await flawsOf(page)).toEqual([]);
  });

  test.each([
    ['on a desk', {}],
    ['on a phone, in the dark', { ...PHONE, colorScheme: 'dark' }],
  ] as const)(
    'every page is accessible and fits its window %s',
    async (_, options) => {
      const page = await visit(service, '', TOKENS.admin, options);
      const background = await page.evaluate('getComputedStyle(document.body).backgroundColor');
      expect(background).toBe('colorScheme' in options ? 'rgb(14, 19, 24)' : 'rgb(245, 247, 249)');
      const flaws = [];
      for (const [place, lastToLoad] of [
        ['', '.strip'],
        [`jobs/${encodeURIComponent(HOSTILE_NAME)}?tab=rows`, '.rows'],
        ['jobs/charges', '.lanes'],
        ['runs', 'tbody'],
        [`runs/${partialRun}`, '.log'],
        ['alerts', '.deliveries li'],
        ['explorer', '.docs'],
      ] as const) {
        await goTo(page, place);
        await page.locator(lastToLoad).first().waitFor();
        flaws.push(...(await flawsOf(page)).map((flaw) => `${place}: ${flaw}`));
      }
      await goTo(page, 'jobs/broken');
      await press(page, 'Run with…');
      expect([...flaws, ...(await flawsOf(page))]).toEqual([]);
    },
    120_000,
  );

  test('the explorer loads when opened, checks a query and describes the schema', async () => {
    const page = await visit(service);
    const loaded = () =>
      page.evaluate('performance.getEntries().some(({ name }) => /assets.explorer/.test(name))');
    expect(await loaded()).toBe(false);
    await page.getByRole('link', { name: 'API' }).click();
    const query = page.getByRole('textbox', { name: 'Query' });
    await query.fill('{ jobs { nmae } }');
    expect(await loaded()).toBe(true);
    await sees(page, '1:10 Cannot query field "nmae" on type "Job". Did you mean "name"?');
    await query.fill('query ($job: String) { freshness(job: $job) { ageSeconds } }');
    await page.getByRole('textbox', { name: 'Variables' }).fill('{ "job": "calm" }');
    await page.keyboard.press('Control+Enter');
    await sees(page, '"ageSeconds": 10800');
    await page.getByRole('link', { name: '[Freshness!]!' }).click();
    await sees(page, 'No pause or silence hides it.');
  });

  test('each example runs', async () => {
    const page = await visit(service, 'explorer');
    for (const [example, answer] of [
      ['How fresh is each job?', '"state": "STALE"'],
      ['The date for a site', '"rowCount": 39'],
      ['Filter and sort a table', '"hasNextPage": true'],
      ['Search and count a table', '"count":'],
      ['Rows as JSON', '"hasNextPage": true'],
      ['Failed runs', 'The portal is down.'],
      ['Follow stale alerts', '"kind": "STALE"'],
    ] as const) {
      await page.getByLabel('Examples').selectOption(example);
      await press(page, 'Run');
      await page.locator('.reply:not(.outdated)', { hasText: answer }).first().waitFor();
    }
  });
});

test('an admin runs a job, watches it progress, and cancels it', async () => {
  const folder = project({
    slow: job(
      `async run({ progress }) { progress(10, 40); await gate('go'); progress(30, 40); await gate('end'); }`,
      GATE,
    ),
  });
  const page = await visit(await startService(folder), 'jobs/slow');
  await press(page, 'Run now');
  await sees(page, '10 of 40');
  writeFiles(folder, { 'jobs/go': '' });
  await page.locator('[role=progressbar][aria-valuenow="75"]').first().waitFor();
  await press(page, 'Cancel run');
  await sees(page, /admin cancelled it, and it is stopping|Cancelled by admin/);
  await sees(page, 'Cancelled by admin.');
});

test('force publishes what would be held, and bad parameters start nothing', async () => {
  const service = await startService(
    project({
      mirror:
        job(`source: ({ params }) => Array.from({ length: params.rows ?? 20 }, (_, id) => ({ id })),
        target: table('mirror', { key: 'id', mode: 'mirror' })`),
    }),
  );
  await service.run('mirror');
  const page = await visit(service, 'jobs/mirror');
  await press(page, 'Run with…');
  await page.getByLabel('Force').check();
  await page.getByLabel('Parameters').fill('rows=2');
  await press(page, 'Run now');
  await sees(page, 'This must be a JSON object');
  await page.getByLabel('Parameters').fill('{ "rows": 2 }');
  await press(page, 'Run now');
  await sees(page, '18 deleted');
  expect(await service.runs('mirror')).toHaveLength(2);
});

test('a job is found, paused, silenced and retired by keyboard alone', async () => {
  const clock = stillClock('2026-03-02T00:00:00Z');
  const service = await startService(project({ one: job('run() {}'), two: job('run() {}') }), {
    clock: clock.now,
  });
  const page = await visit(service);
  const focused = () => page.locator(':focus').textContent();
  async function choose(name: string) {
    await sees(page, name);
    await until(
      async () => (
        await page.keyboard.press('Tab'),
        page.evaluate(`document.activeElement.textContent === ${JSON.stringify(name)}`)
      ),
    );
    await page.keyboard.press('Enter');
  }
  await sees(page, 'two');
  await page.keyboard.type('/tw');
  expect(await jobsShown(page)).toEqual(['two']);
  await choose('two');

  await choose('Pause…');
  await page.getByRole('dialog').waitFor();
  await page.keyboard.press('Escape');
  await page.locator('dialog').waitFor({ state: 'detached' });
  expect(await focused()).toBe('Pause…');
  await page.keyboard.press('Enter');
  await page.keyboard.type('Moving house\n');
  await sees(page, 'Paused since Mar 2, 00:00.');
  await choose('Resume…');
  await page.keyboard.type('Moved in\n');
  await choose('Silence…');
  await choose('Silence');
  await sees(page, 'Its alerts reach no channel until Mar 2, 01:00.');
  await choose('End silence…');
  await choose('End silence');
  await sees(page, 'Silence…');
  await choose('Retire…');
  await choose('Retire');
  await sees(page, 'Retired since');
  await choose('Actions');
  await sees(page, 'Moving house');
  await sees(page, 'Moved in');
  expect(await page.locator('tbody td:nth-child(2)').allTextContents()).toEqual([
    'Retired',
    'Ended the silence',
    'Silenced until Mar 2, 01:00',
    'Resumed',
    'Paused',
  ]);
  await choose('Jobs');
  await sees(page, '1 job retired');
});

test('it says when the server is gone, and catches up when it is back', async () => {
  const clock = stillClock('2026-03-02T00:00:00Z');
  const folder = project({ hourly: job(`freshness: { staleAfter: '1h' }, run() {}`) });
  const first = await startService(folder, { clock: clock.now });
  await first.run('hourly');
  const page = await visit(first);
  await sees(page, 'The job is fresh');
  const icons = [await iconOf(page)];

  await first.stop();
  await sees(page, /This is how things stood on Mar 2, 2026, 00:00:00/);
  expect(await page.title()).toBe('Disconnected · Jobs · Freshet');
  icons.push(await iconOf(page));

  clock.advance('2h');
  const port = Number(new URL(first.url).port);
  const second = await startService(folder, { clock: clock.now, port });
  await sees(page, '1 of 1 job is stale');
  await page.locator('.connection.live').waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
  expect(new Set([...icons, await iconOf(page)]).size).toBe(3);

  // Its token is no longer good.
  await second.stop();
  await startService(folder, { port, adminToken: 'another-secret' });
  await sees(page, 'The server no longer knows your token.');
});

test('it says when the server has stopped answering without hanging up', async () => {
  const page = await visit(await startService(project({ one: job('run() {}') })));
  await sees(page, 'Nothing is stale or failing');
  await page.route('**/graphql', () => {});
  // A tab that comes into view asks at once.
  await page.evaluate("dispatchEvent(new Event('visibilitychange'))");
  await sees(page, "The server doesn't answer.");
});

test('a run elsewhere shows without waiting for the next poll, and in the explorer', async () => {
  const service = await startService(project({ one: job('run() {}') }));
  const page = await openPage(service.url);
  await page.addInitScript('window.setInterval = () => 0');
  await page.reload();
  await signIn(page, TOKENS.admin);
  await page.locator('.connection.live').waitFor();
  await page.getByRole('img', { name: 'There are no runs to show.' }).waitFor();
  await service.run('one');
  await page.getByRole('img', { name: 'Success 1' }).waitFor();

  await goTo(page, 'explorer');
  await page.getByLabel('Examples').selectOption('Follow runs');
  await press(page, 'Run');
  await until(async () => (await service.run('one'), page.locator('.reply').count()));
  await press(page, 'Stop');
  await page.getByLabel('Examples').selectOption('Start a run');
  await press(page, 'Run');
  await sees(page, '"userErrors": []');
});

test('among 500 jobs the one in trouble is on top, and any other a search away', async () => {
  const names = Array.from({ length: 499 }, (_, index) => `job-${String(index).padStart(3, '0')}`);
  const files = Object.fromEntries(names.map((name) => [name, job('run() {}')]));
  const service = await startService(project({ ...files, zebra: 'export default 1' }));
  const page = await visit(service);
  await sees(page, '1 of 500 jobs is failing');
  expect(await jobsShown(page)).toEqual(['zebra', ...names.slice(0, 49)]);
  await page.getByRole('link', { name: 'Next' }).click();
  await sees(page, '51–100 of 500');
  await page.getByRole('searchbox').fill('498');
  await page.getByRole('row', { name: /job-498.*There are no runs/ }).waitFor();
}, 120_000);

describe('mounted under a path', () => {
  test.each(['/freshet', '/freshet/'])('it works at %s', async (path) => {
    const { freshet } = await startService(project({ one: job('run() {}') }), {
      basePath: '/freshet',
    });
    const server = createServer(express().use('/freshet', freshet.handler));
    freshet.attach(server);
    const page = await openPage(`${await listen(server)}${path}`);
    await signIn(page, TOKENS.viewer);
    await page.locator('.connection.live').waitFor();
    await page.getByRole('link', { name: 'API' }).click();
    await sees(page, 'The alert log, newest first.');
  });

  test("it takes the application's sign-in, and polls where there is no WebSocket", async () => {
    const { freshet } = await startService(project({}), {
      basePath: '/freshet',
      authenticate: () => ({ name: 'Mina', role: 'viewer' }),
    });
    const page = await openPage(`${await listen(createServer(freshet.handler))}/freshet`);
    await sees(page, 'There are no jobs yet');
    expect(await page.locator('.top').textContent()).toMatch(/Polling.*Mina$/);
  });
});

test('the page may load nothing from elsewhere, and no other file is served', async () => {
  const { url } = await startService(project({}));
  const policy = (await fetch(url)).headers.get('content-security-policy');
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/unsafe|\*|https?:/);
  expect((await fetch(`${url}/assets/..%2Fsrc%2Fserver.js`)).status).toBe(404);
});
