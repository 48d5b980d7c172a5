import type { TableStatistics } from '../../protocol/outcome';
import { SESSION_TAGS, type SessionFigures, type SessionTag } from '../../job/targets/sessions';

/** What a table of sessions adds up to. Each change of a session moves it, so nothing is scanned. */
export interface Totals {
  sessions: number;
  open: number;
  /** Those without a tag are counted under `none`. */
  byTag: Partial<Record<SessionTag | 'none', number>>;
  /** Ended, with no tag. */
  untagged: number;
  untaggedMs: number;
}

export const noTotals = (): Totals => ({
  sessions: 0,
  open: 0,
  byTag: {},
  untagged: 0,
  untaggedMs: 0,
});

/** Adds `count` sessions that last `milliseconds` together, or are open. Negative takes them away. */
export function addTo(
  totals: Totals,
  tags: readonly SessionTag[],
  count: number,
  milliseconds: number | null,
): void {
  const { byTag } = totals;
  totals.sessions += count;
  for (const tag of tags) byTag[tag] = (byTag[tag] ?? 0) + count;
  if (tags.length === 0) byTag.none = (byTag.none ?? 0) + count;
  if (milliseconds === null) totals.open += count;
  else if (tags.length === 0) {
    totals.untagged += count;
    totals.untaggedMs += milliseconds;
  }
}

export function statisticsOf(totals: Totals, overdue: number): TableStatistics {
  const { sessions, open, byTag, untagged, untaggedMs } = totals;
  const tags = [null, ...SESSION_TAGS]
    .map((value) => ({ value, count: byTag[value ?? 'none'] ?? 0 }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  const details: SessionFigures = { open, overdue, untagged, untaggedSeconds: untaggedMs / 1000 };
  return { rowCount: sessions, groups: { tags }, details };
}
