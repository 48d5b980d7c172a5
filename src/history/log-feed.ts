import { complainer, type Logger } from '../support/logger';
import { Loop } from '../support/loop';
import { wakeups, type Reader, type Topic } from '../support/wakeups';
import { lastPosition } from './counters';
import type { EntityManager } from './dialects/dialect';
import type { LogName } from './entities/counter';
import type { History } from './history';

const POLL_MS = 400;
const PAGE_SIZE = 200;

/** Entries in the history store whose positions rise in commit order. */
export interface Log<Entry> {
  name: LogName;
  topic: Topic;
  /** The first entries within a range of positions, in order. */
  find: (
    em: EntityManager,
    range: { $gt: number; $lte: number },
    limit: number,
  ) => Promise<Entry[]>;
  positionOf: (entry: Entry) => number;
}

/** Lets any number of readers follow a log, each at its own pace, whichever instance writes it. */
export class LogFeed<Entry> {
  private readonly loop: Loop;
  private newest = 0;
  /** The last page read. Readers that keep up all want the same one. */
  private shared?: { after: number; upTo: number; entries: Promise<Entry[]> };

  constructor(
    protected readonly history: History,
    private readonly log: Log<Entry>,
    logger: Logger,
  ) {
    const complain = complainer(logger, `The ${log.name} log can't be read`);
    this.loop = new Loop(() => this.poll(), complain);
    history.events.on(log.name, () => this.loop.wake());
  }

  start(): void {
    this.loop.start();
  }

  stop(): Promise<void> {
    return this.loop.stop();
  }

  lastPosition(): Promise<number> {
    return this.history.read((em) => lastPosition(em, this.log.name));
  }

  /** Reads the entries after a position, in order. `select` picks those of a page that are wanted. */
  readerAfter(
    position: number,
    select: (page: Entry[]) => Promise<Entry[]> | Entry[],
  ): Reader<Entry> {
    return async () => {
      while (position < this.newest) {
        const upTo = this.newest;
        const page = await this.page(position, upTo);
        const wanted = await select(page);
        const last = page[PAGE_SIZE - 1];
        position = last === undefined ? upTo : this.log.positionOf(last);
        if (wanted.length > 0) return wanted;
      }
      return [];
    };
  }

  private page(after: number, upTo: number): Promise<Entry[]> {
    if (this.shared?.after !== after || this.shared.upTo !== upTo) {
      const range = { $gt: after, $lte: upTo };
      const entries = this.history.read((em) => this.log.find(em, range, PAGE_SIZE));
      const shared = (this.shared = { after, upTo, entries });
      // Not kept for later readers: a run's record goes on changing after it is logged.
      const forget = (): void => {
        if (this.shared === shared) this.shared = undefined;
      };
      entries.then(() => setImmediate(forget), forget);
    }
    return this.shared.entries;
  }

  private async poll(): Promise<number> {
    const newest = await this.lastPosition();
    if (newest !== this.newest) {
      this.newest = newest;
      wakeups.publish(this.log.topic);
    }
    return POLL_MS;
  }
}
