// Step 4, for a pass and for an undo alike. Everything here runs in the turn of all the release's
// tables, in one transaction, so readers see all of it or none, and each journal agrees with its table.
import type { TableOptions } from '../../../job/targets/table';
import type { ChangeCounts } from '../../../protocol/release';
import type { JobTable } from '../../../data/table/job-table';
import { PLANNED, sql } from '../../../data/sql';
import {
  changeCount,
  journalOf,
  namesIn,
  NO_RECORD,
  Registry,
  type Release,
  type TableRecord,
} from '../../../data/journal/registry';
import type { Progress } from '../../../data/job-state';
import type { AuditMemory } from '../audit/memory';
import { DeliveredKeys } from '../delivered-keys';
import { keptFor } from '../prune';
import { OP, OPERATION, opIs, PLACE, type Plan, type Tally } from '../plan/plan';
import { allTables, mapTables, type Tables } from '../tables';
import { runOf, type TableRequest, type TableState } from '../state';
import type { Counted } from '../../../data/table/generation';
import { applyPlans, takeLocks, type Applying, type ApplyRules } from './apply';
import { Journal, type Place } from './journal';

/** What is kept with a release, to take it back. */
export interface ForUndo {
  /** The job's progress before it. */
  before: Progress;
  /** What the audit knew before it, if it was published in spite of findings. */
  audit?: AuditMemory;
}

/** One table's share of a release. */
export interface Publishing extends Applying {
  journal: Journal | undefined;
  /** It was created for this release. */
  isNew?: boolean;
  auditBefore?: AuditMemory;
  counted?: Counted;
  /** How many rows the source gave for it. */
  offered?: number;
}

export interface PublishRules extends ApplyRules {
  options: TableOptions;
  release?: Pick<Release, 'heldRun' | 'undoes' | 'leftAlone' | 'children'>;
}

export interface Published {
  /** What became of the plan's rows. */
  tally: Tally;
  record: TableRecord;
  /** Absent if nothing changed. */
  release?: Release;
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
  return Journal.open(request, journalOf(request.store, table.layout.table), table);
}

/**
 * A table has its journal from its first release on, so that a copy of the schema, as a subscriber or
 * a dump takes it, has all that later releases write.
 */
export async function ensureJournal(
  request: TableRequest,
  table: JobTable,
  options: TableOptions,
): Promise<undefined> {
  if (!(await request.store.has(journalOf(request.store, table.layout.table))))
    await openJournal(request, table, options);
}

/** The plan was made outside the turn, so a row may have come or gone since. */
export async function catchUp(plan: Plan, table: JobTable, inserts: boolean): Promise<void> {
  const exists = table.has(table.hasKeyOf(PLANNED));
  const operation = sql`CASE WHEN ${opIs('insert')} THEN ${OP.update} WHEN ${opIs('delete')} THEN ${OP.note}
    ELSE ${inserts ? OP.insert : OP.filtered} END`;
  for await (const { where } of plan.slices(opIs('insert', 'update', 'delete'))) {
    await plan.set(
      sql`${OPERATION} = ${operation}`,
      sql`${where} AND (${opIs('insert')}) = (${exists})`,
    );
  }
}

export async function publishPlans<Table extends Publishing>(
  request: TableRequest,
  tables: Tables<Table>,
  rules: PublishRules,
): Promise<Tables<Table & Published>> {
  await takeLocks(tables, rules);
  // Before any change, since children are deleted with their parents.
  const begun = await mapTables(tables, async (one) => ({
    ...one,
    ...(await begin(request, one)),
  }));
  await applyPlans(tables, rules);
  const delivered = await DeliveredKeys.of(request, tables.parent.table);
  await delivered.follow(tables.parent.plan, rules.restores === true);

  const children: (Table & Published)[] = [];
  for (const child of begun.children)
    children.push({ ...child, ...(await finish(request, child, rules)) });
  const linked = children.flatMap(({ table, release }) =>
    release && changeCount(release.changes) > 0
      ? { table: table.layout.table, number: release.number, changes: release.changes }
      : [],
  );
  const release = {
    ...rules.release,
    leftAlone: rules.restores ? await rowsLeftAlone(tables) : undefined,
    children: linked.length > 0 ? linked : undefined,
  };
  const own = await finish(request, begun.parent, { ...rules, release });
  return { parent: { ...tables.parent, ...own }, children };
}

