import { statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { Writes } from '../../../protocol/messages';
import { list, sql, type Sql } from '../../sql';
import type { Host } from '../host';
import { slices } from '../rows';
import type { DataStore } from '../store';
import type { StoreColumn, TableShape } from '../table';
import type { Connection } from './connection';

const SAMPLED_ROWS = 500;
// An expression can only be so deep.
const COLUMNS_A_GROUP = 50;

const nothing = (): Promise<string[]> => Promise.resolve([]);

export class SqliteHost implements Host {
  private readonly connection: Connection;

  constructor(private readonly store: DataStore) {
    this.connection = store.dialect.session as Connection;
    this.connection.define('freshet_crc32', (text) => crc32(text));
  }

  checksum(columns: readonly StoreColumn[]): Sql {
    const values = columns.map(({ name }) => sql`quote(${this.store.name(name)})`);
    const joined = (parts: Sql[]): Sql => sql`(${list(parts, " || ',' || ")})`;
    const text = joined([...slices(values, COLUMNS_A_GROUP)].map(joined));
    return sql`sum(CAST(freshet_crc32(${text}) AS INT))`;
  }

  readable({ columns }: TableShape): Promise<StoreColumn[]> {
    return Promise.resolve(columns);
  }

  /** Only the file tells of writes, and not to which table. A sample of the rows shows any large one. */
  async writes(table: string): Promise<Writes> {
    const files = ['', '-wal'].map((suffix) =>
      statSync(this.connection.path + suffix, { throwIfNoEntry: false }),
    );
    // Opening the file makes an empty log, with a new time.
    const possible = files.map((file) => (file?.size ? `${file.mtimeMs} ${file.size}` : '')).join();
    const shape = await this.store.inspect(table);
    return { certain: shape ? await this.sample(shape) : '', possible };
  }

  // A file has no roles, replicas or settings.
  readonly readersOf = nothing;
  readonly publications = nothing;
  readonly review = nothing;

  private async sample({ name, columns }: TableShape): Promise<string> {
    const table = this.store.name(name);
    const [kind] = this.connection.all('SELECT wr FROM pragma_table_list(?)', [name]);
    const rows = kind?.[0]
      ? sql`(SELECT * FROM ${table} LIMIT ${SAMPLED_ROWS})`
      : sql`${table} WHERE _rowid_ IN (
          WITH RECURSIVE freshet_steps (n) AS (
            SELECT 0 UNION ALL SELECT n + 1 FROM freshet_steps WHERE n < ${SAMPLED_ROWS}),
          freshet_ends (least, most) AS (
            SELECT (SELECT min(_rowid_) FROM ${table}), (SELECT max(_rowid_) FROM ${table}))
          SELECT (SELECT min(_rowid_) FROM ${table} WHERE _rowid_ >=
            CAST(least + (most * 1.0 - least) * n / ${SAMPLED_ROWS} AS INT))
          FROM freshet_steps, freshet_ends)`;
    return String(await this.store.select(sql`SELECT ${this.checksum(columns)} FROM ${rows}`));
  }
}
