import type { ColumnType } from '../../../job/targets/column';
import type { StoredValue } from '../../columns/value';
import { backquoted as quote } from '../../drivers/mysql';
import { and, sql, list, PLANNED, raw, ROW, STAGED, type Sql } from '../../sql';
import type { PlannedRows, Syntax } from '../dialect';
import { ORDER_COLUMN, type Capacity, type ServerColumn } from '../server/columns';
import type { StoreColumn } from '../table';

const SPECIAL = /['\\\0]/;

export const dateTime = (instant: string): string => instant.replace('T', ' ').replace('Z', '');

/** It relies on backslash escapes, which the session's SQL mode leaves on. */
export function literal(value: StoredValue, kind: Capacity['kind'] | ColumnType): string {
  if (value === null) return 'NULL';
  // Numbers stand bare, since a string would be compared with a BIGINT as a double.
  if (typeof value !== 'string') {
    if (kind === 'text') return `'${value}'`;
    return kind === 'float' || kind === 'number' ? Number(value).toExponential() : String(value);
  }
  if (kind === 'bytes') return `X'${Buffer.from(value, 'hex').toString('hex')}'`;
  if (kind === 'decimal' && /^-?[\d.]+$/.test(value)) return value;
  const text = kind === 'timestamp' ? dateTime(value) : value;
  if (!SPECIAL.test(text)) return `'${text}'`;
  return `'${text.replaceAll('\\', '\\\\').replaceAll("'", "''").replaceAll('\0', '\\0')}'`;
}

const joined = ({ plan, table, key }: PlannedRows): Sql =>
  sql`${raw(plan)} ${PLANNED} STRAIGHT_JOIN ${raw(quote(table.name))} ${ROW}
    ON ${and(key.map(([target, planned]) => sql`${target} = ${planned}`))}`;

/** The value as text, if the column holds text. */
function inCollationOf({ copyType }: StoreColumn, value: Sql): Sql {
  const [collate, charset] = / COLLATE ([a-z\d]+)_\w+$/.exec(copyType) ?? [];
  return collate ? sql`CONVERT(${value} USING ${raw(charset!)})${raw(collate)}` : value;
}

export const syntax: Syntax = {
  quote,
  literal: (value, column) =>
    raw(literal(value, (column as Partial<ServerColumn>).capacity?.kind ?? column.type)),
  order: { name: ORDER_COLUMN, definition: `${ORDER_COLUMN} BIGINT PRIMARY KEY` },
  rowsAStatement: Infinity,
  orderedJoin: sql`STRAIGHT_JOIN`,
  unindexedJoin: sql`JOIN`,
  overriding: sql``,
  joinsPlan: true,
  tableIdentity: (name) => name,
  copied: (value) => value,
  restored: (value) => value,
  // Against a number, a text column is read as numbers too, and its index is of no use.
  converted: (value, from, to) => (from.type === 'integer' ? inCollationOf(to, value) : value),
  retyped: (value, _, to) => inCollationOf(to, value),
  nullOf: () => raw('NULL'),
  exact: (value, { loose }) => (loose ? sql`CAST(${value} AS BINARY)` : value),
  keyText(prefix, values) {
    const text = sql`CONCAT_WS(',', ${list(values.map((value) => sql`HEX(CAST(${value} AS BINARY))`))})`;
    return sql`CAST(CONCAT(${prefix}, IF(LENGTH(${text}) > 200, SHA2(${text}, 256), ${text})) AS CHAR(300))`;
  },
  differs: (a, b) => sql`NOT (${a} <=> ${b})`,
  inScope: (value, scope) => sql`${value} = ${scope}`,
  notStaged(rows, stage, columns) {
    const names = columns.map(({ name }) => raw(quote(name)));
    return sql`SELECT r.* FROM (${rows}) r LEFT JOIN ${raw(stage)} ${STAGED}
      ON ${and(names.map((name) => sql`r.${name} = ${STAGED.dot(name)}`))}
      WHERE ${STAGED.dot(names[0]!)} IS NULL`;
  },
  unionArm: (query) => sql`(${query})`,
  notAmong: (value, query) => sql`${value} NOT IN (${query})`,
  locking: { update: sql`FOR UPDATE`, delete: sql`FOR UPDATE` },
  update: (rows, assignments) =>
    sql`UPDATE ${joined(rows)}
      SET ${list(assignments.map(([column, value]) => sql`${ROW.dot(column)} = ${value}`))}
      WHERE ${rows.ofPlan} AND ${rows.ofTarget}`,
  delete: (rows) =>
    sql`DELETE ${ROW} FROM ${joined(rows)} WHERE ${rows.ofPlan} AND ${rows.ofTarget}`,
};
