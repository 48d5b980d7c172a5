// Reviewing, deciding on and undoing releases in the browser, with real runs behind them.
import type { Page } from 'playwright-core';
import { flawsOf, goTo, press, sees } from '../support/browser';
import { TOKENS } from '../support/client';
import { writeFiles } from '../support/files';
import { job, project } from '../support/project';
import { freshDatabase, servers } from '../support/servers';
import { startService, type Service } from '../support/service';
import { until } from '../support/until';
import { HOSTILE, PHONE, visit } from './dashboard-helpers';

type Shop = { id: number; name: string; phone: string | null };

const GOOD: Shop[] = Array.from({ length: 100 }, (_, id) => ({
  id,
  name: id === 1 ? HOSTILE : `Shop ${id}`,
  phone: `555-01${String(id).padStart(2, '0')}`,
}));
const NEW_SHOP = { id: 100, name: 'New shop', phone: '555-0200' };
/** Blanks 70 phones, renames one shop and adds another. The last shop is gone. */
const BAD = [...GOOD.slice(0, -1), NEW_SHOP].map((shop) => ({
  ...shop,
  name: shop.id === 80 ? 'Renamed' : shop.name,
  phone: shop.id < 70 ? null : shop.phone,
}));

const shopsJob = (name: string) =>
  job(
    `source: () => JSON.parse(readFileSync(__dirname + '/../${name}.json', 'utf8')),
    target: table('${name}', { key: 'id', mode: 'mirror', columns: { id: { type: 'integer' }, name: {}, phone: {} } })`,
    `import { readFileSync } from 'node:fs';`,
  );

const diffRows = (page: Page, count: number) =>
  until(async () => (await page.locator('.changes tbody tr').count()) === count);

const postgres = servers.filter(({ name }) => name === 'postgres');

