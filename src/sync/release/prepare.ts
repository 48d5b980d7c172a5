// Gathers all that is needed to decide on a staged pass. It changes no table of the user's and saves
// nothing, so a preview does the same.
import { FALSE, or, type Sql } from '../../data/sql';
import type { RunStep } from '../../protocol/messages';
import { findingId } from '../../protocol/release';
import type { Verdict } from '../pass/verdict';
import { withNames } from './audit/new-columns';
import { tooManyRejected, withRivals } from './counts';
import { holdingOf, thatHold, type Facts } from './decide';
import { isPartial, type Releasing } from './ending';
import { StagedRows } from './plan/compare';
import { judgeEmptiness } from './plan/empty-source';
import { makePlans } from './plan/make-plan';
import { IS_ASIDE, IS_CHANGE } from './plan/plan';
import type { Planned } from './plan/planned';
import { latest, newestAfter } from './plan/source-time';
import { review, type Audited } from './review';
import { whyStale } from './stage';
import { notesOn, type TableNotes, type TablePass } from './state';
import { failedChecks } from './table-checks';
import { allTables, mapTables, type Tables } from './tables';
import { Families, type Changes } from './waiting/changes';
import { keepOut } from './waiting/discarded';
import { versionOf } from './waiting/shelf';

/** What is known of a pass before it is planned. */
export interface Offer {
  /** Absent if there is nothing to plan. */
  staged?: StagedRows;
  /** Nothing of it may be published. */
  isRefused?: boolean;
  verdicts: Verdict[];
  notes?: Partial<TableNotes>;
}

export interface Prepared extends Facts, Tables<Audited>, Pick<Offer, 'verdicts' | 'notes'> {
  parent: Audited;
  children: Audited[];
  /** With the newest time that the table will have. */
  pass: TablePass;
  /** The discarded values that are still to be remembered, if the pass has made them fewer. */
  stillDiscarded?: Tables<Changes>;
  /** The pass repeats some of them, so a planned row may differ from its record. */
  repeatsDiscarded?: boolean;
}

export async function examine(releasing: Releasing): Promise<Offer> {
  const { request, table, options, ended } = releasing;
  const { store, job, task } = request;
  const { pass, end } = ended;
  const partial = isPartial(options);
  const rejections = tooManyRejected(pass, ended.maxRejectedRatio);
  if (rejections || (end.incomplete !== undefined && !partial))
    return { isRefused: true, verdicts: rejections ?? [] };

  // A mirror has guards of its own, and a pass that asks for less than all may get nothing.
  const mayBeEmpty = options.mode === 'mirror' || ended.incremental || pass.hasParams;
  const accepts = task.force || options.maxShrink === 1;
  const offer: Offer = mayBeEmpty
    ? { verdicts: [] }
    : await judgeEmptiness(store, ended, notesOn(table, job.state), accepts);
  const { stage } = pass.target;
  if (!stage) return offer;
  const sourceNames = withNames(notesOn(table, job.state).sourceNames, stage.sourceNames);
  offer.notes = { ...offer.notes, sourceNames };

  const broken = (end.parts ?? []).filter(({ incomplete }) => incomplete !== undefined);
  const skipped = partial || task.force ? [] : broken.map(({ name }) => name);
  const staged = new StagedRows(store, stage, stage.hasParts ? skipped : []);
  const shape = await store.inspect(table);
  const stale = await whyStale(store, stage, shape);
  if (stale) {
    throw new Error(
      `The rows can't be published: since they were read, ${stale}. Run the job again.`,
    );
  }
  if (!shape && broken.length > 0 && (await staged.count()) === 0)
    return { isRefused: true, verdicts: [] };
  if (skipped.length > 0) {
    const reason =
      'Each keeps its old rows. A run with force accepts what it gave, and deletes nothing of it.';
    offer.verdicts.push({ status: 'SUCCESS', reason });
  }
  return { ...offer, staged };
}

