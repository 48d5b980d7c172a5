// The newest values of a `timeColumn`. Each reading scans the table.
import { valueReader } from '../data/columns/reader';
import { and, parameter, ROW, sql, TRUE, where, type Sql } from '../data/sql';
import type { StoreReader } from '../data/stores/store';
import type { StoreColumn } from '../data/stores/table';
import { findColumn } from '../data/table/fixed-columns';
import { isRowOf } from '../data/table/job-rows';
import type { Target } from '../job/targets';
import { describeTable } from '../job/targets/describe';
import { regularStep, SERIES_ENDS_AFTER_MS } from '../support/series';

// Far more than are judged, since times that are kept as text may be in the future.
const MOST_TIMES = 10_000;
const UNIX_SECONDS = /^\d{9,10}$/;
const UNIX_MILLISECONDS = /^\d{12,13}$/;

export const isTime = ({ type }: StoreColumn): boolean => type === 'date' || type === 'timestamp';

/** Those that are not in the future, oldest first. Undefined if the column holds something else. */
export async function newestTimes(
  store: StoreReader,
  { table, column, rows = TRUE }: { table: string; column: StoreColumn; rows?: Sql },
  now: number,
): Promise<number[] | undefined> {
  const time = sql`${ROW}.${store.name(column.name)}`;
  const limit = new Date(now).toISOString().slice(0, column.type === 'date' ? 10 : undefined);
  const past = isTime(column)
    ? sql`${time} <= ${parameter(limit, column.type)}`
    : sql`${time} IS NOT NULL`;
  const values = await store.select(
    sql`SELECT DISTINCT ${time} FROM ${store.name(table)} ${ROW} ${where(and([rows, past]))}
      ORDER BY ${time} DESC LIMIT ${MOST_TIMES}`,
    [column.type],
  );
  const times = values.flatMap(([value]) => instantOf(value) ?? []);
  if (values.length > 0 && times.length === 0) return undefined;
  return times.filter((instant) => instant <= now).sort((a, b) => a - b);
}

/** The step of the series in a job's rows, if it is regular, and old enough for that to matter. */
export async function timeStepOf(
  store: StoreReader,
  target: Target,
  sourceTime: number | undefined,
  now: number,
): Promise<number | undefined> {
  if (!('kind' in target) || target.kind !== 'table') return undefined;
  const { timeColumn } = target.options;
  if (!timeColumn || now - (sourceTime ?? now) < SERIES_ENDS_AFTER_MS) return undefined;
  const table = describeTable(target);
  const shape = await store.inspect(table.name);
  const column = shape && findColumn(shape.columns, timeColumn);
  if (!column) return undefined;
  const rows = isRowOf(store, table, shape);
  return regularStep((await newestTimes(store, { table: table.name, column, rows }, now)) ?? []);
}

const readers = [valueReader({ type: 'timestamp' }), valueReader({ type: 'date' })];

/** A time that names no zone is in UTC. */
function instantOf(value: unknown): number | undefined {
  const time = readers.map((read) => read(value)).find((read) => typeof read === 'string');
  if (time !== undefined) return Date.parse(time);
  if (UNIX_SECONDS.test(String(value))) return 1000 * Number(value);
  return UNIX_MILLISECONDS.test(String(value)) ? Number(value) : undefined;
}
