import { counted } from '../support/words';
import type { JsonObject } from '../support/json';
import type { Preview } from './preview';
import type { DataState, Finding, Parking, Publication } from './release';
import type { WatchMemory } from './watch';

/**
 * `read` is the sum of the others, apart from deletes and from rows that earlier runs held, unless a transform fans rows out, or the target
 * is `sessions`: that reads events, and inserts, updates and deletes sessions.
 */
export interface RunCounts {
  read: number;
  inserted: number;
  updated: number;
  unchanged: number;
  deleted: number;
  filtered: number;
  duplicates: number;
  rejected: number;
  /** The rows that wait for a decision after the run, those of earlier runs too. */
  held: number;
}

export function noCounts(): RunCounts {
  return {
    read: 0,
    inserted: 0,
    updated: 0,
    unchanged: 0,
    deleted: 0,
    filtered: 0,
    duplicates: 0,
    rejected: 0,
    held: 0,
  };
}

export interface RejectedRow {
  /** Such as `line 12` or `page 3, row 7`. */
  location: string;
  column?: string;
  value?: string;
  reason: string;
}

/** The rows that were rejected in one way. */
export interface RejectionCause {
  column?: string;
  /** The first such row's. Those of the others may differ in a figure or a quoted value. */
  reason: string;
  count: number;
  /** The first few, in the source's order. */
  examples: RejectedRow[];
}

export const REJECTED_SAMPLE_SIZE = 50;

/** What the public `statistics` query serves for one job's rows. */
export interface TableStatistics {
  rowCount: number;
  groups: Record<string, { value: string | null; count: number }[]>;
  /** The rows of each child table, by its name. */
  childRows?: Record<string, number>;
  /** Figures that only one kind of target has. */
  details?: JsonObject;
}

export type OutcomeStatus = 'SUCCESS' | 'PARTIAL' | 'INCOMPLETE' | 'FAILED';

export function countsAsFresh({ status }: { status: string }): boolean {
  return status === 'SUCCESS' || status === 'PARTIAL';
}

/** How a run ended, in the eyes of whatever did the work. */
export interface RunOutcome {
  status: OutcomeStatus;
  reason?: string;
  counts: RunCounts;
  rejectedRows?: RejectedRow[];
  /** The commonest first. */
  rejectionCauses?: RejectionCause[];
  /** Whether the net effect changed rows. */
  changed: boolean;
  /** For a run without `data`: whether its source has changed. Absent: it doesn't say. */
  sourceChanged?: boolean;
  /** The newest time in the data that is not in the future, in epoch milliseconds. */
  sourceTime?: number;
  /** The step of the table's `timeColumn`, if that is regular and `sourceTime` is over a year old. */
  timeStepMs?: number;
  /** Set when `read` says nothing of the source's size: after a 304, or behind a cursor. */
  incremental?: boolean;
  statistics?: TableStatistics;
  preview?: Preview;
  /** Absent if the run made no release, or if another is held already. */
  publication?: Extract<Publication, 'PUBLISHED' | 'HELD'>;
  /** With `audit: 'warn'` or `force`, a published release may have them too. */
  findings?: Finding[];
  /** Of a job with a table, as the run left it. */
  data?: DataState;
  /** When the rows were read, if not in this run: after an approval, or a pass that was parked. */
  readAt?: number;
  parked?: Parking;
  /** A stop ended it before its work did. */
  stopped?: boolean;
  /** Of a `watch` job's good run, for the next. */
  watched?: WatchMemory;
}

/** The verdict on work that reached its end, by how much of it was rejected. */
export function judgeRejections(
  rejected: number,
  total: number,
  maxRejectedRatio: number,
): Pick<RunOutcome, 'status' | 'reason'> {
  if (rejected === 0) return { status: 'SUCCESS' };
  const rows = Math.max(total, rejected);
  const share = `${rejected.toLocaleString('en-US')} of ${counted(rows, 'row')} rejected`;
  return rejected / rows <= maxRejectedRatio
    ? { status: 'PARTIAL', reason: `${share}.` }
    : {
        status: 'INCOMPLETE',
        reason: `${share}, more than maxRejectedRatio (${maxRejectedRatio}) allows.`,
      };
}
