// A page of a table's rows, with their children, count and groups.
import type { TableDescription } from '../job/description';
import {
  AnswerTooLarge,
  InvalidQuery,
  type RowsPage,
  type RowsRequest,
  type TableView,
} from '../protocol/rows';
import type { JsonObject } from '../support/json';
import { bytesOf } from '../data/batch-bytes';
import type { StoredValue } from '../data/columns/value';
import { sql, type Sql } from '../data/sql';
import type { DataStore } from '../data/stores/store';
import { childrenOf } from './children';
import { cursorOf, notACursor, valuesIn } from './cursor';
import { columnNamed } from './filters';
import { groupsOf } from './groups';
import { inspect as inspectAnew, type Inspect } from './inspection';
import type { Bounds, Stretch } from './order';
import { PAGE_BYTES, selectWithin, sizeOf } from './page-size';
import { RowQuery } from './query';
import { Selection } from './selection';
import { ShownTable } from './shown-table';

const MOST_ROWS = 1000;
const FIRST_RING_METERS = 300;

/** For a caller that may read all of the table. `tables` are its jobs' descriptions of it. */
export function tableRows(
  store: DataStore,
  tables: readonly TableDescription[],
  request: RowsRequest,
): Promise<RowsPage> {
  return readRows(store, { jobs: tables.map((table) => ({ name: '', table })) }, request);
}

/** Call it in a snapshot, or else with `atOnce` if it `mayTakeOneStatement`. */
export async function readRows(
  store: DataStore,
  view: TableView,
  request: RowsRequest & { atOnce?: boolean },
  inspect: Inspect = inspectAnew,
): Promise<RowsPage> {
  const { first, groups = [], withCount, mostBytes = PAGE_BYTES } = request;
  if (first !== undefined && !(Number.isInteger(first) && first >= 0 && first <= MOST_ROWS))
    throw new InvalidQuery(`first must be from 0 to ${MOST_ROWS}.`);
  const page: RowsPage = {
    ...{ rows: [], keys: [], columns: [], totalCount: 0, groups: groups.map(() => []) },
    ...{ bytes: 0, endCursor: null, hasNextPage: false },
  };
  const inspection = await inspect(store, view);
  if (!inspection) return page;
  const query = await RowQuery.of(new ShownTable(store, view, inspection), request);
  page.columns = query.columns.map(({ name, type }) => ({ name, type }));
  try {
    if (first !== undefined) Object.assign(page, await pageOf(query, request, first, inspect));
    page.totalCount = withCount ? await query.count() : undefined;
    for (const [at, group] of groups.entries()) {
      page.groups[at] = await groupsOf(query, group, 2 * mostBytes - page.bytes);
      page.bytes += bytesOf(page.groups[at]);
    }
  } catch (error) {
    if (!store.dialect.querying.refusesValue(error)) throw error;
    if (request.after !== undefined) throw notACursor();
    throw new InvalidQuery("where: has a value that its column can't hold.");
  }
  return page;
}

/** Such a page is tried without a snapshot, which costs two more trips to the database. */
export function mayTakeOneStatement(request: RowsRequest): boolean {
  const { orderBy, search, near, at, children, withCount, groups } = request;
  const readsMore = children?.length || withCount || groups?.length;
  return !(readsMore || near || at !== undefined || (search && orderBy?.length));
}

/** The page took more than one statement after all. */
export class NeedsSnapshot extends Error {}

