// What stands above, under and beside a table, in each format that has a grid.
import { csv, html, xlsx, type GridOptions } from '../../../src/job/sources/file';
import { ods, odsRowsOf, recordsOf, xls } from './other-workbooks';
import { read, saved } from './read';
import { sheetOf, workbook } from './workbook';

/** As a spreadsheet saves CSV: every line as wide as the widest. */
function padded(text: string) {
  const lines = text.split('\n').map((line) => line.split(','));
  const width = Math.max(...lines.map((cells) => cells.length));
  return lines.map((cells) => cells.join() + ','.repeat(width - cells.length)).join('\n');
}
const tableOf = (text: string) =>
  `<table><tr><td>${text.replaceAll('\n', '<tr><td>').replaceAll(',', '<td>')}</table>`;

const TABLE = 'area,shops,staff\nNorth,10,31\nSouth,20,32\nEast,30,33';
const AREAS = 'North,South,East';
const numbered = (from: number, to: number, rest = '') =>
  Array.from({ length: to - from }, (_, at) => `${from + at},n${rest}`).join('\n');

describe.each([
  ['CSV', (text: string, options: GridOptions) => csv(saved(text), options)],
  ['padded CSV', (text: string, options: GridOptions) => csv(saved(padded(text)), options)],
  [
    'a sheet',
    (text: string, options: GridOptions) => xlsx(saved(workbook({ s: sheetOf(text) })), options),
  ],
  [
    '.xls',
    (text: string, options: GridOptions) => xlsx(saved(xls({ s: recordsOf(text) })), options),
  ],
  [
    '.ods',
    (text: string, options: GridOptions) => xlsx(saved(ods({ s: odsRowsOf(text) })), options),
  ],
  ['HTML', (text: string, options: GridOptions) => html(saved(tableOf(text)), options)],
])('in %s', (_, sourceOf) => {
  async function outcome(text: string, options: GridOptions = {}) {
    const { rows, unreadable, error } = await read(sourceOf(text, options));
    const lines = unreadable.map(({ location }) => Number(location.split(' ')[1]));
    return {
      areas: rows.map(({ area }) => area).join(),
      lines,
      reason: error ?? unreadable[0]?.reason,
    };
  }

  test.each([
    ['notes after an empty row', '\nAll figures are estimates\nDecember 2020', [6, 7], 'All'],
    ['a note with no empty row', 'Source: our own count', [5], 'Source:'],
    [
      'totals with no gap, and a note',
      'Total,60,96\nAverage,20,32\n* Estimated',
      [5, 6, 7],
      'Total',
    ],
    ['numbered notes', 'Notes:\n1,Provisional\n2,With the islands', [5, 6, 7], 'Notes:'],
    ['notes beside their label', 'Notes,1. Provisional,\n,2. With the islands,', [5, 6], 'Notes'],
    ['notes under a line', '________\nRounded', [5, 6], '____'],
    ['a second table', '\ntown,mayor,founded\nRye,Jo,1289\nEly,Al,673', [6, 7, 8], 'town'],
    ['a titled second table', 'Towns\ntown,mayor,founded\nRye,Jo,1289', [5, 6, 7], 'Towns'],
    ['the same table for other years', '\narea,2021,2022\nNorth,11,34', [6, 7], 'area'],
  ])('%s are rejected, until `until` names them', async (_, footer, lines, until) => {
    const text = `${TABLE}\n${footer}`;
    expect(await outcome(text)).toEqual({
      areas: AREAS,
      lines,
      reason: expect.stringContaining('`until`'),
    });
    expect(await outcome(text, { until })).toEqual({ areas: AREAS, lines: [] });
  });

  test('a long second table is left out by `until`', async () => {
    const text = `${TABLE}\n\nid,name\n${numbered(1, 300)}`;
    expect(await outcome(text, { until: 'id' })).toEqual({ areas: AREAS, lines: [] });
  });

  test.each([
    ['a last row with only its name', 'West,,', 'West'],
    ['rows after an empty one', '\nWest,n/a,n/a\nMid,1,2', 'West,Mid'],
    [
      'a word among the figures, under a row that has none',
      'West,,\nMid,withheld,\nFar,1,2',
      'West,Mid,Far',
    ],
    ['a category called Total, sorted last', 'Total,1,2\nTotal,3,4', 'Total,Total'],
    ['rows under a heading like a note', 'Islands:,,\nSkye,,2\nMull,1,2', 'Islands:,Skye,Mull'],
    ['a last row with a name like a label', 'Max,1,2', 'Max'],
    ['a row that starts like a note', 'Source Road,1,2', 'Source Road'],
  ])('%s is kept', async (_, more, areas) => {
    expect(await outcome(`${TABLE}\n${more}`)).toEqual({ areas: `${AREAS},${areas}`, lines: [] });
  });

  test('`until: false` keeps what looks like a footer', async () => {
    expect(await outcome(`${TABLE}\nTotal,60,96`, { until: false })).toEqual({
      areas: `${AREAS},Total`,
      lines: [],
    });
  });

  test.each([
    ['the last row', 'TotalEnergies,1,2'],
    ['the last row above the totals', 'Total SE,1,2\nTotal,61,98'],
    ['a row with one more under it', 'Total,1,2\nWest,3,4'],
  ])('`until` that matches %s stops the run', async (_, more) => {
    const { reason } = await outcome(`${TABLE}\n${more}`, { until: 'Total' });
    expect(reason).toMatch(/`until` matches \w+ 5.*looks like rows/);
  });

  test('labels under the header are rejected, until `labels` says what they are', async () => {
    const text = TABLE.replace('\n', '\nName of the area,Number,Persons\n');
    expect(await outcome(text)).toEqual({
      areas: AREAS,
      lines: [2],
      reason: expect.stringContaining('`labels'),
    });
    expect(await outcome(text, { labels: 1 })).toEqual({ areas: AREAS, lines: [] });
    expect((await outcome(TABLE, { labels: 1 })).reason).toMatch(/North.*looks like a row/);
  });

  test.each([
    ['a sign of a unit', ',-,$', 1],
    ["the columns' numbers", '1,2,3', 1],
    ['years', ',2025,2026', 1],
    ['a name that is merged down', 'area,all,', 1],
    ['units and numbers', ',(count),(persons)\n(1),(2),(3)', 2],
  ])('further lines of the header, with %s, are never rows', async (_, more, labels) => {
    const text = TABLE.replace('\n', `\n${more}\n`);
    const lines = [2, 3].slice(0, labels);
    const reason = expect.stringContaining(`labels: ${labels}`);
    expect(await outcome(text)).toEqual({ areas: AREAS, lines, reason });
    expect(await outcome(text, { labels })).toEqual({ areas: AREAS, lines: [] });
  });

  test('`headerRows` joins the names of each column, and the job finds them under any titles', async () => {
    const text = 'Table 1\narea,2025,,2026,\n,men,women,men,women\nNorth,1,2,3,4\nSouth,5,6,7,8';
    const expectedColumns = [['area'], ['2026 women']];
    for (const skip of [1, undefined]) {
      const { rows } = await read(sourceOf(text, { headerRows: 2, skip }), { expectedColumns });
      expect(Object.keys(rows[0]).join()).toBe('area,2025 men,2025 women,2026 men,2026 women');
      expect(rows).toHaveLength(2);
    }
  });

  test('a last line that reports a failure stops the run, but a note on errors does not', async () => {
    const failed = await outcome(`${TABLE}\nStreaming interrupted due to the following error: 504`);
    expect(failed.reason).toMatch(/ends in an error at \w+ 5/);
    expect((await outcome(`${TABLE}\nStandard error: see the annex`)).lines).toEqual([5]);
  });

  test.each([
    ['grow wider', `id,name\n${numbered(1, 11)}\n${numbered(11, 99, ',x,y')}`],
    ['are all wider than the header', `id,name\n${numbered(1, 30, ',x,y')}`],
    [
      'are words, and grow wider',
      `a,b\nc,d\ne,f\n${[...'ghijkl'].map((one) => `${one},,,`.replaceAll(',', `,${one}`)).join('\n')}`,
    ],
    [
      'have a small table above them',
      `year,n\n2019,1\n2020,2\n\n${TABLE.replaceAll('\n', ',a,b\n')},c,d`,
    ],
  ])('no line is left out above rows that %s', async (_, text) => {
    expect((await outcome(text)).reason).toMatch(/above it looks like rows.*`skip`/);
  });
});

