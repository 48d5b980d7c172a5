// Turns a column's tally into the few figures that the rules judge and the memory keeps. All that
// needs no history is settled here, such as whether matches are too few to be more than chance.
import {
  type Commonest,
  type Evidence,
  type Example,
  EXAMPLES,
  GARBLED_SHARE,
  MANY_VALUES,
  SUSPECT_SHARE,
} from './evidence';
import type { SurveyedColumn } from './survey';
import { type ColumnTally, isFar, type Move } from './tally';
import { isBlank, looksGarbled, numberIn } from './values';

/** So many rows of the release show something. */
export interface Sign {
  rows: number;
  examples: Example[];
  /** The placeholder, factor, column or neighbour that they share, or how they were counted. */
  detail?: string;
}

export interface Measures {
  /** The counts are estimates from a sample. */
  isSampled: boolean;
  changed: Sign;
  emptied: Sign;
  placeholder: Sign;
  fromColumn: Sign;
  fromUnrelatedColumn: Sign;
  fromNeighbour: Sign;
  garbled: Sign;
  cut: Sign;
  scaled: Sign;
  /** Numbers that moved far, those that left zero included. */
  jumped: Sign;
  /** The same without those that left zero. Its `detail` is the number that most became, if any. */
  far: Sign;
  replacedText: Sign;
  replacedNumbers: Sign;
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
  /** Shares of the moves: down by a little, and down by far. */
  slipped: number;
  dropped: number;
}

const NONE: Sign = { rows: 0, examples: [] };
/** Matches explain a column's changes only if they are this share of them. */
const MOST = 0.6;

export function measure(column: SurveyedColumn, size: number): Measures {
  const { tally, weight, present, inSlidingRows } = column;
  const sign = ({ rows, examples }: Sign, detail?: string): Sign => ({
    rows: Math.round(Math.max(rows, 0) * weight),
    examples,
    detail,
  });
  const explained = (matches: Commonest<string>): Sign => {
    const [label, evidence] = matches.top ?? [];
    const changes = tally.changed - tally.filled - tally.emptied.rows;
    return evidence?.isVaried && evidence.rows >= MOST * changes ? sign(evidence, label) : NONE;
  };
  const { moves, inserts, far } = tally;
  const blank = (text: string | null): boolean => text === null || isBlank(text);
  const emptied = joined(
    tally.emptied,
    surplus(tally, inserts.blank, present, blank, SUSPECT_SHARE),
  );
  const counting = [
    ...(emptied.rows > tally.emptied.rows ? ['with the extra blanks of new rows'] : []),
    ...(tally.filled > 0 ? ['less the rows that gained one'] : []),
  ];
  const broken = (text: string | null): boolean => text !== null && looksGarbled(text);
  const garbled = surplus(tally, inserts.garbled, present, broken, GARBLED_SHARE);
  const placeholder = placeholderOf(tally, present);
  const factor = commonFactor(moves);
  const [commonest, became] = tally.byNewValue.top ?? [];
  const unlessStamp = (evidence: Sign, detail?: string): Sign =>
    isStampOrDefault(tally, size / weight) ? NONE : sign(evidence, detail);
  // Rising numbers in rising order, such as counters, reach their neighbour's value by themselves.
  const rises = shareOf(moves, ({ from, to }) => to > from);
  const isTrend = moves.length > MOST * tally.changed && (rises > 0.8 || rises < 0.2);
  const vocabulary = new Set([...tally.oldValues, ...tally.newValues]);

  return {
    isSampled: weight > 1,
    changed: sign({ rows: tally.changed, examples: [] }),
    // Values that come and go in equal numbers leave the column as full as it was.
    emptied: sign({ ...emptied, rows: emptied.rows - tally.filled }, counting.join(', ')),
    placeholder: sign(placeholder, placeholder.detail),
    fromColumn: explained(tally.byColumn),
    fromUnrelatedColumn: explained(tally.byUnrelatedColumn),
    fromNeighbour: isTrend || inSlidingRows ? NONE : explained(tally.byNeighbour),
    garbled: sign(joined(tally.garbled, garbled)),
    cut: tally.cut.wasVaried ? sign(tally.cut) : NONE,
    scaled: factor && far.wasVaried ? sign({ ...far, rows: factor.rows }, factor.detail) : NONE,
    jumped: sign({ rows: moves.filter(isFar).length, examples: [] }),
    far: unlessStamp(far, became && became.rows > 0.9 * far.rows ? commonest : undefined),
    replacedText: unlessStamp(joined(tally.replacedText, tally.cut)),
    replacedNumbers: unlessStamp(tally.replacedNumbers),
    hasFewValues: vocabulary.size < MANY_VALUES,
    numbers: { ...summaryOf(moves), rows: moves.length * weight },
  };
}

