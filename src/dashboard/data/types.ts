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

export type JobKind = 'SYNC' | 'RUN' | 'WATCH' | 'EXTERNAL';

export interface NamedJob {
  name: string;
  title: string;
}

export const ACTIVE_RUN = 'id status cancelledBy progress { done total step }';
export interface ActiveRun {
  id: string;
  status: RunStatus;
  cancelledBy: string | null;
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
  counts { ${COUNTS.join(' ')} } actsOn { id } job { name title kind }`;
export interface Run extends ActiveRun, RunFate {
  trigger: 'SCHEDULE' | 'MANUAL' | 'CATCH_UP' | 'RETRY' | 'UPSTREAM' | 'EXTERNAL';
  createdAt: Instant;
  startedAt: Instant | null;
  durationSeconds: number | null;
  reason: string | null;
  warning: string | null;
  counts: Record<(typeof COUNTS)[number], number>;
  actsOn: { id: string } | null;
  job: NamedJob & { kind: JobKind };
}

export const FINDING = 'kind holds table columns check group rows share';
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
  holds: 'RELEASE' | 'ROWS' | 'NOTHING';
  table: string | null;
  columns: string[];
  check: string | null;
  group: string | null;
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

export const JOB_STATE = `name title dataset schedule timezone runsAfter nextRunAt pausedAt
  silencedUntil problem mendedAt fileMissing ${PARKED} currentRun { ${ACTIVE_RUN} }
  heldRows waitingSince heldRun { id finishedAt findings { ${FINDING} } }`;
export interface JobState extends NamedJob {
  dataset: string;
  schedule: string | null;
  timezone: string;
  runsAfter: string[];
  nextRunAt: Instant | null;
  pausedAt: Instant | null;
  silencedUntil: Instant | null;
  problem: string | null;
  mendedAt: Instant | null;
  fileMissing: boolean;
  parked: Parking | null;
  currentRun: ActiveRun | null;
  heldRows: number;
  waitingSince: Instant | null;
  heldRun: { id: string; finishedAt: Instant | null; findings: Finding[] } | null;
}

export type StaleCause =
  | 'NO_GOOD_RUN'
  | 'UNCHANGED'
  | 'RHYTHM'
  | 'OLD_SOURCE'
  | 'SERIES_ENDED'
  | 'HELD_ROWS'
  | 'UNDELETED_ROWS'
  | 'LOST_ROWS'
  | 'WRONG_CLOCK'
  | 'UPSTREAM';

interface LastRun extends RunFate, Pick<Run, 'reason' | 'warning'> {
  finishedAt: Instant | null;
  actsOn: { status: RunStatus } | null;
}

export const FRESHNESS = `state stale staleAt reason cause causedBy lastSuccessAt
  clocks { kind time staleAt } rhythm { usualGapSeconds }
  lastRun { ${RUN_FATE} reason warning finishedAt actsOn { status } }
  job { ${JOB_STATE} }`;
export interface Freshness {
  state: State;
  stale: boolean;
  staleAt: Instant | null;
  reason: string;
  cause: StaleCause | null;
  causedBy: string | null;
  lastSuccessAt: Instant | null;
  clocks: Clock[] | null;
  rhythm: { usualGapSeconds: number } | null;
  lastRun: LastRun | null;
  job: JobState;
}

export type Row = Record<string, unknown>;

const TABLE_FIELDS = 'kind name key columns servesRows keepsChanges marksMissing';
export const TABLE = `table { ${TABLE_FIELDS} children { ${TABLE_FIELDS} } }`;
export interface Table {
  kind: 'TABLE' | 'SESSIONS' | 'WATCHED';
  name: string;
  key: string[];
  columns: string[] | null;
  servesRows: boolean;
  keepsChanges: boolean;
  marksMissing: boolean;
}

export interface OwnTable extends Table {
  children: Table[];
}

export const CHANGE_OPS = ['UPDATE', 'INSERT', 'DELETE'] as const;
export type ChangeOp = (typeof CHANGE_OPS)[number];

export const CHANGE = 'op key before after';
export interface Change {
  op: ChangeOp;
  key: Row | null;
  before: Row | null;
  after: Row | null;
  /** It is an update that marks the row as missing. */
  missing?: boolean;
}

export const CHANGE_COUNTS = 'inserted updated deleted';
export type ChangeCounts = Record<'inserted' | 'updated' | 'deleted', number>;
