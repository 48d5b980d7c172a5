import type { ColumnType } from '../../job/targets/column';
import type { Scalar } from '../../job/targets/table';
import { valueReader } from '../columns/reader';
import { InvalidValue } from '../columns/value';
import type { FixedColumn, TypedColumn, TableLayout } from '../stores/table';

/** Most databases ignore the case of a column's name, so Freshet does on all of them. */
export function findColumn<Found extends { name: string }>(
  columns: readonly Found[] | undefined,
  name: string,
): Found | undefined {
  return (
    columns?.find((column) => column.name === name) ??
    columns?.find((column) => column.name.toLowerCase() === name.toLowerCase())
  );
}

/** The values of `scope` or `missing`, in the types of the columns that are `known` to hold them. */
export function fixedColumns(
  values: Record<string, Scalar | null> = {},
  known: readonly TypedColumn[] = [],
): FixedColumn[] {
  return Object.entries(values).map(([given, raw]) => {
    const { name, type: held } = findColumn(known, given) ?? { name: given, type: typeOf(raw) };
    // These values are written in the job as words, so a column of bytes gets their text.
    const type = held === 'bytes' ? 'text' : held;
    const numeric = typeof raw === 'boolean' && ['integer', 'number', 'decimal'].includes(type);
    const value = valueReader({ type })(numeric ? Number(raw) : raw);
    if (!(value instanceof InvalidValue)) return { name, type, value };
    throw new Error(
      `${JSON.stringify(raw)} doesn't fit the ${type} column ${name}. ${value.reason}`,
    );
  });
}

function typeOf(value: Scalar | null): ColumnType {
  if (typeof value === 'number') return Number.isInteger(value) ? 'integer' : 'number';
  return typeof value === 'boolean' ? 'boolean' : 'text';
}

/** The scope and the key, by which a table of Freshet's is unique. */
export function wholeKeyOf({ scope, key, columns }: TableLayout): TypedColumn[] {
  return [...scope, ...key.map((position) => columns[position]!)];
}
