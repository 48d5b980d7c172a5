import { inspect } from 'node:util';
import type { RunResult } from '../job/define';
import { judgeRejections, noCounts, type RunOutcome } from './outcome';

const ISO_DATE_OR_INSTANT = /^\d{4}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d:\d\d))?$/;

/** Judges what a `run` function returned. `processed` counts the rejected items too. */
export function outcomeOfResult(
  result: RunResult,
  maxRejectedRatio: number,
  now: number,
): RunOutcome {
  const rejected = countIn(result, 'rejected');
  const read = Math.max(countIn(result, 'processed'), rejected);
  const sourceTime = result.sourceTime == null ? undefined : instantOf(result.sourceTime);
  const verdict = result.incomplete
    ? { status: 'INCOMPLETE' as const, reason: String(result.incomplete) }
    : judgeRejections(rejected, read, maxRejectedRatio);
  return {
    ...verdict,
    counts: { ...noCounts(), read, rejected },
    changed: result.changed ?? true,
    sourceChanged: result.changed,
    sourceTime: sourceTime !== undefined && sourceTime <= now ? sourceTime : undefined,
    incremental: result.processed === undefined,
  };
}

function countIn(result: RunResult, name: 'processed' | 'rejected'): number {
  const count = result[name] ?? 0;
  if (Number.isSafeInteger(count) && count >= 0) return count;
  throw new Error(`${name} must be a whole number, zero or more, not ${inspect(count)}.`);
}

function instantOf(value: Date | string): number {
  const time =
    typeof value === 'string' && !ISO_DATE_OR_INSTANT.test(value) ? NaN : new Date(value).getTime();
  if (!Number.isNaN(time)) return time;
  throw new Error(
    `sourceTime must be a Date or ISO 8601 with a zone, such as 2026-03-04T05:06:07Z, not ${inspect(value)}.`,
  );
}
