// What a held value is to be judged against: the last values of its row, or of its series.
import type { Change } from '../../protocol/changes';
import type { Finding } from '../../protocol/release';
import type { Filter, TableView } from '../../protocol/rows';
import type { Json } from '../../support/json';
import type { Reads } from '../reads';

export const MOST_EARLIER_VALUES = 20;

/** A change that waits, with what its past is looked up by. */
export interface WaitingChange extends Change {
  view: TableView;
  series: Finding['series'];
}

/** Oldest first. */
export async function earlierValues(
  reads: Reads,
  change: WaitingChange,
  column: string,
): Promise<Json[]> {
  const { view, series, key, before, after } = change;
  if (!after || !Object.hasOwn(after, column)) return [];
  if (series) return inSeries(reads, change, series, column);
  if (!before) return [];
  const request = { ...view, key, column, publicOnly: false, newestFirst: true };
  const { changes } = await reads.changes({ ...request, first: MOST_EARLIER_VALUES - 1 }, 1);
  const rows = [...changes.map((past) => past.before).reverse(), before];
  return rows.filter((row) => row !== null).map((row) => row[column] ?? null);
}

/** Up to the row's own date, so a revised row ends with the value that it has now. */
async function inSeries(
  reads: Reads,
  { view, key }: WaitingChange,
  { column: dated, dates }: NonNullable<Finding['series']>,
  column: string,
): Promise<Json[]> {
  const { [dated]: date = null, ...where } = key;
  const argument = 'series';
  // Dates whose spelling doesn't sort are asked for by name, and put in order here.
  const named = dates?.slice(0, dates.indexOf(date as string) + 1).slice(-MOST_EARLIER_VALUES - 1);
  const filter: Filter = named
    ? { argument, column: dated, operator: 'in', value: named }
    : { argument, column: dated, operator: 'lte', value: date };
  const orderBy = [{ column: dated, descending: true }];
  const columns = [...new Set([dated, column])];
  const request = { where, filter, orderBy, columns, first: MOST_EARLIER_VALUES + 1 };
  const rows = (await reads.rows(view, request, 1)).rows.toReversed();
  if (named)
    rows.sort((a, b) => named.indexOf(a[dated] as string) - named.indexOf(b[dated] as string));
  return rows.slice(-MOST_EARLIER_VALUES).map((row) => row[column] ?? null);
}
