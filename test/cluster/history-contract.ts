import { raiseAlert } from '../../src/alerts/raise';
import { raiseDueDigest } from '../../src/freshness/digest';
import { takeTurn } from '../../src/history/counters';
import { Alert } from '../../src/history/entities/alert';
import { Job } from '../../src/history/entities/job';
import { Run } from '../../src/history/entities/run';
import type { History } from '../../src/history/history';
import { pruneHistory } from '../../src/history/prune';
import { newestRunsOfEach } from '../../src/history/runs';
import { JOB_DEFAULTS } from '../../src/job/description';
import { DAY } from '../../src/job/duration';
import { noCounts } from '../../src/protocol/outcome';
import { finishRun, type Ending } from '../../src/scheduler/runs/finish';
import { renewLease, startQueued, takeLease } from '../../src/scheduler/runs/lease';
import { closeIfLost } from '../../src/scheduler/runs/lost';
import { enqueue } from '../../src/scheduler/runs/queue';
import { registerJobs } from '../../src/scheduler/catalog/register';
import { claimSlots } from '../../src/scheduler/runs/slots';
import { stillClock } from '../support/service';
import { addJob, open, type NewStore } from './stores';

const holder = { instance: 'here', leaseMs: 15_000 };
const good: Ending = { status: 'SUCCESS', counts: noCounts(), changed: true };
const times = <T>(count: number, make: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));

