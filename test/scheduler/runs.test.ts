import { join } from 'node:path';
import { writeFiles } from '../support/files';
import { GATE, job, project } from '../support/project';
import { startService, type Service } from '../support/service';
import { until } from '../support/until';

const mirror = (scope: string) =>
  job(`source: () => [], target: table('shared', { key: 'id', mode: 'mirror', ${scope} })`);

const folder = project({
  fine: job(
    `run({ log, params, since }) { log('given', params, since); return { processed: 3 }; }`,
  ),
  throws: job(`run() { throw new Error('No such region'); }`),
  spins: job(`timeout: '500ms', run() { for (;;); }`),
  exits: job(`run() { process.exit(0); }`),
  hangs: job(`run: () => new Promise(() => {})`),
  prints: job(`async run() { process.stdout.write('raw\\n'); await gate('printed'); }`, GATE),
  uncompilable: 'export default {{{',
  exitsAtLoad: 'process.exit(3);',
  badCron: job(`schedule: '61 * * * *', run() {}`),
  orphan: job(`runAfter: 'nobody', run() {}`),
  chicken: job(`runAfter: 'egg', run() {}`),
  egg: job(`runAfter: 'chicken', run() {}`),
  wholeTable: mirror(''),
  somePart: mirror(`scope: { kind: 'a' }`),
  mirrorsAll: job(`source: () => [], target: table('both', { key: 'id', mode: 'mirror' })`),
  followsCursor: job(`source: () => [], target: table('both', { key: 'id' })`),
  elsewhere: job(`external: true`),
  gated: job(`async run({ params }) { await gate(params.gate); }`, GATE),
  polite: job(`run: ({ signal }) => new Promise((done) => signal.addEventListener('abort', done))`),
  flaky: job(`retries: 2, retryDelay: '10ms', run() { throw new Error('again'); }`),
  first: job(`run({ params }) { if (params.fail) throw new Error('no'); }`),
  second: job(`runAfter: 'first', run() {}`),
  _helper: 'export const notAJob = 1;',
});
const open = (gate: string) => writeFiles(join(folder, 'jobs'), { [gate]: '' });

let service: Service;
beforeAll(async () => {
  service = await startService(folder, { concurrency: 2 });
});
const running = (id: string) => until(async () => (await service.syncRun(id)).status === 'RUNNING');
const cancel = async (id: string) =>
  (await service.query(`mutation { cancelRun(id: "${id}") { userErrors { code } } }`)).cancelRun;

test('a manual run is recorded with who asked, its counts and its log', async () => {
  const first = await service.run('fine', { params: { year: 2026 } });
  expect(first).toMatchObject({
    status: 'SUCCESS',
    trigger: 'MANUAL',
    requestedBy: 'admin',
    counts: { read: 3 },
    log: [{ level: 'info', message: 'given { year: 2026 } null' }],
  });
  // A run with parameters may have read something else, so it doesn't move `since`.
  const plain = await service.run('fine');
  expect(plain.log[0].message).toBe('given {} null');
  expect((await service.run('fine')).log[0].message).toBe(`given {} ${plain.startedAt}`);
  expect((await service.run('fine', { full: true })).log[0].message).toBe('given {} null');
});

test.each([
  ['throws', 'No such region'],
  ['spins', 'timed out after 500ms'],
  ['exits', 'exited with code 0 before the run ended'],
  ['hangs', 'a promise that can never settle'],
])('a job that %s fails with the cause, and touches no other', async (name, cause) => {
  const [broken, fine] = await Promise.all([service.run(name), service.run('fine')]);
  expect(broken).toMatchObject({ status: 'FAILED', reason: expect.stringContaining(cause) });
  expect(fine.status).toBe('SUCCESS');
});

