// The cells of a binary sheet may come in any order, so they are first listed by their row.
import { CellError } from '../../../../data/columns/value';
import { MOST_COLUMNS } from '../../../../data/limits';
import type { Piece } from '../../contents';
import type { Cells } from '../../grid/cells';
import type { NumberStyle } from '../number-format';
import { asShown, damaged, Merges, UNCALCULATED } from '../workbook';
import type { SharedStrings, Sheet } from '../workbook';
import { eachRecord, Fields, RECORD, type TextStyle } from './records';

/** What the sheets of a workbook share. */
export interface Globals {
  stream: Buffer;
  text: TextStyle;
  strings: SharedStrings;
  styles: (NumberStyle | undefined)[];
}

const { FORMULA, MUL_RK, RICH_LABEL, LABEL_SST, NUMBER, LABEL, BOOL_ERR, RK } = RECORD;
const CELLS = new Set<number>([
  FORMULA,
  MUL_RK,
  RICH_LABEL,
  LABEL_SST,
  NUMBER,
  LABEL,
  BOOL_ERR,
  RK,
]);
const ERRORS: Record<number, string> = {
  0x00: '#NULL!',
  0x07: '#DIV/0!',
  0x0f: '#VALUE!',
  0x17: '#REF!',
  0x1d: '#NAME?',
  0x24: '#NUM!',
  0x2a: '#N/A',
};
/** A formula's result that is no number says its kind in its first byte. */
const RESULT = { TEXT: 0, BOOLEAN: 1, ERROR: 2, EMPTY: 3 };
const CALCULATE_ON_LOAD = 2;
const SHARED_FORMULA = 1;
const EMPTY_TEXT_TOKEN = Buffer.from([0x17, 0]);
const CELLS_IN_PIECE = 4096;

interface Index {
  /** Where each row's records are. */
  rows: (number[] | undefined)[];
  /** Where a formula's text is, by where the formula is. */
  texts: Map<number, number>;
  /** Every formula of the sheet has a placeholder for its result. */
  uncalculated: boolean;
}

export function sheetAt(start: number, globals: Globals): Pick<Sheet, 'rows' | 'merges'> {
  const { stream } = globals;
  return {
    merges() {
      const merges = new Merges();
      eachRecord(stream, start, (type, offset) => {
        if (type !== RECORD.MERGE_CELLS) return;
        const fields = new Fields(stream, offset);
        for (let count = fields.integer(2); count > 0; count--) {
          const range = fields.bytes(8);
          merges.add(range.readUInt16LE(4), range.readUInt16LE(0) + 1, range.readUInt16LE(2) + 1);
        }
      });
      return merges;
    },
    *rows() {
      const index = indexOf(stream, start);
      let piece: Piece<Cells> = { entries: [], places: [], size: 0 };
      for (const [row, offsets] of index.rows.entries()) {
        if (!offsets) continue;
        const cells: Cells = [];
        for (const offset of offsets) readCells(offset, cells, index, globals);
        piece.entries.push(cells);
        piece.places.push(row + 1);
        if ((piece.size += cells.length) < CELLS_IN_PIECE) continue;
        yield piece;
        piece = { entries: [], places: [], size: 0 };
      }
      yield piece;
    },
  };
}

function indexOf(stream: Buffer, start: number): Index {
  const index: Index = { rows: [], texts: new Map(), uncalculated: true };
  let lastFormula = 0;
  eachRecord(stream, start, (type, offset) => {
    if (type === RECORD.STRING) index.texts.set(lastFormula, offset);
    if (!CELLS.has(type)) return;
    const fields = new Fields(stream, offset);
    (index.rows[fields.integer(2)] ??= []).push(offset);
    if (type !== FORMULA) return;
    lastFormula = offset;
    index.uncalculated &&= hasPlaceholder(fields);
  });
  return index;
}

/**
 * A program that can't work formulas out saves 0 and asks for a calculation, or saves empty text.
 * Empty text is believed of a formula that has `""` in it, or that stands in another record.
 */
function hasPlaceholder(formula: Fields): boolean {
  const result = formula.bytes(12).subarray(4);
  const flags = formula.bytes(8).readUInt16LE(0);
  if (isNumber(result)) return result.readDoubleLE() === 0 && (flags & CALCULATE_ON_LOAD) !== 0;
  const tokens = formula.bytes(formula.left);
  return (
    result[0] === RESULT.EMPTY && tokens[0] !== SHARED_FORMULA && !tokens.includes(EMPTY_TEXT_TOKEN)
  );
}

const isNumber = (result: Buffer): boolean => result.readUInt16LE(6) !== 0xffff;

function readCells(offset: number, cells: Cells, index: Index, globals: Globals): void {
  const fields = new Fields(globals.stream, offset);
  const row = fields.integer(2) + 1;
  let column = fields.integer(2);
  // A run of numbers has six bytes for each, and ends in its last column's number.
  do {
    if (column >= MOST_COLUMNS) throw damaged(`a cell of row ${row} is off the sheet`);
    const style = globals.styles[fields.integer(2)];
    const value =
      fields.type === FORMULA ? resultOf(fields, offset, index, globals) : valueOf(fields, globals);
    if (typeof value !== 'number') cells[column] = value;
    else if (!Number.isFinite(value)) cells[column] = new CellError('#NUM!');
    else cells[column] = style?.(value) ?? asShown(value);
    column++;
  } while (fields.type === MUL_RK && fields.left >= 6);
}

function valueOf(fields: Fields, { strings, text }: Globals): unknown {
  switch (fields.type) {
    case LABEL_SST:
      return strings.at(fields.integer(4));
    case NUMBER:
      return fields.bytes(8).readDoubleLE();
    case RK:
    case MUL_RK:
      return packedNumber(fields.integer(4));
    case BOOL_ERR: {
      const value = fields.integer(1);
      return fields.integer(1) === 0 ? value !== 0 : errorOf(value);
    }
    default:
      return fields.text(text);
  }
}

function resultOf(fields: Fields, offset: number, index: Index, globals: Globals): unknown {
  if (index.uncalculated) return UNCALCULATED;
  const result = fields.bytes(8);
  if (isNumber(result)) return result.readDoubleLE();
  if (result[0] === RESULT.BOOLEAN) return result[2] !== 0;
  if (result[0] === RESULT.ERROR) return errorOf(result[2]!);
  if (result[0] === RESULT.EMPTY) return '';
  const place = index.texts.get(offset);
  return place === undefined ? UNCALCULATED : new Fields(globals.stream, place).text(globals.text);
}

const errorOf = (code: number): CellError => new CellError(ERRORS[code] ?? `#ERROR(${code})`);

const double = new DataView(new ArrayBuffer(8));

/** Thirty bits: a whole number, or the first of a double. The last bit divides it by 100. */
function packedNumber(bits: number): number {
  double.setInt32(0, bits & ~3);
  const value = bits & 2 ? bits >> 2 : double.getFloat64(0);
  return bits & 1 ? value / 100 : value;
}
