// Whole runs that meet a quota, in this thread. quotas.test.ts has the sources' side of it.
import { join } from 'node:path';
import { csv, http, table, type Row, type SyncJob, type TransformContext } from '../../../src';
import { DAY, HOUR } from '../../../src/job/duration';
import type { RunTask } from '../../../src/protocol/messages';
import { Database } from '../../../src/support/sqlite';
import { runSync } from '../../../src/sync/run-sync';
import { temporaryFolder } from '../../support/files';
import { httpServer } from '../../support/http-server';
import { ids, records, sourceRequest } from './read';

const START = Date.parse('2026-03-02T00:00:00Z');
const onDay = (day: number) => ({ now: START + day * DAY });

/** A job with a data store of its own. Its table is `things`. */
function jobOf(definition: Partial<SyncJob>, files = {}) {
  const folder = temporaryFolder(files);
  const file = join(folder, 'data.db');
  let fence = 0;
  return {
    run(given: Partial<RunTask> = {}, stop = new AbortController().signal) {
      const task: RunTask = {
        ...{ job: { name: 'job', path: join(folder, 'job.ts') }, runId: String(++fence), fence },
        ...{ fileHash: '', dataUrl: `sqlite:${file}`, leaseMs: 15_000, now: START, since: null },
        ...{ params: {}, full: false, force: false, continues: false, backfill: false, ...given },
      };
      const { context, share, gate, redactor } = sourceRequest({ signal: stop });
      const { fileHash, now } = task;
      return runSync({ target: table('things', { key: 'id' }), ...definition } as SyncJob, {
        ...{ task, share, gate, redactor, fileHash, stop },
        context: { ...context, since: task.since === null ? null : new Date(task.since) },
        now: () => now,
        reportProgress() {},
      });
    },
    column(query: string) {
      const database = new Database(file);
      const values = database.prepare(query).pluck().all();
      database.close();
      return values;
    },
  };
}

/** Answers until `left` is used up, and lists the calls that it answered. */
async function rationed(answer: (query: Record<string, string>) => unknown) {
  const quota = { left: Infinity, answered: [] as Record<string, string>[] };
  const { url } = await httpServer(({ query }, response) => {
    if (quota.left-- <= 0) return response.writeHead(429, { 'retry-after': 7200 }).end();
    quota.answered.push(query);
    return answer(query);
  });
  return Object.assign(quota, { url });
}

const lookUpAt =
  (url: string) =>
  async ({ id }: Row, { fetch }: TransformContext) => ({
    id,
    ...(await fetch(url, { params: { id } })),
  });

async function pagedMirror(rows: () => Row[]) {
  const api = await rationed(({ p }) => ({
    total: rows().length,
    rows: rows().slice(+p * 10 - 10, +p * 10),
  }));
  const paging = { page: 'p', size: 'n', pageSize: 10 };
  const job = jobOf({
    source: http(api.url, { items: 'rows', total: 'total', paging }),
    target: table('things', { key: 'id', mode: 'mirror' }),
  });
  return { api, job };
}

test('a parked mirror goes on, is as old as its first page, and deletes as a shifted pass', async () => {
  let rows = records(30);
  const { api, job } = await pagedMirror(() => rows);
  await job.run(onDay(0));

  api.left = 2;
  expect(await job.run(onDay(1))).toMatchObject({
    status: 'INCOMPLETE',
    reason: expect.stringMatching(/quota ran out after 20 of 30 rows.*goes on at 2026-03-03 0/),
    parked: { done: 20, total: 30, until: expect.closeTo(onDay(1).now + 2 * HOUR, -5) },
  });
  expect(await job.run(onDay(2))).toMatchObject({ status: 'FAILED', parked: { done: 20 } });
  // Row 1 goes, so row 21 moves up to a page that has been read.
  [rows, api.left] = [rows.slice(1), 9];
  expect(await job.run(onDay(3))).toMatchObject({
    status: 'SUCCESS',
    counts: { read: 29, deleted: 0 },
    readAt: onDay(1).now,
  });
  expect(job.column('select count(*) from things')).toEqual([30]);
});

test('a row that slips between pages behind `since` comes with the next pass', async () => {
  const changedOn = new Map(ids(30).map((id) => [id, 0]));
  const api = await rationed(({ p, after = 0 }) => {
    const changed = [...changedOn].filter(([, day]) => onDay(day).now >= +after);
    return changed.slice(+p * 10 - 10, +p * 10).map(([id, day]) => ({ id, day }));
  });
  const job = jobOf({
    source: http(api.url, {
      params: ({ since }) => ({ after: since?.getTime() }),
      paging: { page: 'p', start: 1 },
    }),
  });
  const run = (day: number) => job.run({ ...onDay(day), since: onDay(day).now });
  await run(0.5);
  for (const id of ids(30)) changedOn.set(id, 1);
  api.left = 2;
  await run(2);
  // Row 1 goes, so row 21 moves up to a page that has been read.
  changedOn.delete(1);
  api.left = Infinity;
  await run(3);
  const outdated = () => job.column("select id from things where day = '0'");
  expect(outdated()).toEqual(['21']);

  expect((await run(4)).counts).toMatchObject({ read: 29, updated: 1 });
  expect(outdated()).toEqual([]);
  expect((await run(5)).counts.read).toBe(0);
});

