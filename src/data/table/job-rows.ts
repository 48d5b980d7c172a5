// Which of a table's rows are one job's: those in its scope, with a whole key, that are not marked as
// missing. Runs and readers share this one definition.
import type { TableDescription } from '../../job/description';
import { and, FALSE, not, parameter, ROW, sql, type Alias, type Sql } from '../sql';
import type { StoreReader } from '../stores/store';
import type { StoreColumn, TableShape } from '../stores/table';
import { findColumn, fixedColumns } from './fixed-columns';

/** A column of `scope` or `missing`, with its value. */
export interface FixedValue {
  column: StoreColumn;
  value: Sql | null;
}

export class JobRows {
  constructor(
    readonly store: StoreReader,
    private readonly told: Record<'scope' | 'missing', FixedValue[]> & { key: StoreColumn[] },
  ) {}

  /** For `sought`, see `Syntax.inScope`. */
  inScope(row: Alias = ROW, sought?: Sql): Sql {
    const { store } = this;
    return and(
      this.told.scope.map(({ column, value }) => {
        const held = row.dot(store.name(column.name));
        return value ? store.syntax.inScope(held, value, column, sought) : sql`${held} IS NULL`;
      }),
    );
  }

  /** Never null: the row is marked as gone from the source. */
  isMarked(row: Alias = ROW): Sql {
    const marks = this.told.missing.map(({ column, value }) => {
      const held = row.dot(this.store.name(column.name));
      return value ? sql`${held} = ${value}` : sql`${held} IS NULL`;
    });
    return marks.length > 0 ? sql`((${and(marks)}) IS TRUE)` : FALSE;
  }

  /** The row is one of the job's. */
  isLive(row: Alias = ROW): Sql {
    return and([this.inScope(row), ...this.liveInScope(row)]);
  }

  /** What `isLive` asks besides the scope. */
  liveInScope(row: Alias = ROW): Sql[] {
    const keyed = this.told.key
      .filter(({ notNull }) => !notNull)
      .map(({ name }) => sql`${row.dot(this.store.name(name))} IS NOT NULL`);
    return [...keyed, not(this.isMarked(row))];
  }
}

/** For a reader, who knows the job only by its description: the row is one of the job's. */
export function isRowOf(
  store: StoreReader,
  table: Pick<TableDescription, 'scope' | 'missing' | 'key'>,
  { columns }: TableShape,
  row: Alias = ROW,
): Sql {
  // Undefined while the table lacks a column: the job may have been edited, and not yet run.
  const fixed = (values: TableDescription['missing']): FixedValue[] | undefined => {
    const all = fixedColumns(values, columns).map(({ name, type, value }) => ({
      column: findColumn(columns, name)!,
      value: value === null ? null : parameter(value, type),
    }));
    return all.every(({ column }) => column) ? all : undefined;
  };
  const [scope, missing = []] = [fixed(table.scope), fixed(table.missing)];
  const key = table.key.flatMap((name) => findColumn(columns, name) ?? []);
  return scope ? new JobRows(store, { scope, missing, key }).isLive(row) : FALSE;
}
