import { childTablesOf } from '../../../job/targets/children';
import { DEFAULT_MAX_SHRINK, table as tableOf } from '../../../job/targets/table';
import { planChildren } from './child-plan';
import type { Releasing } from '../ending';
import { verdictOnLeftColumns } from '../alter';
import { standInFor } from '../fit';
import { JobTable } from '../../../data/table/job-table';
import { inspectStage } from '../stage';
import type { StageRecord, TableRequest } from '../state';
import { planChanges, planRemovals, type StagedRows } from './compare';
import { guardRemovals, type Guarded } from './guards';
import { Plan } from './plan';
import type { PerTable, Planned } from './planned';
import { passOverRewrites } from './rewrites';
import { RowNotes } from './row-notes';

/** Step 2: what the stages would do to the tables as they are now. */
export async function makePlans(
  releasing: Releasing,
  staged: StagedRows,
): Promise<PerTable<Planned>> {
  const { request, table, options } = releasing;
  const parent = await makePlan(releasing, staged);
  const declared = childTablesOf(tableOf(table, options));
  const children: Planned[] = [];
  for (const stage of staged.record.children ?? []) {
    const child = declared.find(({ target }) => target.name === stage.layout.table);
    if (!child) {
      throw new Error(
        `The release has rows for ${stage.layout.table}, which is no longer among the job's children. Discard it.`,
      );
    }
    const about = { ...(await tableFor(request, stage)), options: child.target.options };
    children.push(await planChildren(request, parent, stage, about));
  }
  for (const planned of [parent, ...children]) {
    const { plan, table, options, offered } = planned;
    if (await passOverRewrites(request, plan, table)) planned.tally = await plan.tally();
    if (options.columns || offered > 0)
      planned.verdicts.push(...(await verdictOnLeftColumns(request, table)));
  }
  return [parent, ...children];
}

async function tableFor(
  request: TableRequest,
  { name, layout }: StageRecord,
): Promise<Pick<Planned, 'table' | 'isNew'>> {
  const { store } = request;
  const found = await store.inspect(layout.table);
  const shape = found ?? (await standInFor(layout, request));
  const { columns } = await inspectStage(store, name);
  return { table: await JobTable.of(store, layout, shape, columns), isNew: !found };
}

async function makePlan(
  { request, options, ended }: Releasing,
  staged: StagedRows,
): Promise<Planned> {
  const { store, job, task } = request;
  const { pass, end } = ended;
  const { name, hasParts = false, ascending, children } = staged.record;
  const { mode = 'upsert', maxShrink = DEFAULT_MAX_SHRINK } = options;
  const sweeps = pass.target.sweeps === true && end.incomplete === undefined && !pass.backfill;

  const { table, isNew } = await tableFor(request, staged.record);
  if (sweeps || !ascending || children) {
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
    const rekeys = pass.stats.rekeyed || job.state?.rekeys === true;
    const keyless = pass.stats.keyless + (rekeys ? pass.stats.presumedKeys : 0);
    guarded = await guardRemovals(comparison, ended, {
      maxShrink,
      force: task.force,
      shifted,
      keyless,
    });
  }
  await plan.filled();
  const offered = await staged.without(guarded.refusedParts).count();
  const [tally, size] = [await plan.tally(), await table.size()];
  return { ...comparison, ...guarded, options, isNew, size, tally, offered, shifted };
}
