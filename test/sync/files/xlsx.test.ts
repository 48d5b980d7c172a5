import { gzipSync } from 'node:zlib';
import { csv, xlsx } from '../../../src/job/sources/file';
import { CellError } from '../../../src/data/columns/value';
import { zipOf } from '../../support/zip';
import { read, rowsOf, saved } from './read';
import { row, sheetOf, text, workbook } from './workbook';

async function valueOf(cell: string, options = {}) {
  const data = row(text('id'), text('value')) + row(text('a'), cell);
  return (await rowsOf(xlsx(saved(workbook({ data }, options)))))[0].value;
}

test.each([
  [14, 46085, '2026-03-04'],
  [31, 46085, '2026-03-04'],
  [22, 46085.712499999994, '2026-03-04T17:06:00'],
  [22, 46085.7125, '2026-03-04T17:06:00'],
  ['[$-412]yyyy"년" m"월"', 46085, '2026-03-04'],
  [14, 59, '1900-02-28'],
  [14, 61, '1900-03-01'],
  [14, 60, new CellError('#DATE(60)')],
  ['h:mm AM/PM', 0.75, '18:00:00'],
  [46, 1.5, '36:00:00'],
  ['000000', 10005, '010005'],
  ['000\\-0000', 12345, '001-2345'],
  ['0.0 "days"', 1.25, 1.25],
  ['#,##0_);[Red]\\(#,##0\\)', 1234, 1234],
  ['0.00E+00', 1234, 1234],
  [9, 0.15, 0.15],
  ...[
    'Standard',
    'Standaard',
    'Estándar',
    'G/標準',
    '#,##0.00 DM',
    'DM 0.00',
    '0.0 m/s',
    '0 days',
  ].map((format): [string, number, number] => [format, 9.29, 9.29]),
  ['yyyymmdd', 46085, '2026-03-04'],
  ['yyyy-mm-ddThh:mm:ss.000Z', 46085.5, '2026-03-04T12:00:00'],
  ['dd.mm.yyyy 00:00 UTC', 46085, '2026-03-04'],
  ['[$-411]ggge"年"m"月"d"日"(aaa)', 46085, '2026-03-04'],
  ['mm:ss.0', 0.5, '12:00:00'],
])('under the format %j, %d is %p', async (format, stored, value) => {
  expect(await valueOf(`<c s="1"><v>${stored}</v></c>`, { format })).toEqual(value);
});

test('dates count from 1904 in a workbook that says so', async () => {
  expect(await valueOf('<c s="1"><v>44623</v></c>', { format: 14, from1904: true })).toBe(
    '2026-03-04',
  );
});

test.each([
  ['<c t="s"><v>1</v></c>', '東京\n'],
  ['<c t="b"><v>0</v></c>', false],
  ['<c><f>1+1</f><v>2</v></c>', 2],
  ['<c t="str"><f>""</f><v></v></c>', ''],
  ['<c><v>9007199254740993</v></c>', 9007199254740993n],
  ['<c t="e"><v>#DIV/0!</v></c>', new CellError('#DIV/0!')],
  ['<c><f>1+1</f><v/></c>', new CellError('#UNCALCULATED')],
  ['<c><f>1-1</f><v>0</v></c>', 0],
  ['<c><v>1.2000000000000002</v></c>', 1.2],
  ['<c><v>1234567890123456</v></c>', 1234567890123456],
  ['<c t="inlineStr"><v>1.0</v><is><t>1.</t></is></c>', '1.'],
  ['<c t="inlineStr"><v>a</v></c>', 'a'],
])('the cell %s is %p', async (cell, value) => {
  expect(await valueOf(cell)).toEqual(value);
});

test.each([
  ['<c><f>2*25</f><v>0</v></c>', new CellError('#UNCALCULATED')],
  ['<c><f>2*25</f><v>50</v></c>', 50],
  ['<c><v>0</v></c>', 0],
])('in a workbook that waits to be calculated, %s is %p', async (cell, value) => {
  expect(await valueOf(cell, { calcPr: 'fullCalcOnLoad="1"' })).toEqual(value);
});

test('a merged cell has its value in every row that it spans, and in no other', async () => {
  const data = sheetOf(
    'Report,,\nregion,town,n\nNorth,Ash,3\n,Elm,5\n,Oak,2\n,Yew,1\nSouth,Ash,7\n,Fir,8',
  );
  const merges = ['A1:C1', 'A7:A8', 'A3:A5'].map((ref) => `<x:mergeCell ref="${ref}"/>`);
  const rows = await rowsOf(xlsx(saved(workbook({ data }, { afterRows: merges.join('') }))));
  expect(rows.map(({ region }) => region).join()).toBe('North,North,North,,South,South');
});

test('a table under a title, with gaps and off the corner, keeps its columns and row numbers', async () => {
  const data = `<row r="1">${text('Report', 'B1')}</row>
    <row r="3">${text('id', 'B3')}${text('name')}<c r="AA3"><v>2026</v></c></row>
    <row r="4">${text('a', 'B4')}<c r="AA4"><v>5</v></c></row><row r="5"><c r="B5" s="1"/></row>
    <row r="9">${text('b', 'B9')}${text('Bo', 'C9')}</row>`;
  expect(await read(xlsx(saved(workbook({ data }))))).toMatchObject({
    rows: [
      { id: 'a', name: '', 2026: 5 },
      { id: 'b', name: 'Bo', 2026: '' },
    ],
    places: ['row 4', 'row 9'],
  });
});

test('the sheet is the first in view, or the one named or numbered', async () => {
  const sheet = (name: string) => row(text('from')) + row(text(name));
  const path = saved(workbook({ hidden: sheet('h'), One: sheet('1'), Two: sheet('2') }));
  expect(await rowsOf(xlsx(path))).toEqual([{ from: '1' }]);
  expect(await rowsOf(xlsx(path, { sheet: 'two' }))).toEqual([{ from: '2' }]);
  expect(await rowsOf(xlsx(path, { sheet: 1 }))).toEqual([{ from: 'h' }]);
  expect((await read(xlsx(path, { sheet: 'Six' }))).error).toMatch(/`sheet`.*"One", "Two"/);
});

test("a cover sheet in front of the job's columns names the sheet that has them", async () => {
  const path = saved(workbook({ Cover: sheetOf('Report\nby,us'), Data: sheetOf('id,n\na,1') }));
  expect((await read(xlsx(path), { expectedColumns: [['id']] })).error).toMatch(/"Data".*`sheet`/);
});

const book = workbook({ data: row(text('a')) + row(text('x')) });

test('a workbook is read from a zip or a gzip', async () => {
  for (const packed of [zipOf({ 'read me.txt': '', 'a.xlsx': book }), gzipSync(book)]) {
    expect(await rowsOf(xlsx(saved(packed)))).toEqual([{ a: 'x' }]);
  }
});

test.each([
  ['a web page', () => xlsx(saved('<html><p>Sign in</p></html>')), /not an .xlsx.*"Sign in"/],
  ['the start of an .xls', () => xlsx(saved(Buffer.from('d0cf11e0a1b11ae1', 'hex'))), /cut off/],
  ['half a workbook', () => xlsx(saved(book.subarray(0, 500))), /cut off/],
  ['a workbook read as CSV', () => csv(saved(book)), /xlsx\(\)/],
  [
    'a workbook past the limit',
    () => xlsx(saved(book), { maxUnpackedBytes: 500 }),
    /`maxUnpackedBytes`/,
  ],
])('%s stops the run', async (_, source, reason) => {
  expect((await read(source())).error).toMatch(reason);
});
