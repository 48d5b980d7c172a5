// Real processes, killed, frozen and cut off from their database.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { spawnCommand, startProcess } from '../support/command';
import { temporaryFolder, writeFiles } from '../support/files';
import { startOwnServer } from '../support/own-servers';
import { GATE, job, project } from '../support/project';
import { relayTo } from '../support/relay';
import { freshDatabase, servers } from '../support/servers';
import { until, whenDone } from '../support/until';

jest.setTimeout(180_000);

const LEASE_MS = 3000;
const ROWS = 100;
const SKEWED_CLOCK = join(__dirname, '../cluster/skewed-clock.cjs');

/** Notes each row that it sees, stamps it with its instance, and waits for `go` at row 51. */
const sync = (options = '') =>
  job(
    `${options} chunkSize: 10, source: csv('rows.csv'),
    async transform(row, { signal }) {
      appendFileSync(__dirname + '/seen', row.id + '\\n');
      if (row.id === '51') await Promise.race([gate('go'), once(signal, 'abort')]);
      return { ...row, writer: String(process.pid) };
    },
    target: table('copy', { key: 'id', mode: 'mirror' })`,
    `${GATE}; import { appendFileSync } from 'node:fs'; import { once } from 'node:events';`,
  );
const ticker = job(`schedule: '1s', run() {}`);
const held = job(`run: () => gate('go')`, GATE);

function cluster(jobs: Record<string, string>, url: string) {
  const ids = Array.from({ length: ROWS }, (_, index) => index + 1);
  const folder = project(jobs, { 'jobs/rows.csv': `id\n${ids.join('\n')}\n`, 'jobs/seen': '' });
  const variables = {
    FRESHET_DATABASE_URL: url,
    FRESHET_LEASE: `${LEASE_MS}ms`,
    FRESHET_SHUTDOWN_GRACE: '0s',
  };
  const seen = () => readFileSync(join(folder, 'jobs/seen'), 'utf8').split('\n');
  return {
    folder,
    variables,
    start: (more = {}) => startProcess(folder, { ...variables, ...more }),
    go: () => writeFiles(folder, { 'jobs/go': '' }),
    timesSeen: (id: string) => seen().filter((line) => line === id).length,
  };
}

type Instance = Awaited<ReturnType<typeof startProcess>>;

const running = (instance: Instance, id: string) =>
  until(async () => (await instance.syncRun(id)).status === 'RUNNING');
const readiness = async ({ url }: Instance) => (await fetch(`${url}/readyz`)).status;
const succeedsAfter = (instance: Instance, time: number) =>
  until(async () =>
    (await instance.runs('ticker')).some(
      (run) => run.status === 'SUCCESS' && Date.parse(run.startedAt) > time,
    ),
  );

/** Each slot of the ticker, from its first to its last, has exactly one record. */
async function expectEachSlotOnce(instance: Instance) {
  const slots = (await instance.runs('ticker')).flatMap(({ scheduledFor, skippedSlots }) =>
    Array.from(
      { length: skippedSlots ?? 1 },
      (_, index) => Date.parse(scheduledFor) + index * 1000,
    ),
  );
  expect(slots).toEqual(slots.map((_, index) => slots[0]! + index * 1000));
}

// Each test starts whole processes, so it takes one server of each kind: those that the chaos run leaves.
const tried = ['postgres', 'mysql'].flatMap(
  (kind) => servers.findLast((server) => server.kind === kind) ?? [],
);

