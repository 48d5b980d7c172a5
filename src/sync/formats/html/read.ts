// Reads one table of a page. Pages lay themselves out with tables, and error pages have them too,
// so each table's first rows are held until they show whether it is the one. After that its rows
// stream, and the rest of the page is still read: a second table that fits as well is a doubt.
import type { HtmlOptions } from '../../../job/sources/file';
import { counted, listed } from '../../../support/words';
import {
  parseInPieces,
  type Contents,
  type OnEntry,
  type PushParser,
  type Reading,
} from '../contents';
import { markRemover } from '../footnote-marks';
import { countFilled, type Cells, type GridRow } from '../grid/cells';
import { readGrid } from '../grid/grid';
import { namedColumns } from '../grid/header';
import { asHeaders } from '../grid/labels';
import type { Text } from '../text';
import { tableParser, type Page } from './page';
import type { HtmlTable } from './table';

const STYLE = { unit: 'row', delimiter: '\t', ragged: true, addressed: true };
/** A table is judged by so many rows, or by so many characters. */
const JUDGED_BY = { rows: 20, size: 1_000_000 };
const TROUBLE =
  /\b(errors?|exception|not found|forbidden|denied|unauthori[sz]ed|unavailable|bad (gateway|request)|timed? ?out|too many|blocked|expired|maintenance|(sign|log)[ -]?(in|on))\b|오류|에러|로그인|점검/i;

export function readHtml(text: Text, options: HtmlOptions, reading: Reading): Promise<Contents> {
  const quote = reading.quote(text.start);
  if (!/^\s*</.test(text.start)) throw new Error(`The file is not HTML: ${quote}.`);
  const rows = parseInPieces<Cells>(
    text.chunks,
    (onEntry) => new OneTable(options, reading, quote, onEntry),
  );
  return readGrid(rows, options, STYLE, reading);
}

class OneTable implements PushParser {
  private readonly page: Page = { headings: '', asksForPassword: false };
  private readonly parser: PushParser;
  /** The first rows of each open table. None once it has been judged. */
  private readonly held = new Map<HtmlTable, GridRow[] | undefined>();
  private chosen?: { table: HtmlTable; named: boolean; closed?: boolean };
  /** The tables that could hold data, described for a message. */
  private readonly choices: string[] = [];
  private hasRival = false;

  constructor(
    private readonly options: HtmlOptions,
    private readonly reading: Reading,
    private readonly quote: string,
    private readonly onEntry: OnEntry<Cells>,
  ) {
    this.parser = tableParser(this.page, markRemover(reading.expectedColumns), {
      row: (table, cells, line) => this.take(table, { cells, line }),
      end: (table) => this.leave(table),
    });
  }

  write(text: string): void {
    this.parser.write(text);
  }

  end(): void {
    this.parser.end();
    const { chosen, options } = this;
    const choices = `Set \`table\` to one of ${listed(this.choices)}.`;
    if (chosen ? !chosen.closed : this.held.size > 0) {
      throw new Error('The HTML ends within a table, so it seems cut off.');
    }
    if (this.hasRival) throw new Error(`The page has several tables. ${choices}`);
    if (chosen?.table.hiddenRows) {
      this.reading.log.warn(
        `The page hides ${counted(chosen.table.hiddenRows, 'row')} of the table, so the job doesn't get them.`,
      );
    }
    if (chosen) return this.refuseErrorPage();
    const sought = this.reading.expectedColumns.length > 0 ? "with the job's columns" : 'of rows';
    const which = options.table === undefined ? sought : JSON.stringify(options.table);
    const fix = this.choices.length > 0 ? ` If it is the right page: ${choices}` : '';
    throw new Error(`The web page has no table ${which}. It says ${this.quote}.${fix}`);
  }

  private take(table: HtmlTable, row: GridRow): void {
    if (table === this.chosen?.table) return this.give(row);
    if (!this.held.has(table)) this.held.set(table, []);
    const rows = this.held.get(table);
    if (!rows) return;
    rows.push(row);
    const size = rows.reduce((sum, { cells }) => sum + cells.join('').length, 0);
    if (rows.length >= JUDGED_BY.rows || size > JUDGED_BY.size) this.judge(table, rows);
  }

  private leave(table: HtmlTable): void {
    const rows = this.held.get(table);
    if (rows) this.judge(table, rows);
    this.held.delete(table);
    if (table === this.chosen?.table) this.chosen.closed = true;
  }

  private judge(table: HtmlTable, rows: GridRow[]): void {
    this.held.set(table, undefined);
    const { table: asked, header, headerRows } = this.options;
    const expected = header ? [] : this.reading.expectedColumns;
    const named =
      Math.max(...namedColumns(asHeaders(rows, headerRows), expected)) * 2 > expected.length;
    const full = rows.filter(({ cells }) => countFilled(cells) > 1);
    const holdsData = named || (full.length > 1 && !table.isLayout);
    if (holdsData && this.choices.length < 100) {
      const start = this.reading.quote((full[0] ?? rows[0])?.cells.join(', ').slice(0, 60) ?? '');
      this.choices.push(`${table.position} (${start})`);
    }
    const fits =
      asked === undefined
        ? named || (holdsData && expected.length === 0)
        : asked === table.position || asked === table.id;
    // A table within the chosen one is a part of its cell.
    this.hasRival ||= fits && this.chosen?.closed === true;
    if (!fits || this.chosen) return;
    this.chosen = { table, named };
    table.isRead = true;
    this.refuseErrorPage();
    for (const row of rows) this.give(row);
  }

  /** The job's own columns vouch for a table, and so does a real header where `table` points. */
  private refuseErrorPage(): void {
    const { chosen, page, options } = this;
    if (chosen?.named || (options.table !== undefined && chosen?.table.hasHeader)) return;
    if (!page.asksForPassword && !TROUBLE.test(page.headings)) return;
    const what = page.asksForPassword ? 'A login page' : 'An error page';
    const fix = chosen?.table.hasHeader
      ? ` If it is the right page, set \`table\` to ${chosen.table.position}.`
      : '';
    throw new Error(`${what} seems to have come in place of the table: ${this.quote}.${fix}`);
  }

  private give({ cells, line }: GridRow): void {
    if (line > (this.options.skip ?? 0)) this.onEntry(cells, line);
  }
}
