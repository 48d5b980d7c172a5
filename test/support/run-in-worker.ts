import { once } from 'node:events';
import { basename, dirname, extname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { FromRunWorker, LogLine, RunTask } from '../../src/protocol/messages';
import { NativeGate } from '../../src/protocol/native-gate';
import type { RunOutcome } from '../../src/protocol/outcome';

let fence = 0;

/** Runs a job file in a real worker with no history store. Its data goes to `data.db` beside it. */
export async function runInWorker(path: string, task: Partial<RunTask> = {}) {
  const worker = new Worker(require.resolve('#threads/run'), {
    workerData: { gate: new NativeGate().buffer },
  });
  worker.postMessage({
    type: 'run',
    task: {
      job: { name: basename(path, extname(path)), path },
      fileHash: '',
      runId: String(++fence),
      fence,
      dataUrl: `sqlite:${join(dirname(path), 'data.db')}`,
      leaseMs: 15_000,
      now: Date.now(),
      since: null,
      backfill: false,
      params: {},
      full: false,
      force: false,
      continues: false,
      ...task,
    },
  });
  const log: LogLine[] = [];
  try {
    return await new Promise<RunOutcome & { log: LogLine[] }>((resolve, reject) => {
      worker.on('message', (message: FromRunWorker) => {
        if (message.type === 'log') log.push(message.line);
        if (message.type === 'report') resolve({ ...message.outcome, log });
      });
      once(worker, 'exit').then(([code]) => reject(new Error(`Exit code ${code}`)), reject);
    });
  } finally {
    await worker.terminate();
  }
}
