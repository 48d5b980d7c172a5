// All that passes between the main thread and the workers.
import type { JsonObject } from '../support/json';
import type { LogLevel, Row } from '../job/context';
import type { JobDescription, TableDescription } from '../job/description';
import type { ChangesPage, ChangesRequest } from './changes';
import type { RunCounts, RunOutcome, TableStatistics } from './outcome';
import type { DataClocks, DataState, ReleaseAction } from './release';
import type {
  AnyPage,
  Download,
  DownloadRequest,
  PageRequest,
  RowsPage,
  RowsRequest,
  ShownType,
  TableView,
} from './rows';
import type { WatchMemory } from './watch';

export interface JobFile {
  name: string;
  path: string;
}

/** The `workerData` of every worker. */
export interface ThreadData {
  /** See `NativeGate`. */
  gate: SharedArrayBuffer;
}

/** An OAuth2 access token. It is a secret, so it is kept in memory alone. */
export interface Token {
  value: string;
  /** In epoch milliseconds. Infinity: the server didn't say how long it lasts. */
  renewAt: number;
}

export interface RunTask {
  job: JobFile;
  /** The hash of the file when it was described. Another text is validated again. */
  fileHash: string;
  runId: string;
  /** Greater than that of every earlier run of the job. */
  fence: number;
  /** `sqlite:PATH`, `postgres://…` or `mysql://…`. */
  dataUrl: string;
  leaseMs: number;
  /** The history store's time when the task was sent. The worker's clock counts on from it. */
  now: number;
  /** When the last good run started, in epoch milliseconds. */
  since: number | null;
  /** The job's clocks in the history store, for a data store of format 1, which has none. */
  clocks?: DataClocks;
  /** What the last good run of a `watch` job learned. */
  watched?: WatchMemory;
  params: JsonObject;
  /** Those that earlier runs took, each under a hash of its client's options. */
  tokens?: ReadonlyMap<string, Token>;
  /** It has `params`, on a job with a schedule or `runAfter`: it moves no clock and deletes nothing. */
  backfill: boolean;
  /** Done in place of reading the source. With `preview`, the run only says what it would do. */
  action?: ReleaseAction;
  /** The run stops short of publishing, takes no fence, and leaves nothing behind. */
  preview?: boolean;
  full: boolean;
  force: boolean;
  /** A retry or continuation: it may take up the pass that it follows even if that was `full`. */
  continues: boolean;
  /** From `freshet/testing`: rows in place of the source, or a file in place of its location. */
  standIn?: { rows: Row[] } | { file: string };
}

export type RunStep = 'STAGING' | 'PLANNING' | 'AUDITING' | 'PUBLISHING';

export interface RunProgress {
  /** Only a sync into a table has steps. */
  step?: RunStep;
  done: number;
  total?: number;
  counts?: RunCounts;
}

export interface LogLine {
  at: number;
  level: LogLevel;
  message: string;
}

/** `prepare` says that a run is about to come, so that the code for a sync is loaded meanwhile. */
export type ToRunWorker =
  { type: 'prepare' } | { type: 'run'; task: RunTask } | { type: 'stop'; reason: string };

export type FromRunWorker =
  | { type: 'log'; line: LogLine }
  | { type: 'progress'; progress: RunProgress }
  | { type: 'edited' }
  | { type: 'token'; client: string; token: Token }
  /** The transaction that publishes is about to end, and a stop can no longer keep it from that. */
  | { type: 'committing' }
  /** The work is done. This stands in for the report, if the thread is ended while it tidies up. */
  | { type: 'done'; outcome: RunOutcome }
  | { type: 'report'; outcome: RunOutcome };

export type DescribedJob = { fileHash: string } &
  /** `watchedUrl` may hold a password, so it is never stored. */
  ({ description: JobDescription; watchedUrl?: string } | { problem: string });

/** The describer answers each `JobFile` with a `DescribedJob`, after it has said this. */
export const DESCRIBER_READY = 'ready';

/** A pass that has not ended, as far as the run with this fence got it. */
export interface UnfinishedPass extends Pick<
  RunOutcome,
  'counts' | 'rejectedRows' | 'rejectionCauses' | 'changed'
> {
  fence: number;
}

/** What the reader finds of a job. It stands in for the report of a run that left none. */
export interface FoundState extends DataState {
  unfinished?: UnfinishedPass;
}

/** A job that is not running, and the fence of its last run. */
export interface IdleJob {
  name: string;
  fence: number;
  retired: boolean;
}

/** Two texts that stay the same for as long as nothing writes a table. */
export interface Writes {
  /** It changes only when the table is written. */
  certain: string;
  /** It changes where the database can't tell whether the table was. */
  possible: string;
}

/** Questions for the reader, a long-lived worker that reads the data store. */
export interface ReaderQuestions {
  statistics: { input: { table: TableDescription }; answer: TableStatistics };
  writes: { input: { table: string }; answer: Writes };
  /** `tables` describe one table, as each of the dataset's jobs sees it. */
  rows: { input: { tables: TableDescription[] } & RowsRequest; answer: RowsPage };
  /** For each job, in order. Null: the store knows nothing of it, or its table is gone or emptied. */
  states: {
    input: { jobs: { name: string; table: TableDescription }[] };
    answer: (FoundState | null)[];
  };
  /** Clears away the work tables that none of these jobs will need. The only one that writes. */
  tidy: { input: { jobs: IdleJob[]; now: number }; answer: null };
  changes: { input: ChangesRequest; answer: ChangesPage };
  /** For each view, the columns that it shows. */
  columns: { input: { views: TableView[] }; answer: ShownType[][] };
  /** Sentences on the indexes that one job's table lacks. */
  indexAdvice: { input: TableView; answer: string[] };
  /** One request's pages, from one snapshot. `spent` is the bytes of those that it has had. */
  pages: { input: { pages: PageRequest[]; spent: number }; answer: AnyPage[] };
  download: { input: DownloadRequest; answer: Download };
}

export type ToReader = ReaderQuestion | { type: 'giveUp'; id: number };

export type ReaderQuestion = {
  [Type in keyof ReaderQuestions]: {
    id: number;
    type: Type;
    dataUrl: string;
    input: ReaderQuestions[Type]['input'];
    /** Gets the `id` when the read is given up, which a blocked thread hears of in no other way. */
    givenUp?: Int32Array;
  };
}[keyof ReaderQuestions];

export type FromReader = { id: number } & (
  | { answer: unknown }
  /** `callersFault`: the question was wrong, and the words are safe to show to an anonymous caller. */
  | { error: string; callersFault: boolean; tooLarge?: boolean }
);
