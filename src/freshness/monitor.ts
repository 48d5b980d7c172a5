import type { History } from '../history/history';
import { complainer, type Logger } from '../support/logger';
import { Loop } from '../support/loop';
import { rewindStore } from './clock-setback';
import { raiseDueDigest, type DigestTime } from './digest';
import { isFuture } from './limits';
import { reviewJob } from './review';

const POLL_MS = 500;
const JOBS_AT_ONCE = 100;
// Leaves time for another instance that holds a due job's row.
const SHORTEST_WAIT_MS = 20;

const OUTLOOK = `select min(check_at) as next_check, max(last_run_ended_at) as last_end,
  max(last_success_at) as last_success from freshet_jobs where retired_at is null`;

export interface MonitorSettings {
  digest: DigestTime | false;
  leaseMs: number;
}

/** Raises each alert when its deadline comes. Every instance runs one; the job's lock picks. */
export function createMonitor(
  history: History,
  { digest, leaseMs }: MonitorSettings,
  logger: Logger,
): Loop {
  let digestDueAt = -Infinity;
  // At first it counts as set back, since that may have happened while no instance ran.
  let lastTime = Infinity;

  async function reviewDueJobs(nextCheck: number): Promise<number> {
    const wait = nextCheck - history.now();
    if (wait > 0) return Math.min(wait, POLL_MS);
    await history.transaction(async (tx) => {
      const due = { checkAt: { $lte: tx.now } };
      const jobs = await tx.lockJobs(due, { skipLocked: true, limit: JOBS_AT_ONCE });
      for (const job of jobs) await reviewJob(tx, job);
    });
    return SHORTEST_WAIT_MS;
  }

  /** `latest` is the latest time at which something is known to have happened. */
  async function mendSetback(latest: number): Promise<void> {
    // Between transactions, a server's time is only an estimate.
    if (isFuture(latest, history.now())) await history.readClock();
    const now = history.now();
    if (isFuture(latest, now)) {
      digestDueAt = -Infinity;
      if ((await rewindStore(history, leaseMs)) && lastTime < Infinity) {
        logger.warn("The history store's clock was set back. Times in the future were mended.");
      }
    }
    lastTime = now;
  }

  async function step(): Promise<number> {
    const [row] = await history.read((em) => em.execute<Record<string, unknown>[]>(OUTLOOK));
    await mendSetback(Math.max(lastTime, Number(row?.last_end), Number(row?.last_success)));
    const wait = await reviewDueJobs(Number(row?.next_check ?? Infinity));
    if (digest && history.now() >= digestDueAt) digestDueAt = await raiseDueDigest(history, digest);
    return wait;
  }

  return new Loop(step, complainer(logger, "Freshness can't be checked"));
}
