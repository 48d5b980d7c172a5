import type { EntityManager } from '../history/dialects/dialect';
import { Job } from '../history/entities/job';
import { Lineage, lineageAbove, watchedJobs } from '../history/lineage';
import { assess, assessor, type Freshness } from './rule';

/** The freshness of every job that is watched, by name. */
export async function freshnessOfAll(em: EntityManager, now: number): Promise<Freshness[]> {
  const jobs = await watchedJobs(em);
  return jobs.map(assessor(now, new Lineage(jobs)));
}

/** Empty if no job of that name is watched. */
export async function freshnessOfOne(
  em: EntityManager,
  now: number,
  name: string,
): Promise<Freshness[]> {
  const job = await em.findOne(Job, { name, retiredAt: null });
  return job ? [assess(job, now, await lineageAbove(em, [job]))] : [];
}
