// Each limit of docs/files.md from just below and just above, by the real command with a small heap.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as limits from '../../src/data/limits';
import { command } from '../support/command';
import { temporaryFolder } from '../support/files';
import { row, sheetOf, text, workbook } from '../sync/files/workbook';

type File = string | Buffer;

async function run(reader: string, files: Record<string, File>, columns = '{ id: {} }') {
  const folder = temporaryFolder({
    ...files,
    'jobs/big.ts': `import { ${reader}, defineJob, table } from 'freshet';
      export default defineJob({
        source: ${reader}(${JSON.stringify(Object.keys(files).map((name) => `../${name}`))}),
        target: table('t', { key: 'id', columns: ${columns} }),
      });`,
  });
  const heap = { NODE_OPTIONS: '--max-old-space-size=512' };
  const { stdout, stderr } = await command(folder, ['run', 'big', '--json'], heap);
  expect(stderr).not.toMatch(/out of memory/);
  return JSON.parse(stdout);
}

/** Gzips that are joined unpack to the joined texts, so a large file is cheap to make. */
function packed(head: string, count: number, start: (id: number) => string, rest: string) {
  const body = gzipSync(rest);
  const rows = Array.from({ length: count }, (_, id) => [gzipSync(start(id)), body]);
  return Buffer.concat([gzipSync(head), ...rows.flat()]);
}

test('60 rows of 15 MB', async () => {
  const file = packed('id,v\n', 60, (id) => `${id},`, `${'x'.repeat(15e6)}\n`);
  expect(await run('csv', { file })).toMatchObject({ status: 'SUCCESS', counts: { inserted: 60 } });
}, 180_000);

test('8,000 rows of 100 KB, none of which has a declared column', async () => {
  const file = packed('', 8000, (id) => `{"id":${id},`, `"v":"${'x'.repeat(1e5)}"}\n`);
  const { reason } = await run('ndjson', { file }, '{ id: {}, absent: {} }');
  expect(reason).toContain('absent');
}, 180_000);

const long = (above: number) => '가'.repeat(limits.LONGEST_ROW + (above ? 70_000 : -70_000));
const many = (above: number) => limits.MOST_CONTAINERS + (above ? 20_000 : -10);
const nested = (open: string, close: string, depth: number) =>
  open.repeat(depth) + close.repeat(depth);
const ONE_ROW = 'id,v\n1,a';

function sharing(above: number) {
  const size = 1024 - 32;
  const count = limits.MOST_SHARED_TEXT / 1024 + above;
  return workbook(
    { s: sheetOf(ONE_ROW) },
    { strings: `<si><t>${'x'.repeat(size)}</t></si>`.repeat(count) },
  );
}

function merging(above: number) {
  const merge = (_: unknown, at: number) => `<mergeCell ref="A${9 + 2 * at}:A${10 + 2 * at}"/>`;
  const afterRows = Array.from({ length: limits.MOST_MERGES + above }, merge).join('');
  return workbook({ s: sheetOf(ONE_ROW) }, { afterRows });
}

function parquetOf(limit: string, above: number) {
  const script = join(__dirname, 'large-parquet.mjs');
  return execFileSync(process.execPath, [script, limit, String(above)], { maxBuffer: 2 ** 28 });
}

// prettier-ignore
test.each<[string, string, (above: number) => File, string]>([
  ['csv', 'a row', (above) => `id,v\n1,"${long(above)}"\n`, '16 MiB'],
  ['csv', 'cells', (above) => `id,v${','.repeat(limits.MOST_COLUMNS - 2 + above)}\n1,a\n`, '16,384'],
  ['ndjson', 'a row', (above) => `{"id":1,"v":"${long(above)}"}\n`, '16 MiB'],
  ['ndjson', 'objects', (above) => `{"id":1,"v":[${'{},'.repeat(many(above))}0]}\n`, '1,000,000'],
  ['json', 'a row', (above) => `[{"id":1,"v":"${long(above)}"}]`, '16 MiB'],
  ['json', 'objects', (above) => `[{"id":1,"v":[${'{},'.repeat(many(above))}0]}]`, '1,000,000'],
  ['json', 'nesting', (above) => `[{"id":1,"v":${nested('[', ']', 98 + above)}}]`, '100 levels'],
  ['xml', 'a row', (above) => `<r><i id="1"><v>${long(above)}</v></i></r>`, '16 MiB'],
  ['xml', 'elements', (above) => `<r><i id="1">${'<v/>'.repeat(many(above))}</i></r>`, '1,000,000'],
  ['xml', 'nesting', (above) => `<r><i id="1">${nested('<v>', '</v>', 98 + above)}</i></r>`, '100 levels'],
  ['html', 'a row', (above) => `<table><tr><th>id<th>v<tr><td>1<td>${long(above)}</table>`, '16 MiB'],
  ['html', 'nesting', (above) => `<table><tr><th>id<th>v<tr><td>1<td>${nested('<b>', '</b>', 997 + above)}</table>`, '1000 levels'],
  ['xlsx', 'a row', (above) => workbook({ s: sheetOf('id,v') + row(text('1'), text(long(above))) }), '16 MiB'],
  ['xlsx', 'shared strings', sharing, '256 MiB'],
  ['xlsx', 'merged cells', merging, '500,000'],
  ['parquet', 'nested values', (above) => parquetOf('nested', above), 'nested values'],
  ['parquet', 'pages', (above) => parquetOf('pages', above), '128 MiB'],
])('%s is read up to the limit for %s, and refused past it', async (reader, _, fileOf, words) => {
  const { reason, counts } = await run(reader, { below: fileOf(0), above: fileOf(1) }, '{ id: {}, v: {} }');
  expect(reason).toMatch(new RegExp(`1 of 2 parts not read whole \\(../above\\).*${words}`));
  expect(counts.inserted).toBeGreaterThan(0);
}, 180_000);
