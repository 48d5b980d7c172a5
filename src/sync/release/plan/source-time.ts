import type { Sql } from '../../../data/sql';
import type { JobTable } from '../../../data/table/job-table';
import { findColumn } from '../../../data/table/fixed-columns';
import { opIs, type Plan } from './plan';

/**
 * The newest time among the rows that a plan leaves as they are. `known` is the newest in the table
 * now. It stands unless the plan touches a row that has it, so an increment rarely scans the table.
 */
export async function newestThatStays(
  plan: Plan,
  table: JobTable,
  timeColumn: string,
  { known, now }: { known: number | undefined; now: number },
): Promise<number | undefined> {
  const field = findColumn(table.fields, timeColumn);
  // Times that a job stores as text need not sort by their spelling.
  if (!field?.inTable || field.unaltered || (field.type !== 'date' && field.type !== 'timestamp'))
    return known;
  const { store } = table;
  const { literal, orderedJoin } = store.dialect.syntax;
  const time = `t.${field.sql}`;
  const at = (instant: number): Sql =>
    literal(
      new Date(instant).toISOString().slice(0, field.type === 'date' ? 10 : undefined),
      field.column,
    );
  const touches = opIs('update', 'delete');

  if (known !== undefined) {
    const touched = await store.query(
      `SELECT 1 FROM ${plan.name} p ${orderedJoin} ${table.sql} t ON ${table.hasKeyLike('p')}
       WHERE ${touches} AND ${time} >= ${at(known)} LIMIT 1`,
    );
    if (touched.length === 0) return known;
  }
  const [row] = await store.query(
    `SELECT max(${time}) FROM ${table.sql} t
     LEFT JOIN ${plan.name} p ON ${table.hasKeyLike('p')} AND ${touches}
     WHERE ${table.isLive()} AND ${time} <= ${at(now)} AND p.${table.key[0]!.sql} IS NULL`,
    [],
    [field.type],
  );
  return Date.parse(String(row?.[0])) || undefined;
}
