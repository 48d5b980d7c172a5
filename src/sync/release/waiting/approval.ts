// Publishes the rows that were approved. One that the database refuses waits on, with all the others.
import { changeCount, sumOf } from '../../../data/journal/registry';
import { sql } from '../../../data/sql';
import type { TableTarget } from '../../../job/targets/table';
import {
  judgeRejections,
  countsAsFresh,
  noCounts,
  type RunOutcome,
} from '../../../protocol/outcome';
import { findingId, type Finding } from '../../../protocol/release';
import { counted } from '../../../support/words';
import { stamped } from '../../pass/conclusion';
import { combined, type Verdict } from '../../pass/verdict';
import { taught } from '../audit/audit';
import { ending } from '../ending';
import { opIs, PLACE } from '../plan/plan';
import { newestAfter } from '../plan/source-time';
import { fitted, publishTables } from '../publish-pass';
import { changesIn, type Published } from '../publish/publish';
import { refusedRows, verdictOnStaying } from '../publish/refusals';
import {
  notesOn,
  notesOnChild,
  runOf,
  withHold,
  withReleases,
  type Hold,
  type TableNotes,
  type TableRequest,
  type TableState,
} from '../state';
import { allTables, mapTables, paired, type Tables } from '../tables';
import { countChanges, findingsOn, type Changes } from './changes';
import { findingsLeft, summaryOf } from './hold';
import { openShelf } from './shelf';

/** Rolls the publish back. */
class TooManyRefused extends Error {
  constructor(readonly outcome: RunOutcome) {
    super();
  }
}

export async function publishApproved(
  request: TableRequest,
  target: TableTarget,
  held: Hold,
  { waiting: planned, chosen }: Record<'waiting' | 'chosen', Tables<Changes>>,
): Promise<RunOutcome> {
  const { job } = request;
  const { name, options } = target;
  const known = notesOn(name, job.state);
  const times = { known: job.state?.clocks?.sourceTime ?? undefined, now: request.now() };
  const { timeColumn } = options;
  const sourceTime = timeColumn ? await newestAfter(chosen.parent, timeColumn, times) : undefined;
  // What is left is shelved beside the tables as the approval leaves them.
  const waiting = await mapTables(planned, async (changes) => ({
    ...{ ...changes, isNew: false },
    table: await fitted(request, changes),
  }));
  const fillShelf = await openShelf(request, waiting);
  const tables = await mapTables(chosen, async (changes) => {
    const tally = await changes.plan.tally();
    const notes =
      changes === chosen.parent ? known : notesOnChild(changes.table.layout.table, known);
    return {
      ...changes,
      tally,
      offered: tally.insert + tally.update,
      mostRefused: Infinity,
      auditBefore: notes.audit,
    };
  });
  // Undoing a run that published rows of its own takes back its approval as any later run.
  const isOnlyHeld = job.state?.releases?.some(({ publication }) => publication === 'HELD');

  return publishTables(
    request,
    options,
    tables,
    isOnlyHeld ? held.run : undefined,
    async (published) => {
      const result = await resultOf(published, held);
      for (const [{ plan }, rest] of paired(published, waiting)) {
        const done = sql`SELECT ${PLACE} FROM ${plan.from} WHERE NOT ${opIs('refused', 'withheld')}`;
        await rest.plan.drop(sql`${PLACE} IN (${done})`);
      }
      const changes = await countChanges(waiting);
      const isLast = changeCount(changes) === result.unpublished;
      const pass = isLast ? held.pass : undefined;
      let left: Hold | undefined;
      if (changeCount(changes) > 0) {
        const rest = { tables: waiting, changes, findings: await findingsLeft(waiting, held) };
        const summary = await summaryOf(
          request,
          rest,
          options.mode,
          isLast ? undefined : held.pass,
        );
        left = { ...summary, ...(await fillShelf()), heldAt: held.heldAt };
      }
      // A finding that still has rows teaches nothing, or the next pass would let those through.
      const open = left ? (await findingsOn(waiting, held.findings)).map(findingId) : [];
      const approved = held.findings.filter((finding) => !open.includes(findingId(finding)));
      const notes = pass?.notes ?? withLessons(known, approved, published);
      const size = await published.parent.table.size();

      const { state, outcome } = pass
        ? endPass(request, target, held, { ...result, notes, size, published })
        : withRows(request, target, held, { ...result, notes, size, sourceTime });
      const checkpoint = pass && job.checkpoint?.pass.inherits ? null : undefined;
      await job.save({ state: withHold(state, left, 'PUBLISHED', result.changes), checkpoint });
      const counts = { ...outcome.counts, held: changeCount(changes) };
      return { ...outcome, counts };
    },
  ).catch((error: unknown) => {
    if (error instanceof TooManyRefused) return error.outcome;
    throw error;
  });
}

interface Result extends Required<Pick<RunOutcome, 'rejectedRows'>> {
  changes: Hold['changes'];
  refused: number;
  /** Those, and the children that stay out with them. */
  unpublished: number;
  verdicts: Verdict[];
}

