// If the store's clock runs ahead and is then set back, whatever was stored meanwhile is dated in
// the future: slots, leases and retries would wait for it, and old data would look new. The monitor
// notices that, and this brings each such time back. A wait ends no later than it could if it began
// now. An event gets the earliest time at which it can have happened, so that data is never taken
// for newer than it is. Fences stay: they only have to rise.
import { rewindChannels } from '../alerts/delivery/rewind';
import { Instance } from '../history/entities/instance';
import { Job } from '../history/entities/job';
import { JobStatistics } from '../history/entities/job-statistics';
import { Run } from '../history/entities/run';
import type { History } from '../history/history';
import type { Transaction } from '../history/transaction';
import { DAY, HOUR, MINUTE, parseDuration } from '../job/duration';
import { successDeadlines } from './deadlines';
import { dueSlots } from './due-slots';
import { rewound } from './learning';
import { CLOCK_SLACK_MS, isFuture } from './limits';
import { freshnessOfAll } from './report';
import { reviewJob } from './review';
import { slotsOf } from './schedule';

// As in cron: a setback up to this doesn't repeat a slot, unless the job runs at least hourly.
const SMALL_SETBACK_MS = 3 * HOUR;
const LONGEST_BACK_OFF_MS = HOUR;

/** Mends the whole store. It locks only the jobs that need it. True if there were any. */
export async function rewindStore(history: History, leaseMs: number): Promise<boolean> {
  const names = await history.read(async (em) => {
    const now = history.now();
    const all = await freshnessOfAll(em, now);
    const queued = await em.find(Run, {
      id: all.flatMap(({ job }) => job.queuedRunId ?? []),
      createdAt: { $gt: now + CLOCK_SLACK_MS },
    });
    // A job that can't be read has no deadline, and nothing that could be worked out anew.
    const affected = all.filter(
      ({ job, stale, staleAt }) =>
        !(stale && staleAt === null) &&
        (hasFutureTimes(job, now, leaseMs) || (job.alerted !== null && !stale)),
    );
    return new Set([...affected.map(({ job }) => job.name), ...queued.map((run) => run.jobName)]);
  });
  for (const name of names) await history.withJob(name, (tx, job) => rewindJob(tx, job, leaseMs));

  await history.repeatable(async (em) => {
    const now = history.now();
    const refreshAt = { $gt: now + MINUTE + CLOCK_SLACK_MS };
    await em.nativeUpdate(JobStatistics, { refreshAt }, { refreshAt: now });
    // An instance that is alive renews its offer within a lease.
    const aliveUntil = { $gt: now + HOUR + leaseMs };
    await em.nativeUpdate(Instance, { aliveUntil }, { aliveUntil: now + 2 * leaseMs });
  });
  await rewindChannels(history, CLOCK_SLACK_MS);
  return names.size > 0;
}

export function hasFutureTimes(job: Job, now: number, leaseMs: number): boolean {
  const events = [job.firstSeenAt, job.lastRunEndedAt, job.lastSuccessAt, job.lastChangedAt];
  return (
    events.some((time) => isFuture(time, now)) ||
    isFuture(job.leaseUntil, now + leaseOf(job, leaseMs)) ||
    isSlotTooFar(job, now)
  );
}

/** Mends a locked job. */
export async function rewindJob(tx: Transaction, job: Job, leaseMs: number): Promise<void> {
  const { now } = tx;
  if (isSlotTooFar(job, now)) job.nextSlotAt = slotToGoOnWith(job, now);

  for (const name of ['lastSuccessAt', 'lastChangedAt', 'sourceChangedAt'] as const) {
    if (isFuture(job[name], now)) job[name] = await lastTimeBeforeJump(tx, job);
  }
  if (isFuture(job.lastSuccessStartedAt, now)) job.lastSuccessStartedAt = null;
  if (isFuture(job.sourceTime, now)) job.sourceTime = null;
  if (isFuture(job.sourceModifiedAt, now)) job.sourceModifiedAt = null;
  job.rhythm &&= rewound(job.rhythm, now);
  if (isFuture(job.firstSeenAt, now)) job.firstSeenAt = now;
  if (isFuture(job.lastRunEndedAt, now)) job.lastRunEndedAt = now;

  // A holder that is alive renews it in time.
  const leaseUntil = now + leaseOf(job, leaseMs);
  if (isFuture(job.leaseUntil, leaseUntil)) job.leaseUntil = leaseUntil;
  if (isFuture(job.backOffUntil, now + LONGEST_BACK_OFF_MS)) job.backOffUntil = null;
  const queued = job.queuedRunId === null ? undefined : await tx.run(job.queuedRunId);
  if (queued && isFuture(queued.createdAt, now)) {
    job.queuedUntil = now + Math.max(0, (job.queuedUntil ?? 0) - queued.createdAt);
    queued.createdAt = now;
  }

  Object.assign(job, successDeadlines(job));
  await reviewJob(tx, job);
}

function leaseOf(job: Job, leaseMs: number): number {
  if (job.leaseUntil === null) return leaseMs;
  const { kind, timeout } = job.description;
  return kind === 'external' ? parseDuration(timeout) : leaseMs;
}

function isSlotTooFar({ cadence, nextSlotAt }: Job, now: number): boolean {
  if (!cadence || nextSlotAt === null || !isFuture(nextSlotAt, now)) return false;
  const nextSlot = slotsOf(cadence);
  const next = nextSlot(now + CLOCK_SLACK_MS);
  if (nextSlotAt <= next) return false;
  return nextSlot(next) - next <= HOUR || nextSlotAt > nextSlot(now + SMALL_SETBACK_MS);
}

/** A sync whose data has lost its date runs its last slot again, which is safe. Others wait. */
function slotToGoOnWith(job: Job, now: number): number {
  const cadence = job.cadence!;
  const nextSlot = slotsOf(cadence);
  const { kind, catchUp } = job.description;
  const yearAgo = nextSlot(now - 366 * DAY);
  const runsAgain =
    kind === 'sync' && catchUp && isFuture(job.lastSuccessAt, now) && yearAgo <= now;
  return runsAgain ? dueSlots(cadence, yearAgo, now).latest : nextSlot(now);
}

/** The job's last rightly dated event before its first wrongly dated run. */
async function lastTimeBeforeJump({ em, now }: Transaction, job: Job): Promise<number | null> {
  const jobName = job.name;
  const inFuture = { jobName, finishedAt: { $gt: now + CLOCK_SLACK_MS } };
  const first = await em.findOne(Run, inFuture, { orderBy: { id: 'asc' } });
  const before = { jobName, id: { $lt: first?.id ?? 0 }, finishedAt: { $lte: now } };
  const last = await em.findOne(Run, before, { orderBy: { id: 'desc' } });
  return last?.finishedAt ?? (job.firstSeenAt <= now ? job.firstSeenAt : null);
}
