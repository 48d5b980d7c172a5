import { dirname, join } from 'node:path';
import { Database } from '../../../src/support/sqlite';
import { temporaryFolder } from '../../support/files';
import { httpServer } from '../../support/http-server';
import { runInWorker } from '../../support/run-in-worker';
import { ids, records } from './read';

function mirrorOf(source: string, moreColumns = '') {
  const job = `import { dataGoKr, defineJob, http, table } from 'freshet';
    export default defineJob({
      source: ${source},
      target: table('things', { key: 'id', mode: 'mirror', columns: { id: { type: 'integer' }${moreColumns} } }),
    });`;
  return join(temporaryFolder({ 'job.ts': job }), 'job.ts');
}

function stored(job: string) {
  const database = new Database(join(dirname(job), 'data.db'), { readonly: true });
  const found = database.prepare('select id from things order by id').pluck().all();
  database.close();
  return found;
}

const PAGED = "items: 'rows', total: 'total', paging: { page: 'p', size: 'n', pageSize: 20 }";

test('a row that slips between shifting pages is not deleted', async () => {
  let rows = records(50);
  const { url } = await httpServer(({ query: { p }, index }) => {
    // In the second pass row 1 goes once it was read, and row 21 moves up to the page before.
    if (index === 4) rows = rows.slice(1);
    return { total: rows.length, rows: rows.slice(+p * 20 - 20, +p * 20) };
  });
  const job = mirrorOf(`http('${url}', { ${PAGED} })`);
  await runInWorker(job);
  expect(await runInWorker(job)).toMatchObject({
    status: 'SUCCESS',
    reason: expect.stringContaining('total moved between 49 and 50'),
    counts: { read: 49, deleted: 0 },
  });
  expect(await runInWorker(job)).toMatchObject({ status: 'SUCCESS', counts: { deleted: 1 } });
  expect(stored(job)).toEqual(ids(50).slice(1));
});

test.each([
  ['within one page are reported', 3, 'PARTIAL', { rejected: 1 }],
  ['on two pages may be a row that changed and shifted', 23, 'SUCCESS', { duplicates: 1 }],
])('different rows with one key %s', async (_, place, status, counts) => {
  const rows = records(50).map(({ id }, at) => ({ id: at === place ? 1 : id, name: `n${at}` }));
  const { url } = await httpServer(({ query: { p } }) => ({
    total: rows.length,
    rows: rows.slice(+p * 20 - 20, +p * 20),
  }));
  const job = mirrorOf(`http('${url}', { ${PAGED} })`, ', name: {}');
  expect(await runInWorker(job)).toMatchObject({ status, counts });
  expect(stored(job)).toHaveLength(49);
});

test('a login page is FAILED before the first row, INCOMPLETE after it, and deletes nothing', async () => {
  let loginFrom = Infinity;
  const { url } = await httpServer(({ query: { p } }) =>
    +p >= loginFrom
      ? '<html><h1>Please sign in</h1></html>'
      : { total: 41, rows: records(41).slice(+p * 20 - 20, +p * 20) },
  );
  const job = mirrorOf(`http('${url}', { ${PAGED} })`);
  const reason = expect.stringContaining('Please sign in');
  await runInWorker(job);
  loginFrom = 3;
  expect(await runInWorker(job)).toMatchObject({ status: 'INCOMPLETE', reason });
  loginFrom = 1;
  expect(await runInWorker(job)).toMatchObject({ status: 'FAILED', reason });
  expect(stored(job)).toEqual(ids(41));
});

test('a region that answers with nothing is not deleted, however small', async () => {
  const regions: Record<string, unknown[]> = { 11: records(100).slice(2), 26: records(2) };
  const { url } = await httpServer(({ query: { zcode } }) => ({
    resultCode: regions[zcode].length ? '00' : '03',
    totalCount: regions[zcode].length,
    items: { item: regions[zcode] },
  }));
  const job = mirrorOf(`dataGoKr('${url}', { serviceKey: 'a-key', each: { zcode: [11, 26] } })`);
  await runInWorker(job);
  regions[26] = [];
  expect(await runInWorker(job)).toMatchObject({
    status: 'INCOMPLETE',
    reason: expect.stringContaining('zcode=26'),
  });
  expect(stored(job)).toEqual(ids(100));
});

test('a key that the server quotes back is in neither the reason nor the log', async () => {
  const { url } = await httpServer(({ query, url }, response) =>
    response.writeHead(500, { 'retry-after': 0 }).end(`Bad key ${query.serviceKey} in ${url.href}`),
  );
  const outcome = await runInWorker(
    mirrorOf(`dataGoKr('${url}', { serviceKey: 'open%2Bsesame%3D%3D' })`),
  );
  expect(outcome).toMatchObject({
    status: 'FAILED',
    reason: expect.stringContaining('Bad key [redacted]'),
  });
  expect(outcome.log.length).toBeGreaterThan(2);
  expect(JSON.stringify(outcome)).not.toContain('sesame');
});
