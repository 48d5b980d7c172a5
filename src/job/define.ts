import type { Row, RunContext, TransformContext } from './context';
import type { Duration } from './duration';
import type { Source } from './sources';
import type { Target } from './targets';

export interface FreshnessOptions {
  /** Stale this long after the last good run. Absent: the schedule decides. */
  staleAfter?: Duration;
  /** Stale this long after the source last changed, or never for that. Default: `'auto'`, by its rhythm. */
  unchangedAfter?: Duration | false;
  /** Stale when the newest time in the data is older than this. */
  sourceOlderThan?: Duration;
  /** How long after a slot its run may end. Default: the timeout. */
  tolerance?: Duration;
  /** How long a new job has for its first good run. Default: 48 hours. */
  grace?: Duration;
}

export interface ScheduleOptions {
  /** Cron, or an interval such as `'10m'`. Absent: the job runs when asked. */
  schedule?: string;
  /** An IANA zone for `schedule` and `except`. Default: UTC. */
  timezone?: string;
  /** Dates, as `2027-02-09`, that have no slot. */
  except?: readonly string[];
  freshness?: FreshnessOptions;
}

/** Each includes those before it. */
export type Exposure = 'statistics' | 'rows' | 'changes';

interface CommonOptions extends ScheduleOptions {
  title?: string;
  /** Default: the target's table, else the job's name. */
  dataset?: string;
  /** What callers without a token may read. Absent: nothing. */
  public?: Exposure;
  /** Default: 1 hour. */
  timeout?: Duration;
}

interface LocalOptions extends CommonOptions {
  /** How often a failed or incomplete run is tried again. Default: 0. */
  retries?: number;
  /** The wait before the first retry; each later one is four times the last. Default: 2 seconds. */
  retryDelay?: Duration;
  /** Rows in one transaction. */
  chunkSize?: number;
  /** The share of rows that may be rejected in a run that still counts as fresh. Default: 0.05. */
  maxRejectedRatio?: number;
  /** Whether the job runs once for the slots missed in downtime. Default: true. */
  catchUp?: boolean;
  /** Runs whenever that job, or any of these, ends well. */
  runAfter?: string | readonly string[];
  external?: false;
}

type Transformed = Row | readonly Row[] | null;

export interface SyncJob extends LocalOptions {
  source: Source;
  /** Null filters the row, an array fans it out, and `context.reject` rejects it. */
  transform?: (row: Row, context: TransformContext) => Transformed | Promise<Transformed>;
  /** How many transforms may be under way at once. Rows keep their order. Default: 1. */
  transformConcurrency?: number;
  /** How long after its last progress a parked pass may still go on. Default: 3 days. */
  resumeWithin?: Duration;
  target: Target;
  run?: never;
  watch?: never;
}

export interface RunResult {
  processed?: number;
  rejected?: number;
  /** Why the work is not whole. The run is then `INCOMPLETE`. */
  incomplete?: string;
  /** The newest time in the data. */
  sourceTime?: Date | string;
  /** Whether any data changed. Default: true, but only a job that says so learns a rhythm. */
  changed?: boolean;
}

export interface RunJob extends LocalOptions {
  run: (context: RunContext) => RunResult | void | Promise<RunResult | void>;
  source?: never;
  transform?: never;
  target?: never;
  watch?: never;
}

export interface WatchOptions {
  table: string;
  /** `sqlite:PATH`, `postgres://…` or `mysql://…`. Default: the data store. */
  url?: string;
  /** The column whose newest value is the job's `sourceTime`. */
  timeColumn?: string;
  /** Columns whose values `statistics` counts. */
  groupBy?: readonly string[];
  /** The columns that the API serves. Absent: it serves no rows. */
  columns?: readonly string[];
  /** Those of them that the API's `search` looks in. Default: all that hold text. */
  search?: readonly string[];
  /** Those of them that say where a row is, in degrees, for the API's `near`. */
  point?: { lat: string; lon: string };
  /** The share of its rows that the table may lose between two runs. 1: it may be empty. Default: 0.1. */
  maxShrink?: number;
}

/** Looks at a table that another program fills. It only reads. */
export interface WatchJob extends Omit<LocalOptions, 'chunkSize' | 'maxRejectedRatio'> {
  watch: WatchOptions;
  run?: never;
  source?: never;
  transform?: never;
  target?: never;
}

/** Runs elsewhere, and reports by ping. */
export interface ExternalJob extends CommonOptions {
  external: true;
  run?: never;
  source?: never;
  transform?: never;
  target?: never;
  watch?: never;
}

export type JobDefinition = SyncJob | RunJob | WatchJob | ExternalJob;

export const DEFAULT_MAX_REJECTED_RATIO = 0.05;

/** Gives a job file its types. The file's default export is checked when it is loaded. */
export function defineJob(definition: JobDefinition): JobDefinition {
  // One signature: with an overload for each kind, a typo would be reported three times over.
  return definition;
}
