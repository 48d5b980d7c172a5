import type { LocalZone } from '../../job/local-zone';
import type { Row } from '../../job/context';
import type { RunStep } from '../../protocol/messages';
import type { RunOutcome } from '../../protocol/outcome';
import type { Chunk } from '../pass/chunk';
import type { EndedPass, JobState, Pass } from '../pass/job-state';
import type { RunEnvironment } from '../run-environment';
import type { OpenSource } from '../sources/source';
import type { JobStore } from '../../data/stores/job-store';
import type { DataStore } from '../../data/stores/store';
import type { StoredRow } from '../../data/stores/table';

export interface TargetRequest<
  State extends JobState = JobState,
  Checkpoint extends Pass = Pass,
> extends Pick<RunEnvironment, 'task' | 'context' | 'now' | 'reportProgress'> {
  store: DataStore;
  localZone?: LocalZone;
  job: JobStore<State, Checkpoint>;
}

/** Whether a target still holds what the job's earlier passes put there. */
export interface Vouching {
  /** Changes whenever the target is found to have lost rows. A cursor holds for one epoch. */
  epoch?: string;
  /** Present if it doesn't: why the source is read whole again, or '' if that is no news. */
  loss?: string;
  /** A release is held. */
  held?: boolean;
}

/** Where a run's rows go. */
export interface OpenTarget {
  /** For each column that it reads, the names it may have. */
  readonly expectedColumns: string[][];
  /** The same for those of its key. */
  readonly keyColumns?: readonly (readonly string[])[];
  /** It writes a `decimal` column, which needs every digit of a JSON number. */
  readonly hasDecimals?: boolean;
  /** For a job that names none. */
  readonly chunkSize?: number;
  /** What writing a chunk is called, if more steps follow. */
  readonly step?: RunStep;
  /** It removes what a pass leaves out, or fills rows that come later: no pass may ask for less. */
  readonly needsEveryRow?: boolean;
  /** Present if it needs the keys of the rows that a transform rejects. */
  readonly keyOf?: (row: Row) => StoredRow | undefined;
  /** How many of the job's rows it holds. */
  size?(): Promise<number>;
  vouch?(state: JobState): Promise<Vouching>;
  /** Whether it still has what an unfinished pass wrote. */
  canResume?(pass: Pass): Promise<boolean>;
  /** Whether `finish` should publish what a pass has read, though it broke off. */
  canSalvage?(pass: Pass): boolean;
  /** Called once the source has opened and has rows to give. */
  begin(source: OpenSource, resumed: Pass | undefined): void | Promise<void>;
  /** Work that comes before the first chunk: each step is a transaction. `full`: a new full pass. */
  prepare?(full: boolean): AsyncIterable<(draft: Pass) => Promise<void>>;
  /** Sees each chunk first. True while later rows might show a column that these lack. */
  awaitsColumns?(chunk: Chunk): boolean;
  /**
   * Runs outside any transaction, and gives the work for the chunk's own. It counts in `draft`,
   * which is committed with that work, and rejects rows through the chunk.
   */
  write(chunk: Chunk, draft: Pass): Promise<() => Promise<void>>;
  /** Ends the pass, and saves the job's state: see `conclude`. */
  finish(ended: EndedPass): Promise<RunOutcome>;
  /** Called last, however the run went. */
  release?(): Promise<void>;
}
