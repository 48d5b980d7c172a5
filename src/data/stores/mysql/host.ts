import type { Writes } from '../../../protocol/messages';
import { STATEMENT_LOGGING } from '../../../support/mysql-settings';
import { list, parameter, sql, type Sql } from '../../sql';
import { CHECKSUM_BITS, type Host } from '../host';
import type { DataStore } from '../store';
import type { StoreColumn, TableShape } from '../table';
import type { MysqlSession } from './session';

export class MysqlHost implements Host {
  constructor(private readonly store: DataStore) {}

  checksum(columns: readonly StoreColumn[]): Sql {
    const values = columns.map(({ name, printsShort }) => {
      const value = this.store.name(name);
      return sql`QUOTE(CAST(${printsShort ? sql`${value} + 0e0` : value} AS BINARY))`;
    });
    // A CRC would miss some swaps of values between rows, and MySQL no longer has MD5.
    const hash = sql`LEFT(SHA2(CONCAT_WS(',', ${list(values)}), 256), ${CHECKSUM_BITS / 4})`;
    return sql`sum(CAST(CONV(${hash}, 16, 10) AS UNSIGNED))`;
  }

  /** The catalog shows no others. */
  readable({ columns }: TableShape): Promise<StoreColumn[]> {
    return Promise.resolve(columns);
  }

  /** InnoDB notes the second of a table's last write, and forgets it at a restart. A view has none. */
  async writes(table: string): Promise<Writes> {
    // MySQL would answer from a cache that lasts a day. MariaDB has none, and skips this comment.
    await this.store.run(sql`/*!80003 SET information_schema_stats_expiry = 0 */`);
    const [row] = await this.store.select(
      sql`SELECT concat_ws(' ', CREATE_TIME, UPDATE_TIME, TABLE_ROWS,
          CASE WHEN UPDATE_TIME > NOW() - INTERVAL 2 SECOND THEN 'more may follow' END),
          coalesce(ENGINE = 'InnoDB', 0)
        FROM information_schema.TABLES
        WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = ${parameter(table)}`,
      ['text', 'boolean'],
    );
    return { certain: String(row?.[0]), possible: row?.[1] === 0 ? String(Date.now()) : '' };
  }

  /** Only an account that may read the database `mysql` sees the rights of others. */
  async readersOf(table: string): Promise<string[]> {
    const rows = await this.store.select(
      sql`SELECT DISTINCT replace(GRANTEE, '''', '') FROM (
          SELECT GRANTEE, PRIVILEGE_TYPE FROM information_schema.SCHEMA_PRIVILEGES
          WHERE DATABASE() LIKE TABLE_SCHEMA
          UNION SELECT GRANTEE, PRIVILEGE_TYPE FROM information_schema.TABLE_PRIVILEGES
          WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = ${parameter(table)}) grants
        WHERE PRIVILEGE_TYPE = 'SELECT' ORDER BY 1`,
    );
    const [own] = await this.store.select(sql`SELECT CURRENT_USER()`);
    return rows.map(String).filter((account) => account !== String(own));
  }

  /** A replica follows changes of tables too. */
  publications(): Promise<string[]> {
    return Promise.resolve([]);
  }

  review(): Promise<string[]> {
    const { logsRows } = this.store.dialect.session as MysqlSession;
    return logsRows ? Promise.resolve([]) : Promise.reject(new Error(STATEMENT_LOGGING));
  }
}
