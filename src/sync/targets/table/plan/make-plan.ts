import { DEFAULT_MAX_SHRINK } from '../../../../job/targets/table';
import type { TableShape } from '../../../stores/table';
import type { Releasing } from '../ending';
import { JobTable } from '../job-table';
import { inspectStage } from '../stage';
import { planChanges, planRemovals, type Comparison, type StagedRows } from './compare';
import { guardRemovals, type Guarded } from './guards';
import { Plan, type Tally } from './plan';
import { RowNotes } from './row-notes';

export interface Planned extends Comparison, Guarded {
  tally: Tally;
  /** The stage's rows that the plan stands for. */
  offered: number;
  shifted: boolean;
}

/** Step 2: what the stage would do to the table as it is now. */
export async function makePlan(
  { request, options, ended }: Releasing,
  staged: StagedRows,
  shape: TableShape,
): Promise<Planned> {
  const { store, job, task } = request;
  const { pass, end } = ended;
  const { name, layout, hasParts = false, ascending } = staged.record;
  const { mode = 'upsert', maxShrink = DEFAULT_MAX_SHRINK } = options;
  const sweeps = pass.sweeps === true && end.incomplete === undefined && !pass.backfill;

  const table = await JobTable.of(store, layout, shape, (await inspectStage(store, name)).columns);
  if (sweeps || !ascending) {
    const key = table.key.map(({ column }) => column.name);
    await store.dialect.schema.prepareJoins(name, key, 'stage');
  }
  const plan = await Plan.create(request, table);
  const mayShift = end.shifted !== undefined || (end.paged === true && !ascending);
  const notes =
    mode === 'mirror' && !pass.backfill
      ? await RowNotes.open(request, table, hasParts || mayShift)
      : RowNotes.none(table);
  const comparison = { plan, table, staged, notes, mode };
  await planChanges(comparison);

  let guarded: Guarded = { verdicts: [], gone: 0, refusedParts: [], swept: false };
  let shifted = false;
  if (sweeps) {
    shifted = end.shifted !== undefined || (mayShift && (await plan.tally()).duplicate > 0);
    await planRemovals(comparison, { shifted, followsSweep: job.state?.swept === true });
    const rekeys = pass.rekeyed || job.state?.rekeys === true;
    const keyless = pass.keyless + (rekeys ? pass.presumedKeys : 0);
    guarded = await guardRemovals(comparison, ended, {
      maxShrink,
      force: task.force,
      shifted,
      keyless,
    });
  }
  await plan.filled();
  const offered = await staged.without(guarded.refusedParts).count();
  return { ...comparison, ...guarded, tally: await plan.tally(), offered, shifted };
}
