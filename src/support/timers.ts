// setTimeout fires at once when given more than this, which is under 25 days.
const LONGEST_TIMER = 2 ** 31 - 1;

/** Calls back after any span, however long. Returns the way to call it off. */
export function after(milliseconds: number, callback: () => void): () => void {
  let timer: NodeJS.Timeout;
  const wait = (rest: number): void => {
    const next = rest > LONGEST_TIMER ? () => wait(rest - LONGEST_TIMER) : callback;
    timer = setTimeout(next, Math.max(0, Math.min(rest, LONGEST_TIMER)));
  };
  wait(milliseconds);
  return () => clearTimeout(timer);
}

/** What the promise gives, or undefined if that takes too long. */
export function within<T>(milliseconds: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const callOff = after(milliseconds, () => resolve(undefined));
    void promise.then(resolve, reject).finally(callOff);
  });
}

/** Settles as the work does, or fails when the signal aborts, without waiting for the work. */
export function untilAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
