// The end of a pass, whatever its target: the verdict, and what the job keeps for the next pass.
import { countsAsFresh, type RunOutcome } from '../../protocol/outcome';
import type { StagedPass, TargetRequest } from '../targets/target';
import {
  NEVER,
  reported,
  withoutValidators,
  type JobState,
  type PassStats,
} from '../../data/job-state';
import { sourceClocks } from './source-clocks';
import { combined, verdictOnRejections, verdictOnSource, whyNoRows, type Verdict } from './verdict';

/** What the target has to say of a pass. */
export interface TargetEnd {
  verdicts: Verdict[];
  /** Reading the same source again might still change the target. */
  unsettled?: boolean;
  /** Its verdicts are about rows that it keeps itself, so the source needn't give them again. */
  keepsValidators?: boolean;
  /** How many of the job's rows it now holds. Needed if the source gave validators. */
  size?: number;
  /** Rows changed, but the source has no news: only a stamp moved, or an edit by hand was mended. */
  sourceUnchanged?: boolean;
}

export function resultOf(stats: PassStats, verdict: Verdict): RunOutcome {
  const { counts, changed } = stats;
  return { ...verdict, counts, ...reported(stats), changed };
}

/** Saves nothing itself, so that the state can commit with the rows. */
export function conclude<State extends JobState>(
  state: State,
  ended: StagedPass,
  { verdicts, unsettled, keepsValidators, size, sourceUnchanged }: TargetEnd,
  request: TargetRequest,
): { state: State; outcome: RunOutcome } {
  const { pass, end, hasCursor, incremental, readAt = request.now() } = ended;
  const { stats, jobVersion } = pass;
  const rejections = verdictOnRejections(stats, ended.maxRejectedRatio);
  const verdict = combined([verdictOnSource(end), rejections, ...verdicts]);
  if (!incremental) verdict.reason ??= whyNoRows(stats);
  const good = countsAsFresh(verdict) && !pass.backfill;

  const next = stamped(good || stats.changed ? withoutValidators(state) : state, request);
  const clocks = { ...next.clocks! };
  next.clocks = clocks;
  next.rekeys = stats.rekeyed || (state.rekeys && stats.presumedKeys > 0);
  if (stats.changed) clocks.changedAt = request.now();
  if (stats.changed && !pass.backfill && !sourceUnchanged) {
    const edited = state.caughtUp !== undefined && state.caughtUp !== jobVersion;
    const { modifiedAt } = end;
    const change = { readAt, modifiedAt, sourceTime: stats.sourceTime, edited };
    Object.assign(clocks, sourceClocks(clocks, change));
  }
  if (stats.sourceTime !== undefined && (good || stats.changed))
    clocks.sourceTime = stats.sourceTime;
  if (good) {
    Object.assign(next, { caughtUp: jobVersion, generation: pass.generation });
    clocks.readAt = readAt;
    // Parameters may ask for anything, so such a pass has not read all that came in the meantime.
    if (!pass.hasParams) {
      // A row that slipped would never be asked for again, so the next pass covers this one's span too.
      const spanBegan = state.caughtUp === jobVersion ? clocks.since : null;
      next.rereadSince = mayHaveMissedRows(ended) ? spanBegan : undefined;
      clocks.since = pass.startedAt;
    }
    if (end.traits !== undefined) next.traits = { jobVersion, value: end.traits };
    // "Not modified" must mean that nothing is left to do, and nothing to report.
    const isClean = (keepsValidators ? rejections : verdict).status === 'SUCCESS';
    const remembers = hasCursor || (isClean && !unsettled);
    if (remembers && end.memory !== undefined) {
      const { definition } = pass;
      next.memory = { definition, value: end.memory, incremental: hasCursor, size, readAt };
    }
  }
  const sourceTime = clocks.sourceTime ?? undefined;
  return { state: next, outcome: { ...resultOf(stats, verdict), incremental, sourceTime } };
}

/** A pass that was parked always counts as shifted, but only pages can lose rows by that. */
function mayHaveMissedRows({ end: { paged, shifted }, pass, wasParked }: StagedPass): boolean {
  if (paged) return shifted !== undefined || pass.stats.counts.duplicates > 0;
  return shifted !== undefined && !wasParked;
}

/** A copy to be saved by this run. */
export function stamped<State extends JobState>(state: State, { task }: TargetRequest): State {
  return { ...state, clocks: state.clocks ?? NEVER, fence: task.fence };
}

/** For a target that has taken each chunk as it came. `work` runs in the last transaction. */
export function concludeInPlace(
  request: TargetRequest,
  staged: StagedPass,
  work: () => Promise<TargetEnd>,
): Promise<RunOutcome> {
  const { job } = request;
  const { stats } = staged.pass;
  // Its rows only add to the target, so the newest time among them can't go back.
  const newest = Math.max(
    stats.sourceTime ?? -Infinity,
    job.state?.clocks?.sourceTime ?? -Infinity,
  );
  const sourceTime = newest > -Infinity ? newest : undefined;
  const pass = { ...staged.pass, stats: { ...stats, sourceTime } };
  return job.transaction(async () => {
    const { state, outcome } = conclude(
      job.state ?? {},
      { ...staged, pass },
      await work(),
      request,
    );
    await job.save({ state, checkpoint: null });
    return outcome;
  });
}
