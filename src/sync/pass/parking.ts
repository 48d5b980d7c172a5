// A pass that a quota stops is parked: its stage and position are kept, and the run tells the main
// thread when the quota is back. The run that then comes goes on from the position. The source may
// have changed meanwhile, so the pass ends as a shifted one, and as old as its first page.
import type { SyncJob } from '../../job/define';
import { parseDuration } from '../../job/duration';
import { DEFAULT_MAX_SHRINK, type TableOptions } from '../../job/targets/table';
import type { RunOutcome } from '../../protocol/outcome';
import type { QuotaError } from '../../requests/errors';
import { LONGEST_WAIT } from '../../requests/retry';
import { counted, moment } from '../../support/words';
import { isPartial } from '../release/ending';
import type { EndedPass, Pass } from './job-state';

const DEFAULT_RESUME_WITHIN = '3d';

export function resumeWithinOf({ resumeWithin = DEFAULT_RESUME_WITHIN }: SyncJob): number {
  return parseDuration(resumeWithin);
}

/** How far a source's total may move while a pass is parked. */
export function maxShrinkOf({ target }: SyncJob): number {
  return tableOptionsOf(target)?.maxShrink ?? DEFAULT_MAX_SHRINK;
}

/** Whether the target publishes what a pass has read, even if that breaks off. */
export function publishesPartly({ target }: SyncJob): boolean {
  const options = tableOptionsOf(target);
  return options !== undefined && isPartial(options);
}

function tableOptionsOf(target: SyncJob['target']): TableOptions | undefined {
  return 'kind' in target && target.kind === 'table' ? target.options : undefined;
}

export interface QuotaMet {
  quota: QuotaError;
  /** The job's unfinished pass, if it is this run's to go on with. */
  pass: Pass | undefined;
  /** Whether this run moved it on. */
  progressed: boolean;
  now: number;
}

/** The outcome of a run that leaves a pass parked. Undefined if there is none that could go on. */
export function parkedOutcome({
  quota,
  pass,
  progressed,
  now,
}: QuotaMet): Pick<RunOutcome, 'status' | 'reason' | 'parked'> | undefined {
  if (!pass?.kept || pass.position === undefined) return undefined;
  const { total, counts } = pass;
  const backAt = quota.backAt && Math.round(quota.backAt(now));
  // A service that always says "in a second" must not have the job fail every second.
  const until = backAt && (progressed || backAt - now > LONGEST_WAIT) ? backAt : undefined;
  const rows =
    total === undefined
      ? counted(counts.read, 'row')
      : `${counts.read.toLocaleString('en-US')} of ${counted(total, 'row')}`;
  const state = progressed
    ? `The quota ran out after ${rows}.`
    : `The quota is still used up, so the pass stands at ${rows}.`;
  const next = until ? `at ${moment(until)}` : "with the job's next run";
  return {
    status: progressed ? 'INCOMPLETE' : 'FAILED',
    reason: `${state} It is parked, and goes on ${next}. ${quota.message}`,
    parked: { until, done: counts.read, total },
  };
}

/** The end of a kept pass that this run took up. */
export function acrossRuns(ended: EndedPass): EndedPass {
  const { end, pass } = ended;
  const shifted = `The pass began at ${moment(pass.startedAt)} and took several runs, so rows may have shifted meanwhile.`;
  return { ...ended, end: { ...end, shifted: end.shifted ?? shifted }, readAt: pass.startedAt };
}
