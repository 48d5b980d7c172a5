import { t } from '.';
import { decidingClock, shownState } from '../data/standing';
import type { Finding, Freshness, Parking } from '../data/types';
import { age, date, number, percent } from './format';

/** A job's state in one sentence, in the reader's language and zone. */
export function stateSentence(freshness: Freshness, now: number): string {
  const { state, stale, lastSuccessAt, causedBy, job } = freshness;
  const clock = decidingClock(freshness);
  const since = (time: string): string => age(now - Date.parse(time));
  const paused = job.pausedAt === null ? '' : `${t.sentence.paused(date(job.pausedAt))} `;
  if (!stale) {
    if (lastSuccessAt === null) return paused + t.sentence.pending;
    const well = ['FRESH', 'PAUSED'].includes(shownState(freshness));
    const sentence = state === 'LATE' ? 'late' : well ? 'fresh' : 'notYetStale';
    return paused + t.sentence[sentence](since(lastSuccessAt));
  }
  // Only the server knows why a job can't be judged.
  if (!clock) return freshness.reason;
  const fault =
    clock.time === null
      ? t.sentence.never[clock.kind]
      : t.sentence.old[clock.kind](since(clock.time));
  return paused + t.sentence.stale(date(clock.staleAt), fault, causedBy);
}

export function findingSentence({ kind, table, column, rows, share }: Finding): string {
  const found = t.review.finding[kind](t.review.rows(number(rows), percent(share)), column ?? '');
  return table ? `${table}: ${found}` : found;
}

/** The first finding, and how many follow. */
export function findingsSentence([first, ...others]: Finding[]): string {
  const more = others.length > 0 ? ` ${t.review.moreFindings(others.length)}` : '';
  return first ? findingSentence(first) + more : '';
}

export function parkingSentence({ done, total, until }: Parking): string {
  const read = total === null ? number(done) : t.run.doneOf(number(done), number(total));
  return t.job.parked(read, until && date(until));
}
