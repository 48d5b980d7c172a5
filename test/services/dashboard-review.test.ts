// Reviewing, deciding on and undoing releases in the browser, with real runs behind them.
import type { Page } from 'playwright-core';
import { flawsOf, goTo, press, sees } from '../support/browser';
import { TOKENS } from '../support/client';
import { writeFiles } from '../support/files';
import { job, project } from '../support/project';
import { freshDatabase, servers } from '../support/servers';
import { startService, type Service } from '../support/service';
import { until } from '../support/until';
import { downloaded, HOSTILE, PHONE, reads, visit } from './dashboard-helpers';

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

/** A job whose rows are those of a file that the test writes. */
const fed = (name: string, target: string, more = '') =>
  job(
    `${more} source: () => JSON.parse(readFileSync(__dirname + '/../${name}.json', 'utf8')), target: ${target}`,
    `import { readFileSync } from 'node:fs';`,
  );
const ID = `id: { type: 'integer' }`;
const shops = (table: string, more = '') =>
  `table('${table}', { key: 'id', mode: 'mirror', columns: { ${ID}, name: {}, phone: {} }, ${more} })`;
const series = (table: string, day: string) =>
  `table('${table}', { key: ['gauge', 'day'], columns: { gauge: {}, day: ${day}, level: { type: 'integer' }, flow: { type: 'integer' } } })`;

const JOBS = {
  ...Object.fromEntries(
    ['viewed', 'approved', 'discarded', 'superseded', 'undone'].map((name) => [
      name,
      fed(name, shops(name)),
    ]),
  ),
  north: fed('north', shops('branches', `scope: { side: 'north' }`), `dataset: 'chain',`),
  south: fed('south', shops('branches', `scope: { side: 'south' }`), `dataset: 'chain',`),
  depots: fed('depots', shops('depots', `missing: { set: { gone: true } }`), `dataset: 'chain',`),
  unrecorded: fed('unrecorded', shops('unrecorded', 'keepChanges: false')),
  editor: fed(
    'editor',
    `table('undone', { key: 'id', mode: 'update', columns: { ${ID}, name: {} } })`,
  ),
  forgetful: fed('forgetful', shops('forgetful', `keepChanges: '1s'`)),
  keyless: fed('keyless', `table('keyless', { key: false })`),
  gauges: fed('gauges', series('gauges', `{ type: 'date' }`)),
  spelled: fed('spelled', series('spelled', '{}')),
  stock: fed(
    'stock',
    `table('stock', { key: 'id', columns: { ${ID}, count: { type: 'integer' } } })`,
  ),
  wide: fed('wide', `table('wide', { key: 'id', mode: 'mirror' })`),
  schools: fed(
    'schools',
    `table('schools', { key: 'id', mode: 'mirror', columns: { ${ID}, name: {} },
      children: { classes: table('classes', { key: 'no', columns: { no: { type: 'integer' }, title: {} } }) } })`,
  ),
  parts: job(
    `source: csv('../parts/*.csv'), target: table('parts', { key: 'id', mode: 'mirror' })`,
  ),
};

const diffRows = (page: Page, count: number) =>
  until(async () => (await page.locator('.changes tbody tr').count()) === count);

const postgres = servers.filter(({ name }) => name === 'postgres');

