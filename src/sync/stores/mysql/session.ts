import type { Readable } from 'node:stream';
import type { Connection, QueryOptions, ResultSetHeader } from 'mysql2/promise';
import type { ServerAddress } from '../../../support/database-url';
import { isRecord } from '../../../support/json';
import type { StoredValue } from '../../columns/value';
import { connectToMysql } from '../../drivers/mysql';
import type { Cell, Server, Session } from '../server/dialect';
import { withParameters } from '../server/sql';
import type { TypedValue } from '../store';

// Set whatever the server's own is. `literal` relies on backslash escapes.
const SQL_MODE =
  'STRICT_ALL_TABLES,NO_ZERO_DATE,NO_ZERO_IN_DATE,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION';
const SPECIAL = /['\\\0]/;
// The server is shutting down, or the connection was killed or idle for too long.
const CONNECTION_ENDED = [1053, 1927, 4031];

export const errnoOf = (error: unknown): unknown => (isRecord(error) ? error.errno : undefined);

export const dateTime = (instant: string): string => instant.replace('T', ' ').replace('Z', '');

export function literal(value: StoredValue, kind: Parameters<Server['literal']>[1]): string {
  if (value === null) return 'NULL';
  // Numbers stand bare, since a string would be compared with a BIGINT as a double.
  if (typeof value !== 'string') {
    if (kind === 'text') return `'${value}'`;
    return kind === 'float' || kind === 'number' ? Number(value).toExponential() : String(value);
  }
  if (kind === 'decimal' && /^-?[\d.]+$/.test(value)) return value;
  const text = kind === 'timestamp' ? dateTime(value) : value;
  if (!SPECIAL.test(text)) return `'${text}'`;
  return `'${text.replaceAll('\\', '\\\\').replaceAll("'", "''").replaceAll('\0', '\\0')}'`;
}

export class MysqlSession implements Session {
  lost = false;
  /** Compares text by its bytes, trailing spaces included. The defaults merge `a`, `A` and `á`. */
  collation = '';
  /** The longest statement that the server takes, in bytes. It hangs up on a longer one. */
  packetSize = 0;
  /** Whether it takes LOAD DATA LOCAL, as by default MariaDB does and MySQL doesn't. */
  loads = false;
  private connection!: Connection;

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
      `SET collation_connection = ${this.collation}, sql_mode = '${SQL_MODE}', autocommit = 1`,
    );
    // It takes no gap locks, which would make jobs that share a table wait for each other.
    await this.run('SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED');
  }

  async run(sql: string): Promise<number> {
    return ((await this.send(sql)) as ResultSetHeader).affectedRows;
  }

  async select(sql: string, parameters: readonly TypedValue[] = []): Promise<Cell[][]> {
    const spell = (index: number): string =>
      literal(parameters[index]!.value, parameters[index]!.type);
    const rows = await this.send(parameters.length > 0 ? withParameters(sql, spell) : sql);
    return Array.isArray(rows) ? (rows as Cell[][]) : [];
  }

  /** Whatever file the server asks for, it gets only this. */
  async load(sql: string, infileStreamFactory: () => Readable): Promise<ResultSetHeader> {
    return (await this.send(sql, { infileStreamFactory })) as ResultSetHeader;
  }

  close(): Promise<void> {
    return this.connection.end().catch(() => this.connection.destroy());
  }

  private async send(sql: string, options?: Partial<QueryOptions>): Promise<unknown> {
    try {
      return (await this.connection.query({ ...options, sql }))[0];
    } catch (error) {
      const fromServer = isRecord(error) && typeof error.sqlState === 'string';
      if (!fromServer || CONNECTION_ENDED.includes(errnoOf(error) as number)) this.lost = true;
      throw error;
    }
  }
}
