// Step 3: puts the plans before the audit. Each table is judged alone, by its own earlier releases.
import { ID, OPERATION, RELEASE, slotOf } from '../../data/journal/journal';
import { changeCount, Registry } from '../../data/journal/registry';
import { Alias, and, anyHolds, ENTRY, FALSE, not, PLANNED, raw, sql, TRUE } from '../../data/sql';
import type { Sql } from '../../data/sql';
import { findColumn } from '../../data/table/fixed-columns';
import { valueIn, type Field, type JobTable } from '../../data/table/job-table';
import { DEFAULT_MAX_SHRINK } from '../../job/targets/table';
import { findingId, type Finding } from '../../protocol/release';
import { counted } from '../../support/words';
import { audit, type Audit } from './audit/audit';
import { newColumns, withNames } from './audit/new-columns';
import type { ReleaseView } from './audit/release';
import type { Releasing } from './ending';
import { IS_ASIDE, IS_CHANGE, OP, opIs } from './plan/plan';
import type { Planned } from './plan/planned';
import { PlanView } from './plan/view';
import { notesOn, notesOnChild, type TableNotes, type TableRequest } from './state';
import { allTables, mapTables, type Tables } from './tables';
import { Blame, byId } from './waiting/changes';

const LATER = new Alias('l');

export interface Audited extends Planned {
  audit: Audit;
  /** The audit's, and the others on this table. */
  findings: Finding[];
  blame: Blame;
  /** What the job knew of the table before. */
  known: TableNotes;
}

export function review(releasing: Releasing, plans: Tables<Planned>): Promise<Tables<Audited>> {
  const { request } = releasing;
  const notes = notesOn(releasing.table, request.job.state);
  return mapTables(plans, async (planned) => {
    const { plan, table, sweep } = planned;
    const child = planned === plans.parent ? undefined : table.layout.table;
    const known = child ? notesOnChild(child, notes) : notes;
    const judge = async (): Promise<Pick<Audited, 'audit' | 'blame'>> => {
      const blame = new Blame(request);
      const tally = await plan.tally();
      // A delete that is held or discarded counts as missed.
      const gone = planned.gone - (tally.missed - planned.tally.missed);
      const names: ReleaseView['blame'] = (finding, places) =>
        blame.addNumbers(findingId({ ...finding, table: child }), places);
      return { blame, audit: await auditOf(releasing, { ...planned, tally, gone }, known, names) };
    };
    let { audit, blame } = await judge();
    // Looking each row up in the journal takes time, so it is done only if it can matter.
    if (audit.findings.some(({ holds }) => holds !== 'nothing')) {
      if ((await plan.setAside('restoring', await restores(request, table))) > 0)
        ({ audit, blame } = await judge());
      await plan.putBack(opIs('restoring'));
    }

    // Without a key, nothing says which old row is to stay in place of a held one.
    const losesOld = planned.options.key === false && planned.tally.delete > 0;
    const named = new Map(await blame.counts(plan));
    const gained = newColumns(known.sourceNames, planned.staged.record.sourceNames);
    const findings = [...audit.findings, ...gained].map((found): Finding => {
      const finding = child ? inChildTable(child, found) : found;
      const isOfAll = finding.holds === 'rows' && (losesOld || !named.has(findingId(finding)));
      return isOfAll ? { ...finding, holds: 'release' } : finding;
    });
    if (sweep?.shrunken) {
      findings.push(sweep.shrunken.finding);
      await blame.addRows(findingId(sweep.shrunken.finding), plan, IS_ASIDE);
    }
    const short = child ? [] : refillsShort(releasing, planned.size, rowsGiven(planned));
    return { ...planned, audit, blame, known, findings: byId([...short, ...findings]) };
  });
}

function inChildTable(table: string, finding: Finding): Finding {
  return { ...finding, table, message: `In the table ${table}: ${finding.message}` };
}

const rowsGiven = ({ offered, tally }: Planned): number => offered - tally.duplicate - tally.rival;

