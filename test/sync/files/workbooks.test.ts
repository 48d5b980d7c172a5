// Binary and OpenDocument workbooks, and what all three formats share.
import { gzipSync } from 'node:zlib';
import { CellError } from '../../../src/data/columns/value';
import { xlsx } from '../../../src/job/sources/file';
import { markRemover } from '../../../src/sync/formats/footnote-marks';
import { describeWithRealData, realFile } from '../../support/files';
import { container, double, label, long, number, record, recordsOf } from './other-workbooks';
import { ods, odsCell, odsRow, odsRowsOf, unicode, wide, words, xls } from './other-workbooks';
import { read, rowsOf, saved } from './read';
import { row, sheetOf, text, workbook } from './workbook';

const UNCALCULATED = new CellError('#UNCALCULATED');
const mapped = <Rows>(sheets: Record<string, string>, rowsOf: (csv: string) => Rows) =>
  Object.fromEntries(Object.entries(sheets).map(([name, csv]) => [name, rowsOf(csv)]));

describe.each<[string, (sheets: Record<string, string>) => Buffer]>([
  ['.xlsx', (sheets) => workbook(mapped(sheets, sheetOf))],
  ['.xls', (sheets) => xls(mapped(sheets, recordsOf))],
  ['.ods', (sheets) => ods(mapped(sheets, odsRowsOf))],
])('in %s', (_, bookOf) => {
  const CONTINUED = {
    hidden: 'id,n\nh,9',
    One: 'Shops\nid,n\na,1\nb,2',
    About: 'Made by,us\nin,May',
    Two: 'n,ID\n3,c',
    Blank: 'id,n',
  };
  const path = saved(bookOf(CONTINUED));
  const ids = async (sheet: string | number | (string | number)[]) =>
    (await rowsOf(xlsx(path, { sheet }))).map(({ id }) => id).join();

  test('a table that goes on in another sheet stops the run, until `sheet` says which to read', async () => {
    for (const expectedColumns of [[], [['id']]]) {
      const { error } = await read(xlsx(path), { expectedColumns });
      expect(error).toMatch(/"One", "Two" have the same header.*`sheet`/);
    }
    const chosen = [await ids('One'), await ids(['One', 4]), await ids('*'), await ids(1)];
    expect(chosen).toEqual(['a,b', 'a,b,c', 'a,b,c', 'h']);
  });

  test('so does one that goes on without its header', async () => {
    const { One, About } = CONTINUED;
    const book = saved(bookOf({ One, Two: 'c,3\nd,4', About }));
    for (const expectedColumns of [[], [['id']]]) {
      const { error } = await read(xlsx(book), { expectedColumns });
      expect(error).toMatch(/"One" seems to go on in "Two".*`sheet`/);
    }
    for (const options of [{ sheet: '*' }, { sheet: [1, 2], skip: 1 }]) {
      const rows = await rowsOf(xlsx(book, options));
      expect(rows.map(({ id, n }) => `${id}${n}`).join()).toBe('a1,b2,c3,d4');
    }
    const bare = saved(bookOf({ One: 'a,1\nb,2', Two: 'c,3' }));
    expect((await read(xlsx(bare, { header: ['id', 'n'] }))).error).toMatch(/go on in "Two"/);
  });

  test('each row of several sheets is located in its own', async () => {
    const { places } = await read(xlsx(path, { sheet: ['One', 'Two'] }));
    expect(places).toEqual(['sheet "One", row 3', 'sheet "One", row 4', 'sheet "Two", row 2']);
  });

  test('a listed sheet with other columns stops the run', async () => {
    const { error } = await read(xlsx(path, { sheet: ['One', 'About'] }));
    expect(error).toMatch(/sheet "About".*Made by, us.*id, n/);
  });

  test('other sheets raise no alarm, and a packed workbook is read', async () => {
    const { One, About, Blank, hidden } = CONTINUED;
    const packed = saved(gzipSync(bookOf({ hidden, One, About, Blank })));
    expect(await rowsOf(xlsx(packed))).toHaveLength(2);
  });
});

