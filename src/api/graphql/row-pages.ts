// What `rows` and each table of `data` have in common: the arguments that choose rows, and the page.
import type { GraphQLResolveInfo } from 'graphql';
import {
  OPERATORS,
  type Filter,
  type RowChoice,
  type RowsRequest,
  type ShownType,
  type TableView,
  type ValueCount,
} from '../../protocol/rows';
import { isRecord, type Json, type JsonObject } from '../../support/json';
import { requireRole } from '../auth';
import type { Tables } from '../tables';
import type { Context } from './context';
import { badInput } from './errors';
import { pageSize, type Page } from './paging';
import { argumentsOf, copiesIn, wants, type Wanted } from './selection';
import type { RowChoiceArguments, RowFilterInput } from './types/rows';

export interface GroupsArguments {
  by: string;
  first: number | null;
}

export interface RowPage extends Page<JsonObject> {
  keys: JsonObject[];
  columns: ShownType[];
  totalCount?: number;
  groups: (args: GroupsArguments) => ValueCount[];
}

export type CommonArguments = Pick<RowChoiceArguments, 'search' | 'near' | 'at' | 'includeMissing'>;

export function commonChoice({ search, near, at, includeMissing }: CommonArguments): RowChoice {
  return {
    search: search ?? undefined,
    near: near
      ? { lat: near.lat, lon: near.lon, withinMeters: near.withinMeters ?? undefined }
      : undefined,
    at: at ?? undefined,
    includeMissing: includeMissing ?? undefined,
  };
}

/** From the arguments of `rows`, which name columns as the table does. */
export function choiceOf(args: RowChoiceArguments): RowChoice {
  const { where, filter, orderBy } = args;
  if (where != null && !isRecord(where))
    throw badInput('where must be an object, such as { state: "TX" }.');
  return {
    ...commonChoice(args),
    where: (where ?? undefined) as JsonObject | undefined,
    filter: filter ? filterOf(filter) : undefined,
    orderBy: orderBy?.map(({ column, direction }) => ({
      column,
      descending: direction === 'DESC',
    })),
  };
}

function filterOf(given: RowFilterInput): Filter {
  const { column } = given;
  const comparisons = OPERATORS.filter((operator) => given[operator] !== undefined).map(
    (operator) => {
      if (column == null) throw badInput(`filter.${operator}: needs a \`column\` beside it.`);
      return { argument: `filter.${operator}`, column, operator, value: given[operator] as Json };
    },
  );
  if (column != null && comparisons.length === 0)
    throw badInput('filter.column: needs a comparison beside it, such as `eq`.');
  return { and: [...comparisons, ...combined(given, filterOf)] };
}

/** The filters that `and`, `or` and `not` make of others. */
export function combined<Given>(
  { and, or, not }: { and?: Given[] | null; or?: Given[] | null; not?: Given | null },
  convert: (given: Given) => Filter,
): Filter[] {
  return [
    ...(and ?? []).map((one) => convert(one)),
    ...(or ? [{ or: or.map((one) => convert(one)) }] : []),
    ...(not ? [{ not: convert(not) }] : []),
  ];
}

/** The past of a table is what its changes tell, so it takes the same right. */
export function requireRightToPast(
  caller: Context['caller'],
  tables: Tables,
  view: TableView,
  { at }: RowChoice,
): void {
  if (at !== undefined && !tables.exposesChanges(view)) requireRole(caller, 'viewer');
}

/** Reads as much of a page as is `wanted`. */
export async function readRowPage(
  context: Context,
  info: GraphQLResolveInfo,
  { view, wanted }: { view: TableView; wanted: Wanted[] },
  request: Omit<RowsRequest, 'first' | 'after'> & { first: number | null; after?: string | null },
): Promise<RowPage> {
  const asked = wanted
    .filter(({ field }) => field.name === 'groups')
    .map((one) => argumentsOf(info, one) as unknown as GroupsArguments);
  const first = pageSize(request.first);
  const { rows, keys, columns, totalCount, groups, hasNextPage, endCursor } =
    await context.reads.rows(
      view,
      {
        ...request,
        first: wants(wanted, 'nodes', 'keys', 'pageInfo') ? first : undefined,
        after: request.after ?? undefined,
        withKeys: wants(wanted, 'keys'),
        withCount: wants(wanted, 'totalCount'),
        groups: asked.map((args) => ({ by: args.by, first: pageSize(args.first) })),
      },
      copiesIn(info),
    );
  context.mayCache?.(Infinity);
  return {
    ...{ nodes: rows, keys, columns, totalCount, pageInfo: { hasNextPage, endCursor } },
    groups: (args) =>
      groups[asked.findIndex((one) => one.by === args.by && one.first === args.first)]!,
  };
}
