// A binary workbook is a series of records: two bytes of type, two of length, and the data. What is
// too long for one goes on in CONTINUE records. Names and layouts are those of [MS-XLS].
import { addRun, type JoinRuns, type Setting, type TextRun } from '../../footnote-marks';
import { plainLineEnds } from '../../text';
import { damaged } from '../workbook';

export const RECORD = {
  FORMULA: 0x06,
  EOF: 0x0a,
  DATE_1904: 0x22,
  FILE_PASS: 0x2f,
  FONT: 0x31,
  CONTINUE: 0x3c,
  CODE_PAGE: 0x42,
  BOUND_SHEET: 0x85,
  MUL_RK: 0xbd,
  RICH_LABEL: 0xd6,
  XF: 0xe0,
  MERGE_CELLS: 0xe5,
  SST: 0xfc,
  LABEL_SST: 0xfd,
  NUMBER: 0x203,
  LABEL: 0x204,
  BOOL_ERR: 0x205,
  STRING: 0x207,
  RK: 0x27e,
  FORMAT: 0x41e,
  BOF: 0x809,
} as const;

const HEAD = 4;
const [TWO_BYTES, PHONETIC, RICH] = [1, 4, 8];

/** Calls `visit` for each record from a BOF to its EOF, but those of the charts within. */
export function eachRecord(
  stream: Buffer,
  start: number,
  visit: (type: number, offset: number) => void,
): void {
  let [offset, depth] = [start, 0];
  do {
    if (offset + HEAD > stream.length) throw damaged('it is cut off');
    const type = stream.readUInt16LE(offset);
    if (type === RECORD.BOF) depth++;
    else if (depth === 0) throw damaged('a sheet is not where it should be');
    if (type === RECORD.EOF) depth--;
    if (depth === 1) visit(type, offset);
    offset += HEAD + stream.readUInt16LE(offset + 2);
  } while (depth > 0);
}

/** How a workbook writes text. */
export interface TextStyle {
  /** Excel 5 and 95 write bytes of a code page. Later versions write Unicode. */
  decode?: (bytes: Buffer) => string;
  /** By a font's number. */
  fonts: Setting[];
  joinRuns: JoinRuns;
}

/** Reads the fields of one record in order, and on through its CONTINUE records. */
export class Fields {
  readonly type: number;
  private at: number;
  private end: number;

  constructor(
    private readonly stream: Buffer,
    offset: number,
  ) {
    this.type = stream.readUInt16LE(offset);
    this.at = offset + HEAD;
    this.end = this.at + stream.readUInt16LE(offset + 2);
    if (this.end > stream.length) throw damaged('it is cut off');
  }

  /** How many bytes are left before the next record. */
  get left(): number {
    return this.end - this.at;
  }

  get hasMore(): boolean {
    return this.left > 0 || this.continues;
  }

  private get continues(): boolean {
    const { stream, end } = this;
    return end + HEAD <= stream.length && stream.readUInt16LE(end) === RECORD.CONTINUE;
  }

  integer(size: 1 | 2 | 4): number {
    if (this.left < size) return this.bytes(size).readUIntLE(0, size);
    return this.stream.readUIntLE((this.at += size) - size, size);
  }

  bytes(length: number): Buffer {
    if (length <= this.left) return this.stream.subarray(this.at, (this.at += length));
    const parts = [this.bytes(this.left)];
    for (let lacking = length - parts[0]!.length; lacking > 0; lacking -= parts.at(-1)!.length) {
      this.goOn();
      parts.push(this.bytes(Math.min(lacking, this.left)));
    }
    return Buffer.concat(parts);
  }

  /** A string whose length takes `lengthSize` bytes. */
  text(style: TextStyle, lengthSize: 1 | 2 = 2): string {
    const length = this.integer(lengthSize);
    // Some programs leave out the flags of an empty string.
    if (length === 0 && !this.hasMore) return '';
    const flags = style.decode ? 0 : this.integer(1);
    let runCount = flags & RICH ? this.integer(2) : 0;
    const phoneticBytes = flags & PHONETIC ? this.integer(4) : 0;
    const text = style.decode?.(this.bytes(length)) ?? this.characters(length, flags);
    const size = style.decode ? 1 : 2;
    if (this.type === RECORD.RICH_LABEL) runCount = this.integer(size);

    const runs: TextRun[] = [];
    let from = 0;
    let setting: Setting = 'plain';
    for (let run = 0; run < runCount; run++) {
      const to = Math.max(this.integer(size), from);
      addRun(runs, text.slice(from, to), setting);
      [from, setting] = [to, style.fonts[this.integer(size)] ?? 'plain'];
    }
    addRun(runs, text.slice(from), setting);
    if (phoneticBytes > 0) this.bytes(phoneticBytes);
    return plainLineEnds(style.joinRuns(runs));
  }

  /** Where they go on in another record, that says anew whether each takes one byte or two. */
  private characters(count: number, firstFlags: number): string {
    let text = '';
    for (let flags = firstFlags; ; flags = this.integer(1)) {
      const size = flags & TWO_BYTES ? 2 : 1;
      const bytes = size * Math.min(count - text.length, Math.floor(this.left / size));
      text += this.stream.toString(size === 2 ? 'utf16le' : 'latin1', this.at, (this.at += bytes));
      if (text.length === count) return text;
      this.goOn();
    }
  }

  private goOn(): void {
    if (!this.continues) throw damaged('a record is too short');
    this.at = this.end + HEAD;
    this.end = Math.min(this.at + this.stream.readUInt16LE(this.end + 2), this.stream.length);
  }
}
