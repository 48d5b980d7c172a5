import DataLoader from 'dataloader';
import type { EntityManager } from '../../history/dialects/dialect';
import { Job } from '../../history/entities/job';
import { JobAction } from '../../history/entities/job-action';
import { Run } from '../../history/entities/run';
import type { History } from '../../history/history';
import { Lineage, watchedJobs } from '../../history/lineage';
import { MOST_JOBS_AT_ONCE, newestRunsOfEach } from '../../history/runs';
import { offeredDefinitions } from '../../scheduler/catalog/instances';

export const MOST_RECENT_RUNS = 50;
const MOST_KEYS_AT_ONCE = 1000;

type Loader<Key, Value> = DataLoader<Key, Value[]>;

/**
 * Turn the lookups of a list's rows into one query. They remember nothing, so all requests share
 * them, and one alert to a thousand subscribers is one query too.
 */
export class Loaders {
  private readonly jobs: Loader<string, Job>;
  private readonly runs: Loader<number, Run>;
  private readonly wholeRuns: Loader<number, Run>;
  private readonly recentRuns = new Map<number, Loader<string, Run>>();
  readonly actions: Loader<string, JobAction>;
  private readonly offered: Loader<string, string>;
  private readonly lineages: Loader<'all', Lineage>;

  constructor(private readonly history: History) {
    this.jobs = this.loader(
      (em, name: string[]) => em.find(Job, { name }),
      (job) => job.name,
    );
    this.runs = this.loader(
      (em, id: number[]) => em.find(Run, { id }),
      (run) => run.id,
    );
    this.wholeRuns = this.loader(
      (em, id: number[]) =>
        em.find(Run, { id }, { populate: ['log', 'rejectedRows', 'rejectionCauses'] }),
      (run) => run.id,
    );
    this.actions = this.loader(
      (em, jobName: string[]) => em.find(JobAction, { jobName }, { orderBy: { id: 'desc' } }),
      (action) => action.jobName,
    );
    this.offered = this.loader(
      async (em) => [...(await offeredDefinitions(em, history.now()))],
      (hash) => hash,
    );
    this.lineages = this.loader(
      async (em) => [new Lineage(await watchedJobs(em))],
      () => 'all',
    );
  }

  async job(name: string): Promise<Job | undefined> {
    return (await this.jobs.load(name))[0];
  }

  async jobsNamed(names: string[]): Promise<Job[]> {
    return (await Promise.all(names.map((name) => this.jobs.load(name)))).flat();
  }

  /** Of all jobs. */
  async lineage(): Promise<Lineage> {
    return (await this.lineages.load('all'))[0]!;
  }

  async run(id: number | null): Promise<Run | undefined> {
    return id === null ? undefined : (await this.runs.load(id))[0];
  }

  /** With its log and rejected rows. */
  async wholeRun(id: number): Promise<Run | undefined> {
    return (await this.wholeRuns.load(id))[0];
  }

  /** Whether a live instance has this definition of a job. */
  async isOffered(definitionHash: string): Promise<boolean> {
    return (await this.offered.load(definitionHash)).length > 0;
  }

  newestRuns(jobName: string, count: number): Promise<Run[]> {
    const find = (em: EntityManager, names: string[]): Promise<Run[]> =>
      newestRunsOfEach(em, names, count);
    const loader =
      this.recentRuns.get(count) ?? this.loader(find, (run) => run.jobName, MOST_JOBS_AT_ONCE);
    this.recentRuns.set(count, loader);
    return loader.load(jobName);
  }

  private loader<Key, Value>(
    find: (em: EntityManager, keys: Key[]) => Promise<Value[]>,
    keyOf: (value: Value) => Key,
    maxBatchSize = MOST_KEYS_AT_ONCE,
  ): Loader<Key, Value> {
    return new DataLoader(
      async (keys) => {
        const found = new Map(keys.map((key) => [key, [] as Value[]]));
        const values = await this.history.read((em) => find(em, [...found.keys()]));
        for (const value of values) found.get(keyOf(value))?.push(value);
        return keys.map((key) => found.get(key) ?? []);
      },
      { cache: false, maxBatchSize },
    );
  }
}
