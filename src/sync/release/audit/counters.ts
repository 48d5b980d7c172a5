// Ways to sum up any number of rows in a bounded amount of memory.
import { clipped } from '../../../support/words';

/** Distinct values are counted up to this many. */
export const MANY_VALUES = 20;
const LONGEST_TEXT = 200;
const CANDIDATES = 128;
const SAMPLED_ITEMS = 2048;

export const shortened = (text: string | null): string | null =>
  text === null ? null : clipped(text, LONGEST_TEXT);

/** Counts rows, and tells whether they have values of their own. */
export class Rows {
  count = 0;
  readonly values: (string | null)[] = [];

  add(value: string | null): void {
    this.count++;
    if (this.values.length === MANY_VALUES) return;
    const short = shortened(value);
    if (!this.values.includes(short)) this.values.push(short);
  }

  /** A status or a flag has few values, which match by chance. */
  get areVaried(): boolean {
    return this.values.length >= Math.min(MANY_VALUES, 0.8 * this.count);
  }
}

/** Most labels come once, so such a one keeps only its row's value. */
type Candidate = Rows | string | null;

const countOf = (candidate: Candidate): number => (candidate instanceof Rows ? candidate.count : 1);

function rowsOf(candidate: Candidate): Rows {
  if (candidate instanceof Rows) return candidate;
  const rows = new Rows();
  rows.add(candidate);
  return rows;
}

/** Rows by label, to find the commonest. When it is full, the rarer half of the labels go. */
export class Commonest {
  private candidates = new Map<string, Candidate>();

  add(label: string, value: string | null): void {
    const known = this.candidates.get(label);
    if (known === undefined) {
      if (this.candidates.size === CANDIDATES) this.thin();
      this.candidates.set(label, shortened(value));
      return;
    }
    const rows = rowsOf(known);
    if (rows !== known) this.candidates.set(label, rows);
    rows.add(value);
  }

  get top(): [label: string, rows: Rows] | undefined {
    let first: [string, Candidate] | undefined;
    for (const entry of this.candidates)
      if (!first || countOf(entry[1]) > countOf(first[1])) first = entry;
    return first && [first[0], rowsOf(first[1])];
  }

  private thin(): void {
    const rare = median([...this.candidates.values()].map(countOf));
    const kept = new Map<string, Candidate>();
    this.candidates.forEach((one, label) => countOf(one) > rare && kept.set(label, one));
    this.candidates = kept;
  }
}

/** Counts items, and keeps all of a few or an even sample of many. */
export class Sample<Item> {
  count = 0;
  items: Item[] = [];
  private stride = 1;

  add(item: Item): void {
    if (this.count++ % this.stride !== 0) return;
    if (this.items.push(item) < SAMPLED_ITEMS) return;
    this.items = this.items.filter((_, at) => at % 2 === 0);
    this.stride *= 2;
  }
}

export function shareOf<Item>(items: readonly Item[], fits: (item: Item) => boolean): number {
  return items.length === 0 ? 0 : items.filter(fits).length / items.length;
}

export function median(numbers: readonly number[]): number {
  return new Float64Array(numbers).sort()[numbers.length >> 1] ?? 0;
}
