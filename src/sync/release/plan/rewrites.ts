// A trigger may rewrite what a job writes, as one that upper-cases a name does. The table then differs
// from the source for ever, though an update would leave the row as it is. Only the database can tell,
// so where a table has triggers, the plan's updates are tried and taken back.
import { and, list, not, PLANNED, sql } from '../../../data/sql';
import { RefusedRow } from '../../../data/stores/dialect';
import { rehearse, writeAllowed } from '../../../data/stores/sql';
import type { Refusal } from '../../../data/stores/table';
import type { JobTable } from '../../../data/table/job-table';
import type { TargetRequest } from '../../targets/target';
import { OP, OPERATION, opIs, PLACE, sliceOf, type Plan } from './plan';

/** Finding a row that the database refuses takes many tries. Past this many, the rest count as updates. */
const MOST_REFUSALS = 100;

/** Outside a transaction: the updates that would change nothing become unchanged rows. False if none was tried. */
export async function passOverRewrites(
  { store, job }: TargetRequest,
  plan: Plan,
  table: JobTable,
): Promise<boolean> {
  const isAsPlanned = table.fields.every(({ inTable, unaltered }) => inTable && !unaltered);
  if (job.isPreview || !isAsPlanned || !table.fields.some(({ compared }) => compared)) return false;
  if ((await plan.numbers(opIs('update'), 1)).length === 0) return false;
  if (!(await store.dialect.catalog.hasTriggers(table.shape.name))) return false;

  let refusals = 0;
  for await (const { where } of plan.slices(opIs('update'))) {
    await job.turn(table.shape.name, async () =>
      writeAllowed(
        await plan.numbers(where),
        async (some) => (refusals < MOST_REFUSALS ? tryUpdates(plan, table, some) : undefined),
        () => void refusals++,
      ),
    );
  }
  return true;
}

async function tryUpdates(
  plan: Plan,
  table: JobTable,
  numbers: readonly number[],
): Promise<Refusal | undefined> {
  const { store, fields } = table;
  const { where, rows } = sliceOf(opIs('update'), numbers);
  let idle: number[] = [];
  const refusal = await rehearse(store.dialect, async () => {
    // The plan keeps a copy of each row as it is, under the negative of its number.
    await plan.add(
      fields.map((field) => field.sql),
      sql`SELECT -${PLACE}, ${OP.note}, '', ${list(fields.map((field) => table.old(field)))}
        FROM ${plan.from} ${table.joinedTo(PLANNED)} WHERE ${where}`,
    );
    const values = fields
      .filter(({ updated }) => updated)
      .map((field) => [field.sql, table.restored(field, PLANNED)] as const);
    if ((await store.run(store.syntax.update(table.planned(plan.name, where), values))) < rows)
      throw new RefusedRow('It was passed over.');
    const isSame = and([table.hasKeyLike(PLANNED), not(table.differsFrom(PLANNED))]);
    idle = await plan.numbers(sql`${PLACE} < 0 AND ${table.has(isSame)}`);
  });
  if (!refusal && idle.length > 0)
    await plan.set(
      sql`${OPERATION} = ${OP.note}`,
      sql`${PLACE} IN (${list(idle.map((number) => -number))})`,
    );
  return refusal;
}