test('a header that was sorted in among the rows does not hide those above it', async () => {
  const { error } = await read(csv(saved('1,a\nid,name\n2,b\n3,c')), { expectedColumns: [['id']] });
  expect(error).toMatch(/header seems to be line 2.*looks like rows/);
});

test('a second table is found with nothing between the two, where rows start with a figure', async () => {
  const { rows, unreadable } = await read(csv(saved('id,n\n1,5\n2,6\n3,7\ncode,price\n1,9\n')));
  expect([rows.length, unreadable.map(({ location }) => location)]).toEqual([
    3,
    ['line 5', 'line 6'],
  ]);
});

test('names that mostly have a digit do not make a header of one that has none', async () => {
  const users = ['ann', 'bo1', 'cy2', 'di3', 'ed4', 'fay', 'gus5', 'hal6', 'ida7'];
  const { rows } = await read(
    csv(saved(`user,mail\n${users.map((name) => `${name},${name}@x.org\n`).join('')}`)),
  );
  expect(rows).toHaveLength(9);
});

test('an empty line after every row starts no second table', async () => {
  const text = `${TABLE}\nWest,closed,unknown\n`.replaceAll('\n', '\r\r\n');
  expect(await read(csv(saved(text)))).toMatchObject({ rows: { length: 4 }, unreadable: [] });
});

test.each(['a,b,c,d\n1,2,3,4\n5,6,7,8\n9,10,11,12', 'id,a,b\n1,2,3\n2,900,800\n3,700,600'])(
  'the first row of %j is a row, though it counts',
  async (text) =>
    expect(await read(csv(saved(text)))).toMatchObject({ rows: { length: 3 }, unreadable: [] }),
);
