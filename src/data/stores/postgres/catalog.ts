import { list, ROW, sql } from '../../sql';
import type { Catalog } from '../dialect';
import { OUR_COMMENT } from '../server/columns';
import type { ForeignKey, TableShape } from '../table';
import { columnOf, type CatalogColumn } from './columns';
import type { PostgresSession } from './session';
import { quote } from './syntax';

const DESCRIBE = `SELECT json_build_object(
  'name', c.relname,
  'ours', coalesce(starts_with(obj_description(c.oid, 'pg_class'), '${OUR_COMMENT}'), false),
  'columns', (
    SELECT coalesce(json_agg(json_build_object(
      'name', a.attname, 'type', b.typname, 'modifier', m.modifier,
      'element', (SELECT typname FROM pg_type WHERE oid = b.typelem AND b.typcategory = 'A'),
      'typeName', format_type(b.oid, m.modifier), 'baseType', format_type(b.oid, -1),
      'collation', nullif(a.attcollation, 0)::regcollation::text,
      'notNull', a.attnotnull, 'generated', a.attgenerated <> '',
      'loose', b.typname = 'citext' OR EXISTS (
        SELECT FROM pg_collation WHERE oid = a.attcollation AND NOT collisdeterministic)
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
      AND i.indpred IS NULL AND i.indexprs IS NULL)
) FROM pg_class c WHERE c.oid = to_regclass($1)`;

/** Of the table in `$1`: itself, and its partitions and heirs at any depth. */
const FAMILY = `WITH RECURSIVE family (id) AS (
  SELECT to_regclass($1)::oid UNION SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = id)`;

// `own` are the tables whose keys count. A partition inherits its table's, and those copies are left out.
const foreignKeys = (
  side: string,
  other: string,
  own: string,
): string => `${FAMILY} SELECT json_build_object(
  'other', json_build_object('name', o.relname, 'sql', o.oid::regclass::text),
  'toItself', f.conrelid = f.confrelid AND f.conrelid = to_regclass($1),
  'partitions', CASE WHEN f.${side} <> to_regclass($1) THEN (
    SELECT json_agg(id::bigint) FROM (SELECT f.${side} UNION SELECT relid FROM pg_partition_tree(f.${side})) t (id)) END,
  'cascades', f.confdeltype IN ('c', 'n', 'd'),
  'readable', has_schema_privilege(o.relnamespace, 'USAGE') AND has_table_privilege(o.oid, 'SELECT')
    AND NOT row_security_active(o.oid),
  'pairs', (
    SELECT json_agg(json_build_array(c.attname, p.attname))
    FROM unnest(f.conkey, f.confkey) k (child, parent)
    JOIN pg_attribute c ON c.attrelid = f.conrelid AND c.attnum = k.child
    JOIN pg_attribute p ON p.attrelid = f.confrelid AND p.attnum = k.parent)
) FROM pg_constraint f JOIN pg_class o ON o.oid = f.${other}
  WHERE f.contype = 'f' AND f.${side} IN (${own})
  AND NOT EXISTS (SELECT FROM pg_constraint u WHERE u.oid = f.conparentid AND u.${side} IN (${own}))
  ORDER BY f.oid`;

export class PostgresCatalog implements Catalog {
  constructor(private readonly session: PostgresSession) {}

  async describe(table: string): Promise<TableShape | undefined> {
    type Described = Omit<TableShape, 'columns'> & { columns: CatalogColumn[] };
    const [found] = await this.objects<Described>(DESCRIBE, table);
    return found && { ...found, columns: found.columns.map(columnOf) };
  }

  async foreignKeys(table: string, side: 'child' | 'parent'): Promise<ForeignKey[]> {
    // A delete from the table reaches its partitions, and so cascades along the keys that refer to those.
    const query =
      side === 'child'
        ? foreignKeys('conrelid', 'confrelid', 'to_regclass($1)')
        : foreignKeys('confrelid', 'conrelid', 'SELECT id FROM family');
    const keys = await this.objects<ForeignKey & { partitions: number[] | null }>(query, table);
    return keys.map(({ partitions, ...key }) =>
      partitions
        ? { ...key, inPartition: sql`${ROW}.tableoid::bigint IN (${list(partitions)})` }
        : key,
    );
  }

  async hasTriggers(table: string): Promise<boolean> {
    const [found] = await this.objects<boolean>(
      `${FAMILY} SELECT to_json(EXISTS (SELECT FROM pg_trigger JOIN family ON tgrelid = id WHERE NOT tgisinternal))`,
      table,
    );
    return found!;
  }

  async tablesStartingWith(prefix: string): Promise<string[]> {
    const { rows } = await this.session.send(
      `SELECT relname FROM pg_class WHERE relkind = 'r' AND relname >= $1 AND relname < $2
       AND pg_table_is_visible(oid)`,
      [prefix, `${prefix}~`],
    );
    return rows.map(([name]) => String(name));
  }

  private async objects<T>(query: string, table: string): Promise<T[]> {
    const { rows } = await this.session.send(query, [quote(table)]);
    return rows.map(([json]) => JSON.parse(String(json)) as T);
  }
}
