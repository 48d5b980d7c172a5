// Whose failure it was, when a pass ends before its source does.
import type { RunContext } from '../../job/context';
import { causeOf, QuotaError, RequestError } from '../../requests/errors';
import { messageOf } from '../../support/errors';
import { counted } from '../../support/words';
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
): Verdict {
  const rows = counted(read, 'row');
  if (signal.aborted) {
    return { status: 'INCOMPLETE', reason: `Stopped after ${rows}: ${messageOf(signal.reason)}` };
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
