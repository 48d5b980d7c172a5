import { DAY } from '../../../job/duration';
import { moment } from '../../../support/words';
import type { Chunk } from '../../pass/chunk';
import { slices } from '../../../data/stores/rows';
import { firstBlock, type Block } from './blocks';
import type { KeyEvents } from './event-reader';
import type { EventStore } from './event-store';
import { compareEvents, type StatusEvent } from './events';
import { Revision } from './revision';
import type { Rule } from './rule';

/** Few enough that their blocks are gone before the garbage collector has to move them. */
const KEYS_AT_ONCE = 500;
/** More than a wrong time zone explains. Such an event would hold its key's sessions open until then. */
const FURTHEST_AHEAD_MS = DAY;

/** Takes one chunk's events in, by key. */
export class Intake {
  /** The time of the newest event that was taken and is not in the future. */
  newest = -Infinity;
  taken = 0;

  constructor(
    private readonly chunk: Chunk,
    private readonly byStream: Map<string, KeyEvents>,
    private readonly timeColumn: string,
    private readonly now: number,
  ) {}

  /** Rejects the events before `horizon`, or far ahead. Keys come in order, as they lie in the indexes. */
  async *revisions(store: EventStore, rule: Rule, horizon: number): AsyncGenerator<Revision[]> {
    const { byStream } = this;
    for (const streams of slices([...byStream.keys()].sort(), KEYS_AT_ONCE)) {
      const tails = await store.tailsOf(streams, (stream) => byStream.get(stream)!.earliest);
      yield streams.map((stream) => {
        const tail = tails.get(stream) ?? firstBlock(stream);
        const read = byStream.get(stream)!;
        const mayDrop =
          read.earliest < horizon || this.isFarAhead(read.latest) || rule.text.exclude;
        const events = mayDrop ? this.admitted(read, tail, rule, horizon) : read.events;
        if (!read.inOrder) events.sort(compareEvents);
        this.taken += events.length;
        const newest = events.findLast((event) => event[0] <= this.now)?.[0] ?? -Infinity;
        this.newest = Math.max(this.newest, newest);
        return new Revision(tail, events, rule);
      });
    }
  }

  private isFarAhead(time: number): boolean {
    return time > this.now + FURTHEST_AHEAD_MS;
  }

  private admitted(
    { events, indexes }: KeyEvents,
    tail: Block,
    rule: Rule,
    horizon: number,
  ): StatusEvent[] {
    return events.filter((event, at) => {
      const [time] = event;
      const reject = (reason: string): false => {
        const value = new Date(time).toISOString();
        this.chunk.reject(indexes[at]!, { column: this.timeColumn, value, reason });
        return false;
      };
      if (rule.excludes(time)) {
        this.chunk.filtered++;
        return false;
      }
      if (this.isFarAhead(time)) return reject('It is more than a day in the future.');
      if (time >= horizon) return true;
      // A polled feed repeats a quiet device's last report for ever. That is no late event.
      const isLast = time === tail.events.at(-1)?.[0];
      if (isLast && tail.events.some((kept) => compareEvents(kept, event) === 0)) return true;
      return reject(
        `Older than the events that are kept: keepEvents reaches back to ${moment(horizon)}.`,
      );
    });
  }
}
