import type { ColumnType } from '../../../job/targets/column';
import type { StoredValue } from '../../columns/value';
import type { Bulk, Destination } from '../dialect';
import type { FittedRow, StoredRow } from '../table';
import { fitRows } from './affinity';
import type { Connection } from './connection';
import { literal, quote } from './syntax';

// A call into the driver costs more than a row does, so rows share a statement.
const PARAMETERS_A_STATEMENT = 1000;

/** The driver binds every number as a float, which a text column would keep as `5.0`. */
const parameter = (type: ColumnType): string =>
  type === 'integer' || type === 'boolean'
    ? 'CAST(? AS INTEGER)'
    : type === 'bytes'
      ? 'unhex(?)'
      : '?';

/* eslint-disable @typescript-eslint/require-await -- the driver is synchronous, the interface isn't */
export class SqliteBulk implements Bulk {
  constructor(private readonly connection: Connection) {}

  async fit(into: Destination, rows: readonly StoredRow[]): Promise<readonly FittedRow[]> {
    return fitRows(into, rows);
  }

  /** A stage's rows are numbered by their rowids, which SQLite gives out in order. */
  async append(into: Destination, rows: readonly StoredRow[]): Promise<void> {
    const width = into.columns.length;
    const groupSize = Math.ceil(PARAMETERS_A_STATEMENT / width);
    const statements: string[] = [];
    const values: StoredValue[] = [];
    for (let start = 0; start < rows.length; start += groupSize) {
      const end = Math.min(start + groupSize, rows.length);
      let filled = 0;
      for (let index = start; index < end; index++) {
        const row = rows[index]!;
        for (let at = 0; at < width; at++) values[filled++] = row[at]!;
      }
      values.length = filled;
      this.connection.all((statements[end - start] ??= insertion(into, end - start)), values);
    }
  }
}

function insertion(into: Destination, rows: number): string {
  const { table, columns, declared, constants = [], replaceBy } = into;
  const names = [...columns, ...constants.map(({ column }) => column)].map(({ name }) =>
    quote(name),
  );
  const tuple = `(${[...declared.map(parameter), ...constants.map(({ value }) => literal(value))].join(', ')})`;
  const replaced = names.filter((_, at) => replaceBy && !replaceBy.includes(at));
  const tail = replaceBy
    ? `ON CONFLICT DO UPDATE SET ${replaced.map((name) => `${name} = excluded.${name}`).join(', ')}`
    : '';
  // OR FAIL spares each statement its undo journal. The caller's savepoint undoes a failure.
  return `INSERT OR FAIL INTO ${quote(table)} (${names.join(', ')})
    VALUES ${Array<string>(rows).fill(tuple).join(', ')} ${tail}`;
}
