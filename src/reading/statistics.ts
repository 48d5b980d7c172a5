import { tablesOf, type TableDescription } from '../job/description';
import type { TableStatistics } from '../protocol/outcome';
import type { ColumnType } from '../job/targets/column';
import type { StoredValue } from '../data/columns/value';
import { ROW, sql, where, type Sql } from '../data/sql';
import type { StoreReader } from '../data/stores/store';
import type { TableShape } from '../data/stores/table';
import { readLedger } from '../data/sessions/ledger';
import { countOverdue } from '../data/sessions/overdue';
import { noTotals, statisticsOf } from '../data/sessions/totals';
import { findColumn } from '../data/table/fixed-columns';
import { isRowOf } from '../data/table/job-rows';

/** Only the largest are kept: statistics are stored with the job, and served to anyone. */
export const MOST_GROUPS = 1000;

type Groups = TableStatistics['groups'][string];

export async function countRows(store: StoreReader, table: TableDescription): Promise<number> {
  const shape = await store.inspect(table.name);
  return shape ? count(store, table, shape) : 0;
}

export async function tableStatistics(
  store: StoreReader,
  table: TableDescription,
): Promise<TableStatistics> {
  const shape = await store.inspect(table.name);
  if (table.kind === 'sessions') {
    const ledger = shape && (await readLedger(store, table.name));
    return statisticsOf(
      ledger?.totals ?? noTotals(),
      await countOverdue(store, table.name, ledger),
    );
  }
  const rowCount = shape ? await count(store, table, shape) : 0;
  const groups: [string, Groups][] = [];
  for (const name of table.groupBy) {
    const counts = shape && rowCount > 0 ? await groupsOf(store, table, shape, name) : [];
    groups.push([name, counts ?? [{ value: null, count: rowCount }]]);
  }
  const childRows: [string, number][] = [];
  for (const child of tablesOf(table).slice(1)) {
    childRows.push([child.name, await countRows(store, child)]);
  }
  return {
    rowCount,
    groups: Object.fromEntries(groups),
    ...(childRows.length > 0 && { childRows: Object.fromEntries(childRows) }),
  };
}

const rowsOf = (store: StoreReader, table: TableDescription, shape: TableShape): Sql =>
  sql`FROM ${store.name(table.name)} ${ROW} ${where(isRowOf(store, table, shape))}`;

const count = (store: StoreReader, table: TableDescription, shape: TableShape): Promise<number> =>
  store.number(sql`SELECT COUNT(*) ${rowsOf(store, table, shape)}`);

/** Undefined if the table doesn't have the column yet. */
async function groupsOf(
  store: StoreReader,
  table: TableDescription,
  shape: TableShape,
  name: string,
): Promise<Groups | undefined> {
  const column = findColumn(shape.columns, name);
  if (!column) return undefined;
  const type = findColumn(table.columns, name)?.type === 'boolean' ? 'boolean' : column.type;
  const value = ROW.dot(store.name(column.name));
  const rows = await store.select(
    sql`SELECT ${value}, COUNT(*) ${rowsOf(store, table, shape)}
     GROUP BY ${value} ORDER BY COUNT(*) DESC, ${value} IS NULL, ${value} LIMIT ${MOST_GROUPS}`,
    [column.type, 'integer'],
  );
  return rows.map(([group = null, size]) => ({
    value: groupLabel(group, type),
    count: Number(size),
  }));
}

export function groupLabel(value: StoredValue, type: ColumnType): string | null {
  if (value === null) return null;
  return String(type === 'boolean' ? Number(value) !== 0 : value);
}
