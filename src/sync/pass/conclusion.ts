// The end of a pass, whatever its target: the verdict, and what the job keeps for the next pass.
import { countsAsFresh, type RunOutcome } from '../../protocol/outcome';
import type { TargetRequest } from '../targets/target';
import { NEVER, withoutValidators, type EndedPass, type JobState, type Pass } from './job-state';
import { reported } from './rejections';
import { sourceClocks } from './source-clocks';
import { combined, verdictOnRejections, verdictOnSource, whyNoRows, type Verdict } from './verdict';

/** What the target has to say of a pass. */
export interface TargetEnd {
  verdicts: Verdict[];
  /** Reading the same source again might still change the target. */
  owesMore?: boolean;
  /** How many of the job's rows it now holds. Needed if the source gave validators. */
  size?: number;
  /** Rows changed, but the source has no news: only a stamp moved, or an edit by hand was mended. */
  sourceUnchanged?: boolean;
}

export function resultOf(pass: Pass, verdict: Verdict): RunOutcome {
  const { counts, changed } = pass;
  return { ...verdict, counts, ...reported(pass), changed };
}

/** Saves nothing itself, so that the state can commit with the rows. */
export function conclude<State extends JobState>(
  state: State,
  ended: EndedPass,
  { verdicts, owesMore, size, sourceUnchanged }: TargetEnd,
  request: TargetRequest,
): { state: State; outcome: RunOutcome } {
  const { pass, end, hasCursor, incremental, readAt = request.now() } = ended;
  const rejections = verdictOnRejections(pass, ended.maxRejectedRatio);
  const verdict = combined([verdictOnSource(end), rejections, ...verdicts]);
  if (!incremental) verdict.reason ??= whyNoRows(pass);
  const good = countsAsFresh(verdict) && !pass.backfill;

  const next = stamped(good || pass.changed ? withoutValidators(state) : state, request);
  const clocks = { ...next.clocks! };
  next.clocks = clocks;
  next.rekeys = pass.rekeyed || (state.rekeys && pass.presumedKeys > 0);
  if (pass.changed) clocks.changedAt = request.now();
  if (pass.changed && !pass.backfill && !sourceUnchanged) {
    const edited = state.caughtUp !== undefined && state.caughtUp !== pass.edition;
    const { modifiedAt } = end;
    const change = { readAt, modifiedAt, sourceTime: pass.sourceTime, edited };
    Object.assign(clocks, sourceClocks(clocks, change));
  }
  if (pass.sourceTime !== undefined && (good || pass.changed)) clocks.sourceTime = pass.sourceTime;
  if (good) {
    Object.assign(next, { caughtUp: pass.edition, epoch: pass.epoch });
    clocks.readAt = readAt;
    // Parameters may ask for anything, so such a pass has not read all that came in the meantime.
    if (!pass.hasParams) {
      // A row that slipped would never be asked for again, so the next pass covers this one's span too.
      const spanBegan = state.caughtUp === pass.edition ? clocks.since : null;
      next.rereadSince = mayHaveMissedRows(ended) ? spanBegan : undefined;
      clocks.since = pass.startedAt;
    }
    if (end.habits !== undefined) next.habits = { edition: pass.edition, value: end.habits };
    // "Not modified" must mean that nothing is left to do, and nothing to report.
    const remembers = hasCursor || (verdict.status === 'SUCCESS' && !owesMore);
    if (remembers && end.memory !== undefined) {
      const { definition } = pass;
      next.memory = { definition, value: end.memory, incremental: hasCursor, size, readAt };
    }
  }
  const sourceTime = clocks.sourceTime ?? undefined;
  return { state: next, outcome: { ...resultOf(pass, verdict), incremental, sourceTime } };
}

/** A kept pass always counts as shifted, but only pages can lose rows by that. */
function mayHaveMissedRows({ end: { paged, shifted }, pass }: EndedPass): boolean {
  if (paged) return shifted !== undefined || pass.counts.duplicates > 0;
  return shifted !== undefined && !pass.kept;
}

/** A copy to be saved by this run. One of format 1 takes its clocks over from the history store. */
export function stamped<State extends JobState>(state: State, { task, job }: TargetRequest): State {
  const clocks = state.clocks ?? (job.state ? task.clocks : undefined) ?? NEVER;
  return { ...state, clocks, fence: task.fence };
}

/** For a target that has taken each chunk as it came. `work` runs in the last transaction. */
export function concludeInPlace(
  request: TargetRequest,
  ended: EndedPass,
  work: () => Promise<TargetEnd>,
): Promise<RunOutcome> {
  const { job } = request;
  // Its rows only add to the target, so the newest time among them can't go back.
  const newest = Math.max(
    ended.pass.sourceTime ?? -Infinity,
    job.state?.clocks?.sourceTime ?? -Infinity,
  );
  const pass = { ...ended.pass, sourceTime: newest > -Infinity ? newest : undefined };
  return job.transaction(async () => {
    const { state, outcome } = conclude(job.state ?? {}, { ...ended, pass }, await work(), request);
    await job.save({ state, checkpoint: null });
    return outcome;
  });
}
