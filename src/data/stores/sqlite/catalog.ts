import type { ColumnType } from '../../../job/targets/column';
import type { Catalog } from '../dialect';
import type { ForeignKey, TableShape } from '../table';
import type { Connection } from './connection';
import { foreignKeys } from './foreign-keys';
import { quote } from './syntax';

/** Tables of format 1 have a constraint named `freshet_key`, and later ones `freshet_table`. */
const OUR_MARK = /CONSTRAINT freshet_(table|key) /;

const ALL_SCHEMAS = '(SELECT * FROM sqlite_temp_schema UNION ALL SELECT * FROM sqlite_schema)';

const NEAREST_TYPES: [RegExp, ColumnType][] = [
  [/JSON/i, 'json'],
  [/BOOL/i, 'boolean'],
  [/TIMESTAMP|DATETIME/i, 'timestamp'],
  [/DATE/i, 'date'],
  [/INT/i, 'integer'],
  [/REAL|FLOA|DOUB/i, 'number'],
  [/NUM|DEC/i, 'decimal'],
  [/BLOB|BINARY|BYTEA/i, 'bytes'],
];

type ColumnRow = [
  name: string,
  declared: string,
  placeInKey: number,
  notNull: number,
  defaultSql: string | null,
  hidden: number,
];

type IndexPart = [index: string, origin: string, column: string | null, collation: string];

const BINARY = quote('BINARY');

/**
 * How the unique indexes tell a column's values apart. One that has no other column decides. Where
 * they disagree, bytes do, which never makes one key of two.
 */
function keyCollationOf(column: string, indexed: readonly IndexPart[]): string | undefined {
  const parts = indexed.filter((part) => part[2] === column);
  const alone = parts.filter(([index]) => indexed.filter(([name]) => name === index).length === 1);
  const collations = new Set(
    (alone.length > 0 ? alone : parts).map((part) => quote(part[3].toUpperCase())),
  );
  return collations.size > 1 ? BINARY : [...collations][0];
}

/* eslint-disable @typescript-eslint/require-await -- the driver is synchronous, the interface isn't */
export class SqliteCatalog implements Catalog {
  constructor(private readonly connection: Connection) {}

  async describe(table: string): Promise<TableShape | undefined> {
    const { connection } = this;
    const objects = connection.all<[string, string, string]>(
      `SELECT type, name, sql FROM ${ALL_SCHEMAS} WHERE tbl_name = ? COLLATE NOCASE`,
      [table],
    );
    const [, name, definition] = objects.find(([type]) => type === 'table') ?? [];
    if (name === undefined || definition === undefined) return undefined;
    const columns = connection.all<ColumnRow>(
      'SELECT name, type, pk, "notnull", dflt_value, hidden FROM pragma_table_xinfo(?)',
      [table],
    );
    const indexed = connection.all<IndexPart>(
      `SELECT i.name, i.origin, c.name, c.coll FROM pragma_index_list(?) i, pragma_index_xinfo(i.name) c
       WHERE i."unique" AND NOT i.partial AND c.key ORDER BY i.seq DESC, c.seqno`,
      [table],
    );
    const primaryKey = columns.filter((column) => column[2] > 0).sort((a, b) => a[2] - b[2]);
    const others = [
      ...new Set(indexed.flatMap(([index, origin]) => (origin === 'pk' ? [] : index))),
    ]
      .map((index) => indexed.filter((part) => part[0] === index).map((part) => part[2]))
      .filter((names) => names.every((part) => part !== null));
    // OR FAIL spares each statement its undo journal, and overrules a table that would replace or
    // drop rows in silence. But it would overrule the statements in a trigger too.
    const hasTriggers = objects.some(([type]) => type === 'trigger');
    return {
      name,
      ours: OUR_MARK.test(definition),
      onConflict: !hasTriggers || /ON\s+CONFLICT/i.test(definition) ? 'OR FAIL' : '',
      uniqueKeys: [primaryKey.map(([part]) => part), ...others].filter(({ length }) => length > 0),
      columns: columns.map(([column, declared, , notNull, defaultSql, hidden]) => {
        // A key that the table holds equal to another, as under NOCASE, is the same key.
        const collation = keyCollationOf(column, indexed);
        // Outside a STRICT table, ANY would mean numbers.
        const copyType = declared.replace(/^ANY$/i, 'BLOB');
        const foldsKeys = collation !== undefined && collation !== BINARY;
        return {
          name: column,
          type: NEAREST_TYPES.find(([pattern]) => pattern.test(declared))?.[1] ?? 'text',
          copyType: foldsKeys ? `${copyType} COLLATE ${collation}` : copyType,
          collation,
          foldsKeys,
          notNull: notNull === 1,
          generated: hidden > 0,
          loose: false,
          defaultSql: `(${defaultSql ?? 'NULL'})`,
        };
      }),
    };
  }

  async foreignKeys(table: string, side: 'child' | 'parent'): Promise<ForeignKey[]> {
    return foreignKeys(this.connection, table, side);
  }

  async hasTriggers(table: string): Promise<boolean> {
    const sql = `SELECT 1 FROM ${ALL_SCHEMAS} WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE`;
    return this.connection.all(sql, [table]).length > 0;
  }

  async tablesStartingWith(prefix: string): Promise<string[]> {
    const sql = `SELECT name FROM ${ALL_SCHEMAS} WHERE type = 'table' AND name >= ? AND name < ?`;
    return this.connection.all<[string]>(sql, [prefix, `${prefix}~`]).map(([name]) => name);
  }
}
