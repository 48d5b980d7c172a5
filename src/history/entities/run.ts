import { Entity } from '@mikro-orm/core';
import type { LogLine, RunProgress } from '../../protocol/messages';
import {
  noCounts,
  type RejectedRow,
  type RejectionCause,
  type RunCounts,
} from '../../protocol/outcome';
import type {
  ChangeCounts,
  Choice,
  Finding,
  Parking,
  Publication,
  ReleaseAction,
} from '../../protocol/release';
import type { JsonObject } from '../../support/json';
import { Flag, JsonText, Name, Prose, Time, Whole } from './columns';

export type RunStatus =
  'QUEUED' | 'RUNNING' | 'SUCCESS' | 'PARTIAL' | 'INCOMPLETE' | 'FAILED' | 'CANCELLED' | 'SKIPPED';

export type RunTrigger = 'SCHEDULE' | 'MANUAL' | 'CATCH_UP' | 'RETRY' | 'UPSTREAM' | 'EXTERNAL';

/** What a run's release changed, or would have. */
export interface ReleaseFacts extends ChangeCounts {
  /** The run's id in the data store. It differs if an earlier history store made the run. */
  dataId: string;
  /** It is held, and read only what changed. */
  discardMovesCursor: boolean;
  /** In a job's held run: all that waits, those rows too that later runs have added. */
  waiting?: ChangeCounts & { version: string };
  /** See `ReleaseRecord.leftAlone`. */
  leftAlone?: number;
}

@Entity({ tableName: 'freshet_runs' })
export class Run {
  @Whole({ primary: true, autoincrement: true }) id!: number;
  @Name() jobName!: string;
  @Name() status!: RunStatus;

  @Name() trigger!: RunTrigger;
  @Prose() requestedBy: string | null = null;
  /** With their secrets masked. */
  @JsonText() params: JsonObject = {};
  /** If they have secrets: the whole of them, encrypted, until the run ends. */
  @Prose() sealedParams: string | null = null;
  @Flag() full = false;
  @Flag() force = false;
  /** From 1. Continuing after a shutdown uses up no attempt. */
  @Whole() attempt = 1;

  /** A decision: what it does, to the release of another run, in place of reading the source. */
  @Name() action: ReleaseAction['type'] | null = null;
  @Whole() actsOnRunId: number | null = null;
  @JsonText() choice: Choice | null = null;
  @Prose() note: string | null = null;

  @Time() scheduledFor: number | null = null;
  /** A skipped record stands for this many slots, from `scheduledFor` to `lastSlotAt`. */
  @Whole() skippedSlots: number | null = null;
  @Time() lastSlotAt: number | null = null;

  @Time() createdAt!: number;
  @Time() startedAt: number | null = null;
  @Time() finishedAt: number | null = null;
  @Name() instance: string | null = null;
  @Whole() fence: number | null = null;
  @Prose() cancelledBy: string | null = null;
  /** Closed because its lease lapsed. Its own report may still replace that verdict. */
  @Flag() lost = false;

  @Prose() reason: string | null = null;
  /** Set when it read far fewer or more rows than usual. */
  @Prose() warning: string | null = null;
  @JsonText() counts: RunCounts = noCounts();
  @JsonText() progress: Omit<RunProgress, 'counts'> | null = null;
  @JsonText() parked: Parking | null = null;

  // Its release, as the data store last told of it. All null if it made none.
  @Name() publication: Publication | null = null;
  @JsonText({ fieldName: 'release_facts' }) release: ReleaseFacts | null = null;
  @JsonText() findings: Finding[] | null = null;
  /** When this run itself changed the table. For an approved run, the approval has that time. */
  @Time() publishedAt: number | null = null;
  /** Its place among the runs that changed a table. Unlike ids, these rise in commit order. */
  @Whole() publishedPosition: number | null = null;
  /** The run that approved, discarded, superseded or undid it. */
  @Whole() decidedByRunId: number | null = null;

  // Large and seldom wanted, so loaded only when a query names them.
  @JsonText({ lazy: true }) log?: LogLine[] | null;
  @JsonText({ lazy: true }) rejectedRows?: RejectedRow[] | null;
  @JsonText({ lazy: true }) rejectionCauses?: RejectionCause[] | null;

  get durationMs(): number | null {
    return this.startedAt === null || this.finishedAt === null
      ? null
      : this.finishedAt - this.startedAt;
  }
}
