import { escapeLiteral } from 'pg';
import type { StoredValue } from '../../columns/value';
import type { PlannedRows, Syntax } from '../dialect';
import { ORDER_COLUMN, type ServerColumn } from '../server/columns';
import { allOf } from '../sql';
import type { TypedColumn } from '../table';

const LONGEST_NAME_BYTES = 63;

export function quote(name: string): string {
  if (Buffer.byteLength(name) <= LONGEST_NAME_BYTES) return `"${name.replaceAll('"', '""')}"`;
  // PostgreSQL would cut it, and two names that start alike would be one column.
  throw new Error(
    `The name ${name} is longer than the ${LONGEST_NAME_BYTES} bytes that PostgreSQL keeps. Choose a shorter one; a column takes the source's name in \`from\`.`,
  );
}

/** A value as the server reads it from text. */
export const spelled = (value: StoredValue, { type }: Pick<TypedColumn, 'type'>): StoredValue =>
  type === 'bytes' && value !== null ? `\\x${value}` : value;

/** Always quoted, so that it takes the type of the column that it meets. */
export const literal = (value: StoredValue): string =>
  value === null ? 'NULL' : escapeLiteral(String(value));

const where = ({ key, ofPlan, ofTarget }: PlannedRows): string =>
  allOf([ofPlan, ofTarget, ...key.map(([target, planned]) => `${target} = ${planned}`)]);

export const syntax: Syntax = {
  quote,
  literal: (value, column) => literal(spelled(value, column)),
  order: { name: ORDER_COLUMN, definition: `${ORDER_COLUMN} bigint` },
  rowsAStatement: Infinity,
  orderedJoin: 'JOIN',
  unindexedJoin: 'JOIN',
  overriding: 'OVERRIDING SYSTEM VALUE',
  copied: (sql, { copiedAsText }: ServerColumn) => (copiedAsText ? `${sql}::text` : sql),
  restored: (sql, { copiedAsText, baseType }: ServerColumn) =>
    copiedAsText ? `${sql}::${baseType}` : sql,
  // Numbers of any type compare, and so do texts. A uuid and a text don't.
  converted(sql, from: ServerColumn, to: ServerColumn) {
    const kinds = [from, to].map(({ capacity }) => capacity.kind);
    if (from.baseType === to.baseType || kinds.every((kind) => kind === 'text')) return sql;
    if (kinds[1] === 'text') return `${sql}::text`;
    return from.type === 'text' || to.type === 'text' ? `${sql}::text::${to.baseType}` : sql;
  },
  exact: (sql, { capacity, copiedAsText }: ServerColumn) =>
    copiedAsText || capacity.kind === 'text' ? `(${sql}::text COLLATE "C")` : sql,
  differs: (a, b) => `${a} IS DISTINCT FROM ${b}`,
  // Statistics give a new scope one row. Tied to the row that is sought, it counts as part of the key.
  inScope(sql, { column, value }, sought) {
    const scope = `${syntax.literal(value, column)}::${(column as ServerColumn).baseType}`;
    return `${sql} = ${sought ? `CASE WHEN ${sought} IS NOT NULL THEN ${scope} END` : scope}`;
  },
  // A stage has no index. A FULL JOIN is the one kind that is never done by a loop within a loop.
  notStaged(rows, stage, columns) {
    const names = columns.map(({ name }) => quote(name));
    const same = columns.map((column, at) =>
      ['r', 's'].map((side) => syntax.restored(`${side}.${names[at]}`, column)).join(' = '),
    );
    return `SELECT r.* FROM (${rows}) r
      FULL JOIN (SELECT ${names.join(', ')} FROM ${stage} WHERE ${names[0]} IS NOT NULL) s
      ON ${allOf(same)} WHERE s.${names[0]} IS NULL`;
  },
  // NOT IN reads a list again for each row, once it outgrows `work_mem`.
  notAmong: (value, query) =>
    `NOT EXISTS (SELECT FROM (${query}) list (item) WHERE item = ${value})`,
  // The weaker lock lets the application go on adding rows that refer to these.
  locking: (change) => (change === 'update' ? 'FOR NO KEY UPDATE OF t' : 'FOR UPDATE OF t'),
  update: (rows, assignments) =>
    `UPDATE ${quote(rows.table.name)} t
     SET ${assignments.map(([column, value]) => `${column} = ${value}`).join(', ')}
     FROM ${rows.plan} p WHERE ${where(rows)}`,
  delete: (rows) =>
    `DELETE FROM ${quote(rows.table.name)} t USING ${rows.plan} p WHERE ${where(rows)}`,
};