/** Of an undo's plans, once they are carried out. */
export async function rowsLeftAlone(tables: Tables<{ plan: Plan }>): Promise<number> {
  let rows = 0;
  for (const { plan } of allTables(tables))
    rows += await plan.count(opIs('conflict', 'refused', 'staying'));
  return rows;
}

interface Begun extends Publishing {
  registry: Registry;
  /** Another job may have created the table too, and been first to fill it. */
  isFirstLoad: boolean;
  record: TableRecord;
  place: Place & { release: number };
}

async function begin({ store }: TableRequest, publishing: Publishing): Promise<Begun> {
  const { plan, table, journal } = publishing;
  const registry = new Registry(store, table.layout.table);
  const record = (await registry.record()) ?? NO_RECORD;
  const place = { release: record.lastRelease + 1, after: record.lastId };
  const isFirstLoad =
    publishing.isNew === true &&
    (await store.select(sql`SELECT 1 FROM ${table.sql} LIMIT 1`)).length === 0;
  await journal?.copyBefore(plan, place);
  return { ...publishing, isFirstLoad, registry, record, place };
}

/** Completes the table's journal, and records its release. */
async function finish(
  request: TableRequest,
  begun: Begun,
  rules: PublishRules,
): Promise<Published> {
  const { plan, table, journal, counted, registry, place } = begun;
  const tally = await plan.tally();
  await journal?.copyAfter(plan, place, tally.refused + tally.staying + tally.withheld > 0);
  const about = { ...newRelease(request, rules.options, changesIn(tally)), ...rules.release };
  if (begun.isFirstLoad) return { tally, ...(await registry.addFirstLoad(about, table.layout)) };
  const record = rules.restores ? begun.record : withColumns(begun, about.job, rules.options);
  if (changeCount(about.changes) === 0 && !about.children) {
    if (record !== begun.record) await registry.save(record);
    return { tally, record };
  }

  const lastId =
    record.lastId + 2 * (await plan.store.number(sql`SELECT max(${PLACE}) FROM ${plan.from}`)) + 2;
  const release: Release = {
    ...about,
    number: place.release,
    ids: [record.lastId, lastId],
    mark: journal ? undefined : 'no journal',
  };
  const forUndo: ForUndo = {
    audit: begun.auditBefore,
    before: progressIn(request.job.state),
  };
  await registry.add(release, { layout: table.layout, columns: journal?.columns ?? [] }, forUndo);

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

/** The same record if it knows the job's columns. A job that declares none learns them from rows. */
function withColumns(
  { record, table, offered }: Begun,
  job: string,
  options: TableOptions,
): TableRecord {
  const names = namesIn(table.layout);
  const isKnown = JSON.stringify(record.columns?.[job]) === JSON.stringify(names);
  const declares = options.columns !== undefined && !table.layout.inherited;
  if (isKnown || !(declares || offered)) return record;
  return { ...record, columns: { ...record.columns, [job]: names } };
}

export function newRelease(
  request: TableRequest,
  options: TableOptions,
  changes: ChangeCounts,
): Omit<Release, 'number' | 'ids'> {
  const publishedAt = request.now();
  const expiresAt = publishedAt + keptFor(options);
  return { job: request.task.job.name, run: runOf(request), publishedAt, expiresAt, changes };
}

/** What an undo puts back. A cursor that had passed refused rows is left out, as those are not kept. */
function progressIn(state: TableState = {}): Progress {
  const { memory, caughtUp, generation, rereadSince, clocks, notes } = state;
  return notes?.refused ? { clocks } : { memory, caughtUp, generation, rereadSince, clocks };
}
