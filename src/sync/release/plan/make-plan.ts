import { TRUE } from '../../../data/sql';
import type { StoreColumn, TableLayout } from '../../../data/stores/table';
import { JobTable } from '../../../data/table/job-table';
import { childTablesOf } from '../../../job/targets/children';
import { DEFAULT_MAX_SHRINK, table as tableOf } from '../../../job/targets/table';
import { verdictOnLeftColumns } from '../alter';
import type { Releasing } from '../ending';
import { standInFor } from '../fit';
import { inspectStage } from '../stage';
import type { TableRequest } from '../state';
import type { Tables } from '../tables';
import { planChildren } from './child-plan';
import { duplicateRule, planChanges, planRemovals } from './compare';
import type { DuplicateRule, StagedRows } from './compare';
import { numberCopies } from './copies';
import { guardRemovals } from './guards';
import { Plan } from './plan';
import type { Planned, PlannedTable } from './planned';
import { passOverRewrites } from './rewrites';
import { rivalsIn } from './rivals';
import { RowNotes } from './row-notes';

/** Step 2: what the stages would do to the tables as they are now. */
export async function makePlans(
  releasing: Releasing,
  staged: StagedRows,
): Promise<Tables<Planned>> {
  const { request, table, options } = releasing;
  const parent = await makePlan(releasing, staged);
  const declared = childTablesOf(tableOf(table, options));
  const children: Planned[] = [];
  for (const stage of staged.record.children ?? []) {
    const child = declared.find(({ target }) => target.name === stage.layout.table);
    if (!child) {
      throw new Error(
        `The pass has rows for ${stage.layout.table}, which is no longer among the job's children. Run the job with full.`,
      );
    }
    const { columns: stageColumns } = await inspectStage(request.store, stage.name);
    const about = { ...(await tableFor(request, stage.layout, stageColumns)), stageColumns };
    children.push(await planChildren(request, parent, stage, about, child.target.options));
  }
  for (const planned of [parent, ...children]) {
    const { plan, table, options, offered, tally } = planned;
    if (options.key === false) planned.gone = Math.max(planned.gone - tally.insert, 0);
    if (await passOverRewrites(request, plan, table)) planned.tally = await plan.tally();
    if (options.columns || offered > 0)
      planned.verdicts.push(...(await verdictOnLeftColumns(request, table)));
  }
  return { parent, children };
}

/** `given` has the columns that the table may still lack. */
export async function tableFor(
  request: TableRequest,
  layout: TableLayout,
  given: readonly StoreColumn[],
): Promise<PlannedTable> {
  const { store } = request;
  const found = await store.inspect(layout.table);
  const shape = found ?? (await standInFor(layout, request));
  return { table: await JobTable.of(store, layout, shape, given), isNew: !found };
}

/** A source that gives changes gives the newer last. Between pages, a row may change and come again. */
export function duplicatesOf({ options, ended }: Releasing): DuplicateRule {
  const { incremental, end } = ended;
  const mayComeAgain = end.paged === true || end.shifted !== undefined;
  const isOrdered = incremental || (mayComeAgain && !end.hasRivals);
  return duplicateRule(options, options.mode ?? 'upsert', isOrdered);
}

async function makePlan(releasing: Releasing, staged: StagedRows): Promise<Planned> {
  const { request, options, ended } = releasing;
  const { store, job, task } = request;
  const { pass, end } = ended;
  const { name, layout, hasParts = false, ascending, children } = staged.record;
  const { mode = 'upsert', maxShrink = DEFAULT_MAX_SHRINK } = options;
  const sweeps = pass.target.sweeps === true && end.incomplete === undefined && !pass.backfill;

  const { table, isNew } = await tableFor(
    request,
    layout,
    (await inspectStage(store, name)).columns,
  );
  if (options.key === false) await numberCopies(request, table, staged);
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
  const comparison = { plan, table, staged, notes, mode, duplicates: duplicatesOf(releasing) };
  await planChanges(comparison);

  let guarded: Pick<Planned, 'sweep' | 'gone' | 'verdicts'> = { verdicts: [], gone: 0 };
  if (sweeps) {
    const shifted = end.shifted !== undefined || (mayShift && (await plan.tally()).duplicate > 0);
    await planRemovals(comparison, { shifted, followsSweep: job.state?.swept === true });
    const rekeys = pass.stats.rekeyed || job.state?.rekeys === true;
    const unknown = pass.stats.keyless + (rekeys ? pass.stats.presumedKeys : 0);
    // Without a key, a changed row comes as a new one, and its old version must not stay beside it.
    const keyless = options.key === false ? 0 : unknown;
    guarded = await guardRemovals(comparison, end, {
      maxShrink,
      force: task.force,
      shifted,
      keyless,
    });
  }
  await plan.filled();
  const tally = await plan.tally();
  // A follower's other deletes were audited in the table that it follows.
  if (pass.target.follower?.everyRow) guarded.gone = tally.delete;
  return {
    ...{ ...comparison, ...guarded, options, isNew, tally, givenFor: TRUE },
    rivals: await rivalsIn(comparison, tally.rival),
    offered: await staged.count(),
    size: await table.size(),
  };
}
