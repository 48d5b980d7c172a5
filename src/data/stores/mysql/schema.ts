import type { ColumnType } from '../../../job/targets/column';
import { backquoted as quote } from '../../drivers/mysql';
import type { JoinRole, NewTable, Schema } from '../dialect';
import { OUR_COMMENT } from '../server/columns';
import { digest } from '../sql';
import type { TypedColumn } from '../table';
import { JSON_COMMENT } from './columns';
import type { MysqlSession } from './session';
import { literal } from './syntax';

const TYPES: Record<ColumnType, string> = {
  text: 'LONGTEXT',
  integer: 'BIGINT',
  number: 'DOUBLE',
  decimal: 'DECIMAL(65, 30)',
  bytes: 'LONGBLOB',
  boolean: 'TINYINT(1)',
  date: 'DATE',
  timestamp: 'DATETIME(3)',
  json: `LONGTEXT COMMENT '${JSON_COMMENT}'`,
};

// What InnoDB indexes. Each character takes four, a decimal 30, and no other type more than eight.
const KEY_BYTES = 3072;
const BYTES_OF: Partial<Record<ColumnType, number>> = { text: 0, bytes: 0, decimal: 30 };

// A work table is used again, perhaps with another key.
const joinIndex = (key: readonly string[]): string => `freshet_join_${digest(key, 8)}`;

const list = (names: readonly string[]): string => names.map(quote).join(', ');

export class MysqlSchema implements Schema {
  readonly transactional = false;
  readonly rowNumberType = 'BIGINT';

  constructor(private readonly session: MysqlSession) {}

  typeOf({ name, type }: TypedColumn, key: readonly TypedColumn[]): string {
    // A key on the first characters alone would merge rows, so its long columns share what there is.
    const long = key.filter((column) => BYTES_OF[column.type] === 0);
    if (!long.some((column) => column.name === name)) return TYPES[type];
    const taken = key.reduce((bytes, column) => bytes + (BYTES_OF[column.type] ?? 8), 0);
    const share = Math.floor((KEY_BYTES - taken) / long.length);
    return type === 'bytes' ? `VARBINARY(${share})` : `VARCHAR(${Math.floor(share / 4)})`;
  }

  async createTable({ name, definitions }: NewTable): Promise<void> {
    await this.session.run(
      `CREATE TABLE ${quote(name)} (${definitions.join(', ')}) ENGINE InnoDB ROW_FORMAT DYNAMIC
       CHARACTER SET utf8mb4 COLLATE ${this.session.collation} COMMENT '${OUR_COMMENT}'`,
    );
  }

  async createIndex(name: string, table: string, columns: readonly string[]): Promise<void> {
    if (await this.hasIndex(table, name)) return;
    await this.session.run(`CREATE INDEX ${name} ON ${quote(table)} (${list(columns)})`);
  }

  /** In one statement, which the server carries out whole or not at all. */
  async promote(
    stage: string,
    table: string,
    key: readonly string[],
    drop: string[],
  ): Promise<void> {
    const changes = [
      ...((await this.hasIndex(stage, joinIndex(key))) ? [`DROP INDEX ${joinIndex(key)}`] : []),
      'DROP PRIMARY KEY',
      ...drop.map((name) => `DROP COLUMN ${name}`),
      `ADD PRIMARY KEY (${list(key)})`,
      `RENAME TO ${quote(table)}`,
    ];
    await this.session.run(`ALTER TABLE ${quote(stage)} ${changes.join(', ')}`);
  }

  /** The long columns of a key share its bytes, so the others may have to make room. */
  async widenColumn(
    table: string,
    column: TypedColumn,
    key: readonly TypedColumn[],
  ): Promise<void> {
    const inKey = key.some(({ name }) => name === column.name);
    const changes = (inKey ? key : [column]).map(
      (one) => `MODIFY ${quote(one.name)} ${this.typeOf(one, key)}${inKey ? ' NOT NULL' : ''}`,
    );
    await this.session.run(`ALTER TABLE ${quote(table)} ${changes.join(', ')}`);
  }

  /** MariaDB joins only through an index. */
  async prepareJoins(table: string, key: readonly string[], role: JoinRole): Promise<void> {
    if (role === 'stage' || role === 'empty plan')
      await this.createIndex(joinIndex(key), table, key);
  }

  private async hasIndex(table: string, name: string): Promise<boolean> {
    const sql = `SHOW INDEX FROM ${quote(table)} WHERE Key_name = ${literal(name, 'text')}`;
    return (await this.session.select(sql)).length > 0;
  }
}
