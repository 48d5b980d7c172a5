import { Field, Float, ObjectType } from 'type-graphql';
import { Public } from '../access';
import { DateTime } from '../fields';

@Public()
@ObjectType('Statistics', { description: 'What a site needs to say how current its data is.' })
export class StatisticsType {
  @Field(() => DateTime, {
    nullable: true,
    description: "The oldest of its jobs' last good runs. Null if one has had none.",
  })
  dataUpdatedAt!: number | null;

  @Field(() => DateTime, { nullable: true, description: 'When a run last changed its data.' })
  dataChangedAt!: number | null;

  @Field(() => DateTime, {
    nullable: true,
    description: "The data's own date: the newest value of its `timeColumn`. Null if it has none.",
  })
  sourceTime!: number | null;

  @Field(() => DateTime, {
    nullable: true,
    description:
      "The date to print beside the data: `sourceTime`, else the publisher's `Last-Modified` at the last real change, else that change. The oldest of its jobs'.",
  })
  dataAsOf!: number | null;

  @Field(() => Boolean, { description: 'Whether any of its jobs is stale.' })
  stale!: boolean;

  @Field(() => Float, {
    nullable: true,
    description: 'Rows in its tables. Null if it has none, or before the first run.',
  })
  rowCount!: number | null;

  @Field(() => Float, { description: 'Rows that look wrong, and wait for a decision.' })
  heldRows!: number;
}

@Public()
@ObjectType('SessionStatistics', { description: 'What the sessions of a dataset add up to.' })
export class SessionStatisticsType {
  @Field(() => Float, { description: 'How many have not ended.' }) open!: number;
  @Field(() => Float, {
    description: 'How many of those had lasted more than `maxDuration` at the last run.',
  })
  overdue!: number;
  @Field(() => Float, { description: 'How many have ended and have no tag.' }) untagged!: number;
  @Field(() => Float, { description: 'How long the untagged ones lasted in all.' })
  totalDurationSeconds!: number;
  @Field(() => Float, { nullable: true, description: 'Their mean. Null if there are none.' })
  meanDurationSeconds!: number | null;
}

@Public()
@ObjectType('Group', { description: 'The rows that share a value.' })
export class GroupType {
  @Field(() => String, {
    nullable: true,
    description: 'The value. Null for the rows that have none.',
  })
  value!: string | null;
  @Field(() => Float, { description: 'How many rows have it.' }) count!: number;
  @Field(() => DateTime, {
    nullable: true,
    description: 'When its rows last changed at the source.',
  })
  changedAt!: number | null;
  @Field(() => Boolean, {
    description: 'Whether it has stalled while the rest goes on, or its job is stale.',
  })
  stale!: boolean;
}
