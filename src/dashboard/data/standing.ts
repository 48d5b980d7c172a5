// What a job's freshness, and a run's status, mean to an operator. The server's `state` tells only
// of the data's age. A job is shown as fresh only if nothing else is wrong with it either.
import type { Clock, Finding, Freshness, RunFate, RunStatus, State } from './types';

/** What has been done to a job since its last reading, so that only its next run can tell if it is well. */
export function repairOf({ job, lastRun }: Freshness): 'MEND' | 'DISCARD' | 'UNDO' | undefined {
  if (job.problem !== null || !lastRun) return undefined;
  if (lastRun.action === 'UNDO' && lastRun.publication !== null) return 'UNDO';
  // Rows that were discarded beside a good run leave that run as good as it was.
  if (lastRun.action === 'DISCARD' && lastRun.actsOn?.status === 'INCOMPLETE') return 'DISCARD';
  const mended = job.mendedAt !== null && (lastRun.finishedAt ?? '') <= job.mendedAt;
  return mended && lastRun.status === 'FAILED' ? 'MEND' : undefined;
}

export const holdsRelease = ({ findings }: { findings: Finding[] }): boolean =>
  findings.some(({ holds }) => holds === 'RELEASE');

function isFailing(freshness: Freshness): boolean {
  const { job, lastRun } = freshness;
  if (job.problem !== null || job.fileMissing) return true;
  if (lastRun?.status === 'FAILED') return !repairOf(freshness);
  // A hold and a quota also end a run as incomplete, and have groups of their own.
  if (lastRun?.status !== 'INCOMPLETE' || job.parked) return false;
  const endsRun = ({ holds, kind }: Finding): boolean => holds === 'RELEASE' || kind === 'SHRANK';
  if (job.heldRun && (lastRun.action || job.heldRun.findings.some(endsRun))) return false;
  return shownStatus(lastRun) !== 'APPROVED';
}

/** The groups that a job may be in, the most urgent first. It may be in several. */
export const GROUPS = {
  stale: ({ stale }: Freshness) => stale,
  held: ({ job }: Freshness) => job.heldRun !== null,
  failing: isFailing,
  late: ({ state }: Freshness) => state === 'LATE',
  parked: ({ job }: Freshness) => job.parked !== null,
  running: ({ job }: Freshness) => job.currentRun !== null,
  pending: (freshness: Freshness): boolean => shownState(freshness) === 'PENDING',
  paused: ({ state }: Freshness) => state === 'PAUSED',
  fresh: (freshness: Freshness): boolean => shownState(freshness) === 'FRESH',
};
export type Group = keyof typeof GROUPS;

const TROUBLES = ['stale', 'held', 'failing', 'late'] as const;
export type Trouble = (typeof TROUBLES)[number];

export function troubleOf(freshness: Freshness): Trouble | undefined {
  return TROUBLES.find((trouble) => GROUPS[trouble](freshness));
}

/** Each kind of trouble that there is, the worst first, with how many jobs are in that group. */
export function troublesOf(all: Freshness[]): { trouble: Trouble; count: number }[] {
  return TROUBLES.map((trouble) => ({ trouble, count: all.filter(GROUPS[trouble]).length })).filter(
    ({ count }) => count > 0,
  );
}

const URGENCY = [
  'STALE',
  'HELD',
  'FAILING',
  'LATE',
  'PARKED',
  'PENDING',
  'FRESH',
  'PAUSED',
] as const;
export type ShownState = State | (typeof URGENCY)[number];

/** The worst that is true of a job. A pause hides no trouble. */
export function shownState(freshness: Freshness): ShownState {
  const trouble = troubleOf(freshness);
  if (trouble) return trouble.toUpperCase() as Uppercase<Trouble>;
  if (freshness.state === 'PAUSED') return 'PAUSED';
  if (freshness.job.parked) return 'PARKED';
  return repairOf(freshness) ? 'PENDING' : freshness.state;
}

/** Running moves no job, so rows stay put under the pointer. */
export function troubleFirst(all: Freshness[]): Freshness[] {
  const rank = (freshness: Freshness): number => URGENCY.indexOf(shownState(freshness));
  return [...all].sort((a, b) => rank(a) - rank(b));
}

export type ShownStatus = RunStatus | 'HELD' | 'APPROVED' | 'DISCARDED' | 'SUPERSEDED' | 'UNDONE';

/** What became of a run's release says more than how the run ended, unless it was simply published. */
export function shownStatus({ status, publication, publishedAt }: RunFate): ShownStatus {
  if (publication === 'PUBLISHED') return publishedAt === null ? 'APPROVED' : status;
  return publication ?? status;
}

/** The clock that passes its limit first. */
export function decidingClock({ clocks }: Freshness): (Clock & { staleAt: string }) | undefined {
  return clocks
    ?.filter((clock): clock is Clock & { staleAt: string } => clock.staleAt !== null)
    .sort((a, b) => Date.parse(a.staleAt) - Date.parse(b.staleAt))[0];
}
