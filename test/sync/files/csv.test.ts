import fc from 'fast-check';
import { encode } from 'iconv-lite';
import Papa from 'papaparse';
import { csv, type CsvOptions } from '../../../src/job/sources/file';
import { sourceProblems } from '../../../src/job/validation/source';
import { Unreadable } from '../../../src/sync/formats/contents';
import { csvParser } from '../../../src/sync/formats/csv/escapes';
import { CsvParser } from '../../../src/sync/formats/csv/parser';
import { LONGEST_ROW } from '../../../src/data/limits';
import { read, rowsOf, saved } from './read';

fc.configureGlobal({ seed: 20260304, numRuns: 300 });

const file = (content: string | Buffer, options?: CsvOptions) => csv(saved(content), options);
const CLEAN = 'id,name,size\n01,Ann,5\n02,Bo,7\n';
const ROWS = [
  { id: '01', name: 'Ann', size: '5' },
  { id: '02', name: 'Bo', size: '7' },
];
const many = (count: number) => Array.from({ length: count }, (_, at) => `${at},x,1\n`).join('');

test.each<[string, string | Buffer, CsvOptions?]>([
  ['semicolons', CLEAN.replaceAll(',', ';')],
  ['tabs', CLEAN.replaceAll(',', '\t')],
  ['bars', CLEAN.replaceAll(',', '|')],
  ['a delimiter of its own', CLEAN.replaceAll(',', '::'), { delimiter: '::' }],
  ['a space after each comma', CLEAN.replaceAll(',', ', ')],
  ['a sep= line', `sep=~\r\n${CLEAN.replaceAll(',', '~')}`],
  ['a byte order mark and quotes', `\ufeff${CLEAN.replace(/\w+/g, '"$&"')}`],
  ['single quotes', CLEAN.replace(/\w+/g, "'$&'"), { quote: "'" }],
  ['mixed line ends and no last one', 'id,name,size\r\n01,Ann,5\r02,Bo,7'],
  ['empty rows', '\n,,\nid,name,size\n\n01,Ann,5\n , ,\n02,Bo,7\n,,\n\n'],
  ['a title', `People\nExported 4 March, by Jo\n\n${CLEAN}`],
  ['a padded title', `People,,\n,,\n${CLEAN}`],
  ['a row of column numbers', `No.,,1\n${CLEAN}`],
  ['a title with a stray quote', `"People\n${CLEAN}`, { skip: 1 }],
  ['an empty first and last column', CLEAN.replace(/.+/g, ',$&,')],
  ['a delimiter after each row but the header', 'id,name,size\n01,Ann,5,\n02,Bo,7,\n'],
  ['the header again', 'id,name,size\n01,Ann,5\n\ufeffid,name,size\n02,Bo,7\n'],
  ['no header', '01,Ann,5\n02,Bo,7\n', { header: ['id', 'name', 'size'] }],
  ['a footer', `${CLEAN}Total,,12\nSource: "us\n`, { until: 'Total' }],
  ['codes written as formulas', CLEAN.replace('01', '="01"').replace('02', '"=""02"""')],
  ['labels under the header', CLEAN.replace('\n', '\nNumber,Given name,(kg)\n'), { labels: 1 }],
  ['a preamble of names and values', `Station,Rye\nHeight,12\nKeeper,Jo\nSince,1901\n\n${CLEAN}`],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le'), { encoding: 'utf-16le' }],
])('a file with %s gives the clean rows', async (_, content, options = {}) => {
  for (const expectedColumns of [[], [['ID'], ['Name']]]) {
    expect(await rowsOf(file(content, options), { expectedColumns })).toEqual(ROWS);
  }
});

