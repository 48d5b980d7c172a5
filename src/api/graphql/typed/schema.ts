// The fixed schema with the field `data`, which has a typed field for each table that a caller may
// read. A table that it may not read is not in its schema at all, so no error can name one.
import {
  GraphQLBoolean,
  GraphQLEnumType,
  GraphQLFloat,
  GraphQLInputObjectType,
  GraphQLInt,
  GraphQLList,
  GraphQLNonNull,
  GraphQLObjectType,
  GraphQLSchema,
  GraphQLString,
  type GraphQLFieldConfig,
  type GraphQLInputFieldConfigMap,
  type GraphQLInputType,
  type GraphQLNullableType,
  type GraphQLOutputType,
} from 'graphql';
import { SESSION_TAGS } from '../../../job/targets/sessions';
import type { JsonObject } from '../../../support/json';
import type { Context } from '../context';
import { DateTime } from '../fields';
import { SCAN_COST } from '../query-size';
import type { GroupsArguments, RowPage } from '../row-pages';
import { schema as fixed } from '../schema';
import { ABOUT } from '../types/rows';
import { DISTANCE, type NamedColumn, type NamedTable } from './names';
import { DISTANCE_IN_ROW, listInRow, readTable, type TableArguments } from './resolve';
import { COMPARISONS, SCALARS } from './scalars';

/** A column is a plain value of a row that is there already, so it costs less than other fields. */
const COLUMN_COST = 0.2;
const LIST_LENGTH = 20;

const required = <Type extends GraphQLNullableType>(type: Type): GraphQLNonNull<Type> =>
  new GraphQLNonNull(type);
const listOf = <Type extends GraphQLNullableType>(type: Type): GraphQLList<GraphQLNonNull<Type>> =>
  new GraphQLList(required(type));
const byField = <Value>(
  columns: readonly NamedColumn[],
  valueOf: (column: NamedColumn) => Value,
): Record<string, Value> =>
  Object.fromEntries(columns.map((column) => [column.field, valueOf(column)]));
const about = ({ name }: NamedColumn): string => `The column \`${name}\`.`;

const SessionTag = new GraphQLEnumType({
  name: 'SessionTag',
  description: 'What is odd about a session.',
  values: Object.fromEntries(SESSION_TAGS.map((tag) => [tag, {}])),
});
const OF_SESSIONS: GraphQLInputFieldConfigMap = {
  tag: { type: SessionTag, description: 'It has this tag, or with null, none.' },
  overdue: { type: GraphQLBoolean, description: 'It is open, and older than `maxDuration`.' },
  from: { type: DateTime, description: 'It had not ended before this time.' },
  to: { type: DateTime, description: 'It started before this time.' },
};

/** No table's types may have these names. */
export const FIXED_TYPES = Object.keys(fixed.getTypeMap());

export function typedSchema(tables: readonly NamedTable[]): GraphQLSchema {
  if (tables.length === 0) return fixed;
  const rows = new Map<string, GraphQLObjectType>();
  for (const table of tables) rows.set(table.id, rowType(table, rows));
  const data = new GraphQLObjectType({
    name: 'Data',
    description: 'The tables that the caller may read. One request sees one release of them all.',
    fields: Object.fromEntries(
      tables.map((table) => [table.field, tableField(table, rows.get(table.id)!)]),
    ),
  });
  const { query, types, ...config } = fixed.toConfig();
  const root = query!.toConfig();
  const field = {
    type: required(data),
    description: "The project's tables, typed. Those of jobs with `public: 'rows'` need no token.",
    extensions: { public: true },
    resolve: () => ({}),
  };
  return new GraphQLSchema({
    ...config,
    query: new GraphQLObjectType({ ...root, fields: { ...root.fields, data: field } }),
    types: types.filter((type) => type !== query),
    assumeValid: false,
  });
}