/** The pass has asked the source for all its rows. */
export const readsAll = ({ pass, hasCursor, incremental, brokeOff }: Releasing['ended']): boolean =>
  !pass.inherits && !pass.hasParams && !brokeOff && (hasCursor || !incremental);

/** A table that was dropped or emptied has nothing to be compared with, but the job remembers its size. */
export function refillsShort(
  { request, table, options, ended }: Releasing,
  size: number,
  given: number,
): Finding[] {
  const { expectsRows, given: before = 0 } = notesOn(table, request.job.state);
  const { maxShrink = DEFAULT_MAX_SHRINK, mode } = options;
  const share = 1 - given / before;
  if (size > 0 || !expectsRows || mode === 'update' || !readsAll(ended) || !(share > maxShrink))
    return [];
  return [
    {
      ...{ kind: 'SHRANK', holds: 'release', rows: before - given, share },
      ...{ examples: [], earlierShares: [] },
      message: `The table has lost its rows, and the source now gives ${counted(given, 'row')} where it last gave ${before.toLocaleString('en-US')}: fewer than maxShrink (${maxShrink}) allows. If the source really shrank, approve the release or run once with force.`,
    },
  ];
}

/** What the job knows once these plans are published, with the rows of the `approved` findings. */
export function learned(
  { ended }: Releasing,
  { parent, children }: Tables<Audited>,
  approved: readonly Finding[],
): Partial<TableNotes> {
  const of = (table?: string): Finding[] => approved.filter((finding) => finding.table === table);
  const isChanged = allTables({ parent, children }).some(
    ({ tally }) => tally.insert + tally.update + tally.delete > 0,
  );
  return {
    audit: parent.audit.remembered(of()),
    ...(readsAll(ended) && { given: rowsGiven(parent) }),
    children: children.map(({ known, audit, tally, staged, table: { layout } }) => ({
      table: known.table,
      audit: audit.remembered(of(known.table)),
      staying: tally.staying,
      sourceNames: withNames(known.sourceNames, staged.record.sourceNames),
      columns: layout.columns.slice(layout.inherited).map(({ name }) => name),
      undo: isChanged ? undefined : known.undo,
    })),
  };
}

/** False if only a stamp has moved, or the release only mends edits by hand. */
export async function hasNews(request: TableRequest, tables: Tables<Audited>): Promise<boolean> {
  for (const { plan, table, audit } of allTables(tables)) {
    if (audit.moved !== 'data') continue;
    const isNews = and([IS_CHANGE, not(await restores(request, table))]);
    if ((await plan.numbers(isNews, 1)).length > 0) return true;
  }
  return false;
}

const inEntry = (entry: Alias, { column }: Field): Sql => entry.dot(raw(slotOf(column)));

const isEntryOf = (entry: Alias, { key }: JobTable): Sql =>
  and(key.map((field) => sql`${inEntry(entry, field)} = ${valueIn(PLANNED, field)}`));

const entryDiffers = (table: JobTable, fields: readonly Field[]): Sql =>
  anyHolds(
    fields.map((field) => table.differ(field, inEntry(ENTRY, field), valueIn(PLANNED, field))),
  );

/** The `PLANNED` row is as the job last published it, by the journal. So someone else has changed it. */
async function restores({ store, task }: TableRequest, table: JobTable): Promise<Sql> {
  const registry = new Registry(store, table.layout.table);
  const slots = (await store.inspect(registry.journal))?.columns;
  const compared = table.fields.filter((field) => field.compared);
  if (![...table.key, ...compared].every(({ column }) => findColumn(slots, slotOf(column))))
    return FALSE;
  const journal = raw(registry.journal);
  // With a sum in it, no planner looks for the highest id by going through all ids.
  const last = sql`SELECT max(${LATER.dot(ID)} + 0) FROM ${journal} ${LATER} WHERE ${isEntryOf(LATER, table)}
    AND ${LATER.dot(RELEASE)} + 0 IN (SELECT release_number ${registry.from(registry.ofJob(task.job.name))})`;
  const isMarked = and([table.isMarked(), table.hasKeyOf(PLANNED)]);
  return and([
    opIs('insert', 'update'),
    isMarked === FALSE ? TRUE : not(table.has(isMarked)),
    sql`EXISTS (SELECT 1 FROM ${journal} ${ENTRY} WHERE ${ENTRY.dot(ID)} = (${last})
      AND ${ENTRY.dot(ID)} % 2 = 1 AND ${not(entryDiffers(table, compared))})`,
  ]);
}

