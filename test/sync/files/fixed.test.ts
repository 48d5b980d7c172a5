import { join } from 'node:path';
import { encode } from 'iconv-lite';
import { fixed, type FixedOptions } from '../../../src/job/sources/file';
import { sourceProblems } from '../../../src/job/validation/source';
import { NativeGate } from '../../../src/protocol/native-gate';
import { Redactor } from '../../../src/support/secrets';
import { sampleSource } from '../../../src/sync/inspection/sample';
import { directory, read, rowsOf, saved } from './read';

const HEADER = 'CODE  PLACE         DEPTH\n';
const BODY = 'W1    Ash Pool         12\nW2    Elm Weir        340\nW3    Old Mill Race     7\n';
const ROWS = ['W1,Ash Pool,12', 'W2,Elm Weir,340', 'W3,Old Mill Race,7'];
const file = (content: string | Buffer, options: Partial<FixedOptions> = {}) =>
  fixed(saved(content), { widths: [6, 14, 5], ...options });
const joined = (rows: object[]) => rows.map((row) => Object.values(row).join());

test.each<[string, string, Partial<FixedOptions>?]>([
  ['nothing else', HEADER + BODY],
  ['CRLF, padding and no last line end', (HEADER + BODY).replaceAll('\n', '   \r\n').trimEnd()],
  ['comments', `# Wells, by depth\n#\n# CODE is ours\n${HEADER}${BODY}`],
  ['a title', `All the wells of the county\n\n${HEADER}${BODY}`],
  ['an underline', `${HEADER}----- ------------- -----\n${BODY}`],
  [
    'an underline that `labels` counts',
    `${HEADER}----- ------------- -----\n${BODY}`,
    { labels: 1 },
  ],
  ['a header on each page', HEADER + BODY.replace('W3', `\f${HEADER}W3`)],
  ['no header', `# Wells\n${BODY}`, { header: ['CODE', 'PLACE', 'DEPTH'] }],
  ['a note', `${HEADER}${BODY}\nDepths were measured in spring.\n`, { until: 'Depths' }],
])('a file with %s gives the rows', async (_, content, options = {}) => {
  for (const expectedColumns of [[], [['code'], ['depth']]]) {
    expect(joined(await rowsOf(file(content, options), { expectedColumns }))).toEqual(ROWS);
  }
});

test.each([
  ['a value that fills its column', 'W4    Long Acre Pond12345', 'W4,Long Acre Pond,12345'],
  ['an empty cell', 'W4                      3', 'W4,,3'],
  ['a last value that is longer than the others', 'W4    Fir           1234567', 'W4,Fir,1234567'],
])('a row with %s is read', async (_, line, row) => {
  expect(joined(await rowsOf(file(`${HEADER}${BODY}${line}\n`)))).toEqual([...ROWS, row]);
});

test.each([
  ['text that pushes the rest along', 'W4    Long Acre Fishpond    9'],
  ['a whole word in the next column', 'W4    Long Acre Old Pond    9'],
  ['a figure that grows into the column before', 'W4    Fir         1234567'],
  ['a further column', 'W4    Fir              12   dry'],
])('a row with %s is rejected, and the rest are read', async (_, line) => {
  const { rows, unreadable } = await read(file(`${HEADER}${BODY}${line}\n`));
  expect(joined(rows)).toEqual(ROWS);
  expect(unreadable).toEqual([
    { location: 'line 5', value: line, reason: expect.stringContaining('`widths`') },
  ]);
});

test('values may touch in every row', async () => {
  const source = file('20260304A0012\n20260305B0340\n', {
    widths: [8, 1, 4],
    header: ['day', 'kind', 'n'],
  });
  expect(joined(await rowsOf(source))).toEqual(['20260304,A,0012', '20260305,B,0340']);
});

const KOREAN = 'id  name      n\nA1  서울시    5\nA2  부산      6\nA3  Jeju      7\n';

test.each<[string | Buffer, Partial<FixedOptions>, string]>([
  [encode(KOREAN, 'cp949'), { count: 'bytes', encoding: 'cp949' }, 'A1,서울시,5'],
  [KOREAN, { count: 'display' }, 'A1,서울시,5'],
  ['id  name      n\nA1  🙂🙂🙂🙂🙂🙂🙂🙂🙂 5\n', {}, `A1,${'🙂'.repeat(9)},5`],
])('widths count what `count` says (%#)', async (content, options, first) => {
  expect(joined(await rowsOf(file(content, { widths: [4, 10, 1], ...options })))[0]).toBe(first);
});

test('an error in its place stops the run, and so do options that disagree', async () => {
  expect((await read(file('{"error":"quota"}'))).error).toMatch(/JSON came in place of fixed/);
  expect((await read(file('Too many requests, try later.'))).error).toMatch(/no table/);
  expect(sourceProblems(file('', { header: ['a'] })).join()).toMatch(/one name for each/);
  expect(sourceProblems(fixed('a.txt', {} as FixedOptions)).join()).toMatch(/widths/);
});

describe('add', () => {
  const sample = (content: string, options = {}) =>
    sampleSource(
      { location: join(directory, saved(content)), options },
      new NativeGate(),
      new Redactor(),
    );
  const NAMES = 'CODE,PLACE,DEPTH';

  test.each([
    ['a header', HEADER + BODY, NAMES],
    ['comments', `# Wells, by depth\n# of 4 March\n${HEADER}${BODY}`, NAMES],
    [
      'its header in a comment',
      `# Wells of ours, by depth\n# code place depth\n${BODY}`,
      'code,place,depth',
    ],
    ['no header', BODY, 'column 1,column 2,column 3'],
    [
      'words that line up by chance',
      HEADER + BODY.replace('Old Mill Race', 'Old Mill     '),
      NAMES,
    ],
    [
      'a name of two words',
      HEADER.replace('PLACE     ', 'PLACE NAME') + BODY,
      'CODE,PLACE NAME,DEPTH',
    ],
    ['commas in every row', HEADER + BODY.replace(/(?<=^.{9}) /gm, ','), NAMES],
    [
      'a title and totals',
      `WELLS OF THE COUNTY    PAGE 1\nAs measured in spring\n\n${HEADER}${BODY}${'-'.repeat(25)}\nTotal                 359\n`,
      NAMES,
    ],
  ])('finds the columns of a file with %s', async (_, content, names) => {
    const { reader, rows, columns, unreadable } = await sample(content);
    expect([reader, rows, unreadable.count]).toEqual(['fixed', 3, 0]);
    expect(columns.map(({ options }) => options.from).join()).toBe(names);
    expect(columns[2]?.options.type).toBe('integer');
  });

  test('finds what the widths count', async () => {
    expect((await sample(KOREAN)).options).toMatchObject({ count: 'display' });
  });

  test.each([
    ['name\nAnn Lee\nBob Ray\nCyd Fox', 1],
    ['Street address\n12 Main St\n14 Elm Rd\n9 Oak Ave', 1],
    ['id,name,n\n1,ANN   LEE,5\n2,BOB   RAY,6\n3,CYD   FOX,7', 3],
    ['# Wells\nid name depth\nW1 Ash 12\nW2 Birchwood 340\nW3 Elm 7', 3],
  ])('takes %j for CSV', async (content, width) => {
    expect(await sample(content)).toMatchObject({
      reader: 'csv',
      rows: 3,
      columns: { length: width },
    });
  });

  test("doesn't make one column of several that don't line up", async () => {
    const content =
      'id  name  depth\nW1  Ash Pool Upper  12\nW22222  Birch  340\nW333  Elmwood Park  7';
    await expect(sample(content)).rejects.toThrow(/--widths/);
  });
});
