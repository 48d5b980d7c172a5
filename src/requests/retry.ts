import { setTimeout as sleep } from 'node:timers/promises';
import type { RunContext } from '../job/context';
import { formatDuration, MINUTE, SECOND } from '../job/duration';
import { QuotaError, TransientError } from './errors';

const DEFAULT_RETRIES = 3;
const FIRST_WAIT = SECOND;
const LONGEST_BACK_OFF = 30 * SECOND;
/** A run sits out a wait up to this long. A longer one counts as a quota that is used up. */
export const LONGEST_WAIT = 5 * MINUTE;

export interface RetryPolicy extends Pick<RunContext, 'signal' | 'log'> {
  retries?: number;
}

export async function withRetries<T>(attempt: () => Promise<T>, policy: RetryPolicy): Promise<T> {
  const { retries = DEFAULT_RETRIES, signal, log } = policy;
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof TransientError)) throw error;
      const wait = error.retryAfter ?? backOff(tries, error.firstWait);
      if (wait > LONGEST_WAIT) {
        throw quotaError(`${error.message} It asks for a wait of ${formatDuration(wait)}.`, wait);
      }
      if (tries > retries) {
        if (retries) error.message += ` Tried ${tries} times.`;
        throw error.status === 429 ? quotaError(error.message, error.retryAfter) : error;
      }
      log.warn(`${error.message} Trying again in ${formatDuration(wait)}.`);
      await pause(wait, signal);
    }
  }
}

/** A quota that is back after `wait` milliseconds, if that is known. */
export function quotaError(message: string, wait: number | undefined): QuotaError {
  const end = wait && performance.now() + wait;
  return new QuotaError(message, end ? (now) => now + end - performance.now() : undefined);
}

/** Sleeps, or throws the signal's own reason. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await sleep(milliseconds, undefined, { signal }).catch(() => signal.throwIfAborted());
}

/** Doubles with each try. The jitter keeps jobs that failed together from returning together. */
function backOff(tries: number, known?: number): number {
  if (known) return known * 2 ** (tries - 1);
  return Math.min(FIRST_WAIT * 2 ** (tries - 1), LONGEST_BACK_OFF) * (0.5 + Math.random() / 2);
}
