import type { Run } from '../history/entities/run';
import { noCounts, type RejectedRow, type RejectionCause } from '../protocol/outcome';
import { findingId, type ChangeCounts, type FindingKind, type Parking } from '../protocol/release';
import type { JsonObject } from '../support/json';
import { clipped, counted } from '../support/words';
import { aligned } from './output';

export const REJECTS_SHOWN = 5;

export interface ParkingRecord {
  done: number;
  total: number | null;
  until: string | null;
}

/** A run as the API gives it, so that it prints alike from a server and from the store. */
export interface RunRecord extends Pick<
  Run,
  'status' | 'trigger' | 'requestedBy' | 'reason' | 'warning' | 'counts' | 'publication' | 'note'
> {
  id: string;
  job: { name: string };
  createdAt: string;
  startedAt: string | null;
  finishedAt: string | null;
  durationSeconds: number | null;
  action: string | null;
  actsOn: { id: string } | null;
  release: (ChangeCounts & { discardMovesCursor: boolean }) | null;
  /** In a job's held run. */
  waiting: (ChangeCounts & { version: string }) | null;
  findings: {
    id: string;
    kind: FindingKind;
    table: string | null;
    column: string | null;
    rows: number;
    message: string;
  }[];
  parked: ParkingRecord | null;
}

export const PARKING_FIELDS = 'parked { done total until }';

export const RUN_FIELDS = `id job { name } status trigger requestedBy createdAt startedAt finishedAt
  durationSeconds reason warning counts { ${Object.keys(noCounts()).join(' ')} }
  action actsOn { id } note publication release { inserted updated deleted discardMovesCursor }
  waiting { inserted updated deleted version } findings { id kind table column rows message } ${PARKING_FIELDS}`;

export const iso = (time: number | null): string | null =>
  time === null ? null : new Date(time).toISOString();

export function parkingRecordOf(parked: Parking | null): ParkingRecord | null {
  return (
    parked && { done: parked.done, total: parked.total ?? null, until: iso(parked.until ?? null) }
  );
}

export function parkingOf({ done, total, until }: ParkingRecord): Parking {
  return { done, total: total ?? undefined, until: until === null ? undefined : Date.parse(until) };
}

export function recordOf(run: Run): RunRecord {
  const { release } = run;
  return {
    id: String(run.id),
    job: { name: run.jobName },
    status: run.status,
    trigger: run.trigger,
    requestedBy: run.requestedBy,
    createdAt: new Date(run.createdAt).toISOString(),
    startedAt: iso(run.startedAt),
    finishedAt: iso(run.finishedAt),
    durationSeconds: run.durationMs === null ? null : run.durationMs / 1000,
    reason: run.reason,
    warning: run.warning,
    counts: { ...noCounts(), ...run.counts },
    action: run.action?.toUpperCase() ?? null,
    actsOn: run.actsOnRunId === null ? null : { id: String(run.actsOnRunId) },
    note: run.note,
    publication: run.publication,
    release: release && {
      inserted: release.inserted,
      updated: release.updated,
      deleted: release.deleted,
      discardMovesCursor: release.discardMovesCursor,
    },
    waiting: release?.waiting ?? null,
    findings: (run.findings ?? []).map((finding) => {
      const { kind, table = null, column = null, rows, message } = finding;
      return { id: findingId(finding), kind, table, column, rows, message };
    }),
    parked: parkingRecordOf(run.parked),
  };
}

export function rejectsInWords(sample: RejectedRow[], total: number): string[] {
  const rows = sample.slice(0, REJECTS_SHOWN).map(({ location, column, value, reason }) => {
    const shown = value == null ? '' : JSON.stringify(clipped(value, 40));
    return [location, `${column ?? ''} ${shown}`.trim(), reason];
  });
  if (rows.length === 0) return [];
  const more = total > rows.length ? [`  and ${counted(total - rows.length, 'more', 'more')}`] : [];
  return [...aligned(rows, '  '), ...more];
}

export interface RunOptions {
  full?: boolean;
  force?: boolean;
  params?: JsonObject;
}

/** A run that has just been made, with what it rejected. */
export interface RunReport extends RunRecord {
  rejectedRows: RejectedRow[];
  rejectionCauses: Pick<RejectionCause, 'column' | 'reason' | 'count'>[];
}
