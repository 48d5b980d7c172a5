// What a pass into a table leaves behind, whichever way it was published.
import type { TableOptions } from '../../job/targets/table';
import type { RunOutcome } from '../../protocol/outcome';
import { countsAsFresh } from '../../protocol/outcome';
import type { RunRef } from '../../protocol/release';
import { conclude, type TargetEnd } from '../pass/conclusion';
import type { StagedPass } from '../targets/target';
import { changeCount, type TableRecord } from '../../data/journal/registry';
import {
  notesOn,
  runOf,
  withoutHold,
  withReleases,
  type TableNotes,
  type TableCheckpoint,
  type TablePass,
  type TableSlot,
  type TableRequest,
  type TableState,
} from './state';
import { generationOf, NO_TABLE, type Counted } from '../../data/table/generation';

export interface Releasing {
  request: TableRequest;
  table: string;
  options: TableOptions;
  ended: StagedPass<TableSlot>;
  /** The release is the held one, and this run approves it. */
  approves?: boolean;
  /** For the job's table, and then for each child table. */
  counted?: (Counted | undefined)[];
}

export interface TableEnd extends TargetEnd {
  /** With its final counts. */
  pass: TablePass;
  notes?: Partial<TableNotes>;
  swept?: boolean;
  /** Of the job's table, and then of each child table. */
  records?: TableRecord[];
  /** For a first load that an earlier run left unrecorded. */
  run?: RunRef;
}

export function isPartial({ publish, mode }: TableOptions): boolean {
  return (publish ?? (mode === 'update' ? 'partial' : 'whole')) === 'partial';
}

/** Inside the publish's transaction: saves the job's state, and gives the run's outcome. */
export async function saveEnding(releasing: Releasing, end: TableEnd): Promise<RunOutcome> {
  const { request, table, options, ended, approves } = releasing;
  const { job } = request;
  const { inserted, updated, deleted } = end.pass.stats.counts;
  const changes = { inserted, updated, deleted };
  const published = changeCount(changes) > 0;
  const stats = { ...end.pass.stats, changed: published || end.pass.stats.changed };
  const pass = { ...end.pass, stats };
  if (pass.generation === NO_TABLE && end.records)
    pass.generation = generationOf(end.records, options);

  const concluded = conclude<TableState>(job.state ?? {}, { ...ended, pass }, end, request);
  const { outcome } = concluded;
  const notes = {
    ...notesOn(table, job.state),
    ...(published && { undo: undefined }),
    ...end.notes,
  };
  if (!options.columns && stats.accepted)
    notes.columns = pass.target.stage?.layout.columns.map(({ name }) => name);
  if (end.size !== undefined) notes.expectsRows = end.size > 0 && options.reconcile !== false;
  let state: TableState = { ...concluded.state, notes, intent: undefined };
  if (!pass.backfill) state.swept = end.swept;

  // A later pass knows more than the held one, unless it asked for something else or got nowhere.
  const supersedes = !pass.hasParams && (published || countsAsFresh(outcome));
  if (approves || supersedes) state = withoutHold(state, approves ? 'PUBLISHED' : 'SUPERSEDED');
  if (published) {
    const run = end.run ?? runOf(request);
    state = withReleases(state, {
      run,
      publication: 'PUBLISHED',
      changes,
      publishedAt: request.now(),
    });
  }
  await job.save({ state, checkpoint: checkpointAfter(releasing) });
  return { ...outcome, publication: published ? 'PUBLISHED' : undefined, readAt: ended.readAt };
}

/** A pass that broke off is kept if it can go on. An approval leaves any other pass alone. */
function checkpointAfter({
  request,
  ended,
  approves,
}: Releasing): TableCheckpoint | null | undefined {
  const { pass, brokeOff } = ended;
  const { checkpoint } = request.job;
  if (approves) return checkpoint?.pass.inherits ? null : undefined;
  if (!brokeOff || !checkpoint?.bookmark) return null;
  const target = { ...pass.target, salvaged: pass.target.stage?.rows };
  return { ...checkpoint, pass: { ...pass, target } };
}
