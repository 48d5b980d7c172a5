// Which alerts wait, and which give way to a later one. Nothing here touches the store.
import type { Alert } from '../../history/entities/alert';
import type { Hold, JobMemory } from '../../history/entities/channel';
import { formatDuration, HOUR, MINUTE } from '../../job/duration';

const FLAPS = 3;
const FLAP_WINDOW = HOUR;
const HOLD = 30 * MINUTE;

export interface Decision {
  /** Null: it joins the next message, whatever calls for that. */
  dueAt: number | null;
  /** Alerts that need no telling any more, perhaps with this one among them. */
  supersedes?: number[];
  note?: string;
}

const withinWindow = (times: number[], now: number): number[] =>
  times.filter((time) => time > now - FLAP_WINDOW).slice(-FLAPS);

export class Grouping {
  private readonly jobs: Map<string, JobMemory>;

  /** `isTold` says whether an alert has gone into a message, and so can't be taken back. */
  constructor(
    memory: JobMemory[],
    private readonly isTold: (alertId: number) => boolean,
  ) {
    this.jobs = new Map(structuredClone(memory).map((entry) => [entry.job, entry]));
  }

  /** To be called with each alert about one job, in the log's order. */
  judge(alert: Alert, name: string): Decision {
    const job = this.jobs.get(name) ?? { job: name, staleTimes: [], problemTimes: [] };
    this.jobs.set(name, job);
    if (alert.kind === 'STALE') return this.stale(job, alert);
    return alert.kind === 'RECOVERED' ? this.recovered(job, alert) : this.problem(job, alert);
  }

  /** Keeps the alert on a job's held release open, for a channel that repeats what fires. */
  keepOpen({ id }: Alert, name: string): void {
    const job = this.jobs.get(name);
    if (job) job.openReleaseId = id;
  }

  /** What will still matter after that time. */
  memory(now: number): JobMemory[] {
    return [...this.jobs.values()].filter(
      ({ openId, openReleaseId, staleTimes, problemTimes, releaseTimes = [], heldRecovery }) =>
        (openId ?? openReleaseId) !== undefined ||
        (heldRecovery?.until ?? 0) > now ||
        withinWindow([...staleTimes, ...problemTimes, ...releaseTimes], now).length > 0,
    );
  }

  private stale(job: JobMemory, { id, at, causedBy }: Alert): Decision {
    const held = this.stillHeld(job.heldRecovery, at);
    job.heldRecovery = undefined;
    job.openId = id;
    job.staleTimes = withinWindow([...job.staleTimes, at], at);
    // The channel never heard of the recovery, so what it believes is true again.
    if (held) return { dueAt: at, supersedes: [held.id, id] };
    const explained = causedBy !== null && this.jobs.get(causedBy)?.openId !== undefined;
    const note = `It has gone stale ${FLAPS} times within an hour, so its next recovery is told only once it has lasted ${formatDuration(HOLD)}.`;
    return { dueAt: explained ? null : at, ...(job.staleTimes.length >= FLAPS && { note }) };
  }

  /** Only good news waits: a flapping job is believed stale until it has settled. */
  private recovered(job: JobMemory, { id, at }: Alert): Decision {
    job.openId = undefined;
    if (job.staleTimes.length < FLAPS) return { dueAt: at };
    job.heldRecovery = { id, until: at + HOLD };
    return { dueAt: job.heldRecovery.until };
  }

  /** A release that waits for a decision is counted apart, so that failed runs can't delay its alert. */
  private problem(job: JobMemory, { id, at, hold }: Alert): Decision {
    const [times, waiting] = hold
      ? (['releaseTimes', 'heldRelease'] as const)
      : (['problemTimes', 'heldProblem'] as const);
    const held = this.stillHeld(job[waiting], at);
    const earlier = withinWindow(job[times] ?? [], at);
    job[times] = withinWindow([...earlier, at], at);
    if (!held && earlier.length < FLAPS) return { dueAt: at };
    const until = held?.until ?? at + HOLD;
    job[waiting] = { id, until };
    return {
      dueAt: until,
      supersedes: held && [held.id],
      note: `Its runs keep going wrong, so only the latest problem of each ${formatDuration(HOLD)} is told.`,
    };
  }

  private stillHeld(hold: Hold | undefined, at: number): Hold | undefined {
    return hold && at < hold.until && !this.isTold(hold.id) ? hold : undefined;
  }
}
