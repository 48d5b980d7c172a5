import { ACTIVE_RUN, CHANGE_COUNTS, FINDING, PARKED, RUN } from '../../data/types';
import type {
  ActiveRun,
  ChangeCounts,
  Finding,
  Instant,
  NamedJob,
  Parking,
  Run,
  RunAction,
} from '../../data/types';

const REJECTED_ROW = 'location column value reason';
const DECISION = `${ACTIVE_RUN} action actsOn { id } requestedBy createdAt note reason publication`;

export const ONE_RUN = `query ($id: ID!) { syncRun(id: $id) { ${RUN}
  finishedAt scheduledFor skippedSlots lastSlotAt requestedBy attempt instance full force params
  note ${PARKED} log { at level message }
  rejectedRows { ${REJECTED_ROW} }
  rejectionCauses { column reason count examples { ${REJECTED_ROW} } }
  findings { ${FINDING} message earlierShares }
  release { ${CHANGE_COUNTS} discardMovesCursor }
  waiting { ${CHANGE_COUNTS} version }
  decidedBy { ${DECISION} }
  job { dataset heldRun { id } table { name columns children { name columns } } recentRuns(first: 10) { ${DECISION} } } } }`;

export interface LogLine {
  at: Instant;
  level: 'debug' | 'info' | 'warn' | 'error';
  message: string;
}

export interface RejectedRow {
  location: string;
  column: string | null;
  value: string | null;
  reason: string;
}

export interface RejectionCause extends Pick<RejectedRow, 'column' | 'reason'> {
  count: number;
  examples: RejectedRow[];
}

export interface WholeFinding extends Finding {
  message: string;
  earlierShares: number[];
}

/** A run that approves, discards or undoes another; or, without an action, one that supersedes it. */
export interface Decision
  extends ActiveRun, Pick<Run, 'actsOn' | 'createdAt' | 'publication' | 'reason'> {
  action: RunAction | null;
  requestedBy: string | null;
  note: string | null;
}

interface Table {
  name: string;
  columns: string[] | null;
}

export interface WholeRun extends Run {
  finishedAt: Instant | null;
  scheduledFor: Instant | null;
  skippedSlots: number | null;
  lastSlotAt: Instant | null;
  requestedBy: string | null;
  attempt: number;
  instance: string | null;
  full: boolean;
  force: boolean;
  params: object;
  note: string | null;
  parked: Parking | null;
  log: LogLine[];
  rejectedRows: RejectedRow[];
  rejectionCauses: RejectionCause[];
  findings: WholeFinding[];
  release: (ChangeCounts & { discardMovesCursor: boolean }) | null;
  waiting: (ChangeCounts & { version: string }) | null;
  decidedBy: Decision | null;
  job: NamedJob & {
    dataset: string;
    heldRun: { id: string } | null;
    table: (Table & { children: Table[] }) | null;
    recentRuns: Decision[];
  };
}

/** The latest attempt to approve, discard or undo this run, unless that settled it. */
export function openDecisionOn({ id, job, decidedBy }: WholeRun): Decision | undefined {
  const latest = job.recentRuns.find(({ actsOn }) => actsOn?.id === id);
  // An undo that was undone in turn has settled nothing, and is no longer open.
  if (latest?.publication === 'UNDONE') return undefined;
  return latest && Number(latest.id) > Number(decidedBy?.id ?? 0) ? latest : undefined;
}

export const isUnderWay = (run: ActiveRun | undefined): boolean =>
  run?.status === 'QUEUED' || run?.status === 'RUNNING';
