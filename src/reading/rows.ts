import type { TableDescription } from '../job/description';
import type { RowsPage, RowsRequest } from '../protocol/messages';
import { TIE_COLUMN } from '../job/targets/sessions';
import type { JsonObject } from '../support/json';
import type { StoredValue } from '../data/columns/value';
import { asKey } from '../data/stores/sql';
import type { StoreReader } from '../data/stores/store';
import type { StoreColumn, TableShape } from '../data/stores/table';
import { findColumn } from '../data/table/fixed-columns';
import { joined, rowsOfJob } from './conditions';
import { afterCursor, cursorOf } from './cursor';
import { columnFilter } from './filters';
import { InvalidQuery } from './invalid-query';
import { lengthOf, nodesThatFit, PAGE_BYTES, rowsThatFit } from './page-size';
import { sessionFilter } from './session-filters';
import { asJson, inFull, shownColumns } from './shown';

const MOST_ROWS = 1000;
const NO_ROWS: RowsPage = { rows: [], bytes: 0, endCursor: null, hasNextPage: false };

/** A page of one table's rows in the order of their key. `tables` are its jobs' views of it. */
export async function tableRows(
  store: StoreReader,
  tables: readonly TableDescription[],
  { where, first, after, mostBytes = PAGE_BYTES }: RowsRequest,
): Promise<RowsPage> {
  if (!Number.isInteger(first) || first < 1 || first > MOST_ROWS) {
    throw new InvalidQuery(`first must be from 1 to ${MOST_ROWS}.`);
  }
  // A job that only updates adds columns to the rows of the others.
  const fillers = tables.filter(({ mode }) => mode !== 'update');
  const owners = fillers.length > 0 ? fillers : tables;
  const shape = owners[0] && (await store.inspect(owners[0].name));
  if (!owners[0] || !shape) return NO_ROWS;

  const shown = shownColumns(tables, shape);
  const order = orderOf(owners, shape).map(
    (column) => findColumn(shown, column.name)?.held ?? column,
  );
  const { name: table, kind } = owners[0];
  const conditions = [
    joined(
      owners.map((owner) => rowsOfJob(store, owner, shape)),
      'OR',
    ),
  ];
  for (const [name, value] of Object.entries(where)) {
    const special = kind === 'sessions' && (await sessionFilter(store, owners[0], name, value));
    conditions.push(special || columnFilter(store, shown, name, value));
  }
  if (after != null) conditions.push(afterCursor(store, order, after));
  const { sql: condition, parameters } = joined(conditions, 'AND');
  const sorted = order
    .map((column) => asKey(`${store.quote(table)}.${store.quote(column.name)}`, column))
    .join(', ');
  const select = (list: string, limit: number): string =>
    `SELECT ${list} FROM ${store.quote(table)} WHERE ${condition} ORDER BY ${sorted} LIMIT ${limit}`;

  const length = lengthOf(
    store,
    shown.flatMap(({ held }) => held ?? []),
  );
  const fit = await rowsThatFit(store, { sql: select(length, first + 1), parameters }, mostBytes);
  if (fit.count === 0) return NO_ROWS;
  const selected = [...order, ...shown.map(({ held }) => held)];
  const list = selected
    .map((column) => (column ? inFull(store.quote(column.name), column) : 'NULL'))
    .join(', ');
  const types = selected.map((column) => column?.type ?? 'text');
  const found = await store.query(select(list, fit.count), parameters, types);

  const nodeOf = (row: StoredValue[]): JsonObject =>
    Object.fromEntries(
      shown.map((column, at) => [column.name, asJson(row[order.length + at] ?? null, column)]),
    );
  const { nodes: rows, bytes } = nodesThatFit(found.slice(0, first), nodeOf, mostBytes);
  const last = found[rows.length - 1];
  if (!last) return NO_ROWS;
  const endCursor = cursorOf(last.slice(0, order.length));
  return { rows, bytes, endCursor, hasNextPage: fit.more || found.length > rows.length };
}

/** Scope and key, in the order of the index that makes them unique. */
function orderOf(owners: readonly TableDescription[], shape: TableShape): StoreColumn[] {
  const names = owners.flatMap(({ scope = {}, key }) => [...Object.keys(scope), ...key]);
  if (owners[0]?.kind === 'sessions') names.push('started_at', TIE_COLUMN);
  const identity = names.map((name) => ({ name }));
  const index = shape.uniqueKeys.find((key) => key.every((name) => findColumn(identity, name)));
  if (!index) throw new Error(`The table ${owners[0]?.name} has no unique index on its key.`);
  return index.map((name) => findColumn(shape.columns, name)!);
}
