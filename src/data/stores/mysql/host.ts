import type { Writes } from '../../../protocol/messages';
import { list, parameter, sql, type Sql } from '../../sql';
import type { Host } from '../host';
import type { DataStore } from '../store';
import type { StoreColumn, TableShape } from '../table';

export class MysqlHost implements Host {
  constructor(private readonly store: DataStore) {}

  checksum(columns: readonly StoreColumn[]): Sql {
    const values = columns.map(({ name }) => sql`coalesce(crc32(${this.store.name(name)}), '')`);
    return sql`sum(crc32(concat_ws(',', ${list(values)})))`;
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
}
