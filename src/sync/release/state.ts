// What a job with a table keeps, beyond what every sync does.
import type { ChangeCounts, ReleaseRecord, RunRef } from '../../protocol/release';
import type { Checkpoint, Pass } from '../../data/job-state';
import { changeCount } from '../../data/journal/registry';
import type { TableLayout } from '../../data/stores/table';
import type { StagedPass, TargetRequest } from '../targets/target';
import type { TableStateForReaders } from '../../data/table/table-state';
import type { Shelf, Waiting } from '../../data/table/waiting';
import type { TableMode } from '../../job/targets/table';
import type { Verdict } from '../pass/verdict';
import type { AuditMemory } from './audit/memory';
import type { SourceNames } from './audit/new-columns';
import { allTables } from './tables';

const RELEASES_REMEMBERED = 20;

/** A table of Freshet's that holds the rows of one pass, numbered from 1 in the source's order. */
export interface StageRecord {
  name: string;
  rows: number;
  layout: TableLayout;
  /** The `copyType` of each of the layout's columns, when the stage got it. */
  types: string[];
  /** The target didn't exist, so the stage is laid out to become it. */
  forNewTable: boolean;
  /** Its rows are to be published even if the pass never ends. */
  partial?: boolean;
  /** It has the columns for these: see stage.ts. */
  hasMarks?: boolean;
  hasParts?: boolean;
  hasParents?: boolean;
  /** Each key has been greater than the one before, so none comes twice. */
  ascending: boolean;
  /** Its first so many rows are ones that the database refused in an earlier pass. */
  retried?: number;
  /** How many of its rows say that a key is gone. */
  removals?: number;
  /** The records that are numbered among its rows, and not in it: see fingerprints/. */
  passedOver?: number;
  /** Once the source has ended: the same by part, and a table of the keys that may have gone, or null. */
  passedOverByPart?: Record<string, number>;
  mayBeGone?: string | null;
  sourceNames?: SourceNames;
  /** The stages of its child tables. */
  children?: ChildStageRecord[];
}

export interface ChildStageRecord extends StageRecord {
  /** The name of its list in `children`. */
  list: string;
  /** How many items the lists had, and how many were rejected. The pass counts the latter too. */
  items: number;
  rejected: number;
}

/** A stage, and those of its children. */
export const stagesIn = (stage: StageRecord): StageRecord[] => [stage, ...(stage.children ?? [])];

/** A table's own slot in a pass. */
export interface TableSlot {
  stage?: StageRecord;
  /** It gives every row, so the table's other rows are gone from the source. */
  sweeps?: boolean;
  /** Of a follower: see `Following`, and whether the pass began by reading every row. */
  follower?: { stamp: number; everyRow: boolean };
  /** How many of the stage's rows were there when it was last published, though unfinished. */
  salvaged?: number;
}

export type TablePass = Pass<TableSlot>;
export type TableCheckpoint = Checkpoint<TableSlot>;

/** What is learned of one table. It is forgotten if the job is given another. */
export interface TableNotes {
  table: string;
  /** For a job that declares no columns: those it has filled. */
  columns?: string[];
  /** For a job that declares its columns: all that the source has had. */
  sourceNames?: string[];
  /** The job left rows in the table, and the application doesn't delete them. */
  expectsRows?: boolean;
  audit?: AuditMemory;
  /** The `each` parts, or '' for the whole source, that have always had rows, and those that haven't. */
  alwaysFilled?: string[];
  everEmpty?: string[];
  /** Rows that the database refused, and that the cursor has passed: see stage.ts. */
  refused?: StageRecord;
  /** How many rows were gone from the source, and could not be deleted. */
  staying?: number;
  /** Since when each pass has had to leave such rows. */
  undeletedSince?: number;
  /** How many rows the source gave when it was last read whole. */
  given?: number;
  /** Whether the last pass gave most of the table again, so that fingerprints are worth keeping. */
  repeats?: boolean;
  /** The number of the job's last release, if that was an undo. */
  undo?: number;
  /** The same of each child table. */
  children?: TableNotes[];
}