describe('raised text', () => {
  const joined = (marked: string, expected: string[][] = []) =>
    markRemover(expected)(
      marked.split('^').map((text, at) => ({ text, setting: at % 2 === 1 ? 'raised' : 'plain' })),
    );

  // prettier-ignore
  test.each([
    ['402^1', '402'], ['402 ^2,3', '402'], ['4.5^a)', '4.5'], ['12^e', '12'], ['7^[note 4]', '7'], ['10^1', '10'],
    ['^r^1,200', '1,200'], ['^2', ''], ['Alder^1', 'Alder'], ['Alder^b^ (town)', 'Alder (town)'], ['Area, km^2^^4', 'Area, km2'],
    ['4^1^5', '4; 5'], ['5 × 10^6', '5 × 10⁶'], ['$4^99', '$4⁹⁹'], ['4.^99', '4.99'], ['R^2', 'R2'], ['s^-1', 's-1'],
    ['1^st^ Avenue', '1st Avenue'], ['20^e^ siècle', '20e siècle'], ['^14^C', '14C'], ['^1^ Provisional', '1 Provisional'],
  ])('in %s gives %j', (marked, plain) => expect(joined(marked)).toBe(plain));

  test('stays in a name by which the job knows a column', () => {
    expect(joined('People^1', [['people1']])).toBe('People1');
  });

  test('is found in the shared and the inline strings of .xlsx', async () => {
    const runs = '<r><t>402</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>1</t></r>';
    const cells = ['<c t="s"><v>0</v></c>', `<c t="inlineStr"><is>${runs}</is></c>`, text('7')];
    const book = workbook({ s: sheetOf('a,b,c') + row(...cells) }, { strings: `<si>${runs}</si>` });
    expect(await rowsOf(xlsx(saved(book)))).toEqual([{ a: '402', b: '402', c: '7' }]);
  });
});

test('a figure that is struck out does not run into the next, in any workbook', async () => {
  const runs = '<r><rPr><strike/></rPr><t>350</t></r><r><t> 400</t></r>';
  const fonts = [0, 8].map((flags) => record(0x31, words(200, flags, 0, 400, 0)));
  const rich = record(0xd6, words(1, 1, 0), unicode('350 400'), words(2, 0, 1, 3, 0));
  const span = '<text:p><text:span text:style-name="struck">350</text:span> 400</text:p>';
  const books = [
    workbook({ s: sheetOf('id,n') + row(text('a'), `<c t="inlineStr"><is>${runs}</is></c>`) }),
    xls({ s: [...recordsOf('id,n\na'), rich] }, fonts),
    ods({
      s: odsRowsOf('id,n') + odsRow(odsCell('a') + `<table:table-cell>${span}</table:table-cell>`),
    }),
  ];
  for (const book of books)
    expect(await rowsOf(xlsx(saved(book)))).toEqual([{ id: 'a', n: '350; 400' }]);
});

