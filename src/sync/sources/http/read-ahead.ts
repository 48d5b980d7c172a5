// Pages are asked for ahead of need, so that the wait for one overlaps the work on another. Two
// things bound that: `concurrency` the requests under way, and a budget the bytes of the replies
// that nobody has taken yet. Over the budget, such a reply is simply not read any further.
import { EventEmitter, once } from 'node:events';

/** Parsed, a reply takes several times its size. */
const MOST_BYTES_AHEAD = 16 * 1024 * 1024;

/** One page's request, through all its tries. */
export class Ticket {
  /** What it has of the budget. */
  bytes = 0;

  /** `needed`: the reader waits for it, so the budget doesn't apply. */
  constructor(
    public needed: boolean,
    readonly signal: AbortSignal,
  ) {}
}

const isNeeded = ({ needed }: Ticket): boolean => needed;

export class ReadAhead {
  private underWay = 0;
  private paused = 0;
  private bytes = 0;
  /** The requests that wait for room, in the order they came. */
  private readonly queue = new Set<Ticket>();
  private readonly events = new EventEmitter().setMaxListeners(0);

  constructor(private readonly concurrency: number) {}

  /** Runs one try of a request, once there is room for it. */
  async admit<T>(ticket: Ticket, attempt: () => Promise<T>): Promise<T> {
    this.queue.add(ticket);
    try {
      while (!this.mayStart(ticket)) await this.change(ticket);
      this.underWay++;
    } finally {
      this.queue.delete(ticket);
      this.events.emit('change');
    }
    try {
      return await attempt();
    } catch (error) {
      this.refund(ticket);
      throw error;
    } finally {
      this.underWay--;
      this.events.emit('change');
    }
  }

  /** A reply's bytes, as fast as the budget allows. */
  async *metered(ticket: Ticket, body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    const mustWait = (): boolean => !ticket.needed && this.bytes > MOST_BYTES_AHEAD;
    for await (const chunk of body) {
      if (!ticket.needed) {
        ticket.bytes += chunk.length;
        this.bytes += chunk.length;
      }
      if (mustWait()) {
        this.paused++;
        this.events.emit('change');
        try {
          while (mustWait()) await this.change(ticket);
        } finally {
          this.paused--;
        }
      }
      yield chunk;
    }
  }

  /** The page is no longer ahead: it is needed now, or never. */
  settle(ticket: Ticket): void {
    ticket.needed = true;
    this.refund(ticket);
    this.events.emit('change');
  }

  private mayStart(ticket: Ticket): boolean {
    // Paused replies wait for the reader, so they must not keep out the page that it waits for.
    if (ticket.needed) return this.underWay - this.paused < this.concurrency;
    const queue = [...this.queue];
    return this.underWay < this.concurrency && ticket === (queue.find(isNeeded) ?? queue[0]);
  }

  private refund(ticket: Ticket): void {
    this.bytes -= ticket.bytes;
    ticket.bytes = 0;
  }

  private async change({ signal }: Ticket): Promise<void> {
    await once(this.events, 'change', { signal }).catch(() => signal.throwIfAborted());
  }
}
