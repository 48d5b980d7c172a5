import { ArgsType, Extensions, Field, Float, InputType, ObjectType, Root } from 'type-graphql';
import type { ColumnType } from '../../../job/targets/column';
import type { Operator } from '../../../protocol/rows';
import { Public } from '../access';
import { DateTime, describedEnum, JsonScalar } from '../fields';
import { PageInfo } from '../paging';
import { SCAN_COST } from '../query-size';

/** The typed fields of `data` say the same. */
export const ABOUT = {
  eq: 'Equals this.',
  ne: 'Has another value. Like every comparison, it never holds for a null.',
  in: 'Equals one of these.',
  lt: 'Is less than this.',
  lte: 'Is at most this.',
  gt: 'Is greater than this.',
  gte: 'Is at least this.',
  isNull: 'Has no value, or with `false`, has one.',
  contains: 'Holds this text, in the same letter case.',
  startsWith: 'Starts with this text, in the same letter case.',
  and: 'All of these hold.',
  or: 'At least one of these holds.',
  not: "This doesn't hold, as for a row with a null in the column that it compares.",
  search: "Words that must each be somewhere in the table's `search` columns, in any letter case.",
  near: 'Rows around a place, the nearest first unless there is an `orderBy`.',
  orderBy: 'Columns to sort by, with nulls last. Default: the key.',
  at: 'The table as it was at this time. It needs the right to `changes`.',
  includeMissing: 'Also the rows that are marked as gone from the source.',
  totalCount: 'How many rows match, on all pages.',
  groups: 'The rows that match, counted by value, the largest group first.',
  pageInfo: 'Where the page ends.',
} satisfies Record<Operator, string> & Record<string, string>;

const optional = (description: string): { nullable: true; description: string } => ({
  nullable: true,
  description,
});

export const DirectionType = describedEnum('Direction', 'Which way to sort.', {
  ASC: 'The least first.',
  DESC: 'The greatest first.',
});

const ColumnTypeType = describedEnum<Uppercase<ColumnType>>('ColumnType', 'What a column holds.', {
  TEXT: 'Text.',
  INTEGER: 'Whole numbers. One that JavaScript would round is given as a string.',
  NUMBER: 'Floating-point numbers.',
  DECIMAL: 'Exact decimals.',
  BOOLEAN: 'True or false.',
  DATE: 'Days, such as `2026-03-04`.',
  TIMESTAMP: 'Instants, in ISO 8601.',
  JSON: 'Any JSON. It has no order.',
  BYTES: 'Bytes, in hex.',
});

@InputType('Near', { description: 'A place on the Earth, and a distance from it.' })
export class NearInput {
  @Field(() => Float, { description: 'Its latitude, in degrees.' }) lat!: number;
  @Field(() => Float, { description: 'Its longitude, in degrees.' }) lon!: number;
  @Field(() => Float, optional('Absent: at any distance.')) withinMeters?: number | null;
}

@InputType('RowFilter', { description: 'Conditions on rows. All that are given must hold.' })
export class RowFilterInput {
  @Field(() => String, optional('The column that the comparisons are about.')) column?:
    string | null;
  @Field(() => JsonScalar, optional(ABOUT.eq)) eq?: unknown;
  @Field(() => JsonScalar, optional(ABOUT.ne)) ne?: unknown;
  @Field(() => [JsonScalar], optional(ABOUT.in)) in?: unknown[];
  @Field(() => JsonScalar, optional(ABOUT.lt)) lt?: unknown;
  @Field(() => JsonScalar, optional(ABOUT.lte)) lte?: unknown;
  @Field(() => JsonScalar, optional(ABOUT.gt)) gt?: unknown;
  @Field(() => JsonScalar, optional(ABOUT.gte)) gte?: unknown;
  @Field(() => Boolean, optional(ABOUT.isNull)) isNull?: boolean;
  @Field(() => String, optional(ABOUT.contains)) contains?: string;
  @Field(() => String, optional(ABOUT.startsWith)) startsWith?: string;
  @Field(() => [RowFilterInput], optional(ABOUT.and)) and?: RowFilterInput[] | null;
  @Field(() => [RowFilterInput], optional(ABOUT.or)) or?: RowFilterInput[] | null;
  @Field(() => RowFilterInput, optional(ABOUT.not)) not?: RowFilterInput | null;
}

@InputType('RowOrder', { description: 'A column to sort by.' })
class RowOrderInput {
  @Field(() => String, { description: "The column's name." }) column!: string;
  @Field(() => DirectionType, optional('Default: `ASC`.')) direction?: 'ASC' | 'DESC' | null;
}

/** A download takes the same, in its URL. */
@ArgsType()
export class RowChoiceArguments {
  @Field(
    () => JsonScalar,
    optional(
      'Columns, and the values that they must equal. Sessions also take `tag`, `overdue`, and `from` and `to` for those that overlap a time range.',
    ),
  )
  where?: unknown;
  @Field(() => RowFilterInput, optional('Any other conditions.')) filter?: RowFilterInput | null;
  @Field(() => String, optional(ABOUT.search)) search?: string | null;
  @Field(() => NearInput, optional(`${ABOUT.near} Each has its \`distanceMeters\`.`))
  near?: NearInput | null;
  @Field(() => [RowOrderInput], optional(ABOUT.orderBy)) orderBy?: RowOrderInput[] | null;
  @Field(() => DateTime, optional(ABOUT.at)) at?: number | null;
  @Field(() => Boolean, optional(ABOUT.includeMissing)) includeMissing?: boolean | null;
}

@Public()
@ObjectType('ValueCount', { description: 'How many rows have a value.' })
export class ValueCountType {
  @Field(() => String, optional('The value, as text. Null for the rows that have none.'))
  value!: string | null;
  @Field(() => Float, { description: 'How many rows have it.' }) count!: number;
}

@Public()
@ObjectType('Column', { description: 'A column that is shown.' })
class ShownColumnType {
  @Field(() => String, { description: 'Its name.' }) name!: string;
  @Field(() => ColumnTypeType, { name: 'type', description: 'What it holds.' })
  // Under the field's own name, the column's value would hide the method.
  typeName(@Root() { type }: { type: string }): string {
    return type.toUpperCase();
  }
}

@Public()
@ObjectType({ description: 'A page of rows.' })
export class RowConnection {
  @Field(() => [JsonScalar], { description: 'Each row, with the columns that its jobs write.' })
  nodes!: object[];
  @Field(() => [JsonScalar], {
    description: 'For each of the `nodes`, a `where` that finds that row and no other.',
  })
  keys!: object[];
  @Field(() => [ShownColumnType], { description: 'The columns. None before the table is made.' })
  columns!: ShownColumnType[];
  @Extensions({ cost: SCAN_COST })
  @Field(() => Float, { description: ABOUT.totalCount })
  totalCount!: number;
  @Field(() => PageInfo, { description: ABOUT.pageInfo }) pageInfo!: PageInfo;
}