/** What every history store must do, with three instances on it. */
export function historyContract(newStore: NewStore) {
  const clock = stillClock();
  let url: string;
  let instances: History[];
  let history: History;
  const any = (index: number) => instances[index % instances.length]!;
  beforeAll(async () => {
    url = await newStore();
    instances = await times(3, () => open(url, { clock: clock.now }));
    history = any(0);
  }, 120_000);

  const sql = (text: string, method: 'all' | 'run' = 'all') =>
    history.read((em) => em.execute<any[]>(text, [], method));
  const jobNamed = (name: string) => history.read((em) => em.findOneOrFail(Job, name));
  const runsOf = (jobName: string) =>
    history.read((em) => em.find(Run, { jobName }, { orderBy: { id: 'asc' } }));
  const alerts = (where = {}) =>
    history.read((em) => em.find(Alert, where, { orderBy: { id: 'asc' } }));
  const start = (jobName: string) =>
    history.withJob(jobName, async (tx, job) => {
      const run = await tx.addRun({ jobName, status: 'RUNNING', trigger: 'MANUAL' });
      takeLease(tx, job, run, holder);
      return run;
    });
  const finish = ({ id, jobName }: Run, ending = good) =>
    history.withJob(jobName, async (tx, job) => finishRun(tx, job, await tx.run(id), ending));
  const closeLost = (name: string) => times(3, (index) => any(index).withJob(name, closeIfLost));

  test('instances that start together migrate once', async () => {
    expect(await sql('select name from freshet_migrations order by name')).toEqual([
      { name: '001-history' },
      { name: '002-releases' },
      { name: '003-expectations' },
    ]);
  });

  test('a store that a newer version wrote is refused', async () => {
    await sql(`insert into freshet_migrations (name) values ('999-later')`, 'run');
    await expect(open(url)).rejects.toThrow(/newer version of Freshet.*999-later/);
    await sql(`delete from freshet_migrations where name = '999-later'`, 'run');
  });

  test('instances that meet a new job together add it once', async () => {
    await times(3, (index) => addJob(any(index), 'new'));
    expect(await history.read((em) => em.count(Job, { name: 'new' }))).toBe(1);
  });

  test('names that differ in case, accent or a last space are different jobs', async () => {
    const names = ['a', 'A', 'á', 'a ', '🙂', '🙃', '가'.repeat(128)];
    for (const name of names) await addJob(history, name);
    for (const name of names) expect((await jobNamed(name)).title).toBe(name);
  });

  test('text and numbers come back as they went in', async () => {
    const text = `'"\\ \\' ? \\? ?? :a $1 -- ; %_ \n\r\t\x1a 닑🙂`;
    const log = [{ at: 1, level: 'info' as const, message: `${text}\0`.repeat(10_000) }];
    const fields = { params: { [text]: text }, fence: 2 ** 53 - 1, startedAt: -1, full: true, log };
    const { id } = await history.transaction((tx) =>
      tx.addRun({ ...fields, jobName: text, status: 'FAILED', trigger: 'RETRY', reason: 'a\0b' }),
    );
    const run = await any(1).read((em) => em.findOneOrFail(Run, id, { populate: ['log'] }));
    expect(run).toMatchObject({ ...fields, id, jobName: text, force: false, reason: 'a\uFFFDb' });
  });

  test('no update is lost between instances, whatever order they lock in', async () => {
    for (const name of ['left', 'right']) await addJob(history, name);
    await times(30, (index) => any(index).withJob('left', (_, job) => void job.losses++));
    await times(2, (index) =>
      any(index).transaction(async (tx) => {
        for (const name of index ? ['left', 'right'] : ['right', 'left']) {
          (await tx.lockJob(name))!.losses++;
        }
      }),
    );
    expect([(await jobNamed('left')).losses, (await jobNamed('right')).losses]).toEqual([32, 2]);
  });

  test('each slot is claimed once, however many instances reach for it', async () => {
    await addJob(history, 'contested', { schedule: '1m' });
    const slots = [];
    for (let round = 0; round < 4; round++) {
      slots.push((await jobNamed('contested')).nextSlotAt!);
      clock.set(new Date(slots.at(-1)!).toISOString());
      const started = await times(9, (index) =>
        any(index).transaction(async (tx) => {
          const [job] = await tx.lockJobs({ name: 'contested' }, { skipLocked: index % 2 === 0 });
          if (job) await claimSlots(tx, job);
          return job && startQueued(tx, job, holder);
        }),
      );
      expect(started.filter(Boolean)).toHaveLength(1);
      await finish(started.find(Boolean)!);
    }
    expect((await runsOf('contested')).map((run) => run.scheduledFor)).toEqual(slots);
    const newest = await history.read((em) => newestRunsOfEach(em, ['contested', 'left'], 2));
    expect(newest.map((run) => run.scheduledFor)).toEqual([slots[3], slots[2]]);
  });

  test('alert ids rise in commit order with no gap, so a reader misses none', async () => {
    const before = (await alerts()).length;
    let writing = true;
    const written = times(30, (index) =>
      any(index)
        .transaction((tx) => {
          raiseAlert(tx, { kind: 'RUN_PROBLEM', jobNames: [], message: String(index) });
          if (index % 5 === 0) tx.beforeCommit(() => Promise.reject(new Error('undone')));
        })
        .catch((error) => expect(error.message).toBe('undone')),
    ).finally(() => (writing = false));
    const heard: number[] = [];
    for (let last = false; !last; await new Promise(setImmediate)) {
      last = !writing;
      heard.push(...(await alerts({ id: { $gt: heard.at(-1) ?? before } })).map(({ id }) => id));
    }
    await written;
    expect(heard).toEqual(Array.from({ length: 24 }, (_, index) => before + index + 1));
  });

  test('a waiting run starts only once the lease is free', async () => {
    await addJob(history, 'waiting');
    const first = await start('waiting');
    await history.withJob('waiting', (tx, job) => enqueue(tx, job, { trigger: 'MANUAL' }));
    const startNext = () => any(1).withJob('waiting', (tx, job) => startQueued(tx, job, holder));
    expect(await startNext()).toBeUndefined();
    await finish(first);
    await finish((await startNext())!);
  });

  test.each([
    ['SUCCESS', true],
    ['PARTIAL', true],
    ['INCOMPLETE', false],
    ['FAILED', false],
    ['CANCELLED', false],
  ] as const)('a run that ends %s moves the success clock: %s', async (status, moves) => {
    await addJob(history, status);
    await finish(await start(status), { ...good, status });
    expect((await jobNamed(status)).lastSuccessAt).toBe(moves ? clock.now() : null);
  });

  test('a renewed lease is not taken, and a lapsed one is closed once', async () => {
    await addJob(history, 'leased');
    const run = await start('leased');
    clock.advance('14s');
    const news = { progress: { done: 1 }, counts: { ...noCounts(), read: 1 }, log: [] };
    for (const repeated of [news, {}]) {
      expect(await renewLease(history, run, 15_000, repeated)).toMatchObject({ held: true });
    }
    clock.advance('14s');
    await closeLost('leased');
    expect(await runsOf('leased')).toMatchObject([{ status: 'RUNNING', progress: { done: 1 } }]);
    clock.advance('1s');
    await closeLost('leased');
    expect(await runsOf('leased')).toMatchObject([
      { status: 'FAILED', lost: true, counts: { read: 1 } },
    ]);
    expect(await alerts({ runId: run.id })).toMatchObject([{ kind: 'RUN_PROBLEM' }]);
    expect(await renewLease(history, run, 15_000, {})).toEqual({ held: false });
  });

  test("a late report replaces its own verdict, and frees nobody's lease", async () => {
    for (const name of ['late', 'bystander']) await addJob(history, name);
    const first = await start('late');
    clock.advance('15s');
    await closeLost('late');
    const [second, other] = [await start('late'), await start('bystander')];
    await finish(first);
    expect(await runsOf('late')).toMatchObject([
      { status: 'SUCCESS', lost: false },
      { status: 'RUNNING' },
    ]);
    expect(await jobNamed('late')).toMatchObject({
      leaseRunId: second.id,
      lastSuccessAt: clock.now(),
    });
    expect((await jobNamed('bystander')).leaseRunId).toBe(other.id);
  });

  test('a late report moves no clock that a later run has moved', async () => {
    await addJob(history, 'overtaken');
    const first = await start('overtaken');
    clock.advance('15s');
    await closeLost('overtaken');
    await finish(await start('overtaken'));
    const at = clock.now();
    clock.advance('1m');
    await finish(first, { ...good, sourceTime: at });
    const clocks = { lastSuccessAt: at, lastChangedAt: at, sourceTime: null };
    expect(await jobNamed('overtaken')).toMatchObject(clocks);
  });

  test('a report that is sent twice counts once', async () => {
    await addJob(history, 'twice', { retries: 3 });
    const run = await start('twice');
    await times(2, () => finish(run, { ...good, status: 'FAILED' }));
    expect((await runsOf('twice')).map(({ status }) => status)).toEqual(['FAILED', 'QUEUED']);
  });

  test("a new history's fences lie above an old one's, which the data store remembers", async () => {
    await addJob(history, 'replaced');
    const old = await start('replaced');
    await finish(old);
    clock.advance('1s');
    await addJob(history, 'replacement');
    const first = await start('replacement');
    await finish(first);
    expect(first.fence).toBeGreaterThan(old.fence!);
  });

  test("fences rise even if the store's clock goes back", async () => {
    await addJob(history, 'fenced');
    const first = await start('fenced');
    await finish(first);
    clock.set(new Date(clock.now() - DAY).toISOString());
    expect((await start('fenced')).fence).toBeGreaterThan(first.fence!);
    clock.advance('1d');
  });

  test('the digest is raised once for the cluster', async () => {
    const digest = () =>
      times(6, (index) => raiseDueDigest(any(index), { at: '11:00', timezone: 'UTC' }));
    await digest();
    clock.advance('3d');
    await digest();
    expect(await alerts({ kind: 'DIGEST' })).toMatchObject([{ jobNames: ['contested'] }]);
  });

  test("one instance takes a duty's turn, and pruning keeps what freshness points to", async () => {
    const turns = await times(6, (index) =>
      any(index).transaction((tx) => takeTurn(tx, 'pruning', 1)),
    );
    expect(turns.filter((turn) => turn !== undefined)).toEqual([0]);
    await times(3, (index) => pruneHistory(any(index), DAY));
    const { lastRunId } = await jobNamed('contested');
    expect((await runsOf('contested')).map(({ id }) => id)).toEqual([lastRunId]);
  });

  test('a schedule passes down to the jobs that run after it, whichever is stored first', async () => {
    const register = (name: string, options: object) => {
      const description = {
        ...JOB_DEFAULTS,
        kind: 'run' as const,
        title: name,
        dataset: name,
        ...options,
      };
      const definitionHash = JSON.stringify(options);
      return registerJobs(history, [{ name, path: '', fileHash: '', definitionHash, description }]);
    };
    await register('third', { runAfter: 'second' });
    await register('second', { runAfter: 'leader' });
    for (const schedule of ['1w', '1h']) {
      await register('leader', { schedule });
      expect((await jobNamed('third')).cadence).toMatchObject({ schedule });
    }
  });
}
