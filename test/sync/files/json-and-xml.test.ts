import { join } from 'node:path';
import fc from 'fast-check';
import { json, ndjson, xml } from '../../../src/job/sources/file';
import { jsonText } from '../../../src/data/columns/json-text';
import { ExactNumber } from '../../../src/data/columns/exact-number';
import { parseJson } from '../../../src/data/columns/json';
import { LONGEST_ROW } from '../../../src/data/limits';
import { parseXml } from '../../../src/sync/formats/xml';
import { runJob } from '../../../src/testing';
import { temporaryFolder } from '../../support/files';
import { httpServer } from '../../support/http-server';
import { read, rowsOf, saved } from './read';

fc.configureGlobal({ seed: 20260304, numRuns: 200 });

const BUILDERS = { json, ndjson, xml };
type Kind = keyof typeof BUILDERS;
const file = (kind: Kind, content: string, items?: string) =>
  BUILDERS[kind](saved(content), { items });

test.each([
  ['9007199254740991', 9007199254740991],
  ['9007199254740993', 9007199254740993n],
  ['-12345678901234567890123', -12345678901234567890123n],
  ['0.10000000000000001', 0.1],
  ['1.500000000000000000000', 1.5],
  ['0.12345678901234567891', new ExactNumber('0.12345678901234567891')],
  ['9007199254740993.0', new ExactNumber('9007199254740993.0')],
  ['1e400', new ExactNumber('1e400')],
  ['"9007199254740993"', '9007199254740993'],
])('the JSON %s loses no digit', async (text, value) => {
  expect(parseJson(text)).toEqual(value);
  expect(await rowsOf(file('json', `[{"id":${text}}]`))).toEqual([{ id: value }]);
  expect(await rowsOf(file('ndjson', `{"id":${text}}`))).toEqual([{ id: value }]);
});

test.each([
  'json(url)',
  "ndjson(url + '/lines')",
  'http(url, { paging: false })',
  '({ fetch }) => fetch(url)',
])('from %s, a `decimal` column has every digit, and changes no other', async (source) => {
  const tenth = '0.10000000000000001';
  const row = `{"id":1,"price":90071992547409.91,"note":${tenth},"doc":[${tenth}],"none":${tenth}}`;
  const { url } = await httpServer(({ url }) => (String(url).endsWith('lines') ? row : `[${row}]`));
  const folder = temporaryFolder({
    'job.ts': `import { defineJob, http, json, ndjson, table } from 'freshet';
      const url = '${url}';
      const columns = { id: {}, price: { type: 'decimal' }, note: {}, doc: { type: 'json' }, none: { nulls: ['0.1'] } };
      export default defineJob({ source: ${source}, target: table('t', { key: 'id', columns }) });`,
  });
  expect((await runJob(join(folder, 'job.ts'))).rows).toEqual([
    { id: '1', price: '90071992547409.91', note: '0.1', doc: [0.1], none: null },
  ]);
});

test('any JSON is read as JSON.parse reads it, and any integer beside it exactly', () => {
  fc.assert(
    fc.property(fc.json({ stringUnit: 'binary' }), fc.bigInt(2n ** 53n, 2n ** 99n), (text, id) => {
      const [value, exact] = parseJson(`[${text},${id}]`) as unknown[];
      expect(exact).toBe(id);
      expect(jsonText(value)).toBe(jsonText(JSON.parse(text)));
    }),
  );
});

