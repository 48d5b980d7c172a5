import { Field, ID, ObjectType } from 'type-graphql';
import type { AlertKind } from '../../../history/entities/alert';
import { DateTime, describedEnum } from '../fields';
import { PageInfo } from '../paging';

export const AlertKindType = describedEnum<AlertKind>('AlertKind', 'What an alert tells.', {
  STALE: 'A job passed a limit.',
  RECOVERED: 'A stale job is within its limits again, or was retired.',
  DIGEST: 'The daily list of stale jobs.',
  RUN_PROBLEM: 'A run went worse than the one before it, or its release is held.',
});

@ObjectType('Alert', { description: 'An entry of the alert log.' })
export class AlertType {
  @Field(() => ID, { description: 'Rises in the order of commits. Pass the last one as `after`.' })
  id!: number;
  @Field(() => AlertKindType, { description: 'What it tells.' }) kind!: AlertKind;
  @Field(() => DateTime, { description: 'When it was raised.' }) at!: number;
  @Field(() => String, { description: 'What happened, in words.' }) message!: string;
  @Field(() => String, { nullable: true, description: 'The stale job upstream that explains it.' })
  causedBy?: string;
  @Field(() => Boolean, { description: 'Whether a silence kept it from the channels.' })
  silenced!: boolean;
  @Field(() => Boolean, { description: 'Whether it tells of a held release, that of `run`.' })
  hold!: boolean;
}

@ObjectType({ description: 'A page of alerts.' })
export class AlertConnection {
  @Field(() => [AlertType], { description: 'Newest first.' }) nodes!: AlertType[];
  @Field(() => PageInfo, { description: 'Where the page ends.' }) pageInfo!: PageInfo;
}
