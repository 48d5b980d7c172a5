// Whatever is wrong with a job, its rows or a channel, the page shows it, and shows it whole.
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { flawsOf, goTo, press, sees } from '../support/browser';
import { TOKENS } from '../support/client';
import { writeFiles } from '../support/files';
import { job, project } from '../support/project';
import { startService, stillClock, type Service } from '../support/service';
import { until } from '../support/until';
import { downloaded, listen, PHONE, reads, visit } from './dashboard-helpers';

const LONG_TITLE = 'Opening hours and holidays of every public library in the province';
const ROWS = Array.from({ length: 60 }, (_, id) => ({
  id,
  'two  spaces': id === 3 ? null : 'x',
  doc: { list: [id] },
}));
const EVENTS = [
  ['A', '2026-03-01T20:00:00Z', 'idle'],
  ['A', '2026-03-01T21:00:00Z', 'on'],
  ['A', '2026-03-01T22:00:00Z', 'idle'],
  ['B', '2026-03-01T20:00:00Z', 'idle'],
  ['B', '2026-03-01T21:00:00Z', 'on'],
].map(([id, at, state]) => ({ id, at, state }));

const clock = stillClock('2026-03-02T00:00:00Z');
let service: Service;
let pagerWorks = false;

beforeAll(async () => {
  const receiver = await listen(
    createServer((request, response) =>
      response
        .writeHead(request.url === '/gone' || (request.url === '/pager' && !pagerWorks) ? 502 : 200)
        .end('<html><title>Bad Gateway</title></html>'),
    ),
  );
  const channel = (name: string) =>
    ({ type: 'slack', url: `${receiver}/${name}`, groupWait: '0s' }) as const;
  const folder = project({
    broken: 'export default 1',
    mended: 'export default 1',
    late: job(`external: true, schedule: '3m', freshness: { tolerance: '10s' }`),
    busy: job(
      `source: () => Array.from({ length: 1010 }, (_, n) => ({ id: 'A', at: new Date(Date.UTC(2026, 2, 1, 0, n)), state: n === 2 ? 'fault' : n % 2 ? 'on' : 'idle' })),
      target: sessions('busy', { key: 'id', time: { from: 'at' }, state: 'state', active: ['on'], idle: ['idle'] })`,
      `import { sessions } from 'freshet';`,
    ),
    deleted: job('run() {}'),
    failing: job(`title: '${LONG_TITLE}', schedule: '0 4 1 1 *', timezone: 'Asia/Seoul',
      run({ params }) { if (params.fail) throw new Error('GET https://example.org/${'x'.repeat(400)} failed: the key has expired.'); }`),
    things: job(`source: () => ${JSON.stringify(ROWS)},
      target: table('things', { key: 'id', columns: { id: { type: 'integer' }, 'two  spaces': {}, doc: { type: 'json' } } })`),
    editor: job(`dataset: 'things', source: () => [{ id: 0, 'two  spaces': 'edited' }],
      target: table('things', { key: 'id', columns: { id: { type: 'integer' }, 'two  spaces': {} } })`),
    rejects:
      job(`source: () => Array.from({ length: 70 }, (_, id) => ({ id, size: id < 60 ? 'big' + id : 1, day: id === 65 ? 'soon' : null })),
      target: table('rejects', { key: 'id', columns: { id: {}, size: { type: 'integer' }, day: { type: 'date' } } })`),
    charges: job(
      `source: () => ${JSON.stringify(EVENTS)},
      target: sessions('charges', { key: 'id', time: { from: 'at' }, state: 'state', active: ['on'], idle: ['idle'] })`,
      `import { sessions } from 'freshet';`,
    ),
  });
  const options = { clock: clock.now, digest: false as const };
  const first = await startService(folder, { ...options, channels: { gone: channel('gone') } });
  for (const name of ['deleted', 'failing', 'things', 'charges']) await first.run(name);
  await first.ping('late');
  await until(async () => (await first.query('{ channels { failures } }')).channels[0].failures);
  await first.stop();

  rmSync(join(folder, 'jobs/deleted.ts'));
  writeFiles(folder, { 'jobs/mended.ts': job('run() {}') });
  clock.advance('4m');
  const channels = { pager: channel('pager'), quiet: { ...channel('quiet'), jobs: ['things'] } };
  service = await startService(folder, { ...options, channels });
  await service.run('failing', { params: { fail: true } });
}, 120_000);

