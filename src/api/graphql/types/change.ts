import { Field, Float, ObjectType } from 'type-graphql';
import type { ChangeOp } from '../../../protocol/changes';
import { Public } from '../access';
import { DateTime, describedEnum, JsonScalar } from '../fields';
import { PageInfo } from '../paging';
import { SyncRunType } from './run';

export const ChangeOpType = describedEnum<ChangeOp>('ChangeOp', 'What happened to a row.', {
  INSERT: 'It came into the table.',
  UPDATE: 'Some of its values changed.',
  DELETE: 'It left the table.',
});

@Public()
@ObjectType('Change', { description: 'What one release did to one row.' })
export class ChangeType {
  @Field(() => ChangeOpType, { description: 'What happened.' }) op!: ChangeOp;
  @Field(() => Boolean, {
    description:
      'Whether it is an update that marks the row as missing. With `run`, `op` takes that for a delete.',
  })
  missing!: boolean;
  @Field(() => JsonScalar, { description: "The row's key, by column." }) key!: object;
  @Field(() => JsonScalar, { nullable: true, description: 'The row before. Null for an insert.' })
  before?: object;
  @Field(() => JsonScalar, { nullable: true, description: 'The row after. Null for a delete.' })
  after?: object;
  @Field(() => DateTime, { description: 'When it was published; if it is held, when it was read.' })
  at!: number;
  @Field(() => String, { description: 'Pass it as `after` for the changes that follow.' })
  cursor!: string;
}

@Public()
@ObjectType({ description: 'A page of changes.' })
export class ChangeConnection {
  @Field(() => [ChangeType], { description: 'The changes.' }) nodes!: ChangeType[];
  @Field(() => DateTime, {
    nullable: true,
    description: 'Every change after this time is on record. Null before the first load.',
  })
  recordedSince?: number | null;
  @Field(() => Boolean, { description: 'Whether there were changes before it, which are gone.' })
  pruned?: boolean;
  @Field(() => String, {
    nullable: true,
    description: "If these changes wait: the version of all that does, for a decision's `expect`.",
  })
  version?: string;
  @Field(() => PageInfo, { description: 'Where the page ends.' }) pageInfo!: PageInfo;
}

@ObjectType('TableChanges', { description: 'What a release does to one of its tables.' })
export class TableChangesType {
  @Field(() => String, { description: "The table's name." }) table!: string;
  @Field(() => Float, { description: 'Rows that come.' }) inserted!: number;
  @Field(() => Float, { description: 'Rows that change.' }) updated!: number;
  @Field(() => Float, { description: 'Rows that go, or are marked as missing.' }) deleted!: number;
}

@ObjectType('ChangeExample', {
  description: 'What would happen to one row, with its values as text.',
})
class ChangeExampleType {
  @Field(() => ChangeOpType, { description: 'What would happen.' }) op!: ChangeOp;
  @Field(() => String, { nullable: true, description: 'The child table that it is in, if one.' })
  table?: string;
  @Field(() => JsonScalar, { nullable: true, description: "An updated row's key, by column." })
  key?: object;
  @Field(() => JsonScalar, {
    nullable: true,
    description: 'The row now. Of an update, only the columns that would change.',
  })
  before?: object;
  @Field(() => JsonScalar, { nullable: true, description: 'The same, afterwards.' }) after?: object;
}

@ObjectType('UndoPreview', { description: 'What `undoRun` would do now.' })
export class UndoPreviewType {
  @Field(() => Boolean, { description: 'Whether the run can be undone.' }) possible!: boolean;
  @Field(() => String, {
    nullable: true,
    description: "Why it can't, or which rows would be left alone.",
  })
  reason?: string;
  @Field(() => Float, { description: 'Rows that would come back.' }) inserted!: number;
  @Field(() => Float, { description: 'Rows that would get their old values.' }) updated!: number;
  @Field(() => Float, { description: 'Rows that would go.' }) deleted!: number;
  @Field(() => [ChangeExampleType], { description: 'The first few of each.' })
  examples!: ChangeExampleType[];
  @Field(() => [SyncRunType], {
    description: "The job's later publishes, which would be undone too. The newest 100.",
  })
  laterRuns!: SyncRunType[];
  @Field(() => String, { nullable: true, description: 'For the `expect` of `undoRun`.' })
  version?: string;
}
