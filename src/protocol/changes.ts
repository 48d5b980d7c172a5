// The journal, as the reader gives it to the main thread.
import type { JsonObject } from '../support/json';
import type { ChangeCounts, RunRef } from './release';
import type { TableView } from './table-view';

export type ChangeOp = 'INSERT' | 'UPDATE' | 'DELETE';

export interface ChangesRequest extends TableView {
  /** Only this run's changes. If they are `held`, all that waits with it. */
  run?: RunRef & { job: string; held?: boolean };
  /** Of what waits, only the rows of the finding with this id. */
  finding?: string;
  /** Only this row's, by column. */
  key?: JsonObject;
  since?: number;
  op?: ChangeOp;
  /** Only inserts and deletes, and the updates that changed this column. */
  column?: string;
  /** For an anonymous caller: only published changes. */
  publicOnly: boolean;
  newestFirst?: boolean;
  /** Absent: no changes are wanted, only what is asked for below. */
  first?: number;
  after?: string;
  /** The page ends with the change that takes it past this. */
  mostBytes?: number;
  /** With `run`. */
  withCounts?: boolean;
  withSpan?: boolean;
}

export interface Change {
  op: ChangeOp;
  /** It is an update that marks its row as missing. */
  missing: boolean;
  key: JsonObject;
  before: JsonObject | null;
  after: JsonObject | null;
  at: number;
  cursor: string;
  run: RunRef;
}

export interface RecordedSpan {
  /** All changes after this time are on record. Null until the table has been loaded. */
  recordedSince: number | null;
  /** There were changes before it. */
  pruned: boolean;
}

export interface ChangesPage {
  /** Of the run in this table. Absent once its release is no longer on record. */
  counts?: ChangeCounts;
  span?: RecordedSpan;
  /** Of what waits. */
  version?: string;
  changes: Change[];
  /** About how much memory the changes take. */
  bytes: number;
  endCursor: string | null;
  hasNextPage: boolean;
}
