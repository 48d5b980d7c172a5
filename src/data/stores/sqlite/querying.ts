import { list, parameter, raw, sql, type Sql } from '../../sql';
import { afterAsRow, indexesIn, withNullsLast, type Querying } from '../querying';
import { asKey } from '../sql';
import type { StoreColumn } from '../table';
import { STILL_WANTED, type Connection } from './connection';
import { quote } from './syntax';

const keepsText = ({ copyType }: StoreColumn): boolean => /CHAR|CLOB|TEXT/i.test(copyType);

/**
 * A decimal is kept as its digits. This text sorts as the number does: by its sign, the length of
 * its whole part, and its digits, the last two reversed below zero. It needs no function of
 * Freshet's, so any program can keep an index on it.
 */
function decimalKey(digits: Sql): Sql {
  const length = sql`instr(${digits} || '.', '.')`;
  const reversed = [...'jihgfedcba'].reduce(
    (text, letter, digit) => sql`replace(${text}, '${digit}', '${raw(letter)}')`,
    digits,
  );
  return sql`(CASE WHEN substr(${digits}, 1, 1) = '-'
    THEN '0' || (99999 - ${length}) || ${reversed} || '~'
    ELSE '1' || (10000 + ${length}) || ${digits} END)`;
}

function sortKey(value: Sql, column: StoreColumn, ours: boolean): Sql {
  if (column.type === 'decimal' && keepsText(column)) return decimalKey(value);
  // The application may spell its times in any way that SQLite reads, or as Unix milliseconds.
  if (column.type !== 'timestamp' || ours) return value;
  return sql`strftime('%Y-%m-%dT%H:%M:%fZ',
    CASE typeof(${value}) WHEN 'integer' THEN 2440587.5 + ${value} / 864e5 ELSE ${value} END)`;
}

/* eslint-disable @typescript-eslint/require-await -- the driver is synchronous, the interface isn't */
export const querying = (connection: Connection): Querying => ({
  // A statement can't be interrupted from outside, so it asks, at about every thousandth row.
  stillWanted: raw(`(random() & 1023 OR ${STILL_WANTED}())`),
  indexesSortKeys: true,
  text: (value, column) =>
    keepsText(column) ? sql`${value} COLLATE BINARY` : sql`CAST(${value} AS TEXT) COLLATE BINARY`,
  sortKey,
  equalForms(value, column, ours) {
    if (ours || column.type === 'decimal') return [value];
    if (column.type !== 'text') return [sortKey(value, column, ours)];
    return [asKey(value, column), sql`CAST(${value} AS TEXT) COLLATE BINARY`];
  },
  parameterFor: ({ type, value }, column) =>
    type === 'decimal' && !keepsText(column)
      ? sql`CAST(${parameter(value)} AS NUMERIC)`
      : parameter(value, type),
  endOfMillisecond: (instant) => instant,
  equalsJson: (value, json) =>
    sql`CASE WHEN json_valid(${value}) THEN json(${value}) ELSE json_quote(${value}) END = ${json}`,
  contains: (text, part) => sql`instr(${text}, ${part}) > 0`,
  caseless: (text) => text,
  bytesIn: (value) => sql`octet_length(${value})`,
  asFloat: (value) => sql`CAST(${value} AS REAL)`,
  least: (a, b) => sql`min(${a}, ${b})`,
  nullsLast: withNullsLast,
  after: afterAsRow,
  refusesValue: () => false,
  isAwaited: async () => false,
  async indexesOf(table) {
    // A key that is the rowid has no index of its own.
    const parts = connection.all(
      `SELECT * FROM (SELECT '', name, 1 FROM pragma_table_info(?) WHERE pk ORDER BY pk)
       UNION ALL SELECT * FROM (
         SELECT i.name, c.name, 0 FROM pragma_index_list(?) i, pragma_index_info(i.name) c
         WHERE NOT i.partial AND i.origin <> 'pk' ORDER BY i.seq, c.seqno)`,
      [table, table],
    );
    return indexesIn(parts);
  },
  async createIndex(name, table, parts, key) {
    const keys = list([...parts, ...key].map((part) => part.sortKey)).text(() => '?');
    connection.exec(`CREATE INDEX ${name} ON ${quote(table)} (${keys})`);
  },
  dropIndex: async (name) => connection.exec(`DROP INDEX ${name}`),
});
