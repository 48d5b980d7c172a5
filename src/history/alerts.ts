import { raw } from '@mikro-orm/core';
import type { EntityManager } from './dialects/dialect';
import { Alert, type AlertKind } from './entities/alert';
import { Job } from './entities/job';
import { during, type Period } from './period';

export interface AlertFilter extends Period {
  kind?: AlertKind;
  jobName?: string;
  beforeId?: number;
}

export function newestAlerts(
  em: EntityManager,
  { kind, jobName, beforeId, ...period }: AlertFilter,
  limit: number,
): Promise<Alert[]> {
  // `like` would ignore case on SQLite, and take a `_` in the name for any character.
  const namesIt = (name: string): object => ({
    [raw("length(job_names) - length(replace(job_names, ?, ''))", [JSON.stringify(name)])]: {
      $gt: 0,
    },
  });
  const where = {
    ...(kind !== undefined && { kind }),
    ...(jobName !== undefined && namesIt(jobName)),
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
