import { Entity } from '@mikro-orm/core';
import type { LogLine } from '../../protocol/messages';
import { noCounts, type RejectedRow, type RunCounts } from '../../protocol/outcome';
import type { JsonObject } from '../../support/json';
import { Flag, JsonText, Name, Prose, Time, Whole } from './columns';

export type RunStatus =
  'QUEUED' | 'RUNNING' | 'SUCCESS' | 'PARTIAL' | 'INCOMPLETE' | 'FAILED' | 'CANCELLED' | 'SKIPPED';

export type RunTrigger = 'SCHEDULE' | 'MANUAL' | 'CATCH_UP' | 'RETRY' | 'UPSTREAM' | 'EXTERNAL';

@Entity({ tableName: 'freshet_runs' })
export class Run {
  @Whole({ primary: true, autoincrement: true }) id!: number;
  @Name() jobName!: string;
  @Name() status!: RunStatus;

  @Name() trigger!: RunTrigger;
  @Prose() requestedBy: string | null = null;
  @JsonText() params: JsonObject = {};
  @Flag() full = false;
  @Flag() force = false;
  /** From 1. Continuing after a shutdown uses up no attempt. */
  @Whole() attempt = 1;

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
  @JsonText() progress: { done: number; total?: number } | null = null;
  // Large and seldom wanted, so loaded only when a query names them.
  @JsonText({ lazy: true }) log?: LogLine[] | null;
  @JsonText({ lazy: true }) rejectedRows?: RejectedRow[] | null;

  get durationMs(): number | null {
    return this.startedAt === null || this.finishedAt === null
      ? null
      : this.finishedAt - this.startedAt;
  }
}
