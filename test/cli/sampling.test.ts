import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { jobText } from '../../src/cli/add/job-text';
import { lastWordOf, Secrets } from '../../src/cli/add/secrets';
import { NativeGate } from '../../src/protocol/native-gate';
import { Redactor } from '../../src/support/secrets';
import { columnNames } from '../../src/sync/inspection/column-names';
import { guessColumn } from '../../src/sync/inspection/guess-column';
import { sampleSource } from '../../src/sync/inspection/sample';
import { temporaryFolder } from '../support/files';
import { httpServer } from '../support/http-server';

const sampleAt = (location: string, asked = {}) =>
  sampleSource({ location, options: {}, ...asked }, new NativeGate(), new Redactor());
const sample = (content: string | Buffer, asked = {}) =>
  sampleAt(join(temporaryFolder({ download: content }), 'download'), asked);

describe('a column', () => {
  const guess = (values: unknown[], name = 'value', commas = false) => {
    const { from, ...options } = guessColumn(name, name, values, commas).column.options;
    expect(from).toBe(name);
    return options;
  };

  test.each([
    [['1', '-20', ' 300 ', '', '0'], { type: 'integer' }],
    [['1', 'N/A', '3'], { type: 'integer', nulls: ['N/A'] }],
    [['1.5', '2', '1.234'], { type: 'number' }],
    [[1.234, 2], { type: 'number' }],
    [['1,234,567', '1,234'], { type: 'integer', decimal: '.' }],
    [['0.12345678901234567891'], { type: 'decimal' }],
    [[Buffer.from([0, 255])], { type: 'bytes' }],
    [['TRUE', 'false'], { type: 'boolean' }],
    [['2026-03-04'], { type: 'date' }],
    [['2026-03-04T05:06:07+09:00'], { type: 'timestamp' }],
    [[{ a: 1 }, [2], null], { type: 'json' }],
  ])('of %j is %j', (values, options) => expect(guess(values)).toEqual(options));

  test.each([
    [['010005', '12']],
    [['+8210123', '+331']],
    [['1234567890123456', '7']],
    [[12345678901234567890n, 7]],
    [['20210101', '20210102']],
    [['1,234', '5']],
    [['1.234', '5']],
    [['1,2', '3,4']],
    [['1.5', '1,5']],
    [['192.168.1.1']],
    [['03/04/2026']],
    [['2026-02-30']],
    [['2026-03-04 05:06:07']],
    [['2026-03-04T05:06:07.123456Z']],
    [['Y', 'N']],
    [['NA', 'DE']],
    [['1', 'two']],
    [[{ a: 1 }, 'plain']],
    [['', null]],
  ])('that is ambiguous stays text (%#)', (values) => expect(guess(values)).toEqual({}));

  test.each(['id', 'shop_id', 'zip', 'phone_number', '우편번호'])('named %s stays text', (name) =>
    expect(guess(['7', '120'], name)).toEqual({}),
  );

  test('has decimal commas in a file that shows them', () => {
    expect(guess(['2.124,30', '7'], 'area', true)).toEqual({ type: 'number', decimal: ',' });
  });

  test('gets a name that every store takes, and no other has', () => {
    const long = '가'.repeat(30);
    expect(
      columnNames(['Shop ID', 'shopId', '1960', '%', '__proto__', 'freshet_x', long, `${long}!`]),
    ).toEqual([
      ...['shop_id', 'shop_id_2', '_1960', 'column_4', 'proto', '_freshet_x'],
      ...['가'.repeat(19), `${'가'.repeat(19)}_2`],
    ]);
  });
});

