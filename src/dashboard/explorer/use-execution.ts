import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { openSocket, post } from '../data/client';
import { session } from '../data/session';
import { t } from '../words';

const MOST_EVENTS = 50;

interface Execution {
  /** A query's one reply, or a subscription's latest events, newest first. */
  replies: unknown[];
  problem?: string;
  active?: 'asking' | 'connecting' | 'listening';
}

interface Controls {
  start: (query: string, variables: Record<string, unknown>, operation?: string) => void;
  stop: () => void;
  /** Shows why nothing was sent, in place of the last result. */
  refuse: (problem: string) => void;
}

export function useExecution(): Execution & Controls {
  const [execution, setExecution] = useState<Execution>({ replies: [] });
  const current = useRef(new AbortController());
  useLayoutEffect(() => () => current.current.abort(), []);

  const start: Controls['start'] = (query, variables, operation) => {
    const subscribes = operation === 'subscription';
    // A mutation may have arrived, and only its answer been lost.
    const silence = operation === 'mutation' ? t.unconfirmed : t.unreachable;
    current.current.abort();
    const { signal } = (current.current = new AbortController());
    const update = (change: (last: Execution) => Execution): void => {
      if (!signal.aborted) setExecution(change);
    };
    const token = session.value?.token ?? null;
    update(() => ({ replies: [], active: subscribes ? 'connecting' : 'asking' }));
    if (!subscribes) {
      return void post(token, query, variables).then(
        (reply) => update(() => ({ replies: [reply] })),
        () => update(() => ({ replies: [], problem: silence })),
      );
    }
    // It doesn't reconnect: a list with a silent hole in it would mislead.
    const connected = (): void => update((last) => ({ ...last, active: 'listening' }));
    const unsubscribe = openSocket(token, { retryAttempts: 0, on: { connected } }).subscribe(
      { query, variables },
      {
        next: (event) =>
          update((last) => ({ ...last, replies: [event, ...last.replies].slice(0, MOST_EVENTS) })),
        error: (errors) =>
          update(({ replies }) =>
            Array.isArray(errors)
              ? { replies: [{ errors }, ...replies] }
              : { replies, problem: t.explorer.closed },
          ),
        complete: () => update(({ replies }) => ({ replies })),
      },
    );
    signal.addEventListener('abort', unsubscribe);
  };

  function stop(): void {
    current.current.abort();
    setExecution(({ replies }) => ({ replies }));
  }

  function refuse(problem: string): void {
    current.current.abort();
    setExecution({ replies: [], problem });
  }
  return { ...execution, start, stop, refuse };
}
