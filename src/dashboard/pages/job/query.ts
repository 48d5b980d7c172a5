import { ACTIVE_RUN, FRESHNESS, JOB_STATE, RUN_FATE } from '../../data/types';
import type { ActiveRun, Freshness, Instant, JobState, RunFate } from '../../data/types';

// A retired job has no freshness, so the job is asked for on its own.
export const JOB = `query ($name: String!) {
  freshness(job: $name) { ${FRESHNESS} }
  jobs(names: [$name], includeRetired: true) {
    ${JOB_STATE} kind retiredAt
    queuedRun { ${ACTIVE_RUN} }
    recentRuns(first: 2) { ${RUN_FATE} }
    table { kind name key columns children { kind name key columns } }
    actions { kind at actor note until } } }`;

export interface Table {
  kind: 'TABLE' | 'SESSIONS';
  name: string;
  key: string[];
  columns: string[] | null;
}

export interface OwnTable extends Table {
  children: Table[];
}

export interface JobAction {
  kind: 'PAUSE' | 'RESUME' | 'SILENCE' | 'RETIRE';
  at: Instant;
  actor: string;
  note: string | null;
  until: Instant | null;
}

export interface Job extends JobState {
  kind: 'SYNC' | 'RUN' | 'WATCH' | 'EXTERNAL';
  retiredAt: Instant | null;
  queuedRun: ActiveRun | null;
  recentRuns: RunFate[];
  table: OwnTable | null;
  actions: JobAction[];
}

export interface JobAnswer {
  freshness: Freshness[];
  jobs: Job[];
}

/** Changes whenever a run begins or ends, which is when its history can. */
export const versionOf = ({ recentRuns, currentRun }: Job): string =>
  JSON.stringify([recentRuns, currentRun?.id]);
