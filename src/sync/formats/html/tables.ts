// Streams the rows of every table in a page. Cells and rows are ended by the tags that start the
// next ones, since real pages leave out end tags, or close them out of order.
import { Parser } from 'htmlparser2';
import type { PushParser } from '../contents';
import { RowSpans } from '../grid/row-spans';
import { DEEPEST_HTML, LONGEST_ROW, MOST_COLUMNS, ROW_LIMIT_IN_WORDS } from '../../../data/limits';

const UNSEEN = new Set(['script', 'style', 'template', 'select']);
const BREAKS_LINE = new Set(['br', 'p', 'div', 'li']);
const HEADINGS = new Set(['title', 'h1']);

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
}

export interface Page {
  /** Its title and main headings so far. */
  headings: string;
  asksForPassword: boolean;
}

export interface TableHandlers {
  row: (table: HtmlTable, cells: string[], number: number) => void;
  end: (table: HtmlTable) => void;
}

class OpenTable {
  private readonly spans = new RowSpans();
  private number = 0;
  private cells?: string[];
  private allHeaders = true;
  private cell?: { text: string; columns: number; rows: number };
  /** Characters in the row so far. */
  private size = 0;

  constructor(
    readonly table: HtmlTable,
    private readonly handlers: TableHandlers,
  ) {}

  startCell(name: string, { colspan, rowspan }: Record<string, string>): void {
    this.endCell();
    if (!this.cells) [this.cells, this.allHeaders, this.size] = [[], true, 0];
    this.allHeaders &&= name === 'th';
    const count = (text = ''): number => Math.min(Math.max(parseInt(text) || 1, 1), 65_534);
    this.cell = { text: '', columns: count(colspan), rows: count(rowspan) };
  }

  addText(text: string): void {
    if (!this.cell) return;
    this.cell.text += text;
    if ((this.size += text.length) <= LONGEST_ROW) return;
    throw new Error(`Row ${this.number + 1} of the table is longer than ${ROW_LIMIT_IN_WORDS}.`);
  }

  endCell(): void {
    const { cell, cells = [] } = this;
    if (!cell) return;
    const row = this.number + 1;
    while (this.spans.covers(cells.length, row)) cells.push('');
    const text = cell.text
      .replace(/ {2,}/g, ' ')
      .replace(/ ?\n[ \n]*/g, '\n')
      .trim();
    // As in a sheet, a cell that spans columns has its value in the first.
    for (let step = 0; step < Math.min(cell.columns, 1000); step++) {
      const value = step === 0 ? text : '';
      if (cell.rows > 1) this.spans.add(cells.length, row + cell.rows - 1, value);
      cells.push(value);
    }
    this.cell = undefined;
    if (cells.length <= MOST_COLUMNS) return;
    const limit = MOST_COLUMNS.toLocaleString('en-US');
    throw new Error(`Row ${row} of the table has more cells than the limit of ${limit}.`);
  }

  endRow(): void {
    this.endCell();
    const { cells, table } = this;
    if (!cells) return;
    this.cells = undefined;
    this.spans.fill(cells, ++this.number);
    if (cells.filter(Boolean).length > 1) table.hasHeader ??= this.allHeaders;
    this.handlers.row(table, cells, this.number);
  }
}

/** `page` is filled in as it goes. A table that is still open at the end gets no `end`. */
export function tableParser(page: Page, handlers: TableHandlers): PushParser {
  const open: OpenTable[] = [];
  let [count, depth, sinceMarkup] = [0, 0, 0];
  let [unseenFrom, inHeading, ended] = [Infinity, false, false];

  const parser = new Parser({
    onopentag(name, attributes) {
      sinceMarkup = 0;
      if (++depth > DEEPEST_HTML) {
        throw new Error(`The HTML is nested deeper than the limit of ${DEEPEST_HTML} levels.`);
      }
      const isHidden = name === 'span' && /display:\s*none/i.test(attributes.style ?? '');
      if (UNSEEN.has(name) || isHidden) unseenFrom = Math.min(unseenFrom, depth);
      if (depth >= unseenFrom) return;
      const current = open.at(-1);
      inHeading ||= HEADINGS.has(name);
      if (name === 'td' || name === 'th') current?.startCell(name, attributes);
      else if (name === 'tr') current?.endRow();
      else if (BREAKS_LINE.has(name)) current?.addText('\n');
      else if (name === 'table') {
        if (current) current.table.isLayout = true;
        open.push(
          new OpenTable({ position: ++count, id: attributes.id, isLayout: false }, handlers),
        );
      } else if (
        name === 'input' &&
        /^(password|text|email|submit|)$/i.test(attributes.type ?? '')
      ) {
        page.asksForPassword ||= attributes.type?.toLowerCase() === 'password';
        if (current) current.table.isLayout = true;
      }
    },
    ontext(text) {
      sinceMarkup = 0;
      if (depth >= unseenFrom) return;
      if (inHeading && page.headings.length < 1000) page.headings += `${text} `;
      const words = text.replace(/[ \t\n\r\f\xa0]+/g, ' ');
      for (const one of open) if (one === open.at(-1) || one.table.isRead) one.addText(words);
    },
    onclosetag(name) {
      const isUnseen = depth >= unseenFrom;
      if (--depth < unseenFrom) unseenFrom = Infinity;
      inHeading &&= !HEADINGS.has(name);
      const current = open.at(-1);
      if (ended || isUnseen || !current) return;
      if (name === 'td' || name === 'th') current.endCell();
      if (name === 'tr' || name === 'table') current.endRow();
      if (name !== 'table') return;
      open.pop();
      handlers.end(current.table);
    },
  });
  return {
    write(text) {
      parser.write(text);
      if ((sinceMarkup += text.length) > LONGEST_ROW) {
        throw new Error(`A tag or a comment in the HTML is longer than ${ROW_LIMIT_IN_WORDS}.`);
      }
    },
    end() {
      ended = true;
      parser.end();
    },
  };
}
