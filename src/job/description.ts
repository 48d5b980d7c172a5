import type { Exposure, ScheduleOptions } from './define';
import type { Duration } from './duration';
import type { ColumnType } from './targets/column';
import type { Scalar, TableMode } from './targets/table';

export type JobKind = 'sync' | 'run' | 'watch' | 'external';

/** Enough of a target to read its table without loading the job's file. */
export interface TableDescription {
  /** Another program fills a `watched` table. It has no `key`, and no rows to serve without `columns`. */
  kind: 'table' | 'sessions' | 'watched';
  name: string;
  /** For a watched table outside the data store: the job whose file has the database's URL. */
  urlInJob?: string;
  mode: TableMode;
  key: string[];
  /** Absent when the job takes every source column. */
  columns?: {
    name: string;
    type: ColumnType;
    /** It says `text` itself, and so doesn't take the type of the table's column. */
    declaresText?: true;
    field?: string;
    was?: string;
  }[];
  groupBy: string[];
  search?: string[];
  point?: { lat: string; lon: string };
  indexes?: string[][];
  keepsChanges?: false;
  /** Of a child table: the field of the parent's row that holds its list. */
  list?: string;
  /** The application deletes rows itself, and they need not be read again. */
  reconcile?: false;
  scope?: Record<string, Scalar>;
  /** The values that mark a row as gone from the source. */
  missing?: Record<string, Scalar | null>;
  /** Its child tables. The key of each starts with the columns for this table's. */
  children?: TableDescription[];
}

/** A job as plain data: all that the main thread knows of its file. It holds no secret. */
export interface JobDescription extends ScheduleOptions {
  kind: JobKind;
  title: string;
  dataset: string;
  public?: Exposure;
  timeout: Duration;
  retries: number;
  retryDelay: Duration;
  catchUp: boolean;
  runAfter?: string | readonly string[];
  /** The table that its source follows with `changes()`. */
  follows?: string;
  table?: TableDescription;
}

export const runsAfterOf = (job: Pick<JobDescription, 'runAfter'> | undefined): string[] => [
  ...new Set([job?.runAfter ?? []].flat()),
];

/** Whether it runs unasked. A run with parameters is then a backfill. */
export const runsByItself = ({ schedule, runAfter }: JobDescription): boolean =>
  (schedule ?? runAfter) !== undefined;

/** The job's own table, and then its child tables. */
export const tablesOf = (table: TableDescription | undefined): TableDescription[] =>
  table ? [table, ...(table.children ?? [])] : [];

/** Whether a row may be in both jobs' scopes. */
export function scopesOverlap({ scope: a = {} }: Scoped, { scope: b = {} }: Scoped): boolean {
  return Object.entries(a).every(
    ([column, value]) => b[column] === undefined || String(b[column]) === String(value),
  );
}
type Scoped = Pick<TableDescription, 'scope'>;

/** Whether `a`'s scope names a column that `b`'s doesn't, so that its rows can be told from `b`'s. */
export function hasNarrowerScope({ scope: a = {} }: Scoped, { scope: b = {} }: Scoped): boolean {
  return Object.keys(a).some((column) => b[column] === undefined);
}

export const addsRows = ({ kind, mode }: TableDescription): boolean =>
  kind !== 'watched' && mode !== 'update';

export const JOB_DEFAULTS = { timeout: '1h', retries: 0, retryDelay: '2s', catchUp: true } as const;
