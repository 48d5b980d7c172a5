import { hash } from 'node:crypto';
import { inspect } from 'node:util';
import type { SyncJob } from '../../job/define';
import type { RunTask } from '../../protocol/messages';
import { noCounts, type RejectedRow, type RunCounts } from '../../protocol/outcome';
import type { Json } from '../../support/json';

/** One reading of the source from start to end, which may take several runs. */
export interface Pass {
  definition: string;
  full: boolean;
  /** Where the source can go on. Absent: the next run starts again. */
  position?: Json;
  counts: RunCounts;
  rejectedRows: RejectedRow[];
  /** The rows that the target took, where its counts are of something else, as of sessions. */
  accepted?: number;
  /** The rows that reached the target, past any transform, and how many of them it rejected. */
  offered: number;
  misfits: number;
  /** Rejected rows whose key could not be read. */
  keyless: number;
  /** Rows that the transform rejected, whose key was read from the source's row. */
  presumedKeys: number;
  /** Whether the transform gave any row another key than it came with. */
  rekeyed: boolean;
  /** For the shrink guard, by `each` part; a list, since a part may have any name. */
  insertedByPart: [part: string | null, rows: number][];
  /** A change that nothing later in the pass can undo. */
  changed: boolean;
  /** The sum of the updates that a later row could undo: see `NetChange`. Absent: none stands. */
  netChange?: string;
  sourceTime?: number;
}

/** What the last good pass left for the next: validators, or a cursor. */
export interface Memory {
  definition: string;
  value: Json;
  incremental: boolean;
  /** How many rows the target held. */
  size?: number;
}

/** What a table's job carries from pass to pass. */
export interface TableNotes {
  table: string;
  /** For a job that declares no columns: those it has filled. */
  columns?: string[];
  /** The size of each part when the shrink guard first refused it. */
  guardedSizes?: [part: string | null, rows: number][];
}

/** All that a job keeps in the data store. It is saved in each chunk's transaction. */
export interface JobState {
  /** A pass that has not reached the source's end. */
  pass?: Pass;
  memory?: Memory;
  notes?: TableNotes;
  /** Whether the keys noted as missed are those of the very last pass. */
  swept?: boolean;
  /** Whether an earlier pass showed that the transform changes keys. */
  rekeys?: boolean;
  /** The `editionHash` of the last good pass, while the target still has all that it gave. */
  caughtUp?: string;
}

export type StateInPass = JobState & { pass: Pass };

/**
 * Changes with all that decides which rows a pass gives. The loaded job counts beside its file's
 * text, since helpers and the environment shape it too.
 */
export function definitionHash(job: SyncJob, fileHash: string, task: RunTask): string {
  const loaded = [job.source, job.transform, job.target];
  const whole = { depth: 16, maxArrayLength: null, maxStringLength: null, sorted: true };
  const code = loaded.filter((piece) => typeof piece === 'function').map(String);
  return hash('sha256', inspect([fileHash, task.params, loaded, code], whole));
}

/** Changes when the job is edited or given other parameters, but not with the clock or environment. */
export function editionHash(fileHash: string, task: RunTask): string {
  return hash('sha256', JSON.stringify([fileHash, task.params]));
}

/** What a run may hand to its source, when the target holds `size` rows. */
export function inheritance(
  { pass, memory }: JobState,
  definition: string,
  task: RunTask,
  size: number | undefined,
): { position?: Json; memory?: Json } {
  const mayResume =
    pass?.definition === definition &&
    pass.position !== undefined &&
    (!task.full || (task.continues && pass.full));
  const mayRemember = memory?.definition === definition && !task.full && !(mayResume && pass.full);

  // Someone may have emptied or dropped the table since. Then its rows must be read again.
  const remembers = mayRemember && (size === undefined || stillHolds(memory, size));
  const resumes =
    mayResume && mayRemember === remembers && (size === undefined || size >= leastSize(pass));
  return {
    position: resumes ? pass.position : undefined,
    memory: remembers ? memory.value : undefined,
  };
}

function stillHolds(memory: Memory, size: number): boolean {
  // Behind a cursor, old rows may be pruned on purpose.
  return memory.incremental ? size > 0 || memory.size === 0 : size === memory.size;
}

function leastSize({ counts }: Pass): number {
  return Math.max(counts.inserted, Math.sign(counts.updated + counts.unchanged));
}

/** Nothing that says how far the job has come holds for a target that was emptied or dropped. */
export function withoutProgress(state: JobState): JobState {
  return { ...state, caughtUp: undefined, memory: state.memory?.size ? undefined : state.memory };
}

export function withNewPass(state: JobState, definition: string, full: boolean): StateInPass {
  const abandoned = state.pass;
  return {
    ...state,
    // Validators vouch for the table as their pass left it, and this pass may change it.
    memory: state.memory?.incremental ? state.memory : undefined,
    swept: state.swept && !abandoned,
    rekeys: state.rekeys || abandoned?.rekeyed,
    pass: {
      definition,
      full,
      counts: noCounts(),
      rejectedRows: [],
      offered: 0,
      misfits: 0,
      keyless: 0,
      presumedKeys: 0,
      rekeyed: false,
      insertedByPart: [],
      // A run that was killed never told what it had changed.
      changed: abandoned?.changed ?? false,
      netChange: abandoned?.netChange,
    },
  };
}
