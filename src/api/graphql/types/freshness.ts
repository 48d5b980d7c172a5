import { Field, Float, ObjectType } from 'type-graphql';
import type { Clock, FreshnessState } from '../../../freshness/rule';
import { DateTime, describedEnum } from '../fields';
import { JobType } from './job';

export const FreshnessStateType = describedEnum<FreshnessState>(
  'FreshnessState',
  'How a job stands.',
  {
    PENDING: 'It has had no good run yet, and still has time.',
    FRESH: 'It is within all its limits.',
    LATE: 'One slot has gone by without a good run.',
    STALE: 'It has passed a limit.',
    PAUSED: 'Someone paused it. `stale` still tells the truth.',
  },
);

const ClockKindType = describedEnum<Clock['kind']>('ClockKind', 'What a clock follows.', {
  SUCCESS: 'The end of the last good run.',
  CHANGE: 'The last run that changed the data.',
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

@ObjectType('Freshness', { description: "How fresh a job's data is, at the time of asking." })
export class FreshnessType {
  @Field(() => JobType, { description: 'The job.' }) job!: JobType;
  @Field(() => FreshnessStateType, { description: 'How it stands.' }) state!: FreshnessState;
  @Field(() => Boolean, {
    description: 'Whether it has passed a limit. No pause or silence hides it.',
  })
  stale!: boolean;
  @Field(() => String, { description: 'The state in one sentence.' }) reason!: string;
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
