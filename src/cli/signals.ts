import { constants } from 'node:os';
import { SECOND } from '../job/duration';

// Time to stop a run and record it, and less than the ten seconds that Docker gives.
const PATIENCE_MS = 8 * SECOND;

/**
 * Aborts at the first SIGINT or SIGTERM, so that the command can end in good order. If it hasn't
 * ended in time, or at a second SIGINT, the signal ends the process.
 */
export function onTermination(patienceMs = (): number => PATIENCE_MS): AbortSignal {
  const termination = new AbortController();
  let firstAt = Infinity;
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => {
      // One Ctrl-C under npm arrives twice: from the terminal, and passed on by npm.
      if (signal === 'SIGINT' && performance.now() > firstAt + 500) return endBy(signal);
      if (termination.signal.aborted) return;
      firstAt = performance.now();
      termination.abort(new Error('Interrupted.'));
      setTimeout(() => endBy(signal), Math.min(patienceMs(), 2 ** 31 - 1)).unref();
    });
  }
  return termination.signal;
}

/** `process.exit` waits for every thread, and one inside a native call may never return. */
function endBy(signal: NodeJS.Signals): void {
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
  // A container's first process is not ended by its own signal.
  process.exit(128 + constants.signals[signal]);
}
