// Approving and discarding what waits: all of it, a finding's rows, or those of some keys.
//
// An approval does what the diff showed, and no more. If an edit of the table or of the job would now
// make it delete or overwrite something else, it publishes nothing, and writes the diff anew.
import { changeCount, sumOf } from '../../../data/journal/registry';
import { sql } from '../../../data/sql';
import type { TableOptions, TableTarget } from '../../../job/targets/table';
import { noCounts, type RunOutcome } from '../../../protocol/outcome';
import { findingId, type Choice, type Finding } from '../../../protocol/release';
import { counted } from '../../../support/words';
import { stamped } from '../../pass/conclusion';
import { ChildMap } from '../child-map';
import { ColumnMap } from '../../../data/table/column-map';
import { inWords } from '../decide';
import { fitKey, isFit, standInFor } from '../fit';
import { tableFor } from '../plan/make-plan';
import { PLACE } from '../plan/plan';
import type { PlannedTable } from '../plan/planned';
import { withHold, type Hold, type TableRequest, type TableState } from '../state';
import { failedChecks } from '../table-checks';
import { allTables, mapTables, paired, type Tables } from '../tables';
import { publishApproved } from './approval';
import { countChanges, findingsOn, type Changes } from './changes';
import { choose } from './choice';
import { remember } from './discarded';
import { findingsLeft, recallWaiting, shelve } from './hold';
import { whyUnfit, type Recalled } from './shelf';

type Declared = PlannedTable & { options: TableOptions };

const CHANGED = 'What waits is no longer what was shown';

export async function approve(
  request: TableRequest,
  target: TableTarget,
  held: Hold,
  choice: Choice,
): Promise<RunOutcome> {
  const declared = await tablesOf(request, target, held);
  if (typeof declared === 'string')
    throw new Error(
      `The rows that run ${held.run.id} held can't be approved, since ${declared}. Discard them.`,
    );
  const waiting = await recallWaiting(request, declared, held, target.options.mode);
  const refuse = async (why: string, findings: Finding[] = []): Promise<RunOutcome> => {
    const shown = await showAgain(request, target, held, waiting, findings);
    const reason = `Nothing was approved. ${why} See \`freshet diff ${held.run.id}\` again, and then decide.`;
    return { ...decided(reason, shown), status: 'INCOMPLETE' };
  };
  if (choice.expect !== undefined && !(await isAsShown(waiting, held, choice.expect)))
    return refuse(`${CHANGED}.`);

  const chosen = await choose(request, waiting, held, choice);
  let overwritten = 0;
  const failed: Finding[] = [];
  for (const [{ plan }, { overwrites }] of paired(chosen, waiting))
    overwritten += await plan.count(overwrites);
  if (overwritten > 0) {
    return refuse(
      `The table or the job has been edited since, so it would delete or overwrite more than was shown, in ${counted(overwritten, 'row')}.`,
    );
  }
  for (const [changes, { options }] of paired(chosen, declared))
    failed.push(...(await failedChecks(request, { ...changes, options })));
  const known = held.findings.map(findingId);
  const unforeseen = failed.filter(
    (one) => one.holds !== 'nothing' && !known.includes(findingId(one)),
  );
  if (unforeseen.length > 0) return refuse(inWords(unforeseen), unforeseen);
  return publishApproved(request, target, held, { waiting, chosen });
}

export async function discard(
  request: TableRequest,
  target: TableTarget,
  held: Hold,
  choice: Choice,
): Promise<RunOutcome> {
  const { job } = request;
  if (choice.expect !== undefined && choice.expect !== held.version)
    return { ...decided(`Nothing was discarded. ${CHANGED}.`, held), status: 'INCOMPLETE' };
  const state: TableState = stamped(job.state ?? {}, request);
  const isAll = !choice.keys && choice.finding === undefined;
  const declared = isAll && held.pass ? undefined : await tablesOf(request, target, held);
  if (typeof declared === 'string' && !isAll)
    throw new Error(`The held rows can only be discarded all together, since ${declared}.`);

  let left: Hold | undefined;
  if (typeof declared === 'object') {
    const waiting = await recallWaiting(request, declared, held, target.options.mode);
    const chosen = await choose(request, waiting, held, choice);
    const findings = await findingsOn(chosen, held.findings);
    for (const [{ plan }, rest] of paired(chosen, waiting))
      await rest.plan.drop(sql`${PLACE} IN (SELECT ${PLACE} FROM ${plan.from})`);
    left = await shelveRest(request, target, held, waiting);
    // Most rows of a release that is wrong as a whole may be right, and must come with its correction.
    if (left || !held.pass)
      state.discarded = await remember(request, chosen, findings, state.discarded);
  }
  const skips = !left && discardPass(state, held, request);
  await job.transaction(() =>
    job.save({ state: withHold(state, left, 'DISCARDED'), checkpoint: skips ? null : undefined }),
  );
  const rows = counted(
    changeCount(held.changes) - (left ? changeCount(left.changes) : 0),
    'held row',
  );
  const what =
    held.pass && !left ? `The release of run ${held.run.id} was discarded.` : `Discarded ${rows}.`;
  const skipped = skips
    ? ' Its changes will not be read again, unless the job is run with full.'
    : '';
  return decided(what + skipped, left);
}

