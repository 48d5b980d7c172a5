// What `diff`, `approve`, `discard` and `undo` need, from a server or from the project's own stores.
import type { Change, ChangesRequest } from '../../protocol/changes';
import type { Decision } from '../../scheduler/runs/decisions';
import type { UndoPreview } from '../../scheduler/undo-preview';
import type { ProgressLine } from '../progress';
import type { RunRecord, RunReport } from '../run-record';

export type ChangeRecord = Pick<Change, 'op' | 'key' | 'before' | 'after'> & {
  /** The child table that it is in. Absent for the job's own. */
  table?: string;
};

export type ChangeFilter = Pick<ChangesRequest, 'op' | 'column' | 'finding' | 'first' | 'after'> & {
  table?: string;
  held?: boolean;
};

export interface ChangePage {
  nodes: ChangeRecord[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export type UndoRecord = Omit<UndoPreview, 'laterRuns'> & { laterRuns: { id: string }[] };

/** One run, and what can be asked and decided about its release. */
export interface Release {
  run: RunRecord;
  /** The job's held run, if this one stands for all that waits. */
  heldRun: RunRecord | null;
  /** The job's own table, and then its child tables. */
  tables: string[];
  changes: (filter: ChangeFilter) => Promise<ChangePage>;
  previewUndo: () => Promise<UndoRecord>;
  /** Gives the run that did the work, once it has ended. Throws if it is refused. */
  decide: (
    decision: Pick<Decision, 'type' | 'note' | 'choice'>,
    line: ProgressLine,
  ) => Promise<RunReport>;
}

export const unknownRun = (id: number): Error =>
  new Error(`There is no run ${id}. \`freshet runs\` lists them.`);
