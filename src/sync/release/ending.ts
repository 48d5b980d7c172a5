// What a pass into a table leaves behind, whichever way it ended.
import { changeCount, type TableRecord } from '../../data/journal/registry';
import type { TableLayout } from '../../data/stores/table';
import { generationOf, NO_TABLE, type Counted } from '../../data/table/generation';
import type { TableOptions } from '../../job/targets/table';
import { countsAsFresh, type RunOutcome } from '../../protocol/outcome';
import { findingId, type Finding, type HeldRelease, type RunRef } from '../../protocol/release';
import { counted } from '../../support/words';
import { conclude, type TargetEnd } from '../pass/conclusion';
import { combined, type Verdict } from '../pass/verdict';
import type { StagedPass } from '../targets/target';
import { withCounts } from './counts';
import { inWords } from './decide';
import type { Fingerprints } from './fingerprints/fingerprints';
import {
  notesOn,
  runOf,
  withHold,
  withoutHeldPass,
  withReleases,
  type Hold,
  type TableCheckpoint,
  type TableNotes,
  type TablePass,
  type TableRequest,
  type TableSlot,
  type TableState,
} from './state';

export interface Releasing {
  request: TableRequest;
  table: string;
  options: TableOptions;
  ended: StagedPass<TableSlot>;
  /** The rows that each table had when the run began, by its name. */
  counted?: Map<string, Counted>;
  /** Present if the pass has collected them. */
  fingerprints?: Fingerprints;
}

export interface TableEnd extends TargetEnd {
  /** With its final counts. */
  pass: TablePass;
  notes?: Partial<TableNotes>;
  /** More of the job's state to replace. */
  state?: Pick<TableState, 'swept' | 'fingerprints' | 'discarded' | 'discardedRelease'>;
  /** Of the job's table, and then of each child table. */
  records?: TableRecord[];
  /** That of the rows, if the pass no longer has its stage. */
  layout?: TableLayout;
  findings?: Finding[];
  /** All that waits from now on, or null for nothing. Absent: what waited waits on. */
  held?: Hold | null;
  /** For a first load that an earlier run left unrecorded. */
  run?: RunRef;
}

export function isPartial({ publish, mode }: TableOptions): boolean {
  return (publish ?? (mode === 'update' ? 'partial' : 'whole')) === 'partial';
}

/** The job's state and the run's outcome, but for what waits. Saves nothing. */
export function ending(
  { request, table, options, ended }: Releasing,
  end: TableEnd,
): { state: TableState; outcome: RunOutcome } {
  const { job } = request;
  const { inserted, updated, deleted } = end.pass.stats.counts;
  const changes = { inserted, updated, deleted };
  const published = changeCount(changes) > 0;
  const stats = { ...end.pass.stats, changed: published || end.pass.stats.changed };
  const pass = { ...end.pass, stats };
  if (pass.generation === NO_TABLE && end.records)
    pass.generation = generationOf(end.records, options);

  const concluded = conclude<TableState>(job.state ?? {}, { ...ended, pass }, end, request);
  const notes = {
    ...notesOn(table, job.state),
    ...(published && { undo: undefined }),
    ...end.notes,
  };
  const { layout = pass.target.stage?.layout } = end;
  if (!options.columns && stats.accepted) notes.columns = layout?.columns.map(({ name }) => name);
  if (end.size !== undefined) notes.expectsRows = end.size > 0 && options.reconcile !== false;
  const unless = { swept: false, fingerprints: undefined };
  const state = { ...concluded.state, ...unless, ...end.state, notes, intent: undefined };
  if (pass.backfill) state.swept = job.state?.swept ?? false;

  const outcome = { ...concluded.outcome, findings: end.findings, readAt: ended.readAt };
  if (!published) return { state, outcome };
  const [run, publication] = [end.run ?? runOf(request), 'PUBLISHED' as const];
  return {
    state: withReleases(state, { run, publication, changes, publishedAt: request.now() }),
    outcome: { ...outcome, publication },
  };
}

/** Inside the publish's transaction: saves the job's state, and gives the run's outcome. */
export async function saveEnding(releasing: Releasing, end: TableEnd): Promise<RunOutcome> {
  const { job, task } = releasing.request;
  const { state: concluded, outcome } = ending(releasing, end);
  // A later pass knows more than the held one, unless it asked for something else or got nowhere.
  const overtakes = !end.pass.hasParams && (outcome.changed || countsAsFresh(outcome));
  const waitsOn = overtakes ? withoutHeldPass(concluded.held) : concluded.held;
  const held = end.held === undefined ? waitsOn : (end.held ?? undefined);
  const state = withHold(concluded, held, 'SUPERSEDED');
  await job.save({ state, checkpoint: checkpointAfter(releasing) });
  if (held?.run.fence === task.fence) outcome.publication ??= 'HELD';
  return withWaiting(outcome, state.held);
}

/** While rows wait, each run says so, and none is a `SUCCESS`. */
export function withWaiting(
  outcome: RunOutcome,
  waiting: Pick<HeldRelease, 'findings' | 'changes'> | undefined,
): RunOutcome {
  if (!waiting) return outcome;
  const held = changeCount(waiting.changes);
  const counts = { ...outcome.counts, held };
  // A run that went wrong has trouble of its own, which these findings must not pass for.
  if (!countsAsFresh(outcome) && !outcome.findings?.length) return { ...outcome, counts };
  const reason = `${counted(held, 'row is', 'rows are')} held for a decision: ${inWords(waiting.findings)}`;
  const ids = waiting.findings.map(findingId);
  const others = outcome.findings?.filter((finding) => !ids.includes(findingId(finding))) ?? [];
  return {
    ...{ ...outcome, ...combined([outcome, { status: 'PARTIAL', reason }]) },
    counts,
    findings: [...waiting.findings, ...others],
  };
}

/** For a pass that has no rows, or was refused as it came. */
export function endUnplanned(
  releasing: Releasing,
  offer: Pick<TableEnd, 'verdicts' | 'notes'> & { isRefused?: boolean },
): Promise<RunOutcome> {
  const { pass } = releasing.ended;
  if (offer.isRefused) return endUnpublished(releasing, withCounts(pass), offer);
  return releasing.request.job.transaction(() => saveEnding(releasing, { ...offer, pass }));
}

export function endUnpublished(
  releasing: Releasing,
  read: TablePass,
  why: { verdicts: Verdict[]; findings?: Finding[] },
): Promise<RunOutcome> {
  const verdicts: Verdict[] = [
    ...why.verdicts,
    { status: 'SUCCESS', reason: 'Nothing was published.' },
  ];
  const counts = { ...read.stats.counts, inserted: 0, updated: 0, deleted: 0 };
  const end = {
    pass: { ...read, stats: { ...read.stats, counts } },
    verdicts,
    findings: why.findings,
  };
  return releasing.request.job.transaction(() => saveEnding(releasing, end));
}

/** A pass that broke off is kept if it can go on. */
function checkpointAfter({ request, ended }: Releasing): TableCheckpoint | null {
  const { pass, brokeOff } = ended;
  const { checkpoint } = request.job;
  if (!brokeOff || !checkpoint?.bookmark) return null;
  const target = { ...pass.target, salvaged: pass.target.stage?.rows };
  return { ...checkpoint, pass: { ...pass, target } };
}
