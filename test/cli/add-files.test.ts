// What `add` makes of files as people publish them.
import { join } from 'node:path';
import { NativeGate } from '../../src/protocol/native-gate';
import { Redactor } from '../../src/support/secrets';
import { sampleSource } from '../../src/sync/inspection/sample';
import { runJob } from '../../src/testing';
import { command } from '../support/command';
import { describeWithRealData, realFile, temporaryFolder } from '../support/files';
import { row, sheetOf, text, workbook } from '../sync/files/workbook';

const sample = (content: string | Buffer, asked = {}) => {
  const location = join(temporaryFolder({ file: content }), 'file');
  return sampleSource({ location, options: {}, ...asked }, new NativeGate(), new Redactor());
};
const TABLE = 'code,name,size\nG01,Ash,5\nG02,Elm,70\nG03,Oak,9\n';
const ROWS = TABLE.replace(/.*\n/, '');
const NAMES = ['column 1', 'column 2', 'column 3'];

test.each([
  ['a plain table', TABLE, {}, 'The header is line 1.'],
  [
    'a title',
    `Trees\n\n${TABLE}`,
    {},
    'header is line 3; what stands above it is left out (1 line): "Trees"',
  ],
  ['no header', ROWS, { header: NAMES }, 'no header'],
  ['a title and no header', `Trees\n${ROWS}`, { header: NAMES, skip: 1 }, 'no header'],
  [
    'labels',
    TABLE.replace('\n', '\nPlot,Tree,Height\n'),
    { labels: 1 },
    'line 2, "Plot,Tree,Height"',
  ],
  [
    'notes',
    `${TABLE}\nReleased 4 March 2026\nAsk Jo`,
    { until: 'Released' },
    'footer from line 6 on is left out (2 lines)',
  ],
  ['totals', `${TABLE}Total,,84\n`, { until: 'Total' }, '"Total,,84"'],
  [
    'notes in a sheet',
    workbook({ s: sheetOf(`${TABLE}Note: estimates.`) }),
    { until: 'Note:' },
    'footer from row 5',
  ],
  [
    'a cover sheet',
    workbook({ Cover: sheetOf('Trees\nby,us'), Data: sheetOf(TABLE) }),
    { sheet: 'Data' },
    'reads "Data"',
  ],
  ['an underline', TABLE.replace('\n', '\n----,----,----\n'), { labels: 1 }, 'labels'],
  ['units of money', TABLE.replace('\n', '\n,,$\n'), { labels: 1 }, 'labels'],
  ['a nameless line of words', TABLE.replace('\n', '\n,in Latin,\n'), { labels: 1 }, 'labels'],
  [
    'a header of two lines',
    `Trees\n${TABLE.replace('code,name,size', 'code,tree,\n,name,size')}`,
    { skip: 1, headerRows: 2 },
    '2 lines',
  ],
  ['a line about the logger', `TOA5,Rye,CR1000,v3,x\n${TABLE}`, { skip: 1 }, 'header is line 2'],
  ['a count of rows', `${TABLE}(3 rows)\n`, { until: '\\([\\d,]+ row' }, '"(3 rows)"'],
  ['a trailer', `${TABLE}END,3,\n`, { until: 'END' }, '"END,3,"'],
  ['a sum under another name', `${TABLE}Wood,all,84\n`, { until: 'Wood' }, '"Wood,all,84"'],
  [
    'a table that goes on',
    workbook({
      A: sheetOf('code,name,size\nG01,Ash,5\nG02,Elm,7'),
      B: sheetOf('code,name,size\nG03,Oak,9'),
    }),
    { sheet: '*' },
    '"A", "B"',
  ],
  ['units', TABLE.replace('\n', '\n-,-,m\n'), { labels: 1 }, 'labels'],
  [
    'escapes',
    TABLE.replace('Elm', 'Elm\\, wych').replace('Oak', 'O\\\\k'),
    { escape: '\\' },
    'backslashes',
  ],
  [
    'HTML',
    `<table><tr><td>${TABLE.trim().replaceAll('\n', '<tr><td>').replaceAll(',', '<td>')}</table>`,
    {},
    'row 1',
  ],
])(
  'a file with %s gets the options that it needs, and they are told',
  async (_, content, options, words) => {
    const found = await sample(content);
    expect(found.options).toEqual(options);
    expect([found.rows, found.unreadable.count, found.columns[2]?.options.type]).toEqual([
      3,
      0,
      'integer',
    ]);
    expect(found.guesses.join(' ')).toContain(words);
  },
);

