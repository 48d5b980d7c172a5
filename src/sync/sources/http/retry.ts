import { setTimeout as sleep } from 'node:timers/promises';
import type { RunContext } from '../../../job/context';
import { formatDuration, MINUTE, SECOND } from '../../../job/duration';

const DEFAULT_RETRIES = 3;
const FIRST_WAIT = SECOND;
const LONGEST_BACK_OFF = 30 * SECOND;
export const LONGEST_WAIT = 5 * MINUTE;

/** A failure that may be gone when the request is sent again. */
export class TransientError extends Error {
  constructor(
    message: string,
    /** The wait that the server asked for, in milliseconds. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}

/** A refusal of the caller rather than of one request, so that no other is worth sending. */
export class AccessError extends Error {}

export interface RetryPolicy {
  retries?: number;
  context: Pick<RunContext, 'signal' | 'log'>;
}

export async function withRetries<T>(attempt: () => Promise<T>, policy: RetryPolicy): Promise<T> {
  const { retries = DEFAULT_RETRIES, context } = policy;
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      context.signal.throwIfAborted();
      if (!(error instanceof TransientError)) throw error;
      if (tries > retries)
        throw retries ? new Error(`${error.message} Tried ${tries} times.`) : error;
      const wait = error.retryAfter ?? backOff(tries);
      if (wait > LONGEST_WAIT) {
        throw new AccessError(
          `${error.message} It asks for a wait of ${formatDuration(wait)}, and a run waits at most ${formatDuration(LONGEST_WAIT)}.`,
        );
      }
      context.log.warn(`${error.message} Trying again in ${formatDuration(wait)}.`);
      await pause(wait, context.signal);
    }
  }
}

/** Sleeps, or throws the signal's own reason. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await sleep(milliseconds, undefined, { signal }).catch(() => signal.throwIfAborted());
}

/** Doubles with each try. The jitter keeps jobs that failed together from returning together. */
function backOff(tries: number): number {
  return Math.min(FIRST_WAIT * 2 ** (tries - 1), LONGEST_BACK_OFF) * (0.5 + Math.random() / 2);
}
