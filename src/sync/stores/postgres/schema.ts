import type { ColumnType } from '../../../job/targets/column';
import { codeOf } from '../../../support/errors';
import { OUR_COMMENT, type Schema, type ServerTable } from '../server/dialect';
import { FORMAT } from '../format';
import type { TypedColumn } from '../table';
import { columnOf, type CatalogColumn } from './columns';
import { literal, quote, type PostgresSession } from './session';

const TYPES: Record<ColumnType, string> = {
  text: 'text',
  integer: 'bigint',
  number: 'double precision',
  boolean: 'boolean',
  date: 'date',
  timestamp: 'timestamptz',
  json: 'jsonb',
};

// IF NOT EXISTS doesn't cover a table that is being created at the same moment.
const ALREADY_THERE = ['23505', '42P07', '42710'];

const DESCRIBE = `SELECT json_build_object(
  'ours', coalesce(starts_with(obj_description(c.oid, 'pg_class'), '${OUR_COMMENT}'), false),
  'plain', NOT (c.relrowsecurity OR c.relhasrules OR c.relhastriggers),
  'columns', (
    SELECT coalesce(json_agg(json_build_object(
      'name', a.attname, 'type', b.typname, 'modifier', m.modifier,
      'typeName', format_type(b.oid, m.modifier), 'baseType', format_type(b.oid, -1),
      'collation', nullif(a.attcollation, 0)::regcollation::text
    ) ORDER BY a.attnum), '[]')
    FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
    JOIN pg_type b ON b.oid = coalesce(nullif(t.typbasetype, 0), t.oid),
    LATERAL (SELECT CASE t.typtype WHEN 'd' THEN t.typtypmod ELSE a.atttypmod END) m (modifier)
    WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped),
  'uniqueKeys', (
    SELECT coalesce(json_agg((
      SELECT json_agg(a.attname ORDER BY k.position)
      FROM unnest(i.indkey) WITH ORDINALITY k (attnum, position)
      JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = k.attnum
      WHERE k.position <= i.indnkeyatts) ORDER BY i.indexrelid), '[]')
    FROM pg_index i WHERE i.indrelid = c.oid AND i.indisunique AND i.indisvalid
      AND i.indpred IS NULL AND i.indexprs IS NULL),
  'cascadesTo', (
    SELECT coalesce(json_agg(DISTINCT r.relname), '[]')
    FROM pg_constraint f JOIN pg_class r ON r.oid = f.conrelid
    WHERE f.confrelid = c.oid AND f.confdeltype IN ('c', 'n', 'd'))
) FROM pg_class c WHERE c.oid = to_regclass($1)`;

export class PostgresSchema implements Schema {
  constructor(private readonly session: PostgresSession) {}

  async describe(table: string): Promise<ServerTable | undefined> {
    const [row] = (await this.session.send(DESCRIBE, [quote(table)])).rows;
    if (!row) return undefined;
    const found = JSON.parse(String(row[0])) as ServerTable & { columns: CatalogColumn[] };
    const columns = (found.columns as CatalogColumn[]).map(columnOf);
    return { ...found, columns, plain: found.ours && found.plain };
  }

  async createOwnTables(): Promise<void> {
    await this.create(`CREATE TABLE freshet_format (version integer PRIMARY KEY);
      INSERT INTO freshet_format VALUES (${FORMAT})`);
    await this.create(
      `CREATE TABLE freshet_fences (
         job text PRIMARY KEY, fence bigint NOT NULL, pass bigint NOT NULL, state text)`,
    );
  }

  createTable(
    table: string,
    columns: readonly TypedColumn[],
    key: readonly string[],
  ): Promise<void> {
    // Keys sort by their bytes, as on the other stores. That is also the fastest.
    const definitions = columns.map(({ name, type }) => {
      const collation = type === 'text' && key.includes(name) ? ' COLLATE "C"' : '';
      return `${quote(name)} ${TYPES[type]}${collation}`;
    });
    return this.create(
      `CREATE TABLE ${quote(table)} (${definitions.join(', ')}, PRIMARY KEY (${key.map(quote).join(', ')}));
       COMMENT ON TABLE ${quote(table)} IS '${OUR_COMMENT}'`,
    );
  }

  async addColumn(table: string, { name, type }: TypedColumn): Promise<void> {
    await this.session.run(
      `ALTER TABLE ${quote(table)} ADD COLUMN IF NOT EXISTS ${quote(name)} ${TYPES[type]}`,
    );
  }

  async createKeyTable(table: string, definitions: readonly string[]): Promise<void> {
    await this.session.run(`CREATE TABLE IF NOT EXISTS ${table} (${definitions.join(', ')})`);
  }

  async tablesStartingWith(prefix: string): Promise<string[]> {
    const { rows } = await this.session.send(
      `SELECT relname FROM pg_class WHERE relkind = 'r' AND relname >= ${literal(prefix)}
       AND relname < ${literal(`${prefix}~`)} AND pg_table_is_visible(oid)`,
    );
    return rows.map(([name]) => String(name));
  }

  /** Statements that are sent together make one transaction. */
  private async create(statements: string): Promise<void> {
    await this.session.run(statements).catch((error: unknown) => {
      if (!ALREADY_THERE.includes(codeOf(error) ?? '')) throw error;
    });
  }
}
