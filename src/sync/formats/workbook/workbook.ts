// What the three formats of workbooks have in common.
import { CellError } from '../../../data/columns/value';
import { MOST_MERGES, MOST_SHARED_TEXT } from '../../../data/limits';
import type { Piece } from '../contents';
import { isFilled, type Cells } from '../grid/cells';
import { RowSpans } from '../grid/row-spans';

export const UNCALCULATED = new CellError('#UNCALCULATED');

/** What a string costs in memory beyond its characters, roughly. */
const STRING_OVERHEAD = 32;

export interface Sheet {
  name: string;
  hidden: boolean;
  /** With their numbers from 1. A merged cell's value is only in its first row. */
  rows(): AsyncIterable<Piece<Cells>> | Iterable<Piece<Cells>>;
  /** Where a format tells of them along with the rows, they are added as the rows are read. */
  merges(): Merges | Promise<Merges>;
}

/** The merged cells that span rows. */
export class Merges {
  private readonly byRow = new Map<number, { column: number; lastRow: number }[]>();
  private count = 0;

  add(column: number, row: number, lastRow: number): void {
    if (lastRow <= row) return;
    if (++this.count > MOST_MERGES) {
      const limit = MOST_MERGES.toLocaleString('en-US');
      throw new Error(`The sheet has more merged cells than the limit of ${limit}.`);
    }
    const starting = this.byRow.get(row);
    if (starting) starting.push({ column, lastRow });
    else this.byRow.set(row, [{ column, lastRow }]);
  }

  startingIn(row: number): readonly { column: number; lastRow: number }[] {
    return this.byRow.get(row) ?? [];
  }
}

/** The rows after the first `skip` that aren't empty, with a merged cell's value in each that it spans. */
export async function* filledRows(sheet: Sheet, skip: number): AsyncGenerator<Piece<Cells>> {
  const merges = await sheet.merges();
  const spans = new RowSpans();
  for await (const { entries, places, size } of sheet.rows()) {
    const piece: Piece<Cells> = { entries: [], places: [], size: 0 };
    for (const [at, cells] of (entries as Cells[]).entries()) {
      const row = places[at]!;
      if (!cells.some(isFilled)) continue;
      for (const { column, lastRow } of merges.startingIn(row)) {
        spans.add(column, lastRow, cells[column]);
      }
      spans.fill(cells, row);
      if (row <= skip) continue;
      // Most texts stand elsewhere in the workbook.
      for (const cell of cells) piece.size += typeof cell === 'string' ? cell.length : 4;
      piece.entries.push(cells);
      piece.places.push(row);
    }
    yield { ...piece, size: Math.max(size, piece.size) };
  }
}

/** A workbook's distinct texts, which cells name by their number. */
export class SharedStrings {
  private readonly texts: string[] = [];
  private bytes = 0;

  add(text: string): void {
    this.bytes += STRING_OVERHEAD + (/[^\0-\xff]/.test(text) ? 2 : 1) * text.length;
    if (this.bytes > MOST_SHARED_TEXT) {
      const limit = `${MOST_SHARED_TEXT / 2 ** 20} MiB`;
      throw new Error(`The workbook's text is past the limit of ${limit}. Save the sheet as CSV.`);
    }
    this.texts.push(text);
  }

  at(number: number): string {
    const text = this.texts[number];
    if (text === undefined) throw damaged(`its text number ${number} is missing`);
    return text;
  }
}

/** A spreadsheet shows 15 digits. Those past them are the noise of its arithmetic. */
export function asShown(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

export function damaged(fault: string): Error {
  return new Error(`The workbook is damaged: ${fault}.`);
}

export function locked(): Error {
  return new Error('The workbook has a password. Save it without one.');
}
