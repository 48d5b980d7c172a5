import { Field, Float, ObjectType, Root } from 'type-graphql';
import type { ReleaseFacts } from '../../../history/entities/run';
import { findingId } from '../../../protocol/release';
import type {
  Finding,
  FindingKind,
  Holding,
  Publication,
  ReleaseAction,
} from '../../../protocol/release';
import { DateTime, describedEnum, JsonScalar } from '../fields';

export const PublicationType = describedEnum<Publication>(
  'Publication',
  "What has become of a run's release.",
  {
    PUBLISHED: 'It reached the table, by itself or by an approval.',
    HELD: 'It looks wrong, and waits to be approved or discarded.',
    DISCARDED: 'It was held, and someone threw it away.',
    SUPERSEDED: 'It was held, and later runs have replaced all its rows.',
    UNDONE: 'It was published, and someone took it back.',
  },
);

export const RunActionType = describedEnum<Uppercase<ReleaseAction['type']>>(
  'RunAction',
  'What a run does in place of reading its source.',
  { APPROVE: '`approveRun`.', DISCARD: '`discardRun`.', UNDO: '`undoRun`.' },
);

const FindingKindType = describedEnum<FindingKind>('FindingKind', 'How a release looks wrong.', {
  SHRANK: 'It loses more of the table than `maxShrink` allows.',
  EMPTIED: 'It has no value, or one placeholder, where many rows had their own.',
  LEAPT: 'It moves many numbers far, or most by one factor.',
  MISPLACED: 'It has in a column what another column, or the neighbouring row, had.',
  GARBLED: 'It turns good text into `?`, U+FFFD or mojibake, or cuts it short.',
  REPLACED: 'It changes many values of a column that has been steady.',
  REWOUND: "Its newest time is far older than the table's.",
  REPEATED: 'It would bring back most of what was undone.',
  STRAYED: "It has a number far from its row's last one, or far outside all that the column has.",
  VANISHED: 'It loses all the rows with one value, such as a region.',
  FAILED_CHECK: "It breaks one of the table's `checks`.",
  NEW_COLUMN: "The source has gained a column that the job doesn't take.",
  UNUSUAL_COUNT: 'The run read under half, or over twice, the usual number of rows.',
  STALLED: 'A column or a group that changed in nearly every release has stopped.',
  GAP: 'A series that has always been regular skips a step.',
});

const HoldingType = describedEnum<Uppercase<Holding>>(
  'Holding',
  'What a finding keeps out of the table.',
  {
    RELEASE: 'The whole release.',
    ROWS: 'The rows that it is about. The others are published.',
    NOTHING: 'Nothing: it is only news.',
  },
);

/** A finding's advice is its last sentence, which begins so and quotes no value. */
const ADVICE = /\. If (?!.*\. If )[^"]*$/;

@ObjectType('FindingExample', { description: 'One of the values that a finding is about.' })
class FindingExampleType {
  @Field(() => JsonScalar, { description: "The row's key, by column." }) key!: object;
  @Field(() => String, { nullable: true, description: 'The value in the table.' }) before?: string;
  @Field(() => String, { nullable: true, description: 'The value in the release.' }) after?: string;
}

@ObjectType('Finding', { description: 'Why a release looks wrong.' })
export class FindingType {
  @Field(() => String, {
    description: 'The same in every run that finds the same. `changes` and the decisions take it.',
  })
  id(@Root() finding: Finding): string {
    return findingId(finding);
  }
  @Field(() => FindingKindType, { description: 'What happened.' }) kind!: FindingKind;
  @Field(() => String, { nullable: true, description: 'The child table that it is in, if one.' })
  table?: string;
  @Field(() => String, { nullable: true, description: 'The column that it happened to, if one.' })
  column?: string;
  @Field(() => [String], { name: 'columns', description: 'All the columns that it is about.' })
  allColumns(@Root() { column, columns }: Finding): string[] {
    return columns ?? (column === undefined ? [] : [column]);
  }
  @Field(() => String, {
    nullable: true,
    description: 'For a stalled group: its value in `column`. Of several, the first.',
  })
  group?: string;
  @Field(() => String, {
    nullable: true,
    description: 'The name of the check that failed, if one.',
  })
  check?: string;
  @Field(() => HoldingType, { name: 'holds', description: 'What it keeps out of the table.' })
  // Under the field's own name, the finding's value would hide the method.
  holding(@Root() { holds }: Partial<Finding>): string {
    // The history has findings from before rows could be held.
    return (holds ?? 'release').toUpperCase();
  }
  @Field(() => Float, { description: 'How many rows it happened to.' }) rows!: number;
  @Field(() => String, { description: 'The finding in words.' }) message!: string;
  @Field(() => String, { description: 'Its `message`, less the advice on what to do about it.' })
  evidence(@Root() { message }: Finding): string {
    return message.replace(ADVICE, '.');
  }
  @Field(() => [FindingExampleType], { description: 'A few old and new values.' })
  examples!: FindingExampleType[];
  @Field(() => Float, { description: "`rows` as a share of the job's rows in the table." })
  share!: number;
  @Field(() => [Float], { description: "The same share in the job's last releases, oldest first." })
  earlierShares!: number[];
}

@ObjectType('Release', { description: 'What a run changed in its table, or would have.' })
export class ReleaseType {
  @Field(() => Float, { description: 'Rows new to the table.' }) inserted!: number;
  @Field(() => Float, { description: 'Rows with changed values.' }) updated!: number;
  @Field(() => Float, { description: 'Rows deleted, or marked as missing.' }) deleted!: number;
  @Field(() => Boolean, {
    description:
      'Whether it is held and read only what changed. Discarding it then moves the cursor past those rows, so that they are not read again.',
  })
  discardMovesCursor!: boolean;
  @Field(() => String, {
    nullable: true,
    description: "In a job's held run: the version of all that waits, for a decision's `expect`.",
  })
  version(@Root() { waiting }: ReleaseFacts): string | undefined {
    return waiting?.version;
  }
  @Field(() => Float, {
    description:
      "For an undo, and for a run that it took back: the rows that it didn't put back, since others had changed them or the database refused.",
  })
  leftAlone(@Root() { leftAlone = 0 }: { leftAlone?: number }): number {
    return leftAlone;
  }
}

@ObjectType('Parking', { description: 'A pass that a quota stopped. What it has read is kept.' })
export class ParkingType {
  @Field(() => Float, { description: 'Rows read so far.' }) done!: number;
  @Field(() => Float, { nullable: true, description: 'How many there are, if that is known.' })
  total?: number;
  @Field(() => DateTime, {
    nullable: true,
    description: "When it goes on. Null if the service didn't say: then at the next run.",
  })
  until?: number;
}
