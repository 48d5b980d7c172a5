// Step 4 for a pass: gets the tables ready, publishes the plans, and saves the job's state with them.
// A preview goes as far as it can without writing.
import type { RunOutcome } from '../../protocol/outcome';
import type { Preview } from '../../protocol/preview';
import type { Finding } from '../../protocol/release';
import { settle } from './counts';
import { saveEnding, type Releasing } from './ending';
import { columnsToAdd, isFit, makeFit } from './fit';
import { hold } from './hold';
import { JobTable } from '../../data/table/job-table';
import { changeCount } from '../../data/journal/registry';
import { eachTable, type PerTable, type Planned } from './plan/planned';
import { PlanView } from './plan/view';
import { foreseeRefusals } from './publish/apply';
import { keepRefused } from './publish/keep-refused';
import { catchUp, changesIn, openJournal, publishPlans } from './publish/publish';
import type { Audited } from './review';
import type { TableNotes, TablePass } from './state';

/** Updates come first, since one may free a unique value that a new row takes. */
const ORDER = ['update', 'insert', 'delete'] as const;

export interface Reviewed {
  plans: PerTable<Audited>;
  pass: TablePass;
  findings: Finding[];
  /** What was learned of the source before it was planned. */
  notes?: Partial<TableNotes>;
}

export async function publishPass(releasing: Releasing, reviewed: Reviewed): Promise<RunOutcome> {
  const { request, options, ended, approves } = releasing;
  const { job, task } = request;
  const { pass } = reviewed;
  const overruled = reviewed.findings.length > 0;
  const changes = ({ tally }: Planned): boolean => changeCount(changesIn(tally)) > 0;
  const ready = await eachTable(reviewed.plans, async (planned, at) => {
    const table = await fitted(releasing, planned);
    // The parent's journal has every release, also one in which only children change.
    const journals = !planned.isNew && (at > 0 ? changes(planned) : reviewed.plans.some(changes));
    const leftOut = at > 0 ? 0 : pass.stats.counts.filtered;
    return {
      ...{ ...planned, table, counted: releasing.counted?.[at] },
      journal: journals ? await openJournal(request, table, options) : undefined,
      mostRefused:
        ended.maxRejectedRatio * (planned.offered + leftOut + pass.stats.counts.rejected),
      auditBefore: overruled ? planned.known.audit : undefined,
    };
  });

  const tables = ready.map(({ table }) => table.layout.table);
  return job.turn(tables, async () => {
    for (const { plan, table, mode } of ready) await catchUp(plan, table, mode !== 'update');
    const published = await publishPlans(request, ready, {
      ...{ options, order: ORDER },
      release: { heldRun: approves ? job.state?.held?.run : undefined },
    });
    const plans = await eachTable(ready, (planned, at) => ({ ...planned, ...published[at]! }));
    const end = await settle(pass, plans, ended.maxRejectedRatio);
    const [parent, ...children] = plans;
    await parent.notes.follow(parent.plan);

    const approved = approves === true || task.force ? reviewed.findings : [];
    const notes: Partial<TableNotes> = {
      ...reviewed.notes,
      audit: parent.audit.remembered(approved.filter((finding) => !finding.table)),
      ...(parent.swept && { staying: parent.tally.staying }),
      children: children.map(({ known, audit, tally, table }) => ({
        table: known.table,
        audit: audit.remembered(approved.filter((finding) => finding.table === known.table)),
        staying: tally.staying,
        columns: table.layout.columns.slice(table.layout.inherited).map(({ name }) => name),
        undo: parent.release ? undefined : known.undo,
      })),
    };
    if (!ended.brokeOff && !pass.backfill)
      notes.refused = ended.incremental ? await keepRefused(plans) : undefined;
    const { table, tally } = parent;
    // An update may bring back a row that was marked as missing.
    const size =
      table.layout.missing.length > 0
        ? await table.size()
        : parent.size + tally.insert - tally.delete;
    const records = published.map(({ record }) => record);
    return saveEnding(releasing, { ...end, size, records, notes });
  });
}

/** Creates the table, or adds, renames and widens its columns. */
async function fitted({ request }: Releasing, { table, isNew }: Planned): Promise<JobTable> {
  const { layout, shape } = table;
  if (!isNew && isFit(layout, shape)) return table;
  return JobTable.of(request.store, layout, await makeFit(layout, request));
}

export async function previewPass(
  releasing: Releasing,
  { plans: audited, pass, findings }: Reviewed,
  isHeld: boolean,
): Promise<RunOutcome> {
  await foreseeRefusals(audited, ORDER);
  const plans = await eachTable(audited, async (planned) => ({
    ...planned,
    tally: await planned.plan.tally(),
  }));
  const end = await settle(pass, plans, releasing.ended.maxRejectedRatio);
  const outcome = isHeld
    ? await hold(releasing, plans, end.pass, findings)
    : await saveEnding(releasing, end);
  const [preview, ...ofChildren] = await eachTable(plans, previewOf);
  const children = plans.slice(1).map(({ table, tally }, at) => ({
    ...ofChildren[at]!,
    table: table.layout.table,
    counts: changesIn(tally),
  }));
  if (children.length > 0) preview.children = children;
  return { ...outcome, findings, preview, publication: undefined };
}

async function previewOf({ plan, table, isNew }: Planned): Promise<Preview> {
  const { layout, shape } = table;
  const added = isNew ? shape.columns : columnsToAdd(layout, shape);
  const newColumns = added.map(({ name }) => name);
  return { ...(await new PlanView(plan, table).preview()), newColumns, createsTable: isNew };
}
