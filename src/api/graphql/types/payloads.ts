import { Field, ObjectType } from 'type-graphql';
import type { Refusal } from '../../../scheduler/runs/controls';
import { describedEnum } from '../fields';
import { JobType } from './job';
import { SyncRunType } from './run';

const UserErrorCode = describedEnum<Refusal['code']>(
  'UserErrorCode',
  'Why a mutation was refused.',
  {
    UNKNOWN_JOB: 'No job has that name, or it is retired.',
    INVALID_JOB: "The job's file is broken or gone.",
    EXTERNAL_JOB: 'The job runs elsewhere.',
    ALREADY_QUEUED: 'The job has a waiting run, or a decision under way, which is in `run`.',
    UNKNOWN_RUN: 'No run has that id.',
    ALREADY_FINISHED: 'The run has ended.',
    NOT_HELD: 'The run is not held: it never was, or it has been decided or superseded.',
    NOT_PUBLISHED: 'The run has no published release to undo.',
    CHANGED: 'The decision would now do something else than the version in `expect` showed.',
    INVALID_INPUT: "An argument can't be used.",
  },
);

@ObjectType({ description: 'An expected failure of a mutation.' })
class UserError {
  @Field(() => UserErrorCode, { description: 'For programs.' }) code!: Refusal['code'];
  @Field(() => String, { description: 'For people.' }) message!: string;
}

@ObjectType({ description: 'What every mutation answers.' })
abstract class Payload {
  @Field(() => [UserError], { description: 'Empty if the mutation did what was asked.' })
  userErrors!: UserError[];
}

@ObjectType({ description: 'The answer to `triggerSync`.' })
export class TriggerSyncPayload extends Payload {
  @Field(() => SyncRunType, { nullable: true, description: 'The queued run.' }) run?: SyncRunType;
}

@ObjectType({ description: 'The answer to `cancelRun`.' })
export class CancelRunPayload extends Payload {
  @Field(() => SyncRunType, {
    nullable: true,
    description: 'The run. A running one stops within about two seconds.',
  })
  run?: SyncRunType;
}

@ObjectType({ description: 'The answer to `approveRun`, `discardRun` and `undoRun`.' })
export class DecisionPayload extends Payload {
  @Field(() => SyncRunType, {
    nullable: true,
    description: 'The queued run that does the work. How it ends says whether that was done.',
  })
  run?: SyncRunType;
}

@ObjectType({ description: 'The answer to a mutation of a job.' })
export class JobPayload extends Payload {
  @Field(() => JobType, { nullable: true, description: 'The job as it is now.' }) job?: JobType;
}

@ObjectType({ description: 'The answer to `retryChannel`.' })
export class RetryChannelPayload extends Payload {}

export type Answered<Answer> = Answer & { userErrors: Refusal[] };

export function payload<Answer extends { refusal?: Refusal }>(answer: Answer): Answered<Answer> {
  return { ...answer, userErrors: answer.refusal ? [answer.refusal] : [] };
}
