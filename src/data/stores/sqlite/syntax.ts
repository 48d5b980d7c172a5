import type { StoredValue } from '../../columns/value';
import { and, sql, list, PLANNED, raw, ROW, type Sql } from '../../sql';
import type { PlannedRows, Syntax } from '../dialect';
import { asKey } from '../sql';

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
 * Finds the rows through the target's index, where `UPDATE … FROM` may scan one table for each row.
 * SQLite uses it only if its collation is named on the left for one column, and on the right alone
 * for several.
 */
function among({ key, plan, ofPlan, ofTarget }: PlannedRows): Sql {
  const targets = key.map(([target, , column]) =>
    key.length === 1 ? asKey(target, column) : target,
  );
  const values = key.map(([, value, column]) => asKey(value, column));
  return sql`${ofTarget} AND (${list(targets)})
    IN (SELECT ${list(values)} FROM ${raw(plan)} ${PLANNED} WHERE ${ofPlan})`;
}

export const syntax: Syntax = {
  quote,
  literal: (value) => raw(literal(value)),
  order: { name: '_rowid_' },
  rowsAStatement: 200_000,
  orderedJoin: sql`CROSS JOIN`,
  // It builds the index that is missing, but only on the right.
  unindexedJoin: sql`CROSS JOIN`,
  overriding: sql``,
  joinsPlan: false,
  tableIdentity: (name) => name.toLowerCase(),
  copied: (value) => value,
  restored: (value) => value,
  // With a plus it has no affinity, so it takes the other column's, whose index can then be used.
  converted: (value) => sql`+${value}`,
  retyped: (value, _, { copyType }) =>
    /CHAR|CLOB|TEXT/i.test(copyType) ? sql`CAST(${value} AS TEXT)` : sql`+${value}`,
  nullOf: () => raw('NULL'),
  exact: (value) => sql`${value} COLLATE BINARY`,
  keyText: (prefix, values) =>
    sql`(${prefix} || ${list(
      values.map((value) => sql`quote(${value})`),
      " || ',' || ",
    )})`,
  differs: (a, b) => sql`${a} IS NOT ${b}`,
  inScope(value, scope, column, sought) {
    // Tied to the row that is sought, it counts as part of the key. As a likely value there, it would
    // have SQLite pass over the table's index, and build one of its own for each statement.
    const wanted = sought ? sql`CASE WHEN ${sought} IS NOT NULL THEN ${scope} END` : scope;
    // By both collations, since the index may hold equal two scopes that the column tells apart.
    const tests = (column.collation ? [wanted, asKey(wanted, column)] : [wanted]).map(
      (one) => sql`${value} = ${one}`,
    );
    return and(sought ? tests : tests.map((test) => sql`likely(${test})`));
  },
  // A stage has no index. With ORDER BY, two sorted lists are merged; without LIMIT it would be dropped.
  notStaged(rows, stage, columns) {
    const names = columns.map(({ name }) => raw(quote(name)));
    const values = list(names.map((name, at) => sql`${asKey(name, columns[at]!)} AS ${name}`));
    return sql`SELECT ${values} FROM (${rows}) EXCEPT SELECT ${values} FROM ${raw(stage)}
      ORDER BY ${list(columns.map((_, at) => at + 1))} LIMIT -1`;
  },
  unionArm: (query) => sql`SELECT * FROM (${query})`,
  notAmong: (value, query) => sql`${value} NOT IN (${query})`,
  update(rows, assignments) {
    const { table, plan, key, ofPlan } = rows;
    const side = (at: 0 | 1): Sql => list(assignments.map((pair) => pair[at]));
    const sameKey = key.map(([target, planned]) => sql`${planned} = ${target}`);
    return sql`UPDATE ${raw(table.onConflict ?? '')} ${raw(quote(table.name))} AS ${ROW}
      SET (${side(0)}) = (SELECT ${side(1)} FROM ${raw(plan)} ${PLANNED} INDEXED BY ${raw(plan)}_key
        WHERE ${and(sameKey)} AND ${ofPlan})
      WHERE ${among(rows)}`;
  },
  delete: (rows) => sql`DELETE FROM ${raw(quote(rows.table.name))} AS ${ROW} WHERE ${among(rows)}`,
};
