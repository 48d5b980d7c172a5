import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parquet } from '../../../src/job/sources/file';
import { runJob } from '../../../src/testing';
import { temporaryFolder, writeFiles } from '../../support/files';
import { httpServer } from '../../support/http-server';
import { read, saved } from './read';

const folder = temporaryFolder();
beforeAll(
  () => void execFileSync(process.execPath, [join(__dirname, 'write-parquet.mjs'), folder]),
);

function run(source: string, key: string, more = '') {
  writeFiles(folder, {
    'job.ts': `import { defineJob, parquet, table } from 'freshet';
      export default defineJob({ source: parquet(${source}), target: table('t', { key: '${key}' }), ${more} });`,
  });
  return runJob(join(folder, 'job.ts'));
}

test('every value is exact, from a download that is packed too', async () => {
  const { url } = await httpServer(() => gzipSync(readFileSync(join(folder, 'types.parquet'))));
  const asText = `transform: (row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, value && String(value)]))`;
  const { status, rows } = await run(`'${url}'`, 'id', asText);
  expect(status).toBe('SUCCESS');
  expect(rows.map((row) => Object.values(row).join(' ')).sort()).toEqual([
    '2  -0.05   1969-12-31T23:59:59.999999Z  ',
    '9007199254740993 닑다 90071992547409.93 1.1 2026-03-04 2026-03-04T05:06:07.123456Z 2026-03-04T05:06:07 1.5,',
  ]);
});

test('a row group that is read in slices gives each row once, and whole', async () => {
  const check = `transform: ({ c0, c99 }, { reject }) => (c0 === c99 ? { c0 } : reject('Shifted'))`;
  expect(await run("'long.parquet'", 'c0', check)).toMatchObject({
    status: 'SUCCESS',
    counts: { read: 11_000, inserted: 11_000 },
  });
});

test('a file that is cut off, or past the limit, is refused', async () => {
  writeFiles(folder, {
    'cut.parquet': readFileSync(join(folder, 'types.parquet')).subarray(0, -9),
  });
  const { status, reason } = await run(
    "['cut.parquet', 'long.parquet', 'types.parquet'], { maxUnpackedBytes: 9000 }",
    'id',
  );
  expect([status, reason]).toEqual([
    'INCOMPLETE',
    expect.stringMatching(/cut off.*`maxUnpackedBytes`/),
  ]);
});

test("a map's keys, the end of a day and a VARIANT are exact too", async () => {
  expect((await run("'nested.parquet'", 'id')).rows).toEqual([
    {
      id: '1',
      closes: '24:00:00',
      rates: '{"1970-01-01T00:00:00.000001Z":1,"1970-01-01T00:00:00.000002Z":2}',
      extra: '{"n":0,"p":[90071992547409.93,"2026-03-04"]}',
    },
  ]);
});

test('a page with a wrong checksum is refused', async () => {
  // Written by pyarrow with write_page_checksum: the ids whose bytes are AAAA and BBBB.
  const good = Buffer.from(
    'UEFSMRUAFRwVHBWDmMH/DRwVBBUAFQYVBhwAAAACAAAABAFBQUFBQkJCQhUEGSw1ABgGc2NoZW1hFQIAFQIlAhgCaWQAFgQZHBkcJgAcFQIZJQYAGRgCaWQVABYEFk4WTiYISRwVABUAFQIAPCkGGSYABAAAABZOFgQmCBZOACggcGFycXVldC1jcHAtYXJyb3cgdmVyc2lvbiAyNS4wLjAZHBwAAAB8AAAAUEFSMQ==',
    'base64',
  );
  const bad = Buffer.from(good.toString('latin1').replace('BBBB', 'BBBC'), 'latin1');
  writeFiles(folder, { 'good.parquet': good, 'bad.parquet': bad });
  expect((await run("['good.parquet', 'bad.parquet']", 'id')).reason).toMatch(
    /1 of 2 parts.*bad.parquet.*wrong checksum/,
  );
});

test('a page in its place is quoted', async () => {
  expect((await read(parquet(saved('<html>Sign in</html>')))).error).toMatch(
    /not Parquet.*Sign in/,
  );
});
