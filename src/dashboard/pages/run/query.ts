import { ACTIVE_RUN, CHANGE_COUNTS, FINDING, PARKED, RUN, TABLE } from '../../data/types';
import type {
  ActiveRun,
  ChangeCounts,
  Finding,
  Instant,
  OwnTable,
  Parking,
  Run,
  RunAction,
} from '../../data/types';

const DECISION = `${ACTIVE_RUN} action requestedBy createdAt note reason publication`;

export const ONE_RUN = `query ($id: ID!) { syncRun(id: $id) { ${RUN}
  finishedAt scheduledFor skippedSlots lastSlotAt requestedBy attempt instance full force params
  note ${PARKED} log { at level message }
  rejectedRows(all: true) { location column value reason }
  rejectionCauses { column reason count }
  findings { id ${FINDING} message evidence earlierShares }
  release { ${CHANGE_COUNTS} discardMovesCursor leftAlone }
  waiting { ${CHANGE_COUNTS} version }
  decidedBy { ${DECISION} }
  decisions { ${DECISION} }
  job { heldRun { id } ${TABLE} recentRuns(first: 10) { id action finishedAt counts { held } } } } }`;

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
}

export interface WholeFinding extends Finding {
  id: string;
  message: string;
  evidence: string;
  earlierShares: number[];
}

/** A run that approves, discards or undoes another; or, without an action, one that supersedes it. */
export interface Decision extends ActiveRun, Pick<Run, 'createdAt' | 'publication' | 'reason'> {
  action: RunAction | null;
  requestedBy: string | null;
  note: string | null;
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
  release: (ChangeCounts & { discardMovesCursor: boolean; leftAlone: number }) | null;
  waiting: (ChangeCounts & { version: string }) | null;
  decidedBy: Decision | null;
  /** Newest first. */
  decisions: Decision[];
  job: Run['job'] & {
    heldRun: { id: string } | null;
    table: OwnTable | null;
    recentRuns: (Pick<Run, 'id' | 'action'> & {
      finishedAt: Instant | null;
      counts: { held: number };
    })[];
  };
}

export const isUnderWay = (run: ActiveRun | undefined): boolean =>
  run?.status === 'QUEUED' || run?.status === 'RUNNING';

export const wasCarriedOut = ({ status }: Decision): boolean =>
  status === 'SUCCESS' || status === 'PARTIAL';

/** The latest attempt to approve, discard or undo this run, while it is under way or if it failed. */
export function openDecisionOn({ decisions: [latest], decidedBy }: WholeRun): Decision | undefined {
  const isOpen = latest && !wasCarriedOut(latest) && Number(latest.id) > Number(decidedBy?.id ?? 0);
  return isOpen ? latest : undefined;
}

/** What has been done about a run, oldest first. The undo of an earlier run may be among it. */
export function settledBy({ decisions, decidedBy }: WholeRun): Decision[] {
  const done = decisions.filter(wasCarriedOut);
  if (decidedBy && !done.some(({ id }) => id === decidedBy.id)) done.push(decidedBy);
  return done.sort((a, b) => Number(a.id) - Number(b.id));
}

/** Whether the run itself has changes on record. Those of a hold that was approved in steps are its approvals'. */
export function hasPublished({ publication, publishedAt, decisions }: WholeRun): boolean {
  if (publication !== 'PUBLISHED' && publication !== 'UNDONE') return false;
  const approvals = decisions.filter((one) => one.action === 'APPROVE' && one.publication !== null);
  return publishedAt !== null || approvals.length <= 1;
}
