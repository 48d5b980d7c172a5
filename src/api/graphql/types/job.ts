import { Field, Float, ObjectType } from 'type-graphql';
import type { JobActionKind } from '../../../history/entities/job-action';
import type { JobKind } from '../../../job/description';
import { DateTime, describedEnum, JsonScalar } from '../fields';
import { ParkingType } from './release';

export const JobKindType = describedEnum<Uppercase<JobKind>>('JobKind', 'What a job does.', {
  SYNC: 'Copies rows from a source to a target.',
  RUN: 'Calls a function.',
  WATCH: 'Looks at a table that another program fills.',
  EXTERNAL: 'Runs elsewhere, and reports by ping.',
});

const JobActionKindType = describedEnum<JobActionKind>('JobActionKind', 'What was done to a job.', {
  PAUSE: '`pauseJob`.',
  RESUME: '`resumeJob`.',
  SILENCE: '`silenceJob`.',
  RETIRE: '`retireJob`.',
});

@ObjectType('JobAction', { description: 'A change in how a job is run or watched.' })
export class JobActionType {
  @Field(() => JobActionKindType, { description: 'What was done.' }) kind!: JobActionKind;
  @Field(() => DateTime, { description: 'When.' }) at!: number;
  @Field(() => String, { description: 'The name of the token or user that did it.' })
  actor!: string;
  @Field(() => String, { nullable: true, description: 'Why, in their words.' }) note?: string;
  @Field(() => DateTime, { nullable: true, description: 'The end of a silence.' }) until?: number;
}

@ObjectType('FreshnessLimits', { description: "A job's freshness options, as they were written." })
export class FreshnessLimitsType {
  @Field(() => String, {
    nullable: true,
    description: 'The limit on the success clock. Null: the schedule decides.',
  })
  staleAfter?: string;
  @Field(() => String, {
    nullable: true,
    description: 'The limit on the change clock: a duration, `auto` or `false`. Null means `auto`.',
  })
  unchangedAfter?: string;
  @Field(() => String, { nullable: true, description: 'The limit on the source clock.' })
  sourceOlderThan?: string;
}

const TableKindType = describedEnum('TableKind', 'What the rows of a table are.', {
  TABLE: 'Rows of the source.',
  SESSIONS: 'Units of work, found in a stream of states.',
  WATCHED: 'Rows that another program writes.',
});

@ObjectType('Table', { description: 'The table that a job writes or watches.' })
export class TableType {
  @Field(() => TableKindType, { description: 'What its rows are.' }) kind!: string;
  @Field(() => String, { description: 'Its name in the data store.' }) name!: string;
  @Field(() => [String], { description: "The columns of the target's key, if it has one." })
  key!: string[];
  @Field(() => [String], {
    nullable: true,
    description: 'Its declared columns. Null if it takes all that the source has.',
  })
  columns?: string[];
  @Field(() => JsonScalar, { nullable: true, description: "The values that mark the job's rows." })
  scope?: object;
  @Field(() => Boolean, {
    description: 'Whether it has `rows`. A watched table has them only if it lists `columns`.',
  })
  servesRows!: boolean;
  @Field(() => Boolean, { description: 'Whether it has `changes`, and a past to see with `at`.' })
  keepsChanges!: boolean;
  @Field(() => Boolean, { description: 'Whether rows that leave the source are marked, and stay.' })
  marksMissing!: boolean;
  @Field(() => [TableType], {
    description: "Its child tables. The key of each starts with the columns for this table's.",
  })
  children!: TableType[];
}

@ObjectType('Stall', {
  description: 'A part of a table that used to change with the rest, and has stopped.',
})
export class StallType {
  @Field(() => String, { description: 'The column, or the one that the rows are grouped by.' })
  column!: string;
  @Field(() => Boolean, { description: 'Whether it is a group of rows, and not the column.' })
  isGroup!: boolean;
  @Field(() => String, { nullable: true, description: "A group's value in `column`." })
  value?: string | null;
  @Field(() => DateTime, { nullable: true, description: 'When a group last changed.' })
  changedAt?: number;
}

@ObjectType('Job', { description: 'A file in the jobs folder, now or in the past.' })
export class JobType {
  @Field(() => String, { description: 'The name of its file, without the extension.' })
  name!: string;
  @Field(() => String, { description: 'Its title, or else its name.' }) title!: string;
  @Field(() => String, { description: 'The dataset that it fills.' }) dataset!: string;
  @Field(() => [String], { description: 'The names in its `runAfter`.' }) runsAfter!: string[];
  @Field(() => String, {
    nullable: true,
    description: "Why its file can't be used. Null if it can.",
  })
  problem?: string;
  @Field(() => DateTime, { nullable: true, description: 'When its last `problem` was mended.' })
  mendedAt?: number;
  @Field(() => DateTime, { nullable: true, description: 'Since when it is paused.' })
  pausedAt?: number;
  @Field(() => DateTime, { nullable: true, description: 'Since when it is retired.' })
  retiredAt?: number;
  @Field(() => DateTime, {
    nullable: true,
    description: 'The newest time in its data, retired or not. Null if it knows of none.',
  })
  sourceTime?: number;
  @Field(() => ParkingType, { nullable: true, description: 'Its pass that waits for a quota.' })
  parked?: ParkingType;
  @Field(() => Float, { description: 'How many of its rows wait for a decision.' })
  heldRows!: number;
  @Field(() => DateTime, { nullable: true, description: 'Since when the oldest of those has.' })
  waitingSince?: number;
}
