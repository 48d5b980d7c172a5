import { t } from '.';
import { shownState, type ShownStatus } from '../data/standing';
import type { Clock, Finding, Freshness, Instant, Parking } from '../data/types';
import { DAY, SECOND } from '../lib/time';
import { age, date, every, number, percent } from './format';

const CLOCK_OF = { NO_GOOD_RUN: 'SUCCESS', UNCHANGED: 'CHANGE', OLD_SOURCE: 'SOURCE' } as const;

const timeOf = ({ clocks }: Freshness, kind: Clock['kind']): Instant | null | undefined =>
  clocks?.find((clock) => clock.kind === kind)?.time;

/** A job's state in one sentence, in the reader's language and zone. */
export function stateSentence(freshness: Freshness, now: number): string {
  const { state, stale, lastSuccessAt, causedBy, job } = freshness;
  const since = (time: string): string => age(now - Date.parse(time));
  const paused = job.pausedAt === null ? '' : `${t.sentence.paused(date(job.pausedAt))} `;
  if (!stale) {
    if (lastSuccessAt === null) return paused + t.sentence.pending;
    const well = ['FRESH', 'PAUSED'].includes(shownState(freshness));
    const sentence = state === 'LATE' ? 'late' : well ? 'fresh' : 'notYetStale';
    return paused + t.sentence[sentence](since(lastSuccessAt));
  }
  const { cause, staleAt } = freshness;
  // Only the server knows why a job can't be judged.
  if (!cause || !staleAt) return freshness.reason;
  const ageOf = (kind: Clock['kind']): string => {
    const time = timeOf(freshness, kind);
    return time ? t.sentence.old[kind](since(time)) : t.sentence.never[kind];
  };
  switch (cause) {
    case 'RHYTHM': {
      const gap = (freshness.rhythm?.usualGapSeconds ?? 0) * SECOND;
      const last = date(timeOf(freshness, 'CHANGE') ?? staleAt, gap < DAY / 2 ? 'moment' : 'day');
      return paused + t.sentence.overdue(every(gap), last);
    }
    case 'SERIES_ENDED':
      return paused + t.sentence.ended(date(timeOf(freshness, 'SOURCE') ?? staleAt, 'day'));
    case 'UPSTREAM':
      return paused + t.sentence.stale(date(staleAt), t.sentence.upstream(causedBy ?? ''));
    case 'NO_GOOD_RUN':
    case 'UNCHANGED':
    case 'OLD_SOURCE':
      return paused + t.sentence.stale(date(staleAt), ageOf(CLOCK_OF[cause]));
    default:
      return paused + t.sentence.stale(date(staleAt), t.sentence.fault[cause]);
  }
}

export function findingSentence(finding: Finding): string {
  const { kind, table, columns, check, group, rows, share } = finding;
  const extent = t.review.rows(number(rows), percent(share));
  const name = check ?? columns[0] ?? '';
  let found = t.review.finding[kind](extent, name);
  if (kind === 'STALLED' && (group !== null || rows > 0))
    found = t.review.stalledGroup(name, group);
  else if (columns.length > 1) {
    found =
      kind === 'STALLED'
        ? t.review.stalledColumns(columns.length)
        : t.review.together(columns.length, extent);
  }
  return table ? `${table}: ${found}` : found;
}

/** The first of the findings that hold something, and how many follow. */
export function findingsSentence(findings: Finding[]): string {
  const [first, ...others] = findings.filter(({ holds }) => holds !== 'NOTHING');
  const more = others.length > 0 ? ` ${t.review.moreFindings(others.length)}` : '';
  return first ? findingSentence(first) + more : '';
}

/** What has become of a release that was not simply published. */
export const fateSentence = (status: ShownStatus): string | undefined =>
  (t.review.fate as Partial<Record<ShownStatus, string>>)[status];

export function parkingSentence({ done, total, until }: Parking): string {
  const read = total === null ? number(done) : t.run.doneOf(number(done), number(total));
  return t.job.parked(read, until && date(until));
}
