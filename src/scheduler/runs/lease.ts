import type { QueryResult } from '@mikro-orm/core';
import type { Job } from '../../history/entities/job';
import { Run } from '../../history/entities/run';
import type { History } from '../../history/history';
import type { Transaction } from '../../history/transaction';
import { dropDecision } from './queue';

export interface Holder {
  instance: string;
  leaseMs: number;
}

/** Starts a run of a locked job whose lease is free. */
export function takeLease(
  tx: Transaction,
  job: Job,
  run: Run,
  { instance, leaseMs }: Holder,
): void {
  // The time keeps fences rising even if the history store is replaced and the data store is not.
  job.fence = Math.max(job.fence + 1, tx.now);
  job.leaseRunId = run.id;
  job.leaseUntil = tx.now + leaseMs;
  Object.assign(run, { status: 'RUNNING', startedAt: tx.now, instance, fence: job.fence });
  tx.announce('started', run);
}

/** If the lease is free, starts the job's waiting decision, or else its waiting run if that is due. */
export async function startQueued(
  tx: Transaction,
  job: Job,
  holder: Holder,
): Promise<Run | undefined> {
  if (job.leaseRunId !== null) return undefined;
  await dropIfSuperseded(tx, job);
  const { decisionRunId, queuedRunId, queuedUntil } = job;
  const id = decisionRunId ?? ((queuedUntil ?? 0) <= tx.now ? queuedRunId : null);
  if (id === null) return undefined;
  const run = await tx.run(id);
  if (id === decisionRunId) job.decisionRunId = null;
  else job.queuedRunId = job.queuedUntil = null;
  takeLease(tx, job, run, holder);
  return run;
}

/** The run that a decision waited for may have superseded the release that it is about. */
async function dropIfSuperseded(tx: Transaction, job: Job): Promise<void> {
  if (job.decisionRunId === null) return;
  const { action, actsOnRunId } = await tx.run(job.decisionRunId);
  if (action === 'undo' || actsOnRunId === job.heldRunId) return;
  const reason = `The release of run ${actsOnRunId} was superseded while this run waited to ${action} it.`;
  await dropDecision(tx, job, 'SKIPPED', reason);
}

export type RunNews = Partial<Pick<Run, 'progress' | 'counts' | 'log'>>;

/**
 * Renews a run's lease, if it still has it, and stores how far it is. This is most of an instance's
 * writing, so each statement stands alone: a freeze between two of them holds no lock.
 */
export function renewLease(
  history: History,
  { id, jobName }: Run,
  leaseMs: number,
  news: RunNews,
): Promise<{ held: boolean; cancelledBy?: string | null }> {
  return history.repeatable(async (em) => {
    const { affectedRows } = await em.execute<QueryResult>(
      'update freshet_jobs set lease_until = ? where name = ? and lease_run_id = ?',
      [history.now() + leaseMs, jobName, id],
      'run',
    );
    if (affectedRows === 0) return { held: false };
    if (Object.keys(news).length > 0) await em.nativeUpdate(Run, { id, status: 'RUNNING' }, news);
    const [run] = await em.execute<{ cancelled_by: string | null }[]>(
      'select cancelled_by from freshet_runs where id = ?',
      [id],
    );
    return { held: true, cancelledBy: run?.cancelled_by };
  });
}
