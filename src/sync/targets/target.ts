import type { Row, RunContext } from '../../job/context';
import type { TableStatistics } from '../../protocol/outcome';
import type { Chunk } from '../pass/chunk';
import type { JobState, StateInPass } from '../pass/job-state';
import type { OpenSource, SourceEnd } from '../sources/source';
import type { DataStore, JobStore } from '../stores/store';
import type { StoredRow } from '../stores/table';
import type { Verdict } from '../pass/verdict';

export interface TargetRequest {
  store: DataStore;
  jobStore: JobStore;
  context: RunContext;
  force: boolean;
}

export interface PassEnd extends SourceEnd {
  /** Its `parts` aside, the source was whole, and not too much of it was rejected. */
  whole: boolean;
}

export interface TargetEnd {
  verdicts: Verdict[];
  /** Reading the same source again would still change the target. */
  owesMore?: boolean;
}

/**
 * Where a run's rows go. `stage` and `stageEnd` run outside any transaction, and give the work that
 * runs inside the fenced one. Both may change `draft`, which is committed with that work.
 */
export interface OpenTarget {
  /** For each column that it reads, the names it may have. */
  readonly expectedColumns: string[][];
  /** For a job that names none. */
  readonly chunkSize?: number;
  /** The same for those of its key. */
  readonly keyColumns?: readonly (readonly string[])[];
  /** It removes what a pass leaves out, or fills rows that come later: no pass may ask for less. */
  readonly needsEveryRow?: boolean;
  /** Present if it needs the keys of the rows that a transform rejects. */
  readonly keyOf?: (row: Row) => StoredRow | undefined;
  /** How many of the job's rows it holds. */
  size?(): Promise<number>;
  /** Called once the source has opened and has rows to give. */
  begin(source: OpenSource, state: JobState): void | Promise<void>;
  /** Work that comes before the first chunk: each step is a transaction. `full`: a new full pass. */
  prepare?(full: boolean): AsyncIterable<(draft: StateInPass) => Promise<void>>;
  /** Sees each chunk first. True while later rows might show a column that these lack. */
  awaitsColumns?(chunk: Chunk): boolean;
  /** Counts what it stores in the draft's pass, and rejects through the chunk. */
  stage(chunk: Chunk, draft: StateInPass): Promise<() => Promise<void>>;
  stageEnd(end: PassEnd, draft: StateInPass): Promise<() => Promise<TargetEnd>>;
  /** Called last, however the run went. */
  release?(): Promise<void>;
  statistics?(): Promise<TableStatistics>;
}
