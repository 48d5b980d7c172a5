// Hashes a few values at a time, millions of times. A call into node:crypto or WebAssembly would cost
// more than a row's hash does.
const [C1, C2, C3, C4] = [0x239b961b, 0xab0e9789 | 0, 0x38b34ae5, 0xa1e38b93 | 0];
const UNITS_A_BLOCK = 8;
/** A shorter text is copied sooner by a loop. */
const COPIED_NATIVELY_FROM = 40;

/** The first unit of a value. A short text has its length there instead. */
const [LONG_TEXT, NUMBER, NOTHING, OTHER] = [0xfff0, 0xfff1, 0xfff2, 0xfff3];

export type Primitive = string | number | bigint | boolean | null | undefined;

const double = new Float64Array(1);
const unitsOfDouble = new Uint16Array(double.buffer);

const { imul } = Math;
const rotated = (bits: number, by: number): number => (bits << by) | (bits >>> (32 - by));

function mixed(bits: number): number {
  bits = imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** MurmurHash3, in its x86 form of 128 bits, of values that are spelled so that no two lists are alike. */
export class Hasher {
  /** The last hash. The next one overwrites it. */
  readonly hash = new Int32Array(4);
  private readonly seed = new Int32Array(4);
  private units = new Uint16Array(1024);
  private words = new Int32Array(this.units.buffer);
  private bytes = Buffer.from(this.units.buffer);
  private length = 0;

  /** Hashers with different seeds give unrelated hashes. */
  constructor(seed = '') {
    this.add(seed);
    this.seed.set(this.finish());
  }

  add(value: Primitive): void {
    if (typeof value === 'string') return this.addText(value);
    this.makeRoom(0);
    const { units } = this;
    if (typeof value === 'number') {
      double[0] = value;
      units[this.length++] = NUMBER;
      for (let at = 0; at < 4; at++) units[this.length++] = unitsOfDouble[at]!;
    } else if (value == null) {
      units[this.length++] = NOTHING;
    } else {
      units[this.length++] = OTHER;
      this.addText(String(value));
    }
  }

  /** Hashes what was added since the last call. */
  finish(): Int32Array {
    const { units, words, seed, hash } = this;
    let { length } = this;
    const bytes = 2 * length;
    while (length % UNITS_A_BLOCK > 0) units[length++] = 0;
    let a = seed[0]!;
    let b = seed[1]!;
    let c = seed[2]!;
    let d = seed[3]!;
    for (let at = 0; at < length >> 1; at += 4) {
      a ^= imul(rotated(imul(words[at]!, C1), 15), C2);
      a = (imul(rotated(a, 19) + b, 5) + 0x561ccd1b) | 0;
      b ^= imul(rotated(imul(words[at + 1]!, C2), 16), C3);
      b = (imul(rotated(b, 17) + c, 5) + 0x0bcaa747) | 0;
      c ^= imul(rotated(imul(words[at + 2]!, C3), 17), C4);
      c = (imul(rotated(c, 15) + d, 5) + 0x96cd1c35) | 0;
      d ^= imul(rotated(imul(words[at + 3]!, C4), 18), C1);
      d = (imul(rotated(d, 13) + a, 5) + 0x32ac3b17) | 0;
    }
    a = ((a ^ bytes) + (b ^ bytes) + (c ^ bytes) + (d ^ bytes)) | 0;
    b = mixed(((b ^ bytes) + a) | 0);
    c = mixed(((c ^ bytes) + a) | 0);
    d = mixed(((d ^ bytes) + a) | 0);
    a = (mixed(a) + b + c + d) | 0;
    hash[0] = a;
    hash[1] = b + a;
    hash[2] = c + a;
    hash[3] = d + a;
    this.length = 0;
    return hash;
  }

  private addText(text: string): void {
    const { length } = text;
    this.makeRoom(length);
    const { units } = this;
    let end = this.length;
    if (length >= LONG_TEXT) {
      units[end++] = LONG_TEXT;
      units[end++] = length >>> 16;
    }
    units[end++] = length;
    if (length >= COPIED_NATIVELY_FROM) this.bytes.write(text, 2 * end, 'utf16le');
    else for (let at = 0; at < length; at++) units[end + at] = text.charCodeAt(at);
    this.length = end + length;
  }

  /** Also for what stands before a value, and for filling the last block. */
  private makeRoom(units: number): void {
    const needed = this.length + units + 2 * UNITS_A_BLOCK;
    if (needed <= this.units.length) return;
    const larger = new Uint16Array(2 * needed);
    larger.set(this.units);
    this.units = larger;
    this.words = new Int32Array(larger.buffer);
    this.bytes = Buffer.from(larger.buffer);
  }
}
