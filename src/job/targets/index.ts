import type { Row, RunContext } from '../context';
import type { SessionsTarget } from './sessions';
import type { TableTarget } from './table';

/** Anywhere else. It can't share the chunk's transaction, so it gets each row at least once. */
export interface CustomTarget {
  /**
   * `resumed`: the rows that an earlier run of this pass wrote won't come again, so keep them.
   * `afresh`: `changes()` is about to give every row, so forget all that you have.
   */
  open?: (context: RunContext & { resumed: boolean; afresh: boolean }) => unknown;
  write: (rows: Row[], context: RunContext) => unknown;
  close?: (context: RunContext) => unknown;
}

export type Target = TableTarget | SessionsTarget | CustomTarget;
