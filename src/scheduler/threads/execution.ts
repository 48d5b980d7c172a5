import type {
  FromRunWorker,
  LogLine,
  RunProgress,
  RunTask,
  Token,
  ToRunWorker,
} from '../../protocol/messages';
import { countsAsFresh, noCounts, type RunOutcome } from '../../protocol/outcome';
import { SECOND } from '../../job/duration';
import { after } from '../../support/timers';
import type { Ending } from '../runs/finish';
import { OUT_OF_MEMORY, type Thread } from './threads';

/** A commit can't be taken back, so a run that is stopped in one may take this long to say how it went. */
const COMMIT_GRACE_MS = 30 * SECOND;

/** Why a run is being stopped, and what it is then recorded as. */
export interface Stop extends Pick<Ending, 'status' | 'interrupted'> {
  reason: string;
  /** How long the worker has to stop by itself. */
  graceMs: number;
}

export interface ExecutionListener {
  onLog: (line: LogLine) => void;
  onProgress: (progress: RunProgress) => void;
  /** The job's file is not the one that was described. */
  onEdited: () => void;
  onToken?: (client: string, token: Token) => void;
}

function reasonForEnd(cause: string): string {
  const advice =
    cause === OUT_OF_MEMORY
      ? 'Have the job hold less at a time, or raise the limit with NODE_OPTIONS=--max-old-space-size=MEGABYTES.'
      : cause.startsWith('exited') && 'Does the job call process.exit()?';
  return [`The job's worker ${cause} before the run ended.`, advice].filter(Boolean).join(' ');
}

/** One task in one thread. Only a final report is success: a worker that just exits has failed. */
export class Execution {
  readonly ending: Promise<Ending>;
  private stopped?: Stop;
  private counts = noCounts();
  private over = false;
  private isCommitting = false;
  private done?: RunOutcome;
  private callOffGrace?: () => void;
  private giveUpWaiting?: (cause: string) => void;

  /** `knowsItsEnd`: Freshet's own loop runs the job, so a good report means whole work. */
  constructor(
    private readonly thread: Thread,
    task: RunTask,
    private readonly knowsItsEnd: boolean,
    listener: ExecutionListener,
  ) {
    const report = new Promise<RunOutcome>((resolve) => {
      thread.worker.on('message', (message: FromRunWorker | null) => {
        if (message?.type === 'report') resolve(message.outcome);
        if (message?.type === 'log') listener.onLog(message.line);
        if (message?.type === 'edited') listener.onEdited();
        if (message?.type === 'committing') this.isCommitting = true;
        if (message?.type === 'done') {
          this.done = message.outcome;
          if (this.stopped) this.giveUpAfter(this.stopped.graceMs);
        }
        if (message?.type === 'token') listener.onToken?.(message.client, message.token);
        if (message?.type === 'progress') {
          // A run may publish what an earlier one had left, and then read on.
          if (message.progress.step === 'STAGING') this.isCommitting = false;
          this.counts = message.progress.counts ?? this.counts;
          listener.onProgress(message.progress);
        }
      });
    });
    this.send({ type: 'run', task });
    const givenUp = new Promise<string>((resolve) => (this.giveUpWaiting = resolve));
    this.ending = Promise.race([report, thread.ended, givenUp]).then(async (result) => {
      const ending = this.judge(typeof result === 'string' ? (this.done ?? result) : result);
      this.over = true;
      this.callOffGrace?.();
      await thread.terminate();
      return ending;
    });
  }

  stop(stop: Stop): void {
    if (this.stopped || this.over) return;
    this.stopped = stop;
    this.send({ type: 'stop', reason: stop.reason });
    this.giveUpAfter(stop.graceMs, stop.interrupted ? 0 : COMMIT_GRACE_MS);
  }

  private giveUpAfter(graceMs: number, moreInCommitMs = 0): void {
    this.callOffGrace?.();
    this.callOffGrace = after(graceMs, () => {
      if (this.isCommitting && !this.done && moreInCommitMs > 0) this.giveUpAfter(moreInCommitMs);
      else this.giveUpWaiting?.('was terminated');
    });
  }

  private send(message: ToRunWorker): void {
    this.thread.worker.postMessage(message);
  }

  private judge(result: RunOutcome | string): Ending {
    const outcome: RunOutcome =
      typeof result === 'string'
        ? {
            status: 'FAILED',
            reason: reasonForEnd(result),
            counts: this.counts,
            changed: false,
          }
        : result;
    // Other code may return quietly when its signal aborts, with the work half done.
    const whole =
      this.knowsItsEnd && (countsAsFresh(outcome) || (outcome.publication && !outcome.stopped));
    if (!this.stopped || whole) return outcome;
    const { status, reason, interrupted } = this.stopped;
    return {
      ...outcome,
      status,
      reason,
      interrupted,
      changed: this.knowsItsEnd && outcome.changed,
    };
  }
}
