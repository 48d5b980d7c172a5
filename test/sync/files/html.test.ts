import { html, type HtmlOptions } from '../../../src/job/sources/file';
import { read, rowsOf, saved } from './read';

const TABLE =
  '<table id="t"><tr><th>id</th><th>name</th></tr><tr><td>01</td><td>A &amp; B</td></tr><tr><td>02</td><td>Bo</td></tr></table>';
const OTHER = '<table><tr><th>day</th><th>hours</th></tr><tr><td>Mon</td><td>9</td></tr></table>';
const LOGIN =
  '<table><tr><td>User</td><td>*<input name=u></td></tr><tr><td>Password</td><td>*<input type=password></td></tr></table>';
const ROWS = [
  { id: '01', name: 'A & B' },
  { id: '02', name: 'Bo' },
];
const JOB = { expectedColumns: [['id'], ['name']] };
const page = (content: string, options?: HtmlOptions) => html(saved(content), options);

test.each<[string, string, HtmlOptions?]>([
  [
    'a whole page',
    `<!DOCTYPE html><html><head><title>Shops</title></head><body>${TABLE}</body></html>`,
  ],
  [
    'capitals, and no end tags',
    '<TABLE><TR><TD><B>id<TD>name<TR><TD><FONT>01<TD>A & B<TR><TD>02<TD>Bo</TABLE>',
  ],
  [
    'spacing, markup and scripts',
    TABLE.replace(
      'Bo',
      '\n <a href="#">B</a>o&nbsp;<script>"</td>"</script><span style="display:none">2</span>',
    ),
  ],
  [
    'tables that lay it out',
    `<table><tr><td>Menu</td><td>${TABLE}</td></tr><tr><td>a</td><td>b</td></tr></table>`,
  ],
  [
    'footnote marks',
    TABLE.replace('01', '01<sup><a href="#n">[1]</a></sup>').replace(
      '02',
      '02<span style="vertical-align:super">3</span>',
    ),
  ],
  [
    'hidden rows and cells',
    TABLE.replace('<tr><td>02', '<tr hidden><td>03<td>Cy<tr><td hidden>x<td>02'),
  ],
  [
    'a class that hides',
    `<style>/* } */ .key, p { display: none }</style>${TABLE.replace('Bo', '<i class=key>2</i>Bo')}`,
  ],
  [
    'a class that another rule shows',
    `<style>.r{display:none} @media (min-width:1px){.r{display:table-row}}</style>${TABLE.replaceAll('<tr>', '<tr class=r>')}`,
  ],
  ['a tab that is not open', `<div hidden>${TABLE}</div>`],
  [
    'a span over an empty row',
    TABLE.replace('<td>01', '<td rowspan=2>01').replace('<tr><td>02', '<tr></tr>$&'),
  ],
  [
    'a span past its section',
    TABLE.replace('<td>01', '<td rowspan=9>01').replace('<tr><td>02', '<tbody>$&'),
  ],
  ['a title row', TABLE.replace('<tr>', '<tr><td colspan=2>Shops</td></tr><tr>')],
  ['another table, and a position', OTHER + TABLE, { table: 2 }],
  ['another table, and an id', TABLE + OTHER, { table: 't' }],
  ['a login box, and a position', LOGIN + TABLE, { table: 2 }],
])('%s gives the rows', async (_, content, options = {}) => {
  for (const job of [{}, JOB]) expect(await rowsOf(page(content, options), job)).toEqual(ROWS);
});

test("the job's columns choose the table, and vouch for its page", async () => {
  expect(await rowsOf(page(`<title>Error codes</title>${LOGIN}${OTHER}${TABLE}`), JOB)).toEqual(
    ROWS,
  );
  expect(await rowsOf(page('<table><tr><th>id<th>name</table>'), JOB)).toEqual([]);
});

test('a cell that spans rows is in each, and one that spans columns shifts nothing', async () => {
  const rows = '<tr><td rowspan=2>N<td>x<br>y<td rowspan=3>1<tr><td>z<tr><td colspan=2>S';
  expect(await rowsOf(page(`<table><tr><th>a<th>b<th>c${rows}</table>`))).toEqual([
    { a: 'N', b: 'x\ny', c: '1' },
    { a: 'N', b: 'z', c: '1' },
    { a: 'S', b: '', c: '1' },
  ]);
});

test.each([
  ['a login page', `<h1>Welcome</h1>${LOGIN}`, /no table.*Welcome/],
  ['a login page with a table of hours', OTHER + LOGIN, /login page|no table/],
  ['an error page with details', `<title>HTTP Error 503</title>${OTHER}`, /HTTP Error 503/],
  ['a page with no table', '<p>Back soon</p>', /no table.*Back soon/],
  ['two tables that fit', TABLE + TABLE, /several tables.*1 \("id, name"\), 2/],
  ['a cut table', TABLE.slice(0, -20), /cut off/],
  ['CSV', 'id,name\n1,a', /not HTML/],
  ['tags without end', '<b>'.repeat(1001), /deeper than the limit/],
  ['too many cells', `<table><tr>${'<td colspan=1000>'.repeat(17)}<tr>`, /16,384/],
])('%s stops the run', async (_, content, reason) => {
  for (const job of [{}, JOB]) expect((await read(page(content), job)).error).toMatch(reason);
});

test('bytes that do not decode name the charset that the page declares', async () => {
  const bytes = Buffer.from(`<meta charset="EUC-KR">${TABLE.replace('Bo', '\xb0\xa1')}`, 'latin1');
  expect((await read(html(saved(bytes)))).error).toMatch(/likely to be 'euc-kr'/);
});

test('figures that are set apart do not run together', async () => {
  const cells = {
    '<del>350</del><ins>400</ins>': '350; 400',
    '<i class=old>350</i> <b>400</b>': '350; 400',
    '<span style="font-size:0">7</span>300': '7; 300',
    '50<a href="#note">1</a>': '50; 1',
    '12<small>99</small>': '12; 99',
    '402<span class=note>1</span>': '402',
    '12.<small>99</small>': '12.99',
    '<a href="#">1 200</a>': '1 200',
    '<b>12</b>34': '1234',
    '<a href="#">Route 66</a> 12 km': 'Route 66 12 km',
  };
  const style =
    '<style>.old { text-decoration: line-through } span.note { vertical-align: super }</style>';
  const rows = Object.keys(cells).map((cell, at) => `<tr><td>${at}<td>${cell}`);
  const table = page(`${style}<table><tr><th>id<th>name${rows.join('')}</table>`);
  expect((await rowsOf(table)).map(({ name }) => name)).toEqual(Object.values(cells));
});
