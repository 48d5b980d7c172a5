// Finishing a run, in one transaction: its record is stored and its lease freed; the history follows
// what it left in the data store; the clocks move; and whatever comes next is queued or raised.
import { alertOnRun, alertOnRunProblem } from '../../alerts/run-problem';
import { observe, type Report } from '../../freshness/clocks';
import { successDeadlines } from '../../freshness/deadlines';
import { reviewJob } from '../../freshness/review';
import { rememberRead, unusualCount } from '../../freshness/volume';
import type { Job } from '../../history/entities/job';
import type { Run } from '../../history/entities/run';
import type { Transaction } from '../../history/transaction';
import { runsByItself } from '../../job/description';
import type { LogLine } from '../../protocol/messages';
import {
  countsAsFresh,
  noCounts,
  type OutcomeStatus,
  type RunOutcome,
} from '../../protocol/outcome';
import { clipped } from '../../support/words';
import { followData } from '../following/follow';
import { learnFromPastRuns } from '../following/past-runs';
import { logPublish } from '../following/releases';
import { queueContinuation, queueDownstream, queueRetry } from './follow-ups';
import { forgetSecrets } from './params-seal';
import { followParking, waitsForQuota } from './parking';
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

const hasParams = ({ params }: Run): boolean => Object.keys(params).length > 0;

/** A job that runs by itself is fresh by its own runs. One with parameters reads something else. */
export function isBackfill(job: Job, run: Run): boolean {
  return hasParams(run) && runsByItself(job.description);
}

/** Finishes a run of a locked job. `dashboardUrl` is for the link in the alert on a hold. */
export async function finishRun(
  tx: Transaction,
  job: Job,
  run: Run,
  ending: Ending,
  dashboardUrl = '',
): Promise<void> {
  // The run was closed as lost, and this is its own report after all.
  const late = run.lost;
  // Finished already: the answer to an earlier commit went missing.
  if (run.status !== 'RUNNING' && !late) return;

  await learnFromPastRuns(tx, job);
  // If the deadline passed unwatched, the log must still show that the data was stale.
  await reviewJob(tx, job);

  record(job, run, ending, tx.now);
  if (job.leaseRunId === run.id) job.leaseRunId = job.leaseUntil = null;
  // A decision that failed has changed nothing, and says nothing of how the job is doing.
  const failedDecision = run.action !== null && !countsAsFresh(run);
  if (!late && !failedDecision) Object.assign(job, { lastRunId: run.id, lastRunEndedAt: tx.now });
  job.excusedUntil = null;
  if (!ending.lost) Object.assign(job, { losses: 0, backOffUntil: null });

  const backfill = isBackfill(job, run);
  const overtaken = (run.fence ?? 0) < job.clockFence;
  const good = countsAsFresh(run) && !overtaken && !backfill && run.action !== 'discard';
  const speaks = !overtaken && !backfill;
  // After a decision, the clocks are the data store's alone.
  const report = speaks && run.action === null ? reportOf(job, run, ending, good) : undefined;
  if (ending.data && run.fence === job.fence) {
    const cause = good ? 'run' : backfill ? 'backfill' : undefined;
    await followData(tx, job, ending.data, { dashboardUrl, cause, report });
  } else {
    Object.assign(job, observe(job, { at: tx.now, report }));
    if (job.description.table) tx.announce('unreported');
  }
  if (speaks && (good || ending.changed || ending.sourceTime !== undefined)) {
    job.clockFence = run.fence ?? job.clockFence;
  }
  // Sessions are written in place, so the data store has no record of a release.
  if (job.description.table?.kind === 'sessions' && ending.changed) logPublish(tx, run, tx.now);
  await storeStatistics(tx, job, late ? { ...ending, statistics: undefined } : ending);

  if (good) await afterGoodRun(tx, job, run, ending);
  const continued = !late && run.action === null && (await queueSequel(tx, job, run, ending));
  // Only now, since a run that follows takes them over.
  forgetSecrets(run);

  const waits = waitsForQuota(job) || (run.parked !== null && run.status === 'INCOMPLETE');
  if (failedDecision && !late && run.status !== 'CANCELLED') alertOnRun(tx, job, run);
  else if (job.lastRunId === run.id && !continued && !waits && !(backfill && countsAsFresh(run))) {
    await alertOnRunProblem(tx, job, run, { dashboardUrl, changed: ending.changed });
  }
  Object.assign(job, successDeadlines(job));
  await reviewJob(tx, job);
  tx.announce('ended', run);
}

