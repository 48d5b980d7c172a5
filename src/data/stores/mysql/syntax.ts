import type { ColumnType } from '../../../job/targets/column';
import type { StoredValue } from '../../columns/value';
import { backquoted as quote } from '../../drivers/mysql';
import type { PlannedRows, Syntax } from '../dialect';
import { ORDER_COLUMN, type Capacity, type ServerColumn } from '../server/columns';
import { allOf } from '../sql';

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

const joined = ({ plan, table, key }: PlannedRows): string =>
  `${plan} p STRAIGHT_JOIN ${quote(table.name)} t
   ON ${allOf(key.map(([target, planned]) => `${target} = ${planned}`))}`;

export const syntax: Syntax = {
  quote,
  literal: (value, column) =>
    literal(value, (column as Partial<ServerColumn>).capacity?.kind ?? column.type),
  order: { name: ORDER_COLUMN, definition: `${ORDER_COLUMN} BIGINT PRIMARY KEY` },
  rowsAStatement: Infinity,
  orderedJoin: 'STRAIGHT_JOIN',
  unindexedJoin: 'JOIN',
  overriding: '',
  copied: (sql) => sql,
  restored: (sql) => sql,
  // Against a number, a text column is read as numbers too, and its index is of no use.
  converted(sql, from, to) {
    const [collate, charset] = / COLLATE ([a-z\d]+)_\w+$/.exec(to.copyType) ?? [];
    return from.type === 'integer' && collate ? `CONVERT(${sql} USING ${charset})${collate}` : sql;
  },
  exact: (sql, { loose }) => (loose ? `CAST(${sql} AS BINARY)` : sql),
  differs: (a, b) => `NOT (${a} <=> ${b})`,
  inScope: (sql, { column, value }) => `${sql} = ${syntax.literal(value, column)}`,
  notStaged(rows, stage, columns) {
    const names = columns.map(({ name }) => quote(name));
    return `SELECT r.* FROM (${rows}) r
      LEFT JOIN ${stage} s ON ${allOf(names.map((name) => `r.${name} = s.${name}`))}
      WHERE s.${names[0]} IS NULL`;
  },
  notAmong: (value, query) => `${value} NOT IN (${query})`,
  locking: () => 'FOR UPDATE',
  update: (rows, assignments) =>
    `UPDATE ${joined(rows)}
     SET ${assignments.map(([column, value]) => `t.${column} = ${value}`).join(', ')}
     WHERE ${rows.ofPlan} AND ${rows.ofTarget}`,
  delete: (rows) => `DELETE t FROM ${joined(rows)} WHERE ${rows.ofPlan} AND ${rows.ofTarget}`,
};