test.each<[string, string, object[], CsvOptions?]>([
  [
    'decimal commas',
    'a;b\n1,5;2,5\n3,5;4,5',
    [
      { a: '1,5', b: '2,5' },
      { a: '3,5', b: '4,5' },
    ],
  ],
  ['tabs, and more commas', 'a,b,c\td\nx,y,z\t1', [{ 'a,b,c': 'x,y,z', d: '1' }]],
  ['one column', 'name\nAnn\n"Bo, Jr"', [{ name: 'Ann' }, { name: 'Bo, Jr' }]],
  [
    'repeated and nameless headers',
    ',a,a\n0,x,y',
    [{ 'column 1': '0', 'a (1)': 'x', 'a (2)': 'y' }],
  ],
  ['a quote inside a bare cell', 'a,b\n5" disk,3" nail', [{ a: '5" disk', b: '3" nail' }]],
  ['no quoting', 'a\tb\n"x\ty', [{ a: '"x', b: 'y' }], { quote: false }],
  ['an address on two lines', 'a,b\r\n1,"Elm St\r\nRye, NY"', [{ a: '1', b: 'Elm St\nRye, NY' }]],
  ['lines like rows in a cell', 'a,b\n1,"x\n2,y"', [{ a: '1', b: 'x\n2,y' }], { multiline: true }],
  ['short rows', 'a,b,c\n1,2', [{ a: '1', b: '2', c: '' }], { ragged: true }],
  ['a header in angle brackets', '<A>,<B>\n1,2', [{ '<A>': '1', '<B>': '2' }]],
  ['a replacement character of its own', 'a\n\ufffd', [{ a: '\ufffd' }]],
  ['one column and a stray semicolon', 'a\nx\ny;z\nw', [{ a: 'x' }, { a: 'y;z' }, { a: 'w' }]],
  ['one column of decimal commas', 'a\n1,5\n2,5', [{ a: '1,5' }, { a: '2,5' }]],
  ['a formula that is no plain text', 'a,b\n="x"&B2,1', [{ a: '="x"&B2', b: '1' }]],
  ['paths', 'a,b\nC:\\new,"D:\\"', [{ a: 'C:\\new', b: 'D:\\' }]],
  ['nothing', '', []],
  ['a header alone', 'a,b\n', []],
])('a file with %s is read', async (_, content, rows, options = {}) => {
  expect(await rowsOf(file(content, options))).toEqual(rows);
});

test('the expected columns find a header under a title as wide as itself', async () => {
  const source = file('Region,North\nid,name\na,b\n');
  expect(await rowsOf(source, { expectedColumns: [['id']] })).toEqual([{ id: 'a', name: 'b' }]);
});

test('rows are located by their true lines', async () => {
  const { places } = await read(file('Title\r\n\r\na,b\r\n1,"x\r\n\r\ny"\r\n\r\n2,z\r\n'));
  expect(places).toEqual(['line 4', 'line 8']);
});

test.each([
  ['a quote that never closes', '9,"Cy,1', /quoting: cell 2 is not closed/],
  ['doubled quotes around a cell', '9,""C,y"",1', /quoting: cell 2 goes on/],
  ['a cell too few', '9,1', /2 cells and the header 3.*`ragged/],
  ['a cell too many', '9,Cy,Jr,1', /4 cells and the header 3.*quoting/],
  ['a cell too many, the last one empty', '9,Cy,Jr,', /4 cells/],
])('a row with %s is refused, and the rest are read', async (_, line, reason) => {
  for (const last of ['02,Bo,7', '02,"Bo",7']) {
    const { rows, unreadable } = await read(file(`id,name,size\n01,Ann,5\n${line}\n${last}\n`));
    expect(rows).toEqual(ROWS);
    expect(unreadable).toEqual([
      { location: 'line 3', value: line, reason: expect.stringMatching(reason) },
    ]);
  }
});

test('the rows from one stray quote to the next are refused, and the rest are read', async () => {
  const lines = ['9,"Cy,1', '8,Di,1', '7,Ed",1'];
  const { rows, unreadable } = await read(
    file(`id,name,size\n01,Ann,5\n${lines.join('\n')}\n02,Bo,7`),
  );
  const reason = expect.stringMatching(/runs on to line 5.*`multiline/);
  expect(rows).toEqual(ROWS);
  expect(unreadable).toEqual(
    lines.map((value, at) => ({ location: `line ${at + 3}`, value, reason })),
  );
});

test('a last row of totals is refused until `until` says what it is', async () => {
  const content = `${CLEAN}Total,,12\n`;
  expect(await read(file(content))).toMatchObject({
    rows: ROWS,
    unreadable: [{ location: 'line 4', reason: expect.stringContaining('`until`') }],
  });
  expect(await rowsOf(file(content, { until: 'No footer' }))).toHaveLength(3);
  expect(await rowsOf(file(`${content}03,Cy,1`))).toHaveLength(4);
});

