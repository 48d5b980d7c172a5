// Step 3: puts the plans before the audit.
import { DEFAULT_MAX_SHRINK } from '../../job/targets/table';
import type { Finding } from '../../protocol/release';
import { allOf, anyOf } from '../../data/stores/sql';
import { audit, type Audit } from './audit/audit';
import type { ReleaseView } from './audit/release';
import type { Releasing } from './ending';
import { findColumn } from '../../data/table/fixed-columns';
import { anyHolds } from '../../data/table/job-table';
import { ID, slotOf } from '../../data/journal/journal';
import { changeCount, Registry } from '../../data/journal/registry';
import { OP, OPERATION, opIs } from './plan/plan';
import { eachTable, type PerTable, type Planned } from './plan/planned';
import { PlanView } from './plan/view';
import { notesOn, notesOnChild, type TableNotes } from './state';

export interface Audited extends Planned {
  audit: Audit;
  /** What the job knew of the table before. */
  known: TableNotes;
}

/** Each table is judged alone, by its own earlier releases. */
export function review(releasing: Releasing, plans: PerTable<Planned>): Promise<PerTable<Audited>> {
  const notes = notesOn(releasing.table, releasing.request.job.state);
  return eachTable(plans, async (planned, at) => {
    const { table } = planned.table.layout;
    const known = at > 0 ? notesOnChild(table, notes) : notes;
    const audit = await auditOf(releasing, planned, known);
    if (at > 0) audit.findings = audit.findings.map((finding) => inChildTable(table, finding));
    return { ...planned, audit, known };
  });
}

function inChildTable(table: string, finding: Finding): Finding {
  return { ...finding, table, message: `In the table ${table}: ${finding.message}` };
}

async function auditOf(
  { request, ended }: Releasing,
  planned: Planned,
  notes: TableNotes,
): Promise<Audit> {
  const { plan, table, tally, mode, options, size } = planned;
  const { state } = request.job;
  const view = new PlanView(plan, table);
  const declared = Object.entries(options.columns ?? {}).map(([name, column]) => ({
    ...column,
    name,
  }));
  const isAudited = (name: string): boolean => findColumn(declared, name)?.audit !== false;
  const { timeColumn, maxShrink = DEFAULT_MAX_SHRINK } = options;

  const release: ReleaseView = {
    mode,
    columns: table.fields.map((field) => ({
      name: field.name,
      type: field.type,
      isKey: table.key.includes(field),
      audited: field.compared && isAudited(field.name),
      isNew: !field.inTable,
    })),
    size,
    inserted: tally.insert,
    updated: tally.update,
    // Rows that could not be deleted last time are gone again, and are no new loss.
    gone: Math.max(planned.gone - (notes.staying ?? 0), 0),
    rows: (every) => view.rows(every),
    sampleOfTable: (count) => view.sampleOfTable(count, size),
    sampleOfGone: (count) => view.sampleOfGone(count),
    blame: async () => {},
    undone: notes.undo === undefined ? undefined : await repetitionOf(notes.undo, planned),
  };
  // Only a pass that read the whole source shows how new the source is.
  if (timeColumn !== undefined && isAudited(timeColumn) && planned.swept) {
    const before = state?.clocks?.sourceTime ?? undefined;
    release.newest = { column: timeColumn, before, after: ended.pass.stats.sourceTime };
  }
  return audit(release, notes.audit, { maxShrink, checks: options.audit !== 'off' });
}

/** How many of the rows that an undo put back would again become what they were before it. */
async function repetitionOf(
  undo: number,
  { plan, table }: Planned,
): Promise<ReleaseView['undone']> {
  const { store } = table;
  const registry = new Registry(store, table.layout.table);
  const [release] = await registry.releases(`release_number = ${undo}`);
  const slots = (await registry.details(undo))?.columns.map(({ slot }) => slot) ?? [];
  if (!release || !table.key.every(({ column }) => slots.includes(slotOf(column))))
    return undefined;

  const differences = table.fields
    .filter(({ compared, column }) => compared && slots.includes(slotOf(column)))
    .map((field) => table.differ(field, `j.${slotOf(field.column)}`, `p.${field.sql}`));
  const repeats = anyOf([
    `(${opIs('insert', 'update')} AND j.${ID} % 2 = 0 AND NOT (${anyHolds(differences)}))`,
    `(${opIs('delete')} AND j.${OPERATION} = ${table.constants.missing.length > 0 ? OP.update : OP.insert})`,
  ]);
  const sameKey = table.key.map(({ sql, column }) => `j.${slotOf(column)} = p.${sql}`);
  const repeated = await plan.count(
    `EXISTS (SELECT 1 FROM ${registry.journal} j WHERE ${allOf(sameKey)}
       AND j.${ID} > ${release.ids[0]} AND j.${ID} <= ${release.ids[1]} AND ${repeats})`,
  );
  return { rows: changeCount(release.changes), repeated };
}
