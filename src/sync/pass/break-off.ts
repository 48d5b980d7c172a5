// How a run ends when its pass stops before the source does.
import type { Checkpoint } from '../../data/job-state';
import type { RunContext } from '../../job/context';
import type { RunOutcome } from '../../protocol/outcome';
import { causeOf, QuotaError, RequestError } from '../../requests/errors';
import { LONGEST_WAIT } from '../../requests/retry';
import { messageOf } from '../../support/errors';
import { counted, moment } from '../../support/words';
import { TransformFailure } from './transform';
import type { Verdict } from './verdict';

class SourceFailure extends Error {}

export function blameSource(cause: unknown): never {
  throw new SourceFailure(messageOf(cause), { cause });
}

/** `read`: the rows of the whole pass. `rowsMet`: those that the source gave in this run. */
export function verdictOnError(
  error: unknown,
  { read, rowsMet }: { read: number; rowsMet: number },
  { signal, log }: RunContext,
): Verdict & Pick<RunOutcome, 'stopped'> {
  const rows = counted(read, 'row');
  if (signal.aborted) {
    const reason = `Stopped after ${rows}: ${messageOf(signal.reason)}`;
    return { status: 'INCOMPLETE', reason, stopped: true };
  }
  const origin = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  if (origin instanceof Error) log.debug(origin.stack);

  // A request that a transform sent failed at the service, and not in the job's code.
  const isLookUp = error instanceof TransformFailure && causeOf(error, RequestError) !== undefined;
  const reason = isLookUp ? `At ${error.location}, ${messageOf(error.cause)}` : messageOf(error);
  if (!(isLookUp || error instanceof SourceFailure) || rowsMet === 0) {
    return { status: 'FAILED', reason };
  }
  const restart = causeOf(error, QuotaError)
    ? " This source can't go on from where it stopped, so the next run starts again."
    : '';
  return {
    status: 'INCOMPLETE',
    reason: `The source broke off after ${rows}: ${reason}${restart}`,
  };
}

/**
 * Tells the main thread when the quota is back. Undefined unless the pass is parked and can go on.
 * `progressed`: this run has moved it on.
 */
export function parkedOutcome(
  { state, bookmark, pass, total }: Checkpoint,
  quota: QuotaError,
  progressed: boolean,
  now: number,
): Pick<RunOutcome, 'status' | 'reason' | 'parked'> | undefined {
  if (state !== 'parked' || !bookmark) return undefined;
  const done = pass.stats.counts.read;
  const backAt = quota.backAt && Math.round(quota.backAt(now));
  // A service that always says "in a second" must not have the job fail every second.
  const until = backAt && (progressed || backAt - now > LONGEST_WAIT) ? backAt : undefined;
  const rows =
    total === undefined
      ? counted(done, 'row')
      : `${done.toLocaleString('en-US')} of ${counted(total, 'row')}`;
  const cause = progressed
    ? `The quota ran out after ${rows}.`
    : `The quota is still used up, so the pass stands at ${rows}.`;
  const next = until ? `at ${moment(until)}` : "with the job's next run";
  return {
    status: progressed ? 'INCOMPLETE' : 'FAILED',
    reason: `${cause} It is parked, and goes on ${next}. ${quota.message}`,
    parked: { until, done, total },
  };
}
