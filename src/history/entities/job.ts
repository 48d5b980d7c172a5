import { Entity, PrimaryKeyProp } from '@mikro-orm/core';
import { runsAfterOf, type JobDescription } from '../../job/description';
import type { DataClocks, GroupClock, Parking } from '../../protocol/release';
import { Flag, JsonText, Name, Prose, Time, Whole } from './columns';

/** When good runs are expected: by the job's own schedule, or by that of the job it runs after. */
export interface Cadence {
  schedule: string;
  timezone?: string;
  except?: readonly string[];
  /** Where an interval counts from. */
  anchorAt: number;
  toleranceMs: number;
  /** Whether `toleranceMs` is only the longest that the tolerance may be: see freshness/deadlines.ts. */
  followsPace?: boolean;
}

/** The time between two changes of a source, and how much has been seen since it ended. */
export interface Gap {
  ms: number;
  ageMs: number;
}

export interface Gaps {
  /** Those that still matter to the limit, newest first. */
  recent: Gap[];
  /** The time that all of them have covered. */
  seenMs: number;
}

/** What a job has learned of when its source changes: see freshness/learning.ts. */
export interface Rhythm {
  changes: number;
  /** The times of the latest ones, oldest first. */
  changedAt: number[];
  gaps: Gaps;
  /** The last time at which the source changed, or may have. */
  quietSince: number | null;
  /** The last run that could tell, and how long after the one before it came. */
  lastCheck: { at: number; afterMs: number; definitionHash: string } | null;
}

export const NO_RHYTHM: Rhythm = {
  changes: 0,
  changedAt: [],
  gaps: { recent: [], seenMs: 0 },
  quietSince: null,
  lastCheck: null,
};

/** A job's row. It is never deleted, and whoever changes the job or its runs locks it first. */
@Entity({ tableName: 'freshet_jobs' })
export class Job {
  declare [PrimaryKeyProp]?: 'name';

  @Name({ primary: true }) name!: string;
  @Time() firstSeenAt!: number;

  // The definition that won. Only instances that have it run the job.
  @Name() definitionHash!: string;
  @Prose() title!: string;
  @Name() dataset!: string;
  /** Why the file can't be used. The description is then that of its last good version. */
  @Prose() problem: string | null = null;
  /** When its file could be used again, after the last such problem. */
  @Time() mendedAt: number | null = null;
  /** Parsed on use, so that one damaged row can't fail the query for all jobs. */
  @Prose() descriptionText!: string;
  @JsonText() cadence: Cadence | null = null;

  @Time() nextSlotAt: number | null = null;
  @Whole() queuedRunId: number | null = null;
  @Time() queuedUntil: number | null = null;
  /** A waiting approval, discard or undo. It starts before the other waiting run. */
  @Whole() decisionRunId: number | null = null;

  @Whole() leaseRunId: number | null = null;
  @Time() leaseUntil: number | null = null;
  @Whole() fence = 0;
  /** Runs lost in a row, and until when the schedule holds back because of them. */
  @Whole() losses = 0;
  @Time({ fieldName: 'held_until' }) backOffUntil: number | null = null;

  @Whole() lastRunId: number | null = null;
  @Time() lastRunEndedAt: number | null = null;
  /** How bad the last run was, so that only a worse one raises another alert. */
  @Whole() problemLevel = 0;
  /** No channel heard the last alert about a run. */
  @Flag() problemSilenced = false;
  /** The ids of the findings that have had their alert, and still stand. */
  @JsonText() toldFindings: string[] | null = null;
  /** Rows read by the latest good runs, oldest first. */
  @JsonText() recentReads: number[] = [];

  @Time() lastSuccessAt: number | null = null;
  @Time() lastSuccessStartedAt: number | null = null;
  @Time() lastChangedAt: number | null = null;
  @Time() sourceTime: number | null = null;
  /** When the source itself last changed, and the publisher's `Last-Modified` then. */
  @Time() sourceChangedAt: number | null = null;
  @Time() sourceModifiedAt: number | null = null;
  /** The step of its `timeColumn`, if that is regular and its newest value is old. */
  @Whole() timeStepMs: number | null = null;
  /** Null in an upgraded history, until it has been learned from the job's runs. */
  @JsonText() rhythm: Rhythm | null = NO_RHYTHM;
  @JsonText({ lazy: true }) groupClocks?: GroupClock[] | null;
  /** The fence of the last run that moved a clock. */
  @Whole() clockFence = 0;

  @Whole() heldRunId: number | null = null;
  /** How many rows wait for a decision. */
  @Whole() heldRows = 0;
  /** As in `DataState`. */
  @Time() waitingSince: number | null = null;
  @Time() undeletedSince: number | null = null;
  @JsonText() parked: Parking | null = null;
  /** The fence of the state in the data store that the history last followed. */
  @Whole() dataFence: number | null = null;
  /** The data store's clocks when the history last followed it. */
  @JsonText() dataClocks: DataClocks | null = null;
  /** When the data store was found without the rows that the job's last good run left. */
  @Time() dataLostAt: number | null = null;
  /** Set while many of the rows that its last run left are gone from the table. */
  @Time() rowsLostAt: number | null = null;

  // The success clock's deadlines are stored, so that reading freshness steps through no schedule.
  @Time() lateAt: number | null = null;
  @Time() overdueAt: number | null = null;
  /** When the monitor must next look at the job. */
  @Time() checkAt: number | null = null;
  /** How the alert log knows that the job is stale: by an alert of its own, or by one upstream. */
  @Name() alerted: 'aloud' | 'silenced' | 'upstream' | null = null;
  @Whole() staleAlertId: number | null = null;

  @Time() pausedAt: number | null = null;
  /** After a pause it raises no `STALE` until its next run has ended, or should have by this time. */
  @Time() excusedUntil: number | null = null;
  @Time() silencedUntil: number | null = null;
  @Time() retiredAt: number | null = null;

  get description(): JobDescription {
    return JSON.parse(this.descriptionText) as JobDescription;
  }

  /** Undefined if the record is damaged. That makes the job stale, and must not hinder others. */
  get readableDescription(): JobDescription | undefined {
    try {
      return this.description;
    } catch {
      return undefined;
    }
  }

  get runsAfter(): string[] {
    return runsAfterOf(this.readableDescription);
  }

  get hasTarget(): boolean {
    return this.readableDescription?.kind === 'sync';
  }

  isSilenced(now: number): boolean {
    return this.silencedUntil !== null && now < this.silencedUntil;
  }
}
