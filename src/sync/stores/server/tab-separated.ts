import type { StoredRow } from '../table';

const SPECIAL = /[\\\t\n\r]/;
const ESCAPES: Record<string, string> = {
  '\\': '\\\\',
  '\t': '\\t',
  '\n': '\\n',
  '\r': '\\r',
};
const PIECE_LENGTH = 32_768;

/** Rows in the text format that COPY and LOAD DATA share, in pieces of whole rows. */
export function* tabSeparated(rows: Iterable<StoredRow>): Generator<string> {
  let piece = '';
  for (const row of rows) {
    for (let index = 0; index < row.length; index++) {
      const value = row[index];
      if (index > 0) piece += '\t';
      if (value === null) piece += '\\N';
      else if (typeof value !== 'string' || !SPECIAL.test(value)) piece += value;
      else piece += value.replace(/[\\\t\n\r]/g, (character) => ESCAPES[character]!);
    }
    piece += '\n';
    if (piece.length >= PIECE_LENGTH) {
      yield piece;
      piece = '';
    }
  }
  if (piece !== '') yield piece;
}