describe('the key', () => {
  test.each([
    ['an id before a name', 'name,id\na,1\nb,2', ['id']],
    ['never an amount', 'price,city,name\n5,x,a\n7,x,b\n9,y,a', ['city', 'name']],
    ['with a year', 'land,year,people\nkr,2020,5\nkr,2021,6\nde,2020,7', ['land', 'year']],
    ['never a column with a gap', 'id,name\n1,a\n,b', ['name']],
    ['two ids before a lucky column', 'a_id,b_id,note\n1,1,x\n1,2,y\n2,1,z', ['a_id', 'b_id']],
  ])('is %s', async (_, text, key) => {
    expect(await sample(text)).toMatchObject({ key, duplicates: 0, whole: true });
  });

  test('is not made up', async () => {
    expect((await sample('kind,price\na,1.5\na,2.5\nb,3.5')).key).toEqual([]);
  });

  test('tells of repeats, and of a sample that stopped short', async () => {
    expect(await sample('id,a\n1,x\n1,x\n2,y')).toMatchObject({ key: ['id'], duplicates: 1 });
    const text = 'City,n\nx,1\nx,2\ny,3\nz,4';
    const found = await sample(text, { key: ['city'], mostRows: 3 });
    expect(found).toMatchObject({ key: ['city'], duplicates: 1, rows: 3, whole: false });
    await expect(sample(text, { key: ['town'] })).rejects.toThrow(
      "no column 'town'. They are City",
    );
  });
});

describe('the reader', () => {
  test.each([
    ['csv', undefined, 'A title\n\nid;n\na;1\nb;2\n'],
    ['csv', undefined, gzipSync('[id],n\na,1\nb,2\n')],
    ['ndjson', undefined, '{"id":"a"}\n{"id":"b"}\n'],
    ['json', undefined, '[{"id":"a","tags":[{},{},{},{}]},{"id":"b"}]'],
    ['json', 'd.rows', '{"cols":[{"x":1}],"d":{"rows":[{"id":"a"},{"id":"b"}]}}'],
    ['json', '1', '[{"pages":1},[{"id":"a"},{"id":"b"}]]'],
    ['xml', 'b', '<r><h><v>1</v></h><b id="a"><t k="1"/><t k="2"/><t k="3"/></b><b id="b"/></r>'],
  ])('is %s with items %s', async (reader, items, content) => {
    const found = await sample(content);
    expect([found.reader, found.options.items, found.rows]).toEqual([reader, items, 2]);
  });

  test.each([
    ['', /no rows|empty/],
    ['id,name\n', /no rows/],
    ['<html><body>Sign in</body></html>', /web page/],
    [Buffer.from('id\n\xb0\xa1\n', 'latin1'), /`encoding`/],
  ])('refuses %j', (content, words) => expect(sample(content)).rejects.toThrow(words));

  test('is dataGoKr for an address with a service key', async () => {
    const { url } = await httpServer(({ query: { pageNo } }) => {
      const body = { items: { item: [{ id: pageNo }] }, totalCount: 2 };
      return { response: { header: { resultCode: '00' }, body } };
    });
    const found = await sampleAt(`${url}/?serviceKey=abcdefgh&pageNo=1&numOfRows=1`);
    expect(found).toMatchObject({ reader: 'dataGoKr', rows: 2 });
  });
});

describe('secrets', () => {
  const KEY = 'Zx9Qw8Er7Ty6Ui5Op4As3Df2';

  test.each([
    [`https://example.org/a.csv?api_key=hunter2&year=2026`, 'hunter2'],
    [`https://me:hunter2@example.org/a.csv`, 'hunter2'],
    [`https://hunter2@example.org/a.csv`, 'hunter2'],
    [`https://example.org/a?k=${KEY}%2B%3D`, KEY],
    [`https://example.org/${KEY}/json/shops`, KEY],
    [`https://example.org/feeds/${KEY}.csv`, KEY],
  ])('of %s stay out of the file and its name', async (text, secret) => {
    const secrets = new Secrets('SHOPS', { SHOPS_KEY: 'another' });
    const location = secrets.inUrl(new URL(text));
    const plan = { table: 't', schedule: '1d', location, options: {} };
    const code = jobText({ ...plan, sample: await sample('id\n1\n2') });
    expect(code + lastWordOf(new URL(text))).not.toContain(secret);
    const literal = /csv\((`.*`)\)/.exec(code)?.[1];
    const env = Object.fromEntries(secrets.added);
    expect(new Function('process', `return ${literal}`)({ env })).toBe(text);
    expect(env).not.toHaveProperty('SHOPS_KEY');
  });

  test('are not seen in ordinary words', () => {
    const secrets = new Secrets('SHOPS', {});
    const name = encodeURIComponent('전국도서관표준데이터');
    secrets.inUrl(new URL(`https://example.org/${name}/hospital_general_info_2026.csv?year=2026`));
    expect(secrets.added.size).toBe(0);
  });
});
