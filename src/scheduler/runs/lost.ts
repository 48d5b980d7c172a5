import type { Job } from '../../history/entities/job';
import type { Run } from '../../history/entities/run';
import type { Transaction } from '../../history/transaction';
import { HOUR, SECOND } from '../../job/duration';
import { moment } from '../../support/words';
import { failure, finishRun, type Ending } from './finish';

const FIRST_BACK_OFF_MS = 10 * SECOND;
const LONGEST_BACK_OFF_MS = HOUR;

/** Closes the run of a locked job if its lease has lapsed. */
export async function closeIfLost(tx: Transaction, job: Job): Promise<void> {
  const { leaseRunId, leaseUntil } = job;
  if (leaseRunId === null || leaseUntil === null || leaseUntil > tx.now) return;
  const run = await tx.run(leaseRunId);

  if (run.trigger === 'EXTERNAL') {
    const reason = `The run timed out: no ping told of its end within ${job.description.timeout}.`;
    return finishRun(tx, job, run, unheardEnding(run, reason));
  }

  job.losses++;
  if (job.losses > 1) job.backOffUntil = tx.now + backOffAfter(job.losses);
  const backOff = job.backOffUntil
    ? ` That is ${job.losses} in a row. In case the job is what kills the process, as by running out of memory, it is held back until ${moment(job.backOffUntil)}.`
    : '';
  await finishRun(tx, job, run, {
    status: run.cancelledBy === null ? 'FAILED' : 'CANCELLED',
    reason: `The run was lost: its instance, ${run.instance}, died or froze, and its lease lapsed at ${moment(leaseUntil)}.${backOff}`,
    counts: run.counts,
    changed: false,
    lost: true,
  });
}

/** Ends an external run whose end was not reported. If its pings have a key, one may yet come. */
export function unheardEnding(run: Run, reason: string): Ending {
  return { ...failure(reason), lost: run.instance !== 'external' };
}

/** Spread out, so that jobs that died beside the guilty one next run without it. */
function backOffAfter(losses: number): number {
  const backOff = Math.min(FIRST_BACK_OFF_MS * 2 ** (losses - 2), LONGEST_BACK_OFF_MS);
  return Math.round(backOff * (0.5 + Math.random() / 2));
}