describe('a binary workbook', () => {
  async function valueOf(records: Buffer[], globals: Buffer[] = []) {
    const book = xls({ s: [...recordsOf('id,value\na'), ...records] }, globals);
    return (await rowsOf(xlsx(saved(book))))[0].value;
  }
  const at = words(1, 1, 0);
  const formula = (result: Buffer, flags = 0, tokens = Buffer.of(0x1e, 1, 0), place = at) =>
    record(0x06, place, result, words(flags, 0, 0, tokens.length), tokens);
  const special = (kind: number, value = 0) => words(kind, value, 0, 0xffff);

  test.each<[string, Buffer[], unknown]>([
    ['a double', [number(1, 1, 0.1 + 0.2)], 0.3],
    ['a date', [number(1, 1, 46085, 1)], '2026-03-04'],
    ['a packed whole number', [record(0x27e, at, long((-7 << 2) | 2))], -7],
    ['packed hundredths', [record(0x27e, at, long((1234 << 2) | 3))], 12.34],
    ['a packed double', [record(0x27e, at, long(0x3ff80000))], 1.5],
    ['a run of numbers', [record(0xbd, words(1, 0, 0), long(6), words(0), long(10), words(1))], 2],
    ['a boolean', [record(0x205, at, Buffer.of(1, 0))], true],
    ['an error', [record(0x205, at, Buffer.of(0x2a, 1))], new CellError('#N/A')],
    ["a formula's number", [formula(double(5), 2)], 5],
    ["a formula's zero", [formula(double(0))], 0],
    ["a formula's text", [formula(special(0)), record(0x207, unicode('닑\r\n'))], '닑\n'],
    ["a formula's error", [formula(special(2, 7))], new CellError('#DIV/0!')],
    ["a formula's own empty text", [formula(special(3), 0, Buffer.of(0x17, 0, 0))], ''],
    ['a zero that waits to be calculated', [formula(double(0), 2)], UNCALCULATED],
    ['a sum that was saved as empty', [formula(special(3))], UNCALCULATED],
    [
      'a zero beside a result',
      [formula(double(0), 2), formula(double(1), 2, undefined, words(1, 0, 0))],
      0,
    ],
    [
      'a chart beside it',
      [number(1, 1, 4), record(0x809, words(0x600, 0x20)), number(1, 1, 9), record(0x0a)],
      4,
    ],
  ])('gives %s', async (_, records, value) => expect(await valueOf(records)).toEqual(value));

  test('counts dates from 1904 if it says so, and has formats of its own', async () => {
    expect(await valueOf([number(1, 1, 44623, 1)], [record(0x22, words(1))])).toBe('2026-03-04');
    const zip = [record(0x41e, words(164), unicode('00000')), record(0xe0, words(0, 164))];
    expect(await valueOf([number(1, 1, 2138, 2)], zip)).toBe('02138');
  });

  test('has shared strings that go on over records, and lose their footnote marks', async () => {
    const fonts = [0, 0, 0, 0, 1].map((raised) => record(0x31, words(0, 0, 0, 0, raised)));
    const strings = [
      record(0xfc, long(2), long(2), words(4), Buffer.of(12), words(1), long(3), Buffer.from('Zo')),
      record(0x3c, Buffer.of(1), wide('닑1'), words(3)),
      record(0x3c, words(5), Buffer.alloc(3), unicode('next')),
    ];
    const shared = (index: number) =>
      valueOf([record(0xfd, at, long(index))], [...fonts, ...strings]);
    expect([await shared(0), await shared(1)]).toEqual(['Zo닑', 'next']);
  });

  test('may have its cells in any order, and merged', async () => {
    const cells = recordsOf('region,town\nNorth,Ash\n,Elm\nSouth,Oak').reverse();
    const book = xls({ s: [...cells, record(0xe5, words(1, 1, 2, 0, 0))] });
    expect((await rowsOf(xlsx(saved(book)))).map(Object.values).join(' ')).toBe(
      'North,Ash North,Elm South,Oak',
    );
  });

  test('of Excel 95 has text in its code page', async () => {
    const cell = (row: number, bytes: Buffer) =>
      record(0x204, words(row, 0, 0, bytes.length), bytes);
    const cells = [cell(0, Buffer.from('a')), cell(1, Buffer.of(0xb0, 0xa1))];
    const book = xls({ s: cells }, [record(0x42, words(949))], 0x500);
    expect(await rowsOf(xlsx(saved(book)))).toEqual([{ a: '가' }]);
  });
});

