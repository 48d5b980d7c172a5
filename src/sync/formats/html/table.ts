// Lays out one table as a browser does. Cells, rows and sections are ended by the tags that start
// the next ones, since real pages leave out end tags, or close them out of order.
import { LONGEST_ROW, MOST_COLUMNS, ROW_LIMIT_IN_WORDS } from '../../../data/limits';
import {
  addRun,
  NestedSetting,
  type JoinRuns,
  type Setting,
  type TextRun,
} from '../footnote-marks';
import { RowSpans } from '../grid/row-spans';
import type { Attributes } from './styles';

/** As the HTML standard caps them. */
const MOST_SPANNED = { columns: 1000, rows: 65_534 };
/** A `<tfoot>` is shown last wherever it stands. One that is longer than this stays where it is. */
const LONGEST_FOOT = { rows: 100, size: 1_000_000 };

export interface HtmlTable {
  /** Among all of the page's, from 1. */
  position: number;
  id?: string;
  /** It holds another table, or a form's fields. */
  isLayout: boolean;
  /** Its first row of two cells or more is all `<th>`. */
  hasHeader?: boolean;
  /** Set by the reader. Its cells then take in the text of the tables within them. */
  isRead?: boolean;
  hiddenRows: number;
}

/** `removed`: it takes up no room. `blank`: it keeps its place, but shows no text. */
export type Showing = 'shown' | 'blank' | 'removed';

interface Cell {
  runs: TextRun[];
  columns: number;
  rows: number;
  showing: Showing;
  /** The depth of the element within it from which on text is hidden. */
  hiddenFrom: number;
  setting: NestedSetting;
}

interface Row {
  cells: string[];
  showing: Showing;
  allHeaders: boolean;
  /** Characters so far. */
  size: number;
}

const within = (outer: Showing, own: Showing): Showing =>
  outer === 'shown' || own === 'removed' ? own : outer;

const collapsed = (text: string): string =>
  / {2}|\n/.test(text) ? text.replace(/ {2,}/g, ' ').replace(/ ?\n[ \n]*/g, '\n') : text;

export class OpenTable {
  /** No cell reaches past the end of its section. */
  private spans = new RowSpans();
  private section: Showing = 'shown';
  private foot?: { rows: string[][]; size: number; isOpen: boolean };
  private row?: Row;
  private cell?: Cell;
  /** Rows that spans count, which includes those with no cell. */
  private laidOut = 0;
  private given = 0;

  constructor(
    readonly table: HtmlTable,
    private readonly joinRuns: JoinRuns,
    private readonly onRow: (cells: string[], number: number) => void,
  ) {}

  /** With no name, for the rows that stand outside any. */
  startSection(name = '', showing: Showing = 'shown'): void {
    this.endRow();
    this.spans = new RowSpans();
    this.section = showing;
    if (this.foot) this.foot.isOpen = false;
    else if (name === 'tfoot' && showing !== 'removed')
      this.foot = { rows: [], size: 0, isOpen: true };
  }

  startRow(showing: Showing): Row {
    this.endRow();
    this.row = { cells: [], showing: within(this.section, showing), allHeaders: true, size: 0 };
    return this.row;
  }

  startCell(name: string, { colspan = '', rowspan = '' }: Attributes, showing: Showing): void {
    this.endCell();
    const row = this.row ?? this.startRow('shown');
    row.allHeaders &&= name === 'th';
    const count = (text: string, most: number): number =>
      text === '' ? 1 : Math.min(Math.max(parseInt(text, 10) || 1, 1), most);
    this.cell = {
      runs: [],
      columns: count(colspan, MOST_SPANNED.columns),
      rows: rowspan && parseInt(rowspan, 10) === 0 ? Infinity : count(rowspan, MOST_SPANNED.rows),
      showing: within(row.showing, showing),
      hiddenFrom: Infinity,
      setting: new NestedSetting(),
    };
  }

  /** For any other element. */
  enter(depth: number, showing: Showing, setting: Setting): void {
    const { cell } = this;
    if (cell && showing !== 'shown') cell.hiddenFrom = Math.min(cell.hiddenFrom, depth);
    cell?.setting.enter(depth, setting);
  }

  leave(depth: number): void {
    const { cell } = this;
    if (cell?.hiddenFrom === depth) cell.hiddenFrom = Infinity;
    cell?.setting.leave(depth);
  }

  get showsText(): boolean {
    return !this.cell || (this.cell.showing === 'shown' && this.cell.hiddenFrom === Infinity);
  }

  get setting(): Setting {
    return this.cell?.setting.current ?? 'plain';
  }

  addText(text: string, setting: Setting): void {
    const { cell, row } = this;
    if (!cell || !row) return;
    addRun(cell.runs, text, setting);
    if ((row.size += text.length) <= LONGEST_ROW) return;
    throw new Error(`Row ${this.given + 1} of the table is longer than ${ROW_LIMIT_IN_WORDS}.`);
  }

  endCell(): void {
    const { cell, row, spans } = this;
    this.cell = undefined;
    if (!cell || !row || cell.showing === 'removed') return;
    const [{ cells }, number] = [row, this.laidOut + 1];
    while (spans.covers(cells.length, number)) cells.push('');
    const text = collapsed(this.joinRuns(cell.runs).trim());
    // As in a sheet, a cell that spans columns has its value in the first.
    for (let step = 0; step < cell.columns; step++) {
      const [value, lastRow] = [step === 0 ? text : '', number + cell.rows - 1];
      if (cell.rows > 1 && !spans.covers(cells.length, lastRow)) {
        spans.add(cells.length, lastRow, value);
      }
      cells.push(value);
    }
    if (cells.length <= MOST_COLUMNS) return;
    const limit = MOST_COLUMNS.toLocaleString('en-US');
    throw new Error(
      `Row ${this.given + 1} of the table has more cells than the limit of ${limit}.`,
    );
  }

  endRow(): void {
    this.endCell();
    const { row, table, foot } = this;
    this.row = undefined;
    if (!row) return;
    if (row.showing !== 'removed') this.laidOut++;
    if (row.showing !== 'shown') table.hiddenRows++;
    const { cells } = row;
    if (row.showing !== 'shown' || cells.length === 0) return;
    this.spans.fill(cells, this.laidOut);
    if (cells.filter(Boolean).length > 1) table.hasHeader ??= row.allHeaders;
    if (!foot?.isOpen) return this.onRow(cells, ++this.given);
    foot.size += row.size;
    if (foot.rows.push(cells) > LONGEST_FOOT.rows || foot.size > LONGEST_FOOT.size) this.giveFoot();
  }

  end(): void {
    this.endRow();
    this.giveFoot();
  }

  private giveFoot(): void {
    for (const cells of this.foot?.rows.splice(0) ?? []) this.onRow(cells, ++this.given);
    if (this.foot) this.foot.isOpen = false;
  }
}
