import { list, PLANNED, raw, sql, STAGED, where } from '../../../data/sql';
import { valueIn, type JobTable } from '../../../data/table/job-table';
import type { TableRequest } from '../state';
import { PARENT } from '../stage';
import type { StagedRows } from './compare';
import { OP, PLACE, Plan } from './plan';

/** In the stage of a table without a key, numbers equal rows 1, 2, 3…, so that all of them are kept. */
export async function numberCopies(
  request: TableRequest,
  table: JobTable,
  staged: StagedRows,
): Promise<void> {
  const { store, job } = request;
  const { name, ascending, hasParents } = staged.record;
  if (ascending) return;
  const [values, copy] = table.key.slice(-2);
  const alike = [valueIn(STAGED, values!), ...(hasParents ? [STAGED.dot(raw(PARENT))] : [])];
  const copies = await Plan.create(request, table);
  const found = await copies.add(
    [copy!.sql],
    sql`SELECT n, ${OP.note}, '', copy FROM (
      SELECT ${staged.order} AS n, row_number() OVER (PARTITION BY ${list(alike)} ORDER BY ${staged.order}) AS copy
      FROM ${staged.from} ${where(staged.where)}) numbered WHERE copy > 1`,
  );
  if (found === 0) return;
  await copies.grown();
  await job.transaction(() =>
    store.run(sql`UPDATE ${raw(name)} AS ${STAGED}
      SET ${copy!.sql} = (SELECT ${valueIn(PLANNED, copy!)} FROM ${copies.from} WHERE ${PLACE} = ${staged.order})
      WHERE ${staged.order} IN (SELECT ${PLACE} FROM ${copies.from})`),
  );
}
