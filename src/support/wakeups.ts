// How subscriptions are driven. Each subscriber has a reader, which knows how far it has got in
// whatever it follows. The pub-sub carries no events: it only wakes the readers of a topic. So a
// subscriber that stops reading costs no memory, and misses nothing.
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { PubSub } from 'graphql-subscriptions';

export type Topic = 'alerts' | 'runs' | 'published';

/** Gives what its subscriber has yet to be told, a page at a time, and nothing once it is up to date. */
export type Reader<Item> = () => Promise<Item[]> | Item[];

const AFTER_ERROR_MS = 400;

/** The `pubSub` of the schema. */
class Wakeups {
  private readonly emitter = new EventEmitter().setMaxListeners(0);
  private readonly pubSub = new PubSub({ eventEmitter: this.emitter });

  publish(topic: Topic): void {
    void this.pubSub.publish(topic, null);
  }

  hasSubscribers(topic: Topic): boolean {
    return this.emitter.listenerCount(topic) > 0;
  }

  /** All that the reader gives, now and after each wake-up. It outlasts a reader that fails. */
  subscribe<Item>(topic: Topic, read: Reader<Item>): AsyncIterableIterator<Item> {
    const closing = new AbortController();
    const items = this.follow(topic, read, closing.signal);
    return {
      next: () => items.next(),
      // A generator can't be closed while it waits, so it is woken first.
      return() {
        closing.abort();
        return items.return();
      },
      [Symbol.asyncIterator]() {
        return this;
      },
    };
  }

  private async *follow<Item>(
    topic: Topic,
    read: Reader<Item>,
    signal: AbortSignal,
  ): AsyncGenerator<Item, void> {
    let wake = (): void => undefined;
    const subscription = await this.pubSub.subscribe(topic, () => wake());
    signal.addEventListener('abort', () => wake());
    try {
      while (!signal.aborted) {
        // Made before reading, so that what comes meanwhile is not slept through.
        const woken = new Promise<void>((resolve) => (wake = resolve));
        let page: Item[];
        try {
          page = await read();
        } catch {
          await sleep(AFTER_ERROR_MS, undefined, { signal }).catch(() => undefined);
          continue;
        }
        if (page.length === 0) await woken;
        for (const item of page) yield item;
      }
    } finally {
      this.pubSub.unsubscribe(subscription);
    }
  }
}

/** One for the process, as the schema is. Waking another server's readers does them no harm. */
export const wakeups = new Wakeups();
