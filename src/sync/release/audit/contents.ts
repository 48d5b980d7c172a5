// What a column holds, from a sample of the table. Taking one may scan the table, so it is done only
// when a release has something that it could decide, and the result is remembered.
import { hasNoValue, textsOf } from './change';
import { shareOf } from './counters';
import { isFarOutside, type Range, rangeOf, widened } from './numbers';
import { rounded } from './peak';
import type { ReleaseView } from './release';
import type { ColumnTally } from './tally';
import { looksGarbled, numberIn } from './values';

const SAMPLED_VALUES = 50_000;
const [FEWEST_SAMPLED_ROWS, MOST_SAMPLED_ROWS] = [500, 4000];
/** A smaller table doesn't show what new rows should look like. */
const SMALLEST_TABLE = 10;
const RELEASES_KEPT = 30;
/** Fewer new rows than this share of the table can't add up to a finding. */
const TELLING_SHARE = 0.0025;
/** So many old numbers of a release are a sample themselves. */
const MANY_MOVES = 100;

export interface Contents {
  /** The column's release and the table's size when it was sampled. */
  at: number;
  size: number;
  /** Shares of its rows. */
  blank: number;
  garbled: number;
  /** Its rows have values of their own. */
  isUnique: boolean;
  /** Its values are numbers, and not codes of which some look like one. */
  isNumeric: boolean;
  range?: Range;
}

export function isRecent(contents: Contents, release: number, size: number): boolean {
  return release - contents.at < RELEASES_KEPT && size < 2 * contents.size;
}

/** Whether the column has new rows that could be odd, or numbers that could lie far outside. */
export function needsContents(
  tally: ColumnTally,
  known: Contents | undefined,
  size: number,
): boolean {
  const { inserts, numbers, moves } = tally;
  const words = inserts.byWord.top?.[1].count ?? 0;
  const odd = Math.max(inserts.blank, known?.isUnique === false ? 0 : words);
  if (inserts.garbled > 0 || (odd > 1 && odd >= TELLING_SHARE * size)) return true;
  if (tally.strays.length > 0 && !known) return true;
  const ofRelease =
    moves.count >= MANY_MOVES ? rangeOf(moves.items.map(({ from }) => from)) : undefined;
  const range = known?.range ?? ofRelease;
  return numbers.landed.both.some(
    (number) => !range || isFarOutside(widened(range, numbers.before.both), number),
  );
}

/** Gives the contents of the column at a position. */
export async function sampleContents(
  release: ReleaseView,
): Promise<
  (at: number, column: { releases: number; contents?: Contents }) => Contents | undefined
> {
  const { size, columns } = release;
  if (size < SMALLEST_TABLE) return () => undefined;
  const wanted = Math.max(Math.floor(SAMPLED_VALUES / columns.length), FEWEST_SAMPLED_ROWS);
  const rows = (await release.sampleOfTable(Math.min(wanted, MOST_SAMPLED_ROWS))).map(textsOf);
  return (at, { releases, contents }) => {
    const texts = rows.map((row) => row[at]!);
    const values = texts.filter((text): text is string => !hasNoValue(text));
    const numbers = values.flatMap((text) => numberIn(text) ?? []);
    const isNumeric = numbers.length >= 0.8 * values.length;
    const range = isNumeric ? rangeOf(numbers) : undefined;
    const earlier = contents?.range ? [contents.range.low, contents.range.high] : [];
    return {
      at: releases,
      size,
      blank: rounded(shareOf(texts, hasNoValue)),
      garbled: rounded(shareOf(texts, (text) => text !== null && looksGarbled(text))),
      isUnique: new Set(texts).size >= 0.8 * texts.length,
      isNumeric,
      range: range && widened(range, earlier),
    };
  };
}
