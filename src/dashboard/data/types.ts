// The parts of schema.graphql that the page reads, each beside the fields that select it.

export type Instant = string;

export const RUN_STATUSES = [
  'QUEUED',
  'RUNNING',
  'SUCCESS',
  'PARTIAL',
  'INCOMPLETE',
  'FAILED',
  'CANCELLED',
  'SKIPPED',
] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export const ALERT_KINDS = ['STALE', 'RECOVERED', 'RUN_PROBLEM', 'DIGEST'] as const;
export type AlertKind = (typeof ALERT_KINDS)[number];

export const COUNTS = [
  'read',
  'inserted',
  'updated',
  'unchanged',
  'deleted',
  'filtered',
  'duplicates',
  'rejected',
  'held',
] as const;

export type State = 'PENDING' | 'FRESH' | 'LATE' | 'STALE' | 'PAUSED';

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';
export interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export interface NamedJob {
  name: string;
  title: string;
}

export const ACTIVE_RUN = 'id status progress { done total step }';
export interface ActiveRun {
  id: string;
  status: RunStatus;
  progress: { done: number; total: number | null; step: Step | null } | null;
}
export type Step = 'STAGING' | 'PLANNING' | 'AUDITING' | 'PUBLISHING';

export type Publication = 'PUBLISHED' | 'HELD' | 'DISCARDED' | 'SUPERSEDED' | 'UNDONE';
export type RunAction = 'APPROVE' | 'DISCARD' | 'UNDO';

/** How a run ended, and what has become of its release since. */
export const RUN_FATE = 'id status publication publishedAt action';
export interface RunFate {
  id: string;
  status: RunStatus;
  publication: Publication | null;
  publishedAt: Instant | null;
  action: RunAction | null;
}

export const RUN = `${ACTIVE_RUN} ${RUN_FATE} trigger createdAt startedAt durationSeconds reason warning
  counts { ${COUNTS.join(' ')} } actsOn { id } job { name title }`;
export interface Run extends ActiveRun, RunFate {
  trigger: 'SCHEDULE' | 'MANUAL' | 'CATCH_UP' | 'RETRY' | 'UPSTREAM' | 'EXTERNAL';
  createdAt: Instant;
  startedAt: Instant | null;
  durationSeconds: number | null;
  reason: string | null;
  warning: string | null;
  counts: Record<(typeof COUNTS)[number], number>;
  actsOn: { id: string } | null;
  job: NamedJob;
}

export const FINDING = 'kind table column rows share';
export interface Finding {
  kind:
    | 'SHRANK'
    | 'EMPTIED'
    | 'LEAPT'
    | 'MISPLACED'
    | 'GARBLED'
    | 'REPLACED'
    | 'REWOUND'
    | 'REPEATED'
    | 'STRAYED'
    | 'VANISHED'
    | 'FAILED_CHECK'
    | 'NEW_COLUMN'
    | 'UNUSUAL_COUNT'
    | 'STALLED'
    | 'GAP';
  table: string | null;
  column: string | null;
  rows: number;
  share: number;
}

export const PARKED = 'parked { done total until }';
export interface Parking {
  done: number;
  total: number | null;
  until: Instant | null;
}

export interface Clock {
  kind: 'SUCCESS' | 'CHANGE' | 'SOURCE';
  time: Instant | null;
  staleAt: Instant | null;
}

export const JOB_STATE = `name title dataset schedule timezone runAfter nextRunAt pausedAt
  silencedUntil problem mendedAt fileMissing ${PARKED} currentRun { ${ACTIVE_RUN} }
  heldRun { id finishedAt findings { ${FINDING} } }`;
export interface JobState extends NamedJob {
  dataset: string;
  schedule: string | null;
  timezone: string;
  runAfter: string | null;
  nextRunAt: Instant | null;
  pausedAt: Instant | null;
  silencedUntil: Instant | null;
  problem: string | null;
  mendedAt: Instant | null;
  fileMissing: boolean;
  parked: Parking | null;
  currentRun: ActiveRun | null;
  heldRun: { id: string; finishedAt: Instant | null; findings: Finding[] } | null;
}

export const FRESHNESS = `state stale reason causedBy lastSuccessAt clocks { kind time staleAt }
  lastRun { ${RUN_FATE} reason warning finishedAt }
  job { ${JOB_STATE} }`;
export interface Freshness {
  state: State;
  stale: boolean;
  reason: string;
  causedBy: string | null;
  lastSuccessAt: Instant | null;
  clocks: Clock[] | null;
  lastRun: (RunFate & Pick<Run, 'reason' | 'warning'> & { finishedAt: Instant | null }) | null;
  job: JobState;
}

export type Row = Record<string, unknown>;

export const CHANGE_OPS = ['UPDATE', 'INSERT', 'DELETE'] as const;
export type ChangeOp = (typeof CHANGE_OPS)[number];

export const CHANGE = 'op key before after';
export interface Change {
  op: ChangeOp;
  key: Row | null;
  before: Row | null;
  after: Row | null;
}

export const CHANGE_COUNTS = 'inserted updated deleted';
export type ChangeCounts = Record<'inserted' | 'updated' | 'deleted', number>;
