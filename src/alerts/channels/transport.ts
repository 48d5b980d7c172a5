import type { Message } from '../../history/entities/channel';
import { formatDuration, SECOND } from '../../job/duration';
import { after } from '../../support/timers';

// The least that Standard Webhooks recommends.
export const SEND_TIMEOUT_MS = 15 * SECOND;

/** Gives the work this much time from now on, in place of what it had left. */
type Allow = (milliseconds: number) => void;

/** Sends one message, or throws. It may give a warning, when some recipients can't be reached. */
export type Transport<Config> = (
  config: Config,
  message: Message,
  signal: AbortSignal,
  allow: Allow,
) => Promise<string | void>;

/** A refusal that says something about the next attempt. */
export class SendError extends Error {
  constructor(
    message: string,
    readonly next: { waitMs?: number; reached?: string[] },
  ) {
    super(message);
  }
}

/** Gives the work a signal that aborts at the time-out, or with `stopping`. */
export async function inTime<T>(
  work: (signal: AbortSignal, allow: Allow) => Promise<T>,
  stopping?: AbortSignal,
): Promise<T> {
  const attempt = new AbortController();
  let allowedMs = SEND_TIMEOUT_MS;
  const abort = (): void =>
    attempt.abort(new Error(`There was no answer within ${formatDuration(allowedMs)}.`));
  let callOff = after(allowedMs, abort);
  let isOver = false;
  const allow: Allow = (milliseconds) => {
    if (isOver) return;
    callOff();
    allowedMs = milliseconds;
    callOff = after(allowedMs, abort);
  };
  stopping?.addEventListener('abort', abort);
  try {
    stopping?.throwIfAborted();
    return await work(attempt.signal, allow);
  } finally {
    isOver = true;
    callOff();
    stopping?.removeEventListener('abort', abort);
  }
}
