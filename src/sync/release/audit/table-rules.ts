// The rules for a release as a whole. Each gives one finding or none.
import type { Finding } from '../../../protocol/release';
import { counted, moment } from '../../../support/words';
import { EXAMPLES } from './evidence';
import { type AuditMemory, sizesUpTo } from './memory';
import type { ReleaseView } from './release';
import { keyOf } from './survey';
import { quoted, rowsOf } from './wording';

const DAY = 86_400_000;

/** It loses more than `maxShrink` of the table, or twice that with the releases before it. */
export async function shrank(
  release: ReleaseView,
  memory: AuditMemory,
  maxShrink: number,
): Promise<Finding[]> {
  const { size, inserted, gone } = release;
  const left = size + inserted - gone;
  const peak = Math.max(...sizesUpTo(memory, size));
  // New rows make up for nothing at once: a source whose keys all changed must not pass.
  const atOnce = gone / size > maxShrink;
  const bitByBit = left < size && (peak - left) / peak > 2 * maxShrink;
  if (!atOnce && !bitByBit) return [];

  const sample = await release.sampleOfGone(EXAMPLES);
  const keys = sample.map((row) => keyOf(release.columns, row));
  const named = keys.map((key) => quoted(Object.values(key).join(', '))).join(', ');
  const lost = atOnce
    ? `${rowsOf(gone, size)} (${percentAbove(gone / size, maxShrink)}) are gone from the source, more than maxShrink (${maxShrink}) allows`
    : `With ${counted(gone, 'more row')} gone from the source, the table has lost ${rowsOf(peak - left, peak)} (${percentAbove(1 - left / peak, 2 * maxShrink)}) over its last releases, more than twice maxShrink (${maxShrink})`;
  return [
    {
      kind: 'SHRANK',
      holds: 'release',
      rows: gone,
      message: `${left === 0 ? 'The source gave no rows. ' : ''}${lost}${named && `: ${named}`}. If the source really shrank, approve the release or run once with force; if it often does, raise maxShrink.`,
      examples: keys.map((key) => ({ key, before: null, after: null })),
      share: gone / size,
      earlierShares: memory.losses,
    },
  ];
}

/** A whole percentage, unless rounding would bring it down to the limit. */
function percentAbove(share: number, limit: number): string {
  const whole = Math.round(100 * share);
  return `${whole / 100 > limit ? whole : Math.ceil(1000 * share) / 10}%`;
}

/** A mirror's newest time goes back by a day or more. Withdrawing or mending one row may do that. */
export function rewound({ mode, newest, updated, gone, size }: ReleaseView): Finding[] {
  if (mode !== 'mirror' || newest?.before === undefined || newest.after === undefined) return [];
  const { column, before, after } = newest;
  const rows = updated + gone;
  if (before - after < DAY || rows < 2) return [];
  return [
    {
      kind: 'REWOUND',
      holds: 'release',
      column,
      rows,
      message: `The newest time in column ${quoted(column)} has gone back from ${moment(before)} to ${moment(after)}, with ${rowsOf(rows, size)} changed or gone, as when an old file is served again. If that is how it behaves, set audit: false on the column.`,
      examples: [],
      share: rows / size,
      earlierShares: [],
    },
  ];
}

/** It would bring back most of what the last undo took out. */
export function repeated({ undone, size }: ReleaseView): Finding[] {
  if (!undone || undone.repeated * 2 <= undone.rows) return [];
  return [
    {
      kind: 'REPEATED',
      holds: 'release',
      rows: undone.repeated,
      message: `The source still has what was undone, in ${rowsOf(undone.repeated, undone.rows)} that the undo put back. If it was right after all, approve the release.`,
      examples: [],
      share: Math.min(undone.repeated / size, 1),
      earlierShares: [],
    },
  ];
}
