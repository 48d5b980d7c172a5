// A run may take shortcuts: go on with an unfinished pass, ask only for what changed, or believe a
// "not modified". Each is right only while the target still holds what earlier runs put there.
import { DAY, formatDuration, MINUTE } from '../../job/duration';
import type { Json } from '../../support/json';
import type { RunEnvironment } from '../run-environment';
import type { OpenTarget } from '../targets/target';
import type { JobState, Memory, Pass } from './job-state';
import { Since } from './since';

/** A table can be changed in ways that no count shows, so validators are trusted for this long. */
const VALIDATORS_LAST_MS = DAY;

export interface Inheritance {
  /** The job's state, without what the target no longer bears out. */
  state: JobState;
  epoch?: string;
  /** Why the job reads everything again, if that is news. */
  warning?: string;
  /** The unfinished pass, if the source may go on with it. */
  resumable?: Pass;
  /** Why it may not, to follow "since". */
  whyAgain?: string;
  memory?: Memory;
  habits?: Json;
  since: Since;
}

export async function inherit(
  saved: { state: JobState; checkpoint?: Pass },
  {
    definition,
    edition,
    resumeWithin,
  }: Pick<Pass, 'definition' | 'edition'> & { resumeWithin: number },
  target: OpenTarget,
  { task, context, now }: RunEnvironment,
): Promise<Inheritance> {
  const { epoch, loss, held } = (await target.vouch?.(saved.state)) ?? {};
  const lost = loss !== undefined && (saved.state.memory ?? saved.state.caughtUp) !== undefined;
  const state = lost ? { ...saved.state, memory: undefined, caughtUp: undefined } : saved.state;

  const pass = saved.checkpoint;
  async function whyNotResume(pass: Pass): Promise<string | undefined> {
    if (pass.definition !== definition) return "the job's file, settings or params are different";
    if (pass.position === undefined) return "its source can't go on from where it stopped";
    if (task.full && !(task.continues && pass.full)) return 'this run is full';
    if (now() > (pass.expiresAt ?? Infinity)) {
      return `it had made no progress for longer than resumeWithin (${formatDuration(resumeWithin)})`;
    }
    if (loss !== undefined && pass.inherits) return 'the target has lost what earlier passes gave';
    const stillFits = (await target.canResume?.(pass)) ?? true;
    return stillFits ? undefined : 'its staged rows are gone, or no longer fit the table';
  }
  const whyAgain = pass && (await whyNotResume(pass));
  const resumes = pass !== undefined && whyAgain === undefined;
  const full = task.full || (resumes && pass.full);

  async function holds({ incremental, size, readAt = -Infinity }: Memory): Promise<boolean> {
    if (incremental) return true;
    // While a release is held or a pass unfinished, the source is known to have changed.
    if (held || pass) return false;
    if (!target.size) return true;
    const age = now() - readAt;
    return age > -MINUTE && age < VALIDATORS_LAST_MS && size === (await target.size());
  }
  const { memory, habits, caughtUp, clocks, rereadSince } = state;
  const remembers = memory?.definition === definition && !full && (await holds(memory));

  // If either store was restored, the earlier of their two times leaves nothing out.
  const lastBegan = clocks ? clocks.since : (context.since?.getTime() ?? null);
  const stored = rereadSince === undefined ? lastBegan : rereadSince;
  const since = context.since && stored !== null ? Math.min(+context.since, stored) : null;
  // A time in the future is left from a clock that was wrong, and would hide all changes until then.
  const isPast = since !== null && since <= now() + MINUTE;
  const mayFollow = caughtUp === edition && !target.needsEveryRow && !full && isPast;
  return {
    state,
    epoch,
    warning: lost && loss ? loss : undefined,
    resumable: resumes ? pass : undefined,
    whyAgain,
    memory: remembers ? memory : undefined,
    habits: habits?.edition === edition && !task.force ? habits.value : undefined,
    since: new Since(context, mayFollow ? new Date(since) : null),
  };
}