function rowType(table: NamedTable, rows: Map<string, GraphQLObjectType>): GraphQLObjectType {
  type RowField = GraphQLFieldConfig<JsonObject, Context>;
  const columns = byField(table.columns, (column): RowField => ({
    type: column.required ? required(SCALARS[column.type]) : SCALARS[column.type],
    description: about(column),
    extensions: { cost: COLUMN_COST, column: column.name },
    resolve: (row) => row[column.name],
  }));
  const distance: RowField = {
    type: GraphQLFloat,
    description: 'How far it is from `near`. Null without that.',
    extensions: { cost: COLUMN_COST },
    resolve: (row) => row[DISTANCE_IN_ROW],
  };
  const lists = (): [string, RowField][] =>
    table.lists.map((list) => [
      list.field,
      {
        type: required(listOf(rows.get(list.child)!)),
        description: 'Its rows in a child table, in the order of their key.',
        extensions: { length: LIST_LENGTH, list },
        resolve: (row) => row[listInRow(list)],
      },
    ]);
  return new GraphQLObjectType<JsonObject, Context>({
    name: `${table.type}Row`,
    description: `A row of the table \`${table.name}\`.`,
    fields: () => ({
      ...columns,
      ...(table.hasPoint && { [DISTANCE]: distance }),
      ...Object.fromEntries(lists()),
    }),
  });
}

function tableField(
  table: NamedTable,
  row: GraphQLObjectType,
): GraphQLFieldConfig<unknown, Context, TableArguments> {
  const sortable = table.columns.filter(({ type }) => type !== 'json');
  const direction = fixed.getType('Direction') as GraphQLInputType;
  const order = new GraphQLInputObjectType({
    name: `${table.type}Order`,
    description: 'One column to sort by.',
    fields: byField(sortable, (column) => ({ type: direction, description: about(column) })),
  });
  const near = fixed.getType('Near') as GraphQLInputType;
  return {
    type: required(pageType(table, row)),
    description: `The rows of the table \`${table.name}\`.`,
    args: {
      where: { type: filterType(table), description: 'Only the rows that meet these conditions.' },
      search: { type: GraphQLString, description: ABOUT.search },
      ...(table.hasPoint && { near: { type: near, description: ABOUT.near } }),
      ...(sortable.length > 0 && { orderBy: { type: listOf(order), description: ABOUT.orderBy } }),
      at: { type: DateTime, description: ABOUT.at },
      includeMissing: { type: GraphQLBoolean, description: ABOUT.includeMissing },
      first: {
        type: GraphQLInt,
        defaultValue: 100,
        description: 'The size of the page, up to 1,000.',
      },
      after: { type: GraphQLString, description: "The last page's `endCursor`." },
    },
    resolve: (_, args, context, info) => readTable(table, args, context, info),
  };
}

function filterType(table: NamedTable): GraphQLInputObjectType {
  const filter: GraphQLInputObjectType = new GraphQLInputObjectType({
    name: `${table.type}Filter`,
    description: `Conditions on the rows of \`${table.name}\`. All that are given must hold.`,
    fields: () => ({
      ...(table.kind === 'sessions' && OF_SESSIONS),
      ...byField(table.columns, (column) => ({
        type: COMPARISONS[column.type],
        description: about(column),
      })),
      and: { type: listOf(filter), description: ABOUT.and },
      or: { type: listOf(filter), description: ABOUT.or },
      not: { type: filter, description: ABOUT.not },
    }),
  });
  return filter;
}

function pageType(table: NamedTable, row: GraphQLObjectType): GraphQLObjectType {
  const column = new GraphQLEnumType({
    name: `${table.type}Column`,
    description: `A column of \`${table.name}\`.`,
    values: byField(table.columns, (one) => ({ value: one.name, description: about(one) })),
  });
  const named = (name: string): GraphQLOutputType & GraphQLNullableType =>
    fixed.getType(name) as GraphQLObjectType;
  return new GraphQLObjectType<RowPage, Context>({
    name: `${table.type}Page`,
    description: `A page of the rows of \`${table.name}\`.`,
    fields: {
      nodes: { type: required(listOf(row)), description: 'The rows.' },
      totalCount: {
        type: required(GraphQLFloat),
        description: ABOUT.totalCount,
        extensions: { cost: SCAN_COST },
      },
      groups: {
        type: required(listOf(named('ValueCount'))),
        description: ABOUT.groups,
        args: {
          by: { type: required(column), description: 'Any column.' },
          first: {
            type: GraphQLInt,
            defaultValue: 100,
            description: 'How many groups, up to 1,000.',
          },
        },
        extensions: { cost: SCAN_COST },
        resolve: (page, args: GroupsArguments) => page.groups(args),
      },
      pageInfo: { type: required(named('PageInfo')), description: ABOUT.pageInfo },
    },
  });
}
