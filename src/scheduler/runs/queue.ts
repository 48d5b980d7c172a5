import type { Job } from '../../history/entities/job';
import type { Run } from '../../history/entities/run';
import type { Transaction } from '../../history/transaction';
import { forgetSecrets, type StoredParams } from './params-seal';

export type RunRequest = Pick<Run, 'trigger'> &
  Partial<
    StoredParams &
      Pick<Run, 'action' | 'actsOnRunId' | 'choice' | 'note'> &
      Pick<Run, 'requestedBy' | 'full' | 'force' | 'attempt' | 'scheduledFor'>
  >;

/** Makes a run the job's one waiting run. The place must be free. */
export async function enqueue(
  tx: Transaction,
  job: Job,
  request: RunRequest,
  notBefore = tx.now,
): Promise<Run> {
  const run = await tx.addRun({ ...request, jobName: job.name, status: 'QUEUED' });
  job.queuedRunId = run.id;
  job.queuedUntil = notBefore;
  tx.announce('queued', run);
  return run;
}

/** Ends the job's waiting run, if it has one, without running it. */
export async function dropQueued(
  tx: Transaction,
  job: Job,
  status: 'SKIPPED' | 'CANCELLED',
  reason: string,
): Promise<void> {
  await endUnstarted(tx, job.queuedRunId, { status, reason });
  job.queuedRunId = job.queuedUntil = null;
}

/** The same for its waiting decision. */
export async function dropDecision(
  tx: Transaction,
  job: Job,
  status: 'SKIPPED' | 'CANCELLED',
  reason: string,
): Promise<void> {
  await endUnstarted(tx, job.decisionRunId, { status, reason });
  job.decisionRunId = null;
}

async function endUnstarted(
  tx: Transaction,
  id: number | null,
  ending: Pick<Run, 'status' | 'reason'>,
): Promise<void> {
  if (id === null) return;
  const run = Object.assign(await tx.run(id), ending, { finishedAt: tx.now });
  forgetSecrets(run);
  tx.announce('ended', run);
}

/** A run that is only sitting out a back-off doesn't keep a newer one from running. */
export async function makeWay(tx: Transaction, job: Job, newcomer: string): Promise<void> {
  if (job.queuedUntil !== null && job.queuedUntil > tx.now) {
    await dropQueued(tx, job, 'SKIPPED', `It was still waiting when ${newcomer} took its place.`);
  }
}