test.each([
  'area,2019,2020\nN,10,31\nS,20,12',
  'area,12/31/25,1/1/26\nN,10,31\nS,2020,12',
  'area,2020\nN,10\nS,20',
  'area,5,10,25\nN,9,3,4\nS,20,12,1',
  'Q1,Q2\nA7,B2\nA9,B4',
  'name,town\nAnn,Rye\nBo,Ely',
])('the first line of %j is a header', async (content) => {
  expect(await sample(content)).toMatchObject({
    options: expect.not.objectContaining({ header: expect.anything() }),
    rows: 2,
  });
});

test('a word in the first row is not taken for a label, nor a row for the totals', async () => {
  expect((await sample('name,size\nAnn,absent\nBo,5\nCy,7')).rows).toBe(3);
  const found = await sample('name,size\nTotal SE,1\nBo,5\nCy,7\nTotal,13');
  expect([found.rows, found.options.until]).toEqual([3, 'Total,']);
});

test.each([
  [
    'with labels',
    'code,name,n\nA1,a,1\nA2,b,2\n,Subtotal,3\nB1,c,4\nB2,d,5\n,Subtotal,9',
    undefined,
  ],
  [
    'named after their group',
    'code,name,n\nA1,a,1\nA2,b,2\n,A total,3\nB1,c,4\nB2,d,5\n,B total,9',
    undefined,
  ],
  ['that only add up', 'code,name,n\nA1,a,1\nA2,b,2\n,North,3\nB1,c,4\nB2,d,5\n,South,9', ['code']],
])('subtotals %s are left out', async (_, content, key) => {
  expect(await sample(content, { key })).toMatchObject({
    rows: 4,
    key: ['code'],
    filters: [{ rows: 2 }],
  });
});

test('a category called Total is no subtotal', async () => {
  const found = await sample(
    'year,sex,n\n2025,Total,3\n2025,F,1\n2025,M,2\n2026,Total,9\n2026,F,4\n2026,M,5',
  );
  expect([found.rows, found.filters]).toEqual([6, []]);
});

test('a last row that only has a word for its name is kept', async () => {
  expect((await sample('age,n\n1,5\n2,6\n3,7\nUnknown,2')).rows).toBe(4);
});

test.each([
  ['years with no name', ',n\n2010,5.5\n2011,6.5', ['column_1']],
  ['months of one year', 'year,month,n\n2026,1,5\n2026,2,5', ['year', 'month']],
  ['equal rows, and no id', 'town,item\nRye,Tent\nRye,Tent\nEly,Lamp', []],
])('the key of %s is found, if there is one', async (_, content, key) => {
  expect(await sample(content)).toMatchObject({ key, duplicates: 0 });
});

test('numbers that are grouped by spaces or apostrophes are typed, but not phone numbers', async () => {
  const { columns } = await sample(
    "a;b;c;d\n1 340;1\u00a0250,75;1'200.5;612 345 678\n7;4,5;−3;698 765 432",
  );
  expect(columns.map(({ options }) => options.type)).toEqual([
    'integer',
    'number',
    'number',
    undefined,
  ]);
});

test('the date of a regular series is the `timeColumn`, and no other date is', async () => {
  const timeColumnOf = async (line: (month: number) => string) =>
    (await sample(`id,day\n${[1, 2, 3, 4, 5, 6].map(line).join('\n')}`)).timeColumn;
  expect(await timeColumnOf((month) => `a,2026-0${month}-01`)).toBe('day');
  expect(await timeColumnOf((month) => `a,20${month ** 2 + 10}-01-01`)).toBeUndefined();
  expect(await timeColumnOf((month) => `a${month},2026-0${month}-01`)).toBeUndefined();
});

