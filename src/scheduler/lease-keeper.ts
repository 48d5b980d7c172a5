import type { Run } from '../history/entities/run';
import type { History } from '../history/history';
import { complainer, type Logger } from '../support/logger';
import { Loop } from '../support/loop';
import { after } from '../support/timers';
import { renewLease, type RunNews } from './runs/lease';

// Renewing is also how progress is stored and a cancel is noticed.
const LONGEST_PAUSE_MS = 1000;

export interface LeaseListener {
  /** Another instance has closed the run. */
  onTaken: () => void;
  /** The store is out of reach, and the lease is about to run out, or has. */
  onLapsing: (timeLeftMs: number) => void;
  onCancelled: (by: string) => void;
}

/** Renews one run's lease until it is stopped. */
export class LeaseKeeper {
  private readonly loop: Loop;
  private news: RunNews = {};
  private callOffLapse?: () => void;
  /** On the monotonic clock. */
  private heldUntil = 0;

  constructor(
    private readonly history: History,
    private readonly run: Run,
    private readonly leaseMs: number,
    private readonly listener: LeaseListener,
    logger: Logger,
    leaseUntil: number,
  ) {
    const what = `The lease of ${run.jobName} can't be renewed`;
    this.loop = new Loop(() => this.renew(), complainer(logger, what), this.pause);
    this.holdFor(leaseUntil - history.now());
    this.loop.start(this.pause);
  }

  /** Tells at once, where a timer that was due during a freeze has yet to fire. */
  get lapsed(): boolean {
    return performance.now() >= this.heldUntil;
  }

  /** Stored with the next renewal. */
  tell(news: RunNews): void {
    this.news = { ...this.news, ...news };
  }

  async stop(): Promise<void> {
    await this.loop.stop();
    this.callOffLapse?.();
  }

  private get pause(): number {
    return Math.min(this.leaseMs / 4, LONGEST_PAUSE_MS);
  }

  private holdFor(milliseconds: number): void {
    this.heldUntil = performance.now() + milliseconds;
    this.callOffLapse?.();
    // Early, so that the run can stop by itself and still be over before another may start.
    this.callOffLapse = after(milliseconds - this.pause, () =>
      this.listener.onLapsing(this.heldUntil - performance.now()),
    );
  }

  private async renew(): Promise<number> {
    const { news, leaseMs } = this;
    const askedAt = performance.now();
    const { held, cancelledBy } = await renewLease(this.history, this.run, leaseMs, news);
    if (this.news === news) this.news = {};
    // Counted from the asking, so that it never runs out later here than in the store.
    if (held) this.holdFor(askedAt + leaseMs - performance.now());
    else this.listener.onTaken();
    if (cancelledBy) this.listener.onCancelled(cancelledBy);
    return this.pause;
  }
}
