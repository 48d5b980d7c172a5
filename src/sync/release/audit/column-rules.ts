// The rules for one column. Each asks whether a sign shows in far more rows than the column has shown
// it before. In a fifth of the table that holds the release, and in fewer rows it holds those rows.
import type { FindingKind, Lesson } from '../../../protocol/release';
import { type Change, isMove } from './change';
import type { Contents } from './contents';
import { FEWEST_RELEASES, FEWEST_ROWS, isMuch } from './limits';
import { type Measures, MOST, type Sign } from './measures';
import type { ColumnHistory, Tracked } from './memory';
import { isFarOutside, widened } from './numbers';
import { rounded } from './peak';
import type { ReleaseView } from './release';
import { type ColumnTally, hasLanded } from './tally';
import { quoted } from './wording';

/** A sign must show in this many times the rows of before: to hold the release, its rows, or zeros. */
const BEYOND = { release: 2, rows: 6, zeros: 4 };
/** A small table never has ten rows in under a fifth. After ten releases, two will do if they are a twentieth. */
const SMALL_TABLE = { releases: 10, rows: 2, share: 0.05 };
/** A far move must also be this many of the column's usual steps: 2° to 4° is no leap. */
const STEPS_IN_A_LEAP = 5;
/** A column of few values is a live status if releases often change this share of its rows. */
const LIVE_SHARE = 0.005;
/** How numbers move is known from so many steps, or from so many chances to take one. */
const KNOWN = { steps: 20, chances: 200 };

/** What a rule holds against some rows of a column. */
export interface Suspicion {
  kind: FindingKind;
  /** Follows the column's name, and is followed by "in so many rows". */
  happened: string;
  shows: (change: Change) => boolean;
  holdsRelease: boolean;
  /** The sign whose share was compared, if that is why. */
  tracked?: Tracked;
  lessons: Lesson[];
}

export interface Measured {
  tally: ColumnTally;
  measures: Measures;
  history: ColumnHistory;
  contents?: Contents;
}

/** How easily a few rows show a sign with nothing wrong: never, now and then, or in any edit. */
type Chance = 'none' | 'some' | 'much';
const LEAST_SHARE: Record<Chance, number> = { none: 0, some: 0.005, much: 0.05 };

interface Rule {
  kind: FindingKind;
  happened: string;
  sign: Sign;
  tracked: Tracked;
  chance: Chance;
  applies: boolean;
}

/** The first rule that holds the release, or else all that hold rows. */
export function judgeColumn(column: Measured, release: ReleaseView): Suspicion[] {
  const { tally, measures, history } = column;
  const { size } = release;
  const { numbers, scaled } = measures;
  // Most of a counter's numbers fall to about zero together. A hundredth of each is another unit.
  const isReset =
    history.isCounter && numbers.wiped * numbers.rows > size / 2 && (scaled.factor ?? 1) > 0.01;

  const suspicions = rulesFor(column, isReset).flatMap((rule): Suspicion[] => {
    const { kind, happened, sign, tracked } = rule;
    const share = Math.min(sign.rows / size, 1);
    const holdsRelease = isMuch(sign.rows, size);
    const beyond = holdsRelease
      ? share > BEYOND.release * history.most(tracked)
      : share > BEYOND.rows * history.ever(tracked) && areEnough(rule, column, share);
    const taught = rounded(Math.min(measures[tracked].rows / size, 1));
    const lessons = [{ column: tally.column.name, sign: tracked, share: taught }];
    const suspicion = { kind, happened, shows: sign.shows, holdsRelease, tracked, lessons };
    return rule.applies && beyond ? [suspicion] : [];
  });
  const ofRelease = suspicions.find(({ holdsRelease }) => holdsRelease);
  if (ofRelease) return [ofRelease];
  return [...suspicions, ...(isReset ? [] : strays(column, release)), ...stillHeld(column)];
}

function stillHeld({ tally, history: { memory } }: Measured): Suspicion[] {
  if (!memory.held || tally.stillHeld === 0) return [];
  const { kind, lessons } = memory.held;
  const shows = ({ isHeld }: Change): boolean => isHeld === true;
  return [{ kind, lessons, shows, happened: 'still has what was held', holdsRelease: false }];
}

/** Whether so few rows say anything. Without history, they must be most of what the column changes. */
function areEnough({ sign, chance }: Rule, { history, tally }: Measured, share: number): boolean {
  const { rows } = sign;
  if (share < LEAST_SHARE[chance]) return false;
  if (!history.isLongEnough) return rows >= FEWEST_ROWS && rows >= MOST * tally.changed;
  if (rows >= FEWEST_ROWS || chance === 'none') return true;
  // In a status, or among numbers that jump, two rows agree by chance.
  const isLiveText = tally.otherText > 0 && tally.moves.count === 0 && history.isOften('changed');
  const isLively = isLiveText || history.most('jumped') > 0;
  const isKnownWell = history.memory.releases >= SMALL_TABLE.releases && !isLively;
  return chance === 'some' && isKnownWell && rows >= SMALL_TABLE.rows && share >= SMALL_TABLE.share;
}

