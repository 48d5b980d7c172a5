import { raiseAlert } from '../alerts/raise';
import type { Job } from '../history/entities/job';
import type { Transaction } from '../history/transaction';
import { allowForLongRun } from './deadlines';
import { upstreamOf } from './report';
import { assess, type FindJob } from './rule';

/** Brings the alert log in line with a locked job's state, and stores when to look again. */
export async function reviewJob(tx: Transaction, job: Job): Promise<void> {
  const findJob = await upstreamOf(tx.em, job);
  const { stale, reason, causedBy } = assess(job, tx.now, findJob);
  const retired = job.retiredAt !== null;
  const watched = !retired && job.pausedAt === null;
  const silenced = job.isSilenced(tx.now);
  const about = { jobNames: [job.name], runId: job.lastRunId };

  if (job.alerted !== null && (retired || !stale)) {
    const message = retired
      ? `${job.name} was retired, and is no longer watched.`
      : `${job.name} is no longer stale. ${reason}`;
    // Whoever heard that it was stale hears this too, silence or not.
    const recovered = { ...about, message, silenced: job.alerted === 'silenced' };
    raiseAlert(tx, { ...recovered, kind: 'RECOVERED' }, () => (job.staleAlertId = null));
    job.alerted = null;
  } else if (
    stale &&
    watched &&
    (job.alerted === null || (job.alerted === 'silenced' && !silenced))
  ) {
    const alert = { ...about, message: `${job.name}: ${reason}`, silenced, causedBy };
    raiseAlert(tx, { ...alert, kind: 'STALE' }, (id) => (job.staleAlertId = id));
    job.alerted = silenced ? 'silenced' : 'aloud';
  }

  if (!watched) job.checkAt = null;
  else if (!stale) job.checkAt = nextCheck(job, tx.now, findJob);
  else job.checkAt = job.alerted === 'silenced' ? job.silencedUntil : null;
}

function nextCheck(job: Job, now: number, findJob: FindJob): number | null {
  const lookAgainAt = allowForLongRun(job, now, isRunUnderWay(job, now, findJob));
  const checkAt = Math.min(lookAgainAt, assess(job, now).staleAt ?? Infinity);
  return checkAt === Infinity ? null : checkAt;
}

/** A run of its own, or one upstream that it waits for. */
function isRunUnderWay(job: Job, now: number, findJob: FindJob): boolean {
  const chain = new Set([job]);
  for (const link of chain) {
    if ((link.leaseUntil ?? 0) > now && link.alerted === null) return true;
    const upstream = link.runAfter === null ? undefined : findJob(link.runAfter);
    if (upstream) chain.add(upstream);
  }
  return false;
}