test('a late value under no name is refused, since its row may have shifted', async () => {
  const { unreadable } = await read(file(`a,b,c,\n${many(300).replaceAll('\n', ',\n')}1,x,y,2\n`));
  expect(unreadable).toMatchObject([
    { location: 'line 302', reason: expect.stringMatching(/Cell 4/) },
  ]);
});

test.each<[string, () => string | Buffer, RegExp, CsvOptions?]>([
  ['a login page', () => '<!DOCTYPE html><title>Sign in</title><p>a,b', /web page.*"Sign in a,b"/],
  [
    'an error in XML',
    () => '<Error><Code>NoSuchKey</Code></Error>',
    /in place of CSV: "NoSuchKey"/,
  ],
  ['an error in JSON', () => '{"error":"quota","code":4}', /in place of CSV.*quota/],
  ['an error in words', () => 'Too many requests, try later.', /no table.*Too many requests/],
  ['CP949 read as UTF-8', () => encode('이름\n닑다', 'cp949'), /not utf-8.*`encoding`/],
  [
    'bytes outside CP949',
    () => Buffer.from([97, 10, 0xff, 0xff]),
    /`encoding`/,
    { encoding: 'cp949' },
  ],
  ['UTF-8 read as windows-1252', () => 'a\nZoë', /is UTF-8.*off/, { encoding: 'windows-1252' }],
  ['UTF-8 read as CP949', () => '이름\n닑다', /is UTF-8.*off/, { encoding: 'cp949' }],
  ['a byte order mark of UTF-16', () => Buffer.from('\ufeffa', 'utf16le'), /be 'utf-16le'/],
  ['a PDF', () => '%PDF-1.7\n1 0 obj', /is a PDF/],
  ['bzip2', () => 'BZh91AY&SY..', /packed with bzip2/],
  ['Parquet', () => 'PAR1\x15\x04', /parquet\(\)/],
  ['UTF-16 read as UTF-8', () => Buffer.from(CLEAN, 'utf16le'), /`encoding`/],
  ['half a character at the end', () => Buffer.from('a\n가').subarray(0, -1), /cut off/],
  ['two likely delimiters', () => 'a,b;c\n1,2;3\n', /"," and ";".*`delimiter`/],
  ['broken quoting in the header', () => '"a"b,c\n1,2\n3,4\n', /header.*line 1.*quoting/],
  [
    '`until` matching a row',
    () => `a,b,c\nTotal SE,x,1\n${many(200)}`,
    /`until` matches line 2/,
    { until: /^Total/ },
  ],
  [
    'a row past the limit',
    () => `a,b\n1,2\n3,"${'x\n'.repeat(LONGEST_ROW / 1.9)}`,
    /line 3.*16 MiB.*quote/,
  ],
  ['too many cells', () => `a,b\n1,2\n${','.repeat(20_000)}\n`, /Line 3.*16,384/],
])('%s stops the run', async (_, content, reason, options = {}) => {
  expect((await read(file(content(), options))).error).toMatch(reason);
});

test('windows-1252 is read, though a pair of its bytes is UTF-8', async () => {
  const source = file(encode('a\nFuß“\nZoë', 'windows-1252'), { encoding: 'windows-1252' });
  expect(await rowsOf(source)).toEqual([{ a: 'Fuß“' }, { a: 'Zoë' }]);
});

