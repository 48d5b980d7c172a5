import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runJob } from '../../src/testing';
import { command } from '../support/command';
import { describeWithRealData, realFile, temporaryFolder } from '../support/files';
import { httpServer } from '../support/http-server';

const read = (folder: string, name: string) => readFileSync(join(folder, name), 'utf8');

test("a source's text stays text in the job that is written", async () => {
  const names = ["it's", 'a\\', '${process.exit(7)}`', '*/\nthrow 1 //', '\x1b[2J\u2028x', '"q"'];
  const row = Object.fromEntries([['id', 'k'], ...names.map((name, at) => [name, `v${at}`])]);
  const folder = temporaryFolder({ "o'dd ${x}.json": JSON.stringify([row]) });
  const added = await command(folder, ['add', "o'dd ${x}.json"]);
  expect(added.stdout).toContain('Key: id. Unique in all 1 row.');
  expect(read(folder, 'jobs/o-dd-x.ts')).not.toContain('\x1b');
  const { rows } = await runJob(join(folder, 'jobs/o-dd-x.ts'));
  expect(rows.map(Object.values)).toEqual([Object.values(row)]);

  const again = await command(folder, ['add', "o'dd ${x}.json"]);
  expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining('--name') });
});

test('secrets go to .env, and the job works with them', async () => {
  const server = await httpServer(({ query, headers }, response) => {
    if (query.token === 'hunter+22' && headers['x-pass'] === 'open $esame') return 'id,n\n01,5\n';
    response.statusCode = 403;
    return `Neither ${query.token} nor ${headers['x-pass']} will do.`;
  });
  const folder = temporaryFolder({ '.env': 'OTHER=1' });
  const add = (token: string) =>
    command(folder, [
      'add',
      `${server.url}/shops.csv?token=${token}`,
      '--header',
      'X-Pass: open $esame',
    ]);

  const refused = await add('wrong-one');
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('403') });
  expect(readdirSync(folder)).toEqual(['.env']);

  const { stdout } = await add('hunter%2B22');
  expect(refused.stderr + stdout + read(folder, 'jobs/shops.ts')).not.toMatch(
    /hunter|esame|wrong-one/,
  );
  expect(read(folder, '.env')).toBe(
    "OTHER=1\nSHOPS_KEY='hunter%2B22'\nSHOPS_TOKEN='open $esame'\n",
  );
  expect(read(folder, '.gitignore')).toBe('.env\n');
  const run = await command(folder, ['run', 'shops', '--json']);
  expect(JSON.parse(run.stdout)).toMatchObject({ status: 'SUCCESS', counts: { inserted: 1 } });
});

describeWithRealData('on published files', () => {
  const CP949 = ['--encoding', 'cp949'];

  test.each([
    [
      'belib_status_snapshots.csv',
      [],
      67_104,
      ['snapshot_no', 'id_pdc'],
      { last_updated: '2022-06-13T02:30:01.000Z' },
    ],
    ['cms_hospitals_older.csv', [], 4784, ['provider_id'], { provider_id: '010005' }],
    ['cms_hospitals_newer.csv', [], 5421, ['facility_id'], { hospital_overall_rating: null }],
    [
      'kr_libraries_cp949.csv',
      CP949,
      3517,
      ['도서관명', '제공기관코드'],
      { 도서관명: '닑다작은도서관' },
    ],
    ['de_btw21_strukturdaten.csv', [], 316, ['wahlkreis_nr'], { fläche_am_31_12_2019_km2: 2124.3 }],
    [
      'worldbank_population_bom.csv',
      [],
      264,
      ['country_code'],
      { country_code: 'KOR', _1960: 25_012_374 },
    ],
    ['ecb_rates_90d.xml', [], 2013, ['currency', 'time'], { time: '2013-01-24', rate: 1.3349 }],
    ['kasi_getRestDeInfo_2021.xml', [], 15, ['locdate'], { date_kind: '01', locdate: '20210101' }],
    ['keco_getChargerStatus.json', [], 50, ['stat_id', 'chger_id'], { chger_id: '01' }],
    ['odcloud_page1.json', [], 10, ['동별'], { 동별: '부평1동', 세대수: 17_196 }],
  ])('the job for %s stores every row', async (name, flags, count, key, row) => {
    const folder = temporaryFolder();
    const found = JSON.parse(
      (await command(folder, ['add', realFile(name), '--json', ...flags])).stdout,
    );
    expect(found).toMatchObject({ key, rows: count, whole: true, duplicates: 0 });
    expect(found.guesses.join().includes('one page')).toBe(name.endsWith('.json'));
    const run = await runJob(found.file);
    expect([run.status, run.rows.length]).toEqual(['SUCCESS', count]);
    expect(run.rows).toContainEqual(expect.objectContaining(row));
  });

  test.each([
    ['kr_libraries_cp949.csv', [], '--encoding'],
    ['kr_libraries_2016_broken_quotes_cp949.csv', CP949, 'line 2: Broken quoting'],
    ['gateway_error_05_http504.json', [], 'SERVICETIMEOUT_ERROR'],
    ['gateway_error_30_http403.json', [], 'SERVICE_KEY_IS_NOT_REGISTERED_ERROR'],
  ])('%s is refused with its cause', async (name, flags, words) => {
    const folder = temporaryFolder();
    const { code, stderr } = await command(folder, ['add', realFile(name), ...flags]);
    expect([code, stderr]).toEqual([1, expect.stringContaining(words)]);
    expect(existsSync(join(folder, 'jobs'))).toBe(false);
  });
});