/**
 * The whole column had one value. If it now has another with a digit, it is a stamp of the release,
 * such as a version. If it has many, the one was a default, and these are its first values.
 */
function isStampOrDefault({ oldValues, newValues, changed }: ColumnTally, rows: number): boolean {
  if (oldValues.size !== 1 || changed < 0.8 * rows) return false;
  return newValues.size > 1 || [...newValues].every((value) => /\d/.test(value!));
}

function joined(a: Sign, b: Sign): Sign {
  return { rows: a.rows + b.rows, examples: [...a.examples, ...b.examples].slice(0, EXAMPLES) };
}

/** The new rows that show something beyond the table's own rate, if theirs is well above it. */
function surplus(
  { inserts }: ColumnTally,
  evidence: Evidence,
  present: (string | null)[],
  shows: (text: string | null) => boolean,
  least: number,
): Sign {
  const rate = shareOf(present, shows);
  const rows = evidence.rows - rate * inserts.rows;
  const standsOut = present.length > 0 && rows > Math.max(rate, least) * inserts.rows;
  return standsOut ? { ...evidence, rows } : NONE;
}

/** One word, or one negative number among positive ones, in rows that had values of their own. */
function placeholderOf(tally: ColumnTally, present: (string | null)[]): Sign {
  const [value, updates] = tally.byNewValue.top ?? [];
  const [word, inserts] = tally.inserts.byWord.top ?? [];
  let found = NONE;
  if (value !== undefined && updates?.wasVaried) {
    const number = numberIn(value);
    const hadNumbers = [...updates.oldValues].every((old) => numberIn(old!) !== undefined);
    const fits =
      number === undefined
        ? hadNumbers || updates.rows >= MOST * tally.changed
        : number < 0 && tally.moves.every(({ from }) => from >= 0);
    if (fits) found = { ...updates, detail: value };
  }
  const isUnique = present.length > 0 && new Set(present).size >= 0.8 * present.length;
  if (!inserts || !isUnique || inserts.rows < SUSPECT_SHARE * tally.inserts.rows) return found;
  if (word === found.detail) return { ...joined(found, inserts), detail: word };
  return inserts.rows > found.rows ? { ...inserts, detail: word } : found;
}

/**
 * The factor that most far moves share. A power of ten may be off by a tenth, as the numbers may
 * have moved as well. Any other must be exact, and more than a young counter's doubling.
 */
function commonFactor(moves: Move[]): { rows: number; detail: string } | undefined {
  const ratios = moves
    .filter((move) => move.from !== 0 && isFar(move))
    .map(({ from, to }) => to / from);
  const middle = median(ratios);
  if (middle <= 0) return undefined;
  const power = 10 ** Math.round(Math.log10(middle));
  const isPower = power !== 1 && Math.abs(middle / power - 1) <= 0.1;
  if (!isPower && Math.max(middle, 1 / middle) < 2.1) return undefined;
  const [factor, tolerance] = isPower ? [power, 0.1] : [middle, 0.01];
  const rows = ratios.filter((ratio) => Math.abs(ratio / factor - 1) <= tolerance).length;
  if (rows < MOST * ratios.length) return undefined;
  const shown = Math.max(factor, 1 / factor).toLocaleString('en-US', {
    maximumSignificantDigits: 4,
  });
  return { rows, detail: `${factor > 1 ? 'multiplied' : 'divided'} by about ${shown}` };
}

function summaryOf(moves: Move[]): Omit<NumberMoves, 'rows'> {
  const size = ({ from, to }: Move): number => Math.abs(to - from);
  return {
    step: median(moves.map(size)),
    farStep: median(moves.filter((move) => move.from !== 0 && isFar(move)).map(size)),
    growth: median(moves.map(({ from, to }) => (from > 0 ? to / from - 1 : 1))),
    slipped: shareOf(moves, (move) => move.to < move.from && !isFar(move)),
    dropped: shareOf(moves, (move) => move.to < move.from && move.to >= 0 && isFar(move)),
  };
}

function shareOf<Item>(items: Item[], fits: (item: Item) => boolean): number {
  return items.length === 0 ? 0 : items.filter(fits).length / items.length;
}

function median(numbers: number[]): number {
  return Float64Array.from(numbers).sort()[numbers.length >> 1] ?? 0;
}
