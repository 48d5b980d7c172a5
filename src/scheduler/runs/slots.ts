import { dueSlots, type DueSlots } from '../../freshness/due-slots';
import type { Job } from '../../history/entities/job';
import { newestRuns } from '../../history/runs';
import type { Transaction } from '../../history/transaction';
import { MINUTE } from '../../job/duration';
import { counted, moment } from '../../support/words';
import { enqueue, makeWay } from './queue';

// A slot that is claimed later than this was missed.
const ON_TIME_MS = MINUTE;

/**
 * Gives each slot that has come a run or a record, and moves the job's next slot on. Both happen
 * under the job's lock, so no slot is claimed twice and none is lost.
 */
export async function claimSlots(tx: Transaction, job: Job): Promise<void> {
  if (job.nextSlotAt === null || job.nextSlotAt > tx.now || !job.cadence) return;
  const { latest, missed, next } = dueSlots(job.cadence, job.nextSlotAt, tx.now);
  job.nextSlotAt = next;

  const onTime = tx.now - latest <= ON_TIME_MS;
  const { catchUp } = job.description;
  const runs = onTime || catchUp;
  if (missed || !runs) {
    const slots = runs && missed ? missed : including(missed, latest);
    const count = `${slots.exact ? '' : 'More than '}${counted(slots.count, 'slot')}`;
    await recordSkipped(tx, job, slots, `${count} went by while no instance could run the job.`);
  }
  if (!runs) return;

  const obstacle = await obstacleTo(tx, job);
  if (obstacle) return skipOne(tx, job, latest, obstacle);
  const trigger = catchUp && (missed || !onTime) ? 'CATCH_UP' : 'SCHEDULE';
  await enqueue(
    tx,
    job,
    { trigger, scheduledFor: latest },
    Math.max(tx.now, job.backOffUntil ?? 0),
  );
}

type Slots = NonNullable<DueSlots['missed']>;

function including(slots: Slots | undefined, last: number): Slots {
  return { first: last, exact: true, ...slots, last, count: (slots?.count ?? 0) + 1 };
}

async function obstacleTo(tx: Transaction, job: Job): Promise<string | undefined> {
  if (job.pausedAt !== null) return 'The job was paused.';
  // A decision reads nothing, so the slot's run waits for it.
  const running = job.leaseRunId === null ? undefined : await tx.run(job.leaseRunId);
  if (running?.action === null) return `Run ${job.leaseRunId} was still running.`;
  if (job.backOffUntil !== null && job.backOffUntil > tx.now && job.queuedRunId !== null) {
    return `The job was held back until ${moment(job.backOffUntil)}, after ${job.losses} lost runs.`;
  }
  await makeWay(tx, job, 'a slot');
  return job.queuedRunId === null ? undefined : `Run ${job.queuedRunId} was waiting to start.`;
}

/** Slots that are skipped one after another, for one reason, share a record. */
async function skipOne(tx: Transaction, job: Job, slot: number, reason: string): Promise<void> {
  const [newest] = await newestRuns(tx.em, { jobName: job.name }, 1);
  if (!newest?.skippedSlots || newest.reason !== reason) {
    return recordSkipped(tx, job, including(undefined, slot), reason);
  }
  newest.skippedSlots++;
  newest.lastSlotAt = slot;
  newest.finishedAt = tx.now;
}

async function recordSkipped(
  tx: Transaction,
  job: Job,
  slots: Slots,
  reason: string,
): Promise<void> {
  const run = await tx.addRun({
    jobName: job.name,
    status: 'SKIPPED',
    trigger: 'SCHEDULE',
    scheduledFor: slots.first,
    lastSlotAt: slots.last,
    skippedSlots: slots.count,
    finishedAt: tx.now,
    reason,
  });
  tx.announce('ended', run);
}
