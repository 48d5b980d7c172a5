// A run may take shortcuts: go on with an unfinished pass, ask only for what changed, or believe a
// "not modified". Each is right only while the target still holds what earlier runs put there.
import type { Checkpoint, JobIdentity, JobState, Memory } from '../../data/job-state';
import { DAY, formatDuration, MINUTE } from '../../job/duration';
import type { RunTask } from '../../protocol/messages';
import type { Json } from '../../support/json';
import type { TargetCondition } from '../targets/target';

/** A table can be changed in ways that no count shows, so validators are trusted for this long. */
const VALIDATORS_LAST_MS = DAY;

export interface Situation {
  state: JobState;
  checkpoint?: Checkpoint;
  identity: JobIdentity;
  task: Pick<RunTask, 'full' | 'force' | 'continues' | 'since'>;
  target: TargetCondition;
  resumeWithin: number;
  now: number;
}

export interface Start {
  /** Present if the target has lost rows: the job's state without the shortcuts that they stood for. */
  resetState?: JobState;
  /** Why the job reads everything again, if that is news. */
  warning?: string;
  /** The unfinished pass, if the source may go on with it. */
  resume?: Checkpoint;
  /** Why it may not, to follow "since". */
  whyAgain?: string;
  memory?: Memory;
  traits?: Json;
  /** The time that the job's code may ask for changes from. */
  since: number | null;
}

export function decideStart(situation: Situation): Start {
  const { checkpoint, identity, task, target } = situation;
  const forgets = target.loss && (situation.state.memory ?? situation.state.caughtUp);
  const resetState = forgets
    ? { ...situation.state, memory: undefined, caughtUp: undefined }
    : undefined;
  const state = resetState ?? situation.state;
  const whyAgain = checkpoint && whyNotResume(checkpoint, situation);
  const resume = whyAgain ? undefined : checkpoint;
  const full = task.full || resume?.pass.full === true;
  const { memory, traits } = state;
  return {
    resetState,
    warning: resetState && target.loss?.warning,
    resume,
    whyAgain,
    memory: memory && !full && stillHolds(memory, situation) ? memory : undefined,
    traits: traits?.jobVersion === identity.jobVersion && !task.force ? traits.value : undefined,
    since: full ? null : sinceOf(state, situation),
  };
}

function whyNotResume(
  { pass, bookmark, expiresAt }: Checkpoint,
  { identity, task, target, resumeWithin, now }: Situation,
): string | undefined {
  if (pass.definition !== identity.definition)
    return "the job's file, settings or params are different";
  if (!bookmark) return "its source can't go on from where it stopped";
  if (task.full && !(task.continues && pass.full)) return 'this run is full';
  if (now > expiresAt)
    return `it had made no progress for longer than resumeWithin (${formatDuration(resumeWithin)})`;
  if (target.loss && pass.inherits) return 'the target has lost what earlier passes gave';
  if (target.lostPass) return 'its staged rows are gone, or no longer fit the table';
  return undefined;
}

function stillHolds(memory: Memory, { checkpoint, identity, target, now }: Situation): boolean {
  if (memory.definition !== identity.definition) return false;
  if (memory.incremental) return true;
  // While a release is held or a pass unfinished, the source is known to have changed.
  if (target.held || checkpoint) return false;
  if (target.size === undefined) return true;
  const age = now - (memory.readAt ?? -Infinity);
  return age > -MINUTE && age < VALIDATORS_LAST_MS && memory.size === target.size;
}

function sinceOf(state: JobState, { identity, task, target, now }: Situation): number | null {
  if (state.caughtUp !== identity.jobVersion || target.needsEveryRow) return null;
  const stored = state.rereadSince === undefined ? state.clocks?.since : state.rereadSince;
  if (stored == null || task.since === null) return null;
  // If either store was restored, the earlier of their two times leaves nothing out.
  const since = Math.min(task.since, stored);
  // A time in the future is left from a clock that was wrong, and would hide all changes until then.
  return since <= now + MINUTE ? since : null;
}
