// An undo puts a job's rows back as they were before one of its releases, and so undoes its later
// ones too. It is a release like any other: a plan, made from the journal, is published and journaled.
// Each release of the job's table names those of its child tables, which are taken back with it.
import type { TableTarget } from '../../../job/targets/table';
import type { RunOutcome } from '../../../protocol/outcome';
import type { ReleaseAction, ReleaseRecord, RunRef } from '../../../protocol/release';
import { stamped } from '../../pass/conclusion';
import { NEVER } from '../../../data/job-state';
import { noteRenames } from '../alter';
import { Plan } from '../plan/plan';
import { allTables, mapTables, type Tables } from '../tables';
import { PlanView } from '../plan/view';
import { foreseeRefusals } from '../publish/apply';
import type { TablePlan } from '../publish/child-changes';
import { changesIn, openJournal, publishPlans, rowsLeftAlone } from '../publish/publish';
import type { ForUndo } from '../publish/publish';
import { notesOn, runOf, withHold, withoutHeldPass, withReleases } from '../state';
import type { TableRequest, TableState } from '../state';
import { Eras } from '../../../data/journal/eras';
import { Registry, sumOf, type Release } from '../../../data/journal/registry';
import { sql } from '../../../data/sql';
import { outcomeOf } from './outcome';
import { hasOtherColumns, tableToRestore, UndoPlanner } from './plan';

/** Deletes come first, since a row that comes back may need the key or a value that they free. */
const ORDER = ['delete', 'update', 'insert'] as const;
const MOST_RECORDS = 1000;

export async function undo(
  request: TableRequest,
  target: TableTarget,
  { run, expect }: ReleaseAction,
): Promise<RunOutcome> {
  const { store, job, task } = request;
  const { name, options } = target;
  const registry = new Registry(store, name);
  const known = (await registry.record())
    ? await registry.releases(registry.ofJob(task.job.name))
    : [];
  const start = known.findIndex(({ run: own, heldRun }) =>
    [own.fence, heldRun?.fence].includes(run.fence),
  );
  const undone = start < 0 ? [] : known.slice(start);
  refuseIfOutOfReach(run, undone);
  const unnamed = undone.find((release) => release.run.fence > Number(expect ?? Infinity));
  if (unnamed) {
    throw new Error(
      `Nothing was undone, since run ${unnamed.run.id} has published meanwhile, and would be undone too. Look at the undo of run ${run.id} again.`,
    );
  }
  const first = undone[0]!;
  await noteRenamesOf(request, target);
  const parent = await undoingOf(request, name, undone);
  // Children leave with a parent that is replaced, so they must come back with it.
  const children = await childrenOf(request, run, undone, hasOtherColumns(parent.table));
  const tables = { parent, children };
  if (job.isPreview) return previewUndo(tables, undone);

  const ready = await mapTables(tables, async (undoing) => ({
    ...undoing,
    journal: await openJournal(request, undoing.table, options),
    mostRefused: Infinity,
    inserts: undoing.planner.inserts,
  }));
  const names = allTables(tables).map(({ table }) => table.layout.table);
  return job.turn(names, async () => {
    // Planned in the turn, so that what it leaves alone is what others have changed up to now.
    await mapTables(tables, async ({ registry, first, planner, plan }) => {
      refuseIfOutOfReach(run, await registry.releases(sql`release_number = ${first.number}`));
      await planner.fill(plan);
    });
    const rules = { options, order: ORDER, restores: true, release: { undoes: first.number } };
    const { release } = (await publishPlans(request, ready, rules)).parent;
    const outcome = await outcomeOf(allTables(tables), undone, 'were');
    // An undo that found nothing to put back is no release, but what it names is still undone.
    const idle = { ...first, number: Infinity, undoes: first.number, run: runOf(request) };
    const all = [...known, release ?? { ...idle, leftAlone: await rowsLeftAlone(tables) }];
    const state = restored(request, name, tables, release);
    // A run of which only some rows were approved is still held.
    const records = recordsAfter(all).filter(
      (record) => record.publishedAt !== undefined || record.run.fence !== state.held?.run.fence,
    );
    await job.save({ state: withReleases(state, ...records), checkpoint: null });
    const readAt = state.clocks?.readAt ?? undefined;
    return { ...outcome, publication: release && 'PUBLISHED', readAt };
  });
}

async function previewUndo(
  tables: Tables<Undoing>,
  undone: readonly Release[],
): Promise<RunOutcome> {
  await mapTables(tables, ({ planner, plan }) => planner.fill(plan));
  await foreseeRefusals(tables, ORDER);
  const outcome = await outcomeOf(allTables(tables), undone, 'would be');
  const { parent, children } = await mapTables(tables, async ({ plan, table }) => ({
    ...(await new PlanView(plan, table).preview()),
    table: table.layout.table,
    counts: changesIn(await plan.tally()),
  }));
  return { ...outcome, changed: false, preview: { ...parent, children } };
}

