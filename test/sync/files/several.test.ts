import { join } from 'node:path';
import { csv, ndjson } from '../../../src/job/sources/file';
import { sourceProblems } from '../../../src/job/validation/source';
import { temporaryFolder, writeFiles } from '../../support/files';
import { httpServer } from '../../support/http-server';
import { read, rowsOf } from './read';

const FILES = {
  'in/2.csv': 'id,n\na,1\nb,2\nc,3\n',
  'in/10.csv': 'n;id\n4;d\n5;e\n',
  'in/3.csv': 'id,n\n',
  'in/~$2.csv': 'x',
  'in/notes.txt': 'x',
};
const ids = (rows: { id: string }[]) => rows.map(({ id }) => id).join('');

test.each([
  ['a glob', 'in/*.csv'],
  ['a list', ['./in/2.csv', 'in/3.csv', 'in/1*.csv', 'in/2.csv']],
  ['an async function', async () => ['in/{2,3,10}.csv']],
])('%s reads each file as a part', async (_, location) => {
  const { rows, places, batches, end } = await read(csv(location), {
    directory: temporaryFolder(FILES),
  });
  expect([ids(rows), places.at(-1)]).toEqual(['abcde', 'in/10.csv, line 3']);
  expect(batches.map(({ part }) => part)).toEqual(['in/2.csv', 'in/3.csv', 'in/10.csv']);
  expect(end?.parts).toEqual([
    { name: 'in/2.csv' },
    { name: 'in/3.csv', empty: true },
    { name: 'in/10.csv' },
  ]);
});

test('one file is no part, even if its name looks like a glob or a function gives it', async () => {
  const directory = temporaryFolder({ 'a [1].csv': 'id\nx\n', 'a 1.csv': 'id\ny\n' });
  const { rows, end } = await read(
    csv(async () => 'a [1].csv'),
    { directory },
  );
  expect([ids(rows), end?.parts]).toEqual(['x', undefined]);
});

test('a glob may lead out of the folder, and through brackets', async () => {
  const directory = join(temporaryFolder({ 'jobs/x': '', 'in (old)/a.csv': 'id\nx\n' }), 'jobs');
  expect(ids(await rowsOf(csv('../in (old)/*.csv'), { directory }))).toBe('x');
});

test('a file that is missing or broken is named, and the others are read', async () => {
  const directory = temporaryFolder({ ...FILES, 'page.csv': '<html>Sign in</html>' });
  const { rows, end } = await read(csv(['gone.csv', 'page.csv', 'in/10.csv']), { directory });
  expect(ids(rows)).toBe('de');
  expect(end?.parts?.map(({ incomplete }) => incomplete)).toEqual([
    expect.stringContaining('There is no file'),
    expect.stringContaining('Sign in'),
    undefined,
  ]);
});

test.each([
  [csv('out/*.csv'), /No file matches out\/\*.csv/],
  [csv(() => []), /lists no file/],
  [csv(['gone.csv']), /gone.csv: There is no file/],
  [csv(() => [undefined as never]), /must be a path/],
  [csv('in/2.csv', { each: { year: [1] } }), /no \{year\}/],
])('a source with nothing to read fails (%#)', async (source, reason) => {
  expect((await read(source, { directory: temporaryFolder(FILES) })).error).toMatch(reason);
});

test('`each` fills in a path, and labels the rows that lack its field', async () => {
  const directory = temporaryFolder({ ...FILES, '7.json': '{"id":"z"}\n' });
  const source = csv('in/{shop}.csv', { each: { shop: [10] } });
  expect(await read(source, { directory })).toMatchObject({
    rows: [{ id: 'd', shop: '10' }, { id: 'e' }],
    end: { parts: [{ name: 'shop=10' }] },
  });
  const lines = ndjson('{shop}.json', { each: async () => ({ shop: [7] }) });
  expect(await rowsOf(lines, { directory })).toEqual([{ id: 'z', shop: 7 }]);
  expect(sourceProblems(csv(['a.csv'], { each: { shop: [] } })).join()).toMatch(/each.shop/);
});

test("a URL's part keeps its name when its signature changes, and shows no key", async () => {
  const { url } = await httpServer(({ query }) => `id,n\n${query.year ?? 'x'},1\n`);
  const names = async (source: ReturnType<typeof csv>) =>
    (await read(source)).end?.parts?.map(({ name }) => name.replace(/^[^/]+\//, '/'));
  const links = [`${url}/a?Expires=1&X-Amz-Signature=abc`, `${url}/b?year=1&api_key=hunter2`];
  expect(await names(csv(links))).toEqual(['/a', '/b?year=1']);
  expect(ids(await rowsOf(csv(`${url}/b`, { each: { year: [1, 2] } })))).toBe('12');
});

test('five downloads that fail in a row stop the run', async () => {
  let asked = 0;
  const { url } = await httpServer((_, response) => {
    asked++;
    response.statusCode = 404;
    return 'No such file';
  });
  const { error } = await read(csv(`${url}/{n}`, { each: { n: [1, 2, 3, 4, 5, 6, 7] } }));
  expect([asked, error]).toEqual([5, expect.stringContaining('404')]);
});

test('a pass goes on after any batch with just the rest, unless a file that was read differs', async () => {
  const directory = temporaryFolder(FILES);
  const request = { directory, chunkSize: 2 };
  const source = csv(join(directory, 'in/*.csv'));
  const whole = await read(source, request);
  const rests = [];
  for (const { position } of whole.batches) {
    const rest = await read(source, { ...request, position });
    expect([rest.resumed, rest.end?.parts]).toEqual([true, whole.end?.parts]);
    rests.push(ids(rest.rows));
  }
  expect(rests).toEqual(['cde', 'de', 'de', '']);

  writeFiles(directory, { 'in/2.csv': 'id,n\nz,1\n' });
  const again = await read(source, { ...request, position: whole.batches.at(-1)?.position });
  expect([again.resumed, ids(again.rows)]).toEqual([false, 'zde']);
});
