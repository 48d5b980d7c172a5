import { distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { DEFAULT_MAX_REJECTED_RATIO } from '../../job/define';
import { noCounts, type RunCounts } from '../../protocol/outcome';
import { outcomeOfResult } from '../../protocol/run-result';
import { options, problemsIn } from '../../job/validation/common';
import { failure, type Ending } from '../../scheduler/runs/finish';
import { messageOf } from '../../support/errors';
import { isRecord } from '../../support/json';
import { clipped } from '../../support/words';
import { HttpError } from '../http';
import { CUT } from './ping-text';

const LONGEST_REASON = 500;
const LONGEST_LOG = 10_000;
// What loggers put in each line of JSON.
const LOG_FIELD = /^(level|levelname|severity|msg|time|ts|@?timestamp)$/;

const count = z.int().min(0).optional();
// Only a table of Freshet's can hold rows for a decision.
const countNames = (Object.keys(noCounts()) as (keyof RunCounts)[]).filter(
  (name) => name !== 'held',
);
const counts = Object.fromEntries(countNames.map((name) => [name, count]));

// The counts may stand at the top too, beside what a `run` function returns.
const reportSchema = options({
  ...(counts as Record<keyof RunCounts, typeof count>),
  counts: options(counts).optional(),
  processed: count,
  sourceTime: z.string().nullish(),
  changed: z.boolean().optional(),
  incomplete: z.string().optional(),
  message: z.string().nullish(),
});
type Report = z.infer<typeof reportSchema>;

/** How an external run ended. `failed` says why, if the path said that it failed. */
export function endingOf(body: unknown, failed: string | undefined, now: number): Ending {
  try {
    const report = readReport(body);
    return withMessage(judge(report, failed, now), report.message, now);
  } catch (error) {
    // News of a failure must not be lost over its wording.
    if (failed) return failure(`${failed} The ping's body was not understood: ${messageOf(error)}`);
    throw new HttpError(400, 'BAD_REQUEST', `The ping was not recorded. ${messageOf(error)}`);
  }
}

/**
 * A body is a report if it is meant as one, and then it must be right. Anything else is a message,
 * such as a command's output, even if that is JSON too.
 */
function readReport(body: unknown): Report {
  const value = typeof body === 'string' ? parsedIfReport(body) : (body ?? {});
  if (!isRecord(value) || !isMeantAsReport(Object.keys(value))) {
    return { message: typeof body === 'string' ? body : JSON.stringify(body) };
  }
  const problems = problemsIn(reportSchema, value);
  if (problems.length > 0) throw new Error(problems.join(' '));
  return value;
}

function isMeantAsReport(keys: string[]): boolean {
  if (keys.some((key) => LOG_FIELD.test(key))) return false;
  const fields = Object.keys(reportSchema.shape).filter((name) => name !== 'message');
  // A misspelt field counts, so that its sender hears of it.
  const isField = (key: string): boolean =>
    fields.some((name) => distance(key, name) <= name.length / 4);
  return keys.some(isField) || keys.every((key) => key === 'message');
}

/** Undefined for a log. Throws for a report that is broken. */
function parsedIfReport(text: string): unknown {
  const firstKey = /^\s*\{\s*["']?(\w+)/.exec(text)?.[1];
  if (firstKey === undefined) return undefined;
  try {
    return JSON.parse(text);
  } catch (error) {
    // In a log of JSON lines, the first object ends with the first line.
    if (/^\s*\{.*\}\r?\n\s*\S/.test(text) || !isMeantAsReport([firstKey])) return undefined;
    if (!text.includes(CUT)) throw error;
    const mayBeShort = /"(incomplete|rejected)"\s*:/.test(text);
    return { message: text, ...(mayBeShort && { incomplete: 'Its report was too long to read.' }) };
  }
}

function judge(report: Report, failed: string | undefined, now: number): Ending {
  const given = Object.fromEntries(
    countNames.flatMap((name) => {
      const value = report.counts?.[name] ?? report[name];
      return value === undefined ? [] : [[name, value]];
    }),
  ) as Partial<RunCounts>;
  const { read, deleted, ...fates } = given;
  const parts = Object.values(fates);
  const writes = [given.inserted, given.updated, deleted].filter((value) => value !== undefined);
  const toldOfWrites = writes.length > 0 || given.unchanged !== undefined;

  const result = {
    processed:
      read ?? report.processed ?? (parts.length > 0 ? parts.reduce((a, b) => a + b) : undefined),
    rejected: given.rejected,
    incomplete: report.incomplete,
    sourceTime: report.sourceTime ?? undefined,
    changed: report.changed ?? (toldOfWrites ? writes.some((value) => value > 0) : undefined),
  };
  const outcome = outcomeOfResult(result, DEFAULT_MAX_REJECTED_RATIO, now);
  const verdict = failed ? { ...failure(failed), changed: result.changed ?? false } : {};
  return { ...outcome, ...verdict, counts: { ...outcome.counts, ...given } };
}

function withMessage(ending: Ending, text: string | null | undefined, now: number): Ending {
  const message = text?.trim();
  if (!message) return ending;
  const lastLine = clipped(message.slice(message.lastIndexOf('\n') + 1), LONGEST_REASON);
  return {
    ...ending,
    reason: ending.reason ? `${ending.reason} ${lastLine}` : lastLine,
    log: [{ at: now, level: 'info', message: message.slice(-LONGEST_LOG) }],
  };
}
