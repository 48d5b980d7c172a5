import type { JsonObject } from '../support/json';
import type { Fetch } from './fetch';

export type { Row } from './row';

export type LogLevel = 'debug' | 'info' | 'warn' | 'error';

type LogFunction = (...values: unknown[]) => void;

/** Writes to the run's log: `log('text')`, or at a level, `log.warn('text', value)`. */
export type RunLog = LogFunction & Record<LogLevel, LogFunction>;

/** What a job's own code is given. */
export interface RunContext {
  /** The job's name. */
  job: string;
  log: RunLog;
  /** Aborts when the run is cancelled, times out, loses its lease or the server stops. */
  signal: AbortSignal;
  /** Tells watchers how far the run is. */
  progress: (done: number, total?: number) => void;
  /**
   * When the last good run started. Null if there was none, if the run is `full`, or if a sync's
   * target needs every row, as a mirror always does.
   */
  since: Date | null;
  /** What `triggerSync` or `freshet run --params` was given. */
  params: JsonObject;
  /** Sends a request as `http` does, with the source's rate and credentials on the same origin. */
  fetch: Fetch;
}

export interface SourceContext extends RunContext {
  /** Announces how many rows the source will give. With fewer, the run is `INCOMPLETE`. */
  total: (rows: number) => void;
}

export interface TransformContext extends RunContext {
  /** Rejects the current row with a reason. It throws, so nothing after it runs. */
  reject: (reason: string) => never;
}

/** The context with more members. Spreading it would read `since`, which counts as using it. */
export function withMembers<Context extends RunContext, Members extends object>(
  context: Context,
  members: Members,
): Context & Members {
  return Object.defineProperties({} as Context & Members, {
    ...Object.getOwnPropertyDescriptors(context),
    ...Object.getOwnPropertyDescriptors(members),
  });
}