function record(job: Job, run: Run, ending: Ending, now: number): void {
  run.status = ending.status;
  run.reason = ending.reason ? clipped(ending.reason, LONGEST_REASON) : null;
  run.finishedAt = Math.max(run.startedAt ?? 0, Math.min(ending.endedAt ?? now, now));
  run.lost = ending.lost ?? false;
  run.progress = null;
  run.parked = ending.parked ?? null;
  // Only a publish changes a table. If the run could not tell of its own, the data store will.
  const unpublished =
    job.description.table?.kind === 'table' &&
    !ending.changed &&
    ending.publication !== 'PUBLISHED' &&
    run.publishedAt === null;
  run.counts = { ...ending.counts, ...(unpublished && { inserted: 0, updated: 0, deleted: 0 }) };
  run.publication ??= ending.publication ?? null;
  if (ending.findings?.length) run.findings = ending.findings;
  if (ending.log) run.log = ending.log;
  if (ending.rejectedRows) run.rejectedRows = ending.rejectedRows;
  if (ending.rejectionCauses) run.rejectionCauses = ending.rejectionCauses;
}

function reportOf(job: Job, run: Run, ending: Ending, good: boolean): Report {
  const { changed, sourceTime, readAt } = ending;
  const [startedAt, endedAt] = [run.startedAt!, run.finishedAt!];
  return {
    ...{ startedAt, endedAt, changed, sourceTime },
    readAt: good ? (readAt ?? endedAt) : undefined,
    // A run with parameters has not read what came meanwhile.
    since: good && !hasParams(run) ? startedAt : undefined,
    sourceChanged: sourceChangeIn(job, run, ending),
  };
}

function sourceChangeIn(job: Job, run: Run, ending: Ending): Report['sourceChanged'] {
  const assumed = ending.changed ? 'assumed' : undefined;
  // The data store takes other parameters for an edit, but they are how such a job is fed.
  if (job.description.table) return hasParams(run) ? assumed : undefined;
  // All that a custom target is given comes from the source.
  return job.hasTarget ? ending.changed : (ending.sourceChanged ?? assumed);
}

async function afterGoodRun(tx: Transaction, job: Job, run: Run, ending: Ending): Promise<void> {
  // Parameters may well ask for a different amount.
  if (!ending.incremental && !hasParams(run) && run.action === null) {
    const finding = unusualCount(job.recentReads, run.counts.read);
    if (finding) {
      run.warning = finding.message;
      run.reason = [run.reason, finding.message].filter(Boolean).join(' ');
      run.findings = [...(run.findings ?? []), finding];
    }
    job.recentReads = rememberRead(job.recentReads, run.counts.read);
  }
  if (ending.sourceTime !== undefined) job.timeStepMs = ending.timeStepMs ?? null;
  // An undo discards an unfinished pass.
  if (run.action === 'undo') job.parked = null;
  const waiting = job.queuedRunId === null ? undefined : await tx.run(job.queuedRunId);
  if (waiting?.trigger === 'RETRY' && run.action !== 'approve') {
    await dropQueued(tx, job, 'SKIPPED', `Run ${run.id} ended well, so no retry was needed.`);
  }
  await queueDownstream(tx, job);
}

/** Queues the run that goes on with this one's work, or tries it again. True after a shutdown. */
async function queueSequel(tx: Transaction, job: Job, run: Run, ending: Ending): Promise<boolean> {
  await followParking(tx, job, run);
  // Another attempt would only find the same, or be refused again.
  const held =
    run.findings?.some(({ holds }) => holds !== 'nothing') && run.publication !== 'PUBLISHED';
  if (countsAsFresh(run) || run.status === 'CANCELLED' || held || job.parked) return false;
  const continued = ending.interrupted === true && job.description.kind === 'sync';
  if (continued) await queueContinuation(tx, job, run);
  else if (!ending.final) await queueRetry(tx, job, run);
  return continued;
}
