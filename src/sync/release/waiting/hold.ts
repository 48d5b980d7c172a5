// What waits is all that the source has given and the table has not taken, a key at a time: a few
// rows, a whole release, or those of many passes. A pass replaces the keys that it gives, and adds the
// rows that it holds. All others wait on, until someone decides.
import { withoutValidators } from '../../../data/job-state';
import { changeCount } from '../../../data/journal/registry';
import { FALSE, or, PLANNED, ROW, sql, TRUE } from '../../../data/sql';
import { valueIn } from '../../../data/table/job-table';
import type { TableMode } from '../../../job/targets/table';
import { countsAsFresh, type RunOutcome } from '../../../protocol/outcome';
import { findingId, type ChangeCounts, type Finding } from '../../../protocol/release';
import { counted } from '../../../support/words';
import { resultOf, stamped } from '../../pass/conclusion';
import { combined, type Verdict } from '../../pass/verdict';
import { verdictsOn, withCounts } from '../counts';
import { inWords, type Decision } from '../decide';
import type { Releasing } from '../ending';
import { IS_ASIDE, opIs, SINCE } from '../plan/plan';
import type { PlannedTable } from '../plan/planned';
import { heldRows, type Prepared } from '../prepare';
import { learned } from '../review';
import { runOf, withHold, type HeldPass, type Hold, type TableRequest } from '../state';
import { allTables, mapTables, paired, type Tables } from '../tables';
import {
  byId,
  copyChanges,
  countChanges,
  Families,
  findingsOn,
  forgetGiven,
  noChangesTo,
  type Changes,
} from './changes';
import { openShelf, recall, versionOf, whyUnfit, withColumnsOf, type Recalled } from './shelf';

/** What waits, before it is shelved. */
export interface Gathered {
  tables: Tables<Changes>;
  findings: Finding[];
  changes: ChangeCounts;
  /** It is just what the pass itself holds. */
  isOwn?: boolean;
}

/** Holds all of a release. */
export async function hold(
  releasing: Releasing,
  prepared: Prepared,
  decision: Decision,
): Promise<RunOutcome> {
  const { request } = releasing;
  const { job } = request;
  const earlier = job.state?.held;
  const waiting = (await gather(releasing, prepared, decision))!;
  const pass = await heldPass(releasing, prepared, decision);
  const held = await shelve(request, waiting, releasing.options.mode, pass);
  const state = withHold(withoutValidators(stamped(job.state ?? {}, request)), held, 'SUPERSEDED');
  await job.transaction(() => job.save({ state, checkpoint: null }));

  const fate = earlier
    ? `Not published, and held with what run ${earlier.run.id} left`
    : 'Held, not published';
  const outcome = heldOutcome(fate, prepared, decision, waiting);
  const counts = { ...outcome.counts, inserted: 0, updated: 0, deleted: 0 };
  return { ...outcome, counts, publication: earlier ? undefined : 'HELD' };
}

export function heldOutcome(
  fate: string,
  prepared: Prepared,
  { holding, findings }: Decision,
  waiting: Gathered,
): RunOutcome {
  const reason = `${fate}: ${inWords(holding)}`;
  const { stats } = withCounts(prepared.pass, prepared);
  const counts = { ...stats.counts, held: changeCount(waiting.changes) };
  const verdict = combined([{ status: 'INCOMPLETE', reason }, ...verdictsOn(prepared)]);
  return {
    ...resultOf({ ...stats, counts }, verdict),
    findings: byId([...findings, ...waiting.findings]),
  };
}

/** For a release that is published: shelves all that is to wait from then on. */
export async function holdRows(
  releasing: Releasing,
  prepared: Prepared,
  decision: Decision,
): Promise<{ held: Hold | null; verdicts: Verdict[] }> {
  const { request, options, ended } = releasing;
  const earlier = request.job.state?.held;
  const unfit = earlier && whyUnfit(earlier, prepared.parent.table.layout);
  const lost = unfit && counted(changeCount(earlier.changes), 'held row');
  const verdicts: Verdict[] = lost
    ? [{ status: 'PARTIAL', reason: `Dropped ${lost}, since ${unfit}.` }]
    : [];
  const waiting = await gather(releasing, prepared, decision);
  if (!waiting) return { held: null, verdicts };
  // If the run is not fresh for want of these rows, their approval is what ends the pass.
  const awaitsThem = decision.holding.length > 0 && !decision.verdicts.every(countsAsFresh);
  const own = awaitsThem ? await heldPass(releasing, prepared, decision) : undefined;
  const pass = ended.pass.hasParams ? (earlier?.pass ?? own) : own;
  return { held: await shelve(request, waiting, options.mode, pass), verdicts };
}

async function heldPass(
  releasing: Releasing,
  prepared: Prepared,
  { type, findings }: Decision,
): Promise<HeldPass> {
  const { request, ended } = releasing;
  const earlier = request.job.state?.held?.pass;
  if (earlier && ended.pass.hasParams && !earlier.ended.pass.hasParams) return earlier;
  const isWhole = type === 'hold';
  const { stats, ...pass } = withCounts(prepared.pass, prepared);
  const sourceTime = Math.max(stats.sourceTime ?? 0, ended.pass.stats.sourceTime ?? 0) || undefined;
  const readAt = ended.readAt ?? request.now();
  return {
    ended: { ...ended, pass: { ...pass, stats: { ...stats, sourceTime }, target: {} }, readAt },
    verdicts: verdictsOn(prepared),
    notes: isWhole ? { ...prepared.notes, ...learned(releasing, prepared, findings) } : undefined,
    version: await request.store.snapshot(() => versionOf(prepared, heldRows(isWhole))),
  };
}

