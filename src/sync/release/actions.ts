// Approving, discarding and undoing. Each is a run of its own, under the job's lease and fence.
import type { Target } from '../../job/targets';
import type { TableTarget } from '../../job/targets/table';
import { noCounts, type RunOutcome } from '../../protocol/outcome';
import type { ReleaseAction } from '../../protocol/release';
import { stamped } from '../pass/conclusion';
import { finishInterruptedLoad } from './first-load';
import { undo } from './undo/undo';
import { release } from './release';
import { withoutHold, type Hold, type TableRequest } from './state';

export async function act(
  action: ReleaseAction,
  target: Target,
  request: TableRequest,
): Promise<RunOutcome> {
  if (!('kind' in target) || target.kind !== 'table') {
    throw new Error("The job's target is no table, so it has no releases.");
  }
  await finishInterruptedLoad(request, target.options);
  if (action.type === 'undo') return undo(request, target, action.run);
  const { held } = request.job.state ?? {};
  if (held?.run.fence !== action.run.fence) {
    throw new Error(`The release of run ${action.run.id} is no longer held.`);
  }
  return action.type === 'approve' ? approve(request, target, held) : discard(request, held);
}

function approve(
  request: TableRequest,
  { name, options }: TableTarget,
  { ended, run }: Hold,
): Promise<RunOutcome> {
  const table = ended.pass.target.stage?.layout.table;
  if (table !== name) {
    throw new Error(
      `Run ${run.id} read rows for the table ${table}, and the job now fills ${name}. Discard it.`,
    );
  }
  return release({ request, table, options, ended, approves: true });
}

/** A source that gives only what changed would give the same rows again, so its cursor moves on. */
async function discard(
  request: TableRequest,
  { ended, run, incremental }: Hold,
): Promise<RunOutcome> {
  const { job } = request;
  const { pass, end, hasCursor } = ended;
  const state = withoutHold(stamped(job.state ?? {}, request), 'DISCARDED');
  // Rows of a part that was not read whole were never offered, and must still come.
  const isWhole =
    end.incomplete === undefined &&
    (end.parts ?? []).every((part) => part.incomplete === undefined);
  const skips = incremental && isWhole && pass.inherits && !pass.hasParams;
  if (skips) {
    state.clocks = { ...state.clocks!, since: pass.startedAt };
    state.rereadSince = undefined;
    if (hasCursor && end.memory !== undefined && state.memory?.definition === pass.definition) {
      state.memory = { ...state.memory, value: end.memory };
    }
  }
  await job.transaction(() => job.save({ state, checkpoint: skips ? null : undefined }));
  const skipped = skips
    ? ' Its changes will not be read again, unless the job is run with full.'
    : '';
  const reason = `The release of run ${run.id} was discarded.${skipped}`;
  return { status: 'SUCCESS', reason, counts: noCounts(), changed: false, incremental: true };
}
