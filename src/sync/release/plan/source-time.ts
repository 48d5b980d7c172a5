import { PLANNED, ROW, sql, type Sql } from '../../../data/sql';
import { findColumn } from '../../../data/table/fixed-columns';
import type { JobTable } from '../../../data/table/job-table';
import { opIs, PLACE, type Plan } from './plan';

/**
 * The newest time that the table will have once a plan is carried out, up to `now`. `known` is the
 * newest that it has. That stands unless the plan touches a row that has it, so an increment rarely
 * scans the table.
 */
export async function newestAfter(
  { plan, table }: { plan: Plan; table: JobTable },
  timeColumn: string,
  { known, now }: { known: number | undefined; now: number },
): Promise<number | undefined> {
  const field = findColumn(table.fields, timeColumn);
  // Times that a job stores as text need not sort by their spelling.
  if (field?.type !== 'date' && field?.type !== 'timestamp') return known;
  const { store } = table;
  const at = (instant: number): Sql =>
    store.syntax.literal(
      new Date(instant).toISOString().slice(0, field.type === 'date' ? 10 : undefined),
      field.column,
    );
  const newest = async (time: Sql, rows: Sql): Promise<number | undefined> => {
    const query = sql`SELECT max(${time}) ${rows} AND ${time} <= ${at(now)}`;
    return Date.parse(String((await store.select(query, [field.type]))[0]?.[0])) || undefined;
  };
  const planned = await newest(
    table.restored(field, PLANNED),
    sql`FROM ${plan.from} WHERE ${field.updated ? opIs('insert', 'update') : opIs('insert')}`,
  );
  if (!field.inTable) return planned;

  const time = ROW.dot(store.name((field.unaltered ?? field.column).name));
  const touches = field.updated ? opIs('update', 'delete') : opIs('delete');
  if (known !== undefined) {
    const touched = await store.select(
      sql`SELECT 1 FROM ${plan.from} ${table.joinedTo(PLANNED)}
        WHERE ${touches} AND ${time} >= ${at(known)} LIMIT 1`,
    );
    if (touched.length === 0) return latest(known, planned);
  }
  const stays = await newest(
    time,
    sql`FROM ${table.from} LEFT JOIN ${plan.from} ON ${table.hasKeyLike(PLANNED)} AND ${touches}
      WHERE ${table.isLive()} AND ${PLACE} IS NULL`,
  );
  return latest(stays, planned);
}

export const latest = (a: number | undefined, b: number | undefined): number | undefined =>
  a === undefined ? b : Math.max(a, b ?? a);
