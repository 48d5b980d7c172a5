import type { GraphQLResolveInfo } from 'graphql';
import { exposes, readRetiredDataset, writersOf, type Dataset } from '../../freshness/datasets';
import type { Exposure } from '../../job/define';
import { tablesOf } from '../../job/description';
import type { DataReader } from '../../scheduler/threads/data-reader';
import { listed } from '../../support/words';
import { hasRole, requireRole } from '../auth';
import { HttpError } from '../http';
import type { Context } from './context';
import { badInput } from './errors';

// A table's pages are read one at a time, and a filter may make each a scan.
const MOST_ANONYMOUS_WAITING = 20;

/** To an anonymous caller, a private dataset and one that doesn't exist answer alike. */
export async function visibleDataset(
  context: Context,
  name: string,
  needed: Exposure,
): Promise<Dataset> {
  const [dataset] = await context.datasets.get(name);
  if (dataset && exposes(dataset.exposure, needed)) return dataset;
  requireRole(context.caller, 'viewer');
  if (dataset) return dataset;
  const { history } = context;
  const retired =
    needed !== 'statistics' &&
    (await history.read((em) => readRetiredDataset(em, history.now(), name)));
  if (retired) return retired;
  const names = (await context.datasets.get()).map((known) => known.name);
  throw badInput(`There is no dataset named '${name}'. The datasets are ${listed(names)}.`);
}

/** A dataset, narrowed to the one table whose rows or changes the caller asks for and may read. */
export async function readableTable(
  context: Context,
  name: string,
  field: 'rows' | 'changes',
  chosen: string | null,
): Promise<Dataset> {
  const dataset = await visibleDataset(context, name, field);
  if (chosen != null) {
    const jobs = writersOf(chosen, dataset.jobs);
    if (jobs.length > 0) return { ...dataset, jobs, tables: jobs.map(({ table }) => table) };
    const names = new Set(dataset.tables.flatMap(tablesOf).map((table) => table.name));
    throw badInput(`'${name}' has no such table. It has ${listed([...names]) || 'none'}.`);
  }
  const tableCount = new Set(dataset.tables.map((table) => table.name)).size;
  if (tableCount === 1) return dataset;
  const fix = tableCount > 1 ? ' Name one with `table`.' : '';
  throw badInput(`${field} needs one table, and '${name}' has ${tableCount}.${fix}`);
}

/** Reads a page within the request's budget. Anonymous callers can't make a table's queue long. */
export function readPage<Page extends { bytes: number }>(
  { caller, pages, scheduler: { reader } }: Context,
  info: GraphQLResolveInfo,
  { tables }: Dataset,
  read: (reader: DataReader, mostBytes: number) => Promise<Page>,
): Promise<Page> {
  const { name } = tables[0]!;
  if (!hasRole(caller, 'viewer') && reader.backlogOf(name) >= MOST_ANONYMOUS_WAITING) {
    const message = `${MOST_ANONYMOUS_WAITING} requests for rows are waiting already. Try again in a moment.`;
    throw new HttpError(429, 'RATE_LIMITED', message);
  }
  return reader.awaiting(
    name,
    pages.page(info, (mostBytes) => read(reader, mostBytes)),
  );
}
