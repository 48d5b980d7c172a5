// Turns a column's tally into the signs that the rules judge and the memory keeps. All that needs no
// history is settled here, such as whether matches are too few to be more than chance.
import { type Change, isFar, type Move } from './change';
import type { Contents } from './contents';
import { type Commonest, MANY_VALUES, median, shareOf, shortened } from './counters';
import { type ColumnTally, hasFallen, hasLeapt, isOtherNumber, isOtherText } from './tally';
import { numberIn } from './values';

/** Some of the release's rows show something. */
export interface Sign {
  rows: number;
  shows: (change: Change) => boolean;
  /** The placeholder, factor, column or neighbour that they share. */
  detail?: string;
}

export interface Measures {
  changed: Sign;
  emptied: Sign;
  placeholder: Sign;
  fromColumn: Sign;
  fromUnrelatedColumn: Sign;
  fromNeighbour: Sign;
  garbled: Sign;
  cut: Sign;
  scaled: Sign & { factor?: number };
  /** Numbers that moved far, those that left zero included. */
  jumped: Sign;
  /** The same without those that left zero. Its `detail` is the number that most became, if any. */
  leapt: Sign;
  fallen: Sign;
  otherText: Sign;
  otherNumbers: Sign;
  /** Its text moves among a few values, as a status does. */
  hasFewValues: boolean;
  numbers: NumberMoves;
}

export interface NumberMoves {
  rows: number;
  /** The median size of a move, and of a far one. */
  step: number;
  farStep: number;
  /** The median growth, as a share of the old value. */
  growth: number;
  /** Shares of the moves: up, down by a little, and down to about zero. */
  rose: number;
  slipped: number;
  wiped: number;
}

export interface Setting {
  size: number;
  contents?: Contents;
  /** The rows are places in a moving window: each took its neighbour's later time. */
  inSlidingRows: boolean;
}

const NONE: Sign = { rows: 0, shows: () => false };
/** Matches explain a column's changes only if they are this share of them. */
export const MOST = 0.6;
/** A counter that is read each day, and starts again each week, falls to a seventh. */
const ABOUT_ZERO = 0.15;
/** New rows stand out if this share of them show something, beyond twice the table's own rate. */
const OF_NEW_ROWS = { blank: 0.2, garbled: 0.02, word: 0.2 };

export function measure(tally: ColumnTally, { size, contents, inSlidingRows }: Setting): Measures {
  const replaced = tally.changed - tally.filled - tally.emptied;
  const explained = (matches: Commonest, labelOf: (change: Change) => unknown): Sign => {
    const [detail, rows] = matches.top ?? [];
    if (!rows?.areVaried || rows.count < MOST * replaced) return NONE;
    return { rows: rows.count, detail, shows: (change) => labelOf(change) === detail };
  };
  const unlessStamp = (sign: Sign): Sign => (isStampOrDefault(tally, size) ? NONE : sign);
  const [commonest, became] = tally.byNewValue.top ?? [];
  const isOneNumber = became && became.count > 0.9 * tally.leapt.count;
  const vocabulary = new Set([...tally.oldValues.values, ...tally.newValues.values]);

  return {
    changed: { ...NONE, rows: tally.changed },
    // Values that come and go in equal numbers leave the column as full as it was.
    emptied: withNewRows('blank', tally.emptied - tally.filled, tally, contents),
    placeholder: placeholderOf(tally, contents),
    fromColumn: explained(tally.byColumn, ({ column }) => column),
    fromUnrelatedColumn: explained(tally.byUnrelatedColumn, (c) => c.isUnrelated && c.column),
    fromNeighbour: inSlidingRows ? NONE : explained(tally.byNeighbour, (c) => c.neighbour),
    garbled: withNewRows('garbled', tally.garbled, tally, contents),
    cut: cutOf(tally),
    scaled: tally.leapt.areVaried ? commonFactor(tally) : NONE,
    jumped: { ...NONE, rows: tally.jumped },
    leapt: unlessStamp({
      rows: tally.leapt.count,
      shows: hasLeapt,
      detail: isOneNumber ? commonest : undefined,
    }),
    fallen: unlessStamp({ rows: tally.fallen, shows: hasFallen }),
    otherText: unlessStamp({ rows: tally.otherText, shows: isOtherText }),
    otherNumbers: unlessStamp({ rows: tally.otherNumbers, shows: isOtherNumber }),
    hasFewValues: vocabulary.size < MANY_VALUES,
    numbers: summaryOf(tally),
  };
}

/**
 * The whole column had one value. If it now has another with a digit, it is a stamp of the release,
 * such as a version. If it has many, the one was a default, and these are its first values.
 */
