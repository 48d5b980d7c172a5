// Which of a table's columns the API shows, and how it shows their values.
import type { TableDescription } from '../job/description';
import { RESERVED_NAME } from '../job/targets/table';
import type { TableView, Writer } from '../protocol/rows';
import type { Json } from '../support/json';
import { plainDecimal } from '../data/columns/decimal';
import { shortestFloat } from '../data/columns/float';
import type { StoredValue } from '../data/columns/value';
import { exactDecimal, ExactNumber } from '../data/columns/exact-number';
import { parseJson } from '../data/columns/json';
import { sql, type Sql } from '../data/sql';
import { utcInstant } from '../data/stores/server/spelling';
import type { StoreColumn, TableShape, TypedColumn } from '../data/stores/table';
import { findColumn } from '../data/table/fixed-columns';
import type { Inspection } from './inspection';

/** A column under the job's name and type for it. */
export interface ShownColumn extends TypedColumn {
  /** As the table has it, in the type to read it as. Absent until a run has added it. */
  held?: StoreColumn;
  /** It is a `decimal` by the job's word, so even a short value goes out as a string. */
  asDigits: boolean;
  /** The job sets it only to mark a row as missing. */
  isMark?: boolean;
}

/**
 * The view's jobs, each with the columns that it writes. Only those are shown: the rest of the table
 * may be the application's, a private job's, or left over from an earlier version of the job.
 */
export function withColumns(
  { jobs, hidden = [] }: TableView,
  { shape, written }: Pick<Inspection, 'shape' | 'written'>,
): TableDescription[] {
  const others = hidden.map((job) => columnsOf(job, written));
  const isOthers = (name: string): boolean =>
    others.some((columns) => !columns || findColumn(columns, name));
  // Until a job's first release since an upgrade, nothing says which columns are its own.
  const unclaimed = shape.ours ? shape.columns.filter(({ name }) => !isOthers(name)) : [];
  return jobs.map((job) => {
    const { key, groupBy } = job.table;
    const columns =
      columnsOf(job, written) ??
      untyped([...unclaimed.map(({ name }) => name), ...key, ...groupBy]);
    return { ...job.table, columns };
  });
}

type Columns = NonNullable<TableDescription['columns']>;

/** Each has whatever type the table gives it. */
export const untyped = (names: readonly string[]): Columns =>
  names.map((name) => ({ name, type: 'text' }));

/** Those that a job declares, or else has last written. */
export function columnsOf(
  { name, table }: Writer,
  written: Inspection['written'],
): Columns | undefined {
  return table.columns ?? (Object.hasOwn(written, name) ? untyped(written[name]!) : undefined);
}

export function shownColumns(
  tables: readonly TableDescription[],
  shape: TableShape,
): ShownColumn[] {
  const shown = new Map<string, ShownColumn>();
  for (const { kind, scope = {}, columns = [], missing = {} } of tables) {
    const fixed = Object.keys(scope).map(
      (name) => findColumn(columns, name) ?? untyped([name])[0]!,
    );
    const marks = untyped(Object.keys(missing).filter((name) => !findColumn(columns, name)));
    for (const column of [...fixed, ...columns, ...marks]) {
      const { name, type: declared, declaresText, was = name } = column;
      if (shown.has(name.toLowerCase()) || RESERVED_NAME.test(name)) continue;
      let held = findColumn(shape.columns, name) ?? findColumn(shape.columns, was);
      const writesText =
        declaresText || Object.hasOwn(scope, name) || !['text', 'bytes'].includes(declared);
      if (held?.type === 'bytes' && writesText) held = { ...held, type: 'text' };
      const type = declared === 'text' ? (held?.type ?? 'text') : declared;
      const asDigits =
        type === 'decimal' && (shape.ours || kind === 'watched' || declared === 'decimal');
      shown.set(name.toLowerCase(), { name, held, type, asDigits, isMark: marks.includes(column) });
    }
  }
  return [...shown.values()];
}

/** What to select for a column's value, so that no digit is lost. */
export function inFull(value: Sql, column: StoreColumn): Sql {
  return column.printsShort ? sql`${value} + 0E0` : value;
}

/** `value` was selected `inFull`, in the type of `held`. */
export function asJson(value: StoredValue, { type, held, asDigits }: ShownColumn): Json {
  if (value === null) return null;
  if (type === 'boolean') return Number(value) !== 0;
  if (type === 'timestamp') return instantOf(value);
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

/** On SQLite the application may have spelled it otherwise than Freshet does. */
function instantOf(value: NonNullable<StoredValue>): Json {
  if (typeof value === 'string') {
    if (value.length === 24 && value.endsWith('Z')) return value;
    return utcInstant(value)?.replace(/(\.\d{3})\d+/, '$1') ?? value;
  }
  const time = new Date(Number(value));
  return Number.isInteger(value) && !Number.isNaN(time.getTime())
    ? time.toISOString()
    : exact(value);
}

/** A number that a JSON reader would round goes out as a string of its digits. */
function exact(value: unknown): Json {
  if (typeof value === 'bigint' || value instanceof ExactNumber) return value.toString();
  if (typeof value !== 'object' || value === null) return value as Json;
  if (Array.isArray(value)) return value.map(exact);
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, exact(item)]));
}