describe.each([{ name: 'sqlite' } as const, ...postgres])('on $name', (store) => {
  const folder = project(JOBS);
  let service: Service;
  let admin: Page;
  /** For what the page does alike on any store. */
  const testOnce: (name: string, body: () => Promise<void>, timeout?: number) => void =
    store.name === 'sqlite' ? test : () => {};
  beforeAll(async () => {
    const databaseUrl = store.name === 'sqlite' ? undefined : (await freshDatabase(store)).url;
    service = await startService(folder, { databaseUrl });
    admin = await visit(service);
  }, 120_000);

  async function release(name: string, rows: object[]): Promise<string> {
    writeFiles(folder, { [`${name}.json`]: JSON.stringify(rows) });
    return (await service.run(name)).id;
  }

  /** The admin's page is shared, and starts each test anew. */
  async function open(place: string) {
    await goTo(admin, place);
    await admin.reload();
    await admin.locator('.connection.live').waitFor();
    return admin;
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

  testOnce(
    'a viewer goes from the overview through every row of a held release, and can’t act',
    async () => {
      const id = await hold('viewed');
      const page = await visit(service, '', TOKENS.viewer);
      await sees(page, 'A release of viewed is held');
      expect(await page.title()).toBe('1 held · Jobs · Freshet');
      await page.getByRole('link', { name: 'Review' }).click();
      await page.getByRole('heading', { name: /“phone” is emptied in 70 rows \(7\d%\)/ }).waitFor();
      await page.getByRole('img', { name: /^The release before: 0%; This release 7\d%/ }).waitFor();
      expect((await service.alerts()).at(-1).message).toContain(new URL(page.url()).hash);

      // It opens on the finding's rows, which leaves out the renamed shop.
      await diffRows(page, 50);
      expect(await page.locator('.tally').textContent()).toMatch(
        /71 updated.*1 inserted.*1 deleted/,
      );
      const hostile = page.locator('.changes tbody tr', { hasText: '<img' });
      expect(await hostile.locator('del, ins').allTextContents()).toEqual(['555-0101', 'null']);
      expect(await page.locator('main :is(img, script)').count()).toBe(0);
      await page.getByRole('link', { name: 'Next' }).click();
      await diffRows(page, 20);
      await page.getByRole('combobox', { name: 'Findings' }).selectOption('All that waits');
      await page.getByLabel('Column').selectOption('name');
      await page.getByRole('link', { name: 'Updated' }).click();
      await diffRows(page, 1);
      await sees(page, 'Renamed');
      await page.getByRole('link', { name: 'Inserted' }).click();
      await press(page, 'Open the row 100');
      await page
        .locator('dialog', { hasText: /This release.*New shop.*no such row now/ })
        .waitFor();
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
      await phone.locator('dialog:focus').waitFor();
      expect([...flaws, ...(await flawsOf(phone))]).toEqual([]);
    },
    120_000,
  );

  test('an admin approves by keyboard, once, reads a row’s history, and undoes it', async () => {
    const id = await hold('approved');
    const page = await visit(service, `runs/${id}`);
    await page.getByRole('link', { name: 'Next' }).click();
    await diffRows(page, 20);
    const rival = await open(`runs/${id}`);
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

    // It was approved from the second page of what waited, which is no place in what was changed.
    await page.getByRole('heading', { name: 'What it changed' }).waitFor();
    await diffRows(page, 50);
    expect(await page.getByRole('alert').count()).toBe(0);
    expect(await page.locator('.counts').textContent()).toContain('Updated71');
    expect(await page.locator('.findings').textContent()).not.toContain('approve');
    expect(await page.locator('.standing:focus').count()).toBe(1);
    await press(page, 'Open the row 0');
    await page.locator('.history > li').nth(1).waitFor();
    const history = await page.locator('.history :is(del, ins)').allTextContents();
    expect(history).toEqual(['555-0999', 'null', '555-0100', '555-0999']);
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

  testOnce('a discarded release leaves the table alone, and its job is not green', async () => {
    const page = await open(`runs/${await hold('discarded')}`);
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

  testOnce('the review says when a later release has taken its place', async () => {
    const page = await open(`runs/${await hold('superseded')}`);
    await press(page, 'Approve…');
    const corrected = await release('superseded', [...GOOD, NEW_SHOP]);
    await sees(page, 'This is no longer open. A later release has taken its place.');
    await press(page, 'Back');
    await page.getByRole('link', { name: `Run #${corrected}` }).click();
    await sees(page, 'New shop');
  });

  testOnce('an undo takes back only what its preview named, and its own undo is told', async () => {
    const renamed = (name: string) => GOOD.with(5, { ...GOOD[5]!, name });
    await release('undone', GOOD);
    const id = await release('undone', renamed('First'));
    const page = await open(`runs/${id}`);
    await press(page, 'Undo…');
    await page.locator('dialog del', { hasText: 'First' }).waitFor();
    const later = await release('undone', renamed('Second'));
    await press(page, 'Undo');
    await sees(page, 'Nothing was done, since this has changed');
    await sees(page, `This also undoes the later runs #${later}.`);
    await press(page, 'Undo');
    await sees(page, 'Undone by admin.');

    await page.locator('.standing .line a').last().click();
    await sees(page, `Undo of run #${id}`);
    await press(page, 'Undo…');
    await page.locator('dialog ins', { hasText: 'Second' }).waitFor();
    await press(page, 'Undo');
    await sees(page, 'Undone by admin.');
    await goTo(page, `runs/${id}`);
    await sees(page, 'That was undone in turn.');
    await reads(page, '.sentence .badge', ['Success']);

    const last = await release('undone', renamed('Third').with(6, { ...GOOD[6]!, name: 'Sixth' }));
    await release('editor', [{ id: 6, name: 'Edited' }]);
    await goTo(page, `runs/${last}`);
    await press(page, 'Undo…');
    await page.locator('dialog del', { hasText: 'Third' }).waitFor();
    await press(page, 'Undo');
    await sees(page, 'The undo left 1 row alone');
  });

  test('jobs that share a table or a dataset each show their own rows, also once retired', async () => {
    const named = (name: string) =>
      GOOD.slice(0, 12).map((shop) => ({ ...shop, name: `${name} ${shop.id}` }));
    for (const name of ['north', 'south', 'depots']) await release(name, named(name));
    await release('north', named('north').with(0, { ...GOOD[0]!, name: 'far north' }));
    const id = await release('south', named('south').with(0, { ...GOOD[0]!, name: 'far south' }));
    const page = await open(`runs/${id}`);
    await reads(page, '.changes ins', ['far south']);

    await service.query('mutation { retireJob(job: "south") { job { name } } }');
    await goTo(page, 'jobs/south?tab=rows');
    await sees(page, '12 rows');
    await page.locator('.rows tbody button').first().click();
    await reads(page, '.history :is(del, ins)', ['south 0', 'far south']);
    expect(await page.locator('dialog').textContent()).not.toContain('north');

    // Rows that would be marked as missing are what a shrink loses.
    await open(`runs/${await release('depots', named('depots').slice(0, 7))}`);
    await reads(page, '.changes tr.delete th', ['−7', '−8', '−9', '−10', '−11']);
    await press(page, 'Approve…');
    await press(page, 'Approve');
    await sees(page, 'What it changed');
    await diffRows(page, 5);
    await goTo(page, 'jobs/depots?tab=rows');
    await sees(page, '7 rows');
    await page.getByLabel('With missing rows').check();
    await sees(page, '12 rows');
  }, 120_000);

  test('rows are searched, filtered, sorted, downloaded, seen as they were, and found once deleted', async () => {
    await release('viewed', GOOD);
    const before = new Date().toISOString();
    await release(
      'viewed',
      GOOD.filter(({ id }) => id !== 42),
    );
    const page = await open('jobs/viewed?tab=rows');
    const ids = (...all: number[]) => reads(page, '.rows td:first-child', all.map(String));
    await page.getByLabel('Search the rows').fill('SHOP 014');
    await page.getByLabel('Comparison').selectOption('lte');
    await page.getByLabel('Value').fill('43');
    await press(page, 'Filter');
    await ids(40, 41, 43);
    for (const order of ['ascending', 'descending']) {
      await page.getByRole('link', { name: 'name', exact: true }).click();
      await page.locator(`th[aria-sort=${order}]`).waitFor();
    }
    await ids(43, 41, 40);
    await page.goto(`${page.url()}&at=${before}`);
    await ids(43, 42, 41, 40);
    const lines = (await downloaded(page, 'NDJSON')).trim().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toEqual(GOOD.slice(40, 44).reverse());
    expect(await flawsOf(page)).toEqual([]);
    await page.getByLabel('As of').fill('2020-01-01T00:00');
    await sees(page, 'the record of changes reaches back to');

    await press(page, 'Find by key…');
    await page.keyboard.type('42\n');
    await page
      .locator('dialog', { hasText: /no such row now.*Deleted.*Shop 42.*on record since/ })
      .waitFor();

    await release('unrecorded', GOOD);
    await open(`runs/${await release('unrecorded', GOOD.slice(1))}`);
    await page.locator('.changes', { hasText: /1 deleted.*keeps no record/ }).waitFor();
    await goTo(page, 'jobs/unrecorded?tab=rows');
    await press(page, 'Open the row 2');
    await page.locator('dialog', { hasText: /Shop 2.*keeps no record/ }).waitFor();
    expect(await page.getByRole('alert').count()).toBe(0);
  }, 120_000);

  testOnce(
    'a row’s history says what has been pruned, and that it can’t be had without a key',
    async () => {
      let round = 0;
      const rename = () =>
        release('forgetful', GOOD.with(0, { ...GOOD[0]!, name: `Name ${round++}` }));
      const isPruned = async () =>
        (await service.query('{ changes(job: "forgetful") { pruned } }')).changes.pruned;
      await until(async () => (await rename(), isPruned()));
      const page = await open('jobs/forgetful?tab=rows');
      await press(page, 'Open the row 0');
      await sees(page, /^Changes up to .* are no longer on record\.$/);

      await release('keyless', GOOD);
      await open(`runs/${await release('keyless', [...GOOD, NEW_SHOP])}`);
      await reads(page, '.changes tbody tr', [/New shop/]);
      await goTo(page, 'jobs/keyless?tab=rows&q=new');
      await page.locator('.rows tbody button').click();
      await page.locator('dialog', { hasText: /New shop.*The table has no key/ }).waitFor();
    },
  );

  /** Twenty gauges from the 20th of January on. */
  const readings = (days: number, spell: (day: Date) => string) =>
    Array.from({ length: days * 20 }, (_, n) => {
      const [gauge, day] = [n % 20, Math.floor(n / 20)];
      const date = new Date(Date.UTC(2026, 0, 20 + day));
      return { gauge: `G${gauge}`, day: spell(date), level: 500 + day, flow: 900 + gauge + day };
    });
  const trendOfLevels = (days: number, odd: number) =>
    `Earlier: ${Array.from({ length: days }, (_, day) => 500 + day).join(', ')}. Now: ${odd}.`;

  test('held rows are plotted after their series, and decided by row, by finding and all, with the keyboard', async () => {
    const iso = (day: Date) => day.toISOString().slice(0, 10);
    await release('gauges', readings(15, iso));
    const rows = readings(16, iso);
    for (const gauge of [0, 1, 2]) rows[300 + gauge]!.level = 51500;
    const id = await release('gauges', rows);
    const page = await open('');
    await sees(page, '3 rows of gauges are held');
    await goTo(page, 'runs?status=HELD&job=gauges');
    await page.getByRole('link', { name: `#${id}` }).click();
    await sees(page, '3 rows wait for a decision. The rest was published.');
    await reads(page, '.trend title', Array(3).fill(trendOfLevels(15, 51500)));
    expect(await flawsOf(page)).toEqual([]);

    const waiting = (...gauges: string[]) =>
      reads(
        page,
        '.changes tbody th button',
        gauges.map((gauge) => new RegExp(`^${gauge} `)),
      );
    await page.locator('.changes tbody tr').first().focus();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('d');
    await waiting('G0', 'G2');
    await page.locator('tr:focus button[aria-disabled=false]').first().waitFor();
    await page.keyboard.press('a');
    await waiting('G0');
    await goTo(page, 'jobs/gauges');
    await sees(page, '“level” is far from usual in 1 row');

    // A later run finds something else, and the held run shows both.
    for (const gauge of [5, 6]) rows[300 + gauge]!.flow = 92000;
    await release('gauges', rows);
    await goTo(page, `runs/${id}`);
    await sees(page, 'The source has been read again since.');
    const flow = page.locator('.findings > li', { hasText: '“flow”' });
    await flow.getByRole('link', { name: 'Show these rows' }).click();
    await waiting('G5', 'G6');
    await reads(page, '.diff thead th', [/gauge/, 'flow', 'level', 'Decision']);
    await flow.getByRole('button', { name: 'Approve these…' }).click();
    await press(page, 'Approve');
    await waiting('G0');
    await press(page, 'Discard all…');
    await press(page, 'Discard');
    await sees(page, 'It held some rows. They have since been decided');
    await diffRows(page, 17);
    const query = `{ rows(job: "gauges", filter: { or: [{ column: "level", gt: 9999 }, { column: "flow", gt: 9999 }] }) { nodes } }`;
    expect((await service.query(query)).rows.nodes.map(({ gauge }: any) => gauge)).toEqual([
      'G2',
      'G5',
      'G6',
    ]);
    await goTo(page, 'jobs/gauges');
    await sees(page, 'Fresh: the last good run');
  }, 120_000);

  test('a plot follows dates that don’t sort as text, and else the row’s own past', async () => {
    const dotted = (day: Date) => day.toISOString().slice(0, 10).split('-').reverse().join('.');
    await release('spelled', readings(15, dotted));
    const rows = readings(16, dotted);
    rows[300]!.level = 51500;
    const page = await open(`runs/${await release('spelled', rows)}`);
    await reads(page, '.trend title', [trendOfLevels(15, 51500)]);

    const stock = (day: number) => GOOD.map(({ id }) => ({ id, count: 500 + id + day }));
    for (const day of [0, 1, 2, 3]) await release('stock', stock(day));
    const id = await release('stock', stock(4).with(0, { id: 0, count: 50400 }));
    const korean = { ...PHONE, colorScheme: 'dark', locale: 'ko-KR' } as const;
    const phone = await visit(service, `runs/${id}`, TOKENS.admin, korean);
    await reads(phone, '.trend title', ['이전 값: 500, 501, 502, 503. 이번 값: 50400.']);
    expect(await flawsOf(phone)).toEqual([]);
    await press(phone, '0 행 승인');
    await sees(phone, 'admin 님이 승인했습니다.');
  }, 120_000);

  testOnce('columns that have moved over are one finding, whose rows come into view', async () => {
    const wide = (shift: number) =>
      GOOD.map(({ id }) => ({
        id,
        ...Object.fromEntries(
          Array.from({ length: 29 }, (_, at) => [`c${at}`, `${at + shift} of ${id}`]),
        ),
      }));
    await release('wide', wide(0));
    const page = await open(`runs/${await release('wide', wide(1))}`);
    await reads(page, '.findings h2', [/^2\d columns look wrong together in 100 rows/]);
    await diffRows(page, 50);
    await page.getByRole('link', { name: 'Show these rows' }).click();
    await until(async () => Math.abs((await page.locator('.changes').boundingBox())!.y) < 40);
  });

  test('a release that changed only children opens on them, with counts for each table', async () => {
    const schools = (title: string) =>
      GOOD.slice(0, 20).map(({ id }) => ({
        id,
        name: `School ${id}`,
        classes: [{ no: 1, title: id === 3 ? title : `Art ${id}` }],
      }));
    await release('schools', schools('Music'));
    const page = await open(`runs/${await release('schools', schools('Dance'))}`);
    await reads(page, '.changes header .chips a', ['schools 0', 'classes 1']);
    await page.locator('.changes tbody button').click();
    await reads(page, '.history :is(del, ins)', ['Music', 'Dance']);
  });

  test('a mirror of several files that loses half of each waits for review, with its rows', async () => {
    const write = (count: number) => {
      const lines = (part: string) =>
        Array.from({ length: count }, (_, n) => `${part}${n},Part ${n}\n`).join('');
      writeFiles(folder, {
        'parts/a.csv': `id,name\n${lines('a')}`,
        'parts/b.csv': `id,name\n${lines('b')}`,
      });
      return service.run('parts');
    };
    await write(40);
    const page = await open(`runs/${(await write(20)).id}`);
    await sees(page, 'The table loses 40 rows (50%).');
    await diffRows(page, 40);
    await page.getByRole('button', { name: /^Approve( all)?…/ }).click();
    await press(page, 'Approve');
    await sees(page, 'Approved by admin.');
  });
});
