import { join } from 'node:path';
import { Database } from '../../../src/support/sqlite';
import { describeWithRealData, realFile, temporaryFolder } from '../../support/files';
import { runInWorker } from '../../support/run-in-worker';

/** Syncs a published file into the table `t`, and answers one query about it. */
async function sync(
  kind: string,
  name: string,
  options: object,
  table: object,
  query = 'select 1',
) {
  const folder = temporaryFolder({
    'job.ts': `import { defineJob, table, ${kind} } from 'freshet';
      export default defineJob({
        source: ${kind}(${JSON.stringify(realFile(name))}, ${JSON.stringify(options)}),
        target: table('t', ${JSON.stringify({ mode: 'mirror', ...table })}),
      });`,
  });
  const outcome = await runInWorker(join(folder, 'job.ts'));
  const database = new Database(join(folder, 'data.db'));
  try {
    return { ...outcome, answer: database.prepare(query).raw().get() };
  } finally {
    database.close();
  }
}

const CP949 = { encoding: 'cp949' };
const rating = { from: 'Hospital overall rating', type: 'integer', nulls: ['Not Available'] };
const hospitals = {
  key: 'id',
  columns: { id: { from: ['Facility ID', 'Provider ID'] }, state: {}, rating },
};
const years = Array.from({ length: 57 }, (_, at) => String(1960 + at));

describeWithRealData('published files', () => {
  // prettier-ignore
  test.each<[string, string, object, object, string, unknown[]]>([
    ['csv', 'cms_hospitals_older.csv', {}, hospitals,
      "count(*), sum(id like '0%'), sum(state = 'TX'), sum(state = 'CA'), sum(state = 'FL'), sum(rating is null)",
      [4784, 733, 405, 339, 184, 1060]],
    ['csv', 'cms_hospitals_newer.csv', {}, hospitals, 'count(*), sum(rating is null)', [5421, 2552]],
    ['csv', 'kr_libraries_cp949.csv', CP949, { key: ['도서관명', '소재지도로명주소', '제공기관코드'] },
      "count(*), sum(위도 is null), sum(시도명 = '서울특별시'), sum(시도명 = '경기도'), sum(도서관명 = '닑다작은도서관')",
      [3517, 239, 546, 508, 1]],
    ['csv', 'kr_libraries_cp949.csv', CP949, { key: '도서관명', duplicates: 'first' }, 'count(*)', [3269]],
    ['csv', 'de_btw21_strukturdaten.csv', {},
      { key: 'id', columns: { id: { from: 'Wahlkreis-Nr.' }, area: { from: 'Fläche am 31.12.2019 (km²)', type: 'number' } } },
      "count(*), sum(area) filter (where id = '1')", [316, 2124.3]],
    ['csv', 'worldbank_population_bom.csv', {},
      { key: 'id', columns: { id: { from: 'Country Code' }, ...Object.fromEntries(years.map((year) => [`y${year}`, { from: year, type: 'integer' }])) } },
      `count(*), sum(y1960) filter (where id = 'KOR'), ${years.map((year) => `total(y${year} > 2147483647)`).join('+')}`,
      [264, 25012374, 354]],
    ['xml', 'ecb_rates_90d.xml', { items: 'Cube' },
      { key: ['time', 'currency'], columns: { time: { type: 'date' }, currency: {}, rate: { type: 'number' } } },
      'count(rate), count(distinct time)', [2013, 61]],
    ['xml', 'kasi_getRestDeInfo_2021.xml', { items: 'item' }, { key: 'locdate', columns: { locdate: { type: 'date' } } },
      'count(*), min(locdate)', [15, '2021-01-01']],
    ['json', 'keco_getChargerStatus.json', { items: 'items.item' }, { key: ['statId', 'chgerId'] }, 'count(*)', [50]],
    ['json', 'odcloud_page1.json', { items: 'data' }, { key: '동별' }, 'count(*)', [10]],
  ])('%s %s gives its known answer', async (kind, name, options, table, figures, answer) => {
    const outcome = await sync(kind, name, options, table, `select ${figures} from t`);
    expect([outcome.status, outcome.answer]).toEqual(['SUCCESS', answer]);
  });

  test('a file with broken quotes is not fresh, names a line, and stores no row', async () => {
    const name = 'kr_libraries_2016_broken_quotes_cp949.csv';
    const tables = "select count(*) from sqlite_master where name = 't'";
    const outcome = await sync('csv', name, CP949, { key: '도서관명' }, tables);
    expect(outcome).toMatchObject({ status: 'INCOMPLETE', answer: [0] });
    expect(outcome.reason).toMatch(/line \d+.*quoting/);
  });

  test('a file in another encoding fails, and names the option', async () => {
    const outcome = await sync('csv', 'kr_libraries_cp949.csv', {}, { key: '도서관명' });
    expect(outcome).toMatchObject({
      status: 'FAILED',
      reason: expect.stringContaining('`encoding`'),
    });
  });
});
