// Approving, discarding and undoing. Each is a run of its own, under the job's lease and fence.
import type { Target } from '../../job/targets';
import type { RunOutcome } from '../../protocol/outcome';
import type { ReleaseAction } from '../../protocol/release';
import { messageOf } from '../../support/errors';
import { finishInterruptedLoad } from './first-load';
import type { TableRequest } from './state';
import { undo } from './undo/undo';
import { approve, compareAgain, discard } from './waiting/decisions';

export async function act(
  action: ReleaseAction,
  target: Target,
  request: TableRequest,
): Promise<RunOutcome> {
  if (!('kind' in target) || target.kind !== 'table') {
    throw new Error("The job's target is no table, so it has no releases.");
  }
  await finishInterruptedLoad(request, target.options);
  if (action.type === 'undo') {
    const outcome = await undo(request, target, action);
    // The undo is committed. If this fails, an approval finds the change and shows it then.
    if (outcome.changed)
      await compareAgain(request, target).catch((error: unknown) =>
        request.context.log.warn(messageOf(error)),
      );
    return outcome;
  }
  const { held } = request.job.state ?? {};
  if (held?.run.fence !== action.run.fence) {
    throw new Error(`The release of run ${action.run.id} is no longer held.`);
  }
  return (action.type === 'approve' ? approve : discard)(request, target, held, action);
}
