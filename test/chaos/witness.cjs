// Preloaded with `node --require`. It notes each run that reaches a worker, apart from the history,
// lets the jobs stamp their rows with the run's fence, and says when a run enters a step.
const { appendFileSync, writeSync } = require('node:fs');
const { parentPort } = require('node:worker_threads');

// A plan of 200 rows takes a moment. This is time for a signal to arrive within it.
const PLANNING_MS = 100;

parentPort?.on('message', (message) => {
  if (message?.type !== 'run') return;
  globalThis.fenceOfRun = message.task.fence;
  appendFileSync('executions', `${message.task.runId}\n`);
});

if (parentPort) {
  const post = parentPort.postMessage.bind(parentPort);
  parentPort.postMessage = (message) => {
    const step = message?.progress?.step;
    if (step) writeSync(2, `step ${step}\n`);
    if (step === 'PLANNING')
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PLANNING_MS);
    post(message);
  };
}
