import type { Finding } from '../../../protocol/release';
import { printable } from '../../../support/printable';
import { farFromUsual } from '../../../support/usual';
import { clipped, counted } from '../../../support/words';
import type { Example } from './evidence';
import type { Sign } from './measures';
import type { ColumnHistory, Tracked } from './memory';
import type { ReleaseView } from './release';

const LONGEST_QUOTE = 40;

export interface Suspicion {
  kind: Finding['kind'];
  /** Follows the column's name, and is followed by "in so many rows". */
  happened: string;
  sign: Sign;
  /** What its share was compared with. */
  tracked: Tracked;
  isSampled: boolean;
}

/** A value from a row, safe to show on one line. */
export function quoted(text: string | null): string {
  return text === null ? 'nothing' : printable(JSON.stringify(clipped(text, LONGEST_QUOTE)));
}

/** `1,093 of 1,373 rows`. */
export function rowsOf(rows: number, all: number): string {
  return `${rows.toLocaleString('en-US')} of ${counted(Math.max(rows, all), 'row')}`;
}

export function columnFinding(
  { kind, happened, sign: { rows, examples }, tracked, isSampled }: Suspicion,
  history: ColumnHistory,
  { size, inserted }: ReleaseView,
): Finding {
  const earlierShares = history.shares(tracked);
  const inRows = (share: number): number => Math.round(share * size);
  const usual =
    earlierShares.length === 0
      ? 'with no earlier release to compare'
      : farFromUsual(rows, inRows(Math.min(...earlierShares)), inRows(history.most(tracked)));
  const extent = `${isSampled ? 'about ' : ''}${rowsOf(rows, rows > size ? size + inserted : size)}`;
  return {
    kind,
    column: history.name,
    holds: 'release',
    rows,
    message:
      `Column ${quoted(history.name)} ${happened} in ${extent}, ${usual}: ${examples.map(shown).join(', ')}. ` +
      'If that is how it behaves, approve the release and the audit learns it, or set audit: false on the column.',
    examples,
    share: Math.min(rows / size, 1),
    earlierShares,
  };
}

/** Only a new row's example has no old value. */
function shown({ key, before, after }: Example): string {
  if (before !== null) return `${quoted(before)} → ${quoted(after)}`;
  return `${quoted(after)} in new row ${quoted(Object.values(key).join(', '))}`;
}