const withCell = (cell: string) => workbook({ s: sheetOf('id,n\na,5') + row(text('b'), cell) });

test('error cells, and the nulls of a dump, are listed in `nulls`', async () => {
  const { columns } = await sample(withCell('<c t="e"><v>#DIV/0!</v></c>'));
  expect(columns[1]?.options).toMatchObject({ type: 'integer', nulls: ['#DIV/0!'] });
  expect((await sample('id\tname\na\tx\nb\t\\N')).columns[1]?.options.nulls).toEqual(['\\N']);
});

test.each([
  [
    'formulas that were never calculated',
    withCell('<c><f>1+1</f></c>'),
    {},
    /'n' were never calculated/,
  ],
  ["a server's error at its end", `${TABLE}Error: the query timed out`, {}, /line 5/],
  ['text that no column takes', '[{"id":1,"v":"\\ud800"}]', {}, /1 value of 'v'/],
  [
    'a sheet for each year',
    workbook({ 2025: sheetOf(TABLE), 2026: sheetOf(TABLE.replace('5', '6')) }),
    {},
    /--sheet/,
  ],
  ['a row that lacks the key', `${TABLE},Yew,1`, { key: ['code'] }, /empty in 1 row/],
  [
    'a far larger second table',
    `${TABLE}\nid,a,b\n${'1,2,3\n'.repeat(101)}`,
    {},
    /second table.*`until`/,
  ],
])('no job is written for a file with %s', (_, content, asked, words) =>
  expect(sample(content, asked)).rejects.toThrow(words),
);

test('the job for a report with subtotals and notes runs, and says what it leaves out', async () => {
  const report =
    'Shops,,\ncode,name,n\nA1,a,1\nA2,b,2\n,North,3\nB1,c,4\nB2,d,5\nSubtotal,,9\n,,\nSource: us,,\n';
  const folder = temporaryFolder({ 'shops.csv': report });
  const { stdout } = await command(folder, [
    'add',
    'shops.csv',
    '--key',
    'code',
    '--until',
    'Source',
  ]);
  expect(stdout).toMatch(/header is line 2.*"Shops"[^]*footer from line 10[^]*subtotals \(1 row\)/);
  const { status, rows } = await runJob(join(folder, 'jobs/shops.ts'));
  expect([status, rows.map(({ code }) => code).join()]).toEqual(['SUCCESS', 'A1,A2,B1,B2']);
});

test('the job for a file with no key keeps its equal rows', async () => {
  const folder = temporaryFolder({ 'sales.csv': 'town,item\nRye,Tent\nRye,Tent\nEly,Lamp\n' });
  expect((await command(folder, ['add', 'sales.csv'])).stdout).toContain('No key.');
  const { status, rows } = await runJob(join(folder, 'jobs/sales.ts'));
  expect([status, rows.map(({ town }) => town).sort()]).toEqual(['SUCCESS', ['Ely', 'Rye', 'Rye']]);
});