// prettier-ignore
test.each<[Kind, string, string | undefined, object[]]>([
  ['json', '\ufeff [{"a":1,"b":{"c":[2]}}, {"a":2}]\r\n', undefined, [{ a: 1, b: { c: [2] } }, { a: 2 }]],
  ['json', '{"x":{"data":[1]},"k":"data","data":[{"data":[{}]}],"z":[3]}', 'data', [{ data: [{}] }]],
  ['json', '[{"page":1},[{"a":1}]]', '1', [{ a: 1 }]],
  ['json', '{"items":{"item":{"a":1,"b":[2]}}}', 'items.item', [{ a: 1, b: [2] }]],
  ['json', '{"data":[]}', 'data', []],
  ['json', '[{"a":"\ufeffx\\n\ufeff"}]', undefined, [{ a: '\ufeffx\n\ufeff' }]],
  ['ndjson', '\ufeff{"a":1}\r\n\r\n{"a":2}', undefined, [{ a: 1 }, { a: 2 }]],
  ['ndjson', '{"d":[{"a":1},{"a":2}]}\n{"d":{"a":3}}', 'd', [{ a: 1 }, { a: 2 }, { a: 3 }]],
  ['ndjson', '{"a":1}\r{"a":2}\r', undefined, [{ a: 1 }, { a: 2 }]],
  ['ndjson', '', undefined, []],
  ['xml', '\n<?xml version="1.0"?><r><i><a>01</a><b/></i><i a="&lt;&#xAC00;"/></r>', undefined, [{ a: '01', b: '' }, { a: '<가' }]],
  ['xml', '<C xmlns="u"><C t="1"><C c="a"/><C c="b"/></C><C t="2"><C c="a"/></C></C>', 'C', [{ c: 'a', t: '1' }, { c: 'b', t: '1' }, { c: 'a', t: '2' }]],
  ['xml', '<area id="1"><x:i id="2" xmlns:x="u"/></area>', 'i', [{ id: '2', 'area.id': '1' }]],
  ['xml', '<r><i a="1"><a><![CDATA[<2>]]></a><t>x</t><t>y</t><p c="EUR">5</p><n xsi:nil="true"/></i></r>', 'i', [{ '@a': '1', a: '<2>', t: ['x', 'y'], p: { c: 'EUR', '#text': '5' }, n: null }]],
  ['xml', '<r><name><id>1</id><name>Ann</name></name></r>', 'name', [{ id: '1', name: 'Ann' }]],
  ['xml', '<r><c><id>1</id><c><id>2</id></c></c></r>', 'c', [{ id: '2' }, { id: '1' }]],
  ['xml', '<r><old><i a="1"/></old><new><i a="2"/></new></r>', 'new.i', [{ a: '2' }]],
  ['xml', '<r><code>00</code><list/></r>', 'list.i', []],
  ['xml', '<r><i><t>In <i>E. coli</i>, H<sub>2</sub>O</t><u>CO<sub>2</sub></u></i></r>', 'r.i', [{ t: 'In E. coli, H2O', u: 'CO2' }]],
  ['xml', '<r><e><t lang="en">a<br/>b</t><p>5<unit>kg</unit></p></e></r>', 'e', [{ t: { lang: 'en', br: '', '#text': 'a\nb' }, p: { unit: 'kg', '#text': '5' } }]],
  ['xml', '<r><node id="1" lat="2"/><way id="1"/></r>', 'node', [{ id: '1', lat: '2' }]],
  ['xml', '<r><a id="1"/><b id="2"/><b id="3"/></r>', 'a', [{ id: '1' }]],
  ['xml', '<list/>', 'i', []],
])('%s %j with items %j is read', async (kind, content, items, rows) => {
  expect(await rowsOf(file(kind, content, items))).toEqual(rows);
});

const LAUGHS = '<!DOCTYPE r [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><r><i a="1"/><i>&b;</i></r>';

