// Questions about one table wait in one lane, and each lane that is busy has its own connection.
// So a table that the application has locked holds up nobody who asks about another. A question
// has a time limit, which includes its wait in the lane; its statement is then cancelled.
import { once } from 'node:events';
import type { NativeGate } from '../protocol/native-gate';
import { openStore } from '../data/stores/open';
import type { DataStore } from '../data/stores/store';
import { InvalidQuery } from './invalid-query';

const MOST_IDLE_CONNECTIONS = 2;
const CANCEL_EVERY_MS = 1000;

export class OutOfTime extends Error {}

export interface Errand<Answer> {
  url: string;
  lane: string;
  limitMs: number;
  read: (store: DataStore) => Promise<Answer>;
}

interface Connection {
  url: string;
  store: DataStore;
}

export class Lanes {
  /** The end of the last errand of each busy lane. */
  private readonly ends = new Map<string, Promise<unknown>>();
  private readonly idle: Connection[] = [];

  constructor(private readonly gate: NativeGate) {}

  async run<Answer>(errand: Errand<Answer>): Promise<Answer> {
    const { lane, limitMs } = errand;
    const deadline = new AbortController();
    const reason = `The table gave no answer within ${limitMs / 1000} seconds. It may be locked, or a filter may need an index.`;
    const timer = setTimeout(() => deadline.abort(new OutOfTime(reason)), limitMs);
    const { signal } = deadline;

    const answer = Promise.resolve(this.ends.get(lane)).then(() => this.attempt(errand, signal));
    const end = answer.catch(() => undefined);
    this.ends.set(lane, end);
    void end.then(() => this.ends.get(lane) === end && this.ends.delete(lane));
    await Promise.race([end, once(signal, 'abort')]);
    clearTimeout(timer);
    signal.throwIfAborted();
    return answer;
  }

  private async attempt<Answer>(errand: Errand<Answer>, deadline: AbortSignal): Promise<Answer> {
    deadline.throwIfAborted();
    const { url } = errand;
    const at = this.idle.findIndex((connection) => connection.url === url);
    if (at >= 0) {
      try {
        return await this.readOn(this.idle.splice(at, 1)[0]!, errand, deadline);
      } catch (error) {
        // Any other failure may be a connection that the server dropped while it was idle.
        if (error instanceof InvalidQuery || deadline.aborted) throw error;
      }
    }
    const store = await openStore(url, { gate: this.gate, readOnly: true });
    return this.readOn({ url, store }, errand, deadline);
  }

  private async readOn<Answer>(
    connection: Connection,
    { read }: Errand<Answer>,
    deadline: AbortSignal,
  ): Promise<Answer> {
    let again: NodeJS.Timeout | undefined;
    // One that comes between two statements cancels neither, so it is repeated.
    const cancel = (): void => {
      void connection.store.dialect.session.cancel();
      again = setTimeout(cancel, CANCEL_EVERY_MS);
    };
    deadline.addEventListener('abort', cancel);
    let broken = false;
    try {
      deadline.throwIfAborted();
      return await read(connection.store);
    } catch (error) {
      broken = !(error instanceof InvalidQuery);
      throw error;
    } finally {
      deadline.removeEventListener('abort', cancel);
      clearTimeout(again);
      // A file costs little to open, and may be made or replaced at any time.
      const reusable = !broken && !deadline.aborted && connection.store.kind !== 'sqlite';
      if (reusable && this.idle.length < MOST_IDLE_CONNECTIONS) this.idle.push(connection);
      else await connection.store.close().catch(() => undefined);
    }
  }
}
