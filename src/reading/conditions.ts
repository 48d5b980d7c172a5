import type { TableDescription } from '../job/description';
import type { StoreReader, TypedValue } from '../data/stores/store';
import type { FixedColumn, TableShape } from '../data/stores/table';
import { findColumn, fixedColumns } from '../data/table/fixed-columns';

/** SQL that every store understands, with its parameters. */
export interface Condition {
  sql: string;
  parameters: TypedValue[];
}

export function joined(conditions: readonly Condition[], word: 'AND' | 'OR'): Condition {
  const ofNone = word === 'AND' ? '1 = 1' : '1 = 0';
  return {
    sql: conditions.map(({ sql }) => `(${sql})`).join(` ${word} `) || ofNone,
    parameters: conditions.flatMap(({ parameters }) => parameters),
  };
}

export function equals(store: StoreReader, column: FixedColumn): Condition {
  const name = store.quote(column.name);
  return column.value === null
    ? { sql: `${name} IS NULL`, parameters: [] }
    : { sql: `${name} = ?`, parameters: [column] };
}

/** The rows of one job: in its scope, with a whole key, and not marked as missing. */
export function rowsOfJob(
  store: StoreReader,
  table: TableDescription,
  shape: TableShape,
): Condition {
  const inTable = ({ name }: { name: string }): boolean => !!findColumn(shape.columns, name);
  const scope = fixedColumns(table.scope, shape.columns);
  const marks = fixedColumns(table.missing, shape.columns);
  // The job may have been edited, and not yet run.
  if (!scope.every(inTable)) return joined([], 'OR');

  const conditions = scope.map((column) => equals(store, column));
  for (const name of shape.ours ? [] : table.key) {
    const column = findColumn(shape.columns, name);
    if (column) conditions.push({ sql: `${store.quote(column.name)} IS NOT NULL`, parameters: [] });
  }
  if (marks.length > 0 && marks.every(inTable)) {
    const { sql, parameters } = joined(
      marks.map((mark) => equals(store, mark)),
      'AND',
    );
    conditions.push({ sql: `(${sql}) IS NOT TRUE`, parameters });
  }
  return joined(conditions, 'AND');
}

/** Empty for no condition at all, which lets a store count without reading rows. */
export function whereClause({ sql }: Condition): string {
  return sql === '1 = 1' ? '' : ` WHERE ${sql}`;
}