async function auditOf(
  { request, ended }: Releasing,
  planned: Planned,
  notes: TableNotes,
  blame: ReleaseView['blame'],
): Promise<Audit> {
  const { plan, table, tally, mode, options, size } = planned;
  const { state } = request.job;
  const view = new PlanView(plan, table);
  const declared = Object.entries(options.columns ?? {}).map(([name, column]) => ({
    ...column,
    name,
  }));
  const isAudited = (name: string): boolean => findColumn(declared, name)?.audit !== false;
  const groups = (options.groupBy ?? []).map((name) => ({ name }));
  const { timeColumn, maxShrink = DEFAULT_MAX_SHRINK } = options;

  const release: ReleaseView = {
    mode,
    columns: table.fields.map((field) => ({
      name: field.name,
      type: field.type,
      isKey: table.key.includes(field),
      compared: field.compared,
      audited: (field.compared || table.key.includes(field)) && isAudited(field.name),
      groups: findColumn(groups, field.name) !== undefined,
      isNew: !field.inTable,
    })),
    size,
    offered: ended.incremental ? size : planned.offered,
    inserted: tally.insert,
    updated: tally.update,
    // A mirror's pass gives them again.
    awaitsRows: mode !== 'mirror' && (state?.held?.changes.inserted ?? 0) > 0,
    // Rows that could not be deleted last time are gone again, and are no new loss.
    gone: Math.max(planned.gone - (notes.staying ?? 0), 0),
    rows: () => view.rows(),
    goneRows: () => view.goneRows(),
    sampleOfTable: (count) => view.sampleOfTable(count, size),
    blame,
    valuesAfter: (column, wanted) => view.valuesAfter(column, wanted),
    pastRows: (wanted) => view.pastRows(wanted),
    undone: notes.undo === undefined ? undefined : await repetitionOf(notes.undo, planned),
  };
  // Only a pass that read the whole source shows how new the source is.
  if (timeColumn !== undefined && isAudited(timeColumn) && planned.sweep?.blocked === false) {
    const before = state?.clocks?.sourceTime ?? undefined;
    release.newest = { column: timeColumn, before, after: ended.pass.stats.sourceTime };
  }
  const now = ended.readAt ?? request.now();
  const since = state?.clocks?.sourceChangedAt ?? state?.clocks?.changedAt ?? now;
  return audit(release, notes.audit, { maxShrink, checks: options.audit !== 'off', now, since });
}

/** How many of the rows that an undo put back would again become what they were before it. */
async function repetitionOf(
  undo: number,
  { plan, table }: Planned,
): Promise<ReleaseView['undone']> {
  const registry = new Registry(table.store, table.layout.table);
  const [release] = await registry.releases(sql`release_number = ${undo}`);
  const slots = (await registry.details(undo))?.columns.map(({ slot }) => slot) ?? [];
  const isKept = ({ column }: Field): boolean => slots.includes(slotOf(column));
  if (!release || !table.key.every(isKept)) return undefined;

  const id = ENTRY.dot(ID);
  const compared = table.fields.filter((field) => field.compared && isKept(field));
  const repeated = await plan.count(
    sql`EXISTS (SELECT 1 FROM ${raw(registry.journal)} ${ENTRY} WHERE ${isEntryOf(ENTRY, table)}
      AND ${id} > ${release.ids[0]} AND ${id} <= ${release.ids[1]} AND (
        ${opIs('insert', 'update')} AND ${id} % 2 = 0 AND ${not(entryDiffers(table, compared))}
        OR ${opIs('delete')} AND ${ENTRY.dot(OPERATION)} = ${table.constants.missing.length > 0 ? OP.update : OP.insert}))`,
  );
  return { rows: changeCount(release.changes), repeated };
}
