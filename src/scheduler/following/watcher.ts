import { MINUTE, SECOND } from '../../job/duration';
import { complainer, type Logger } from '../../support/logger';
import { Loop } from '../../support/loop';
import { within } from '../../support/timers';
import { noticeWrites } from '../runs/statistics';
import { lookAtData, type LookServices } from './look';

const LOOK_EVERY_MS = MINUTE;
// The commit of a worker that was terminated may still be on its way to the data store.
const SECOND_LOOK_MS = 3 * SECOND;
const START_PATIENCE_MS = 5 * SECOND;
const AFTER_ERROR_MS = 15 * SECOND;

/** Looks at the data store at start-up, every minute, and soon after a run that left no report. */
export class DataWatcher {
  private readonly loop: Loop;
  private readonly stopping = new AbortController();
  private readonly looked: Promise<void>;
  private looksAgainSoon = false;

  /** `onLooked` is called after each look, whether or not the store answered. */
  constructor(services: LookServices, logger: Logger, onLooked: () => void) {
    let firstLookOver: () => void;
    this.looked = new Promise((resolve) => (firstLookOver = resolve));
    const step = async (): Promise<number> => {
      const wait = this.looksAgainSoon ? SECOND_LOOK_MS : LOOK_EVERY_MS;
      this.looksAgainSoon = false;
      const { signal } = this.stopping;
      await lookAtData(services, signal)
        .finally(() => firstLookOver())
        .finally(() => noticeWrites(services.history, services.reader, signal))
        .finally(onLooked);
      return wait;
    };
    const complain = complainer(logger, "The history can't be compared with the data store");
    this.loop = new Loop(step, complain, AFTER_ERROR_MS);
    services.history.events.on('unreported', () => {
      this.looksAgainSoon = true;
      this.loop.wake();
    });
  }

  /** Waits a while for the first look, so that a server isn't ready while it vouches for lost rows. */
  async start(): Promise<void> {
    this.loop.start();
    await within(START_PATIENCE_MS, this.looked);
  }

  stop(): Promise<void> {
    this.stopping.abort();
    return this.loop.stop();
  }
}
