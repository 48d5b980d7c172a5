import type { TableOptions } from '../../../job/targets/table';
import type { Comparison } from './compare';
import type { Guarded } from './guards';
import type { Tally } from './plan';

/** What a pass would do to one table. */
export interface Planned extends Comparison, Guarded {
  options: TableOptions;
  /** The table doesn't exist, and `table` is an empty one that stands in for it. */
  isNew: boolean;
  /** The job's rows in it now. */
  size: number;
  tally: Tally;
  /** The stage's rows that the plan stands for. */
  offered: number;
  shifted: boolean;
}

/** One for each table of a release: the job's own, and then its child tables. */
export type PerTable<Item> = readonly [Item, ...Item[]];

/** Does the work for one table after another, as they share a connection. */
export async function eachTable<Item, Result>(
  tables: PerTable<Item>,
  work: (table: Item, index: number) => Result | Promise<Result>,
): Promise<PerTable<Result>> {
  const results: Result[] = [];
  for (const [index, table] of tables.entries()) results.push(await work(table, index));
  return results as [Result, ...Result[]];
}
