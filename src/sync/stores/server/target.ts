import { InvalidValue, type StoredValue } from '../../columns/value';
import type { FixedColumn, Refusal, StoredRow, TableLayout, TypedColumn } from '../table';
import { fitterOf, type Fitter } from './fit';
import type { Cell, RowsOf, Server, ServerColumn, ServerTable } from './dialect';
import { allOf } from './sql';

/** A row in which some values may be ones that their columns can't hold. */
export type FittedRow = (StoredValue | InvalidValue)[];

export interface Constant {
  column: ServerColumn;
  value: StoredValue;
}

/** A layout, laid over the table as it really is. */
export class Target {
  readonly rows: RowsOf;
  readonly keyColumns: ServerColumn[];
  readonly scope: Constant[];
  readonly missing: Constant[];
  readonly present: Constant[];
  private readonly fitters: Fitter[];
  private readonly cellFitters: Fitter[];

  constructor(
    private readonly server: Server,
    readonly layout: TableLayout,
    private readonly table: ServerTable,
  ) {
    const columns = layout.columns.map((column) => this.columnOf(column));
    this.keyColumns = layout.key.map((position) => columns[position]!);
    this.fitters = columns.map((column, at) => fitterOf(column, layout.columns[at]!.type));
    this.cellFitters = columns.map((column) => fitterOf(column));
    this.scope = layout.scope.map((column) => this.constantOf(column));
    this.missing = layout.missing.map((column) => this.constantOf(column));
    this.present = layout.present.map((column) => this.constantOf(column));
    const where = this.scope.map((constant) => this.holds(constant));
    this.rows = { table: layout.table, columns, plain: table.plain, key: layout.key, where };
  }

  /** A condition that is never null: the row is marked as gone. Columns are led by `prefix`. */
  isMarked(prefix = ''): string {
    if (this.missing.length === 0) return '1 = 0';
    return `(${allOf(this.missing.map((constant) => this.holds(constant, prefix)))}) IS TRUE`;
  }

  holds({ column, value }: Constant, prefix = ''): string {
    const test =
      value === null ? 'IS NULL' : `= ${this.server.literal(value, column.capacity.kind)}`;
    return `${prefix}${this.server.quote(column.name)} ${test}`;
  }

  assignments(constants: readonly Constant[], forNull: 'NULL' | 'DEFAULT'): string {
    const { quote, literal } = this.server;
    const assign = ({ column, value }: Constant): string =>
      `${quote(column.name)} = ${value === null ? forNull : literal(value, column.capacity.kind)}`;
    return constants.map(assign).join(', ');
  }

  /** `positions`: the columns that the rows hold, if not all. A row that fits as it is isn't copied. */
  async fit(rows: readonly StoredRow[], positions?: readonly number[]): Promise<FittedRow[]> {
    const fitters = positions?.map((position) => this.fitters[position]!) ?? this.fitters;
    const fitted = rows.map((row) => {
      let copy: FittedRow | undefined;
      for (let index = 0; index < fitters.length; index++) {
        const value = row[index] as StoredValue;
        const kept = value === null ? null : fitters[index]!(value);
        if (kept !== value) (copy ??= [...row])[index] = kept;
      }
      return copy ?? row;
    });
    for (let index = 0; index < fitters.length; index++) {
      const column = this.rows.columns[positions?.[index] ?? index]!;
      if (column.capacity.kind !== 'other') continue;
      const texts = [...new Set(fitted.map((row) => row[index]))].filter((text) => text !== null);
      const kept = await this.server.bulk.fitOther(column, texts as string[]);
      const keptAs = new Map(texts.map((text, at) => [text, kept[at]!]));
      fitted.forEach((row, at) => (fitted[at] = row.with(index, keptAs.get(row[index]!) ?? null)));
    }
    return fitted;
  }

  /** A stored cell, in the form that `fit` gives. */
  fitCell(cell: Cell, position: number): StoredValue | InvalidValue {
    if (cell === null) return null;
    return this.cellFitters[position]!(typeof cell === 'object' ? cell.toString() : cell);
  }

  /** The first invalid value among the rows, leaving aside the columns that won't be written. */
  refusalOf(rows: readonly FittedRow[], written?: readonly number[]): Refusal | undefined {
    for (const row of rows) {
      for (let index = 0; index < row.length; index++) {
        const value = row[index];
        if (value instanceof InvalidValue && (written?.includes(index) ?? true)) {
          return { reason: value.reason, column: this.layout.columns[index]!.name };
        }
      }
    }
    return undefined;
  }

  private columnOf({ name }: TypedColumn): ServerColumn {
    const { columns } = this.table;
    const column =
      columns.find((other) => other.name === name) ??
      columns.find((other) => other.name.toLowerCase() === name.toLowerCase());
    if (column) return column;
    throw new Error(`The table ${this.layout.table} has no column ${name}.`);
  }

  private constantOf(fixed: FixedColumn): Constant {
    const column = this.columnOf(fixed);
    const value = fixed.value === null ? null : fitterOf(column, fixed.type)(fixed.value);
    if (!(value instanceof InvalidValue)) return { column, value };
    throw new Error(`The column ${column.name} can't hold ${fixed.value}. ${value.reason}`);
  }
}

export const fits = (row: FittedRow): row is StoredRow =>
  !row.some((value) => value instanceof InvalidValue);
