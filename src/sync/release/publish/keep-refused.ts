// A cursor moves past the rows that the database refused, so their stage keeps them for the next
// pass. A list is only good whole and with its parent, so a refused child keeps both.
import { or, raw, sql, STAGED, type Sql } from '../../../data/sql';
import { Link } from '../../../data/table/link';
import { opIs, PLACE } from '../plan/plan';
import type { Planned } from '../plan/planned';
import { keepChildrenOf } from '../stage';
import type { ChildStageRecord, StageRecord } from '../state';
import { allTables, type Tables } from '../tables';

/** Inside the publish's transaction. Undefined, with the stages as they were, if none was refused. */
export async function keepRefused(plans: Tables<Planned>): Promise<StageRecord | undefined> {
  if (allTables(plans).every(({ tally }) => tally.refused === 0)) return undefined;
  const { table, staged } = plans.parent;
  const { store } = table;
  const { record, order } = staged;
  const refusedIn = ({ plan }: Planned): Sql => sql`FROM ${plan.from} WHERE ${opIs('refused')}`;
  const isKept = or([
    sql`${order} IN (SELECT ${PLACE} ${refusedIn(plans.parent)})`,
    ...plans.children.map((child) =>
      new Link(table, child.table).hasChildAmong(STAGED, refusedIn(child)),
    ),
  ]);
  // DISTINCT has MySQL finish reading the stage before it deletes from it.
  await store.run(sql`DELETE FROM ${raw(record.name)} WHERE ${raw(store.syntax.order.name)} NOT IN (
    SELECT n FROM (SELECT DISTINCT ${order} AS n FROM ${staged.from}
      WHERE ${staged.where} AND ${staged.mark} = 0 AND ${isKept}) kept)`);

  const kept: ChildStageRecord[] = [];
  for (const child of record.children ?? [])
    kept.push({ ...child, rows: await keepChildrenOf(store, child, record.name) });
  const rows = await store.number(sql`SELECT count(*) FROM ${staged.from}`);
  return { ...record, rows, children: record.children && kept };
}
