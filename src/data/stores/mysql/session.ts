import { once } from 'node:events';
import type { Readable } from 'node:stream';
import type { Connection as CallbackConnection } from 'mysql2';
import type { Connection, QueryOptions, ResultSetHeader } from 'mysql2/promise';
import type { ColumnType } from '../../../job/targets/column';
import type { ServerAddress } from '../../../support/database-url';
import { isRecord } from '../../../support/json';
import { logRows } from '../../../support/mysql-settings';
import type { StoredValue } from '../../columns/value';
import { cancelMysql } from '../../drivers/cancel';
import { connectToMysql } from '../../drivers/mysql';
import type { Session, TypedValue } from '../dialect';
import { takeRows, valuesOf } from '../server/cells';
import type { Cell } from '../server/columns';
import { digest, withParameters } from '../sql';
import { literal } from './syntax';

// Set whatever the server's own is. No job writes a date such as 0000-00-00, but the application's
// columns may hold one, and the journal must copy it.
const SQL_MODE =
  'STRICT_ALL_TABLES,ALLOW_INVALID_DATES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION';
// By default only the first 1,024 bytes of a value are sorted and grouped by. A key may have 3,072.
const SORT_LENGTH = 4096;
// The server is shutting down, or the connection was killed or idle for too long.
const CONNECTION_ENDED = [1053, 1927, 4031];

export const errnoOf = (error: unknown): number => (isRecord(error) ? Number(error.errno) : NaN);

function spelled(sql: string, parameters: readonly TypedValue[]): string {
  const spell = (at: number): string => literal(parameters[at]!.value, parameters[at]!.type);
  return parameters.length > 0 ? withParameters(sql, spell) : sql;
}

export class MysqlSession implements Session {
  lost = false;
  /** Compares text by its bytes, trailing spaces included. The defaults merge `a`, `A` and `á`. */
  collation = '';
  /** The longest statement that the server takes, in bytes. It hangs up on a longer one. */
  packetSize = 0;
  /** Whether it takes LOAD DATA LOCAL, as by default MariaDB does and MySQL doesn't. */
  loads = false;
  /** False if the server would refuse every write: see `logRows`. */
  logsRows = true;
  private readonly reserved = new Set<string>();
  private connection!: Connection;
  private busy = false;

  constructor(readonly address: ServerAddress) {}

  async reconnect(): Promise<void> {
    this.connection?.destroy();
    this.connection = await connectToMysql(this.address);
    this.lost = false;
    const [version, packetSize, loads] = (
      await this.select('SELECT @@version, @@max_allowed_packet, @@local_infile')
    )[0]!;
    this.collation = /mariadb/i.test(String(version)) ? 'utf8mb4_nopad_bin' : 'utf8mb4_0900_bin';
    this.packetSize = Number(packetSize);
    this.loads = Number(loads) === 1;
    await this.run(
      `SET collation_connection = ${this.collation}, sql_mode = '${SQL_MODE}', autocommit = 1,
       max_sort_length = ${SORT_LENGTH}`,
    );
    // It takes no gap locks, and INSERT … SELECT locks none of the rows that it reads.
    await this.run('SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED');
    this.logsRows = await logRows((statement) => this.select(statement));
    for (const table of this.reserved) {
      if (!(await this.reserve(table))) throw new Error(`A later run has taken over ${table}.`);
    }
  }

  /** Keeps a table from other connections that ask so, until this one ends. False if one has it. */
  async reserve(table: string): Promise<boolean> {
    const lock = digest([this.address.options.database, table], 40);
    const [row] = await this.select(`SELECT GET_LOCK('freshet table ${lock}', 0)`);
    if (Number(row?.[0]) === 1) this.reserved.add(table);
    return Number(row?.[0]) === 1;
  }

  async run(sql: string): Promise<number> {
    return ((await this.send(sql)) as ResultSetHeader).affectedRows;
  }

  async select(
    sql: string,
    parameters: readonly TypedValue[] = [],
    resultTypes?: readonly ColumnType[],
  ): Promise<StoredValue[][]> {
    const rows = await this.send(spelled(sql, parameters));
    return Array.isArray(rows) ? valuesOf(rows as Cell[][], resultTypes) : [];
  }

  async each(
    sql: string,
    parameters: readonly TypedValue[],
    resultTypes: readonly ColumnType[],
    take: (row: StoredValue[]) => void,
  ): Promise<void> {
    // Only the driver's interface of callbacks gives rows one by one.
    const { connection } = this.connection as unknown as { connection: CallbackConnection };
    const rows = takeRows(connection.query(spelled(sql, parameters)), 'result', resultTypes, take);
    // A query without a callback isn't told that its connection has gone.
    const ended = new AbortController();
    const dropped = once(connection, 'end', { signal: ended.signal }).then(() => {
      throw new Error('The server closed the connection.');
    });
    await this.watched(Promise.race([rows, dropped])).finally(() => ended.abort());
  }

  /** Whatever file the server asks for, it gets only this. */
  async load(sql: string, infileStreamFactory: () => Readable): Promise<ResultSetHeader> {
    return (await this.send(sql, { infileStreamFactory })) as ResultSetHeader;
  }

  async cancel(): Promise<void> {
    if (this.busy) await cancelMysql(this.address, this.connection);
  }

  close(): Promise<void> {
    return this.connection.end().catch(() => this.connection.destroy());
  }

  private async send(sql: string, options?: Partial<QueryOptions>): Promise<unknown> {
    return (await this.watched(this.connection.query({ ...options, sql })))[0];
  }

  private async watched<T>(work: Promise<T>): Promise<T> {
    this.busy = true;
    try {
      return await work;
    } catch (error) {
      const fromServer = isRecord(error) && typeof error.sqlState === 'string';
      if (!fromServer || CONNECTION_ENDED.includes(errnoOf(error))) this.lost = true;
      throw error;
    } finally {
      this.busy = false;
    }
  }
}
