import type { JsonObject } from '../support/json';
import type { Run } from '../history/entities/run';
import { noCounts, type RejectedRow } from '../protocol/outcome';
import { clipped, counted } from '../support/words';
import { aligned } from './output';

const REJECTS_SHOWN = 5;

/** A run as the API gives it, so that it prints alike from a server and from the store. */
export interface RunRecord extends Pick<
  Run,
  'status' | 'trigger' | 'requestedBy' | 'reason' | 'warning' | 'counts'
> {
  id: string;
  job: { name: string };
  createdAt: string;
  startedAt: string | null;
  finishedAt: string | null;
  durationSeconds: number | null;
}

export const RUN_FIELDS = `id job { name } status trigger requestedBy createdAt startedAt finishedAt
  durationSeconds reason warning counts { ${Object.keys(noCounts()).join(' ')} }`;

export const iso = (time: number | null): string | null =>
  time === null ? null : new Date(time).toISOString();

export function recordOf(run: Run): RunRecord {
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
    counts: run.counts,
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

export type RunReport = RunRecord & { rejectedRows: RejectedRow[] };