/** A source that gives only what changed would give the same rows again, so its cursor moves on. */
function discardPass(state: TableState, held: Hold, { task }: TableRequest): boolean {
  if (!held.pass) return false;
  const { ended, version } = held.pass;
  const { pass, end, hasCursor } = ended;
  state.discardedRelease = { run: { id: task.runId, fence: task.fence }, version };
  // Rows of a part that was not read whole were never offered, and must still come.
  const isWhole = [end, ...(end.parts ?? [])].every(({ incomplete }) => incomplete === undefined);
  if (!held.incremental || !isWhole || !pass.inherits || pass.hasParams) return false;
  state.clocks = { ...state.clocks!, since: pass.startedAt };
  state.rereadSince = undefined;
  if (hasCursor && end.memory !== undefined && state.memory?.definition === pass.definition)
    state.memory = { ...state.memory, value: end.memory };
  return true;
}

/** After the job itself has changed the table under them, compares the rows that wait with it anew. */
export async function compareAgain(request: TableRequest, target: TableTarget): Promise<void> {
  const { held } = request.job.state ?? {};
  const declared = held && (await tablesOf(request, target, held));
  if (!held || typeof declared !== 'object') return;
  await showAgain(
    request,
    target,
    held,
    await recallWaiting(request, declared, held, target.options.mode),
  );
}

function decided(reason: string, left: Hold | undefined): RunOutcome {
  const counts = { ...noCounts(), held: left ? changeCount(left.changes) : 0 };
  return { status: 'SUCCESS', reason, counts, changed: false, incremental: true };
}

async function showAgain(
  request: TableRequest,
  target: TableTarget,
  held: Hold,
  waiting: Tables<Changes>,
  more: Finding[] = [],
): Promise<Hold | undefined> {
  const { job } = request;
  const shown = await shelveRest(
    request,
    target,
    { ...held, findings: [...held.findings, ...more] },
    waiting,
  );
  const state = withHold(stamped(job.state ?? {}, request), shown, 'SUPERSEDED');
  await job.transaction(() => job.save({ state }));
  return shown;
}

async function shelveRest(
  request: TableRequest,
  { options }: TableTarget,
  held: Hold,
  tables: Tables<Changes>,
): Promise<Hold | undefined> {
  const changes = await countChanges(tables);
  if (changeCount(changes) === 0) return undefined;
  const findings = await findingsLeft(tables, held);
  const rest = await shelve(request, { tables, changes, findings }, options.mode, held.pass);
  return { ...rest, heldAt: held.heldAt };
}

/** The job's tables as it declares them now, or why the rows that wait are not for those. */
async function tablesOf(
  request: TableRequest,
  target: TableTarget,
  held: Hold,
): Promise<Tables<Declared> | string> {
  const { store } = request;
  const map = new ColumnMap(target, await store.inspect(target.name));
  const unfit = whyUnfit(held, map.layout());
  if (unfit) return unfit;
  const children = await ChildMap.allOf(map, store);
  const maps: Tables<{ own: ColumnMap; layout: () => ReturnType<ColumnMap['layout']> }> = {
    parent: { own: map, layout: () => map.layout() },
    children: children.map((child) => ({ own: child.items, layout: () => child.layout() })),
  };
  for (const { layout, isNew } of allTables(held)) {
    const own = allTables(maps).find(({ own }) => own.target.name === layout.table)?.own;
    if (!own) return `${layout.table} is no longer among the job's children`;
    if (!own.shape && !isNew) return `the table ${layout.table} was dropped`;
    if (own.takesEveryColumn) own.adopt(layout.columns.map(({ name }) => name));
  }
  return mapTables(maps, async ({ own, layout: layoutOf }) => {
    const layout = layoutOf();
    if (own.shape) await fitKey(layout, own.shape, request);
    // Columns that the table has yet to get are as a new table would have them.
    const given =
      own.shape && !isFit(layout, own.shape) ? await standInFor(layout, request) : undefined;
    return { ...(await tableFor(request, layout, given?.columns ?? [])), options: own.options };
  });
}

async function isAsShown(waiting: Tables<Recalled>, held: Hold, expect: string): Promise<boolean> {
  const edited = await mapTables(waiting, ({ plan, overwrites }) => plan.count(overwrites));
  const effect = (changes: Hold['changes'], { missing }: Hold['parent']['layout']): string =>
    JSON.stringify([sumOf([changes]), changes.deleted > 0 && missing]);
  return (
    expect === held.version &&
    allTables(edited).every((rows) => rows === 0) &&
    effect(await countChanges(waiting), waiting.parent.table.layout) ===
      effect(held.changes, held.parent.layout)
  );
}
