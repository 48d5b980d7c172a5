import { Field, Float, ID, Int, ObjectType, Root } from 'type-graphql';
import type { RunStatus, RunTrigger } from '../../../history/entities/run';
import type { LogLevel } from '../../../job/context';
import type { RunStep } from '../../../protocol/messages';
import type { RunCounts } from '../../../protocol/outcome';
import type { Publication } from '../../../protocol/release';
import { DateTime, describedEnum } from '../fields';
import { PageInfo } from '../paging';
import { ParkingType, PublicationType, ReleaseType } from './release';

export const RunStatusType = describedEnum<RunStatus>(
  'RunStatus',
  'Where a run is, or how it ended.',
  {
    QUEUED: 'Waiting to start.',
    RUNNING: 'Under way.',
    SUCCESS: 'Read to the end, with nothing rejected. Counts as fresh.',
    PARTIAL: 'Read to the end, with a few rows rejected or held. Counts as fresh.',
    INCOMPLETE:
      'The source broke off or came short, the release was held, a quota ran out, too many rows were rejected, or the server shut down.',
    FAILED: "The source, the job's code or the store failed, or the run timed out or was lost.",
    CANCELLED: 'Someone cancelled it.',
    SKIPPED: 'It did not run: overlap, a pause or downtime.',
  },
);

const RunTriggerType = describedEnum<RunTrigger>('RunTrigger', 'What started a run.', {
  SCHEDULE: 'A slot of its schedule.',
  MANUAL: 'A mutation, or a command such as `freshet run`.',
  CATCH_UP: 'One run for the slots missed in downtime.',
  RETRY: 'Another attempt, or the continuation of a sync that a shutdown or a quota stopped.',
  UPSTREAM: 'The job in its `runAfter` ended well, or published.',
  EXTERNAL: 'A ping from a job that runs elsewhere.',
});

const LogLevelType = describedEnum<LogLevel>('LogLevel', 'How much a line of a log matters.', {
  debug: 'Detail.',
  info: 'Ordinary.',
  warn: 'Worth a look.',
  error: 'Something failed.',
});

@ObjectType('RunCounts', {
  description: 'What became of the rows. A resumed run counts its whole pass.',
})
class RunCountsType {
  @Field(() => Float, { description: 'Rows that the source gave.' }) read!: number;
  @Field(() => Float, { description: 'Rows new to the table.' }) inserted!: number;
  @Field(() => Float, { description: 'Rows whose values changed.' }) updated!: number;
  @Field(() => Float, { description: 'Rows that were as stored, and were not rewritten.' })
  unchanged!: number;
  @Field(() => Float, { description: 'Rows that a mirror deleted, or marked as missing.' })
  deleted!: number;
  @Field(() => Float, { description: 'Rows that were left out on purpose.' }) filtered!: number;
  @Field(() => Float, { description: 'Rows whose key had come before.' }) duplicates!: number;
  @Field(() => Float, { description: 'Rows that could not be stored.' }) rejected!: number;
  @Field(() => Float, { description: 'Rows that waited for a decision after it, older ones too.' })
  held(@Root() { held }: Partial<RunCounts>): number {
    // The history has runs from before rows could be held.
    return held ?? 0;
  }
}

const RunStepType = describedEnum<RunStep>('RunStep', 'The steps of a sync into a table.', {
  STAGING: 'Reading the source. The table is untouched.',
  PLANNING: 'Comparing what was read with the table.',
  AUDITING: 'Looking for signs of a wrong release.',
  PUBLISHING: 'Changing the table, in one transaction.',
});

@ObjectType('RunProgress', { description: 'How far a running run is.' })
class RunProgressType {
  @Field(() => RunStepType, { nullable: true, description: 'Null unless it syncs into a table.' })
  step?: RunStep;
  @Field(() => Float, { description: 'Rows, or other units of work, so far.' }) done!: number;
  @Field(() => Float, { nullable: true, description: 'How many there will be, if that is known.' })
  total?: number;
}

@ObjectType('LogLine', { description: "A line of a run's log." })
export class LogLineType {
  @Field(() => DateTime, { description: 'When it was written.' }) at!: number;
  @Field(() => LogLevelType, { description: 'How much it matters.' }) level!: LogLevel;
  @Field(() => String, { description: 'Its text, with secrets redacted.' }) message!: string;
}

