import { Field, Float, Int, ObjectType } from 'type-graphql';
import type { Clock } from '../../../freshness/limits';
import type { Freshness, FreshnessState } from '../../../freshness/rule';
import { DateTime, describedEnum } from '../fields';
import { JobType } from './job';

export const FreshnessStateType = describedEnum<FreshnessState>(
  'FreshnessState',
  'How a job stands.',
  {
    PENDING: 'It has had no good run yet, and still has time.',
    FRESH: 'It is within all its limits.',
    LATE: 'One slot has gone by without a good run.',
    STALE: 'It has passed a limit, or a job that its rows come from has.',
    PAUSED: 'Someone paused it. `stale` still tells the truth.',
  },
);

const StaleCauseType = describedEnum<NonNullable<Freshness['cause']>>(
  'StaleCause',
  'Why a job is stale.',
  {
    NO_GOOD_RUN: 'Its last good run is too long ago, or it has had none.',
    UNCHANGED: 'Its data has not changed for longer than `unchangedAfter`.',
    RHYTHM: 'Its source is overdue by its `rhythm`.',
    OLD_SOURCE: 'The newest time in its data is older than `sourceOlderThan`.',
    SERIES_ENDED: 'Its regular dates stopped over a year ago.',
    HELD_ROWS: 'Rows have waited three days for a decision.',
    UNDELETED_ROWS: 'For three days it has not been able to delete rows that left its source.',
    LOST_ROWS: 'Rows that its last good run left have gone from the data store.',
    WRONG_CLOCK: 'Its last good run is dated in the future.',
    UPSTREAM: 'The job in `causedBy` is stale.',
  },
);

const ClockKindType = describedEnum<Clock['kind']>('ClockKind', 'What a clock follows.', {
  SUCCESS: 'The end of the last good run.',
  CHANGE: 'The last change that the source itself made.',
  SOURCE: 'The newest time in the data.',
});

@ObjectType('Clock', { description: "One of a job's three clocks." })
export class ClockType {
  @Field(() => ClockKindType, { description: 'What it follows.' }) kind!: Clock['kind'];
  @Field(() => DateTime, {
    nullable: true,
    description: 'Where it stands. Null if it has never moved.',
  })
  time?: number;
  @Field(() => DateTime, {
    nullable: true,
    description: 'When it passes its limit. Null if it has none in force.',
  })
  staleAt?: number;
}

@ObjectType('Rhythm', { description: 'What a job has learned of when its source changes.' })
export class RhythmType {
  @Field(() => Float, { description: 'The median time between its latest changes.' })
  usualGapSeconds!: number;
  @Field(() => Int, { description: 'How many changes the job has seen.' }) changes!: number;
  @Field(() => [DateTime], { description: 'When the last 60 were, oldest first.' })
  changedAt!: number[];
  @Field(() => DateTime, {
    nullable: true,
    description:
      'The job is stale once a good run after this finds no change. Null unless `unchangedAfter` is `auto`.',
  })
  overdueAt!: number | null;
}

@ObjectType('Freshness', { description: "How fresh a job's data is, at the time of asking." })
export class FreshnessType {
  @Field(() => JobType, { description: 'The job.' }) job!: JobType;
  @Field(() => FreshnessStateType, { description: 'How it stands.' }) state!: FreshnessState;
  @Field(() => Boolean, {
    description: 'Whether it has passed a limit. No pause or silence hides it.',
  })
  stale!: boolean;
  @Field(() => String, { description: 'The state in one sentence.' }) reason!: string;
  @Field(() => StaleCauseType, {
    nullable: true,
    description: "Why it is stale. Null if it isn't, or if its record is damaged.",
  })
  cause?: string;
  @Field(() => String, {
    nullable: true,
    description: 'How to say that the source has ended, if it is stale by a limit that nobody set.',
  })
  advice?: string;
  @Field(() => String, { nullable: true, description: 'The stale job upstream that explains it.' })
  causedBy?: string;
  @Field(() => Float, { nullable: true, description: 'Seconds since `lastSuccessAt`.' })
  ageSeconds?: number;
  @Field(() => DateTime, {
    nullable: true,
    description: 'When it went stale, or will if nothing happens. Null: never.',
  })
  staleAt?: number;
}
