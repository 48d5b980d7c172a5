// A cursor moves past the rows that the database refused, so their stage keeps them for the next
// pass. A list is only good whole and with its parent, so a refused child keeps both.
import { anyOf } from '../../../data/stores/sql';
import { Link } from '../../targets/table/children/link';
import { NUMBER, opIs } from '../plan/plan';
import type { PerTable, Planned } from '../plan/planned';
import { keepChildrenOf, MARK } from '../stage';
import type { ChildStageRecord, StageRecord } from '../state';

/** Inside the publish's transaction. Undefined, with the stages as they were, if none was refused. */
export async function keepRefused(plans: PerTable<Planned>): Promise<StageRecord | undefined> {
  if (plans.every(({ tally }) => tally.refused === 0)) return undefined;
  const [{ plan, table, staged }, ...children] = plans;
  const { store } = table;
  const { record, order } = staged;
  const refusedIn = ({ name }: Planned['plan']): string =>
    `FROM ${name} p WHERE ${opIs('refused')}`;
  const isKept = anyOf([
    `${order} IN (SELECT p.${NUMBER} ${refusedIn(plan)})`,
    ...children.map((child) =>
      new Link(table, child.table).hasChildAmong('s', refusedIn(child.plan)),
    ),
  ]);
  // DISTINCT has MySQL finish reading the stage before it deletes from it.
  await store.run(`DELETE FROM ${record.name} WHERE ${store.dialect.syntax.order.name} NOT IN (
    SELECT n FROM (SELECT DISTINCT ${order} AS n FROM ${record.name} s
      WHERE ${staged.where} ${record.hasMarks ? `AND s.${MARK} IS NULL` : ''} AND ${isKept}) kept)`);

  const kept: ChildStageRecord[] = [];
  for (const child of record.children ?? [])
    kept.push({ ...child, rows: await keepChildrenOf(store, child, record.name) });
  const rows = await store.number(`SELECT count(*) FROM ${record.name}`);
  return { ...record, rows, children: record.children && kept };
}
