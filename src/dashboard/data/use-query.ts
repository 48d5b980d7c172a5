// A question is asked again at each refresh, one request at a time. Its last good answer stays on
// show meanwhile, and is marked as outdated once it can't be renewed or has grown old, as it has
// when a laptop wakes.
import { useLayoutEffect, useState } from 'preact/hooks';
import { MINUTE, SECOND } from '../lib/time';
import type { RequestError } from './client';
import { ticks } from './clock';
import { refreshes } from './live';
import { ask } from './session';

const LEAST_REST_MS = 300;
// However busy the server's news, a page keeps it at work for a fifth of the time at most.
const REST_PER_WORK = 4;
const LONGEST_REST_MS = 5000;

// A hidden tab may run its timers only once a minute.
const isOld = (askedAt: number): boolean =>
  Math.abs(Date.now() - askedAt) > (document.hidden ? 90 : 30) * SECOND;

export interface Answer<Data> {
  /** The last good answer, which a later failure leaves in place. */
  data?: Data;
  error?: RequestError;
  /** Whether `data` may no longer be true. */
  outdated?: boolean;
}

/**
 * Asks, and keeps the answer current. A `version` is for a question that is much work: it is asked
 * again only when that changes, and its answer may take minutes.
 */
export function useQuery<Data>(query: string, variables = {}, version?: string): Answer<Data> {
  const question = JSON.stringify([query, variables]);
  const [answer, setAnswer] = useState<Answer<Data> & { question?: string }>({});

  useLayoutEffect(() => {
    const patienceMs = version === undefined ? undefined : 5 * MINUTE;
    let [wanted, busy, failed, ended] = [false, false, false, false];
    /** When the answer on show was asked for, until it is found to be old. */
    let trustedSince: number | undefined;
    const show = (next: Answer<Data>): void =>
      setAnswer((last) => ({ ...(last.question === question && last), ...next, question }));

    async function load(): Promise<void> {
      wanted = true;
      if (busy) return;
      for (busy = true; wanted && !ended;) {
        wanted = false;
        const [askedAt, startedAt] = [Date.now(), performance.now()];
        const next: Answer<Data> = await ask<Data>(query, variables, patienceMs).then(
          (data) => ({ data, error: undefined, outdated: false }),
          (error: RequestError) => ({ error, outdated: true }),
        );
        if (ended) return;
        failed = next.error !== undefined;
        trustedSince = version === undefined ? askedAt : undefined;
        show(next);
        checkAge();
        const rest = LEAST_REST_MS + REST_PER_WORK * (performance.now() - startedAt);
        await new Promise((wake) => setTimeout(wake, Math.min(rest, LONGEST_REST_MS)));
      }
      busy = false;
    }

    function checkAge(): void {
      if (trustedSince === undefined || !isOld(trustedSince)) return;
      trustedSince = undefined;
      show({ outdated: true });
      void load();
    }

    void load();
    const listeners = [
      ticks.listen(checkAge),
      refreshes.listen(() => {
        checkAge();
        if (version === undefined || failed) void load();
      }),
    ];
    return () => {
      ended = true;
      for (const stop of listeners) stop();
    };
  }, [question, version]);

  return answer.question === question ? answer : {};
}
