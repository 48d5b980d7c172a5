import type { Job } from '../../history/entities/job';
import type { Run } from '../../history/entities/run';
import { namesAfter } from '../../history/lineage';
import type { Transaction } from '../../history/transaction';
import { MINUTE, parseDuration } from '../../job/duration';
import { enqueue, makeWay, type RunRequest } from './queue';

const BACK_OFF_FACTOR = 4;
const LONGEST_BACK_OFF_MS = 15 * MINUTE;

function takesRuns(job: Job): boolean {
  return job.queuedRunId === null && job.pausedAt === null && job.retiredAt === null;
}

/** No `scheduledFor`: the slot has had its run. */
function again(run: Run, attempt: number): RunRequest {
  const { requestedBy, params, sealedParams, full, force } = run;
  return { trigger: 'RETRY', requestedBy, params, sealedParams, full, force, attempt };
}

export async function queueRetry(tx: Transaction, job: Job, run: Run): Promise<void> {
  const { retries, retryDelay } = job.description;
  if (run.attempt > retries || !takesRuns(job)) return;
  const first = parseDuration(retryDelay);
  const growth = BACK_OFF_FACTOR ** Math.min(run.attempt - 1, 20);
  const delay = Math.min(first * growth, Math.max(first, LONGEST_BACK_OFF_MS));
  await enqueue(
    tx,
    job,
    again(run, run.attempt + 1),
    Math.max(tx.now + delay, job.backOffUntil ?? 0),
  );
}

/** For a sync that a shutdown or a quota stopped: any instance goes on from its checkpoint. */
export async function queueContinuation(
  tx: Transaction,
  job: Job,
  run: Run,
  notBefore = tx.now,
): Promise<void> {
  if (takesRuns(job)) await enqueue(tx, job, again(run, run.attempt), notBefore);
}

/** Has the job read its source now, unless a run is about to. */
export async function queueCatchUp(tx: Transaction, job: Job): Promise<void> {
  await makeWay(tx, job, 'a run to catch up');
  if (takesRuns(job)) await enqueue(tx, job, { trigger: 'CATCH_UP' });
}

export async function queueDownstream(tx: Transaction, job: Job): Promise<void> {
  const name = await namesAfter(tx.em, job.name);
  if (name.length === 0) return;
  for (const follower of await tx.lockJobs({ name, pausedAt: null })) {
    if ((follower.backOffUntil ?? 0) <= tx.now)
      await makeWay(tx, follower, `a run after ${job.name}`);
    if (!takesRuns(follower)) continue;
    const request = { trigger: 'UPSTREAM', requestedBy: job.name } as const;
    await enqueue(tx, follower, request, Math.max(tx.now, follower.backOffUntil ?? 0));
  }
}
