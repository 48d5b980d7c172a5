import { agenda, type AgendaItem } from '../history/agenda';
import type { History } from '../history/history';
import { complainer, type Logger } from '../support/logger';
import { Loop } from '../support/loop';
import type { LocalJob } from './catalog/catalog';
import { startQueued, type Holder } from './runs/lease';
import { closeIfLost } from './runs/lost';
import type { Runner } from './runner';
import { claimSlots } from './runs/slots';

const POLL_MS = 500;
// Leaves time for another instance that holds a due job's row.
const LOCKED_WAIT_MS = 50;

/** Closes lost runs, claims slots and starts waiting runs. Every instance runs one. */
export class Dispatcher {
  readonly loop: Loop;
  /** After an outage, every lease has lapsed. Their holders get the first chance at them. */
  private closeLostFrom = 0;
  private lastAnswerAt?: number;
  /** By job, the fences of runs whose start was sent to the store, and not confirmed. */
  private readonly unconfirmed = new Map<string, number>();

  constructor(
    private readonly history: History,
    private readonly holder: Holder,
    private readonly runner: Runner,
    private readonly findLocal: (name: string) => LocalJob | undefined,
    logger: Logger,
  ) {
    const complain = complainer(logger, "Jobs can't be scheduled");
    this.loop = new Loop(() => this.step(), complain, Math.min(POLL_MS, holder.leaseMs / 8));
  }

  private async step(): Promise<number> {
    const { history } = this;
    const items = await this.readAgenda();
    // Longest waiting first, so that a limit on runs at once starves no job.
    items.sort((a, b) => waitingSince(a) - waitingSince(b));

    let nextAt = history.now() + POLL_MS;
    const errors: unknown[] = [];
    for (const name of [...this.unconfirmed.keys()]) {
      await this.attend(name).catch((error) => errors.push(error));
    }
    for (const item of items) {
      const dueAt = this.dueAt(item);
      if (dueAt > history.now()) nextAt = Math.min(nextAt, dueAt);
      else {
        const attended = await this.attend(item.name).catch((error) => errors.push(error));
        nextAt = Math.min(nextAt, history.now() + (attended ? 0 : LOCKED_WAIT_MS));
      }
    }
    // Only now: one job's trouble must not keep the others from their turn.
    if (errors.length > 0) throw errors[0];
    return nextAt - history.now();
  }

  private async readAgenda(): Promise<AgendaItem[]> {
    const { history, holder } = this;
    const items = await history.read((em) => agenda(em, history.now() + POLL_MS));
    // Whether the store failed or hung, it shows as a gap between two answers.
    const now = performance.now();
    if (now - (this.lastAnswerAt ?? now) > Math.max(holder.leaseMs / 2, 2 * POLL_MS)) {
      this.closeLostFrom = now + holder.leaseMs / 2;
    }
    this.lastAnswerAt = now;
    return items;
  }

  /** The job, if this instance has the definition that counts. */
  private offered({ name, definitionHash }: AgendaItem): LocalJob | undefined {
    const local = this.findLocal(name);
    return local?.definitionHash === definitionHash ? local : undefined;
  }

  private mayClose({ leaseRunId }: AgendaItem): boolean {
    return (
      leaseRunId !== null && !this.runner.get(leaseRunId) && performance.now() >= this.closeLostFrom
    );
  }

  /** When this instance next has something to do for a job. */
  private dueAt(item: AgendaItem): number {
    const offered = this.offered(item);
    return Math.min(
      (this.mayClose(item) ? item.leaseUntil : null) ?? Infinity,
      (offered ? item.nextSlotAt : null) ?? Infinity,
      (offered && this.runner.hasRoom && item.leaseRunId === null ? item.queuedUntil : null) ??
        Infinity,
    );
  }

  /** False if another instance was at the job. */
  private async attend(name: string): Promise<boolean> {
    const result = await this.history.transaction(async (tx) => {
      const [job] = await tx.lockJobs({ name }, { skipLocked: true });
      if (!job) return undefined;
      const local = this.offered(job);
      if (local && job.leaseRunId !== null && this.unconfirmed.get(name) === job.fence) {
        const run = await tx.run(job.leaseRunId);
        if (run.instance === this.holder.instance) {
          // It was stored after all, and only the answer went missing.
          job.leaseUntil = tx.now + this.holder.leaseMs;
          tx.announce('started', run);
          return { job, local, run };
        }
      }
      if (this.mayClose(job)) await closeIfLost(tx, job);
      if (local) await claimSlots(tx, job);
      const run = local && this.runner.hasRoom && (await startQueued(tx, job, this.holder));
      if (run) this.unconfirmed.set(name, job.fence);
      return { job, local, run };
    });
    if (result) this.unconfirmed.delete(name);
    if (result?.run && result.local) this.runner.start(result.run, result.job, result.local);
    return result !== undefined;
  }
}

function waitingSince({ queuedUntil, nextSlotAt }: AgendaItem): number {
  return queuedUntil ?? nextSlotAt ?? 0;
}
