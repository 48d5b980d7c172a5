// What a job keeps in the data store, beside its rows and in the same transactions: its state, from
// pass to pass, and the checkpoint of a pass that has not ended. docs/architecture.md has the states.
import type { RejectedRow, RejectionCause, RunCounts } from '../protocol/outcome';
import type { DataClocks } from '../protocol/release';
import type { Json } from '../support/json';

/** Two hashes, by which a run knows whether what is saved is about the job as it now is. */
export interface JobIdentity {
  /** Changes when the job's code is edited, or it is given other parameters. */
  jobVersion: string;
  /** Changes with that, and with whatever else shapes the job, such as the environment. */
  definition: string;
}

/** One reading of the source from start to end, which may take several runs. */
export interface Pass<Slot extends object = object> extends JobIdentity {
  full: boolean;
  hasParams: boolean;
  /** It moves no clock and deletes nothing: see `RunTask`. */
  backfill: boolean;
  startedAt: number;
  /** It leaves out what earlier passes gave, behind a cursor or `since`. */
  inherits: boolean;
  /** The target's generation: see `Progress`. */
  generation?: string;
  stats: PassStats;
  /** Only the target reads this. It begins empty. */
  target: Slot;
}

export interface Rejections {
  rejectedRows: RejectedRow[];
  /** In the order that they were met in. */
  rejectionCauses?: RejectionCause[];
}

/** What a pass has met so far. */
export interface PassStats extends Rejections {
  counts: RunCounts;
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

/** Where a later run can go on with a pass. */
export interface Bookmark {
  /** In the source's own terms. Absent: at its beginning. */
  position?: Json;
  /** The rows past that position that are written already: see pass/written-rows.ts. */
  written?: string;
}

/** A pass whose source has not ended. It is saved with each chunk. */
export interface Checkpoint<Slot extends object = object> {
  /**
   * `reading`: a later run goes on with it only if the source proves that it is still the same.
   * `parked`: its rows have cost something, such as a quota's calls, so no proof is asked for.
   */
  state: 'reading' | 'parked';
  pass: Pass<Slot>;
  /** Absent: the next run starts again. */
  bookmark?: Bookmark;
  /** How many rows the source last announced. */
  total?: number;
  /** The fence of the run that saved it. */
  fence: number;
  /** After this time, no run goes on with it. */
  expiresAt: number;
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
  /** The `jobVersion` of the last good pass, while the target still has all that it gave. */
  caughtUp?: string;
  /** Those two hold for one generation of the target. Each loss of rows begins another. */
  generation?: string;
  /** Stands in for the clock `since` after a pass in which rows may have slipped between pages. */
  rereadSince?: number | null;
  /** Absent until a run has set them. */
  clocks?: DataClocks;
}

export interface JobState extends Progress {
  /** The fence of the run that saved it. */
  fence?: number;
  /** What the source is usually like: see `SourceEnd`. */
  traits?: { jobVersion: string; value: Json };
  /** Whether an earlier pass showed that the transform changes keys. */
  rekeys?: boolean;
}

export const NEVER: DataClocks = { readAt: null, since: null, changedAt: null, sourceTime: null };

/** Validators are true of the target as their pass left it. A cursor holds whatever else is written. */
export function withoutValidators<State extends JobState>(state: State): State {
  return state.memory?.incremental ? state : { ...state, memory: undefined };
}

/** As a run's outcome has them. */
export function reported({ rejectedRows, rejectionCauses }: Rejections): Rejections {
  return { rejectedRows, rejectionCauses: rejectionCauses?.toSorted((a, b) => b.count - a.count) };
}
