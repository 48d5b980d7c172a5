// Leaves out the footer that `until` names. A pattern can match too early, as 'Total' does at
// TotalEnergies, so the file is read on to its end, and what is left out must not look like rows.
import { counted } from '../../../support/words';
import { keep, Unreadable, type Piece, type Reading } from '../contents';
import { isNote, LONGEST_FOOTER, startsTable, type Table } from './body';
import { isFilled, labelOf, lineOf, type Cells } from './cells';
import { lineStart } from './line-start';
import type { Spacing } from './spacing';
import { NOTE, STATISTIC, SUBTOTAL, TOTAL } from './words';

/** In a footer that an empty line sets apart, so many lines may look like rows. */
const MOST_ROW_LIKE = 5;

/** Gives the text that `until` matches in a line, if it does. */
type FooterTest = (entry: Cells | Unreadable) => string | undefined;

export function footerTest(until: string | RegExp, delimiter: string): FooterTest {
  // With the g or y flag, a pattern would go on from where it last matched.
  const pattern =
    typeof until === 'string'
      ? lineStart(until)
      : new RegExp(until.source, until.flags.replace(/[gy]/g, ''));
  const matchIn = (entry: Cells | Unreadable): string | undefined =>
    pattern.exec(lineOf(entry, delimiter))?.[0];
  return (entry) => {
    const indent = typeof until === 'string' && Array.isArray(entry) && entry.findIndex(isFilled);
    return matchIn(entry) ?? (indent ? matchIn(entry.slice(indent)) : undefined);
  };
}

export async function* withoutFooter(
  pieces: AsyncIterable<Piece<Cells>>,
  until: string | RegExp,
  table: Table & { spacing: Spacing },
  { log, quote, suggest }: Reading,
): AsyncGenerator<Piece<Cells>> {
  const { unit, delimiter, spacing } = table;
  const matchIn = footerTest(until, delimiter);
  let footer: { line: number; text: string; apart: boolean; isNote: boolean } | undefined;
  let [length, rowLike, holdsTable] = [0, 0, false];

  const isAbove = (entry: Cells | Unreadable, line: number): boolean => {
    const apart = spacing.isApart(entry, line);
    const match = holdsTable ? undefined : matchIn(entry);
    if (!footer && match === undefined) return true;
    footer ??= { line, text: lineOf(entry, delimiter), apart, isNote: isNote(entry) };
    const isReadable = !(entry instanceof Unreadable);
    // The rows of a second table may be many, and may look like any.
    holdsTable ||=
      isReadable &&
      startsTable(entry, apart || length > 0 ? 'gap' : undefined, table) &&
      rowLike === 0;
    const mayBeRow = !holdsTable && isReadable && !(footer.isNote && table.profile.hasGap(entry));
    if (mayBeRow && looksLikeRow(entry, match, table)) rowLike++;
    length++;
    return false;
  };
  const tooEarly = (fault: string): Error => {
    if (typeof until === 'string' && !until.endsWith(delimiter)) {
      suggest?.({ until: until + delimiter });
    }
    return new Error(`\`until\` matches ${unit} ${footer?.line}, but ${fault}`);
  };

  for await (const piece of pieces) {
    yield keep(piece, isAbove);
    if (rowLike > (footer?.apart ? MOST_ROW_LIKE : 0)) {
      throw tooEarly(
        'what it would leave out looks like rows. If they are, make the pattern stricter; if not, let it match the whole first cell of each.',
      );
    }
    if (length > LONGEST_FOOTER && !holdsTable) {
      const most = counted(LONGEST_FOOTER, unit);
      throw tooEarly(`a footer has at most ${most}, and more follow. Make the pattern stricter.`);
    }
  }
  if (!footer) return;
  const what = `${counted(length, unit)}${holdsTable ? ', with a second table' : ''}`;
  log(`The footer from ${unit} ${footer.line} on is left out (${what}): ${quote(footer.text)}.`);
}

/** Full, with values of the rows' kinds, and with a label that neither the user nor custom explains. */
function looksLikeRow(cells: Cells, match: string | undefined, { profile }: Table): boolean {
  const label = labelOf(cells);
  if ([TOTAL, SUBTOTAL, STATISTIC, NOTE].some((words) => words.test(label))) return false;
  if (match !== undefined) {
    const endsWithWord = !/^[\p{L}\p{N}]/u.test(label.slice(match.length));
    if (match.includes(label) || (endsWithWord && profile.hasGap(cells))) return false;
  }
  return profile.admits(cells);
}
