import type { StoredValue } from '../../columns/value';
import type { Destination } from '../dialect';
import type { StoredRow } from '../table';
import { ORDER_COLUMN } from './columns';

const ESCAPES: Record<string, string> = {
  '\\': '\\\\',
  '\t': '\\t',
  '\n': '\\n',
  '\r': '\\r',
};
const [TAB, LINE_FEED, SPACE, BACKSLASH, LAST_ASCII] = [9, 10, 32, 92, 127];
const PIECE_BYTES = 65_536;
/** Up to this length, a loop copies text sooner than a call into Node does. */
const SHORT_TEXT = 64;

/** The columns that get a value, in the order of `tabSeparated`. */
export function namesOf({ columns, constants = [], firstNumber }: Destination): string[] {
  const names = [...columns, ...constants.map(({ column }) => column)].map(({ name }) => name);
  return firstNumber === undefined ? names : [...names, ORDER_COLUMN];
}

/** Rows in the text format that COPY and LOAD DATA share, as UTF-8, in pieces of whole rows. */
export function* tabSeparated(
  { constants = [], firstNumber }: Destination,
  rows: Iterable<StoredRow>,
): Generator<Buffer> {
  const piece = new Piece();
  let number = firstNumber;
  for (const row of rows) {
    for (let at = 0; at < row.length; at++) piece.addField(row[at]!);
    for (let at = 0; at < constants.length; at++) piece.addField(constants[at]!.value);
    if (number !== undefined) piece.addField(number++);
    piece.endRow();
    if (piece.length >= PIECE_BYTES) yield piece.take();
  }
  if (piece.length > 0) yield piece.take();
}

/** Fields go straight into bytes: joining them as text first makes much work for the collector. */
class Piece {
  length = 0;
  private bytes = Buffer.allocUnsafe(2 * PIECE_BYTES);

  addField(value: StoredValue): void {
    const text = value === null ? 'N' : String(value);
    // No character takes more than three bytes, escaped or not.
    const needed = this.length + 3 * text.length + 1;
    if (needed > this.bytes.length) this.bytes = Buffer.concat([this.bytes], needed + PIECE_BYTES);
    const { bytes } = this;
    let { length } = this;
    if (value === null) bytes[length++] = BACKSLASH;
    let at = 0;
    for (const end = text.length > SHORT_TEXT ? 0 : text.length; at < end; at++) {
      const code = text.charCodeAt(at);
      if (code < SPACE || code === BACKSLASH || code > LAST_ASCII) break;
      bytes[length++] = code;
    }
    if (at < text.length) length += bytes.write(escaped(text.slice(at)), length);
    bytes[length++] = TAB;
    this.length = length;
  }

  endRow(): void {
    this.bytes[this.length - 1] = LINE_FEED;
  }

  take(): Buffer {
    const filled = Buffer.from(this.bytes.subarray(0, this.length));
    this.length = 0;
    return filled;
  }
}

const escaped = (text: string): string =>
  text.replace(/[\\\t\n\r]/g, (special) => ESCAPES[special]!);
