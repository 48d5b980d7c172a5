// Rows and cells that are alike are written once, with a count. That includes the million empty rows
// under a table, so only those with a value are made.
import { exactDecimal } from '../../../../data/columns/exact-number';
import { CellError } from '../../../../data/columns/value';
import { LONGEST_ROW, MOST_COLUMNS, MOST_REPEATED_CELLS } from '../../../../data/limits';
import { ROW_LIMIT_IN_WORDS } from '../../../../data/limits';
import { DAY } from '../../../../job/duration';
import type { Piece } from '../../contents';
import {
  addRun,
  NestedSetting,
  type JoinRuns,
  type Setting,
  type TextRun,
} from '../../footnote-marks';
import type { Cells } from '../../grid/cells';
import type { Attributes, XmlHandlers } from '../../xml-parser';
import { clock } from '../number-format';
import { asShown, damaged, Merges, UNCALCULATED, type Sheet } from '../workbook';
import { streamXml } from '../xml-part';

const ERROR = /^(#[A-Z][A-Z/0]*[!?]?|Err:\d+)$/;
const DURATION = /^(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/;
/** Shown by a format such as 00000 or 000-0000. */
const PADDED = /^0[\d -]*\d$|^\d+(-\d+)+$/;
/** What a cell's paragraphs may hold. Anything else in a cell is a comment or a drawing. */
const SPACES: Record<string, string> = { s: ' ', tab: '\t', 'line-break': '\n' };
const CELLS_IN_PIECE = 4096;

interface Rows {
  cells: Cells;
  count: number;
}

export function sheetIn(
  bytes: () => AsyncIterable<Buffer>,
  settings: Map<string, Setting>,
  joinRuns: JoinRuns,
): Pick<Sheet, 'rows' | 'merges'> {
  let merges = new Merges();
  return {
    merges: () => (merges = new Merges()),
    async *rows() {
      const parsed = streamXml<Rows>(bytes(), 'A sheet', (onEntry) =>
        sheetRows(new CellText(settings, joinRuns), merges, onEntry),
      );
      for await (const { entries, places, size } of parsed) {
        let piece: Piece<Cells> = { entries: [], places: [], size };
        for (const [at, { cells, count }] of (entries as Rows[]).entries()) {
          for (let copy = 0; copy < count; copy++) {
            piece.entries.push(count > 1 ? cells.slice() : cells);
            piece.places.push(places[at]! + copy);
            if (piece.entries.length * cells.length < CELLS_IN_PIECE) continue;
            yield piece;
            piece = { entries: [], places: [], size: 0 };
          }
        }
        yield piece;
      }
    },
  };
}

function countOf(text: string | undefined): number {
  const count = text === undefined ? 1 : Number(text);
  if (Number.isSafeInteger(count) && count >= 0) return count;
  throw damaged('a count of rows, cells or spaces is no number');
}

function sheetRows(
  text: CellText,
  merges: Merges,
  onRows: (rows: Rows, first: number) => void,
): XmlHandlers {
  let rows: Rows = { cells: [], count: 1 };
  let cell: Attributes = {};
  let [row, column, repeated] = [1, 0, 0];
  /** How many elements are open, from the cell inwards. */
  let depth = 0;

  const endCell = (isCovered: boolean): void => {
    const count = countOf(cell['table:number-columns-repeated']);
    const shown = text.take();
    // What a merged cell covers is not shown.
    const value = isCovered ? undefined : valueOf(cell, shown);
    if (value !== undefined) {
      if (column + count > MOST_COLUMNS) throw damaged(`a cell of row ${row} is off the sheet`);
      if ((repeated += count * rows.count - 1) > MOST_REPEATED_CELLS) {
        const limit = MOST_REPEATED_CELLS.toLocaleString('en-US');
        throw new Error(`The sheet repeats more cells than the limit of ${limit}.`);
      }
      for (let copy = 0; copy < count; copy++) rows.cells[column + copy] = value;
      merges.add(column, row, row + countOf(cell['table:number-rows-spanned']) - 1);
    }
    column += count;
  };
  return {
    open(name, attributes) {
      if (depth > 0) text.open(name, attributes, depth++);
      else if (name === 'table-cell' || name === 'covered-table-cell') {
        cell = attributes;
        depth = 1;
      } else if (name === 'table-row') {
        rows = { cells: [], count: countOf(attributes['table:number-rows-repeated']) };
        column = 0;
      }
    },
    text: (content) => depth > 1 && text.add(content),
    close(name) {
      if (depth > 0) {
        if (--depth === 0) endCell(name !== 'table-cell');
        else text.close(depth);
      } else if (name === 'table-row') {
        if (rows.cells.length > 0) onRows(rows, row);
        row += rows.count;
        text.endRow();
      }
    },
  };
}

/** Collects what a cell shows. */
class CellText {
  private runs?: TextRun[];
  private readonly setting = new NestedSetting();
  /** The depth from which on text is not the cell's own. */
  private foreignFrom = Infinity;
  private spacesInRow = 0;

  constructor(
    private readonly settings: Map<string, Setting>,
    private readonly joinRuns: JoinRuns,
  ) {}

  open(name: string, attributes: Attributes, depth: number): void {
    if (this.foreignFrom < depth) return;
    if (depth === 1 && (name === 'p' || name === 'h')) {
      if (this.runs) this.add('\n');
      this.runs ??= [];
    } else if (depth === 1 || name === 'annotation' || name === 'ruby-text') {
      this.foreignFrom = depth;
    } else if (Object.hasOwn(SPACES, name)) {
      const count = countOf(attributes['text:c']);
      if ((this.spacesInRow += count) > LONGEST_ROW) {
        throw new Error(`A sheet in the workbook passes ${ROW_LIMIT_IN_WORDS}.`);
      }
      this.add(SPACES[name]!.repeat(count));
    } else this.setting.enter(depth, this.settings.get(attributes['text:style-name']!) ?? 'plain');
  }

  add(text: string): void {
    if (this.runs && this.foreignFrom === Infinity) {
      addRun(this.runs, text, this.setting.current);
    }
  }

  close(depth: number): void {
    this.setting.leave(depth);
    if (depth === this.foreignFrom) this.foreignFrom = Infinity;
  }

  /** Undefined for a cell with no paragraph. */
  take(): string | undefined {
    const { runs } = this;
    this.runs = undefined;
    return runs && this.joinRuns(runs);
  }

  endRow(): void {
    this.spacesInRow = 0;
  }
}

function valueOf(cell: Attributes, shown: string | undefined): unknown {
  const type = cell['office:value-type'];
  const hasFormula = cell['table:formula'] !== undefined;
  const isError = type === 'error' || cell['calcext:value-type'] === 'error';
  if (isError || (hasFormula && ERROR.test(shown ?? ''))) return new CellError(shown ?? '#N/A');
  // A program that can't work formulas out shows nothing for them.
  const isPlaceholder = type === undefined || (type === 'float' && !Number(cell['office:value']));
  if (hasFormula && shown === undefined && isPlaceholder) return UNCALCULATED;
  switch (type) {
    case 'float':
    case 'percentage':
    case 'currency':
      return numberOf(cell['office:value'] ?? '', shown ?? '');
    case 'date':
      return cell['office:date-value']?.replace(/T00:00:00(\.0+)?$/, '') ?? shown;
    case 'time':
      return timeOf(cell['office:time-value'] ?? '') ?? shown;
    case 'boolean':
      return /^(true|1)$/i.test(cell['office:boolean-value'] ?? '');
    default:
      return cell['office:string-value'] || shown || undefined;
  }
}

function numberOf(stored: string, shown: string): unknown {
  const value = Number(stored);
  if (stored === '' || !Number.isFinite(value)) return new CellError(shown || stored);
  if (PADDED.test(shown) && Number(shown.replace(/\D/g, '')) === value) return shown;
  if (stored.length <= 15) return value;
  return /^-?\d+$/.test(stored) ? exactDecimal(stored) : asShown(value);
}

function timeOf(duration: string): string | undefined {
  const [, sign, days = 0, hours = 0, minutes = 0, seconds = 0] = DURATION.exec(duration) ?? [];
  if (sign === undefined) return undefined;
  const total = ((+days * 24 + +hours) * 60 + +minutes) * 60 + +seconds;
  return clock(((sign ? -total : total) * 1000) / DAY);
}
