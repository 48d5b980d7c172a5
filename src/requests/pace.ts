import type { QuotaError } from './errors';
import { pause } from './retry';

/** When requests to one service may go: in the order they came, and only so often. */
export class Pace {
  /** Once set, no request goes any more: each fails with this. */
  usedUp?: QuotaError;
  private gapMs = 0;
  private lastTurn: Promise<unknown> = Promise.resolve();
  private notBefore = 0;

  /** Keeps requests at least this far apart. Of several gaps, the longest holds. */
  space(gapMs: number): void {
    this.gapMs = Math.max(this.gapMs, gapMs);
  }

  /** Starts no request for this long. */
  hold(milliseconds: number): void {
    this.notBefore = Math.max(this.notBefore, performance.now() + milliseconds);
  }

  /** Resolves when the next request may go. */
  turn(signal: AbortSignal): Promise<void> {
    const turn = this.lastTurn.then(() => this.wait(signal));
    this.lastTurn = turn.catch(() => undefined);
    return turn;
  }

  private async wait(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    while (!this.usedUp && performance.now() < this.notBefore) {
      await pause(Math.min(this.notBefore - performance.now(), 2 ** 31 - 1), signal);
    }
    if (this.usedUp) throw this.usedUp;
    this.hold(this.gapMs);
  }
}
