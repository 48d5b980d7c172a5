// What the audit keeps of a job's published releases: for each column, the share of rows that showed
// each sign in the last thirty. It is plain JSON, holds no text of any row, and grows only with the
// number of columns.
import type { Measures } from './measures';
import type { ReleaseView } from './release';

const REMEMBERED_RELEASES = 30;
/** A column can be called steady after this many releases. */
const FEWEST_RELEASES = 3;
/** A share from which a release counts as a burst, and one from which it counts as busy. */
const BURST = 0.1;
const BUSY = 0.05;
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
] as const;
export type Tracked = (typeof TRACKED)[number];

interface Track {
  /** Oldest first, without leading zeros. */
  shares: number[];
  /** The latest burst's release, the largest share, and the most releases between two bursts. */
  burst?: { at: number; share: number; interval: number };
}

interface ColumnMemory {
  name: string;
  releases: number;
  tracks: Partial<Record<Tracked, Track>>;
  /** The median move of its numbers, in the releases that moved many. */
  steps: number[];
  /** How much its numbers have grown since they last slipped back. */
  climb: number;
}

export interface AuditMemory {
  /** The table's size after each release since the last approval. */
  sizes: number[];
  /** The share of the table that each release removed. */
  losses: number[];
  columns: ColumnMemory[];
}

export const NO_MEMORY: AuditMemory = { sizes: [], losses: [], columns: [] };

const rounded = (number: number): number => Number(number.toPrecision(3));
const lately = (numbers: number[]): number[] => numbers.slice(-REMEMBERED_RELEASES);

/** The sizes up to now. Rows that someone else has deleted since are not the source's loss. */
export function sizesUpTo({ sizes }: AuditMemory, size: number): number[] {
  const removedByOthers = Math.max((sizes.at(-1) ?? 0) - size, 0);
  return [...sizes.slice(0, -1).map((earlier) => earlier - removedByOthers), size];
}

export function rememberSize(
  memory: AuditMemory,
  { size, inserted, gone }: ReleaseView,
  approved: boolean,
): Pick<AuditMemory, 'sizes' | 'losses'> {
  return {
    sizes: lately([...(approved ? [] : sizesUpTo(memory, size)), size + inserted - gone]),
    losses: lately([...memory.losses, rounded(gone / size)]),
  };
}

export class ColumnHistory {
  private readonly memory: ColumnMemory;

  constructor(
    readonly name: string,
    memory: ColumnMemory | undefined,
  ) {
    this.memory = memory ?? { name, releases: 0, tracks: {}, steps: [], climb: 0 };
  }

  get isLongEnough(): boolean {
    return this.memory.releases >= FEWEST_RELEASES;
  }

  get isCounter(): boolean {
    return this.memory.climb >= COUNTER_GROWTH;
  }

  get usualStep(): number {
    return Math.max(0, ...this.memory.steps);
  }

  /** One for each remembered release, oldest first. */
  shares(sign: Tracked): number[] {
    const shares = this.memory.tracks[sign]?.shares ?? [];
    const zeros = Math.min(this.memory.releases, REMEMBERED_RELEASES) - shares.length;
    return [...Array<number>(zeros).fill(0), ...shares];
  }

  /** The largest share lately. A burst that recurs is remembered for twice its interval. */
  most(sign: Tracked): number {
    const { shares = [], burst } = this.memory.tracks[sign] ?? {};
    const recurs = burst && this.memory.releases - burst.at <= 2 * burst.interval;
    return Math.max(recurs ? burst.share : 0, ...shares);
  }

  /** The sign is part of how the column behaves: three releases, or a third of them, were busy. */
  isOften(sign: Tracked, busy = BUSY): boolean {
    const shares = this.shares(sign);
    return shares.filter((share) => share >= busy).length >= Math.min(3, shares.length / 3);
  }

  /** The memory once a release with these measures is published. */
  after(measures: Measures, size: number): ColumnMemory {
    const { name, releases, steps, climb } = this.memory;
    const tracks: ColumnMemory['tracks'] = {};
    for (const sign of TRACKED) {
      const track = this.trackAfter(sign, rounded(Math.min(measures[sign].rows / size, 1)));
      if (track.shares.length > 0 || track.burst) tracks[sign] = track;
    }
    const { rows, step, growth, slipped, dropped } = measures.numbers;
    const movedMany = rows / size >= BURST;
    const wasReset = dropped > 0.5;
    const grown = climb + (movedMany ? Math.max(growth, 0) : 0);
    return {
      name,
      releases: releases + 1,
      tracks,
      steps: movedMany ? lately([...steps, rounded(Math.min(step, 1e300))]) : steps,
      climb: slipped > 0.1 && !wasReset ? 0 : Math.min(grown, 1),
    };
  }

  private trackAfter(sign: Tracked, share: number): Track {
    const { shares: earlier = [], burst } = this.memory.tracks[sign] ?? {};
    const all = lately([...earlier, share]);
    const first = all.findIndex((each) => each > 0);
    const shares = first < 0 ? [] : all.slice(first);
    if (share < BURST) return burst ? { shares, burst } : { shares };
    const at = this.memory.releases;
    const interval = burst ? Math.max(burst.interval, at - burst.at) : 0;
    const recent = burst && at - burst.at <= 2 * burst.interval ? burst.share : 0;
    return { shares, burst: { at, interval, share: Math.max(share, recent) } };
  }
}
