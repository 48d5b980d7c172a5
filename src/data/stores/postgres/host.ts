import type { Writes } from '../../../protocol/messages';
import { DEFAULT_GRANTS, GRANTEE, openGrants, warningOn } from '../../../support/postgres-grants';
import { list, parameter, raw, sql, type Sql } from '../../sql';
import type { Host } from '../host';
import type { ServerColumn } from '../server/columns';
import type { DataStore } from '../store';
import type { StoreColumn, TableShape } from '../table';
import { PUBLICATIONS } from './work-tables';

/** Spelling a value as text takes most of the time, so the commonest types are hashed as they are. */
function hashOf(value: Sql, { capacity }: ServerColumn, seed: number): Sql {
  // The hash of a bigint first folds it to 32 bits. A seed counts whole.
  if (capacity.kind === 'integer') return sql`hashint4extended(${seed}, ${value})`;
  if (capacity.kind === 'boolean') return sql`hashint4extended(${value}::boolean::int, ${seed})`;
  if (capacity.kind === 'float') return sql`hashfloat8extended(${value}, ${seed})`;
  return sql`hashtextextended(${value}::text COLLATE "C", ${seed})`;
}

export class PostgresHost implements Host {
  constructor(private readonly store: DataStore) {}

  checksum(columns: readonly StoreColumn[]): Sql {
    const hashes = (columns as ServerColumn[]).map(
      (column, at) => sql`coalesce(${hashOf(this.store.name(column.name), column, at + 1)}, 0)`,
    );
    return sql`sum(hashint4extended(0, ${list(hashes, ' # ')}))`;
  }

  async readable({ name, columns }: TableShape): Promise<StoreColumn[]> {
    const rows = await this.store.select(
      sql`SELECT attname FROM pg_attribute WHERE attrelid = ${this.oid(name)} AND attnum > 0
        AND has_column_privilege(attrelid, attnum, 'SELECT')`,
    );
    const names = new Set(rows.flat());
    return columns.filter((column) => names.has(column.name));
  }

  /** The server counts each table's written rows, and TRUNCATE gives it a new file. A view has neither. */
  async writes(table: string): Promise<Writes> {
    const oid = this.oid(table);
    const [row] = await this.store.select(
      sql`SELECT string_agg(concat_ws(' ', pg_relation_filenode(oid), pg_stat_get_tuples_inserted(oid),
          pg_stat_get_tuples_updated(oid), pg_stat_get_tuples_deleted(oid)), ' ' ORDER BY oid),
          bool_and(relkind IN ('r', 'p', 'm') AND NOT pg_is_in_recovery()
            AND current_setting('track_counts')::boolean)
        FROM pg_class WHERE oid = ${oid} OR oid IN (SELECT relid FROM pg_partition_tree(${oid}))`,
      ['text', 'boolean'],
    );
    return { certain: String(row?.[0]), possible: row?.[1] === 0 ? String(Date.now()) : '' };
  }

  async readersOf(table: string): Promise<string[]> {
    const oid = this.oid(table);
    const rows = await this.store.select(
      sql`SELECT ${raw(GRANTEE)} || CASE WHEN relrowsecurity THEN ' (under its row policies)' ELSE '' END
        FROM pg_class c, LATERAL (SELECT (aclexplode(relacl)).*
          UNION SELECT (aclexplode(attacl)).* FROM pg_attribute WHERE attrelid = c.oid) g
        WHERE c.oid = ${oid} AND privilege_type = 'SELECT' AND grantee <> relowner
          AND pg_get_userbyid(grantee) <> current_user
        UNION SELECT ${raw(GRANTEE)} ${raw(DEFAULT_GRANTS)} AND privilege_type = 'SELECT' AND ${oid} IS NULL
        ORDER BY 1`,
    );
    return rows.map(String);
  }

  async publications(): Promise<string[]> {
    return (await this.store.select(PUBLICATIONS)).map(String);
  }

  async review(): Promise<string[]> {
    const open = await openGrants((statement) => this.store.select(raw(statement)));
    const others = open.filter(({ owned }) => !owned);
    if (others.length > 0) throw new Error(warningOn(others));
    return open.length > 0
      ? ["Other roles have rights on Freshet's own tables. The next run takes them back."]
      : [];
  }

  private oid(table: string): Sql {
    return sql`to_regclass(${parameter(this.store.name(table).text(String))})`;
  }
}
