// Turns the arguments and the selection of a table's typed field into a question for the reader.
import type { GraphQLResolveInfo } from 'graphql';
import type { ChildList, Comparison, Filter, Operator, RowChoice } from '../../../protocol/rows';
import type { Json } from '../../../support/json';
import { hasRole } from '../../auth';
import type { Context } from '../context';
import { badInput } from '../errors';
import {
  combined,
  commonChoice,
  readRowPage,
  requireRightToPast,
  type CommonArguments,
  type RowPage,
} from '../row-pages';
import { wantedIn, type Wanted } from '../selection';
import type { NamedList, NamedTable } from './names';

// No column's name starts like these.
export const DISTANCE_IN_ROW = 'freshet_distance';
export const listInRow = ({ field }: NamedList): string => `freshet_list_${field}`;

interface Where {
  and?: Where[] | null;
  or?: Where[] | null;
  not?: Where | null;
  [field: string]: unknown;
}

export interface TableArguments extends CommonArguments {
  where?: Where | null;
  orderBy?: Record<string, 'ASC' | 'DESC' | null>[] | null;
  first: number | null;
  after?: string | null;
}

export async function readTable(
  table: NamedTable,
  args: TableArguments,
  context: Context,
  info: GraphQLResolveInfo,
): Promise<RowPage> {
  const { caller, reads } = context;
  const tables = await reads.tables();
  const views = tables.readableBy(hasRole(caller, 'viewer'));
  const view = views.get(table.id)!;
  const choice: RowChoice = {
    ...commonChoice(args),
    filter: args.where ? filterOf(table, args.where) : undefined,
    orderBy: args.orderBy?.map((entry) => termOf(table, entry)),
  };
  requireRightToPast(caller, tables, view, choice);

  const wanted = wantedIn(info);
  const inside = (outer: Wanted[]): Wanted[] => outer.flatMap((one) => wantedIn(info, one));
  const fields = inside(wanted.filter(({ field }) => field.name === 'nodes'));
  const children = table.lists.flatMap((list): ChildList[] => {
    const aliases = fields.filter(({ field }) => field.extensions.list === list);
    if (aliases.length === 0) return [];
    const child = views.get(list.child)!;
    requireRightToPast(caller, tables, child, choice);
    return [
      { view: child, as: listInRow(list), link: list.link, columns: columnsIn(inside(aliases)) },
    ];
  });
  const { first, after } = args;
  const request = {
    ...choice,
    first,
    after,
    children,
    columns: columnsIn(fields),
    distanceAs: DISTANCE_IN_ROW,
  };
  return readRowPage(context, info, { view, wanted }, request);
}

function columnsIn(fields: readonly Wanted[]): string[] {
  return [
    ...new Set(
      fields.flatMap(({ field }) => (field.extensions.column as string | undefined) ?? []),
    ),
  ];
}

function filterOf(table: NamedTable, where: Where): Filter {
  const comparisons = Object.entries(where).flatMap(([field, given]): Comparison[] => {
    if (field === 'and' || field === 'or' || field === 'not') return [];
    const argument = `where.${field}`;
    const column = table.columns.find((one) => one.field === field);
    // The words for sessions are no columns, and of their values only a time is a number.
    if (!column) return [{ argument, column: field, operator: 'is', value: asText(given) }];
    if (given === null) throw badInput(`${argument}: can't be null. Leave it out, or use isNull.`);
    return Object.entries(given as Record<Operator, Json>).map(([operator, value]) => ({
      ...{
        argument: `${argument}.${operator}`,
        column: column.name,
        operator: operator as Operator,
      },
      value: column.type === 'timestamp' ? asText(value) : value,
    }));
  });
  return { and: [...comparisons, ...combined(where, (inner) => filterOf(table, inner))] };
}

/** A `DateTime` comes as epoch milliseconds. */
function asText(time: unknown): Json {
  if (Array.isArray(time)) return time.map(asText);
  return typeof time === 'number' ? new Date(time).toISOString() : (time as Json);
}

/** The fields of an input have no order, so one entry can't name several. */
function termOf(
  { columns }: NamedTable,
  entry: Record<string, 'ASC' | 'DESC' | null>,
): NonNullable<RowChoice['orderBy']>[number] {
  const [first, ...more] = Object.entries(entry).filter(([, direction]) => direction !== null);
  if (!first || more.length > 0)
    throw badInput(
      'orderBy: each entry must name one column, as in [{ region: ASC }, { name: DESC }].',
    );
  return {
    column: columns.find(({ field }) => field === first[0])!.name,
    descending: first[1] === 'DESC',
  };
}
