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

  /**
   * SQLite can't change a column's type, and dropping the table for a new one would cascade into the
   * application's. So the type is edited in the table's definition, and the values are written again.
   */
  async widenColumn(table: string, column: TypedColumn): Promise<void> {
    const { connection } = this;
    const objects = connection.all<[type: string, name: string, sql: string]>(
      'SELECT type, name, sql FROM sqlite_schema WHERE tbl_name = ? COLLATE NOCASE',
      [table],
    );
    const [, name, definition] = objects.find(([type]) => type === 'table')!;
    const quoted = quote(column.name);
    const at = definition.indexOf(`${quoted} ${TYPES.integer}`) + quoted.length + 1;
    if (at === quoted.length) throw new Error(`Freshet didn't make the column ${column.name}`);
    const rest = definition.slice(at).replace(/^\w+/, this.typeOf(column));
    // No row changes for the application, so its triggers are not told.
    const triggers = objects.filter(([type]) => type === 'trigger');
    for (const [, trigger] of triggers) connection.exec(`DROP TRIGGER ${quote(trigger)}`);
    connection.redefine(name, definition.slice(0, at) + rest);
    if (column.type !== 'number')
      connection.exec(`UPDATE ${quote(name)} SET ${quoted} = CAST(${quoted} AS TEXT)`);
    for (const [, , sql] of triggers) connection.exec(sql);
  }

  /** For a stage it builds an index of its own, outside the file, for each join that needs one. */
  async prepareJoins(table: string, key: readonly string[], role: JoinRole): Promise<void> {
    if (role === 'empty plan') await this.createIndex(`${table}_key`, table, key);
  }
}