describe('a nested list', () => {
  const withLists = (...lists: unknown[]) =>
    JSON.stringify(lists.map((programs, at) => ({ id: `C${at}`, programs })));

  test.each([
    ['has ids', withLists([{ id: 'a' }, { id: 'b' }], [{ id: 'a' }]), ['id']],
    [
      'is numbered',
      withLists(
        [
          { no: 1, fee: 5 },
          { no: 2, fee: 7 },
        ],
        [{ no: 1, fee: 9 }],
      ),
      ['no'],
    ],
    ['repeats an item', withLists([{ name: 'a' }, { name: 'a' }], []), undefined],
    ['differs only by amounts', withLists([{ fee: 5 }, { fee: 7 }], []), undefined],
    ['holds plain values', withLists(['a', 'b'], ['c']), undefined],
    ['is one object', withLists({ id: 'a', city: 'Rye' }, { id: 'b', city: 'Ely' }), undefined],
  ])('that %s', async (_, content, key) => {
    const { children, columns } = await sample(content);
    expect(children[0]?.key).toEqual(key);
    expect(columns.map(({ options }) => options.type)[1]).toBe(key ? undefined : 'json');
  });

  test('gets a child table in a job that runs, also where a row leaves it out', async () => {
    const programs = [
      { id: 'a', name: 'Art' },
      { id: 'b', name: 'Music' },
    ];
    const folder = temporaryFolder({
      'centres.json': withLists(programs, undefined, [programs[0]]),
    });
    const { stdout } = await command(folder, ['add', 'centres.json']);
    expect(stdout).toContain("The list 'programs' goes to the child table centres_programs.");
    const { status, children } = await runJob(join(folder, 'jobs/centres.ts'));
    expect(status).toBe('SUCCESS');
    expect(children).toEqual({
      centres_programs: [
        { centres_id: 'C0', id: 'a', name: 'Art' },
        { centres_id: 'C0', id: 'b', name: 'Music' },
        { centres_id: 'C2', id: 'a', name: 'Art' },
      ],
    });
  });
});

describeWithRealData('on files of the kinds that were misread', () => {
  test.each([
    ['backslash.csv', 42, { name: 'Doe, Sam', note: 'C:\\tmp' }],
    ['excel_equals.csv', 3, { code: '0050', price: 78.3 }],
    ['continued_sheet.xlsx', 10, { id: 'S10' }],
    ['dimensions_one_period.tsv', 5, { _2023: 13.1 }],
    ['fixed_width.txt', 4, { id: 'S02', name: 'Birch Weir', elev: 340 }],
    ['footnote_marks.html', 4, { area: 230, people: 88 }],
    ['footnote_marks.xlsx', 5, { year: 2023, visitors: 402 }],
    ['format_standard.xlsx', 4, { amount: 9.29 }],
    ['nameless_year.csv', 6, { column_1: 2010 }],
    ['sales_no_key.csv', 6, { item: 'Tent', cost: 138 }],
    ['thousands_spaces.csv', 6, { seats: 1340, price: 1250.75 }],
    ['three_header_rows.xlsx', 12, { year: 2010, kind_private_for_profit: 100 }],
    ['units_row.csv', 6, { id: 'S1', price: 4.5 }],
    ['filled_codes.xlsx', 5, { code: '1.2' }],
    ['merged_groups.xlsx', 5, { region: 'South', town: 'Dale' }],
    ['mixed_content.xml', 2, { title: 'Growth of E. coli in H2O at low heat' }],
    ['no_header.csv', 4, { column_1: 'T-101' }],
    ['notes_below.xlsx', 3, { area: 'East', _2020: 32 }],
    ['one_column.csv', 5, { tag: 'elm;wych' }],
    ['table_as.xls', 3, { 회사명: '나루식품 & 유통', 종목코드: '004560' }],
    ['taxi_zones.parquet', 263, { zone: 'Newark Airport' }],
    ['two_row_header.csv', 3, { geo_id: 'G01', p1_001n: 5120 }],
  ])('the job for %s stores the right rows', async (name, count, row) => {
    const { stdout } = await command(temporaryFolder(), [
      'add',
      realFile(`cases/${name}`),
      '--json',
    ]);
    const run = await runJob(JSON.parse(stdout).file);
    expect([run.status, run.rows.length]).toEqual(['SUCCESS', count]);
    expect(run.rows).toContainEqual(expect.objectContaining(row));
  });

  test.each([
    ['formula_zero.xlsx', 'never calculated'],
    ['width_grows.csv', '--skip'],
  ])('%s is refused with its cause', async (name, words) => {
    const { code, stderr } = await command(temporaryFolder(), ['add', realFile(`cases/${name}`)]);
    expect([code, stderr]).toEqual([1, expect.stringContaining(words)]);
  });
});
