import type { EntityManager } from './dialects/dialect';
import { Alert, type AlertKind } from './entities/alert';
import { Job } from './entities/job';
import { mentions } from './mentions';
import { during, type Period } from './period';

export interface AlertFilter extends Period {
  kind?: AlertKind;
  /** Any of these. */
  kinds?: AlertKind[];
  jobName?: string;
  beforeId?: number;
}

export function newestAlerts(
  em: EntityManager,
  { kind, kinds, jobName, beforeId, ...period }: AlertFilter,
  limit: number,
): Promise<Alert[]> {
  const where = {
    ...(kind !== undefined && { kind }),
    ...(kinds !== undefined && { $and: [{ kind: kinds }] }),
    ...(jobName !== undefined && mentions('job_names', jobName)),
    ...(beforeId !== undefined && { id: { $lt: beforeId } }),
    ...during('at', period),
  };
  return em.find(Alert, where, { orderBy: { id: 'desc' }, limit });
}

/** The `STALE` alert of each job that is stale now, if it is no later than `upToId`. Oldest first. */
export async function openAlerts(em: EntityManager, upToId: number): Promise<Alert[]> {
  const stale = await em.find(Job, { staleAlertId: { $lte: upToId } });
  const id = stale.flatMap(({ staleAlertId }) => staleAlertId ?? []);
  return em.find(Alert, { id }, { orderBy: { id: 'asc' } });
}
