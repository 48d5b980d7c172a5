// Which jobs come after which: by `runAfter`, or by following a table with `changes()`.
import { addsRows, tablesOf } from '../job/description';
import type { EntityManager } from './dialects/dialect';
import { Job } from './entities/job';
import { mentions } from './mentions';

/** The links among some jobs. A retired job has none. */
export class Lineage {
  private readonly byName = new Map<string, Job>();
  private readonly byTable = new Map<string, Job[]>();
  private followers?: Map<string, Job[]>;

  constructor(jobs: Iterable<Job>) {
    for (const job of jobs) {
      if (job.retiredAt !== null) continue;
      this.byName.set(job.name, job);
      const table = job.readableDescription?.table;
      // A job that only fills in columns says nothing of how new the rows are.
      for (const { name } of table && addsRows(table) ? tablesOf(table) : []) {
        this.byTable.set(name, [...(this.byTable.get(name) ?? []), job]);
      }
    }
  }

  /** The jobs that it runs after, and those that fill the table that it follows. */
  upstreamOf(job: Job): Job[] {
    const named = job.runsAfter.flatMap((name) => this.byName.get(name) ?? []);
    const followed = this.byTable.get(job.readableDescription?.follows ?? '') ?? [];
    return [...new Set([...named, ...followed])].filter(({ name }) => name !== job.name);
  }

  /** The jobs that have this one directly upstream. */
  followersOf(name: string): Job[] {
    if (!this.followers) {
      this.followers = new Map([...this.byName.keys()].map((known) => [known, []]));
      for (const job of this.byName.values()) {
        for (const upstream of this.upstreamOf(job)) this.followers.get(upstream.name)!.push(job);
      }
    }
    return this.followers.get(name) ?? [];
  }

  /** The jobs that come after one, directly or not, by way of those that `passes`. Nearest first. */
  downstreamOf(name: string, passes: (job: Job) => boolean = () => true): Job[] {
    const reached = new Set([name]);
    for (const upstream of reached) {
      for (const job of this.followersOf(upstream)) if (passes(job)) reached.add(job.name);
    }
    return [...reached].slice(1).map((other) => this.byName.get(other)!);
  }

  /** The jobs that are stale while this one is. */
  staleWith(name: string): Job[] {
    return this.downstreamOf(name, (job) => job.hasTarget);
  }
}

/** Every job that is watched, by name. */
export function watchedJobs(em: EntityManager): Promise<Job[]> {
  return em.find(Job, { retiredAt: null }, { orderBy: { name: 'asc' }, disableIdentityMap: true });
}

/** Reads all that is upstream of these jobs, directly or not. */
export async function lineageAbove(em: EntityManager, jobs: Job[]): Promise<Lineage> {
  const found = new Map(jobs.map((job) => [job.name, job]));
  const followed = new Set<string>();
  for (const job of found.values()) {
    const name = job.runsAfter.filter((other) => !found.has(other));
    const table = job.readableDescription?.follows;
    const others = name.length > 0 ? await em.find(Job, { name }) : [];
    if (table !== undefined && !followed.has(table)) {
      followed.add(table);
      others.push(...(await em.find(Job, mentions('description_text', table))));
    }
    for (const other of others) if (!found.has(other.name)) found.set(other.name, other);
  }
  return new Lineage(found.values());
}

/** The names of the jobs that have this one in their `runAfter`. */
export async function namesAfter(em: EntityManager, name: string): Promise<string[]> {
  const where = { ...mentions('description_text', name), name: { $ne: name } };
  const jobs = await em.find(Job, where, { disableIdentityMap: true });
  return jobs.filter((job) => job.runsAfter.includes(name)).map((job) => job.name);
}
