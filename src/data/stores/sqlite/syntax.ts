import type { StoredValue } from '../../columns/value';
import type { KeyPart, PlannedRows, Syntax } from '../dialect';
import { allOf, asKey } from '../sql';

export function quote(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function literal(value: StoredValue): string {
  if (typeof value !== 'string') return String(value);
  // A NUL would end the statement.
  if (value.includes('\0')) return `CAST(x'${Buffer.from(value).toString('hex')}' AS TEXT)`;
  return `'${value.replaceAll("'", "''")}'`;
}

/**
 * The key of `t` is among those that a FROM clause gives. SQLite looks them up in the index only if
 * its collation is named on the left for one column, and on the right alone for several.
 */
function hasKeyAmong(key: readonly KeyPart[], from: string): string {
  const targets = key.map(([target, , column]) =>
    key.length === 1 ? asKey(target, column) : target,
  );
  const values = key.map(([, value, column]) => asKey(value, column));
  return `(${targets.join(', ')}) IN (SELECT ${values.join(', ')} ${from})`;
}

/** Finds the rows through the target's index. `UPDATE … FROM` may scan one table for each row. */
const among = ({ key, plan, ofPlan, ofTarget }: PlannedRows): string =>
  `${ofTarget} AND ${hasKeyAmong(key, `FROM ${plan} p WHERE ${ofPlan}`)}`;

export const syntax: Syntax = {
  quote,
  literal,
  order: { name: '_rowid_' },
  rowsAStatement: 200_000,
  orderedJoin: 'CROSS JOIN',
  // It builds the index that is missing, but only on the right.
  unindexedJoin: 'CROSS JOIN',
  overriding: '',
  copied: (sql) => sql,
  restored: (sql) => sql,
  // With a plus it has no affinity, so it takes the other column's, whose index can then be used.
  converted: (sql) => `+${sql}`,
  exact: (sql) => `${sql} COLLATE BINARY`,
  differs: (a, b) => `${a} IS NOT ${b}`,
  inScope(sql, { column, value }) {
    // By both collations, since the index may hold equal two scopes that the column tells apart.
    const values = new Set([literal(value), asKey(literal(value), column)]);
    return allOf([...values].map((one) => `likely(${sql} = ${one})`));
  },
  // A stage has no index. With ORDER BY, two sorted lists are merged; without LIMIT it would be dropped.
  notStaged(rows, stage, columns) {
    const list = columns
      .map((column) => `${asKey(quote(column.name), column)} AS ${quote(column.name)}`)
      .join(', ');
    return `SELECT ${list} FROM (${rows}) EXCEPT SELECT ${list} FROM ${stage}
      ORDER BY ${columns.map((_, at) => at + 1).join(', ')} LIMIT -1`;
  },
  notAmong: (value, query) => `${value} NOT IN (${query})`,
  locking: () => '',
  update(rows, assignments) {
    const { table, plan, key, ofPlan } = rows;
    const side = (at: 0 | 1): string => assignments.map((pair) => pair[at]).join(', ');
    const sameKey = key.map(([target, planned]) => `${planned} = ${target}`);
    return `UPDATE ${table.onConflict ?? ''} ${quote(table.name)} AS t SET (${side(0)}) = (
        SELECT ${side(1)} FROM ${plan} p INDEXED BY ${plan}_key WHERE ${allOf([...sameKey, ofPlan])})
      WHERE ${among(rows)}`;
  },
  delete: (rows) => `DELETE FROM ${quote(rows.table.name)} AS t WHERE ${among(rows)}`,
};
