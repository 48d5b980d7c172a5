// What the audit keeps of a job's published releases. It is plain JSON, and doesn't grow with the
// table. Of the rows' text it holds only a series' last dates, and the values of `groupBy`.
import type { FindingKind, Lesson, Pulse } from '../../../protocol/release';
import type { Contents } from './contents';
import type { DatesMemory } from './dates';
import { FEWEST_RELEASES, MUCH } from './limits';
import type { Measures } from './measures';
import { type StepProfile, widened, withReach, withZeros } from './numbers';
import { isRecalled, occurred, type Occurrence, rounded } from './peak';
import type { ReleaseView } from './release';
import type { SeriesMemory } from './series';
import type { GroupMemory } from './stalls';

const REMEMBERED_RELEASES = 30;
/** A share from which a release counts as a burst, and one from which it counts as busy. */
const BURST = 0.1;
const BUSY = 0.05;
const SELDOM = 0.01;
/** Numbers that have only risen are a counter once they have grown by this share. */
const COUNTER_GROWTH = 0.1;

const TRACKED = [
  'changed',
  'emptied',
  'placeholder',
  'fromColumn',
  'fromNeighbour',
  'garbled',
  'cut',
  'scaled',
  'jumped',
  'fallen',
] as const;
export type Tracked = (typeof TRACKED)[number];

/** The share of the table's rows in which a column showed one sign. */
interface Track {
  /** In the last releases, oldest first, without leading zeros. */
  shares: number[];
  /** The largest ever, of those that were less than `MUCH`. */
  ever?: number;
  /** The largest of the latest that were `BURST` or more. */
  burst?: Occurrence & { share: number };
}

export interface ColumnMemory {
  name: string;
  releases: number;
  tracks: Partial<Record<Tracked, Track>>;
  /** The median move of its numbers, in the releases that moved many. */
  steps: number[];
  /** How much its numbers have grown since they last slipped back. */
  climb: number;
  numbers?: StepProfile;
  contents?: Contents;
  dates?: DatesMemory;
  pulse?: Pulse;
  held?: HeldValues;
}

/** Values that a finding holds. They stay held if too few are left to make a finding by themselves. */
export interface HeldValues {
  kind: FindingKind;
  lessons: Lesson[];
  /** Of the first few: a hash of the row's key with the value. */
  marks: string[];
}

export interface AuditMemory {
  releases: number;
  /** The table's size after each release since the last approval. */
  sizes: number[];
  /** The share of the table that each release removed. */
  losses: number[];
  columns: ColumnMemory[];
  /** All the rows with one value have gone together before. */
  vanished?: Occurrence;
  series?: SeriesMemory;
  groups?: GroupMemory[];
}

export const NO_MEMORY: AuditMemory = { releases: 0, sizes: [], losses: [], columns: [] };

/** As it is stored: a part that it lacks has not been learned yet. */
export type StoredMemory = Partial<AuditMemory>;

export const newColumn = (name: string): ColumnMemory => ({
  name,
  releases: 0,
  tracks: {},
  steps: [],
  climb: 0,
});

const lately = (numbers: number[]): number[] => numbers.slice(-REMEMBERED_RELEASES);

/** The sizes up to now. Rows that someone else has deleted since are not the source's loss. */
export function sizesUpTo({ sizes }: AuditMemory, size: number): number[] {
  const removedByOthers = Math.max((sizes.at(-1) ?? 0) - size, 0);
  return [...sizes.slice(0, -1).map((earlier) => earlier - removedByOthers), size];
}

export function rememberSize(
  memory: AuditMemory,
  { size, inserted, gone }: Pick<ReleaseView, 'size' | 'inserted' | 'gone'>,
  approved: boolean,
): Pick<AuditMemory, 'sizes' | 'losses'> {
  return {
    sizes: lately([...(approved ? [] : sizesUpTo(memory, size)), size + inserted - gone]),
    losses: lately([...memory.losses, rounded(gone / size)]),
  };
}

export class ColumnHistory {
  constructor(readonly memory: ColumnMemory) {}

