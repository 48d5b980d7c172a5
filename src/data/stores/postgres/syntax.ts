import { escapeLiteral } from 'pg';
import type { StoredValue } from '../../columns/value';
import { and, sql, list, PLANNED, raw, ROW, STAGED, type Sql } from '../../sql';
import type { PlannedRows, Syntax } from '../dialect';
import { ORDER_COLUMN, type ServerColumn } from '../server/columns';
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

const matching = ({ key, ofPlan, ofTarget }: PlannedRows): Sql =>
  and([ofPlan, ofTarget, ...key.map(([target, planned]) => sql`${target} = ${planned}`)]);

export const syntax: Syntax = {
  quote,
  literal: (value, column) => raw(literal(spelled(value, column))),
  order: { name: ORDER_COLUMN, definition: `${ORDER_COLUMN} bigint` },
  rowsAStatement: Infinity,
  orderedJoin: sql`JOIN`,
  unindexedJoin: sql`JOIN`,
  overriding: sql`OVERRIDING SYSTEM VALUE`,
  joinsPlan: true,
  tableIdentity: (name) => name,
  copied: (value, { copiedAsText }: ServerColumn) => (copiedAsText ? sql`${value}::text` : value),
  restored: (value, { copiedAsText, baseType }: ServerColumn) =>
    copiedAsText ? sql`${value}::${raw(baseType)}` : value,
  // Numbers of any type compare, and so do texts. A uuid and a text don't.
  converted(value, from: ServerColumn, to: ServerColumn) {
    const kinds = [from, to].map(({ capacity }) => capacity.kind);
    if (from.baseType === to.baseType || kinds.every((kind) => kind === 'text')) return value;
    if (kinds[1] === 'text') return sql`${value}::text`;
    const viaText = from.type === 'text' || to.type === 'text';
    return viaText ? sql`${value}::text::${raw(to.baseType)}` : value;
  },
  // With no length or scale, so that the cast cuts nothing.
  retyped(value, from, to: ServerColumn) {
    if (to.copiedAsText) return sql`${value}::text`;
    const isDirect = [from, to].every(({ type }) => type !== 'text' && type !== 'json');
    const collation = / COLLATE .*/.exec(to.copyType)?.[0] ?? '';
    return sql`(${isDirect ? value : sql`${value}::text`}::${raw(to.baseType)}${raw(collation)})`;
  },
  nullOf: (type) => sql`NULL::${raw(type)}`,
  exact: (value, { capacity, copiedAsText }: ServerColumn) =>
    copiedAsText || capacity.kind === 'text' ? sql`(${value}::text COLLATE "C")` : value,
  keyText(prefix, values, columns) {
    // An instant is spelled in the session's zone.
    const plain = values.map((value, at) =>
      /^timestamp.*(tz|with time zone)$/.test((columns[at] as ServerColumn).baseType)
        ? sql`${value} AT TIME ZONE 'UTC'`
        : value,
    );
    const text = sql`ROW(${list(plain)})::text`;
    return sql`((${prefix}::text || CASE WHEN length(${text}) > 200
      THEN encode(sha256(convert_to(${text}, 'UTF8')), 'hex') ELSE ${text} END) COLLATE "C")`;
  },
  differs: (a, b) => sql`${a} IS DISTINCT FROM ${b}`,
  // Statistics give a new scope one row. Tied to the row that is sought, it counts as part of the key.
  inScope(value, scope, { baseType }: ServerColumn, sought) {
    const typed = sql`${scope}::${raw(baseType)}`;
    return sql`${value} = ${sought ? sql`CASE WHEN ${sought} IS NOT NULL THEN ${typed} END` : typed}`;
  },
  // A stage has no index. A FULL JOIN is the one kind that is never done by a loop within a loop.
  notStaged(rows, stage, columns) {
    const { restored } = syntax;
    const names = columns.map(({ name }) => raw(quote(name)));
    const same = names.map(
      (name, at) =>
        sql`${restored(sql`r.${name}`, columns[at]!)} = ${restored(STAGED.dot(name), columns[at]!)}`,
    );
    return sql`SELECT r.* FROM (${rows}) r
      FULL JOIN (SELECT ${list(names)} FROM ${raw(stage)} WHERE ${names[0]!} IS NOT NULL) ${STAGED}
      ON ${and(same)} WHERE ${STAGED.dot(names[0]!)} IS NULL`;
  },
  unionArm: (query) => sql`(${query})`,
  // NOT IN reads a list again for each row, once it outgrows `work_mem`.
  notAmong: (value, query) =>
    sql`NOT EXISTS (SELECT FROM (${query}) list (item) WHERE item = ${value})`,
  // The weaker lock lets the application go on adding rows that refer to these.
  locking: { update: sql`FOR NO KEY UPDATE OF ${ROW}`, delete: sql`FOR UPDATE OF ${ROW}` },
  update: (rows, assignments) =>
    sql`UPDATE ${raw(quote(rows.table.name))} ${ROW}
      SET ${list(assignments.map(([column, value]) => sql`${column} = ${value}`))}
      FROM ${raw(rows.plan)} ${PLANNED} WHERE ${matching(rows)}`,
  delete: (rows) =>
    sql`DELETE FROM ${raw(quote(rows.table.name))} ${ROW}
      USING ${raw(rows.plan)} ${PLANNED} WHERE ${matching(rows)}`,
};
