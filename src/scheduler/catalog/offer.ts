import type { History } from '../../history/history';
import type { Logger } from '../../support/logger';
import { listed } from '../../support/words';
import { loadJobs, type CatalogSettings, type LocalJob } from './catalog';
import { failure, finishRun } from '../runs/finish';
import { declareAlive, signOff, storedDefinitions, unclaimed } from './instances';
import { takeLease, type Holder } from '../runs/lease';
import { registerJobs } from './register';
import type { Threads } from '../threads/threads';

// Long enough that a restart of the one instance with a new definition doesn't bring back the old.
const OFFER_LEASES = 4;

/** The jobs that this instance offers to run, and the store's knowledge of that. */
export class Offer {
  /** Until the jobs folder has been read once, it is not known which files this instance has. */
  isLoaded = false;
  /** Ends with the first reading of the folder, if that is under way. */
  loading?: Promise<unknown>;
  private jobs = new Map<string, LocalJob>();
  private declaredAt = -Infinity;

  constructor(
    private readonly history: History,
    private readonly threads: Threads,
    private readonly settings: CatalogSettings & Holder,
    private readonly logger: Logger,
  ) {}

  get all(): LocalJob[] {
    return [...this.jobs.values()];
  }

  find(name: string): LocalJob | undefined {
    return this.jobs.get(name);
  }

  /** Reads the jobs folder. What is new to this instance is the newest definition, and wins. */
  load(): Promise<void> {
    const loading = this.read();
    this.loading ??= loading.catch(() => undefined);
    return loading;
  }

  private async read(): Promise<void> {
    const jobs = await loadJobs(this.settings, this.threads);
    const isNew = (job: LocalJob): boolean =>
      this.find(job.name)?.definitionHash !== job.definitionHash;
    const newest = jobs.filter(isNew);

    // Offered before it is registered, or another instance could take it for abandoned.
    await this.declare(jobs);
    // A restart with the same files must not wait for the locks of all the jobs that others run.
    const stored = await this.history.read(storedDefinitions);
    const differing = newest.filter((job) => stored.get(job.name) !== job.definitionHash);
    await registerJobs(this.history, differing);
    this.jobs = new Map(jobs.map((job) => [job.name, job]));
    this.isLoaded = true;
    for (const job of newest) await this.reportIfInvalid(job);

    const strays = Object.keys(this.settings.overrides).filter((name) => !this.jobs.has(name));
    if (strays.length > 0) {
      this.logger.warn(`The config overrides ${listed(strays)}, but no job has such a name.`);
    }
  }

  /** Keeps the offer standing, and steps in where the winning definition has lost all its instances. */
  async renew(): Promise<void> {
    const before = this.declaredAt;
    if (!(await this.declare())) await this.declare(this.all);
    // After an outage every offer has lapsed. The others get a round to renew theirs.
    if (this.declaredAt - before > (OFFER_LEASES / 2) * this.settings.leaseMs) return;
    await registerJobs(this.history, await unclaimed(this.history, this.all));
  }

  async withdraw(): Promise<void> {
    await signOff(this.history, this.settings.instance, this.settings.leaseMs);
  }

  private async declare(jobs?: LocalJob[]): Promise<boolean> {
    const { instance, leaseMs } = this.settings;
    const known = await declareAlive(this.history, instance, OFFER_LEASES * leaseMs, jobs);
    this.declaredAt = performance.now();
    return known;
  }

  /** A broken file fails at once, and not only at its next slot, which may be a week away. */
  private async reportIfInvalid({ name, problem }: LocalJob): Promise<void> {
    if (problem === undefined) return;
    await this.history.withJob(name, async (tx, job) => {
      if (job.leaseRunId !== null || job.retiredAt !== null) return;
      const run = await tx.addRun({ jobName: name, status: 'RUNNING', trigger: 'SCHEDULE' });
      takeLease(tx, job, run, this.settings);
      await finishRun(tx, job, run, { ...failure(problem), final: true });
    });
  }
}
