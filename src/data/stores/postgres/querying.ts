import type { ColumnType } from '../../../job/targets/column';
import { codeOf } from '../../../support/errors';
import { list, parameter, raw, sql, TRUE, type Sql } from '../../sql';
import { afterAsRow, indexesIn, withNullsLast, type Querying } from '../querying';
import type { ServerColumn } from '../server/columns';
import type { PostgresSession } from './session';
import { quote } from './syntax';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
const DATA_EXCEPTION = '22';

/** Left to itself, a parameter takes its column's type, and fails where it is too large for that. */
const WIDEST: Partial<Record<ColumnType, Sql>> = {
  integer: raw('bigint'),
  number: raw('float8'),
  decimal: raw('numeric'),
};

const INDEX_PARTS = `SELECT c.relname, a.attname, i.indisprimary::int
  FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid
  CROSS JOIN unnest(i.indkey) WITH ORDINALITY k (attnum, position)
  LEFT JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = k.attnum
  WHERE i.indrelid = to_regclass($1) AND i.indisvalid AND i.indpred IS NULL
    AND k.position <= i.indnkeyatts
  ORDER BY i.indexrelid, k.position`;

const AWAITED = `SELECT 1 FROM pg_locks JOIN pg_database d ON d.oid = database
  WHERE NOT granted AND mode = 'AccessExclusiveLock' AND relation = to_regclass($1)
    AND datname = current_database()`;

/** The cast to text would trim a char(n), and spell an inet otherwise than it is shown. */
const text = (value: Sql, { baseType }: ServerColumn): Sql =>
  ['bpchar', 'character', 'inet'].includes(baseType)
    ? sql`(CASE WHEN ${value} IS NOT NULL THEN concat(${value}) END COLLATE "C")`
    : sql`(${value}::text COLLATE "C")`;

export const querying = (session: PostgresSession): Querying => ({
  stillWanted: TRUE,
  indexesSortKeys: true,
  text,
  sortKey: (value) => value,
  equalForms(value, column: ServerColumn) {
    if (column.type !== 'text' || ['uuid', 'bytea'].includes(column.baseType)) return [value];
    if (column.capacity.kind !== 'text') return [text(value, column)];
    return column.loose ? [value, text(value, column)] : [value];
  },
  parameterFor({ type, value }, { baseType, capacity }: ServerColumn) {
    if (type === 'text' && String(value).includes('\0')) return undefined;
    if (baseType === 'uuid' && !UUID.test(String(value))) return undefined;
    const isSingle = capacity.kind === 'float' && capacity.single;
    if (isSingle) return sql`${parameter(Math.fround(Number(value)), 'number')}::float8`;
    const widest = WIDEST[type];
    return widest ? sql`${parameter(value, type)}::${widest}` : parameter(value, type);
  },
  endOfMillisecond: (instant) => instant.replace('Z', '999Z'),
  equalsJson: (value, json, { type }) =>
    type === 'json' ? sql`${value}::jsonb = ${json}` : sql`${value}::text = ${json}`,
  contains: (whole, part) => sql`strpos(${whole}, ${part}) > 0`,
  caseless: (value) => sql`lower(${value})`,
  bytesIn: (value, { type }) =>
    type === 'bytes' ? sql`2::bigint * octet_length(${value})` : sql`octet_length(${value}::text)`,
  asFloat: (value) => sql`${value}::float8`,
  least: (a, b) => sql`least(${a}, ${b})`,
  nullsLast: withNullsLast,
  after: afterAsRow,
  refusesValue: (error) => codeOf(error)?.startsWith(DATA_EXCEPTION) ?? false,
  isAwaited: async (table) => (await session.send(AWAITED, [quote(table)])).rows.length > 0,
  indexesOf: async (table) => indexesIn((await session.send(INDEX_PARTS, [quote(table)])).rows),
  async createIndex(name, table, parts, key) {
    const keys = list([...parts, ...key].map(({ sortKey }) => sql`(${sortKey})`)).text(() => '?');
    // The planner knows nothing of an expression's values until the table is analyzed.
    await session.run(`CREATE INDEX ${name} ON ${quote(table)} (${keys}); ANALYZE ${quote(table)}`);
  },
  dropIndex: async (name) => void (await session.run(`DROP INDEX ${name}`)),
});
