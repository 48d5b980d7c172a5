import { InvalidValue } from '../../columns/value';
import {
  RefusedRow,
  type Bulk,
  type Cell,
  type Columns,
  type RowsOf,
  type ServerColumn,
} from '../server/dialect';
import { allOf, withSavepoint } from '../server/sql';
import { tabSeparated } from '../server/tab-separated';
import type { StoredRow } from '../table';
import { arrayText } from './array-text';
import { refusalOf } from './refusal';
import { literal, quote, type PostgresSession } from './session';

const names = (columns: readonly ServerColumn[]): string =>
  columns.map(({ name }) => quote(name)).join(', ');

/** Rows from one array a column, with columns named `freshet_0` and so on. */
function unnested(
  columns: readonly ServerColumn[],
  array = (index: number): string => `$${index + 1}`,
): string {
  // Through text where the type may itself be an array.
  const arrays = columns.map(({ capacity, baseType }, index) =>
    capacity.kind === 'other' ? `${array(index)}::text[]` : `${array(index)}::${baseType}[]`,
  );
  const aliases = columns.map((_, index) => `freshet_${index}`);
  return `unnest(${arrays.join(', ')}) freshet_rows (${aliases.join(', ')})`;
}

const valueAt = ({ baseType }: ServerColumn, index: number): string =>
  `freshet_${index}::${baseType}`;

const arraysOf = (columns: readonly unknown[], rows: readonly StoredRow[]): string[] =>
  columns.map((_, index) => arrayText(rows, index));

function spelled({ name, baseType }: ServerColumn): string {
  if (baseType === 'boolean') return `${quote(name)}::int::text`;
  if (baseType !== 'timestamp with time zone') return `${quote(name)}::text`;
  const micros = `to_char(${quote(name)} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"')`;
  return `replace(${micros}, '000Z', 'Z')`;
}

export class PostgresBulk implements Bulk {
  constructor(private readonly session: PostgresSession) {}

  async find(of: RowsOf, keys: readonly StoredRow[], expression?: string): Promise<Cell[][]> {
    const { table, columns, key, where } = of;
    const keyColumns = key.map((position) => columns[position]!);
    const sameKey = keyColumns.map(
      (column, at) => `${quote(column.name)} = ${valueAt(column, at)}`,
    );
    const selected = columns.map(
      ({ name, capacity }) => `${quote(name)}${capacity.kind === 'other' ? '::text' : ''}`,
    );
    // LIMIT forces a look-up for each key. Left alone, the planner scans the table for each chunk.
    const { rows } = await this.session.send(
      `SELECT found.* FROM ${unnested(keyColumns)}, LATERAL (
         SELECT ${expression ?? selected.join(', ')} FROM ${quote(table)}
         WHERE ${allOf([...sameKey, ...where])} LIMIT 1) found`,
      arraysOf(key, keys),
    );
    return rows;
  }

  joined(columns: readonly ServerColumn[], lead: string, forNull: string): string {
    const parts = columns.map(
      (column) => `coalesce('${lead}' || ${spelled(column)}, '${forNull}')`,
    );
    return `array_to_string(ARRAY[${parts.join(', ')}], '')`;
  }

  async insert({ table, columns, plain }: RowsOf, rows: readonly StoredRow[]): Promise<void> {
    const into = `${quote(table)} (${names(columns)})`;
    // COPY knows neither rules nor row security.
    if (plain) return this.session.copy(`COPY ${into} FROM STDIN`, tabSeparated(rows));
    const inserted = await this.session.run(
      `INSERT INTO ${into} SELECT ${columns.map(valueAt).join(', ')} FROM ${unnested(columns)}`,
      arraysOf(columns, rows),
    );
    if (inserted < rows.length) throw new RefusedRow("The table's trigger or rule passed it over.");
  }

  async update(of: RowsOf, set: readonly number[], rows: readonly StoredRow[]): Promise<void> {
    const { table, columns, key, where } = of;
    const equation = (at: number): string =>
      `${quote(columns[at]!.name)} = ${valueAt(columns[at]!, at)}`;
    // As in `find`, by the index.
    await this.session.run('SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off');
    const updated = await this.session.run(
      `UPDATE ${quote(table)} SET ${set.map(equation).join(', ')} FROM ${unnested(columns)}
       WHERE ${allOf([...key.map(equation), ...where])}`,
      arraysOf(columns, rows),
    );
    await this.session.run(
      'SET LOCAL enable_hashjoin TO DEFAULT; SET LOCAL enable_mergejoin TO DEFAULT',
    );
    if (updated < rows.length) {
      throw new RefusedRow(
        "The row was just deleted, or the table's trigger or policy kept it as it was.",
      );
    }
  }

  insertNew(into: Columns, rows: readonly StoredRow[], fixed: [string, string][]): Promise<number> {
    const { table, columns } = into;
    return this.session.run(
      `INSERT INTO ${quote(table)} (${[names(columns), ...fixed.map(([name]) => name)].join(', ')})
       SELECT ${[...columns.map(valueAt), ...fixed.map(([, value]) => value)].join(', ')}
       FROM ${unnested(columns)} ON CONFLICT DO NOTHING`,
      arraysOf(columns, rows),
    );
  }

  among(columns: readonly ServerColumn[], keys: readonly StoredRow[]): string {
    const rows = unnested(columns, (index) => literal(arrayText(keys, index)));
    return `(${names(columns)}) IN (SELECT ${columns.map(valueAt).join(', ')} FROM ${rows})`;
  }

  orSet(_table: string, key: readonly string[], assignment: string): string {
    return `ON CONFLICT (${key.join(', ')}) DO UPDATE SET ${assignment}`;
  }

  /** Casts them on the server, by halves until each one that it refuses stands alone. */
  async fitOther(column: ServerColumn, values: string[]): Promise<(string | InvalidValue)[]> {
    const { baseType, typeName } = column;
    let casts: Cell[][] = [];
    const cast = async (): Promise<void> => {
      const sql = `SELECT v::${baseType}::text, v::${typeName}::text FROM unnest($1::text[]) v`;
      casts = (await this.session.send(sql, [values])).rows;
    };
    const refusal = await withSavepoint(this.session, cast, refusalOf);
    if (!refusal) {
      const rounded = new InvalidValue(`The column's type, ${typeName}, would round it.`);
      return casts.map(([whole, kept]) => (whole === kept ? String(kept) : rounded));
    }
    if (values.length <= 1) return [new InvalidValue(refusal.reason)];
    const first = await this.fitOther(column, values.slice(0, values.length >> 1));
    return first.concat(await this.fitOther(column, values.slice(values.length >> 1)));
  }
}
