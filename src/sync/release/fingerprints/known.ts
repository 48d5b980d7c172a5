// The fingerprints that the last publish left, in memory: about 18 bytes each.
import { WORDS, type BlockRange, type Blocks } from './blocks';

const [UNMET, MET, PLACED] = [0, 1, 2];
const SLOTS_AN_ENTRY = 1.3;

export const hasBit = (bits: Uint8Array, at: number): boolean =>
  (bits[at >> 3]! & (1 << (at & 7))) !== 0;

export class Known {
  /** How many entries there are, and how far each has come in this pass. */
  readonly size: number;
  private readonly states: Uint8Array;
  /** A hash table of entries, each plus one. */
  private readonly slots: Uint32Array;
  /** Most sources keep their order, which spares a look into the hash table. */
  private expected = 0;

  private constructor(
    readonly range: BlockRange,
    private readonly prints: Int32Array,
    /** Which entries hold. */
    readonly bits: Uint8Array,
  ) {
    const entries = (this.size = prints.length / WORDS);
    this.states = new Uint8Array(entries);
    const slots = (this.slots = new Uint32Array(Math.ceil(entries * SLOTS_AN_ENTRY) + 1));
    for (let entry = 0; entry < entries; entry++) {
      const word = prints[entry * WORDS]!;
      // A row that can have no fingerprint has zeros.
      if (!hasBit(bits, entry) || (word === 0 && prints[entry * WORDS + 1] === 0)) continue;
      let slot = this.slotOf(word);
      while (slots[slot] !== 0) if (++slot === slots.length) slot = 0;
      slots[slot] = entry + 1;
    }
  }

  /** Undefined unless all are there. */
  static async load(
    blocks: Blocks,
    range: BlockRange,
    entries: number,
  ): Promise<Known | undefined> {
    const prints = new Int32Array(entries * WORDS);
    let filled = 0;
    for await (const words of blocks.read('prints', range)) {
      if (filled + words.length > prints.length) return undefined;
      prints.set(words, filled);
      filled += words.length;
    }
    const bits = await blocks.bits();
    return bits && filled === prints.length ? new Known(range, prints, bits) : undefined;
  }

  /** The entry of a fingerprint, the first time that it comes. Otherwise -1. */
  meet(print: Int32Array): number {
    const { slots } = this;
    let entry = this.expected;
    if (entry >= this.size || !this.has(entry, print) || !hasBit(this.bits, entry)) {
      let slot = this.slotOf(print[0]!);
      while ((entry = slots[slot]! - 1) >= 0 && !this.has(entry, print))
        if (++slot === slots.length) slot = 0;
    }
    if (entry < 0 || this.states[entry] !== UNMET) return -1;
    this.states[entry] = MET;
    this.expected = entry + 1;
    return entry;
  }

  forget(entry: number): void {
    this.states[entry] = UNMET;
  }

  /** Once its chunk is staged. Its fingerprint is needed no more, so the place takes some of its room. */
  place(entry: number, place: number): void {
    this.states[entry] = PLACED;
    this.prints[entry * WORDS] = place;
  }

  /** Its record's place in this pass. Zero if that has not come, or was lost with a file that broke off. */
  placeOf(entry: number): number {
    return this.states[entry] === PLACED ? this.prints[entry * WORDS]! : 0;
  }

  private has(entry: number, print: Int32Array): boolean {
    const { prints } = this;
    const at = entry * WORDS;
    return prints[at] === print[0] && prints[at + 1] === print[1] && prints[at + 2] === print[2];
  }

  private slotOf(word: number): number {
    return (word >>> 1) % this.slots.length;
  }
}
