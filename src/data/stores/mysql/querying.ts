import { backquoted as quote } from '../../drivers/mysql';
import { and, or, parameter, raw, sql, TRUE, type Sql } from '../../sql';
import { indexesIn, type Querying } from '../querying';
import type { ServerColumn } from '../server/columns';
import { errnoOf, type MysqlSession } from './session';

// A value that is no date or time, and text that the column's character set doesn't have.
const BAD_VALUES = [1525, 1267, 1270, 1271, 3854, 3988];
/** An index takes only the start of a long text, and 3,072 bytes in all. */
const INDEXED_CHARACTERS = 160;

export function querying(session: MysqlSession): Querying {
  const text = (value: Sql, { loose, capacity }: ServerColumn): Sql =>
    capacity.kind === 'text' && !capacity.choices && !loose
      ? value
      : sql`CONVERT(${value} USING utf8mb4) COLLATE ${raw(session.collation)}`;
  return {
    stillWanted: TRUE,
    indexesSortKeys: false,
    text,
    sortKey: (value) => value,
    equalForms: (value, column: ServerColumn) =>
      column.type === 'text' && column.loose ? [value, text(value, column)] : [value],
    parameterFor: ({ type, value }, { printsShort }) =>
      printsShort ? parameter(Math.fround(Number(value)), 'number') : parameter(value, type),
    endOfMillisecond: (instant) => instant.replace('Z', '999Z'),
    equalsJson: (value, json, { copyType }) =>
      copyType === 'json' ? sql`${value} = CAST(${json} AS JSON)` : sql`${value} = ${json}`,
    contains: (whole, part) => sql`INSTR(${whole}, ${part}) > 0`,
    caseless: (value) => sql`LOWER(${value})`,
    bytesIn: (value) => sql`OCTET_LENGTH(${value})`,
    asFloat: (value) => sql`(${value} + 0E0)`,
    least: (a, b) => sql`LEAST(${a}, ${b})`,
    nullsLast: (value, descending) =>
      descending ? sql`${value} DESC` : sql`${value} IS NULL, ${value}`,
    // It seeks in an index by this form, and not by a comparison of rows.
    after: (values, bounds, descending) =>
      or(
        values.map((value, at) =>
          and([
            ...values.slice(0, at).map((earlier, index) => sql`${earlier} = ${bounds[index]!}`),
            descending ? sql`${value} < ${bounds[at]!}` : sql`${value} > ${bounds[at]!}`,
          ]),
        ),
      ),
    refusesValue: (error) => BAD_VALUES.includes(errnoOf(error)),
    // The server doesn't say which table a statement waits for, but it shows the statement.
    async isAwaited(table) {
      const waiting = await session.select(
        `SELECT INFO FROM information_schema.PROCESSLIST
         WHERE DB = DATABASE() AND STATE = 'Waiting for table metadata lock'`,
      );
      const statements = waiting.map(([info]) => String(info));
      return statements.some(
        (one) => /^\s*(ALTER|CREATE|DROP|RENAME)\b/i.test(one) && one.includes(table),
      );
    },
    indexesOf: async (table) =>
      indexesIn(
        await session.select(
          `SELECT INDEX_NAME, COLUMN_NAME, INDEX_NAME = 'PRIMARY' FROM information_schema.STATISTICS
           WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = ? ORDER BY INDEX_NAME, SEQ_IN_INDEX`,
          [{ type: 'text', value: table }],
        ),
      ),
    /** InnoDB ends each index with the primary key by itself. */
    async createIndex(name, table, parts) {
      const keys = parts.map(({ column }) => {
        const isLong = ['text', 'bytes'].includes(column.type);
        const { length = Infinity, bytes } = (column as ServerColumn).capacity as Measured;
        const isCut = isLong && (bytes !== undefined || length > INDEXED_CHARACTERS);
        return `${quote(column.name)}${isCut ? `(${INDEXED_CHARACTERS})` : ''}`;
      });
      await session.run(`CREATE INDEX ${name} ON ${quote(table)} (${keys.join(', ')})`);
    },
    dropIndex: async (name, table) =>
      void (await session.run(`DROP INDEX ${name} ON ${quote(table)}`)),
  };
}

interface Measured {
  length?: number;
  bytes?: number;
}