const rowOf = (page: Page, name: string) =>
  page.locator('.jobs tbody tr', { has: page.locator(`a[href="#/jobs/${name}"]`) });
const shownRows = (page: Page, count: number) =>
  until(async () => (await page.locator('.rows tbody tr').count()) === count);

test('no job in trouble is green, and each says why', async () => {
  const page = await visit(service);
  await sees(page, '4 of 10 jobs need attention');
  const text = (name: string) => rowOf(page, name).textContent();
  expect(await text('broken')).toMatch(/^Failing.*broken\.ts/);
  expect(await text('deleted')).toMatch(/^Failing.*No running instance has its file/);
  expect(await text('late')).toMatch(/^Late.*a slot has gone by/);
  expect(await text('mended')).toMatch(/^Pending.*Its file has been mended/);
  expect(await text('failing')).toMatch(
    /^Failing.*province failing.*the key has expired\..*0 4 1 1 \* Asia\/Seoul/,
  );
  expect(await page.locator('.is-failing :is(.badge, .meter).good').count()).toBe(0);
});

test('on a phone, a long title leaves the state alone, and a run shows its time and reason', async () => {
  const page = await visit(service, '', TOKENS.viewer, PHONE);
  const state = await rowOf(page, 'failing').locator('.badge').boundingBox();
  const title = await rowOf(page, 'failing').locator('th').boundingBox();
  expect(title!.y).toBeGreaterThanOrEqual(state!.y + state!.height);
  await goTo(page, 'runs?job=failing');
  for (const part of [page.locator('.runs time').first(), page.getByText('the key has expired')]) {
    const box = await part.boundingBox();
    expect(box!.x + box!.width).toBeLessThanOrEqual(PHONE.viewport.width);
  }
  expect(await flawsOf(page)).toEqual([]);
});

test('runs and alerts are filtered by job and time, and Back returns to the place', async () => {
  const page = await visit(service, 'runs', TOKENS.viewer, {
    viewport: { width: 900, height: 300 },
    timezoneId: 'Asia/Seoul',
  });
  const oldest = page.locator('.runs tbody tr').last().getByRole('link').first();
  await oldest.focus();
  const [place, name] = [await page.evaluate('scrollY'), await oldest.textContent()];
  expect(place).toBeGreaterThan(0);
  await page.keyboard.press('Enter');
  await page.locator('.standing').waitFor();
  await page.goBack();
  await until(async () => (await page.evaluate('scrollY')) === place);
  expect(await page.locator(':focus').textContent()).toBe(name);

  const shows = (statuses: string) =>
    until(async () => (await page.locator('.runs .badge').allTextContents()).join() === statuses);
  await page.getByLabel('Job', { exact: true }).fill('failing');
  await shows('Failed,Success');
  await page.getByRole('link', { name: 'Success' }).click();
  await shows('Success');
  await page.getByRole('link', { name: 'Failed or incomplete' }).click();
  await shows('Failed,Success');
  await page.getByLabel('From').fill('2026-03-02T09:04');
  await shows('Failed');
  const offered = page.locator('datalist option[value=failing]');
  expect(await offered.getAttribute('label')).toBe(`${LONG_TITLE} (failing)`);
  await goTo(page, 'alerts?job=broken');
  await page.locator('.alerts > li').waitFor();
  expect(await page.locator('.alerts a.strong').allTextContents()).toEqual(['broken']);
});

