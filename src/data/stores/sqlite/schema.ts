import { randomBytes } from 'node:crypto';
import type { ColumnType } from '../../../job/targets/column';
import type { JoinRole, NewTable, Schema } from '../dialect';
import type { TypedColumn } from '../table';
import type { Connection } from './connection';
import { quote } from './syntax';

// TEXT in a type's name keeps SQLite from retyping values. INT, unlike INTEGER, keeps a key from
// becoming the rowid.
const TYPES: Record<ColumnType, string> = {
  text: 'TEXT',
  integer: 'INT',
  number: 'REAL',
  decimal: 'DECIMAL TEXT',
  bytes: 'BLOB',
  boolean: 'BOOLEAN',
  date: 'DATE TEXT',
  timestamp: 'TIMESTAMP TEXT',
  json: 'JSON TEXT',
};

const list = (names: readonly string[]): string => names.map(quote).join(', ');

/* eslint-disable @typescript-eslint/require-await -- the driver is synchronous, the interface isn't */
export class SqliteSchema implements Schema {
  readonly transactional = true;
  readonly rowNumberType = 'INTEGER';

  constructor(private readonly connection: Connection) {}

  typeOf({ name, type }: TypedColumn): string {
    if (name.toLowerCase() !== '_rowid_') return TYPES[type];
    throw new Error(
      `On SQLite a column can't be named ${name}. Declare another name, with this one as its \`from\`.`,
    );
  }

  /** A scratch table is temporary, so writing it doesn't take the file's write lock. */
  async createTable({ name, definitions, scratch }: NewTable): Promise<void> {
    this.connection.exec(
      `CREATE ${scratch ? 'TEMP ' : ''}TABLE ${quote(name)}
       (${definitions.join(', ')}, CONSTRAINT freshet_table CHECK (1))`,
    );
  }

  async createIndex(name: string, table: string, columns: readonly string[]): Promise<void> {
    this.connection.exec(
      `CREATE INDEX IF NOT EXISTS ${name} ON ${quote(table)} (${list(columns)})`,
    );
  }

  /** SQLite can't add a primary key to a table, so the key is a unique index. */
  async promote(
    stage: string,
    table: string,
    key: readonly string[],
    drop: string[],
  ): Promise<void> {
    const { connection } = this;
    // Otherwise any view of the application's that names a missing table would fail the rename.
    connection.exec('PRAGMA legacy_alter_table = ON');
    for (const name of drop) connection.exec(`ALTER TABLE ${quote(stage)} DROP COLUMN ${name}`);
    const index = `freshet_key_${randomBytes(6).toString('hex')}`;
    connection.exec(
      `CREATE UNIQUE INDEX ${index} ON ${quote(stage)} (${list(key)});
       ALTER TABLE ${quote(stage)} RENAME TO ${quote(table)}`,
    );
  }

  /** For a stage it builds an index of its own, outside the file, for each join that needs one. */
  async prepareJoins(table: string, key: readonly string[], role: JoinRole): Promise<void> {
    if (role === 'empty plan') await this.createIndex(`${table}_key`, table, key);
  }
}