export async function prepare(
  releasing: Releasing,
  staged: StagedRows,
  { verdicts, notes }: Offer,
): Promise<Prepared> {
  const { request, ended } = releasing;
  const { store, job, task } = request;
  const { discarded, discardedRelease } = job.state ?? {};
  report(releasing, 'PLANNING');
  const planned = await makePlans(releasing, staged);
  const keptOut = discarded && (await keepOut(request, planned, discarded, ended));
  const shrunken = planned.parent.sweep?.shrunken;
  if (shrunken)
    await holdFamilies(releasing, planned, (one) => one === planned.parent && shrunken.rows);

  report(releasing, 'AUDITING');
  const audited = await review(releasing, planned);
  await holdFamilies(releasing, audited, ({ findings, options, blame }) => {
    const holding = findings.filter((one) => holdingOf(one, options, task.force) === 'rows');
    return holding.length > 0 && blame.names(holding.map(findingId));
  });
  const tables = await mapTables(audited, async (table) => ({
    ...table,
    findings: [...table.findings, ...(await failedChecks(request, table))],
    tally: await table.plan.tally(),
  }));

  const facts: Facts = { ...tables, force: task.force };
  facts.rejections = tooManyRejected(ended.pass, ended.maxRejectedRatio, tables);
  const holdsAll = thatHold('release', facts).length > 0;
  const holdsAny = holdsAll || thatHold('rows', facts).length > 0;
  if (discardedRelease && holdsAny) {
    const version = await store.snapshot(() => versionOf(tables, heldRows(holdsAll)));
    if (version === discardedRelease.version) facts.discardedBy = discardedRelease.run.id;
  }
  const keepsRowsOut = (holdsAny && !holdsAll) || Boolean(keptOut?.rows);
  const sourceTime = await sourceTimeAfter(releasing, tables.parent, keepsRowsOut);
  return {
    ...{ ...facts, ...tables, notes, stillDiscarded: keptOut?.left },
    repeatsDiscarded: Boolean(keptOut?.rows),
    verdicts: [...verdicts, ...(keptOut?.verdicts ?? [])],
    pass: withRivals({ ...ended.pass, stats: { ...ended.pass.stats, sourceTime } }, tables),
  };
}

/** The `PLANNED` rows that wait, when all of a release is held or only some. */
export const heldRows = (all: boolean): Sql => (all ? or([IS_CHANGE, IS_ASIDE]) : IS_ASIDE);

/** Sets aside the chosen rows, each with its parent and its children. */
async function holdFamilies<Table extends Planned>(
  { request }: Releasing,
  tables: Tables<Table>,
  chosen: (table: Table) => Sql | false,
): Promise<void> {
  if (!allTables(tables).some(chosen)) return;
  const families = await Families.of(request, tables, (table) => chosen(table) || FALSE);
  await mapTables(tables, ({ plan, table }) => plan.setAside('held', families.include(table)));
}

/** The newest time that the table will have. */
async function sourceTimeAfter(
  { request, options: { timeColumn }, ended }: Releasing,
  planned: Planned,
  keepsRowsOut: boolean,
): Promise<number | undefined> {
  const { sourceTime, counts } = ended.pass.stats;
  const { sweep, verdicts } = planned;
  const isWholeTable =
    sweep && !sweep.shifted && !keepsRowsOut && counts.rejected === 0 && verdicts.length === 0;
  if (timeColumn === undefined || isWholeTable) return sourceTime;
  const times = { known: request.job.state?.clocks?.sourceTime ?? undefined, now: request.now() };
  const newest = await newestAfter(planned, timeColumn, times);
  return keepsRowsOut ? newest : latest(newest, sourceTime);
}

export function report({ request, ended }: Releasing, step: RunStep): void {
  const { counts } = ended.pass.stats;
  request.reportProgress({ step, done: counts.read, total: counts.read, counts });
}
