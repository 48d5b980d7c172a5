// The profile of a column's numbers: how they move, and where they lie. A number strays if it
// leaves either far behind.
import { median } from './counters';
import { type Peak, raised, recalled, rounded } from './peak';
import { decimalsOf } from './values';

/** A stray is at least this many times larger or smaller than its last value. */
const STRAY_FACTOR = 5;
/** It is also well beyond the column's furthest step: after a tenfold one, it takes fiftyfold. */
const beyond = (reach: number): number => reach ** 2 / 2;
/** And it has moved by this many usual steps: 0.5° to 3° is no stray. */
const USUAL_STEPS = 5;
/** A number counts as this many units of its last digit at least: 2 to 12 is no stray either. */
const FEWEST_UNITS = 20;
/** Numbers seldom jump if this share of their steps double or halve, or of many are fivefold. */
const SELDOM_DOUBLED = 0.02;
const SELDOM_FAR = 0.01;
const MANY_STEPS = 200;
/** Jumps that are further apart than so many releases are no habit of the column's. */
const LONGEST_INTERVAL = 100;
/** Beyond so many steps, the older ones fade. */
const STEPS_KEPT = 1000;
const FADING = 59 / 60;
/** A number is far outside a range if it is this many times its width away. */
const WIDTHS = 3;
const FEWEST_DISTINCT = 20;

export interface StepProfile {
  /** How many releases it has been taken from. */
  releases: number;
  steps: number;
  /** Those that doubled or halved, and those that were fivefold. Leaving or reaching zero is both. */
  doubled: number;
  far: number;
  /** The sum of the logarithms of their sizes. */
  logSize: number;
  /** The most digits that a number has had after its point. */
  decimals: number;
  /** Whether numbers that moved have been below zero, and above. */
  below?: boolean;
  above?: boolean;
  /** The largest factor of a step, and of one that another column of the row took too. */
  reach?: Peak;
  jointReach?: Peak;
  /** The most numbers that have fallen to zero in one release. */
  zeroed?: Peak;
}

export type Reach = 'reach' | 'jointReach';

export interface Step {
  from: number;
  to: number;
  /** Another of the row's numbers jumped too, as in a share's split. A slip is mostly alone. */
  isJoint?: boolean;
}

export const isJump = (from: number, to: number): boolean => ratioOf(from, to, 0) >= STRAY_FACTOR;

const NO_STEPS: StepProfile = {
  releases: 0,
  steps: 0,
  doubled: 0,
  far: 0,
  logSize: 0,
  decimals: 0,
};

/** Judges steps by a profile, and takes in those of one release. */
export class Steps {
  private readonly taken: StepProfile;
  /** Of this release: the largest factors, and how many numbers fell to zero. */
  reach = 1;
  jointReach = 1;
  zeroed = 0;
  /** Absent if its numbers often jump. Where they lie on both sides of zero, a factor says nothing. */
  private readonly limits?: Record<Reach | 'size', number>;

  constructor(readonly profile: StepProfile = NO_STEPS) {
    const { releases, steps, doubled, far, logSize, decimals, below, above } = profile;
    this.taken = { ...NO_STEPS, decimals, below, above };
    const seldomJump =
      doubled <= SELDOM_DOUBLED * steps || (steps >= MANY_STEPS && far <= SELDOM_FAR * steps);
    if (!seldomJump) return;
    const limitOf = (reach: Reach): number =>
      below && above
        ? Infinity
        : Math.max(STRAY_FACTOR, beyond(recalled(profile[reach], releases)));
    this.limits = {
      reach: limitOf('reach'),
      jointReach: Math.max(limitOf('reach'), limitOf('jointReach')),
      size: steps > 0 ? USUAL_STEPS * Math.exp(logSize / steps) : 0,
    };
  }

  get count(): number {
    return this.taken.steps;
  }

  /** How many numbers have fallen to zero together lately. */
  get usualZeros(): number {
    return recalled(this.profile.zeroed, this.profile.releases);
  }

  /** Leaving zero is no stray: it is like getting a first value. */
  isStray({ from, to, isJoint }: Step): boolean {
    const { limits, profile } = this;
    if (!limits || from === 0 || !isJump(from, to)) return false;
    const isLarge = Math.abs(to - from) >= limits.size;
    const floor = floorOf(profile.decimals, from, to);
    if (to === 0) return Math.abs(from) >= floor && (isLarge || !profile.below);
    return isLarge && ratioOf(from, to, floor) >= (isJoint ? limits.jointReach : limits.reach);
  }