function isStampOrDefault({ oldValues, newValues, changed }: ColumnTally, size: number): boolean {
  if (oldValues.values.length !== 1 || changed < 0.8 * size) return false;
  return newValues.values.length > 1 || /\d/.test(newValues.values[0]!);
}

/** Adds the new rows that show it beyond the table's own rate, if theirs is well above that. */
function withNewRows(
  what: 'blank' | 'garbled',
  updated: number,
  { inserts }: ColumnTally,
  contents: Contents | undefined,
): Sign {
  const rate = contents?.[what] ?? 1;
  const surplus = inserts[what] - rate * inserts.rows;
  const standsOut = surplus > Math.max(rate, OF_NEW_ROWS[what]) * inserts.rows;
  return {
    rows: Math.max(Math.round(updated + (standsOut ? surplus : 0)), 0),
    shows: ({ became, isNew }) => became === what && (standsOut || !isNew),
  };
}

/** One word, or one negative number among positive ones, in rows that had values of their own. */
function placeholderOf(tally: ColumnTally, contents: Contents | undefined): Sign {
  const [value, updates] = tally.byNewValue.top ?? [];
  const [word, inserts] = tally.inserts.byWord.top ?? [];
  let updated = 0;
  if (value !== undefined && updates?.areVaried && updates.count > 1) {
    const number = numberIn(value);
    const hadNumbers = updates.values.every((old) => numberIn(old!) !== undefined);
    const fits =
      number === undefined
        ? hadNumbers || updates.count >= MOST * tally.changed
        : number < 0 && tally.numbers.before.low >= 0;
    if (fits) updated = updates.count;
  }
  const isRepeated = inserts && inserts.count > Math.max(1, OF_NEW_ROWS.word * tally.inserts.rows);
  const inserted = isRepeated && contents?.isUnique ? inserts.count : 0;
  const detail = inserted > updated ? word : value;
  const [inOld, inNew] = [detail === value ? updated : 0, detail === word ? inserted : 0];
  return {
    rows: inOld + inNew,
    detail,
    shows: ({ after, isNew }) => (isNew ? inNew : inOld) > 0 && shortened(after) === detail,
  };
}

/** Numbers that move a little are often rounder by chance, so most of them must have lost digits. */
function cutOf({ cut, lostDigits, moves }: ColumnTally): Sign {
  if (lostDigits > cut.count && lostDigits >= MOST * moves.count) {
    return { rows: lostDigits, detail: 'digits', shows: (change) => change.lostDigits === true };
  }
  return cut.areVaried ? { rows: cut.count, shows: ({ became }) => became === 'cut' } : NONE;
}

/**
 * The factor that most far moves share. A power of ten may be off by a tenth, as the numbers may
 * have moved as well. Any other must be exact, and more than a young counter's doubling.
 */
function commonFactor({ leaps }: ColumnTally): Measures['scaled'] {
  const middle = median(leaps.items.map(({ from, to }) => to / from));
  if (!(middle > 0 && middle < Infinity)) return NONE;
  const power = 10 ** Math.round(Math.log10(middle));
  const isPower = power !== 1 && Math.abs(middle / power - 1) <= 0.1;
  if (!isPower && Math.max(middle, 1 / middle) < 2.1) return NONE;
  const [factor, tolerance] = isPower ? [power, 0.1] : [middle, 0.01];
  const fits = ({ from, to }: Pick<Move, 'from' | 'to'>): boolean =>
    Math.abs(to / from / factor - 1) <= tolerance;
  const share = shareOf(leaps.items, fits);
  if (share < MOST) return NONE;
  const shown = Math.max(factor, 1 / factor).toLocaleString('en-US', {
    maximumSignificantDigits: 4,
  });
  return {
    rows: Math.round(share * leaps.count),
    factor,
    detail: `${factor > 1 ? 'multiplied' : 'divided'} by about ${shown}`,
    shows: (change) => hasLeapt(change) && fits(change),
  };
}

function summaryOf({ moves: { items, count }, leaps }: ColumnTally): NumberMoves {
  const size = ({ from, to }: Pick<Move, 'from' | 'to'>): number => Math.abs(to - from);
  return {
    rows: count,
    step: median(items.map(size)),
    farStep: median(leaps.items.map(size)),
    growth: median(items.map(({ from, to }) => (from > 0 ? to / from - 1 : 1))),
    rose: shareOf(items, ({ from, to }) => to > from),
    slipped: shareOf(items, (move) => move.to < move.from && !isFar(move)),
    wiped: shareOf(items, ({ from, to }) => to >= 0 && to <= ABOUT_ZERO * from),
  };
}