test('rows page both ways, filter by any value, and follow another job', async () => {
  const page = await visit(service, 'jobs/things?tab=rows');
  for (const [step, firstId] of [
    ['Next', 25],
    ['Next', 50],
    ['Previous', 25],
    ['Previous', 0],
  ] as const) {
    await page.getByRole('link', { name: step }).click();
    await page.getByRole('button', { name: `Open the row ${firstId}`, exact: true }).waitFor();
  }
  await service.run('editor');
  await sees(page, 'edited');

  await page.getByLabel('Column').selectOption({ value: 'two  spaces' });
  await page.getByLabel('Comparison').selectOption('is null');
  await press(page, 'Filter');
  await shownRows(page, 1);
  await press(page, 'Open the row 3');
  await page.getByRole('link', { name: 'Rows like this in doc' }).click();
  await page.locator('.conditions a', { hasText: 'doc equals {"list":[3]}' }).waitFor();
  await shownRows(page, 1);

  await service.query(
    'mutation { a: retireJob(job: "things") { job { name } } b: retireJob(job: "editor") { job { name } } }',
  );
  await page.getByRole('link', { name: 'Remove this filter' }).click();
  await shownRows(page, 25);
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('rejected rows are counted by cause, and each that was kept has its own reason', async () => {
  const page = await visit(service, `runs/${(await service.run('rejects')).id}`, TOKENS.viewer);
  await sees(page, '51 of 61 were kept');
  expect(await page.locator('.causes > li').allTextContents()).toEqual([
    expect.stringMatching(/^60size: /),
    expect.stringMatching(/^1day: /),
  ]);
  const rows = await page.locator('table.rejected tbody tr').allTextContents();
  expect([rows.length, rows[17]]).toEqual([51, expect.stringContaining('sizebig17')]);
  const lines = (await downloaded(page, 'Download CSV')).trim().split('\r\n');
  expect([lines.length, lines.at(-1)]).toEqual([52, expect.stringContaining('"day","soon"')]);
});

test('two sessions with one start each open as itself, and a retired job keeps its timeline', async () => {
  const page = await visit(service, 'jobs/charges?tab=rows');
  await shownRows(page, 2);
  for (const [at, id] of ['A', 'B'].entries()) {
    await page.locator('.rows tbody button').nth(at).click();
    expect(await page.locator('dialog dd .value').first().textContent()).toBe(id);
    await press(page, 'Close');
  }
  await service.query('mutation { retireJob(job: "charges") { job { name } } }');
  clock.advance('2d');
  await goTo(page, 'jobs/charges');
  await sees(page, 'Retired since');
  await page.locator('.session').nth(1).waitFor();
});

test('a tag is counted over all pages of a timeline, and found from any of them', async () => {
  await service.run('busy');
  const page = await visit(service, 'jobs/busy');
  await page.getByRole('link', { name: 'All 505' }).waitFor();
  await page.getByRole('link', { name: 'Next' }).click();
  await page.getByRole('img', { name: 'Sessions: 5. Tagged: 0.' }).waitFor();
  await page.getByRole('link', { name: 'interrupted 1' }).click();
  await page.getByRole('img', { name: 'Sessions: 1. Tagged: 1.' }).waitFor();
});

test('only a channel that has delivered is green, and a failing one can be tried now', async () => {
  // A channel counts as removed once no instance has had it for five minutes.
  clock.advance('6m');
  const page = await visit(service);
  await page.getByRole('link', { name: 'Alerts are not getting through to gone, pager.' }).click();
  const card = (name: string, state: string) =>
    page.locator('.channels > li', { hasText: new RegExp(`^${name}.*${state}`) });
  await card('pager', 'Failing').waitFor();
  await card('quiet', 'Not tried yet').waitFor();
  await card('gone', 'Removed').waitFor();
  expect(await page.locator('.channels .good').count()).toBe(0);
  expect(await card('pager', 'Failing').textContent()).not.toContain('<html>');
  pagerWorks = true;
  await press(page, 'Try now');
  await until(async () =>
    (await service.query('{ channels { name state } }')).channels.some(
      ({ name, state }: any) => name === 'pager' && state === 'OK',
    ),
  );
  await page.reload();
  await card('pager', 'Working').waitFor();
  const { retryChannel } = await service.query(
    'mutation { retryChannel(channel: "pagr") { userErrors { message } } }',
  );
  expect(retryChannel.userErrors).toEqual([{ message: "There is no channel named 'pagr'." }]);
});

test("a job's page shows the step of its run, and a pass that waits for its quota", async () => {
  let answer!: () => void;
  const answered = new Promise<void>((resolve) => (answer = resolve));
  const api = await listen(
    createServer(async (request, response) => {
      const json = { 'content-type': 'application/json' };
      if (request.url!.includes('page=1'))
        return response.writeHead(200, json).end('{"total":4,"rows":[{"id":1},{"id":2}]}');
      await answered;
      response.writeHead(429, { ...json, 'retry-after': '7200' }).end('{}');
    }),
  );
  const metered = job(
    `source: http('${api}', { items: 'rows', total: 'total', paging: { page: 'page' } }), target: table('metered', { key: 'id' })`,
    `import { http } from 'freshet';`,
  );
  const page = await visit(await startService(project({ metered })), 'jobs/metered');
  await press(page, 'Run now');
  await page.getByRole('progressbar', { name: 'Reading' }).first().waitFor();
  answer();
  await sees(page, /Its quota ran out after 2 of 4 rows\. It goes on from there on /);
  await goTo(page, '');
  await page.getByRole('row', { name: /^Waiting metered/ }).waitFor();
});

test('a source that has stopped shows its rhythm, what had stalled, and what it makes stale', async () => {
  const clock = stillClock('2026-03-02T06:00:00Z');
  const folder = project({
    daily: job(
      `schedule: '0 0 1 1 *', source: () => JSON.parse(readFileSync(__dirname + '/../daily.json', 'utf8')),
      target: table('daily', { key: 'id', groupBy: ['region'], columns: { id: {}, region: {}, cases: { type: 'integer' }, tests: { type: 'integer' } } })`,
      `import { readFileSync } from 'node:fs';`,
    ),
    report: job(
      `title: 'Report', runAfter: ['daily'], source: () => [{ id: 1 }], target: table('report', { key: 'id' })`,
    ),
    watcher: job(`schedule: '0 0 1 1 *', watch: { table: 'daily', columns: ['id', 'cases'] }`),
  });
  const service = await startService(folder, { clock: clock.now, digest: false });
  await service.query('mutation { pauseJob(job: "report") { job { name } } }');
  // The south and the tests stop after eleven days, and all the rest after seventeen.
  for (let day = 0; day < 17; day++) {
    const rows = Array.from({ length: 24 }, (_, id) => ({
      id,
      region: id % 2 ? 'south' : 'north',
      cases: 500 + id + (id % 2 ? Math.min(day, 10) : day),
      tests: 900 + id + Math.min(day, 10),
    }));
    writeFiles(folder, { 'daily.json': JSON.stringify(rows) });
    await service.run('daily');
    clock.advance('1d');
  }
  const page = await visit(service, 'jobs/daily');
  await page
    .getByRole('img', { name: /^1\d changes, the last on Mar 18, 06:00\. Overdue on Mar/ })
    .waitFor();
  await reads(page, '.stalls li', [
    /^testsThis column has stopped/,
    /^region = southThese rows have not changed since Mar 12/,
  ]);

  await service.query('mutation { resumeJob(job: "report") { job { name } } }');
  clock.advance('6d');
  for (const name of ['daily', 'watcher']) await service.run(name);
  await sees(page, 'It usually changes every day, and has not since Mar 18.');
  await sees(page, 'It makes these stale too:');
  expect(await flawsOf(page)).toEqual([]);
  await page.locator('.standing').getByRole('link', { name: 'Report' }).click();
  await page.locator('.standing', { hasText: /It is waiting for:daily/ }).waitFor();
  await goTo(page, '');
  await rowOf(page, 'daily').getByText('It usually changes every day').waitFor();

  await goTo(page, 'jobs/watcher?tab=rows');
  await sees(page, 'Watches a table');
  await reads(page, '.rows th', ['id', 'cases']);
  await page.locator('.rows tbody button').first().click();
  await reads(page, 'dialog dt', ['id', 'cases']);
  expect(await page.getByRole('alert').count()).toBe(0);
}, 120_000);
