import { ACTIVE_RUN, FRESHNESS, JOB_STATE, RUN_FATE, TABLE } from '../../data/types';
import type {
  ActiveRun,
  Freshness,
  Instant,
  JobKind,
  JobState,
  NamedJob,
  OwnTable,
  RunFate,
} from '../../data/types';

// A retired job has no freshness, so the job is asked for on its own.
export const JOB = `query ($name: String!) {
  freshness(job: $name) { ${FRESHNESS} advice rhythm { changedAt overdueAt }
    waitsFor { job { name title } } makesStale { name title } }
  jobs(names: [$name], includeRetired: true) {
    ${JOB_STATE} kind retiredAt sourceTime ${TABLE}
    upstream { name title } downstream { name title }
    stalls { column isGroup value changedAt }
    queuedRun { ${ACTIVE_RUN} }
    recentRuns(first: 2) { ${RUN_FATE} }
    actions { kind at actor note until } } }`;

export interface Rhythm {
  usualGapSeconds: number;
  changedAt: Instant[];
  overdueAt: Instant | null;
}

export interface WholeFreshness extends Freshness {
  advice: string | null;
  rhythm: Rhythm | null;
  waitsFor: { job: NamedJob }[];
  makesStale: NamedJob[];
}

export interface Stall {
  column: string;
  isGroup: boolean;
  value: string | null;
  changedAt: Instant | null;
}

export interface JobAction {
  kind: 'PAUSE' | 'RESUME' | 'SILENCE' | 'RETIRE';
  at: Instant;
  actor: string;
  note: string | null;
  until: Instant | null;
}

export interface Job extends JobState {
  kind: JobKind;
  retiredAt: Instant | null;
  sourceTime: Instant | null;
  upstream: NamedJob[];
  downstream: NamedJob[];
  stalls: Stall[];
  queuedRun: ActiveRun | null;
  recentRuns: RunFate[];
  table: OwnTable | null;
  actions: JobAction[];
}

export interface JobAnswer {
  freshness: WholeFreshness[];
  jobs: Job[];
}

/** Changes whenever a run begins or ends, which is when its history can. */
export const versionOf = ({ recentRuns, currentRun }: Job): string =>
  JSON.stringify([recentRuns, currentRun?.id]);
