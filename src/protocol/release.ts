// What workers tell the main thread of releases. A release is a pass that would change its table.
import type { Json } from '../support/json';
import type { ShownRow } from './preview';

export const FINDING_KINDS = [
  'SHRANK',
  'EMPTIED',
  'LEAPT',
  'MISPLACED',
  'GARBLED',
  'REPLACED',
  'REWOUND',
  'REPEATED',
  'STRAYED',
  'VANISHED',
  'FAILED_CHECK',
  'NEW_COLUMN',
  'UNUSUAL_COUNT',
  'STALLED',
  'GAP',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

/** What a finding keeps out of the table: the whole release, the rows that it names, or nothing. */
export type Holding = 'release' | 'rows' | 'nothing';

/** Why a release looks wrong. Its message and examples hold values of rows, so they are data. */
export interface Finding {
  kind: FindingKind;
  /** The child table that it is in. Absent for the job's own. */
  table?: string;
  column?: string;
  /** If it is about several columns: all of them. */
  columns?: string[];
  /** If it holds rows of a series: the column of dates, and the latest of them if their spelling doesn't sort. */
  series?: { column: string; dates?: string[] };
  /** The name of the check that failed. */
  check?: string;
  /** For a stalled group: its value in `column`. Of several, the first. */
  group?: string | null;
  holds: Holding;
  rows: number;
  message: string;
  examples: { key: ShownRow; before: string | null; after: string | null }[];
  /** `rows` as a share of the job's rows in the table. */
  share: number;
  /** The same share in the job's last releases, oldest first. */
  earlierShares: number[];
  /** What the audit learns if it is approved. Only the audit reads it. */
  lessons?: Lesson[];
}

/** A column showed a sign in this share of its rows, and its numbers moved up to so far. */
export interface Lesson {
  column: string;
  sign: string;
  share: number;
  reach?: number;
}

/** The same in every run that finds the same thing, so that it is alerted once. */
export function findingId({
  table,
  kind,
  column,
  check,
  group,
}: Pick<Finding, 'table' | 'kind' | 'column' | 'check' | 'group'>): string {
  const about = check ?? (group === undefined ? column : `${column}=${group}`);
  return `${table === undefined ? '' : `${table}/`}${kind}${about === undefined ? '' : `:${about}`}`;
}

export type Publication = 'PUBLISHED' | 'HELD' | 'DISCARDED' | 'SUPERSEDED' | 'UNDONE';

/** Names a run in the data store. A new history store uses ids again, but never a fence. */
export interface RunRef {
  id: string;
  fence: number;
}

export interface ChangeCounts {
  inserted: number;
  updated: number;
  deleted: number;
}

/** Work that a run does in place of reading its source. */
export interface ReleaseAction extends Choice {
  type: 'approve' | 'discard' | 'undo';
  /** The run whose release it is about. */
  run: RunRef;
}

/** What a decision says beyond its run. */
export interface Choice {
  /** Only the rows of these keys, or those of the finding with this id. */
  keys?: Json[];
  finding?: string;
  /** The version that was shown: of what waits, or of the undo. */
  expect?: string;
}

/** What has become of one run's release. */
export interface ReleaseRecord {
  run: RunRef;
  publication: Publication;
  /** What it changed, or for a release that was not published, what it would have. */
  changes: ChangeCounts;
  /**
   * When this run's own transaction changed the table. Absent for a held run, also once it is
   * approved: the approval is a run of its own, and has the time.
   */
  publishedAt?: number;
  /** For a release that is undone: the undo that stands. */
  undoneBy?: RunRef;
  /** For an undo, and for what it took back: how many rows it didn't put back. */
  leftAlone?: number;
}

/** All that waits for a decision: a few rows, a whole release, or those of several. */
export interface HeldRelease {
  /** The run that first held any of it. */
  run: RunRef;
  findings: Finding[];
  /** What approving it would change. */
  changes: ChangeCounts;
  /** Changes whenever that does. */
  version: string;
  /** It is a release that read only what changed, so discarding it moves the cursor past those rows. */
  incremental: boolean;
}

/** Epoch milliseconds by the history store's clock, or null for never. */
export interface DataClocks {
  /** When the rows that now stand were last read whole. */
  readAt: number | null;
  /** When that reading began: the next run's `since`. */
  since: number | null;
  /** When the rows last changed, for whatever cause. */
  changedAt: number | null;
  /** The newest time in the table. */
  sourceTime: number | null;
  /** When the last change that the source itself made was read. The first load is the first. */
  sourceChangedAt?: number | null;
  /** The publisher's `Last-Modified` at that change. */
  sourceModifiedAt?: number | null;
}

/** How steadily something changes. It is counted in releases, from its first change on. */
export interface Pulse {
  changes: number;
  /** Those that it sat out, before its last change and since. */
  missed: number;
  pause: number;
  longestPause: number;
}

/** When one group of a `groupBy` column last changed at the source. */
export interface GroupClock {
  column: string;
  /** As in `TableStatistics.groups`. */
  value: string | null;
  changedAt: number;
  /** It changed in nearly every release, and has stopped while the rest goes on. */
  stalled: boolean;
}

/**
 * What the data store says of one job. It commits with the rows, so where the history disagrees,
 * as after a lost run or a restored backup, this is right.
 */
export interface DataState {
  /** The fence of the last run that changed any of this. */
  fence: number;
  /** Absent until the job's first good run since data store format 1. */
  clocks?: DataClocks;
  held?: HeldRelease;
  /** When the oldest of the rows that now wait for a decision was first held. */
  waitingSince?: number;
  /** Since when every pass of a mirror has had to leave rows that its source no longer gives. */
  undeletedSince?: number;
  groups?: GroupClock[];
  /** The job's latest releases, oldest first. */
  releases: ReleaseRecord[];
}

/** A pass that a quota stopped. Its stage is kept, and a later run goes on from there. */
export interface Parking {
  /** When the quota is back. Absent if the service didn't say. */
  until?: number;
  done: number;
  total?: number;
}
