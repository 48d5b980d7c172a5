// Step 4, for a pass and for an undo alike. Everything here runs in the table's turn, in one
// transaction, so readers see all of a release or none of it, and the journal agrees with the table.
import { parseDuration } from '../../../../job/duration';
import { DEFAULT_KEEP_CHANGES, type TableOptions } from '../../../../job/targets/table';
import type { ChangeCounts } from '../../../../protocol/release';
import type { JobTable } from '../job-table';
import { Journal } from '../journal/journal';
import {
  changeCount,
  NO_RECORD,
  Registry,
  type Release,
  type ReleaseDetails,
  type TableRecord,
} from '../journal/registry';
import { NUMBER, OP, OPERATION, opIs, type Plan, type Tally } from '../plan/plan';
import { runOf, type TableRequest, type TableState } from '../state';
import { applyPlan, type ApplyRules } from './apply';

export interface Publishing extends Omit<ApplyRules, 'changes'> {
  plan: Plan;
  table: JobTable;
  journal: Journal | undefined;
  options: TableOptions;
  /** The kinds of change, in the order in which they are made. */
  order: ApplyRules['changes'];
  release?: Pick<Release, 'heldRun' | 'undoes'>;
  audit?: ReleaseDetails['audit'];
  /** The table's rows when the run began, if no release has come since: see trust.ts. */
  counted?: { rows: number; lastRelease: number };
}

export const changesIn = (tally: Tally): ChangeCounts => ({
  inserted: tally.insert,
  updated: tally.update,
  deleted: tally.delete,
});

/** Outside a transaction. Undefined if the job keeps no journal. */
export async function openJournal(
  request: TableRequest,
  table: JobTable,
  { keepChanges }: TableOptions,
): Promise<Journal | undefined> {
  if (keepChanges === false) return undefined;
  return Journal.open(request, new Registry(request.store, table.layout.table).journal, table);
}

/** The plan was made outside the turn, so a row may have come or gone since. */
export async function catchUp(plan: Plan, table: JobTable, inserts: boolean): Promise<void> {
  const exists = `EXISTS (SELECT 1 FROM ${table.sql} t WHERE ${table.hasKeyOf('p')})`;
  const operation = `CASE WHEN ${opIs('insert')} THEN ${OP.update} WHEN ${opIs('delete')} THEN ${OP.note}
    ELSE ${inserts ? OP.insert : OP.filtered} END`;
  for await (const { where } of plan.slices(opIs('insert', 'update', 'delete'))) {
    await plan.set(`${OPERATION} = ${operation}`, `${where} AND (${opIs('insert')}) = (${exists})`);
  }
}

/** Gives what became of the plan's rows, and the release if it changed anything. */
export async function publishPlan(
  request: TableRequest,
  publishing: Publishing,
): Promise<{ tally: Tally; record: TableRecord; release?: Release }> {
  const { plan, table, journal, counted } = publishing;
  const { store } = request;
  const registry = new Registry(store, table.layout.table);
  const record = (await registry.record()) ?? NO_RECORD;
  const place = { release: record.lastRelease + 1, after: record.lastId };

  const planned = await plan.tally();
  if (journal) await journal.copyBefore(plan, place, true);
  else if (planned.delete > 0) await lockDoomed(plan, table);
  const changes = publishing.order.filter((change) => planned[change] > 0);
  await applyPlan(plan, table, { ...publishing, changes });
  const tally = await plan.tally();
  await journal?.copyAfter(plan, place, tally.refused + tally.staying > 0);
  if (changeCount(changesIn(tally)) === 0) return { tally, record };

  const lastId =
    record.lastId + 2 * (await store.number(`SELECT max(${NUMBER}) FROM ${plan.name}`)) + 2;
  const release: Release = {
    ...newRelease(request, publishing.options, place.release, changesIn(tally)),
    ...publishing.release,
    ids: [record.lastId, lastId],
    mark: journal ? undefined : 'no journal',
  };
  const details = {
    layout: table.layout,
    columns: journal?.columns ?? [],
    audit: publishing.audit,
  };
  await registry.add(release, { ...details, before: progressIn(request.job.state, request) });

  const before =
    counted?.lastRelease === record.lastRelease ? Math.max(counted.rows, record.rows) : record.rows;
  const deleted = table.constants.missing.length > 0 ? 0 : tally.delete;
  const next = {
    ...record,
    rows: Math.max(before + tally.insert - deleted, 0),
    lastRelease: release.number,
    lastId,
    entries: record.entries + (journal ? changeCount(release.changes) : 0),
  };
  await registry.save(next);
  return { tally, record: next, release };
}

export function newRelease(
  request: TableRequest,
  { keepChanges = DEFAULT_KEEP_CHANGES }: TableOptions,
  number: number,
  changes: ChangeCounts,
): Omit<Release, 'ids'> {
  const publishedAt = request.now();
  const expiresAt = publishedAt + (keepChanges === false ? 0 : parseDuration(keepChanges));
  return {
    number,
    job: request.task.job.name,
    run: runOf(request),
    publishedAt,
    expiresAt,
    changes,
  };
}

/** What an undo puts back. A cursor that had passed refused rows is left out, as those are not kept. */
function progressIn(
  state: TableState | undefined,
  { task }: TableRequest,
): ReleaseDetails['before'] {
  const { memory, caughtUp, epoch, clocks = state && task.clocks, notes } = state ?? {};
  return notes?.owed ? { clocks } : { memory, caughtUp, epoch, clocks };
}

/** While they are locked, the application can add no row that a delete would cascade into. */
async function lockDoomed(plan: Plan, table: JobTable): Promise<void> {
  const { locking, orderedJoin } = plan.store.dialect.syntax;
  if (locking('delete') === '') return;
  for await (const { where } of plan.slices(opIs('delete'))) {
    await plan.store.query(
      `SELECT 1 FROM ${plan.name} p ${orderedJoin} ${table.sql} t ON ${table.hasKeyLike('p')}
       WHERE ${where} ${locking('delete')}`,
    );
  }
}