/** Misplaced numbers have usually moved far too, so the rules that name the cause come first. */
function rulesFor({ measures, history }: Measured, isReset: boolean): Rule[] {
  const { placeholder, fromNeighbour, cut, scaled, leapt, numbers } = measures;
  const { isLongEnough } = history;
  const isLeap =
    isLongEnough &&
    !isReset &&
    !history.isOften('jumped') &&
    numbers.farStep > STEPS_IN_A_LEAP * history.usualStep;
  const isLiveStatus = measures.hasFewValues && history.isOften('changed', LIVE_SHARE);
  const isSteady = isLongEnough && !history.isOften('changed');
  // Rising numbers in rising order, such as counters, reach their neighbour's value by themselves.
  const isTrend = numbers.rows > MOST * measures.changed.rows && Math.abs(numbers.rose - 0.5) > 0.3;
  const fromColumn = isLongEnough ? measures.fromColumn : measures.fromUnrelatedColumn;
  const rule = (
    kind: FindingKind,
    tracked: Tracked,
    happened: string,
    more: Partial<Rule> = {},
  ): Rule => ({
    ...{ kind, tracked, happened, sign: measures[tracked], chance: 'some', applies: true },
    ...more,
  });
  const became = ({ detail = '' }: Sign): string => `has ${quoted(detail)} in place of a value`;

  return [
    rule('EMPTIED', 'emptied', 'has lost its value'),
    rule('EMPTIED', 'placeholder', became(placeholder)),
    rule('EMPTIED', 'jumped', became(leapt), {
      sign: leapt,
      applies: isLeap && leapt.detail !== undefined,
    }),
    rule('MISPLACED', 'fromColumn', `has what ${quoted(fromColumn.detail ?? '')} had`, {
      sign: fromColumn,
    }),
    rule('MISPLACED', 'fromNeighbour', `has what the row ${fromNeighbour.detail} had`, {
      applies: !isTrend || isSteady,
    }),
    rule('GARBLED', 'cut', cut.detail ? 'has lost digits' : 'was cut short'),
    rule('LEAPT', 'scaled', `was ${scaled.detail}`, { applies: !isReset }),
    rule('LEAPT', 'jumped', 'has leapt up or down', { sign: leapt, applies: isLeap }),
    rule('LEAPT', 'fallen', 'has only risen so far, and has now fallen', {
      chance: 'much',
      applies: history.hasOnlyRisen && !isReset,
    }),
    rule('GARBLED', 'garbled', 'has broken characters', { chance: 'none' }),
    rule('REPLACED', 'changed', 'was replaced', {
      ...{ sign: measures.otherText, chance: 'much' },
      applies: isLongEnough && !isLiveStatus,
    }),
    rule('REPLACED', 'changed', 'was replaced', {
      ...{ sign: measures.otherNumbers, chance: 'much' },
      applies: isSteady && !isReset,
    }),
  ];
}

/** Numbers that are far from their last value, and numbers far outside all that the column has. */
function strays({ tally, contents }: Measured, { size, inserted }: ReleaseView): Suspicion[] {
  const { steps, numbers, column } = tally;
  const { profile } = steps;
  const lesson = (sign: string, reach: number): Lesson => ({
    ...{ column: column.name, sign, share: 0 },
    reach,
  });
  const found: Suspicion[] = [];
  const strayed = { kind: 'STRAYED', holdsRelease: false } as const;

  // A series shows its steps at once. How a row's own number changes takes some releases to see.
  const knowsSteps = profile.steps >= KNOWN.steps;
  const standsStill = contents?.isNumeric === true && profile.releases * size >= KNOWN.chances;
  const knowsUpdates = profile.releases >= FEWEST_RELEASES && (knowsSteps || standsStill);
  const hasOddZeros = steps.zeroed > BEYOND.zeros * steps.usualZeros;
  const isStray = (change: Change): boolean =>
    (change.isNew ? knowsSteps : knowsUpdates) &&
    isMove(change) &&
    (change.to !== 0 || hasOddZeros) &&
    steps.isStray(change);
  if (tally.strays.some(isStray)) {
    found.push({
      ...strayed,
      happened: 'has moved further than its numbers ever do',
      shows: isStray,
      lessons: [
        lesson('reach', steps.reach),
        lesson('jointReach', steps.jointReach),
        lesson('zeros', steps.zeroed),
      ],
    });
  }

  // A table that more than doubles has not shown its range.
  const known = inserted <= size && contents?.range && widened(contents.range, numbers.before.both);
  // A column that grows as a whole takes its range along.
  const range =
    known &&
    widened(
      known,
      tally.landings.items.filter((n) => !isFarOutside(known, n)),
    );
  if (range && numbers.landed.both.some((number) => isFarOutside(range, number))) {
    found.push({
      ...strayed,
      happened: `is far outside its usual ${range.low} to ${range.high}`,
      shows: (change) => hasLanded(change) && isFarOutside(range, change.to),
      lessons: numbers.landed.both.map((number) => lesson('range', number)),
    });
  }
  return found;
}
