import { assess } from '../../src/freshness/rule';
import { newestAlerts } from '../../src/history/alerts';
import { Job } from '../../src/history/entities/job';
import { Run } from '../../src/history/entities/run';
import type { JobDescription } from '../../src/job/description';
import { DAY } from '../../src/job/duration';
import { noCounts } from '../../src/protocol/outcome';
import type { DataState, Finding, ReleaseRecord } from '../../src/protocol/release';
import { lookAtData } from '../../src/scheduler/following/look';
import { decide, type Decision } from '../../src/scheduler/runs/decisions';
import { finishRun, type Ending } from '../../src/scheduler/runs/finish';
import { startQueued, takeLease } from '../../src/scheduler/runs/lease';
import { closeIfLost } from '../../src/scheduler/runs/lost';
import { Redactor } from '../../src/support/secrets';
import { addJob, open } from '../cluster/stores';
import type { stillClock } from '../support/service';

const holder = { instance: 'here', leaseMs: 15_000 };
export const changes = { inserted: 1, updated: 2, deleted: 3 };
export const finding: Finding = {
  kind: 'EMPTIED',
  column: 'city',
  holds: 'release',
  rows: 80,
  message: 'city is empty in 80 rows.',
  examples: [],
  share: 0.8,
  earlierShares: [],
};
const refOf = ({ id, fence }: Run) => ({ id: String(id), fence: fence! });

/** A run's release, as the data store now has it. */
export const now = (run: Run, publication: ReleaseRecord['publication']) => ({
  run: refOf(run),
  publication,
  changes,
});

/** Two instances on one history store, with made-up reports in place of workers and a data store. */
export async function followingHarness(url: string, clock: ReturnType<typeof stillClock>) {
  const history = await open(url, { clock: clock.now });
  const other = await open(url, { clock: clock.now });

  /** The data store, by job. */
  const states = new Map<string, DataState>();
  const look = (answer = async (name: string) => states.get(name) ?? null, instance = history) =>
    lookAtData({
      history: instance,
      redactor: new Redactor(),
      dataUrl: 'postgres://stand-in/data',
      dashboardUrl: () => 'https://freshet.example',
      reader: {
        ask: (_: string, { jobs }: any) => Promise.all(jobs.map(({ name }: any) => answer(name))),
      } as any,
    });
  const reread = ({ id }: Run) => history.read((em) => em.findOneOrFail(Run, id));

  async function tableJob(name: string, options: Partial<JobDescription> = {}) {
    const table = { kind: 'table' as const, name, mode: 'mirror' as const, key: [], groupBy: [] };
    await addJob(history, name, { kind: 'sync', table, retries: 2, ...options });
    const save = (run: Run, fields: Partial<DataState>, ...records: ReleaseRecord[]) => {
      const before = states.get(name);
      const kept = (before?.releases ?? []).filter(({ run }) =>
        records.every((record) => record.run.fence !== run.fence),
      );
      states.set(name, {
        ...before,
        ...fields,
        fence: run.fence!,
        releases: [...kept, ...records],
      });
      return states.get(name)!;
    };
    const self = {
      save,
      job: () => history.read((em) => em.findOneOrFail(Job, name)),
      freshness: async () => assess(await self.job(), clock.now()),
      alerts: async () =>
        (await history.read((em) => newestAlerts(em, { jobName: name }, 100))).reverse(),
      async queued() {
        const id = (await self.job()).queuedRunId;
        return id === null ? null : history.read((em) => em.findOneOrFail(Run, id));
      },
      start(fields: Partial<Run> = {}) {
        clock.advance('1s');
        return history.withJob(name, async (tx, job) => {
          const usual = { jobName: name, status: 'RUNNING', trigger: 'MANUAL' } as const;
          const run = await tx.addRun({ ...usual, ...fields });
          takeLease(tx, job, run, holder);
          return run;
        });
      },
      startQueued: () => history.withJob(name, (tx, job) => startQueued(tx, job, holder)),
      async finish(run: Run, ending: Partial<Ending>) {
        clock.advance('1s');
        const whole: Ending = { status: 'SUCCESS', counts: noCounts(), changed: false, ...ending };
        await history.withJob(name, async (tx, job) =>
          finishRun(tx, job, await tx.run(run.id), whole, 'https://freshet.example'),
        );
        return reread(run);
      },
      lose: () => (clock.advance('20s'), history.withJob(name, closeIfLost)),
      /** What a worker commits as it publishes rows that were read at that time. */
      commit(run: Run, readAt = clock.now(), ...records: ReleaseRecord[]) {
        const publishedAt = clock.now();
        const clocks = { readAt, since: readAt, changedAt: publishedAt, sourceTime: readAt - DAY };
        const own = { run: refOf(run), publication: 'PUBLISHED', changes, publishedAt } as const;
        return save(run, { clocks, held: undefined }, ...records, own);
      },
      published: (run: Run, data = self.commit(run)) =>
        self.finish(run, { changed: true, publication: 'PUBLISHED', data }),
      publish: async () => self.published(await self.start()),
      async hold() {
        const run = await self.start();
        const earlier = states.get(name)?.held;
        const waits = { findings: [finding], changes, version: String(run.id), incremental: true };
        const held = { ...waits, run: refOf(run) };
        const data = earlier
          ? save(run, { held: { ...waits, run: earlier.run } })
          : save(run, { held }, { run: held.run, publication: 'HELD', changes });
        const publication = earlier ? undefined : 'HELD';
        return self.finish(run, { status: 'INCOMPLETE', findings: [finding], publication, data });
      },
      decide: (type: Decision['type'], { id }: Run, instance = history) =>
        decide(instance, { type, runId: id, actor: 'ann', note: 'Checked' }, () => name),
    };
    return self;
  }
  return { history, other, states, look, reread, tableJob };
}

export type Harness = Awaited<ReturnType<typeof followingHarness>>;