test.each<[string, Partial<RunTask>, number]>([
  ['it had made no progress for longer than resumeWithin (3d)', onDay(4), 30],
  ["the job's file, settings or params are different", { fileHash: 'edited' }, 30],
  ['this run is full', { full: true }, 30],
  ['the total has moved from 30 to 40', {}, 40],
])('a parked pass starts again, and says that %s', async (why, task, count) => {
  let rows = records(30);
  const { api, job } = await pagedMirror(() => rows);
  api.left = 1;
  await job.run(onDay(0));
  // Neither of these reads anything, so they are no progress, and the pass is still there.
  await job.run(onDay(2));
  await job.run({ ...onDay(2), params: { other: 1 } });
  [rows, api.left] = [records(count), 9];
  expect(await job.run({ ...onDay(2), ...task })).toMatchObject({
    status: 'SUCCESS',
    reason: expect.stringContaining(`pass of 10 rows was started again, since ${why}`),
    counts: { read: count, duplicates: 0 },
    readAt: undefined,
  });
});

test('pages that break off without a quota are read again from the first', async () => {
  let broken = '2';
  const api = await rationed(({ p }) =>
    p === broken ? 'Out of order' : +p < 3 ? [{ id: p }] : [],
  );
  const job = jobOf({ source: http(api.url, { paging: { page: 'p', start: 1 } }) });
  expect(await job.run()).toMatchObject({ status: 'INCOMPLETE' });
  broken = 'none';
  expect(await job.run()).toMatchObject({ status: 'SUCCESS', reason: undefined });
  expect(api.answered.map(({ p }) => +p)).toEqual([1, 2, 1, 2, 3]);
});

test.each([
  ['a function', () => records(5)],
  ['a file', csv('ids.csv')],
])('look-ups behind %s are paid for once, though the job catches errors', async (_, source) => {
  const api = await rationed(({ id }) => ({ name: `N${id}` }));
  const transform: SyncJob['transform'] = (row, context) =>
    lookUpAt(api.url)(row, context).catch(() => row);
  const job = jobOf({ source, transform, chunkSize: 2 }, { 'ids.csv': 'id\n1\n2\n3\n4\n5\n' });
  api.left = 3;
  expect(await job.run()).toMatchObject({ status: 'INCOMPLETE', parked: { done: 3 } });
  expect(await job.run()).toMatchObject({ status: 'FAILED', parked: { done: 3 } });
  api.left = 3;
  expect(await job.run()).toMatchObject({ status: 'SUCCESS', counts: { read: 5 } });
  expect(api.answered.map(({ id }) => +id)).toEqual(ids(5));
  expect(job.column('select name from things order by id')).toEqual(ids(5).map((id) => `N${id}`));
});

test('rows that moved while their look-ups were parked are neither missed nor paid twice', async () => {
  let rows = records(6);
  const api = await rationed(({ id }) => ({ name: `N${id}` }));
  const job = jobOf({ source: () => rows, transform: lookUpAt(api.url), transformConcurrency: 3 });
  api.left = 4;
  await job.run();
  [rows, api.left] = [records(7).reverse(), 3];
  expect(await job.run()).toMatchObject({ status: 'SUCCESS', counts: { read: 7, inserted: 7 } });
});

describe("under publish: 'partial'", () => {
  const target = table('things', { key: 'id', publish: 'partial' });

  test('a failed look-up loses none of those before it', async () => {
    let broken = '3';
    const api = await rationed(({ id }) => (id === broken ? 'Out of order' : { name: `N${id}` }));
    const job = jobOf({ source: () => records(4), transform: lookUpAt(api.url), target });
    expect(await job.run()).toMatchObject({
      status: 'INCOMPLETE',
      reason: expect.stringMatching(/^The source broke off after 2 rows: At row 3, GET .*of order/),
      counts: { inserted: 2 },
    });
    broken = 'none';
    expect(await job.run()).toMatchObject({ status: 'SUCCESS' });
    expect(api.answered.map(({ id }) => +id)).toEqual([1, 2, 3, 3, 4]);
    expect(job.column('select count(name) from things')).toEqual([4]);
  });

  test('a slow batch that is stopped goes on after the rows that were saved', async () => {
    const stop = new AbortController();
    const seen: number[] = [];
    const realNow = performance.now.bind(performance);
    const clock = jest.spyOn(performance, 'now');
    clock.mockImplementation(() => realNow() + seen.length * 6000);
    async function transform(row: Row) {
      if (seen.push(row.id) === 5) stop.abort(new Error('Timed out'));
      return row;
    }
    const job = jobOf({ source: () => records(6), transform, target });
    try {
      expect(await job.run({}, stop.signal)).toMatchObject({ status: 'INCOMPLETE' });
      expect(await job.run()).toMatchObject({ status: 'SUCCESS', counts: { read: 6 } });
    } finally {
      clock.mockRestore();
    }
    expect(seen).toEqual([1, 2, 3, 4, 5, 5, 6]);
  });
});

test('a function that swallows the end of its quota is no success, and is not parked', async () => {
  const api = await rationed(({ p }) => [{ id: p }]);
  const job = jobOf({
    async *source({ fetch }) {
      for (const p of [1, 2]) yield* await fetch(api.url, { params: { p } }).catch(() => []);
    },
  });
  api.left = 1;
  const { status, reason, parked } = await job.run();
  expect([status, parked]).toEqual(['INCOMPLETE', undefined]);
  expect(reason).toContain('the next run starts again');
});

test('transformConcurrency runs so many at once, and keeps the order', async () => {
  const waiting: (() => void)[] = [];
  const written: Row[] = [];
  const job = jobOf({
    source: () => records(6),
    transformConcurrency: 3,
    async transform(row) {
      await new Promise<void>((wake) => {
        if (waiting.unshift(wake) === 3) waiting.splice(0).forEach((next) => next());
      });
      return row;
    },
    target: { write: (rows) => written.push(...rows) },
  });
  expect(await job.run()).toMatchObject({ status: 'SUCCESS' });
  expect(written).toEqual(records(6));
});
