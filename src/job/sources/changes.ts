import type { Row } from '../context';

export interface ChangesOptions {
  /** Leaves out the updates that changed none of these. Inserts and deletes always come. */
  columns?: readonly string[];
}

export interface ChangesSource {
  kind: 'changes';
  table: string;
  options: ChangesOptions;
}

/** One row of `changes()`. `key`, `before` and `after` hold values by column. */
export interface ChangeRow {
  op: 'INSERT' | 'UPDATE' | 'DELETE';
  key: Row;
  before: Row | null;
  after: Row | null;
}

/** Follows a table that other jobs publish: each run gives the changes since the last. */
export function changes(table: string, options: ChangesOptions = {}): ChangesSource {
  return { kind: 'changes', table, options };
}
