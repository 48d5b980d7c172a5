import type { ColumnType } from '../../../job/targets/column';
import { backquoted as quote } from '../../drivers/mysql';
import { OUR_COMMENT, type Cell, type Schema, type ServerTable } from '../server/dialect';
import { FORMAT } from '../format';
import type { TypedColumn } from '../table';
import { CATALOG_COLUMNS, columnOf, JSON_COMMENT } from './columns';
import { errnoOf, literal, MysqlSession } from './session';

const TYPES: Record<ColumnType, string> = {
  text: 'LONGTEXT',
  integer: 'BIGINT',
  number: 'DOUBLE',
  boolean: 'TINYINT(1)',
  date: 'DATE',
  timestamp: 'DATETIME(3)',
  json: 'LONGTEXT',
};

// What InnoDB indexes. Each character takes four, and no other type more than eight.
const KEY_BYTES = 3072;
const DUPLICATE_COLUMN = 1060;

function definitionOf({ name, type }: TypedColumn, sqlType = TYPES[type]): string {
  return `${quote(name)} ${sqlType}${type === 'json' ? ` COMMENT '${JSON_COMMENT}'` : ''}`;
}

export class MysqlSchema implements Schema {
  constructor(
    private readonly session: MysqlSession,
    private readonly readOnly: boolean,
  ) {}

  async describe(table: string): Promise<ServerTable | undefined> {
    const about = (view: string, columns: string, order = ''): Promise<Cell[][]> =>
      this.session.select(
        `SELECT ${columns} FROM information_schema.${view}
         WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = ${literal(table, 'text')} ${order}`,
      );
    const [found] = await about('TABLES', 'TABLE_COMMENT, ENGINE');
    if (!found) return undefined;
    const [comment, engine] = found.map(String) as [string, string];
    const columns = await about(
      'COLUMNS',
      `${CATALOG_COLUMNS}, EXTRA`,
      'ORDER BY ORDINAL_POSITION',
    );
    const indexed = await about(
      'STATISTICS',
      "INDEX_NAME, COLUMN_NAME, SUB_PART IS NULL AND INDEX_TYPE = 'BTREE'",
      'AND NON_UNIQUE = 0 ORDER BY SEQ_IN_INDEX',
    );
    const ours = comment.startsWith(OUR_COMMENT);
    return {
      ours,
      plain: ours && !columns.some((row) => String(row.at(-1)).includes('auto_increment')),
      columns: columns.map(columnOf),
      uniqueKeys: uniqueKeysOf(indexed),
      // To answer, MariaDB opens every table of every database, and a reader deletes nothing.
      cascadesTo: this.readOnly ? [] : await this.cascadesFrom(table),
      unfit: /^(MyISAM|Aria|MEMORY|CSV|ARCHIVE|MRG_MyISAM|BLACKHOLE)$/i.test(engine)
        ? `uses the engine ${engine}, which can't undo a write. Convert it with ALTER TABLE … ENGINE = InnoDB`
        : undefined,
    };
  }

  async createOwnTables(): Promise<void> {
    await this.session.run(this.creation('freshet_format', ['version INT PRIMARY KEY']));
    await this.session.run(`INSERT IGNORE INTO freshet_format VALUES (${FORMAT})`);
    const columns = 'job VARCHAR(255) PRIMARY KEY, fence BIGINT NOT NULL, pass BIGINT NOT NULL';
    await this.session.run(this.creation('freshet_fences', [columns, 'state LONGTEXT']));
  }

  async createTable(
    table: string,
    columns: readonly TypedColumn[],
    key: readonly string[],
  ): Promise<void> {
    // A key on the first characters alone would merge rows, so its text columns share what there is.
    const texts = columns.filter(
      ({ name, type }) => key.includes(name) && TYPES[type] === 'LONGTEXT',
    );
    const length = Math.floor((KEY_BYTES - 8 * (key.length - texts.length)) / 4 / texts.length);
    const definitions = columns.map((column) =>
      definitionOf(column, texts.includes(column) ? `VARCHAR(${length})` : undefined),
    );
    const primary = `PRIMARY KEY (${key.map(quote).join(', ')})`;
    await this.session.run(
      `${this.creation(table, [...definitions, primary])} COMMENT '${OUR_COMMENT}'`,
    );
  }

  async addColumn(table: string, column: TypedColumn): Promise<void> {
    await this.session
      .run(`ALTER TABLE ${quote(table)} ADD COLUMN ${definitionOf(column)}`)
      .catch((error: unknown) => {
        if (errnoOf(error) !== DUPLICATE_COLUMN) throw error;
      });
  }

  /** On a connection of its own, since it would commit the transaction of this one. */
  async createKeyTable(table: string, definitions: readonly string[]): Promise<void> {
    if ((await this.tablesStartingWith(table)).includes(table)) return;
    const aside = new MysqlSession(this.session.address);
    await aside.reconnect();
    await aside.run(this.creation(table, definitions)).finally(() => aside.close());
  }

  async tablesStartingWith(prefix: string): Promise<string[]> {
    const pattern = literal(`${prefix.replaceAll('_', '\\_')}%`, 'text');
    return (await this.session.select(`SHOW TABLES LIKE ${pattern}`)).map(([name]) => String(name));
  }

  private creation(table: string, definitions: readonly string[]): string {
    return `CREATE TABLE IF NOT EXISTS ${quote(table)} (${definitions.join(', ')})
      ENGINE InnoDB ROW_FORMAT DYNAMIC CHARACTER SET utf8mb4 COLLATE ${this.session.collation}`;
  }

  private async cascadesFrom(table: string): Promise<string[]> {
    const rows = await this.session.select(
      `SELECT DISTINCT TABLE_NAME FROM information_schema.REFERENTIAL_CONSTRAINTS
       WHERE UNIQUE_CONSTRAINT_SCHEMA = DATABASE() AND REFERENCED_TABLE_NAME = ${literal(table, 'text')}
       AND DELETE_RULE IN ('CASCADE', 'SET NULL', 'SET DEFAULT')`,
    );
    return rows.map(([name]) => String(name));
  }
}

/** Leaves out indexes on prefixes, expressions or hashes. */
function uniqueKeysOf(parts: Cell[][]): string[][] {
  const indexes = [...new Set(parts.map(([index]) => index))];
  return indexes
    .map((index) => parts.filter(([name]) => name === index))
    .filter((own) => own.every(([, column, whole]) => column !== null && Number(whole) === 1))
    .map((own) => own.map(([, column]) => String(column)));
}
