// What a pass asks of its target. A target is opened, and says what it needs of the source. It is
// inspected, so that the run knows which shortcuts hold. Then `begin` gives the writer of one pass.
import type { Checkpoint, JobState, Pass } from '../../data/job-state';
import type { JobStore } from '../../data/stores/job-store';
import type { DataStore } from '../../data/stores/store';
import type { StoredRow } from '../../data/stores/table';
import type { Row } from '../../job/context';
import type { LocalZone } from '../../job/local-zone';
import type { RunStep } from '../../protocol/messages';
import type { RunOutcome } from '../../protocol/outcome';
import type { Chunk } from '../pass/chunk';
import type { RunEnvironment } from '../run-environment';
import type { OpenSource, SourceEnd, SourceRequest } from '../sources/source';

export interface TargetRequest<
  State extends JobState = JobState,
  Slot extends object = object,
> extends Pick<RunEnvironment, 'task' | 'context' | 'now' | 'reportProgress'> {
  store: DataStore;
  localZone?: LocalZone;
  job: JobStore<State, Checkpoint<Slot>>;
}

export interface OpenTarget<Slot extends object = object> {
  readonly needs: Pick<SourceRequest, 'expectedColumns' | 'keyColumns' | 'everyDigit'> &
    Partial<Pick<SourceRequest, 'chunkSize' | 'maxShrink'>>;
  /** Present if it publishes what a pass has read, even when that breaks off. */
  readonly partial?: {
    hasUnpublishedRows(pass: Pass<Slot>): boolean;
    /** Undefined if those rows are gone. */
    publish(staged: StagedPass<Slot>): Promise<RunOutcome | undefined>;
  };
  inspect(): Promise<TargetCondition>;
  /** Once the source has opened and has rows to give. `resumed` is the pass, if it goes on. */
  begin(source: OpenSource, resumed: Pass<Slot> | undefined): Promise<Writer<Slot>>;
  /** Has the last word on a run whose source answered "not modified". */
  unchanged?(outcome: RunOutcome): RunOutcome;
}

/** How a target compares with what the job's state and checkpoint say of it. */
export interface TargetCondition {
  /** See `Progress`. */
  generation?: string;
  /** Present if it lacks rows that earlier passes gave. With a warning, if the user should hear of it. */
  loss?: { warning?: string };
  /** It lacks what the unfinished pass wrote. */
  lostPass?: boolean;
  /** How many of the job's rows it holds, if it can tell and the job has validators. */
  size?: number;
  /** It has not taken all that the source last gave, and this run may change that. */
  held?: boolean;
  /** It removes what a pass leaves out, or fills rows that come later: no pass may ask for less. */
  needsEveryRow?: boolean;
}

/** Work for one transaction. What it notes in the draft of the pass is committed with it. */
export type Work = () => Promise<void>;

/** Takes the rows of one pass. */
/** A writer's way to have the pass begun anew, if its source `isRepeatable`. */
export class ReadAgain extends Error {}

export interface Writer<Slot extends object = object> {
  /** What writing a chunk is called, if more steps follow. */
  readonly step?: RunStep;
  /** Present if it needs the keys of the rows that a transform rejects. */
  readonly keyOf?: (row: Row) => StoredRow | undefined;
  /** What comes before the first chunk, a transaction at a time. */
  prepare?(): AsyncIterable<(draft: Pass<Slot>) => Promise<void>>;
  /** Sees each chunk as it comes. It may be some chunks ahead of what is written. */
  take(chunk: Chunk): TakenChunk<Slot>;
  /** False while a later run could not go on from what it has written. */
  readonly isResumable?: boolean;
  /** Outside a transaction: makes it resumable for good, since the pass is about to be parked. */
  park?(draft: Pass<Slot>): Promise<void>;
  /** What comes after the last chunk, if anything. It runs as `TakenChunk.write` does. */
  complete?(draft: Pass<Slot>): Promise<Work | undefined>;
  /** Ends the pass, and saves the job's state: see `conclude`. */
  finish(staged: StagedPass<Slot>): Promise<RunOutcome>;
  /** Called last, however the pass went. */
  close?(): Promise<void>;
}

export interface TakenChunk<Slot extends object = object> {
  /** The rows so far lack a column that later ones might show, so it had better wait for those. */
  lacksColumns: boolean;
  /** Runs outside any transaction, and gives the work for the chunk's own. */
  write(draft: Pass<Slot>): Promise<Work>;
}

/** A pass that reads no more, with all that is needed to judge it, also days later when it is approved. */
export interface StagedPass<Slot extends object = object> {
  state: 'staged';
  pass: Pass<Slot>;
  end: SourceEnd;
  /** The source didn't reach its end. If the checkpoint has a bookmark, a later run goes on from it. */
  brokeOff?: boolean;
  /** The source follows a cursor. */
  hasCursor: boolean;
  /** Through a cursor or `since`, it asked only for what changed. */
  incremental: boolean;
  /** The job's later passes may ask only for what changed, whether or not this one did. */
  asksForChanges?: boolean;
  /** An earlier run had parked it. */
  wasParked?: boolean;
  /** When its rows were read, if not in this run: it was parked, or held. */
  readAt?: number;
  maxRejectedRatio: number;
}