  add({ from, to, isJoint }: Step): void {
    if (from === to) return;
    const { taken } = this;
    taken.steps++;
    taken.logSize += Math.log(Math.min(Math.abs(to - from), Number.MAX_VALUE));
    taken.decimals = Math.max(taken.decimals, decimalsOf(from));
    if (from < 0) taken.below = true;
    else if (from > 0) taken.above = true;
    if (ratioOf(from, to, 0) < 2) return;
    const floor = floorOf(taken.decimals, from, to);
    if (Math.max(Math.abs(from), Math.abs(to)) < floor) return;
    taken.doubled++;
    if (isJump(from, to)) taken.far++;
    if (to === 0) this.zeroed++;
    if (from === 0 || to === 0) return;
    const reach = isJoint ? 'jointReach' : 'reach';
    this[reach] = Math.min(Math.max(this[reach], ratioOf(from, to, floor)), 1e100);
  }

  /** The profile with the steps that were added. */
  learned(releases = 1): StepProfile {
    const { profile, taken } = this;
    const fading = profile.steps > STEPS_KEPT ? FADING : 1;
    const sum = (count: 'steps' | 'doubled' | 'far' | 'logSize'): number =>
      Math.round(100 * (profile[count] * fading + taken[count])) / 100;
    const summed = {
      ...{ ...profile, ...taken, releases: profile.releases + releases },
      ...{ steps: sum('steps'), doubled: sum('doubled'), far: sum('far'), logSize: sum('logSize') },
    };
    const alone = withReach(withZeros(summed, this.zeroed), 'reach', this.reach);
    return withReach(alone, 'jointReach', this.jointReach);
  }
}

/** The profile once a number has moved by this factor. A much smaller one doesn't keep a large one in mind. */
export function withReach(
  profile: StepProfile = NO_STEPS,
  which: Reach,
  factor: number,
): StepProfile {
  const { releases, [which]: reach } = profile;
  if (factor < Math.max(2, Math.sqrt(recalled(reach, releases)))) return profile;
  const recent = reach && releases - reach.at <= LONGEST_INTERVAL ? reach : undefined;
  return { ...profile, [which]: raised(recent, rounded(factor), releases) };
}

export function withZeros(profile: StepProfile = NO_STEPS, count: number): StepProfile {
  return count > 0
    ? { ...profile, zeroed: raised(profile.zeroed, count, profile.releases) }
    : profile;
}

const floorOf = (decimals: number, from: number, to: number): number =>
  FEWEST_UNITS / 10 ** Math.max(decimals, decimalsOf(from), decimalsOf(to));

function ratioOf(from: number, to: number, floor: number): number {
  const [a, b] = [Math.max(Math.abs(from), floor), Math.max(Math.abs(to), floor)];
  return a > b ? a / b : b / a;
}

export class Extremes {
  low = Infinity;
  high = -Infinity;

  add(number: number): void {
    if (number < this.low) this.low = number;
    if (number > this.high) this.high = number;
  }

  get both(): number[] {
    return this.low <= this.high ? [this.low, this.high] : [];
  }
}

export interface Range {
  low: number;
  high: number;
  /** The median size of the numbers that aren't zero. */
  middle: number;
}

/** A few distinct numbers are codes or stamps, and have none. */
export function rangeOf(numbers: readonly number[]): Range | undefined {
  if (new Set(numbers).size < FEWEST_DISTINCT) return undefined;
  const middle = median(numbers.filter((number) => number !== 0).map(Math.abs));
  return { low: Math.min(...numbers), high: Math.max(...numbers), middle };
}

export function widened({ low, high, middle }: Range, numbers: readonly number[]): Range {
  return { low: Math.min(low, ...numbers), high: Math.max(high, ...numbers), middle };
}

export function isFarOutside({ low, high, middle }: Range, number: number): boolean {
  const edge = number < low ? low : high;
  const distance = Math.max(low - number, number - high);
  // Serial numbers and Unix times lie close together, and move on by little of their size.
  if (distance <= WIDTHS * (high - low) || distance < Math.abs(edge) / 3) return false;
  // Where the largest is a hundred times the middle, the next record may be a hundred times that.
  const largest = Math.max(-low, high);
  return Math.abs(number) < largest || Math.abs(number) > largest * (largest / middle);
}
