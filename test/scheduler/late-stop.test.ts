// A run that is stopped near its commit is recorded as it did its work.
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { RunTask } from '../../src/protocol/messages';
import { NativeGate } from '../../src/protocol/native-gate';
import { noCounts } from '../../src/protocol/outcome';
import { Execution } from '../../src/scheduler/threads/execution';
import { Thread } from '../../src/scheduler/threads/threads';
import { temporaryFolder } from '../support/files';

const CANCEL = { status: 'CANCELLED', reason: 'Cancelled by admin.', graceMs: 20 } as const;
const listener = { onLog() {}, onProgress() {}, onEdited() {} };

/** Cancels the task when its worker first posts a message of this type. */
function cancelledAt(type: string, start: (gate: NativeGate) => Worker, task = {}) {
  const gate = new NativeGate();
  const worker = start(gate);
  const execution = new Execution(new Thread(worker, gate), task as RunTask, true, listener);
  worker.on('message', (message) => message.type === type && execution.stop(CANCEL));
  return execution.ending;
}

/** A worker that says it commits, takes longer than its grace to be done, and then hangs. */
const slowly = (outcome: object) => () =>
  new Worker(
    `const { parentPort: port, workerData: outcome } = require('node:worker_threads');
     port.postMessage({ type: 'committing' });
     port.on('message', ({ type }) => {
       if (type === 'stop') setTimeout(() => port.postMessage({ type: 'done', outcome }), 100);
     });`,
    { eval: true, workerData: { counts: noCounts(), changed: true, ...outcome } },
  );

test.each([
  [{ status: 'SUCCESS', publication: 'PUBLISHED' }, 'SUCCESS'],
  [{ status: 'INCOMPLETE', publication: 'PUBLISHED' }, 'INCOMPLETE'],
  [{ status: 'INCOMPLETE', publication: 'PUBLISHED', stopped: true }, 'CANCELLED'],
])('a slow commit that ends in %j is waited for, and is %s', async (outcome, status) => {
  expect(await cancelledAt('committing', slowly(outcome))).toMatchObject({ status, changed: true });
});

test('a real sync that is cancelled in its commit has published, and says so', async () => {
  const folder = temporaryFolder({
    'job.ts': `import { defineJob, table } from 'freshet';
      export default defineJob({ source: () => [{ id: 1 }], target: table('items', { key: 'id' }) });`,
  });
  const task = {
    ...{ job: { name: 'job', path: join(folder, 'job.ts') }, fence: 1, now: Date.now() },
    ...{ dataUrl: `sqlite:${join(folder, 'data.db')}`, since: null, params: {} },
  };
  const start = ({ buffer: gate }: NativeGate) =>
    new Worker(require.resolve('#threads/run'), { workerData: { gate } });
  expect(await cancelledAt('committing', start, task)).toMatchObject({
    status: 'SUCCESS',
    counts: { inserted: 1 },
  });
});
