import type { ChildList } from '../protocol/rows';
import type { JsonObject } from '../support/json';
import type { StoredValue } from '../data/columns/value';
import { and, list, sql, type Sql } from '../data/sql';
import { findColumn } from '../data/table/fixed-columns';
import { columnNamed } from './filters';
import type { Inspect } from './inspection';
import { selectWithin } from './page-size';
import { RowQuery } from './query';
import { Selection } from './selection';
import { ShownTable } from './shown-table';

const MOST_CHILDREN = 10_000;

const nameOf = (key: readonly StoredValue[]): string => JSON.stringify(key.map(String));

/**
 * For each parent of a page, given by its key, its list in the order of the child's key, in one
 * statement. Undefined if they are too many or too large.
 */
export async function childrenOf(
  { table: { store }, choice }: RowQuery,
  { view, link, columns }: ChildList,
  parents: readonly StoredValue[][],
  mostBytes: number,
  inspect: Inspect,
): Promise<JsonObject[][] | undefined> {
  const lists = new Map(parents.map((key) => [nameOf(key), [] as JsonObject[]]));
  const inspection = parents.length > 0 && (await inspect(store, view));
  if (inspection) {
    const table = new ShownTable(store, view, inspection);
    const query = await RowQuery.of(table, { at: choice.at });
    const names = link.map(([, child]) => child);
    const selection = new Selection(table);
    const rowOf = selection.object(
      columns.map((name) => columnNamed(table.shown, name, 'columns')),
    );
    const parentOf = selection.stored(names);
    const rows = sql`${query.from(ofParents(table, names, parents))} ORDER BY ${query.order.whole().orderBy}`;
    const fetched = await selectWithin(store, selection.all, (most) => sql`${rows} LIMIT ${most}`, {
      most: MOST_CHILDREN + 1,
      mostBytes,
    });
    if (fetched.isCut || fetched.rows.length > MOST_CHILDREN) return undefined;
    for (const row of fetched.rows) lists.get(nameOf(parentOf(row)))?.push(rowOf(row));
  }
  return parents.map((key) => lists.get(nameOf(key))!);
}

/** A list for each column lets any database use the index. The list of whole keys makes it exact. */
function ofParents(table: ShownTable, names: string[], parents: readonly StoredValue[][]): Sql {
  const fields = names.map((name) => table.fieldOf(findColumn(table.shown, name)!)!);
  const distinct = fields.map((_, at) => [...new Set(parents.map((key) => key[at]))]);
  const each = fields.map((field, at) =>
    field.isAmong(distinct[at]!.filter((value) => value != null)),
  );
  const varying = [...fields.keys()].filter((at) => distinct[at]!.length > 1);
  if (varying.length < 2) return and(each);
  const keys = parents.flatMap((key) => {
    const values = varying.map((at) => key[at] != null && fields[at]!.parameter(key[at]));
    return values.every(Boolean) ? sql`(${list(values as Sql[])})` : [];
  });
  return and([...each, sql`(${list(varying.map((at) => fields[at]!.value))}) IN (${list(keys)})`]);
}
