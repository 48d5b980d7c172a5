import { Job } from '../history/entities/job';
import type { History } from '../history/history';
import { BriefCache } from './brief-cache';
import { Tables } from './tables';

/** How long another instance's change of a job may go unseen. */
const SERVED_MS = 200;

/** The jobs as the history has them. The same `Tables` is given for as long as none of them changes. */
export class TablesCache {
  private readonly kept: BriefCache<null, Promise<Tables>>;
  private last?: { versions: string; tables: Tables; servesUntil: number };
  private changes = 0;

  constructor(private readonly history: History) {
    this.kept = new BriefCache(history);
    history.events.on('changed', () => {
      this.changes++;
      if (this.last) this.last.servesUntil = 0;
    });
  }

  /** A busy server goes on with what it has while it looks again, unless it has changed a job itself. */
  get(): Promise<Tables> {
    const kept = this.kept.current();
    if (!kept.has(null)) kept.set(null, this.read());
    const { last } = this;
    if (!last || performance.now() >= last.servesUntil) return kept.get(null)!;
    kept.get(null)!.catch(() => undefined);
    return Promise.resolve(last.tables);
  }

  private async read(): Promise<Tables> {
    const [changes, servesUntil] = [this.changes, performance.now() + SERVED_MS];
    const found = await this.look();
    this.last = { ...found, servesUntil: changes === this.changes ? servesUntil : 0 };
    return found.tables;
  }

  private async look(): Promise<{ versions: string; tables: Tables }> {
    const fields = [
      'name',
      'definitionHash',
      'retiredAt',
      'lastSuccessAt',
      'lastChangedAt',
    ] as const;
    const versionOf = (job: Pick<Job, (typeof fields)[number]>): string =>
      fields.map((field) => job[field]).join(' ');
    const rows = await this.history.read((em) =>
      em
        .createQueryBuilder(Job)
        .select([...fields])
        .orderBy({ name: 'asc' })
        .execute<Job[]>(),
    );
    const versions = rows.map(versionOf).join();
    if (this.last?.versions === versions) return this.last;
    const jobs = await this.history.read((em) => em.find(Job, {}, { disableIdentityMap: true }));
    const tables = new Tables(
      jobs.map((job) => ({
        ...{ name: job.name, dataset: job.dataset, description: job.readableDescription },
        ...{ retired: job.retiredAt !== null, version: versionOf(job) },
      })),
    );
    return { versions, tables };
  }
}