async function pageOf(
  query: RowQuery,
  request: RowsRequest & { atOnce?: boolean },
  first: number,
  inspect: Inspect,
): Promise<Partial<RowsPage>> {
  const { table, order } = query;
  const { after, children = [], withKeys, mostBytes = PAGE_BYTES } = request;
  const selection = new Selection(table);
  const columns = request.columns?.map((name) => columnNamed(table.shown, name, 'columns'));
  const rowOf = selection.object(columns ?? query.columns);
  const keyOf = withKeys ? selection.key() : undefined;
  const distanceOf = selection.distance(query, request.distanceAs);
  const links = children.map(({ link }) => selection.stored(link.map(([parent]) => parent)));
  // A table with no key to sort by is paged by the number of rows before.
  const byNumber = table.identity.length === 0;
  const skipped = byNumber ? numberIn(after) : 0;
  const placeOf = byNumber ? undefined : selection.place(order);
  const start = after === undefined || byNumber ? undefined : order.valuesIn(after);

  const found: StoredValue[][] = [];
  const rows: JsonObject[] = [];
  const sizes: number[] = [];
  let [bytes, statements, hasNextPage] = [0, 0, false];
  for (const { from, orderBy } of stretches(query, start, () => (first + 1) / found.length)) {
    if (request.atOnce && ++statements > 1) throw new NeedsSnapshot();
    const limited = (count: number): Sql =>
      sql`${from} ORDER BY ${orderBy} LIMIT ${count} ${byNumber ? sql`OFFSET ${skipped}` : sql``}`;
    const limits = { most: first + 1 - found.length, mostBytes: Math.max(mostBytes - bytes, 0) };
    const fetched = await selectWithin(table.store, selection.all, limited, limits);
    for (const values of fetched.rows) {
      if ((hasNextPage = found.length === first || bytes > mostBytes)) break;
      const row = distanceOf ? { ...distanceOf(values), ...rowOf(values) } : rowOf(values);
      found.push(values);
      rows.push(row);
      sizes.push(sizeOf(row));
      bytes += sizes.at(-1)!;
    }
    if ((hasNextPage ||= fetched.isCut)) break;
  }

  // Each parent comes with all its children, so many children make a page shorter.
  for (const [at, list] of children.entries()) {
    let lists;
    while (!(lists = await childrenOf(query, list, found.map(links[at]!), mostBytes, inspect))) {
      if (found.length === 1) {
        throw new AnswerTooLarge(
          `One row has too many rows of ${list.view.jobs[0]!.table.name} for a list. Page through that table itself.`,
        );
      }
      found.length = rows.length = sizes.length = found.length >> 1;
      hasNextPage = true;
    }
    for (const [index, items] of lists.entries()) {
      rows[index]![list.as] = items;
      sizes[index]! += items.reduce((sum, item) => sum + sizeOf(item), 0);
    }
  }

  const last = found.at(-1);
  const keys = keyOf ? found.map(keyOf) : [];
  return {
    ...{ rows, keys, hasNextPage },
    bytes: sizes.reduce((sum, size) => sum + size, keyOf ? bytesOf(keys) : 0),
    endCursor: !last
      ? null
      : placeOf
        ? order.cursorOf(placeOf(last))
        : cursorOf([skipped + found.length]),
  };
}

function numberIn(cursor: string | undefined): number {
  const [number, ...more] = cursor === undefined ? [0] : valuesIn(cursor);
  if (Number.isSafeInteger(number) && Number(number) >= 0 && more.length === 0)
    return Number(number);
  throw notACursor();
}

/**
 * The statements that give the rows after `start`, one after another. Where there is an index, each
 * reads one range of it. `shortfall` is how many times the rows found so far would fill the page.
 */
function* stretches(
  query: RowQuery,
  start: StoredValue[] | undefined,
  shortfall: () => number,
): Generator<{ from: Sql; orderBy: Sql }> {
  const { table, order, surroundings, choice } = query;
  const bounds: Bounds | undefined = start && order.boundsOf(start);
  const leading = choice.orderBy?.[0]?.column ?? surroundings?.point.lat.shown.name;
  const whole = order.whole(bounds);
  const usesIndex =
    leading !== undefined &&
    table.isIndexed(leading) &&
    choice.at === undefined &&
    table.identity.length > 0;
  if (!usesIndex || !surroundings || choice.orderBy?.length) {
    const parts: Stretch[] = usesIndex ? order.byIndex(bounds) : [whole];
    for (const { condition, orderBy } of parts) yield { from: query.from(condition), orderBy };
    return;
  }
  // The nearest rows are sought in ever wider rings, so that few others are measured.
  const reached = Math.max(Number(start?.[0] ?? 0), 0) / 1000;
  let outside = whole.condition;
  for (let width = FIRST_RING_METERS; ; width *= Math.min(8, 1.5 * Math.sqrt(shortfall()))) {
    const meters = Math.min(reached + width, surroundings.withinMeters);
    yield { from: query.from(outside, meters), orderBy: whole.orderBy };
    if (meters === surroundings.withinMeters) return;
    outside = surroundings.beyond(meters);
  }
}