/** All that waits once a pass has been decided on. Undefined if nothing does. */
export async function gather(
  { request, options, ended }: Releasing,
  prepared: Prepared,
  { type, holding }: Decision,
): Promise<Gathered | undefined> {
  const { held } = request.job.state ?? {};
  const fitting = held && !whyUnfit(held, prepared.parent.table.layout) ? held : undefined;
  if (!fitting && holding.length === 0) return undefined;
  const targets = fitting ? await withColumnsOf(request, prepared, fitting) : prepared;
  const tables = await noChangesTo(request, targets);
  const rows = type === 'hold' ? heldRows(true) : IS_ASIDE;
  for (const [to, from] of holding.length > 0 ? paired(tables, prepared) : [])
    await copyChanges(to, from, rows, { now: request.now() });
  let findings = await findingsOn(tables, holding);
  let isOwn = paired(tables, prepared).every(([to, from]) => to.table === from.table);

  if (fitting) {
    const earlier = await recallWaiting(request, targets, fitting, options.mode);
    if (ended.pass.hasParams)
      await (await Families.of(request, earlier, () => TRUE)).dropFrom(tables);
    else {
      for (const [to, from] of paired(tables, earlier)) await waitOn(to, from);
      await forgetGiven(earlier, prepared, ended);
    }
    if (changeCount(await countChanges(earlier)) > 0) {
      findings = byId([...findings, ...(await findingsLeft(earlier, fitting))]);
      isOwn = false;
    }
    for (const [to, from] of paired(tables, earlier))
      await copyChanges(to, from, TRUE, { offset: await to.plan.lastNumber() });
  }
  await mapTables(tables, ({ plan }) => plan.filled());
  const changes = await countChanges(tables);
  if (changeCount(changes) === 0 && type !== 'hold') return undefined;
  return { tables, changes, isOwn, findings: await findingsOn(tables, findings) };
}

/** A key that is held again has waited since it first was. */
function waitOn({ plan, table }: Changes, earlier: Changes): Promise<number> {
  const { store, key } = table;
  const rows = {
    table: { name: plan.name },
    plan: earlier.plan.name,
    key: key.map((field) => [valueIn(ROW, field), valueIn(PLANNED, field), field.column] as const),
    ofPlan: TRUE,
    ofTarget: TRUE,
  };
  return store.run(store.syntax.update(rows, [[SINCE, PLANNED.dot(SINCE)]]));
}

/** Rows that no finding names were held with a whole release, so they keep that one's findings. */
export async function findingsLeft(
  tables: Tables<Changes>,
  { findings }: Hold,
): Promise<Finding[]> {
  const left = await findingsOn(tables, findings);
  return left.length > 0 ? left : findings;
}

/** What waits, as the job would now do it. A mirror's deletes are not an upsert's to make. */
export async function recallWaiting(
  request: TableRequest,
  targets: Tables<PlannedTable>,
  held: Hold,
  mode: TableMode | undefined,
): Promise<Tables<Recalled>> {
  const tables = await recall(request, targets, held, { since: held.heldAt });
  const isVoid = or([
    held.mode === 'mirror' && mode !== 'mirror' ? opIs('delete') : FALSE,
    mode === 'update' ? opIs('insert', 'delete') : FALSE,
  ]);
  if (isVoid === FALSE) return tables;
  const families = await Families.of(request, tables, (one) =>
    one === tables.parent ? isVoid : FALSE,
  );
  await families.dropFrom(tables);
  return tables;
}

/** Writes a new shelf, unless the one that the job has holds just the same. */
export async function shelve(
  request: TableRequest,
  waiting: Gathered,
  mode: TableMode | undefined,
  pass: HeldPass | undefined,
): Promise<Hold> {
  const { store, job } = request;
  const earlier = job.state?.held;
  const summary = await store.snapshot(() => summaryOf(request, waiting, mode, pass));
  const essence = ({ version, findings }: Pick<Hold, 'version' | 'findings'>): string =>
    JSON.stringify([version, findings.map((finding) => [findingId(finding), finding.rows])]);
  const isSame = earlier && essence(earlier) === essence(summary) && hasLayoutsOf(earlier, waiting);
  if (isSame) return { ...earlier, ...summary, heldAt: earlier.heldAt };
  return { ...summary, ...(await job.transaction(await openShelf(request, waiting.tables))) };
}

const hasLayoutsOf = (held: Hold, { tables }: Gathered): boolean =>
  JSON.stringify(allTables(held).map(({ layout, isNew }) => [layout, isNew])) ===
  JSON.stringify(allTables(tables).map(({ table, isNew }) => [table.layout, isNew]));

/** Inside a transaction: all of a hold but its shelf. It keeps the run that began it. */
export async function summaryOf(
  request: TableRequest,
  { tables, findings, changes, isOwn }: Gathered,
  mode: TableMode | undefined,
  pass: HeldPass | undefined,
): Promise<Omit<Hold, 'parent' | 'children'>> {
  const earlier = request.job.state?.held;
  const now = request.now();
  const times = await mapTables(tables, ({ plan }) =>
    plan.store.number(sql`SELECT coalesce(min(${PLANNED.dot(SINCE)}), ${now}) FROM ${plan.from}`),
  );
  return {
    ...{ run: earlier?.run ?? runOf(request), findings, changes, mode, pass, heldAt: now },
    incremental: pass !== undefined && pass.ended.incremental && !pass.ended.brokeOff,
    version: isOwn && pass ? pass.version : await versionOf(tables, TRUE),
    since: Math.min(...allTables(times)),
  };
}