describe.each([{ name: 'sqlite' } as const, ...postgres])('on $name', (store) => {
  const JOBS = ['viewed', 'approved', 'discarded', 'superseded'];
  const folder = project(Object.fromEntries(JOBS.map((name) => [name, shopsJob(name)])));
  let service: Service;
  beforeAll(async () => {
    const databaseUrl = store.name === 'sqlite' ? undefined : (await freshDatabase(store)).url;
    service = await startService(folder, { databaseUrl });
  });

  async function release(name: string, shops: Shop[]): Promise<string> {
    writeFiles(folder, { [`${name}.json`]: JSON.stringify(shops) });
    return (await service.run(name)).id;
  }

  async function hold(name: string) {
    await release(name, GOOD);
    await release(name, GOOD.with(0, { ...GOOD[0]!, phone: '555-0999' }));
    return release(name, BAD);
  }

  async function blankPhones(dataset: string) {
    const query = `{ rows(dataset: "${dataset}", where: { phone: null }) { nodes } }`;
    return (await service.query(query)).rows.nodes.length;
  }

  test('a viewer goes from the overview through every row of a held release, and can’t act', async () => {
    const id = await hold('viewed');
    const page = await visit(service, '', TOKENS.viewer);
    await sees(page, 'A release of viewed is held');
    expect(await page.title()).toBe('1 held · Jobs · Freshet');
    await page.getByRole('link', { name: 'Review' }).click();
    await page.getByRole('heading', { name: /“phone” is emptied in 70 rows \(7\d%\)/ }).waitFor();
    await page.getByRole('img', { name: /^The release before: 0%; This release 7\d%/ }).waitFor();
    expect((await service.alerts()).at(-1).message).toContain(new URL(page.url()).hash);

    // It opens on the finding's column, which leaves out the renamed shop.
    await diffRows(page, 50);
    expect(await page.locator('.tally').textContent()).toMatch(/71 updated.*1 inserted.*1 deleted/);
    const hostile = page.locator('.changes tbody tr', { hasText: '<img' });
    expect(await hostile.locator('del, ins').allTextContents()).toEqual(['555-0101', 'null']);
    expect(await page.locator('main :is(img, script)').count()).toBe(0);
    await page.getByRole('link', { name: 'Next' }).click();
    await diffRows(page, 22);
    await page.getByLabel('Column').selectOption('name');
    await page.getByRole('link', { name: 'Updated' }).click();
    await diffRows(page, 1);
    await sees(page, 'Renamed');
    await page.getByRole('link', { name: 'Inserted' }).click();
    await press(page, 'Open the row 100');
    await page.locator('dialog', { hasText: /This release.*New shop.*no such row now/ }).waitFor();
    await press(page, 'Close');
    await page.getByRole('link', { name: 'Deleted' }).click();
    await sees(page, 'Shop 99');
    expect(await page.getByRole('button', { name: /Approve|Discard/ }).count()).toBe(0);
    expect(await flawsOf(page)).toEqual([]);

    const korean = { ...PHONE, colorScheme: 'dark', locale: 'ko-KR' } as const;
    const phone = await visit(service, `runs/${id}`, TOKENS.admin, korean);
    await sees(phone, '“phone” 열이 비워집니다.');
    await diffRows(phone, 50);
    const flaws = await flawsOf(phone);
    await press(phone, '승인…');
    await phone.getByRole('dialog').waitFor();
    expect([...flaws, ...(await flawsOf(phone))]).toEqual([]);
  }, 120_000);

  test('an admin approves by keyboard, once, reads a row’s history, and undoes it', async () => {
    const id = await hold('approved');
    const page = await visit(service, `runs/${id}`);
    const rival = await visit(service, `runs/${id}`);
    await press(rival, 'Discard…');

    // On a slow connection, Enter is pressed again before the answer has come.
    let answer!: () => void;
    const answered = new Promise<void>((resolve) => (answer = resolve));
    let sent = 0;
    await page.route('**/graphql', async (route) => {
      if (route.request().postData()?.includes('approveRun')) await (sent++, answered);
      await route.continue();
    });
    await page.getByRole('button', { name: 'Approve…' }).press('Enter');
    await sees(page, 'The whole release is published at once');
    await page.keyboard.type('They did close\n\n');
    answer();
    await sees(page, 'Approved by admin.');
    await sees(page, 'They did close');
    expect([sent, await blankPhones('approved')]).toEqual([1, 70]);
    await sees(rival, 'This is no longer open. Approved by admin.');

    await page.getByRole('heading', { name: 'What it changed' }).waitFor();
    await press(page, 'Open the row 0');
    await page.locator('.history > li').nth(1).waitFor();
    const history = await page.locator('.history :is(del, ins)').allTextContents();
    expect(history).toEqual(['555-0100', '555-0999', '555-0999', 'null']);
    expect(await flawsOf(page)).toEqual([]);
    await page.keyboard.press('Escape');

    await press(page, 'Undo…');
    await page.locator('dialog .tally', { hasText: /71 updated.*1 inserted.*1 deleted/ }).waitFor();
    await page.locator('dialog ins', { hasText: '555-0101' }).waitFor();
    expect(await blankPhones('approved')).toBe(70);
    await press(page, 'Undo');
    await sees(page, 'Undone by admin.');
    expect(await blankPhones('approved')).toBe(0);
    await diffRows(page, 50);
  }, 120_000);

  test('a discarded release leaves the table alone, and its job is not green', async () => {
    const page = await visit(service, `runs/${await hold('discarded')}`);
    await press(page, 'Discard…');
    await page.getByLabel('Note').fill('A bad export');
    await press(page, 'Discard');
    await sees(page, 'Discarded by admin.');
    await sees(page, 'A bad export');
    expect(await blankPhones('discarded')).toBe(0);
    await goTo(page, 'jobs/discarded');
    await sees(page, 'Its last release was discarded');
    expect(await page.locator('.standing.good').count()).toBe(0);
  });

  test('the review says when a later release has taken its place', async () => {
    const page = await visit(service, `runs/${await hold('superseded')}`);
    await press(page, 'Approve…');
    const corrected = await release('superseded', [...GOOD, NEW_SHOP]);
    await sees(page, 'This is no longer open. A later release has taken its place.');
    await press(page, 'Back');
    await page.getByRole('link', { name: `Run #${corrected}` }).click();
    await sees(page, 'New shop');
  });
});
