// A dozen jobs through a year, an hour at a time. The history store, the dispatcher, the monitor and
// pruning are the real ones. In place of a worker, each run reports what its made-up source would give.
import 'reflect-metadata';
import { createMonitor } from '../../../src/freshness/monitor';
import type { Alert } from '../../../src/history/entities/alert';
import type { Run } from '../../../src/history/entities/run';
import { openHistory } from '../../../src/history/open';
import { pruneHistory } from '../../../src/history/prune';
import { JOB_DEFAULTS, runsAfterOf, type JobDescription } from '../../../src/job/description';
import { DAY, HOUR } from '../../../src/job/duration';
import { noCounts } from '../../../src/protocol/outcome';
import type { DataClocks } from '../../../src/protocol/release';
import { registerJobs } from '../../../src/scheduler/catalog/register';
import { Dispatcher } from '../../../src/scheduler/dispatcher';
import type { Runner } from '../../../src/scheduler/runner';
import { pauseJob, resumeJob } from '../../../src/scheduler/runs/controls';
import { recordPing } from '../../../src/scheduler/runs/external';
import { failure, finishRun, type Ending } from '../../../src/scheduler/runs/finish';
import type { Logger } from '../../../src/support/logger';
import type { Loop } from '../../../src/support/loop';
import { hourOf, isFirstWorkingDay, isWorkingDay, START, type When } from './feeds';

interface MadeUpJob extends Partial<JobDescription> {
  /** Whether its source changes in this hour. Absent: it has the rows of the jobs upstream. */
  changes?: When;
}

const dayOf = (time: number) => Math.floor((time - START) / DAY);
const at =
  (hour: number, when: When = () => true) =>
  (time: number) =>
    hourOf(time) === hour && when(time);

const JOBS: Record<string, MadeUpJob> = {
  prices: { schedule: '6h', changes: () => true },
  rates: { schedule: '0 17 * * MON-FRI', timezone: 'Europe/Berlin', changes: at(14, isWorkingDay) },
  // Its slot is in the hour that spring skips.
  shops: { schedule: '0 2 * * *', timezone: 'America/New_York', changes: at(1) },
  weekly: { schedule: '1d', changes: at(9, (time) => dayOf(time) % 7 === 2) },
  monthly: { schedule: '1d', changes: at(9, isFirstWorkingDay) },
  list: { schedule: '0 3 * * TUE', changes: at(9, (time) => dayOf(time) % 180 === 90) },
  seasonal: { schedule: '1d', changes: at(9) },
  nightly: { kind: 'external', schedule: '0 4 * * *', changes: at(2) },
  report: { kind: 'run', schedule: '1d', changes: () => false },
  joined: { runAfter: ['rates', 'shops'] },
  export: { runAfter: 'joined' },
  index: { runAfter: 'prices', follows: 'prices' },
};

export interface Fault {
  job: string;
  /** Its source is `frozen`, its runs are `failing`, or no server runs at all. */
  kind: 'frozen' | 'failing' | 'no server';
  days: [from: number, until: number];
}

const NO_SERVER: Fault['days'] = [336, 340];
const DAILY = ['prices', 'rates', 'shops', 'weekly', 'monthly', 'seasonal', 'nightly', 'report'];
const FAULTS: Fault[] = [
  { job: 'report', kind: 'failing', days: [5, 9] },
  { job: 'shops', kind: 'failing', days: [15, 20] },
  { job: 'prices', kind: 'frozen', days: [22, 26] },
  { job: 'nightly', kind: 'frozen', days: [25, 31] },
  { job: 'shops', kind: 'frozen', days: [80, 90] },
  { job: 'prices', kind: 'failing', days: [100, 102] },
  { job: 'rates', kind: 'frozen', days: [150, 170] },
  { job: 'seasonal', kind: 'frozen', days: [155, 160] },
  { job: 'weekly', kind: 'frozen', days: [200, 240] },
  { job: 'list', kind: 'failing', days: [250, 270] },
  { job: 'nightly', kind: 'failing', days: [280, 285] },
  { job: 'prices', kind: 'frozen', days: [300, 303] },
  ...DAILY.map((job): Fault => ({ job, kind: 'no server', days: NO_SERVER })),
];
const PAUSE = { job: 'seasonal', from: 120, until: 150 };
const RESTART_EVERY_DAYS = 11;
const SET_BACK_ON_DAYS = [33, 190];

const isWithin = ([from, until]: Fault['days'], day: number) => day >= from && day < until;
const has = (job: string, kind: Fault['kind'], time: number) =>
  FAULTS.some((f) => f.job === job && f.kind === kind && isWithin(f.days, dayOf(time)));

/** The sources, and what each job last took from its own. */
class World {
  now = START;
  runs = 0;
  private readonly published = new Map<string, number>();
  private readonly taken = new Map<string, { version: number; clocks: DataClocks }>();

  publish(): void {
    for (const [name, { changes }] of Object.entries(JOBS)) {
      if (changes?.(this.now) && !has(name, 'frozen', this.now)) this.published.set(name, this.now);
    }
  }

  ending(name: string, fence = 0): Ending {
    this.runs++;
    const { now } = this;
    const { kind, changes, runAfter } = JOBS[name]!;
    if (has(name, 'failing', now)) return failure('The source is down.');
    const upstream = runsAfterOf({ runAfter }).map((job) => this.taken.get(job)?.version ?? 0);
    const version = changes ? (this.published.get(name) ?? 0) : Math.max(...upstream);
    const before = this.taken.get(name);
    const changed = version !== before?.version;
    const changedAt = changed ? now : before.clocks.changedAt;
    const clocks = {
      readAt: now,
      since: now,
      changedAt,
      sourceChangedAt: changedAt,
      sourceTime: null,
    };
    this.taken.set(name, { version, clocks });
    const good = { status: 'SUCCESS', counts: noCounts(), changed } as const;
    if (kind === 'run') return { ...good, changed: true };
    if (kind === 'external') return { ...good, sourceChanged: changed };
    return { ...good, data: { fence, clocks, releases: [] } };
  }
}

