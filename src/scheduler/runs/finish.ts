import { alertOnRunProblem } from '../../alerts/run-problem';
import { successDeadlines } from '../../freshness/deadlines';
import { reviewJob } from '../../freshness/review';
import { rememberRead, volumeWarning } from '../../freshness/volume';
import type { Job } from '../../history/entities/job';
import type { Run } from '../../history/entities/run';
import type { Transaction } from '../../history/transaction';
import type { LogLine } from '../../protocol/messages';
import {
  countsAsFresh,
  noCounts,
  type OutcomeStatus,
  type RunOutcome,
} from '../../protocol/outcome';
import { withoutSecrets } from '../../support/secrets';
import { clipped } from '../../support/words';
import { queueContinuation, queueDownstream, queueRetry } from './follow-ups';
import { dropQueued } from './queue';
import { storeStatistics } from './statistics';

const LONGEST_REASON = 4000;

/** How a run ended, as the main thread judges it. */
export interface Ending extends Omit<RunOutcome, 'status'> {
  status: OutcomeStatus | 'CANCELLED';
  log?: LogLine[];
  /** When the work ended, if that was before it could be recorded. */
  endedAt?: number;
  /** Its lease lapsed, and nobody knows how it ended. */
  lost?: boolean;
  /** The server stopped it, through no fault of the job's. */
  interrupted?: boolean;
  /** Whoever asked for it wants this one run, and no retry. */
  final?: boolean;
}

export function failure(reason: string): Ending {
  return { status: 'FAILED', reason, counts: noCounts(), changed: false };
}

/** Finishes a run of a locked job: its record, the lease, the clocks, alerts and what follows. */
export async function finishRun(
  tx: Transaction,
  job: Job,
  run: Run,
  ending: Ending,
): Promise<void> {
  const late = run.lost;
  // Finished already: the answer to an earlier commit went missing.
  if (run.status !== 'RUNNING' && !late) return;

  // If the deadline passed unwatched, the log must still show that the data was stale.
  await reviewJob(tx, job);

  record(run, ending, Math.max(run.startedAt ?? 0, Math.min(ending.endedAt ?? tx.now, tx.now)));
  if (job.leaseRunId === run.id) job.leaseRunId = job.leaseUntil = null;
  const overtaken = (run.fence ?? 0) < job.clockFence;
  if (!overtaken) moveClocks(job, run, ending);
  if (!late) {
    job.lastRunId = run.id;
    job.lastRunEndedAt = tx.now;
  }
  if (!ending.lost) Object.assign(job, { losses: 0, backOffUntil: null });
  await storeStatistics(tx, job, late ? { ...ending, statistics: undefined } : ending);

  const continued = ending.interrupted === true && job.description.kind === 'sync';
  if (countsAsFresh(run) && !overtaken) await afterGoodRun(tx, job, run, ending);
  else if (continued && !late) await queueContinuation(tx, job, run);
  else if (run.status !== 'CANCELLED' && !late && !ending.final) await queueRetry(tx, job, run);

  // Only now, since a run that follows takes them over.
  run.params = withoutSecrets(run.params);

  if (job.lastRunId === run.id && !continued) alertOnRunProblem(tx, job, run);
  Object.assign(job, successDeadlines(job));
  await reviewJob(tx, job);
  tx.announce('ended', run);
}

function record(run: Run, ending: Ending, finishedAt: number): void {
  run.status = ending.status;
  run.reason = ending.reason ? clipped(ending.reason, LONGEST_REASON) : null;
  run.counts = ending.counts;
  run.finishedAt = finishedAt;
  run.lost = ending.lost ?? false;
  run.progress = null;
  if (ending.log) run.log = ending.log;
  if (ending.rejectedRows) run.rejectedRows = ending.rejectedRows;
  if (ending.rejectionCauses) run.rejectionCauses = ending.rejectionCauses;
}

function moveClocks(job: Job, run: Run, { changed, sourceTime }: Ending): void {
  const good = countsAsFresh(run);
  const newerSource = sourceTime !== undefined && sourceTime > (job.sourceTime ?? -Infinity);
  if (good) job.lastSuccessAt = run.finishedAt;
  // This is the next run's `since`, and a backfill has not read what came in the meantime.
  if (good && !hasParams(run)) job.lastSuccessStartedAt = run.startedAt;
  if (changed) job.lastChangedAt = run.finishedAt;
  if (newerSource) job.sourceTime = sourceTime;
  if (good || changed || newerSource) job.clockFence = run.fence ?? job.clockFence;
}

async function afterGoodRun(tx: Transaction, job: Job, run: Run, ending: Ending): Promise<void> {
  // Parameters may well ask for a different amount.
  if (!ending.incremental && !hasParams(run)) {
    run.warning = volumeWarning(job.recentReads, run.counts.read);
    if (run.warning) run.reason = [run.reason, run.warning].filter(Boolean).join(' ');
    job.recentReads = rememberRead(job.recentReads, run.counts.read);
  }
  if (job.queuedRunId !== null && (await tx.run(job.queuedRunId)).trigger === 'RETRY') {
    await dropQueued(tx, job, 'SKIPPED', `Run ${run.id} ended well, so no retry was needed.`);
  }
  await queueDownstream(tx, job);
}

function hasParams({ params }: Run): boolean {
  return Object.keys(params).length > 0;
}