/** Throws if the database refused more of a whole release than its pass allows. */
async function resultOf(published: Tables<Changes & Published>, held: Hold): Promise<Result> {
  const tallies = allTables(published).map(({ tally }) => tally);
  const changes = sumOf(tallies.map(changesIn));
  const result: Result = { changes, refused: 0, unpublished: 0, rejectedRows: [], verdicts: [] };
  for (const { plan, table, tally } of allTables(published)) {
    result.refused += tally.refused;
    result.unpublished += tally.refused + tally.withheld;
    if (tally.refused > 0) result.rejectedRows.push(...(await refusedRows(plan, table)));
    result.verdicts.push(...(await verdictOnStaying(plan, table, tally.staying, '')));
  }
  const { refused, rejectedRows } = result;
  if (refused === 0) return result;
  const { pass, maxRejectedRatio = 1 } = held.pass?.ended ?? {};
  const verdict = judgeRejections(
    refused,
    pass?.stats.accepted ?? changeCount(held.changes),
    maxRejectedRatio,
  );
  const reason = `The database refused ${counted(refused, 'row')}, which ${refused === 1 ? 'waits' : 'wait'} on: ${rejectedRows[0]!.location}. ${rejectedRows[0]!.reason}`;
  result.verdicts.push({ status: 'PARTIAL', reason });
  if (countsAsFresh(verdict)) return result;
  throw new TooManyRefused({
    ...combined([verdict, { status: 'SUCCESS', reason: `${reason} Nothing was published.` }]),
    ...{ rejectedRows, changed: false },
    counts: { ...noCounts(), rejected: refused, held: changeCount(held.changes) },
  });
}

function withLessons(
  known: TableNotes,
  approved: Finding[],
  { children }: Tables<Changes>,
): Partial<TableNotes> {
  const memoryOf = ({ audit }: TableNotes, table?: string): TableNotes['audit'] => {
    const own = approved.filter((finding) => finding.table === table);
    return own.length > 0 ? taught(audit, own) : audit;
  };
  return {
    audit: memoryOf(known),
    children: children.map(({ table: { layout } }) => {
      const notes = notesOnChild(layout.table, known);
      return { ...notes, audit: memoryOf(notes, layout.table), undo: undefined };
    }),
  };
}

type Approved = Result & { notes: Partial<TableNotes>; size: number };

/** The last rows of a release that was held whole: the data is now as of when that was read. */
function endPass(
  request: TableRequest,
  { name: table, options }: TableTarget,
  held: Hold,
  approved: Approved & { published: Tables<Changes & Published> },
): ReturnType<typeof ending> {
  const { ended, verdicts } = held.pass!;
  const { stats } = ended.pass;
  const { changes, refused, rejectedRows, size } = approved;
  const { state, outcome } = ending(
    { request, table, options, ended },
    {
      pass: { ...ended.pass, stats: { ...stats, counts: { ...stats.counts, ...changes } } },
      verdicts: [...verdicts, ...approved.verdicts],
      notes: { ...approved.notes, refused: undefined },
      records: allTables(approved.published).map(({ record }) => record),
      // The next pass is to note the parts of these rows, or fill those that another job has added.
      unsettled:
        ended.end.parts !== undefined ||
        options.mode === 'update' ||
        ended.end.shifted !== undefined,
      layout: approved.published.parent.table.layout,
      size,
    },
  );
  // The source changed when it first gave these rows, however often they were read again.
  if (state.clocks!.sourceChangedAt === ended.readAt)
    state.clocks = { ...state.clocks!, sourceChangedAt: Math.min(ended.readAt!, held.heldAt) };
  outcome.counts = { ...outcome.counts, rejected: outcome.counts.rejected + refused };
  outcome.rejectedRows = [...(outcome.rejectedRows ?? []), ...rejectedRows];
  return { state, outcome };
}

/** Any other rows. Their passes have ended, so only the clocks of change move. */
function withRows(
  request: TableRequest,
  { name, options }: TableTarget,
  held: Hold,
  {
    changes,
    refused,
    rejectedRows,
    verdicts,
    notes,
    size,
    sourceTime,
  }: Approved & { sourceTime?: number },
): ReturnType<typeof ending> {
  const before: TableState = stamped(request.job.state ?? {}, request);
  const changed = changeCount(changes) > 0;
  const outcome: RunOutcome = {
    ...{ ...combined(verdicts), changed, rejectedRows, incremental: true },
    counts: {
      ...noCounts(),
      ...changes,
      read: changes.inserted + changes.updated + refused,
      rejected: refused,
    },
  };
  if (!changed) return { state: before, outcome };
  const [clocks, publishedAt, publication] = [before.clocks!, request.now(), 'PUBLISHED' as const];
  const state: TableState = {
    ...before,
    notes: {
      ...{ ...notesOn(name, before), ...notes, undo: undefined },
      expectsRows: size > 0 && options.reconcile !== false,
    },
    clocks: {
      ...{ ...clocks, changedAt: publishedAt, sourceTime: sourceTime ?? clocks.sourceTime },
      sourceChangedAt: Math.max(clocks.sourceChangedAt ?? 0, held.heldAt),
    },
  };
  return {
    state: withReleases(state, { run: runOf(request), publication, changes, publishedAt }),
    outcome: { ...outcome, publication },
  };
}