/** The application may have renamed a column since the job last ran. */
async function noteRenamesOf(request: TableRequest, target: TableTarget): Promise<void> {
  for (const { name: table, options } of [
    target,
    ...Object.values(target.options.children ?? {}),
  ]) {
    const shape = await request.store.inspect(table);
    const columns = Object.entries(options.columns ?? {}).map(([name, { was }]) => ({ name, was }));
    if (shape) await noteRenames(request, { table, columns }, shape);
  }
}

/** One table's share of an undo. */
interface Undoing extends TablePlan {
  registry: Registry;
  /** The earliest of its releases that is taken back. */
  first: Release;
  planner: UndoPlanner;
  /** The job's progress before that, and what the audit knew before it was first overruled. */
  kept: ForUndo;
}

async function undoingOf(
  request: TableRequest,
  name: string,
  undone: readonly Release[],
  replaces = false,
): Promise<Undoing> {
  const { store, task } = request;
  const registry = new Registry(store, name);
  const first = undone[0]!;
  const ofUndone = sql`${registry.ofJob(task.job.name)} AND release_number >= ${first.number}`;
  const all = await registry.eras(ofUndone);
  const table = await tableToRestore(store, name, all);
  const eras = new Eras(store, (await store.inspect(registry.journal))!, all);
  const planner = new UndoPlanner(table, eras, { registry, ofUndone, undone, replaces });
  const each = await registry.forUndo<ForUndo>(ofUndone);
  const kept = { before: each[0]!.before, audit: each.find(({ audit }) => audit)?.audit };
  return { registry, first, kept, planner, table, plan: await Plan.create(request, table) };
}

/** The child tables that those releases changed, whatever the job's children are now. */
async function childrenOf(
  request: TableRequest,
  run: RunRef,
  undone: readonly Release[],
  replaces: boolean,
): Promise<Undoing[]> {
  const linked = undone.flatMap(({ children = [] }) => children);
  const children: Undoing[] = [];
  for (const name of new Set(linked.map(({ table }) => table))) {
    const registry = new Registry(request.store, name);
    const { number } = linked.find(({ table }) => table === name)!;
    const own = await registry.releases(
      sql`${registry.ofJob(request.task.job.name)} AND release_number >= ${number}`,
    );
    refuseIfOutOfReach(run, own[0]?.number === number ? own : [], name);
    children.push(await undoingOf(request, name, own, replaces));
  }
  return children;
}

function refuseIfOutOfReach(run: RunRef, undone: readonly Release[], child?: string): void {
  const mark = undone.find((release) => release.mark);
  if (undone.length > 0 && !mark) return;
  const why =
    !mark || mark.mark === 'pruned'
      ? 'the journal holds no release of it. It changed nothing, or is older than keepChanges or the size of the journal allows'
      : mark.mark === 'first load'
        ? 'it was the first load, so there is no earlier table. To start over, drop the table'
        : `run ${mark.run.id} was published with keepChanges: false, so its changes are not on record`;
  throw new Error(`Run ${run.id} can't be undone${child ? ` in ${child}` : ''}: ${why}.`);
}

/** The job's state with the progress of the data that now stands. */
function restored(
  request: TableRequest,
  table: string,
  { parent: { kept }, children }: Tables<Undoing>,
  release?: Release,
): TableState {
  const before: TableState = stamped(request.job.state ?? {}, request);
  const state = withHold(before, withoutHeldPass(before.held), 'DISCARDED');
  const { memory, caughtUp, generation, rereadSince, clocks = NEVER } = kept.before;
  const notes = notesOn(table, state);
  return {
    ...{ ...state, memory, caughtUp, generation, rereadSince, swept: false },
    clocks: { ...clocks, changedAt: release?.publishedAt ?? state.clocks!.changedAt },
    // The audit forgets what a release taught it that was published in spite of it.
    notes: {
      ...notes,
      audit: kept.audit ?? notes.audit,
      undo: release?.number,
      refused: undefined,
      expectsRows: false,
      children: notes.children?.map((known) => ({
        ...known,
        audit:
          children.find(({ table }) => table.layout.table === known.table)?.kept.audit ??
          known.audit,
        undo: release?.children?.find(({ table }) => table === known.table)?.number,
      })),
    },
  };
}

/** A release is undone if a later undo that still stands has taken it back. */
function recordsAfter(releases: readonly Release[]): ReleaseRecord[] {
  const records: ReleaseRecord[] = [];
  let standing: Release | undefined;
  let reach = releases.at(-1)!.undoes!;
  for (const release of releases.toReversed()) {
    const { number, run, heldRun, publishedAt, undoes, children = [] } = release;
    const changes = sumOf([release, ...children].map((one) => one.changes));
    if (number < reach || records.length >= MOST_RECORDS) break;
    reach = Math.min(reach, undoes ?? reach);
    const undo = standing && number >= standing.undoes! ? standing : undefined;
    if (!undo && undoes !== undefined) standing = release;
    const { leftAlone } = undo ?? release;
    const fate = {
      publication: undo ? 'UNDONE' : 'PUBLISHED',
      undoneBy: undo?.run,
      leftAlone,
      changes,
    } as const;
    if (number === Infinity) continue;
    records.push({ ...fate, run, publishedAt });
    if (heldRun) records.push({ ...fate, run: heldRun });
  }
  return records;
}
