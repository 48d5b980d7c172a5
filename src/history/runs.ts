import type { Publication } from '../protocol/release';
import type { EntityManager } from './dialects/dialect';
import { Job } from './entities/job';
import { Run, type RunStatus } from './entities/run';
import { during, type Period } from './period';

export interface RunFilter extends Period {
  jobName?: string;
  status?: RunStatus;
  /** Any of these. */
  statuses?: RunStatus[];
  publication?: Publication;
  /** Only the jobs' held runs. */
  waiting?: boolean;
  beforeId?: number;
}

export async function newestRuns(
  em: EntityManager,
  { jobName, status, statuses, publication, waiting, beforeId, ...period }: RunFilter,
  limit: number,
): Promise<Run[]> {
  const holders = waiting && (await em.find(Job, { heldRunId: { $ne: null } }));
  const where = {
    ...(jobName !== undefined && { jobName }),
    ...(status !== undefined && { status }),
    $and: [
      ...(statuses ? [{ status: statuses }] : []),
      ...(holders ? [{ id: holders.map(({ heldRunId }) => heldRunId!) }] : []),
    ],
    ...(publication !== undefined && { publication }),
    ...during('createdAt', period),
    ...(beforeId !== undefined && { id: { $lt: beforeId } }),
  };
  return em.find(Run, where, { orderBy: { id: 'desc' }, limit });
}

/** SQLite joins at most 500 selects. */
export const MOST_JOBS_AT_ONCE = 250;

/** The last runs of each job, newest first. A window function would read all runs to find them. */
export async function newestRunsOfEach(
  em: EntityManager,
  jobNames: readonly string[],
  limit: number,
): Promise<Run[]> {
  const ofOneJob = 'select id from freshet_runs where job_name = ? order by id desc limit ?';
  const rows = await em.execute<{ id: number | string }[]>(
    jobNames.map((_, index) => `select id from (${ofOneJob}) as job_${index}`).join(' union all '),
    jobNames.flatMap((name) => [name, limit]),
  );
  return em.find(Run, { id: rows.map(({ id }) => Number(id)) }, { orderBy: { id: 'desc' } });
}