/** A pass that did not end well for want of the rows that wait. Their approval ends it. */
export interface HeldPass {
  ended: StagedPass<TableSlot>;
  verdicts: Verdict[];
  /** What the job then knows of its tables. */
  notes?: Partial<TableNotes>;
  /** Of the rows that it held itself. */
  version: string;
}

export interface Hold extends Waiting {
  /** The table's, when the rows were planned. */
  mode?: TableMode;
  pass?: HeldPass;
}

/** The fingerprints that the job's last pass left, if that was published. */
export interface KeptFingerprints {
  /** They hold for these: see fingerprints/proof.ts. */
  basis: string;
  sum: string;
  blocks: [first: number, last: number];
  /** How many entries the blocks have, and how many of those hold. */
  entries: number;
  rows: number;
}

export interface TableState extends TableStateForReaders {
  notes?: TableNotes;
  fingerprints?: KeptFingerprints;
  /** Whether the keys noted as missed are those of the very last pass. */
  swept?: boolean;
  held?: Hold;
  /** The values that stay out while the source repeats them. */
  discarded?: Shelf;
  /** The same of a whole release, with the run that discarded it. */
  discardedRelease?: { run: RunRef; version: string };
  /** A first load whose stage is about to be renamed: see first-load.ts. */
  intent?: { ended: StagedPass<TableSlot>; run: RunRef };
}

export type TableRequest = TargetRequest<TableState, TableSlot>;

export const runOf = ({ task }: TargetRequest): RunRef => ({ id: task.runId, fence: task.fence });

export function notesOn(table: string, state: TableState | undefined): TableNotes {
  return state?.notes?.table === table ? state.notes : { table };
}

export function notesOnChild(table: string, parent: TableNotes): TableNotes {
  return parent.children?.find((notes) => notes.table === table) ?? { table };
}

/** Each record replaces an earlier one of its run. That of a held run is never forgotten. */
export function withReleases(state: TableState, ...records: ReleaseRecord[]): TableState {
  const others = (state.releases ?? [])
    .filter(({ run }) => !records.some((record) => record.run.fence === run.fence))
    .filter(
      ({ publication }, at, all) =>
        publication === 'HELD' || all.length - at <= RELEASES_REMEMBERED,
    );
  const releases = [...others, ...records];
  return { ...state, releases: releases.sort((a, b) => a.run.fence - b.run.fence) };
}

/**
 * The state with all that now waits. A run that began a hold and published nothing is on record as
 * `HELD`. When the hold ends, it gets this `fate`, and the `changes` if they are not those it held.
 */
export function withHold(
  state: TableState,
  held: Hold | undefined,
  fate: 'PUBLISHED' | 'DISCARDED' | 'SUPERSEDED',
  changes?: ChangeCounts,
): TableState {
  // A held pass has given values for keys whose fingerprints are of what the table has.
  const next = { ...state, held, fingerprints: held?.pass ? undefined : state.fingerprints };
  const subject = held ?? state.held;
  const known = state.releases?.find(({ run }) => run.fence === subject?.run.fence);
  if (!subject || (state.held ? known?.publication !== 'HELD' : known)) return next;
  const publication = held ? 'HELD' : fate;
  const { run } = subject;
  return withReleases(next, { run, publication, changes: (!held && changes) || subject.changes });
}

/** What waits once a later run knows more than the held pass. Its approval then only publishes rows. */
export function withoutHeldPass(held: Hold | undefined): Hold | undefined {
  if (!held || changeCount(held.changes) === 0) return undefined;
  return { ...held, pass: undefined, incremental: false };
}

/** The work tables that must not be cleared away. */
export function workTablesIn(
  state: TableState | undefined,
  checkpoint: TableCheckpoint | undefined,
): string[] {
  const { held, discarded, intent, notes } = state ?? {};
  const stages = [checkpoint?.pass.target.stage, intent?.ended.pass.target.stage, notes?.refused];
  const shelved = [held, discarded].flatMap((shelf) => (shelf ? allTables(shelf) : []));
  return [
    ...stages.flatMap((stage) => (stage ? stagesIn(stage) : [])).map(({ name }) => name),
    ...shelved.flatMap(({ journal, blame }) => (blame ? [journal, blame] : [journal])),
  ];
}