describe('backslashes', () => {
  const ESCAPED = String.raw`id,name,note
1,"Doe\, Sam",C:\\tmp
2,"the \"Oak\" inn",\N
3,a\,b\
c,\\N\t\d
4,x,y
`;

  test('are escapes when `escape` says so', async () => {
    expect(await read(file(ESCAPED, { escape: '\\' }))).toMatchObject({
      rows: [
        { name: 'Doe, Sam', note: 'C:\\tmp' },
        { name: 'the "Oak" inn', note: '' },
        { name: 'a,b\nc', note: '\\N\t\\d' },
        { id: '4' },
      ],
      places: ['line 2', 'line 3', 'line 4', 'line 6'],
    });
  });

  test('that one row needs as escapes are not kept in another', async () => {
    expect((await read(file(ESCAPED))).error).toMatch(/line 3.*line 2.*`escape/);
    expect(await read(file(`${CLEAN}3,Doe\\, Sam,1\n`))).toMatchObject({
      rows: ROWS,
      unreadable: [{ reason: expect.stringContaining('`escape') }],
    });
  });

  test('give back any cells, wherever the chunks end', () => {
    const cell = fc.string({ unit: fc.constantFrom(...'aN😀🐀,"\\\n'), maxLength: 6 });
    const table = fc.array(fc.array(cell, { minLength: 1 }), { minLength: 1 });
    fc.assert(
      fc.property(table, fc.integer({ min: 1, max: 9 }), (rows, step) => {
        const lines = rows.map((row) => row.map((one) => one.replace(/[,"\\\n]/g, '\\$&')).join());
        const characters = [...`${lines.join('\n')}\n`];
        const found: unknown[] = [];
        const syntax = { delimiter: ',', quote: '"', escape: '\\', skip: 0, multiline: true };
        const parser = csvParser(syntax, (cells) => found.push(cells));
        while (characters.length > 0) parser.write(characters.splice(0, step).join(''));
        parser.end();
        expect(found).toEqual(rows);
      }),
    );
  });
});

test('long rows make short batches, which say how large they are', async () => {
  const { batches } = await read(file(`id,text\n${`1,${'x'.repeat(1_500_000)}\n`.repeat(6)}`));
  expect(batches.map(({ rows }) => rows.length)).toEqual([3, 3]);
  expect(batches[0]?.bytes).toBeGreaterThan(4_500_000);
});

test('CP949 is read beyond EUC-KR, across the borders of chunks', async () => {
  const rows = await rowsOf(
    file(encode(`ab\n${'닑다\n'.repeat(30_000)}`, 'cp949'), { encoding: 'cp949' }),
  );
  expect([rows.length, new Set(rows.map((row) => row.ab))]).toEqual([30_000, new Set(['닑다'])]);
});

test.each([
  ['a,b\n1.234,x', false],
  ['a;b\n1.234;x', true],
  ['a;b\n1.234;x\n12.5;y', false],
  ['a;b\n1.234;1.5', true],
  ['a\tb\n1.234\t2,5', true],
  ['a,b\n1.234,"2,50"', true],
])('in %j, that 1.234 may be grouped is %p', async (content, doubt) => {
  expect((await read(file(content))).batches[0]?.pointMayGroup).toBe(doubt);
});

function parse(text: string, step: number) {
  const entries: [string[] | Unreadable, number][] = [];
  const dialect = { delimiter: ',', quote: '"', skip: 0, multiline: true };
  const parser = new CsvParser(dialect, (entry, line) => entries.push([entry, line]));
  for (let at = 0; at < text.length; at += step) parser.write(text.slice(at, at + step));
  parser.end();
  return entries;
}
const awkward = fc.string({ unit: fc.constantFrom(...'a가 ,,""\n'), maxLength: 30 });
const steps = fc.integer({ min: 1, max: 9 });

test('whatever Papa Parse writes is read back, however it is cut into chunks', () => {
  fc.assert(
    fc.property(
      fc.array(fc.array(awkward, { minLength: 1 }), { minLength: 1 }),
      steps,
      (rows, step) => {
        const text = rows.map((row) => `${Papa.unparse([row])}\n`).join('');
        expect(parse(text, step).map(([cells]) => cells)).toEqual(rows);
      },
    ),
  );
});

test('in any text, each line is in a row or is refused, wherever the chunks end', () => {
  fc.assert(
    fc.property(fc.array(awkward), steps, (parts, step) => {
      const text = `${parts.join('')}\n`;
      const entries = parse(text, step);
      expect(entries).toEqual(parse(text, text.length));
      let next = 1;
      for (const [entry, line] of entries) {
        expect(line).toBe(next);
        next += entry instanceof Unreadable ? 1 : entry.join().split('\n').length;
      }
      expect(next).toBe(text.split('\n').length);
    }),
  );
});

test.each([
  [{ encoding: 'korean-ish' }, 'source.encoding: "korean-ish" is not an encoding'],
  [{ until: '' }, 'source.until: must be the start of a line'],
  [{ separator: ';' }, "unknown option 'separator'"],
])('the options %j are refused', (options, words) => {
  expect(sourceProblems(csv('a.csv', options)).join()).toContain(words);
});