  get isLongEnough(): boolean {
    return this.memory.releases >= FEWEST_RELEASES;
  }

  get isCounter(): boolean {
    return this.memory.climb >= COUNTER_GROWTH;
  }

  get hasOnlyRisen(): boolean {
    const hasRisenOften = this.isCounter && this.memory.steps.length >= FEWEST_RELEASES;
    return hasRisenOften && this.ever('fallen') < SELDOM;
  }

  get usualStep(): number {
    return Math.max(0, ...this.memory.steps);
  }

  /** One for each remembered release, oldest first. */
  shares(sign: Tracked): number[] {
    const shares = this.memory.tracks[sign]?.shares ?? [];
    const zeros = Math.min(this.memory.releases, REMEMBERED_RELEASES) - shares.length;
    return [...Array<number>(Math.max(zeros, 0)).fill(0), ...shares];
  }

  /** The largest share lately. */
  most(sign: Tracked): number {
    const { shares = [], burst } = this.memory.tracks[sign] ?? {};
    return Math.max(isRecalled(burst, this.memory.releases, 0) ? burst.share : 0, ...shares);
  }

  ever(sign: Tracked): number {
    return Math.max(this.most(sign), this.memory.tracks[sign]?.ever ?? 0);
  }

  /** The sign is part of how the column behaves: three releases, or a third of them, were busy. */
  isOften(sign: Tracked, busy = BUSY): boolean {
    const shares = this.shares(sign);
    return shares.filter((share) => share >= busy).length >= Math.min(3, shares.length / 3);
  }

  /** The memory once a release with these measures is published. */
  after(measures: Measures, size: number): ColumnMemory {
    const { releases, steps, climb } = this.memory;
    const tracks: ColumnMemory['tracks'] = {};
    for (const sign of TRACKED) {
      const earlier = this.memory.tracks[sign];
      const share = rounded(Math.min(measures[sign].rows / size, 1));
      if (earlier || share > 0) tracks[sign] = withShare(earlier, share, releases);
    }
    const { rows, step, growth, slipped } = measures.numbers;
    const movedMany = rows / size >= BURST;
    const wasReset = measures.fallen.rows > rows / 2;
    const grown = climb + (movedMany ? Math.max(growth, 0) : 0);
    return {
      ...this.memory,
      releases: releases + 1,
      tracks,
      steps: movedMany ? lately([...steps, rounded(Math.min(step, 1e300))]) : steps,
      climb: slipped > 0.1 && !wasReset ? 0 : Math.min(grown, 1),
    };
  }
}

function withShare(track: Track | undefined, share: number, release: number): Track {
  const { shares = [], ever = 0, burst } = track ?? {};
  const all = lately([...shares, share]);
  const first = all.findIndex((each) => each > 0);
  const largest = Math.max(share, isRecalled(burst, release, 0) ? burst.share : 0);
  return {
    shares: first < 0 ? [] : all.slice(first),
    ever: Math.max(ever, ...all.filter((each) => each < MUCH)),
    burst: share < BURST ? burst : { ...occurred(burst, release), share: largest },
  };
}

/** What a column learns from rows that are approved after their release. */
export function withLesson(
  column: ColumnMemory,
  { sign, share, reach }: Lesson,
  release: number,
): ColumnMemory {
  const { releases, tracks, numbers, contents, dates } = column;
  if (sign === 'reach' || sign === 'jointReach') {
    return { ...column, numbers: withReach(numbers, sign, reach!) };
  }
  if (sign === 'zeros') return { ...column, numbers: withZeros(numbers, reach!) };
  if (sign === 'range' && contents?.range) {
    return { ...column, contents: { ...contents, range: widened(contents.range, [reach!]) } };
  }
  if (sign === 'rewound') {
    return { ...column, dates: { advances: 0, fell: occurred(dates?.fell, release) } };
  }
  const tracked = TRACKED.find((each) => each === sign);
  if (!tracked) return column;
  return {
    ...column,
    tracks: { ...tracks, [tracked]: withShare(tracks[tracked], share, releases) },
  };
}