const LOCAL_JOBS = Object.entries(JOBS).map(([name, options]) => {
  const table = { kind: 'table' as const, name, mode: 'mirror' as const, key: [], groupBy: [] };
  const own = options.kind ? {} : { kind: 'sync', table };
  const description = { ...JOB_DEFAULTS, title: name, dataset: name, ...own, ...options };
  return {
    name,
    path: name,
    fileHash: '',
    definitionHash: name,
    description: description as JobDescription,
  };
});

const NEXT_DUE = `select min(check_at) as review, min(next_slot_at) as slot, min(queued_until) as run
  from freshet_jobs`;

async function startServer(databaseUrl: string, world: World, alerts: Alert[]) {
  const holder = { instance: 'simulated', leaseMs: 15_000 };
  const history = await openHistory({ databaseUrl, ...holder, clock: () => world.now });
  history.events.on('alert', (alert) => alerts.push(alert));
  await registerJobs(history, LOCAL_JOBS);

  const errors: unknown[] = [];
  const logger = {
    warn() {},
    error: (...words: unknown[]) => errors.push(words),
  } as unknown as Logger;
  const started: Run[] = [];
  const runner = { hasRoom: true, get() {}, start: (run: Run) => started.push(run) };
  const findLocal = (name: string) => LOCAL_JOBS.find((job) => job.name === name);
  const dispatcher = new Dispatcher(
    history,
    holder,
    runner as unknown as Runner,
    findLocal,
    logger,
  );
  const monitor = createMonitor(history, { digest: false, ...holder }, logger);

  async function stepOnce(loop: Loop): Promise<void> {
    loop.start(DAY);
    loop.wake();
    await loop.stop();
    if (loop.failing) throw new Error(`A loop failed: ${JSON.stringify(errors)}`);
  }

  let lastWorkAt = Infinity;
  /** Each loop steps when it has something due: the monitor also between a run and those after it. */
  async function work(): Promise<void> {
    for (;;) {
      const [next] = await history.read((em) => em.execute(NEXT_DUE));
      const isDue = (time: number | null) => time !== null && time <= world.now;
      const wasSetBack = world.now <= lastWorkAt;
      if (isDue(next!.review) || wasSetBack) await stepOnce(monitor);
      if (isDue(next!.slot) || isDue(next!.run)) await stepOnce(dispatcher.loop);
      if (started.length === 0) return void (lastWorkAt = world.now);
      for (const { id, jobName, fence } of started.splice(0)) {
        const ending = world.ending(jobName, fence!);
        await history.withJob(jobName, async (tx, job) =>
          finishRun(tx, job, await tx.run(id), ending),
        );
      }
    }
  }
  return { history, work };
}

export async function simulate(databaseUrl: string, days: number) {
  const world = new World();
  const alerts: Alert[] = [];
  let server = await startServer(databaseUrl, world, alerts);
  let restarts = 0;
  for (let hours = 0; hours < days * 24; hours++, world.now += HOUR) {
    const [day, hour] = [Math.floor(hours / 24), hours % 24];
    if (hour === 12 && SET_BACK_ON_DAYS.includes(day)) world.now -= 2 * HOUR;
    world.publish();
    // A restart takes two hours, over midnight's slots.
    const restarting = day > 0 && day % RESTART_EVERY_DAYS === 0;
    if ((restarting && hour < 2) || isWithin(NO_SERVER, dayOf(world.now))) continue;
    if (restarting && hour === 2) {
      await server.history.close();
      server = await startServer(databaseUrl, world, alerts);
      restarts++;
    }
    const { history } = server;
    if (hour === 6 && day === PAUSE.from) await pauseJob(history, PAUSE.job, { actor: 'ann' });
    if (hour === 6 && day === PAUSE.until) await resumeJob(history, PAUSE.job, { actor: 'ann' });
    if (hour === 8) await pruneHistory(history, 7 * DAY);
    await server.work();
    if (hourOf(world.now) === 4) {
      await recordPing(history, 'nightly', world.ending('nightly'), { name: 'cron' });
    }
  }
  await server.history.close();
  return { runs: world.runs, restarts, ...accountFor(alerts, days) };
}

/** Gives each fault the first `STALE` of its job during it, and the `RECOVERED` that came in the week after. */
function accountFor(alerts: Alert[], days: number) {
  const left = alerts.filter(({ kind }) => kind === 'STALE' || kind === 'RECOVERED');
  const take = (job: string, kind: Alert['kind'], span: Fault['days']) => {
    const index = left.findIndex(
      (alert) =>
        alert.kind === kind && alert.jobNames[0] === job && isWithin(span, dayOf(alert.at)),
    );
    return index < 0 ? undefined : left.splice(index, 1)[0];
  };
  const faults = FAULTS.filter((fault) => fault.days[1] < days).map((fault) => {
    const [from, until] = fault.days;
    const stale = take(fault.job, 'STALE', [from, until + 1]);
    return { ...fault, stale, recovered: take(fault.job, 'RECOVERED', [until, until + 7]) };
  });
  return { faults, unexplained: left.map(({ at, message }) => `Day ${dayOf(at)}: ${message}`) };
}
