import type { StoredValue } from '../../columns/value';
import type { Destination } from '../dialect';
import type { StoredRow } from '../table';
import { ORDER_COLUMN } from './columns';

const SPECIAL = /[\\\t\n\r]/;
const ESCAPES: Record<string, string> = {
  '\\': '\\\\',
  '\t': '\\t',
  '\n': '\\n',
  '\r': '\\r',
};
const PIECE_LENGTH = 32_768;

/** The columns that get a value, in the order of `tabSeparated`. */
export function namesOf({ columns, constants = [], firstNumber }: Destination): string[] {
  const names = [...columns, ...constants.map(({ column }) => column)].map(({ name }) => name);
  return firstNumber === undefined ? names : [...names, ORDER_COLUMN];
}

/** Rows in the text format that COPY and LOAD DATA share, in pieces of whole rows. */
export function* tabSeparated(
  { constants = [], firstNumber }: Destination,
  rows: Iterable<StoredRow>,
): Generator<string> {
  const rest = constants.map(({ value }) => `\t${field(value)}`).join('');
  let number = firstNumber;
  let piece = '';
  for (const row of rows) {
    for (let index = 0; index < row.length; index++) {
      if (index > 0) piece += '\t';
      piece += field(row[index]!);
    }
    piece += number === undefined ? `${rest}\n` : `${rest}\t${number++}\n`;
    if (piece.length >= PIECE_LENGTH) {
      yield piece;
      piece = '';
    }
  }
  if (piece !== '') yield piece;
}

function field(value: StoredValue): NonNullable<StoredValue> {
  if (value === null) return '\\N';
  if (typeof value !== 'string' || !SPECIAL.test(value)) return value;
  return value.replace(/[\\\t\n\r]/g, (character) => ESCAPES[character]!);
}
