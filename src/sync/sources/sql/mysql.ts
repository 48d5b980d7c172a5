import { Types, type Connection } from 'mysql2';
import type { FieldPacket } from 'mysql2/promise';
import type { ServerAddress } from '../../../support/database-url';
import { cancelMysql } from '../../../data/drivers/cancel';
import { backquoted, connectToMysql } from '../../../data/drivers/mysql';
import { shortestFloat } from '../../../data/columns/float';
import { exactDecimal } from '../../../data/columns/exact-number';
import { parseJson } from '../../../data/columns/json';
import {
  RowCollector,
  type Exact,
  type Result,
  type ResultColumn,
  type SourceDatabase,
} from './database';

const ZEROFILL_FLAG = 64;
const ENUM_OR_SET_FLAGS = 256 | 2048;
/** What the protocol gives as `decimals` for a FLOAT that declares none. */
const ANY_DECIMALS = 31;

type Reading = Omit<ResultColumn, 'name'>;

const asText = (cell: string): Exact => ['text', cell];
const asNumber = (cell: string | number): Exact => ['number', String(cell)];
const asReal = (cell: string): Exact => ['real', cell];
const bits = (cell: Buffer): string => BigInt(`0x0${cell.toString('hex')}`).toString();

/** Whole numbers that the server shows with zeros in front, as postal codes. Every YEAR has the flag. */
function isZeroFilled({ columnType, flags, decimals }: FieldPacket): boolean {
  const { TINY, SHORT, INT24, LONG, LONGLONG, NEWDECIMAL } = Types;
  const isWhole = [TINY, SHORT, INT24, LONG, LONGLONG, NEWDECIMAL].includes(columnType!);
  return isWhole && decimals === 0 && (Number(flags) & ZEROFILL_FLAG) !== 0;
}

function readingOf(field: FieldPacket, everyDigit: boolean): Reading {
  const { columnType, columnLength = 0, flags, decimals } = field;
  if (isZeroFilled(field)) {
    const value = (cell: string | number): string => String(cell).padStart(columnLength, '0');
    return { value, exact: asNumber };
  }
  switch (columnType) {
    case Types.TINY:
    case Types.SHORT:
    case Types.INT24:
    case Types.LONG:
    case Types.YEAR:
      return { value: Number, exact: asNumber };
    case Types.LONGLONG:
    case Types.NEWDECIMAL:
      return { value: exactDecimal, exact: asNumber };
    case Types.DOUBLE:
      return { value: Number, exact: asReal };
    case Types.FLOAT:
      if (decimals < ANY_DECIMALS) return { value: Number, exact: asReal, unpageable: 'FLOAT' };
      // The server prints six digits of a FLOAT, and all of a DOUBLE.
      return {
        value: (cell: string) => shortestFloat(Number(cell)),
        exact: asReal,
        unpageable: 'FLOAT',
        inFull: (column) => `${column} + 0E0`,
      };
    case Types.BIT:
      return {
        value: (cell: Buffer) => exactDecimal(bits(cell)),
        exact: (cell: Buffer) => asNumber(bits(cell)),
      };
    case Types.JSON:
      return {
        value: (cell: string) => parseJson(cell, everyDigit),
        exact: asText,
        unpageable: 'JSON',
      };
    case Types.DATETIME:
      return { value: (cell: string) => cell.replace(' ', 'T'), exact: asText };
    case Types.TIMESTAMP:
      return { value: (cell: string) => `${cell.replace(' ', 'T')}Z`, exact: asText };
    default:
      return {
        value: (cell: unknown) => (Buffer.isBuffer(cell) ? cell.toString('hex') : cell),
        exact: (cell: string | Buffer) =>
          Buffer.isBuffer(cell) ? ['bytes', cell.toString('hex')] : asText(cell),
        unpageable: Number(flags) & ENUM_OR_SET_FLAGS ? 'ENUM or SET' : undefined,
      };
  }
}

function literal([kind, text]: Exact): string {
  // In hex, text means the same whether or not the server takes backslashes as escapes.
  if (kind === 'text') return `_utf8mb4 X'${Buffer.from(text).toString('hex')}'`;
  if (kind === 'bytes') return `X'${Buffer.from(text, 'hex').toString('hex')}'`;
  // Not quoted: a string would be compared with a number as a double.
  if (kind === 'real') return Number(text).toExponential();
  if (/^-?\d+(\.\d+)?$/.test(text)) return text;
  throw new Error(`${text} is not a number.`);
}

function select(
  connection: Connection,
  sql: string,
  everyDigit: boolean,
  mostBytes?: number,
): Promise<Result> {
  const collector = new RowCollector(mostBytes);
  let columns: ResultColumn[] = [];
  return new Promise((resolve, reject) => {
    // A lost connection is reported to the connection, and not to its statement.
    connection.once('error', reject);
    connection
      .query(sql)
      .on('fields', (fields: FieldPacket[]) => {
        columns = fields.map((field) => ({ name: field.name, ...readingOf(field, everyDigit) }));
      })
      .on('result', (row) => collector.add(row as unknown as unknown[]))
      .on('error', reject)
      .on('end', () => {
        connection.off('error', reject);
        resolve(collector.result(columns));
      });
  });
}

export async function openMysql(
  address: ServerAddress,
  everyDigit = false,
): Promise<SourceDatabase> {
  const connection = await connectToMysql(address);
  // Only the driver's own connection, under the one with promises, gives rows one at a time.
  const streaming = (connection as unknown as { connection: Connection }).connection;
  return {
    comparesRows: false,
    quote: backquoted,
    literal,
    async snapshot(work) {
      await connection.query('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ');
      await connection.query('START TRANSACTION READ ONLY');
      try {
        return await work();
      } finally {
        await connection.query('ROLLBACK').catch(() => undefined);
      }
    },
    select: (sql, mostBytes) => select(streaming, sql, everyDigit, mostBytes),
    cancel: () => cancelMysql(address, connection),
    close: () => connection.end().catch(() => connection.destroy()),
  };
}
