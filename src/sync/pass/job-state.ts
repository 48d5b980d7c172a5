// What a job keeps in the data store, beside its rows and in the same transactions.
import { hash } from 'node:crypto';
import { inspect } from 'node:util';
import type { SyncJob } from '../../job/define';
import type { RunTask } from '../../protocol/messages';
import {
  noCounts,
  type RejectedRow,
  type RejectionCause,
  type RunCounts,
} from '../../protocol/outcome';
import type { DataClocks } from '../../protocol/release';
import type { Json } from '../../support/json';
import type { SourceEnd } from '../sources/source';

/** One reading of the source from start to end, which may take several runs. Saved with each chunk. */
export interface Pass {
  definition: string;
  edition: string;
  full: boolean;
  hasParams: boolean;
  /** It moves no clock and deletes nothing: see `RunTask`. */
  backfill: boolean;
  startedAt: number;
  /** When it last saved a chunk, and the fence of the run that did. */
  progressAt: number;
  fence: number;
  /** After this time, no run goes on with it. */
  expiresAt?: number;
  /** It leaves out what earlier passes gave, behind a cursor or `since`. */
  inherits: boolean;
  /** The target's epoch when it began: see `Vouching`. */
  epoch?: string;
  /** Where the source can go on; null for its beginning. Absent: the next run starts again. */
  position?: Json;
  /** The rows past `position` that are written already: see paid-rows.ts. */
  paid?: string;
  /**
   * Its rows cost something: a quota has stopped it, or its transform's results are being saved. So
   * a later run goes on with it, even if the source can't prove that it is still the same.
   */
  kept?: boolean;
  /** How many rows the source last announced. */
  total?: number;
  counts: RunCounts;
  rejectedRows: RejectedRow[];
  rejectionCauses?: RejectionCause[];
  /** The rows that the target took, where its counts don't tell that. */
  accepted?: number;
  /** The rows that reached the target, past any transform, and how many of them it rejected. */
  offered: number;
  invalid: number;
  /** Rejected rows that don't count against `maxRejectedRatio`, being those of an earlier pass. */
  excused?: number;
  /** Rejected rows whose key could not be read. */
  keyless: number;
  /** Rows that the transform rejected, whose key was read from the source's row. */
  presumedKeys: number;
  /** Whether the transform gave any row another key than it came with. */
  rekeyed: boolean;
  /** Whether it has changed the target. */
  changed: boolean;
  sourceTime?: number;
}

/** A pass that is over, with all that is needed to judge it, also days later when it is approved. */
export interface EndedPass<Kind extends Pass = Pass> {
  pass: Kind;
  end: SourceEnd;
  /** The source didn't reach its end, and a later run may go on with the pass. */
  brokeOff?: boolean;
  /** The source follows a cursor. */
  hasCursor: boolean;
  /** Through a cursor or `since`, it asked only for what changed. */
  incremental: boolean;
  /** When its rows were read. Absent: just now. */
  readAt?: number;
  maxRejectedRatio: number;
}

/** What the last good pass left for the next: validators, or a cursor. */
export interface Memory {
  definition: string;
  value: Json;
  incremental: boolean;
  /** How many rows the target held, and when the source was read. */
  size?: number;
  readAt?: number;
}

/** How far the job has come. An undo puts all of this back. */
export interface Progress {
  memory?: Memory;
  /** The `editionHash` of the last good pass, while the target still has all that it gave. */
  caughtUp?: string;
  /** The target's epoch for which those two hold. */
  epoch?: string;
  /** Stands in for the clock `since` after a pass in which rows may have slipped between pages. */
  rereadSince?: number | null;
  /** Absent in a state of data store format 1. */
  clocks?: DataClocks;
}

export interface JobState extends Progress {
  /** The fence of the run that saved it. */
  fence?: number;
  habits?: { edition: string; value: Json };
  /** Whether an earlier pass showed that the transform changes keys. */
  rekeys?: boolean;
}

export const NEVER: DataClocks = { readAt: null, since: null, changedAt: null, sourceTime: null };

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

export function newPass(
  task: RunTask,
  about: Pick<Pass, 'definition' | 'edition' | 'inherits' | 'epoch' | 'changed'>,
): Pass {
  return {
    ...about,
    full: task.full,
    hasParams: Object.keys(task.params).length > 0,
    backfill: task.backfill,
    startedAt: task.now,
    progressAt: task.now,
    fence: task.fence,
    counts: noCounts(),
    rejectedRows: [],
    offered: 0,
    invalid: 0,
    keyless: 0,
    presumedKeys: 0,
    rekeyed: false,
  };
}

/** Validators vouch for the target as their pass left it. A cursor holds whatever else is written. */
export function withoutValidators<State extends JobState>(state: State): State {
  return state.memory?.incremental ? state : { ...state, memory: undefined };
}
