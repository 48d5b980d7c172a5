// The journal, as the reader gives it to the main thread.
import type { TableDescription } from '../job/description';
import type { JsonObject } from '../support/json';
import type { RunRef } from './release';

export type ChangeOp = 'INSERT' | 'UPDATE' | 'DELETE';

export interface ChangesRequest {
  /** One table, as each of the dataset's jobs sees it. */
  jobs: { name: string; table: TableDescription }[];
  /** Only this run's changes. For a held run, what it would change. */
  run?: RunRef & { job: string };
  /** Only this row's, by column. */
  key?: JsonObject;
  since?: number;
  op?: ChangeOp;
  /** Only inserts and deletes, and the updates that changed this column. */
  column?: string;
  /** For an anonymous caller: only published changes, and only the columns that `rows` shows. */
  publicOnly: boolean;
  first: number;
  after?: string;
  /** The page ends with the change that takes it past this. */
  mostBytes?: number;
}

export interface Change {
  op: ChangeOp;
  key: JsonObject;
  before: JsonObject | null;
  after: JsonObject | null;
  at: number;
  cursor: string;
  run: RunRef;
}

export interface ChangesPage {
  changes: Change[];
  /** About how much memory the changes take. */
  bytes: number;
  endCursor: string | null;
  hasNextPage: boolean;
}
