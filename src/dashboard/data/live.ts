// Tells the page when to ask again: at once when the server announces something, else by a timer.
import { Observed } from '../lib/observed';
import { SECOND } from '../lib/time';
import { openSocket } from './client';
import { ACTIVE_RUN, type ActiveRun } from './types';

export const POLL_MS = 10 * SECOND;
const RETRY_MS = 2 * SECOND;

export const refreshes = new Observed(0);
export const refresh = (): void => refreshes.set(refreshes.value + 1);

/** Why the page can't vouch for what it shows: the server is gone or starting, or its last answer is old. */
export type Doubt = 'down' | 'starting' | 'checking';

export const socketOpen = new Observed(false);

/** The latest word on each running run, which is newer than any query's. */
export const running = new Observed<ReadonlyMap<string, ActiveRun>>(new Map());

function hear(run: ActiveRun): void {
  const runs = new Map(running.value);
  const onlyProgressed = runs.get(run.id)?.status === run.status;
  if (run.status === 'RUNNING') runs.set(run.id, run);
  else runs.delete(run.id);
  running.set(runs);
  if (!onlyProgressed) refresh();
}

/** Gives the function that stops it. */
export function goLive(token: string | null): () => void {
  const changed = (open: boolean): void => {
    if (open === socketOpen.value) return;
    socketOpen.set(open);
    running.set(new Map());
    refresh();
  };
  const socket = openSocket(token, {
    retryAttempts: Infinity,
    shouldRetry: () => true,
    retryWait: () => new Promise((wake) => setTimeout(wake, RETRY_MS)),
    on: {
      connected: () => changed(true),
      closed: () => changed(false),
    },
  });

  const follow = <Data>(query: string, next: (data: Data) => void): (() => void) =>
    socket.subscribe<Data>(
      { query },
      { next: ({ data }) => data && next(data), error: () => changed(false), complete() {} },
    );
  const subscriptions = [
    follow<{ run: ActiveRun }>(`subscription { run: runProgress { ${ACTIVE_RUN} } }`, ({ run }) =>
      hear(run),
    ),
    follow('subscription { staleAlerts { id } }', refresh),
  ];

  const timer = setInterval(refresh, POLL_MS);
  const listening = new AbortController();
  for (const event of ['online', 'offline', 'visibilitychange']) {
    addEventListener(event, refresh, { signal: listening.signal });
  }
  return () => {
    clearInterval(timer);
    listening.abort();
    for (const end of subscriptions) end();
    Promise.resolve(socket.dispose()).catch(() => undefined);
  };
}
