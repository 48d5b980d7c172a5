import type { Dialect } from './dialect';
import type { TypedColumn } from './table';

/** A column of a new table with this key, as in CREATE TABLE or ADD COLUMN. */
export function definitionOf(
  { schema, syntax }: Dialect,
  column: TypedColumn,
  key: readonly TypedColumn[] = [],
): string {
  const inKey = key.some(({ name }) => name === column.name);
  return `${syntax.quote(column.name)} ${schema.typeOf(column, key)}${inKey ? ' NOT NULL' : ''}`;
}

/** Those of a table of Freshet's own. `key` is among the `columns`. */
export function keyedDefinitions(
  dialect: Dialect,
  columns: readonly TypedColumn[],
  key: readonly TypedColumn[],
): string[] {
  const primary = `PRIMARY KEY (${key.map((column) => dialect.syntax.quote(column.name)).join(', ')})`;
  return [...columns.map((column) => definitionOf(dialect, column, key)), primary];
}