// prettier-ignore
test.each<[Kind, string, string | undefined, number, RegExp]>([
  ['json', '[{"a":1},{"a":2},{"a"', undefined, 2, /cut off after 2 items/],
  ['json', '[{"a":1},{"a":NaN}]', undefined, 1, /broken after 1 item.*no NaN/],
  ['json', '[{"a":1}]\n[{"a":2}]', undefined, 1, /ndjson\(\)/],
  ['json', '{"a":1}\n{"a":2}', undefined, 0, /ndjson\(\)/],
  ['json', '{"error":"quota used up"}', 'data', 0, /no list at `items`.*quota used up/],
  ['json', '{"data":null,"errors":[{"message":"denied"}]}', 'data', 0, /denied/],
  ['json', '{"result":{"rows":[]}}', undefined, 0, /Set `items`.*'result.rows'/],
  ['json', '<html><body>Back soon</body></html>', undefined, 0, /web page.*Back soon/],
  ['json', '', undefined, 0, /not JSON: it is empty/],
  ['json', '['.repeat(150), undefined, 0, /deeper than the limit/],
  ['ndjson', '{"error":"quota used up"}\n', undefined, 0, /quota used up/],
  ['ndjson', '[\n  {\n    "a": 1\n  }\n]', undefined, 0, /json\(\)/],
  ['xml', '<r><i a="1"/>\n<i a="2"', 'i', 1, /broken at line 2/],
  ['xml', '<r><i a="1"/><i>R&D</i></r>', 'i', 1, /broken at line 1/],
  ['xml', '<r><i><a>1</a></i>\n<row><a>2</a></row><i><a>3</a></i></r>', 'i', 2, /<row> at line 2.*`ignore/],
  ['xml', '<r><i a="1"/><I b="2"/><I b="3"/></r>', 'i', 1, /<I> at line 1/],
  ['xml', LAUGHS, 'i', 1, /DTD are not expanded/],
  ['xml', '<fault><text>Key expired</text></fault>', 'i', 0, /no <i>.*Key expired/],
  ['xml', '<fault><text>Key expired</text></fault>', undefined, 0, /no rows.*Key expired/],
  ['xml', '<?xml version="1.0"?><!DOCTYPE html><html><p>Sign in</p></html>', 'p', 0, /web page/],
  ['xml', '<a>'.repeat(101), 'i', 0, /deeper than the limit/],
])('%s %j with items %j stops after %d rows', async (kind, content, items, count, reason) => {
  const { rows, error } = await read(file(kind, content, items));
  expect([rows.length, error]).toEqual([count, expect.stringMatching(reason)]);
});

test.each<[Kind, string]>([
  ['json', '[{"a":"'],
  ['ndjson', '{"a":1}\n{"a":"'],
  ['xml', '<r><i><a>'],
])('a row of %s past the limit stops the run', async (kind, start) => {
  const { error } = await read(file(kind, start + 'x'.repeat(LONGEST_ROW + 100_000)));
  expect(error).toMatch(/limit of 16 MiB/);
});

test("a list's only element is a renamed row if it has the job's columns", async () => {
  const listOf = (inside: string) => file('xml', `<r><list>${inside}</list></r>`, 'list.i');
  const job = { expectedColumns: [['id'], ['name']] };
  const renamed = await read(listOf('<row><id>1</id><name>Ann</name></row>'), job);
  expect(renamed.error).toMatch(/no <list.i>/);
  expect(await rowsOf(listOf('<page><size>9</size></page>'), job)).toEqual([]);
});

test('an element that looks like a row is passed over once `ignore` names it', async () => {
  const source = xml(saved('<r><head a="Name"/><i a="Ann"/></r>'), {
    items: 'i',
    ignore: ['head'],
  });
  expect(await rowsOf(source)).toEqual([{ a: 'Ann' }]);
});

test('a line or item that is no row is refused alone', async () => {
  const lines = await read(file('ndjson', '{"a":1}\n\n{"a":\n5\n{"a":2}'));
  expect(lines.places).toEqual(['line 1', 'line 5']);
  expect(lines.unreadable.map(({ location }) => location)).toEqual(['line 3', 'line 4']);
  const items = await read(file('json', '[{"a":1},null,{"a":2}]'));
  expect([items.places, items.unreadable[0]?.location]).toEqual([['item 1', 'item 3'], 'item 2']);
});

test('a field named __proto__ is a field', () => {
  const fromJson = parseJson('{"__proto__":{"a":12345678901234567890}}') as object;
  const fromXml = parseXml('<r><__proto__ a="1"/></r>').r as object;
  expect([Object.keys(fromJson), Object.keys(fromXml)]).toEqual([['__proto__'], ['__proto__']]);
});

test('a whole XML document keeps any text', () => {
  const escaped = (text: string) => text.replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  fc.assert(
    fc.property(fc.string(), fc.string({ unit: 'grapheme' }), (a, b) => {
      const document = parseXml(`<r a="${escaped(a)}"><b>${escaped(b)}</b><b/></r>`);
      expect(document).toEqual({ r: { a, b: [b.trim(), ''] } });
    }),
  );
});
