// The workers that read the data store. One of them serves any number of reads from database servers.
// A read that would block its thread, as any on SQLite does, gets a worker to itself: one that is
// idle or soon will be, or else a new one.
import { MINUTE } from '../../job/duration';
import type { FromReader, ReaderQuestion, ToReader } from '../../protocol/messages';
import type { Thread, Threads } from './threads';

/** Starting a worker takes longer than most reads do. */
const WAIT_FOR_IDLE_MS = 50;
const SPARE_KEPT_MS = MINUTE;

export class ReaderThread {
  isAlive = true;
  private readonly waiting = new Map<number, (reply: FromReader) => void>();
  /** The id of a read that was given up. */
  private readonly givenUp = new Int32Array(new SharedArrayBuffer(4));

  constructor(private readonly thread: Thread) {
    thread.worker.on('message', (reply: FromReader) => this.waiting.get(reply.id)?.(reply));
    void thread.ended.then((cause) => {
      this.isAlive = false;
      const error = `The worker that reads the data store ${cause}.`;
      this.waiting.forEach((settle, id) => settle({ id, error, callersFault: false }));
    });
  }

  ask(question: ReaderQuestion, blocks: boolean): Promise<FromReader> {
    return new Promise<FromReader>((resolve) => {
      this.waiting.set(question.id, resolve);
      this.post(blocks ? { ...question, givenUp: this.givenUp } : question);
    }).finally(() => this.waiting.delete(question.id));
  }

  giveUp(id: number): void {
    Atomics.store(this.givenUp, 0, id);
    this.post({ type: 'giveUp', id });
  }

  end(): Promise<void> {
    this.isAlive = false;
    this.waiting.forEach((_, id) => this.giveUp(id));
    return this.thread.terminate();
  }

  private post(message: ToReader): void {
    this.thread.worker.postMessage(message);
  }
}

interface Taker {
  take: (thread: ReaderThread) => void;
  fail: (error: unknown) => void;
  timer?: NodeJS.Timeout;
}

export class ReaderThreads {
  private readonly all = new Set<Promise<ReaderThread>>();
  private shared?: Promise<ReaderThread>;
  private readonly idle = new Map<ReaderThread, NodeJS.Timeout | undefined>();
  private readonly takers: Taker[] = [];
  /** How many are kept for reads that block, busy or not. */
  private own = 0;
  private isGrowing = false;
  private isClosed = false;

  constructor(private readonly threads: Threads) {}

  async use<Result>(
    blocks: boolean,
    work: (thread: ReaderThread) => Promise<Result>,
  ): Promise<Result> {
    if (!blocks) return work(await this.sharedThread());
    const thread = await this.take();
    try {
      return await work(thread);
    } finally {
      this.giveBack(thread);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.idle.forEach((timer) => clearTimeout(timer));
    for (const { fail, timer } of this.takers.splice(0)) {
      clearTimeout(timer);
      fail(shuttingDown());
    }
    await Promise.allSettled([...this.all].map(async (starting) => (await starting).end()));
  }

  private async sharedThread(): Promise<ReaderThread> {
    const starting = (this.shared ??= this.start());
    const forget = (): void => void (this.shared === starting && (this.shared = undefined));
    const thread = await starting.catch(
      (error: unknown) => (forget(), Promise.reject(error as Error)),
    );
    if (thread.isAlive) return thread;
    forget();
    return this.sharedThread();
  }

  private take(): Promise<ReaderThread> {
    if (this.isClosed) return Promise.reject(shuttingDown());
    const last = [...this.idle.keys()].at(-1);
    if (last) {
      clearTimeout(this.idle.get(last));
      this.idle.delete(last);
      if (last.isAlive) return Promise.resolve(last);
      this.own--;
      return this.take();
    }
    return new Promise((take, fail) => {
      const taker: Taker = { take, fail };
      this.takers.push(taker);
      taker.timer = setTimeout(() => this.grow(), this.own === 0 ? 0 : WAIT_FOR_IDLE_MS);
    });
  }

  /** One starts at a time, since it may be done with its first read before a second has started. */
  private grow(): void {
    if (this.isGrowing || this.takers.length === 0) return;
    this.isGrowing = true;
    this.own++;
    void this.start()
      .then((thread) => this.giveBack(thread))
      .catch((error: unknown) => {
        this.own--;
        this.takers.shift()?.fail(error);
      })
      .finally(() => {
        this.isGrowing = false;
        const [next] = this.takers;
        if (!next) return;
        clearTimeout(next.timer);
        next.timer = setTimeout(() => this.grow(), WAIT_FOR_IDLE_MS);
      });
  }

  private giveBack(thread: ReaderThread): void {
    if (!thread.isAlive) {
      this.own--;
      return this.grow();
    }
    const taker = this.takers.shift();
    clearTimeout(taker?.timer);
    if (taker) return taker.take(thread);
    const retire = (): void => {
      if (this.own === 1) return;
      this.idle.delete(thread);
      this.own--;
      void thread.end();
    };
    this.idle.set(thread, setTimeout(retire, SPARE_KEPT_MS).unref());
  }

  private start(): Promise<ReaderThread> {
    if (this.isClosed) return Promise.reject(shuttingDown());
    const starting = this.threads.start('read').then((thread) => {
      void thread.ended.then(() => this.all.delete(starting));
      return new ReaderThread(thread);
    });
    this.all.add(starting);
    starting.catch(() => this.all.delete(starting));
    return starting;
  }
}

const shuttingDown = (): Error => new Error('The server is shutting down.');
