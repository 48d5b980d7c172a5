import type { Transaction } from '../../history/transaction';
import { dropQueued, enqueue } from './queue';
import { requestStatistics } from './statistics';

export interface Refill {
  /** Jobs that now have a run waiting, or follow one that does. */
  queued: string[];
  /** Jobs that are paused or retired, or that only update rows which are not there yet. */
  left: string[];
}

/** For a data store that knows none of the jobs: has each table's job read all of its source, and not wait for a slot. */
export async function queueRefill(tx: Transaction, requestedBy: string): Promise<Refill> {
  const refill: Refill = { queued: [], left: [] };
  const jobs = (await tx.lockJobs({})).filter(
    (job) => job.description.kind === 'sync' && job.description.table,
  );
  const active = jobs.filter((job) => job.pausedAt === null && job.retiredAt === null);
  for (const job of jobs) {
    // It is the job's `since`, by which a source may ask only for what is newer.
    job.lastSuccessStartedAt = null;
    await requestStatistics(tx, job);

    const follows = active.some(({ name }) => job.runsAfter.includes(name));
    const runs = active.includes(job) && (follows || job.description.table?.mode !== 'update');
    refill[runs ? 'queued' : 'left'].push(job.name);
    if (!runs || follows) continue;
    await dropQueued(tx, job, 'SKIPPED', 'A run that fills the new data store took its place.');
    await enqueue(tx, job, { trigger: 'MANUAL', requestedBy, full: true });
  }
  return refill;
}
