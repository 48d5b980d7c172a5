// Counters for rows that show the same thing. Each holds a bounded amount, however many it counts.
import { clipped } from '../../../support/words';
import type { ShownRow } from '../../../protocol/preview';

/** A sign is suspect from this share of the job's rows. */
export const SUSPECT_SHARE = 0.2;
/** A wrong encoding harms only rows with letters beyond ASCII, and has no innocent reading. */
export const GARBLED_SHARE = 0.02;

export const EXAMPLES = 3;
/** Distinct values are counted up to this many. */
export const MANY_VALUES = 20;
const LONGEST_TEXT = 200;
const CANDIDATES = 16;

/** One column's old and new value in one row. */
export interface Change {
  key: () => ShownRow;
  before: string | null;
  after: string | null;
}

export interface Example {
  key: ShownRow;
  before: string | null;
  after: string | null;
}

export const shortened = (text: string | null): string | null =>
  text === null ? null : clipped(text, LONGEST_TEXT);

export class Evidence {
  rows = 0;
  readonly examples: Example[] = [];
  readonly oldValues = new Set<string | null>();
  readonly newValues = new Set<string | null>();

  add({ key, before, after }: Change): void {
    this.rows++;
    if (this.oldValues.size < MANY_VALUES) this.oldValues.add(shortened(before));
    if (this.newValues.size < MANY_VALUES) this.newValues.add(shortened(after));
    if (this.examples.length === EXAMPLES) return;
    const shown = { before: shortened(before), after: shortened(after) };
    const isShown = this.examples.some((e) => e.before === shown.before && e.after === shown.after);
    if (before === null || !isShown) this.examples.push({ key: key(), ...shown });
  }

  /** The rows had values of their own. A status or a flag has few, which match by chance. */
  get wasVaried(): boolean {
    return this.oldValues.size >= Math.min(MANY_VALUES, 0.8 * this.rows);
  }

  get isVaried(): boolean {
    return this.newValues.size >= Math.min(MANY_VALUES, 0.8 * this.rows);
  }
}

/** Evidence by label, to find the commonest. When it is full, a new label replaces the rarest. */
export class Commonest<Label> {
  private readonly candidates = new Map<Label, Evidence>();

  add(label: Label, change: Change): void {
    let evidence = this.candidates.get(label);
    if (!evidence) {
      if (this.candidates.size === CANDIDATES) this.candidates.delete(this.ranked(-1)![0]);
      this.candidates.set(label, (evidence = new Evidence()));
    }
    evidence.add(change);
  }

  get top(): [Label, Evidence] | undefined {
    return this.ranked(1);
  }

  private ranked(direction: 1 | -1): [Label, Evidence] | undefined {
    let first: [Label, Evidence] | undefined;
    for (const entry of this.candidates) {
      if (!first || direction * (entry[1].rows - first[1].rows) > 0) first = entry;
    }
    return first;
  }
}
