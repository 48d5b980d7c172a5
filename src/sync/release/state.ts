// What a job with a table keeps, beyond what every sync does.
import type { ChangeCounts, HeldRelease, ReleaseRecord, RunRef } from '../../protocol/release';
import type { Checkpoint, JobState, Pass } from '../../data/job-state';
import type { JournalColumn } from '../../data/journal/journal';
import type { TableLayout } from '../../data/stores/table';
import type { StagedPass, TargetRequest } from '../targets/target';
import type { AuditMemory } from './audit/memory';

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
  /** The number of the job's last release, if that was an undo. */
  undo?: number;
  /** The same of each child table. */
  children?: TableNotes[];
}

export interface Hold extends HeldRelease {
  ended: StagedPass<TableSlot>;
  changes: ChangeCounts;
  heldAt: number;
  /** What it would change, laid out as a journal is, with the columns that this has. */
  journal: HeldJournal;
  /** The same for each of the stage's children, in their order. */
  childJournals?: HeldJournal[];
}

export interface HeldJournal {
  name: string;
  columns: JournalColumn[];
}

export interface TableState extends JobState {
  notes?: TableNotes;
  /** Whether the keys noted as missed are those of the very last pass. */
  swept?: boolean;
  held?: Hold;
  releases?: ReleaseRecord[];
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

/** Each record replaces an earlier one of its run. */
export function withReleases(state: TableState, ...records: ReleaseRecord[]): TableState {
  const others = (state.releases ?? []).filter(
    ({ run }) => !records.some((record) => record.run.fence === run.fence),
  );
  const releases = [...others.slice(-RELEASES_REMEMBERED), ...records];
  return { ...state, releases: releases.sort((a, b) => a.run.fence - b.run.fence) };
}

/** Ends the hold, if there is one. */
export function withoutHold(
  state: TableState,
  publication: 'PUBLISHED' | 'DISCARDED' | 'SUPERSEDED',
): TableState {
  if (!state.held) return state;
  const { run, changes } = state.held;
  return withReleases({ ...state, held: undefined }, { run, publication, changes });
}

/** The work tables that must not be cleared away. */
export function workTablesIn(
  state: TableState | undefined,
  checkpoint: TableCheckpoint | undefined,
): string[] {
  const { held, intent, notes } = state ?? {};
  const stages = [
    checkpoint?.pass.target.stage,
    held?.ended.pass.target.stage,
    intent?.ended.pass.target.stage,
    notes?.refused,
  ];
  const journals = held ? [held.journal, ...(held.childJournals ?? [])] : [];
  const tables = [...stages.flatMap((stage) => (stage ? stagesIn(stage) : [])), ...journals];
  return tables.map(({ name }) => name);
}