describe('an OpenDocument', () => {
  const float = (value: string, more = '') =>
    `office:value-type="float" office:value="${value}" ${more}`;
  const FORMULA = 'table:formula="of:=1/0"';

  test.each([
    [odsCell('1 234,50 €', float('1234.5')), 1234.5],
    [odsCell('02138', float('2138')), '02138'],
    [odsCell('0.3', float('0.30000000000000004')), 0.3],
    [odsCell('9E15', float('9007199254740993')), 9007199254740993n],
    [odsCell('15%', 'office:value-type="percentage" office:value="0.15"'), 0.15],
    [
      odsCell('4.3.', 'office:value-type="date" office:date-value="2026-03-04T00:00:00"'),
      '2026-03-04',
    ],
    [odsCell('', 'office:value-type="time" office:time-value="PT36H05M07.5S"'), '36:05:07.500'],
    [odsCell('NEIN', 'office:value-type="boolean" office:boolean-value="false"'), false],
    [odsCell('#DIV/0!', float('0', FORMULA)), new CellError('#DIV/0!')],
    [odsCell('0', float('0', FORMULA)), 0],
    [`<table:table-cell ${FORMULA}/>`, UNCALCULATED],
    [odsCell('a<text:s text:c="2"/>b</text:p>\n <text:p>c<text:tab/>'), 'a  b\nc\t'],
    [odsCell('402<text:span text:style-name="up">1</text:span>'), '402'],
    [
      odsCell('x').replace(
        '<text:p>',
        '<office:annotation><text:p>Hm</text:p></office:annotation>$&',
      ),
      'x',
    ],
  ])('gives for %s the value %p', async (cell, value) => {
    const book = ods({ s: odsRowsOf('id,value') + odsRow(odsCell('a') + cell) });
    expect((await rowsOf(xlsx(saved(book))))[0].value).toEqual(value);
  });

  test('has rows and cells that are repeated, merged or covered', async () => {
    const blank = '<table:table-cell table:number-columns-repeated="16000"/>';
    const rows = [
      odsRowsOf('a,b,c'),
      odsRow(
        odsCell('x', 'table:number-columns-repeated="3"') + blank,
        'table:number-rows-repeated="2"',
      ),
      odsRow(blank, 'table:number-rows-repeated="3"'),
      odsRow(odsCell('N', 'table:number-rows-spanned="2"') + odsCell('1') + odsCell('2')),
      odsRow(odsCell('under').replaceAll(':table-cell', ':covered-table-cell') + odsCell('3')),
      odsRow(blank, 'table:number-rows-repeated="1048000"'),
    ];
    const found = await read(xlsx(saved(ods({ s: rows.join('') }))));
    expect(found.rows.map(Object.values).join(' ')).toBe('x,x,x x,x,x N,1,2 N,3,');
    expect(found.places).toEqual(['row 2', 'row 3', 'row 7', 'row 8']);
  });

  test('has sheets that start and end anywhere in the chunks that it unpacks in', async () => {
    const sheets = Array.from({ length: 40 }, (_, at) => [
      `가 >${at}`,
      odsRowsOf(`id,v\n${at + 1},${'닑'.repeat(at * 97 + 1)}`),
    ]);
    const rows = await rowsOf(xlsx(saved(ods(Object.fromEntries(sheets))), { sheet: '*' }));
    expect(rows.map(({ id, v }) => (v.length - 1) / 97 + 1 - id)).toEqual(Array(40).fill(0));
  });
});

const large = xls({ s: Array.from({ length: 900 }, (_, at) => label(at, 0, 'text')) });

/** Each sector from this one on names itself as its successor. */
function circular(from: number): Buffer {
  const book = Buffer.from(large);
  const table = 512 * (book.readInt32LE(76) + 1);
  for (let at = from; at < 128; at++) book.writeInt32LE(at, table + at * 4);
  return book;
}

test.each([
  ['an .xls whose directory runs in a circle', circular(0), /damaged/],
  ['an .xls whose cells run in a circle', circular(20), /damaged/],
  ['an .xls that is cut off', large.subarray(0, -2000), /cut off/],
  ['an .xls past the limit', Buffer.concat([large], 128 * 2 ** 20 + 1), /128 MiB/],
  ['an .xls with a password', xls({}, [record(0x2f)]), /password/],
  ['an .xlsx with a password', container('EncryptedPackage', Buffer.alloc(9)), /password/],
  ['a Word document', container('WordDocument', Buffer.alloc(9)), /no workbook/],
  ['a sheet of Excel 4', record(0x409, words(0, 0x10, 0)), /Excel 4/],
  [
    'an .ods with a password',
    ods({}, { 'META-INF/manifest.xml': '<m:encryption-data/>' }),
    /password/,
  ],
  ['a text of OpenDocument', ods({}, { mimetype: 'opendocument.text' }), /no spreadsheet/],
  [
    'a row that is repeated without end',
    ods({ s: odsRow(odsCell('x'), 'table:number-rows-repeated="99999999"') }),
    /limit of 20,000,000/,
  ],
  ['spaces without end', ods({ s: odsRow(odsCell('<text:s text:c="999999999"/>')) }), /16 MiB/],
])('%s stops the run', async (_, content, reason) => {
  expect((await read(xlsx(saved(content)))).error).toMatch(reason);
});

describeWithRealData('as Excel and LibreOffice saved it', () => {
  test.each([
    ['date.xls', ['2021-01-01', 15]],
    ['date_1904.xls', ['2021-01-01', 15]],
    ['date.ods', ['2021-01-01', 15]],
    ['any_sheets.xls', [1, 2]],
    ['any_sheets.ods', [1, 2]],
    ['special_cells.ods', ['Split\nLine', '']],
    ['with-annotation.ods', ['cell a.1', '']],
  ])('%s starts with %j', async (name, cells) => {
    const source = xlsx(realFile(`workbooks/${name}`), { header: ['a', 'b'], until: false });
    expect(Object.values((await rowsOf(source))[0])).toEqual(cells);
  });
});
