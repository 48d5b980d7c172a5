// Which of a table's columns the API shows, and how it shows their values.
import type { TableDescription } from '../job/description';
import type { Json } from '../support/json';
import { plainDecimal } from '../data/columns/decimal';
import { shortestFloat } from '../data/columns/float';
import type { StoredValue } from '../data/columns/value';
import { exactDecimal, ExactNumber } from '../data/columns/exact-number';
import { parseJson } from '../data/columns/json';
import type { StoreColumn, TableShape, TypedColumn } from '../data/stores/table';
import { findColumn } from '../data/table/fixed-columns';

/** A column under the job's name and type for it. */
export interface ShownColumn extends TypedColumn {
  /** As the table has it, in the type to read it as. Absent until a run has added it. */
  held?: StoreColumn;
  /** It is a `decimal` by the job's word, so even a short value goes out as a string. */
  asDigits: boolean;
}

export function shownColumns(
  tables: readonly TableDescription[],
  shape: TableShape,
): ShownColumn[] {
  const shown: ShownColumn[] = [];
  for (const { scope = {}, columns, key, groupBy } of tables) {
    // The other columns of the user's own table may be private.
    const undeclared = shape.ours ? shape.columns.map(({ name }) => name) : [...key, ...groupBy];
    for (const name of [...Object.keys(scope), ...(columns?.map((c) => c.name) ?? undeclared)]) {
      if (findColumn(shown, name)) continue;
      const { type: declared = 'text', declaresText } = findColumn(columns, name) ?? {};
      let held = findColumn(shape.columns, name);
      const writesText =
        declaresText || Object.hasOwn(scope, name) || !['text', 'bytes'].includes(declared);
      if (held?.type === 'bytes' && writesText) held = { ...held, type: 'text' };
      const type = declared === 'text' ? (held?.type ?? 'text') : declared;
      const asDigits = type === 'decimal' && (shape.ours || declared === 'decimal');
      shown.push({ name, held, type, asDigits });
    }
  }
  return shown;
}

/** What to select for a column, so that no digit is lost. `sql` is its quoted name. */
export function inFull(sql: string, column: StoreColumn): string {
  return column.printsShort ? `${sql} + 0E0` : sql;
}

/** `value` was selected `inFull`, in the type of `held`. */
export function asJson(value: StoredValue, { type, held, asDigits }: ShownColumn): Json {
  if (value === null) return null;
  if (type === 'boolean') return Number(value) !== 0;
  if (held?.printsShort) value = shortestFloat(Number(value));
  const digits = (asDigits || held?.type === 'decimal') && plainDecimal(String(value));
  if (digits) return asDigits ? digits : exact(exactDecimal(digits));
  if (type !== 'json' || typeof value !== 'string') return exact(value);
  try {
    return exact(parseJson(value));
  } catch {
    // The user's own application may keep anything in the column.
    return value;
  }
}

/** A number that a JSON reader would round goes out as a string of its digits. */
function exact(value: unknown): Json {
  if (typeof value === 'bigint' || value instanceof ExactNumber) return value.toString();
  if (typeof value !== 'object' || value === null) return value as Json;
  if (Array.isArray(value)) return value.map(exact);
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, exact(item)]));
}