test.each([
  ['uncompilable', /uncompilable\.ts could not be loaded: .*Unexpected token/],
  ['exitsAtLoad', /exitsAtLoad\.ts could not be loaded: it exited with code 3/],
  ['badCron', /schedule: '61 \* \* \* \*' is not a schedule/],
  ['orphan', /runAfter: there is no job named 'nobody'/],
  ['wholeTable', /somePart mirrors into the table shared too.*scope/],
  ['somePart', /wholeTable mirrors into the table shared too/],
  [
    'mirrorsAll',
    /followsCursor adds rows to the table both too, and this mirror would delete them/,
  ],
  ['egg', /egg → chicken → egg is a circle/],
])('%s is recorded as failed at once, alerts, and is not run', async (name, cause) => {
  expect(await service.runs(name)).toMatchObject([
    { status: 'FAILED', reason: expect.stringMatching(cause) },
  ]);
  expect(await service.alerts()).toContainEqual(
    expect.objectContaining({ kind: 'RUN_PROBLEM', jobs: [{ name }] }),
  );
  expect((await service.trigger(name)).userErrors).toEqual([
    { code: 'INVALID_JOB', message: expect.stringMatching(cause) },
  ]);
});

test.each([
  ['_helper', 'UNKNOWN_JOB'],
  ['elsewhere', 'EXTERNAL_JOB'],
])('triggering %s is refused as %s', async (name, code) => {
  expect(await service.trigger(name)).toMatchObject({ run: null, userErrors: [{ code }] });
});

test("a running run's log can be read, with what it printed", async () => {
  const { run } = await service.trigger('prints');
  await until(async () => (await service.syncRun(run.id)).log[0]?.message === 'raw');
  open('printed');
  expect((await service.ended(run.id)).status).toBe('SUCCESS');
});

test("a trigger that meets a running run waits as the job's one queued run", async () => {
  const { run: first } = await service.trigger('gated', { params: { gate: 'a' } });
  await running(first.id);
  const { run: second } = await service.trigger('gated', { params: { gate: 'a' } });
  expect(await service.trigger('gated')).toMatchObject({
    run: { id: second.id, status: 'QUEUED' },
    userErrors: [{ code: 'ALREADY_QUEUED' }],
  });
  open('a');
  const [one, two] = [await service.ended(first.id), await service.ended(second.id)];
  expect(two.status).toBe('SUCCESS');
  expect(two.startedAt >= one.finishedAt).toBe(true);
});

test('past the limit on runs at once a run waits, and any of them can be cancelled', async () => {
  const { run: deaf } = await service.trigger('gated', { params: { gate: 'never' } });
  const { run: polite } = await service.trigger('polite');
  await Promise.all([running(deaf.id), running(polite.id)]);
  const { run: dropped } = await service.trigger('throws');
  const { run: waiting } = await service.trigger('fine');
  await cancel(dropped.id);
  expect(await service.syncRun(dropped.id)).toMatchObject({ status: 'CANCELLED', startedAt: null });

  await Promise.all([cancel(deaf.id), cancel(polite.id)]);
  const cancelled = [await service.ended(deaf.id), await service.ended(polite.id)];
  // One returned without an error when told to stop. That is still no success.
  expect(cancelled).toMatchObject(
    Array(2).fill({ status: 'CANCELLED', reason: 'Cancelled by admin.' }),
  );
  const { startedAt } = await service.ended(waiting.id);
  expect(cancelled.some(({ finishedAt }) => finishedAt <= startedAt)).toBe(true);
  expect((await cancel(deaf.id)).userErrors).toEqual([{ code: 'ALREADY_FINISHED' }]);
  expect((await cancel('nonsense')).userErrors).toEqual([{ code: 'UNKNOWN_RUN' }]);
});

test('a failed run is retried as often as asked, and alerts once', async () => {
  await service.trigger('flaky');
  await service.endedRuns('flaky', 3);
  expect(await service.runs('flaky')).toMatchObject([
    { trigger: 'MANUAL', attempt: 1 },
    { trigger: 'RETRY', attempt: 2 },
    { trigger: 'RETRY', attempt: 3, status: 'FAILED' },
  ]);
  expect((await service.alerts()).filter(({ jobs }) => jobs[0].name === 'flaky')).toHaveLength(1);
});

test('runAfter runs a job when the other ends well, and only then', async () => {
  await service.run('first', { params: { fail: true } });
  expect(await service.runs('second')).toEqual([]);
  await service.run('first');
  expect(await service.endedRuns('second', 1)).toMatchObject([
    { status: 'SUCCESS', trigger: 'UPSTREAM', requestedBy: 'first' },
  ]);
});
