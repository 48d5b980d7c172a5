import type { StoredValue } from '../../columns/value';
import { backquoted as quote } from '../../drivers/mysql';
import type { Catalog } from '../dialect';
import { OUR_COMMENT } from '../server/columns';
import type { ForeignKey, TableShape } from '../table';
import { CATALOG_COLUMNS, columnOf } from './columns';
import type { MysqlSession } from './session';
import { literal } from './syntax';

/** A grant names its databases by a pattern, as LIKE takes it. */
const MAY_MAKE_TRIGGERS = /(?:ALL PRIVILEGES|TRIGGER).* ON (?:\*|`([^`]+)`)\.\* /;

export class MysqlCatalog implements Catalog {
  constructor(private readonly session: MysqlSession) {}

  async describe(table: string): Promise<TableShape | undefined> {
    const about = (view: string, columns: string, order = ''): Promise<StoredValue[][]> =>
      this.session.select(
        `SELECT ${columns} FROM information_schema.${view}
         WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = ${literal(table, 'text')} ${order}`,
      );
    const [found] = await about('TABLES', 'TABLE_COMMENT, ENGINE');
    if (!found) return undefined;
    const [comment, engine] = found.map(String) as [string, string];
    const columns = await about('COLUMNS', CATALOG_COLUMNS, 'ORDER BY ORDINAL_POSITION');
    const indexed = await about(
      'STATISTICS',
      "INDEX_NAME, COLUMN_NAME, SUB_PART IS NULL AND INDEX_TYPE = 'BTREE'",
      'AND NON_UNIQUE = 0 ORDER BY SEQ_IN_INDEX',
    );
    return {
      name: table,
      ours: comment.startsWith(OUR_COMMENT),
      columns: columns.map(columnOf),
      uniqueKeys: uniqueKeysOf(indexed),
      unfit: /^(MyISAM|Aria|MEMORY|CSV|ARCHIVE|MRG_MyISAM|BLACKHOLE)$/i.test(engine)
        ? `uses the engine ${engine}, which can't undo a write. Convert it with ALTER TABLE … ENGINE = InnoDB`
        : undefined,
    };
  }

  // For a parent, MariaDB opens every table of every database: ask only when rows are to go.
  async foreignKeys(table: string, side: 'child' | 'parent'): Promise<ForeignKey[]> {
    const [own, other] = side === 'child' ? ['', 'REFERENCED_'] : ['REFERENCED_', ''];
    const rows = await this.session.select(
      `SELECT ${other}TABLE_SCHEMA, ${other}TABLE_NAME, CONSTRAINT_NAME, COLUMN_NAME,
         REFERENCED_COLUMN_NAME, ${other}TABLE_SCHEMA = DATABASE()
       FROM information_schema.KEY_COLUMN_USAGE
       WHERE ${own}TABLE_SCHEMA = DATABASE() AND ${own}TABLE_NAME = ${literal(table, 'text')}
       AND REFERENCED_TABLE_NAME IS NOT NULL ORDER BY CONSTRAINT_NAME, ORDINAL_POSITION`,
    );
    const keys = new Map<string, ForeignKey>();
    for (const row of rows) {
      const [schema = '', name = '', constraint, child = '', parent = '', isLocal] =
        row.map(String);
      const sql = `${quote(schema)}.${quote(name)}`;
      const key = keys.get(`${sql}.${constraint}`) ?? {
        other: { name, sql },
        toItself: isLocal === '1' && name === table,
        pairs: [],
        // The rule is in another view, as slow. It matters only where the table can't be read.
        cascades: true,
        readable: await this.session.select(`SELECT 1 FROM ${sql} LIMIT 0`).then(
          () => true,
          () => false,
        ),
      };
      key.pairs.push([child, parent]);
      keys.set(`${sql}.${constraint}`, key);
    }
    return [...keys.values()];
  }

  /** They are listed only for a user who may make them. */
  async hasTriggers(table: string): Promise<boolean> {
    const listed = await this.session.select(
      `SELECT 1 FROM information_schema.TRIGGERS
       WHERE EVENT_OBJECT_SCHEMA = DATABASE() AND EVENT_OBJECT_TABLE = ${literal(table, 'text')}`,
    );
    if (listed.length > 0) return true;
    for (const [grant] of await this.session.select('SHOW GRANTS')) {
      const [isGiven, databases = '%'] = MAY_MAKE_TRIGGERS.exec(String(grant)) ?? [];
      if (!isGiven) continue;
      const matches = `SELECT 1 FROM DUAL WHERE DATABASE() LIKE ${literal(databases, 'text')}`;
      if ((await this.session.select(matches)).length > 0) return false;
    }
    return true;
  }

  async tablesStartingWith(prefix: string): Promise<string[]> {
    const pattern = literal(`${prefix.replace(/[\\_%]/g, '\\$&')}%`, 'text');
    return (await this.session.select(`SHOW TABLES LIKE ${pattern}`)).map(([name]) => String(name));
  }
}

/** Leaves out indexes on prefixes, expressions or hashes. */
function uniqueKeysOf(parts: StoredValue[][]): string[][] {
  const indexes = [...new Set(parts.map(([index]) => index))];
  return indexes
    .map((index) => parts.filter(([name]) => name === index))
    .filter((own) => own.every(([, column, whole]) => column !== null && Number(whole) === 1))
    .map((own) => own.map(([, column]) => String(column)));
}
