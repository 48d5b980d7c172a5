// Step 4 for a pass and for an approval: gets the tables ready, publishes the plans, and saves the
// job's state with them.
import { changeCount } from '../../data/journal/registry';
import { JobTable } from '../../data/table/job-table';
import type { TableOptions } from '../../job/targets/table';
import type { RunOutcome } from '../../protocol/outcome';
import type { RunRef } from '../../protocol/release';
import { settle } from './counts';
import type { Decision } from './decide';
import { saveEnding, type Releasing } from './ending';
import { repeats } from './fingerprints/fingerprints';
import { isFit, makeFit } from './fit';
import type { Plan, Tally } from './plan/plan';
import type { PlannedTable } from './plan/planned';
import type { Prepared } from './prepare';
import { keepRefused } from './publish/keep-refused';
import {
  catchUp,
  changesIn,
  ensureJournal,
  openJournal,
  publishPlans,
  type Published,
  type Publishing,
} from './publish/publish';
import { hasNews, learned } from './review';
import type { KeptFingerprints, TableNotes, TableRequest } from './state';
import { allTables, mapTables, type Tables } from './tables';
import { shelveDiscarded } from './waiting/discarded';
import { holdRows } from './waiting/hold';

/** Updates come first, since one may free a unique value that a new row takes. */
export const ORDER = ['update', 'insert', 'delete'] as const;

export async function publishPass(
  releasing: Releasing,
  prepared: Prepared,
  decision: Decision,
): Promise<RunOutcome> {
  const { request, options, ended } = releasing;
  const { state = {} } = request.job;
  const { counts } = prepared.pass.stats;
  const { stillDiscarded, discardedBy } = prepared;
  const { held, verdicts } = await holdRows(releasing, prepared, decision);
  const discarded = stillDiscarded
    ? await shelveDiscarded(request, stillDiscarded, state.discarded!.findings)
    : state.discarded;
  const discardedRelease =
    discardedBy !== undefined || ended.pass.hasParams ? state.discardedRelease : undefined;
  const sourceUnchanged = !(await hasNews(request, prepared));
  const { size, offered, tally: foreseen, sweep: swept } = prepared.parent;
  const isRepeated = !ended.asksForChanges && repeats(size, offered, foreseen);
  // A row that is gone from the source and stays has no fingerprint, so the next pass must look for it.
  const keepsAll = isRepeated && !swept?.blocked && foreseen.missed === 0;
  const collected = keepsAll ? releasing.fingerprints : undefined;
  let keepFingerprints: (() => Promise<KeptFingerprints>) | undefined;
  const beforeChanges = async (table: JobTable, plan: Plan): Promise<void> => {
    keepFingerprints = await collected?.ofPublish(table, plan, !prepared.repeatsDiscarded);
  };
  const tables = await mapTables(prepared, (planned) => {
    const leftOut = planned === prepared.parent ? counts.filtered : 0;
    return {
      ...planned,
      beforeChanges,
      counted: releasing.counted?.get(planned.table.shape.name),
      mostRefused: ended.maxRejectedRatio * (planned.offered + leftOut + counts.rejected),
      auditBefore: decision.overruled.length > 0 ? planned.known.audit : undefined,
    };
  });

  return publishTables(request, options, tables, undefined, async (published) => {
    const end = await settle({ ...prepared, ...published }, ended.maxRejectedRatio);
    const { parent } = published;
    const { sweep, tally } = parent;
    await parent.notes.follow(parent.plan);
    const notes: Partial<TableNotes> = {
      ...prepared.notes,
      repeats: isRepeated,
      ...learned(releasing, published, decision.overruled),
    };
    if (sweep && !sweep.blocked) notes.staying = tally.staying;
    if (sweep) {
      const leavesRows = sweep.blocked || tally.staying > 0;
      notes.undeletedSince = leavesRows
        ? (parent.known.undeletedSince ?? request.now())
        : undefined;
    }
    if (!ended.brokeOff && !ended.pass.backfill)
      notes.refused = ended.incremental ? await keepRefused(published) : undefined;
    const fingerprints = tally.staying > 0 ? undefined : await keepFingerprints?.();
    return saveEnding(releasing, {
      ...{ pass: end.pass, verdicts: [...end.verdicts, ...decision.verdicts, ...verdicts] },
      ...{ notes, held, sourceUnchanged, findings: decision.findings },
      state: { swept: sweep?.blocked === false, fingerprints, discarded, discardedRelease },
      // Another job may add rows at any time, which an unchanged source could then fill.
      unsettled: sweep?.shifted === true || parent.mode === 'update',
      records: allTables(published).map(({ record }) => record),
      // An update may bring back a row that was marked as missing.
      size:
        parent.table.layout.missing.length > 0
          ? await parent.table.size()
          : parent.size + tally.insert - tally.delete,
    });
  });
}

type Publishable = PlannedTable & Omit<Publishing, 'journal'> & Extras;

interface Extras {
  tally: Tally;
  /** For the job's own table, in the publish's transaction. */
  beforeChanges?: (table: JobTable, plan: Plan) => Promise<void>;
}

/** `finish` runs in the publish's transaction, which may be rolled back and begun again. */
export async function publishTables<Table extends Publishable, Result>(
  request: TableRequest,
  options: TableOptions,
  tables: Tables<Table>,
  heldRun: RunRef | undefined,
  finish: (published: Tables<Table & Published>) => Promise<Result>,
): Promise<Result> {
  const changes = ({ tally }: Table): boolean => changeCount(changesIn(tally)) > 0;
  const ready = await mapTables(tables, async (planned) => {
    const table = await fitted(request, planned);
    // The parent's journal has every release, also one in which only children change.
    const isChanged =
      planned === tables.parent ? allTables(tables).some(changes) : changes(planned);
    const journals = isChanged && !planned.isNew;
    return {
      ...planned,
      table,
      journal: await (journals ? openJournal : ensureJournal)(request, table, options),
    };
  });
  const names = allTables(ready).map(({ table }) => table.layout.table);
  return request.job.turn(names, async () => {
    await catchUp(ready.parent.plan, ready.parent.table, options.mode !== 'update');
    for (const { plan, table } of ready.children) await catchUp(plan, table, true);
    await ready.parent.beforeChanges?.(ready.parent.table, ready.parent.plan);
    const rules = { options, order: ORDER, release: { heldRun } };
    return finish(await publishPlans(request, ready, rules));
  });
}

/** Creates the table, or adds, renames and widens its columns. */
export async function fitted(
  request: TableRequest,
  { table, isNew }: PlannedTable,
): Promise<JobTable> {
  const { layout, shape } = table;
  if (!isNew && isFit(layout, shape)) return table;
  return JobTable.of(request.store, layout, await makeFit(layout, request));
}
