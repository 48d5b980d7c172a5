import { Job } from '../history/entities/job';
import type { History } from '../history/history';
import { BriefCache } from './brief-cache';
import { Tables } from './tables';

/** The jobs as the history has them. The same `Tables` is given for as long as none of them changes. */
export class TablesCache {
  private readonly kept: BriefCache<null, Promise<Tables>>;
  private last?: { versions: string; tables: Tables };

  constructor(private readonly history: History) {
    this.kept = new BriefCache(history);
  }

  get(): Promise<Tables> {
    const kept = this.kept.current();
    if (!kept.has(null)) kept.set(null, this.read());
    return kept.get(null)!;
  }

  private async read(): Promise<Tables> {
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
    if (this.last?.versions === versions) return this.last.tables;
    const jobs = await this.history.read((em) => em.find(Job, {}, { disableIdentityMap: true }));
    const tables = new Tables(
      jobs.map((job) => ({
        ...{ name: job.name, dataset: job.dataset, description: job.readableDescription },
        ...{ retired: job.retiredAt !== null, version: versionOf(job) },
      })),
    );
    this.last = { versions, tables };
    return tables;
  }
}
