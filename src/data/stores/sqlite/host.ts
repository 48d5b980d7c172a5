import { statSync } from 'node:fs';
import type { Writes } from '../../../protocol/messages';
import { Hasher, type Primitive } from '../../../support/hasher';
import { list, sql, type Sql } from '../../sql';
import { CHECKSUM_BITS, type Host } from '../host';
import { slices } from '../rows';
import type { DataStore } from '../store';
import type { StoreColumn, TableShape } from '../table';
import type { Connection } from './connection';

const SAMPLED_ROWS = 500;
// A function takes only so many arguments.
const VALUES_A_CALL = 100;

const hasher = new Hasher();

function hashOf(values: readonly (Primitive | Buffer)[]): number {
  for (const value of values) {
    const isBytes = typeof value === 'object' && value !== null;
    if (isBytes) hasher.add(true);
    hasher.add(isBytes ? value.toString('latin1') : value);
  }
  const hash = hasher.finish();
  return (hash[0]! >>> 0) + (hash[1]! >>> (64 - CHECKSUM_BITS)) * 2 ** 32;
}

function plus(sum: number, ...values: (Primitive | Buffer)[]): number {
  const total = sum + hashOf(values);
  return total < 2 ** CHECKSUM_BITS ? total : total - 2 ** CHECKSUM_BITS;
}

const nothing = (): Promise<string[]> => Promise.resolve([]);

export class SqliteHost implements Host {
  private readonly connection: Connection;

  constructor(private readonly store: DataStore) {
    this.connection = store.dialect.session as Connection;
    this.connection.define('freshet_hash', (...values) => hashOf(values));
    this.connection.defineAggregate('freshet_checksum', plus);
  }

  checksum(columns: readonly StoreColumn[]): Sql {
    let values = columns.flatMap(({ name, type }) => {
      const value = this.store.name(name);
      // An integer arrives as a double, which lacks the last bits of a large one.
      return type === 'integer' || type === 'decimal' ? [value, sql`${value} % 4096`] : value;
    });
    if (values.length > VALUES_A_CALL)
      values = [...slices(values, VALUES_A_CALL)].map((some) => sql`freshet_hash(${list(some)})`);
    return sql`CAST(freshet_checksum(${list(values)}) AS INT)`;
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
