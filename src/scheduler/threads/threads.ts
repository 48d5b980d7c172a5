import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import Bree from 'bree';
import { formatDuration } from '../../job/duration';
import type { ThreadData } from '../../protocol/messages';
import { NativeGate } from '../../protocol/native-gate';
import { compileCacheFolder } from '../../support/cache-folder';
import { codeOf, messageOf } from '../../support/errors';
import { within } from '../../support/timers';

export type ThreadKind = 'run' | 'describe' | 'read' | 'inspect';

// A thread inside a blocking system call ends only when that returns, but runs no more code.
const TERMINATION_PATIENCE_MS = 2000;
// The same goes for a thread inside an SQLite statement. That may be a commit, so it gets longer.
const GATE_PATIENCE_MS = 5000;

export const OUT_OF_MEMORY = 'ran out of memory';

export class Thread {
  /** Settles, with the cause in words, when the thread has ended for any reason. */
  readonly ended: Promise<string>;
  private alive = true;

  constructor(
    readonly worker: Worker,
    private readonly gate: NativeGate,
  ) {
    this.ended = once(worker, 'exit')
      .then(([code]) => `exited with code ${String(code)}`)
      .catch((error: unknown) =>
        codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? OUT_OF_MEMORY : `died (${messageOf(error)})`,
      )
      .finally(() => (this.alive = false));
  }

  /** Its next message, or what became of it. */
  nextMessage(): Promise<[message: unknown] | string> {
    const message = once(this.worker, 'message') as Promise<[unknown]>;
    return Promise.race([message.catch(() => this.ended), this.ended]);
  }

  /** Its answer, or what became of it, in which case it is over. */
  async ask(question: unknown, patienceMs: number): Promise<[answer: unknown] | string> {
    this.worker.postMessage(question);
    const answer = await within(patienceMs, this.nextMessage());
    if (Array.isArray(answer)) return answer;
    await this.terminate();
    return answer ?? `took more than ${formatDuration(patienceMs)}`;
  }

  async terminate(): Promise<void> {
    const closed = this.closeGate();
    const terminated = closed.then(() => this.worker.terminate());
    if (await within(GATE_PATIENCE_MS, closed)) await within(TERMINATION_PATIENCE_MS, terminated);
  }

  private async closeGate(): Promise<true> {
    while (this.alive && !this.gate.close()) await sleep(5);
    return true;
  }
}

/** Starts workers through Bree. Schedules, time limits and cancelling are not left to it. */
export class Threads {
  private readonly bree = new Bree({
    root: false,
    logger: false,
    removeCompleted: true,
    // Whoever asked for a thread listens to it.
    workerMessageHandler: () => undefined,
    errorHandler: () => undefined,
  });
  // Left to the first `add`, it would run twice when two threads start together. Its types omit it.
  private readonly initialized = (this.bree as Bree & { init: () => Promise<void> }).init();
  private started = 0;
  readonly anyStarted = once(this.bree, 'worker created');

  async start(kind: ThreadKind): Promise<Thread> {
    await this.initialized;
    const name = `${kind}-${++this.started}`;
    const gate = new NativeGate();
    const workerData: ThreadData = { gate: gate.buffer };
    const cache = compileCacheFolder();
    const env = { ...process.env, ...(cache && { NODE_COMPILE_CACHE: cache }) };
    await this.bree.add({
      name,
      path: require.resolve(`#threads/${kind}`),
      // Bree would take a path with a + or ( in it for code to evaluate.
      worker: { workerData, eval: false, env, stdout: true, stderr: true },
    });
    await this.bree.run(name);
    const worker = this.bree.workers.get(name);
    if (!worker) throw new Error(`Bree did not start the worker ${name}.`);
    // A run sends what it prints as its log. Anything else would pile up unread.
    worker.stdout.resume();
    worker.stderr.resume();
    return new Thread(worker, gate);
  }
}
