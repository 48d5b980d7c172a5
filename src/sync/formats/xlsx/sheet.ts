import { CellError } from '../../../data/columns/value';
import type { Piece } from '../contents';
import { exactDecimal } from '../../../data/columns/exact-number';
import { isFilled, type Cells, type GridRow } from '../grid/cells';
import { RowSpans } from '../grid/row-spans';
import { LONGEST_ROW, MOST_COLUMNS } from '../../../data/limits';
import { plainLineEnds } from '../text';
import type { Attributes, XmlHandlers } from '../xml-parser';
import type { Zip } from '../zip';
import { columnOf, readMerges } from './merges';
import { streamPart, unescaped } from './part';
import type { Sheet, Workbook } from './workbook';

export const UNCALCULATED = new CellError('#UNCALCULATED');

/** Gives each row after the first `skip`. */
export async function* readSheet(
  zip: Zip,
  { part }: Sheet,
  workbook: Workbook,
  skip: number,
): AsyncGenerator<Piece<Cells>> {
  const merges = await readMerges(zip, part);
  const spans = new RowSpans();
  /** Of the texts in the rows, which mostly stand elsewhere in the workbook. */
  let size = 0;
  const pieces = streamPart<Cells>(zip, part, (onEntry) =>
    sheetRows(workbook, (cells, row) => {
      if (!cells.some(isFilled)) return;
      for (const { column, lastRow } of merges.get(row) ?? []) {
        spans.add(column, lastRow, cells[column]);
      }
      spans.fill(cells, row);
      for (const cell of cells) size += typeof cell === 'string' ? cell.length : 4;
      if (row > skip) onEntry(cells, row);
    }),
  );
  for await (const piece of pieces) {
    yield { ...piece, size: Math.max(size, piece.size) };
    size = 0;
  }
}

/** About `count` rows that aren't empty, with merged cells left as they are. */
export async function firstRowsOf(
  zip: Zip,
  { part }: Sheet,
  workbook: Workbook,
  count: number,
): Promise<GridRow[]> {
  const rows: GridRow[] = [];
  let size = 0;
  for await (const piece of streamPart<Cells>(zip, part, (onEntry) =>
    sheetRows(workbook, onEntry),
  )) {
    piece.entries.forEach((cells, at) =>
      rows.push({ cells: cells as Cells, line: piece.places[at]! }),
    );
    if (rows.length >= count || (size += piece.size) > LONGEST_ROW) break;
  }
  return rows.filter(({ cells }) => cells.some(isFilled));
}

/** Rows and cells that are empty may be absent from the XML. */
function sheetRows(workbook: Workbook, onRow: (cells: Cells, row: number) => void): XmlHandlers {
  let cells: Cells = [];
  let [row, column] = [0, -1];
  let cell: Attributes = {};
  /** A cell's `<v>`, and the text of its `<is>`. Some programs write both. */
  let [value, inline] = ['', ''];
  let [within, inReadingAid, hasFormula] = ['', false, false];
  return {
    open(name, attributes) {
      if (name === 'c') {
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        if (!(column >= 0 && column < MOST_COLUMNS))
          throw damaged(`a cell of row ${row} is off the sheet`);
        [cell, value, inline, hasFormula] = [attributes, '', '', false];
      } else if (name === 'row') {
        [row, column, cells] = [Number(attributes.r ?? row + 1), -1, []];
        if (!Number.isInteger(row)) throw damaged('a row has no number');
      }
      hasFormula ||= name === 'f';
      inReadingAid ||= name === 'rPh';
      within = name;
    },
    text(text) {
      if (within === 'v') value += text;
      else if (within === 't' && !inReadingAid) inline += text;
    },
    close(name) {
      within = '';
      inReadingAid &&= name !== 'rPh';
      if (name === 'row') onRow(cells, row);
      if (name !== 'c') return;
      const content = cell.t === 'inlineStr' ? inline || value : value || inline;
      if (hasFormula && isPlaceholder(content, cell, workbook)) cells[column] = UNCALCULATED;
      else if (content !== '') cells[column] = valueOf(content, cell, workbook);
    },
  };
}

/** A program that can't work formulas out saves no result, or saves 0 and asks for a calculation. */
function isPlaceholder(result: string, { t: type }: Attributes, workbook: Workbook): boolean {
  if (workbook.awaitsCalculation) return result === '' || result === '0';
  return result === '' && type !== 'str';
}

function valueOf(content: string, { t: type, s: style }: Attributes, workbook: Workbook): unknown {
  switch (type) {
    case 's': {
      const text = workbook.sharedStrings[Number(content)];
      if (text === undefined) throw damaged(`its text number ${content} is missing`);
      return plainLineEnds(text);
    }
    case 'str':
    case 'inlineStr':
      return plainLineEnds(unescaped(content));
    case 'b':
      return content === '1' || content === 'true';
    case 'e':
      return new CellError(content);
    case 'd':
      return content.replace(/(T00:00:00(\.0+)?)?Z?$/, '');
    default: {
      const value = Number(content);
      if (!Number.isFinite(value)) return new CellError(content);
      // Not every program that writes workbooks rounds long ids as Excel does.
      if (!Number.isSafeInteger(value) && /^-?\d+$/.test(content)) return exactDecimal(content);
      return workbook.styles[Number(style ?? 0)]?.(value) ?? asShown(value, content);
    }
  }
}

/** A spreadsheet shows 15 digits. Those past them are the noise of its arithmetic. */
function asShown(value: number, content: string): number {
  return content.length > 15 && !Number.isInteger(value) ? Number(value.toPrecision(15)) : value;
}

function damaged(fault: string): Error {
  return new Error(`The workbook is damaged: ${fault}.`);
}
