// Brings the alert log in line with a job's state. One cause makes one alert: a job with a target
// that is stale because of another raises none, and is named in that one's.
import { raiseAlert } from '../alerts/raise';
import { Alert } from '../history/entities/alert';
import type { Job } from '../history/entities/job';
import { Lineage, lineageAbove, watchedJobs } from '../history/lineage';
import type { Transaction } from '../history/transaction';
import { MINUTE, parseDuration } from '../job/duration';
import { listed } from '../support/words';
import { allowForLongRun } from './deadlines';
import { assess, type Freshness } from './rule';

// Nothing tells a stale job that those upstream have recovered, so it asks.
const ASK_UPSTREAM_MS = MINUTE;

/** Raises what is due for a locked job, and stores when to look again. */
export async function reviewJob(tx: Transaction, job: Job): Promise<void> {
  const { now } = tx;
  const lineage = await lineageAbove(tx.em, [job]);
  const freshness = assess(job, now, lineage);
  const { stale, causedBy, waitsFor } = freshness;
  const watched = job.retiredAt === null && job.pausedAt === null;
  const unheard = job.alerted !== 'aloud' && !(job.alerted === 'silenced' && job.isSilenced(now));
  const isExcused = now < (job.excusedUntil ?? now);
  const isCovered =
    (causedBy !== null && job.hasTarget) || (job.alerted === 'upstream' && isCatchingUp(job, now));

  if (job.retiredAt !== null || !stale) await closeAlert(tx, freshness);
  else if (isCovered) job.alerted ??= 'upstream';
  else if (watched && unheard && !isExcused) await openAlert(tx, freshness);

  if (!watched) job.checkAt = null;
  else if (!stale) job.checkAt = nextCheck(job, now, lineage);
  else if (isCovered || waitsFor.length > 0) job.checkAt = now + ASK_UPSTREAM_MS;
  else if (isExcused) job.checkAt = job.excusedUntil;
  else job.checkAt = job.alerted === 'silenced' ? job.silencedUntil : null;
}

async function openAlert(
  tx: Transaction,
  { job, reason, advice, causedBy }: Freshness,
): Promise<void> {
  const downstream = await madeStaleBy(tx, job);
  const sentences = [
    `${job.name}: ${reason}`,
    downstream.length > 0 && `It makes ${listed(downstream)} stale too.`,
    advice,
  ];
  const silenced = job.isSilenced(tx.now);
  const alert = { jobNames: [job.name], runId: job.lastRunId, silenced, causedBy, downstream };
  const message = sentences.filter(Boolean).join(' ');
  raiseAlert(tx, { ...alert, kind: 'STALE', message }, (id) => (job.staleAlertId = id));
  job.alerted = silenced ? 'silenced' : 'aloud';

  // They must know, in case this job recovers before they are next reviewed.
  for (const other of downstream.length > 0 ? await tx.lockJobs({ name: downstream }) : []) {
    if (other.alerted === null) Object.assign(other, { alerted: 'upstream', checkAt: tx.now });
  }
}

async function closeAlert(tx: Transaction, { job, reason }: Freshness): Promise<void> {
  const { alerted, staleAlertId } = job;
  job.alerted = null;
  if (alerted === null || alerted === 'upstream') return;
  const message =
    job.retiredAt === null
      ? `${job.name} is no longer stale. ${reason}`
      : `${job.name} was retired, and is no longer watched.`;
  // Whoever heard that it was stale hears this too, silence or not.
  const told = staleAlertId === null ? null : await tx.em.findOne(Alert, staleAlertId);
  const downstream = told ? told.downstream : await madeStaleBy(tx, job);
  const about = { jobNames: [job.name], runId: job.lastRunId, silenced: alerted === 'silenced' };
  const alert = { ...about, downstream, message };
  raiseAlert(tx, { ...alert, kind: 'RECOVERED' }, () => (job.staleAlertId = null));
}

/** The names of the jobs that are stale while this one is. */
async function madeStaleBy({ em }: Transaction, job: Job): Promise<string[]> {
  return new Lineage(await watchedJobs(em)).staleWith(job.name).map(({ name }) => name);
}

/** Whether it is at, or about to start, its first run since the job upstream recovered. */
function isCatchingUp(job: Job, now: number): boolean {
  const { leaseRunId, queuedUntil, lastRunEndedAt } = job;
  if (leaseRunId !== null) return true;
  if (queuedUntil === null || queuedUntil > now || queuedUntil < (lastRunEndedAt ?? 0))
    return false;
  return now < queuedUntil + parseDuration(job.readableDescription?.timeout ?? '0s');
}

function nextCheck(job: Job, now: number, lineage: Lineage): number | null {
  const lookAgainAt = allowForLongRun(job, now, isRunUnderWay(job, now, lineage));
  const checkAt = Math.min(lookAgainAt, assess(job, now).staleAt ?? Infinity);
  return checkAt === Infinity ? null : checkAt;
}

/** A run of its own, or one upstream that it waits for. */
function isRunUnderWay(job: Job, now: number, lineage: Lineage): boolean {
  const chain = new Set([job]);
  for (const link of chain) {
    const hasAlert = link.alerted === 'aloud' || link.alerted === 'silenced';
    if ((link.leaseUntil ?? 0) > now && !hasAlert) return true;
    for (const upstream of lineage.upstreamOf(link)) {
      if (link.runsAfter.includes(upstream.name)) chain.add(upstream);
    }
  }
  return false;
}