@ObjectType('RejectedRow', { description: 'A row that could not be stored.' })
export class RejectedRowType {
  @Field(() => String, { description: 'Where it was in the source, such as `line 12`.' })
  location!: string;
  @Field(() => String, { nullable: true, description: 'The column at fault, if one was.' })
  column?: string;
  @Field(() => String, { nullable: true, description: 'The value at fault, if one was.' })
  value?: string;
  @Field(() => String, { description: 'What was wrong.' }) reason!: string;
}

@ObjectType('RejectionCause', { description: 'The rows that were rejected for one cause.' })
export class RejectionCauseType {
  @Field(() => String, { nullable: true, description: 'The column at fault, if one was.' })
  column?: string;
  @Field(() => String, { description: 'What was wrong with the first of them.' }) reason!: string;
  @Field(() => Float, { description: 'How many there were.' }) count!: number;
  @Field(() => [RejectedRowType], { description: 'The first few.' }) examples!: RejectedRowType[];
}

@ObjectType('SyncRun', { description: 'One run of a job, or a record of slots that had none.' })
export class SyncRunType {
  @Field(() => ID, { description: 'Rises with each new run.' }) id!: number;
  @Field(() => RunStatusType, { description: 'Where it is, or how it ended.' }) status!: RunStatus;
  @Field(() => RunTriggerType, { description: 'What started it.' }) trigger!: RunTrigger;
  @Field(() => String, { nullable: true, description: 'Who, or which job, asked for it.' })
  requestedBy?: string;
  @Field(() => String, { nullable: true, description: 'Who asked to cancel it, if anyone did.' })
  cancelledBy?: string;
  @Field(() => Boolean, { description: 'Whether it ignored checkpoint and cursor.' })
  full!: boolean;
  @Field(() => Boolean, { description: 'Whether it was to publish whatever the audit found.' })
  force!: boolean;
  @Field(() => Int, { description: 'Which attempt it is, from 1.' }) attempt!: number;
  @Field(() => DateTime, {
    nullable: true,
    description: 'Its slot; of a skipped record, the first.',
  })
  scheduledFor?: number;
  @Field(() => Float, {
    nullable: true,
    description: 'How many slots a skipped record stands for.',
  })
  skippedSlots?: number;
  @Field(() => DateTime, { nullable: true, description: 'The last slot of a skipped record.' })
  lastSlotAt?: number;
  @Field(() => DateTime, { description: 'When it was first recorded.' }) createdAt!: number;
  @Field(() => DateTime, { nullable: true, description: 'When it started, if it did.' })
  startedAt?: number;
  @Field(() => DateTime, { nullable: true, description: 'When it ended, if it has.' })
  finishedAt?: number;
  @Field(() => String, { nullable: true, description: 'The host and process that ran it.' })
  instance?: string;
  @Field(() => String, { nullable: true, description: 'Why it ended as it did, in words.' })
  reason?: string;
  @Field(() => String, {
    nullable: true,
    description: 'Set when it read far fewer or more rows than usual.',
  })
  warning?: string;
  @Field(() => RunCountsType, { description: 'What became of the rows.' }) counts!: RunCountsType;
  @Field(() => RunProgressType, { nullable: true, description: 'How far it is, while it runs.' })
  progress?: RunProgressType;
  @Field(() => ParkingType, { nullable: true, description: 'Set if a quota stopped its pass.' })
  parked?: ParkingType;
  @Field(() => PublicationType, {
    nullable: true,
    description: 'What has become of its release. Null if it made none.',
  })
  publication?: Publication;
  @Field(() => ReleaseType, { nullable: true, description: 'Its release. Null if it made none.' })
  release?: ReleaseType;
  @Field(() => DateTime, {
    nullable: true,
    description: 'When it changed the table. For an approved run, see `decidedBy`.',
  })
  publishedAt?: number;
  @Field(() => String, { nullable: true, description: 'Why its `action` was asked for.' })
  note?: string;
}

@ObjectType({ description: 'A page of runs.' })
export class SyncRunConnection {
  @Field(() => [SyncRunType], { description: 'Newest first.' }) nodes!: SyncRunType[];
  @Field(() => PageInfo, { description: 'Where the page ends.' }) pageInfo!: PageInfo;
}
