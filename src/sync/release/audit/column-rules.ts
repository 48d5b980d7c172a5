// The rules for one column. A sign is suspect when it shows in a fifth of the job's rows, in ten at
// least, and in more than twice the share that the column has shown lately.
import type { FindingKind } from '../../../protocol/release';
import { GARBLED_SHARE, SUSPECT_SHARE } from './evidence';
import type { Measures, Sign } from './measures';
import type { ColumnHistory, Tracked } from './memory';
import { quoted, type Suspicion } from './wording';

const FEWEST_ROWS = 10;
/** A far move must also be this many of the column's usual steps: 2° to 4° is no leap. */
const STEPS_IN_A_LEAP = 5;
/** A column of few values is a live status if releases often change this share of its rows. */
const LIVE_SHARE = 0.005;

interface Rule extends Omit<Suspicion, 'isSampled'> {
  /** Default: true. */
  applies?: boolean;
  least?: number;
}

/** The first rule that fits. */
export function judgeColumn(
  measures: Measures,
  history: ColumnHistory,
  size: number,
): Suspicion | undefined {
  const rule = rulesFor(measures, history).find(
    ({ sign: { rows }, tracked, applies = true, least = SUSPECT_SHARE }) =>
      applies &&
      rows >= FEWEST_ROWS &&
      rows / size >= least &&
      Math.min(rows / size, 1) > 2 * history.most(tracked),
  );
  return rule && { ...rule, isSampled: measures.isSampled };
}

function rulesFor(measures: Measures, history: ColumnHistory): Rule[] {
  const { emptied, placeholder, fromNeighbour, scaled, far, numbers } = measures;
  const { isLongEnough } = history;
  const isReset = history.isCounter && numbers.dropped > 0.5;
  const leapt =
    isLongEnough &&
    !isReset &&
    !history.isOften('jumped') &&
    numbers.farStep > STEPS_IN_A_LEAP * history.usualStep;
  const isLiveStatus = measures.hasFewValues && history.isOften('changed', LIVE_SHARE);
  const fromColumn = isLongEnough ? measures.fromColumn : measures.fromUnrelatedColumn;
  const rule = (
    kind: FindingKind,
    tracked: Tracked,
    happened: string,
    more: Partial<Rule> = {},
  ): Rule => ({ kind, tracked, happened, sign: measures[tracked], ...more });
  const became = ({ detail = '' }: Sign): string => `has ${quoted(detail)} in place of a value`;

  // Misplaced numbers have usually moved far too, so the rules that name the cause come first.
  return [
    rule('EMPTIED', 'emptied', `has lost its value${emptied.detail ? ` (${emptied.detail})` : ''}`),
    rule('EMPTIED', 'placeholder', became(placeholder)),
    rule('EMPTIED', 'jumped', became(far), {
      sign: far,
      applies: leapt && far.detail !== undefined,
    }),
    rule('MISPLACED', 'fromColumn', `has what ${quoted(fromColumn.detail ?? '')} had`, {
      sign: fromColumn,
    }),
    rule('MISPLACED', 'fromNeighbour', `has what the row ${fromNeighbour.detail} had`),
    rule('LEAPT', 'scaled', `was ${scaled.detail}`, { applies: !isReset }),
    rule('LEAPT', 'jumped', 'has leapt up or down', { sign: far, applies: leapt }),
    rule('GARBLED', 'garbled', 'has broken characters', { least: GARBLED_SHARE }),
    rule('GARBLED', 'cut', 'was cut short'),
    rule('REPLACED', 'changed', 'was replaced', {
      sign: measures.replacedText,
      applies: isLongEnough && !isLiveStatus,
    }),
    rule('REPLACED', 'changed', 'was replaced', {
      sign: measures.replacedNumbers,
      applies: isLongEnough && !isReset && !history.isOften('changed'),
    }),
  ];
}
