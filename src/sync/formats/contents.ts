// What every format makes of a file.
import type { RunLog } from '../../job/context';
import type { CsvOptions, XlsxOptions } from '../../job/sources/file';
import type { PassedLines, Sieve } from './sieve';

/** A record that can't be made into a row. */
export class Unreadable {
  constructor(
    readonly reason: string,
    readonly text: string,
    /** It is a note or a total under the rows, so it hides no row's key. */
    readonly isNote = false,
  ) {}
}

/** The records in a stretch of a file. */
export interface Piece<Entry> {
  entries: (Entry | Unreadable)[];
  /** Each entry's line, or whatever else the format counts. */
  places: number[];
  /** How many characters its records have, roughly. */
  size: number;
  /** What the places are counted in, where a file has several, such as `sheet "May"`. */
  within?: string;
  passed?: PassedLines[];
}

export interface Contents<Entry = unknown> {
  /** What `places` count, such as `line`. */
  unit: string;
  /** Of a grid, whose entries are arrays. Those of the other formats are objects. */
  header?: readonly string[];
  pointMayGroup?: boolean;
  wellFormed?: boolean;
  hasNulls?: boolean;
  sieve?: Sieve;
  pieces: AsyncIterable<Piece<Entry>>;
}

export interface Reading {
  /** For each column that the target reads, the names it may have. */
  expectedColumns: string[][];
  /** As in `SourceRequest`. */
  everyDigit?: boolean;
  log: RunLog;
  /** The start of a text, fit for a message. */
  quote: (text: string) => string;
  /** Hears of options under which the file would be read better. `add` tries them. */
  suggest?: (options: CsvOptions & XlsxOptions) => void;
  /** Sees how a grid starts. `add` guesses from it. */
  onStart?: (start: GridStart) => void;
  envelope?: EnvelopeListener;
}

/** A row of a CSV file or a sheet. A sheet's has numbers and booleans too, and holes. */
export type Cells = unknown[];

export interface GridRow {
  cells: Cells;
  line: number;
}

export interface GridStart {
  above: GridRow[];
  header: GridRow;
  /** Every line of the sample under the header. */
  below: GridRow[];
  /** How many of those, from the first on, can't be rows. */
  labels: number;
  /** Those that seem to be the table's rows. */
  rows: Cells[];
}

/** Hears what JSON or XML says outside its rows, where an API tells of further pages. */
export interface EnvelopeListener {
  rowsAt(path: string): void;
  beside(steps: readonly (string | number)[], value: unknown): void;
}

export type OnEntry<Entry> = (entry: Entry | Unreadable, place: number) => void;

export interface PushParser {
  write(text: string): void;
  end(): void;
}

/** Feeds text to a parser. What it found before it failed is given before the failure. */
export async function* parseInPieces<Entry>(
  text: AsyncIterable<string>,
  createParser: (onEntry: OnEntry<Entry>) => PushParser,
): AsyncGenerator<Piece<Entry>> {
  let piece: Piece<Entry> = { entries: [], places: [], size: 0 };
  const parser = createParser((entry, place) => {
    piece.entries.push(entry);
    piece.places.push(place);
  });
  try {
    for await (const chunk of text) {
      piece.size += chunk.length;
      parser.write(chunk);
      // A long record's size is that of all its chunks.
      if (piece.entries.length === 0) continue;
      yield piece;
      piece = { entries: [], places: [], size: 0 };
    }
    parser.end();
  } catch (error) {
    yield piece;
    throw error;
  }
  yield piece;
}

export function keep<Entry>(
  piece: Piece<Entry>,
  wanted: (entry: Entry | Unreadable, line: number) => boolean,
): Piece<Entry> {
  const kept: Piece<Entry> = { entries: [], places: [], size: piece.size };
  piece.entries.forEach((entry, at) => {
    const line = piece.places[at] ?? 0;
    if (!wanted(entry, line)) return;
    kept.entries.push(entry);
    kept.places.push(line);
  });
  return kept;
}