describe.each(tried)('$name', (server) => {
  /** The first of two instances, halfway through a sync. */
  async function halfwayThrough(options: string) {
    const database = await freshDatabase(server);
    const files = cluster({ copy: sync(options), ticker }, database.url);
    const holder = await files.start();
    const { run } = await holder.trigger('copy');
    await until(() => files.timesSeen('51'));
    await until(async () => {
      const [checkpoint] = await database.query('select saved from freshet_checkpoints');
      return checkpoint && JSON.parse(checkpoint.saved).pass.stats.counts.read === 50;
    });
    const rows = () => database.query('select writer from copy');
    await expect(rows()).rejects.toThrow(/does(n't| not) exist/);
    return { ...files, holder, run, rows, other: await files.start() };
  }

  test("a killed instance's sync is closed within two leases, and goes on from its checkpoint", async () => {
    const { holder, other, run, go, rows, timesSeen } = await halfwayThrough(
      `retries: 1, retryDelay: '10ms',`,
    );
    holder.child.kill('SIGKILL');
    const killedAt = Date.now();
    go();
    const [lost, retry] = await other.endedRuns('copy', 2);
    expect(lost).toMatchObject({ id: run.id, status: 'FAILED' });
    expect(lost.reason).toContain('The run was lost');
    expect(Date.parse(lost.finishedAt) - killedAt).toBeLessThan(2 * LEASE_MS);
    expect(retry).toMatchObject({ status: 'SUCCESS', trigger: 'RETRY', counts: { read: ROWS } });
    expect([timesSeen('50'), timesSeen('51'), (await rows()).length]).toEqual([1, 2, ROWS]);
    await succeedsAfter(other, killedAt);
    await expectEachSlotOnce(other);
  });

  test('a frozen instance blocks nobody, and writes nothing once a successor has started', async () => {
    const { holder, other, run, go, rows } = await halfwayThrough(
      `retries: 1, retryDelay: '10ms',`,
    );
    holder.child.kill('SIGSTOP');
    go();
    expect(await other.endedRuns('copy', 2)).toMatchObject([
      { status: 'FAILED' },
      { status: 'SUCCESS' },
    ]);
    const [written, clocks] = [await rows(), await other.freshness('copy')];

    holder.child.kill('SIGCONT');
    await until(async () => !(await other.syncRun(run.id)).reason.includes('was lost'));
    expect(await other.syncRun(run.id)).toMatchObject({ status: 'FAILED' });
    expect(await rows()).toEqual(written);
    const { lastSuccessAt, lastChangedAt, lastRun } = clocks;
    expect(await holder.freshness('copy')).toMatchObject({ lastSuccessAt, lastChangedAt, lastRun });
    await expectEachSlotOnce(holder);
  });

  test('on SIGTERM a sync is continued elsewhere, with no retry used and no alert', async () => {
    const { holder, other, go, rows, timesSeen } = await halfwayThrough('');
    holder.child.kill('SIGTERM');
    expect((await holder.exited).code).toBe(0);
    go();
    expect(await other.endedRuns('copy', 2)).toMatchObject([
      { status: 'INCOMPLETE', reason: 'The server shut down before the run ended.' },
      { status: 'SUCCESS', attempt: 1, counts: { read: ROWS } },
    ]);
    expect([timesSeen('50'), (await rows()).length]).toEqual([1, ROWS]);
    const alerts = await other.alerts();
    expect(alerts.filter(({ jobs }) => jobs[0].name === 'copy')).toEqual([]);
    await expectEachSlotOnce(other);
  });

  test('instances whose clocks are minutes off run no slot twice and take no live lease', async () => {
    const { start, go } = cluster({ ticker, held }, (await freshDatabase(server)).url);
    const offBy = (skew: number) =>
      start({
        NODE_OPTIONS: `--require ${JSON.stringify(SKEWED_CLOCK)}`,
        CLOCK_SKEW_FILE: join(temporaryFolder({ skew: `${skew}` }), 'skew'),
      });
    const behind = await offBy(-600_000);
    const { run } = await behind.trigger('held');
    await running(behind, run.id);
    const ahead = await offBy(600_000);
    const loggedAt = Date.parse(JSON.parse(ahead.output.stdout.split('\n')[0]!).time);
    expect(loggedAt - Date.now()).toBeGreaterThan(500_000);

    await succeedsAfter(ahead, Date.now() + LEASE_MS);
    go();
    expect(await ahead.ended(run.id)).toMatchObject({ status: 'SUCCESS' });
    expect(await ahead.alerts()).toEqual([]);
    const latest = (await ahead.runs('ticker')).at(-1);
    expect(Date.parse(latest.scheduledFor)).toBeLessThanOrEqual(Date.now());
    await expectEachSlotOnce(ahead);
  });

  test('a hung connection shows in /readyz, stops an unfenced run, and spares a fenced one', async () => {
    const database = await freshDatabase(server);
    const relay = await relayTo(database.url);
    const stoppable = job(
      `async run({ signal }) {
        writeFileSync(__dirname + '/listening', '');
        await once(signal, 'abort');
        writeFileSync(__dirname + '/stopped', '');
      }`,
      `import { once } from 'node:events'; import { writeFileSync } from 'node:fs';`,
    );
    const { start, go, timesSeen, folder } = cluster(
      { ticker, stoppable, copy: sync() },
      relay.url,
    );
    const instance = await start({ FRESHET_DATA_URL: database.url });
    const unfenced = (await instance.trigger('stoppable')).run;
    const fenced = (await instance.trigger('copy')).run;
    await until(() => existsSync(join(folder, 'jobs/listening')));
    await until(() => timesSeen('51'));

    relay.fallSilent();
    expect(await readiness(instance)).toBe(503);
    expect((await fetch(`${instance.url}/healthz`)).status).toBe(200);
    await until(() => existsSync(join(folder, 'jobs/stopped')));
    go();
    const published = () => database.query('select id from copy').catch(() => []);
    await until(async () => (await published()).length > 0);
    expect(await published()).toHaveLength(ROWS);

    relay.comeBack();
    await until(async () => (await readiness(instance)) === 200);
    expect(await instance.ended(fenced.id)).toMatchObject({ status: 'SUCCESS' });
    expect((await instance.ended(unfenced.id)).reason).toContain('could not be renewed');
    await succeedsAfter(instance, Date.now());
    await expectEachSlotOnce(instance);

    // With no run left to record, a silent store doesn't keep it from ending in good order.
    await instance.query('mutation { pauseJob(job: "ticker") { job { name } } }');
    await until(async () => (await instance.runs('ticker')).every((run) => run.finishedAt));
    relay.fallSilent();
    instance.child.kill('SIGTERM');
    expect((await instance.exited).code).toBe(0);
  });

  test('a run whose claim was stored, but never confirmed, still runs', async () => {
    const { url, query } = await freshDatabase(server);
    const relay = await relayTo(url);
    const instance = await cluster({ quick: job('run() {}') }, relay.url).start();
    const claimed = "select id from freshet_runs where status = 'RUNNING'";
    const lost = relay.loseCommitAnswer(async () => (await query(claimed)).length > 0);
    const { run } = await instance.trigger('quick');
    await lost;
    expect(await instance.ended(run.id)).toMatchObject({ status: 'SUCCESS' });
  });

  test('instances ride out a restart of the database', async () => {
    const own = await startOwnServer(server.name);
    whenDone(own.remove);
    const { start } = cluster({ ticker }, own.url);
    const [first, second] = await Promise.all([start(), start()]);
    await succeedsAfter(first, 0);

    await own.stop();
    expect([await readiness(first), await readiness(second)]).toEqual([503, 503]);
    await own.start();
    for (const instance of [first, second]) {
      await until(async () => (await readiness(instance)) === 200);
    }
    await succeedsAfter(second, Date.now());
    await expectEachSlotOnce(first);
  });
});

test('a job that kills the process at every start is held back, and others run', async () => {
  const killer = job(`schedule: '1s', run() { process.kill(process.pid, 'SIGKILL'); }`);
  const database = await freshDatabase(servers[0]!);
  const { folder, variables, start } = cluster({ killer }, database.url);
  const losses = async () =>
    Number((await database.query('select max(losses) as n from freshet_jobs'))[0].n);
  for (const expected of [0, 1]) {
    await spawnCommand(folder, ['start'], { ...variables, FRESHET_PORT: '0' }).exited;
    expect(await losses()).toBe(expected);
  }

  writeFiles(folder, { 'jobs/ticker.ts': ticker });
  const survivor = await start();
  await until(async () => (await losses()) === 2);
  await succeedsAfter(survivor, Date.now());
  const failed = (await survivor.runs('killer')).filter(({ status }) => status === 'FAILED');
  expect(failed.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('The run was lost'),
    expect.stringMatching(/2 in a row.*held back until/),
  ]);
});
