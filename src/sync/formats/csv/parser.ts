import { Unreadable, type OnEntry, type PushParser } from '../contents';
import type { CutLine, Sieve } from '../sieve';
import { LONGEST_ROW, MOST_COLUMNS, ROW_LIMIT_IN_WORDS } from '../../../data/limits';

export interface CsvSyntax {
  delimiter: string;
  /** False: no character quotes. */
  quote: string | false;
  /** Lines to pass over unparsed. */
  skip: number;
  /** Trusts a quoted cell even when its lines look like rows. */
  multiline: boolean;
}

const NEEDS_MORE = -1;
const EQUALS_SIGN = 61;
const LEAST_SHARE_OF_ROWS = 0.8;

/**
 * Splits text whose lines end in `\n` into cells. A record with broken quoting is given as
 * `Unreadable` and costs its first line only: reading goes on with the next.
 */
export class CsvParser implements PushParser {
  private pending = '';
  private line = 1;
  /** Of the last row: an array made to measure is much less work for the garbage collector. */
  private width = 0;
  /** An unfinished record is parsed again only once it has doubled, which keeps time linear. */
  private retryAtLength = 0;

  constructor(
    private readonly syntax: CsvSyntax,
    private readonly onEntry: OnEntry<string[]>,
    private readonly sieve?: Sieve,
  ) {}

  write(text: string): void {
    this.pending += text;
    if (this.pending.length < Math.min(this.retryAtLength, LONGEST_ROW)) return;
    this.parse(false);
    this.retryAtLength = this.pending.length * 2;
    if (this.pending.length <= LONGEST_ROW) return;
    const hint = this.pending.includes('\n') ? ' A quote that opens there may never close.' : '';
    throw new Error(`The row at line ${this.line} is longer than ${ROW_LIMIT_IN_WORDS}.${hint}`);
  }

  end(): void {
    if (this.pending !== '' && !this.pending.endsWith('\n')) this.pending += '\n';
    this.parse(true);
  }

  private parse(isLast: boolean): void {
    const { pending: text, sieve } = this;
    const { delimiter, quote, skip } = this.syntax;
    let start = 0;
    let nextQuote = quote ? -1 : Infinity;
    let nextDelimiter = -1;
    const lastEnd = text.lastIndexOf('\n');
    for (let end; (end = text.indexOf('\n', start)) >= 0;) {
      const line = sieve && text.slice(start, end);
      // The last line is always cut, so that each stretch of text gives an entry.
      const mayBeKnown = end < lastEnd && this.width === sieve?.width;
      if (this.line <= skip || (mayBeKnown && sieve.holdsBack(line!, this.line))) {
        this.line++;
        start = end + 1;
        continue;
      }
      if (nextQuote < start) nextQuote = indexOrInfinity(text, quote as string, start);
      if (nextQuote < end) {
        end = this.parseQuoted(text, start, end, isLast, line);
        if (end === NEEDS_MORE) break;
      } else {
        const cells = new Array<string>(this.width);
        let count = 0;
        if (nextDelimiter < start) nextDelimiter = indexOrInfinity(text, delimiter, start);
        while (nextDelimiter < end) {
          cells[count++] = text.slice(start, nextDelimiter);
          if (count >= MOST_COLUMNS) throw this.tooWide();
          start = nextDelimiter + delimiter.length;
          nextDelimiter = indexOrInfinity(text, delimiter, start);
        }
        cells[count++] = text.slice(start, end);
        if (count !== this.width) cells.length = this.width = count;
        if (line) (cells as CutLine).line = line;
        this.onEntry(cells, this.line++);
      }
      start = end + 1;
    }
    this.pending = text.slice(start);
  }

  /** Reads the record at `start`, and returns where its last line ends. */
  private parseQuoted(
    text: string,
    start: number,
    firstEnd: number,
    isLast: boolean,
    firstLine?: string,
  ): number {
    const { delimiter } = this.syntax;
    const quote = this.syntax.quote as string;
    const [quoteCode, delimiterCode] = [quote.charCodeAt(0), delimiter.charCodeAt(0)];
    const endsCell = (at: number): boolean =>
      text.charCodeAt(at) === delimiterCode &&
      (delimiter.length === 1 || text.startsWith(delimiter, at));
    const cells = new Array<string>(this.width);
    let count = 0;
    let end = firstEnd;

    for (let at = start; ; at += delimiter.length) {
      let open = this.afterSpaces(text, at);
      if (text.charCodeAt(open) === EQUALS_SIGN && this.isTextFormula(text, open, end)) open++;
      if (text.charCodeAt(open) === quoteCode) {
        let close = text.indexOf(quote, open + 1);
        let doubled = false;
        while (close >= 0 && text.charCodeAt(close + 1) === quoteCode) {
          doubled = true;
          close = text.indexOf(quote, close + 2);
        }
        if (close > end) end = text.indexOf('\n', close);
        const unclosed = close < 0 || end < 0;
        if (unclosed && !isLast) return NEEDS_MORE;
        at = this.afterSpaces(text, close + 1);
        if (unclosed || (at !== end && !endsCell(at))) {
          const fault =
            unclosed || end > firstEnd ? 'is not closed' : 'goes on after its closing quote';
          this.refuse(text.slice(start, firstEnd), `cell ${count + 1} ${fault}`);
          return firstEnd;
        }
        const cell = text.slice(open + 1, close);
        cells[count++] = doubled ? withoutFormula(cell.replaceAll(quote + quote, quote)) : cell;
      } else {
        const from = at;
        while (at < end && !endsCell(at)) at++;
        cells[count++] = text.slice(from, at);
      }
      if (count > MOST_COLUMNS) throw this.tooWide();
      if (at === end) break;
    }
    if (count !== this.width) cells.length = this.width = count;

    const lines = end === firstEnd ? undefined : text.slice(start, end).split('\n');
    if (lines && !this.syntax.multiline && this.swallowsRows(lines, cells)) {
      const reason = `Broken quoting: a quoted cell runs on to line ${this.line + lines.length - 1}, over lines that look like rows. If it really is one cell, set \`multiline: true\`.`;
      // Each counts, or a thousand lost rows would pass for one.
      lines.forEach(
        (line, at) => line && this.onEntry(new Unreadable(reason, line), this.line + at),
      );
    } else {
      if (firstLine && !lines) (cells as CutLine).line = firstLine;
      this.onEntry(cells, this.line);
    }
    this.line += lines?.length ?? 1;
    return end;
  }

  /** Exports write `="0050"` so that a spreadsheet keeps the zeros. `="a"&B2` stays as it is. */
  private isTextFormula(text: string, at: number, lineEnd: number): boolean {
    if (this.syntax.quote !== '"' || text[at + 1] !== '"') return false;
    const after = text.indexOf('"', at + 2) + 1;
    return (
      after === lineEnd ||
      (after > 0 && after < lineEnd && text.startsWith(this.syntax.delimiter, after))
    );
  }

  private refuse(line: string, fault: string): void {
    const reason = `Broken quoting: ${fault}. A quote inside a quoted cell must be doubled; if the file never quotes cells, set \`quote: false\`.`;
    this.onEntry(new Unreadable(reason, line), this.line++);
  }

  /** Two stray quotes in one column make a valid record of all the rows between them. */
  private swallowsRows(lines: string[], cells: string[]): boolean {
    const { delimiter } = this.syntax;
    // Prose has a space after its commas, but so has a file that is written as `a, "b"`.
    const spaced = lines[0]!.includes(`${delimiter} ${this.syntax.quote}`);
    const widthOf = (line: string): number =>
      line.split(delimiter).filter((cell, index) => spaced || index === 0 || !cell.startsWith(' '))
        .length;
    const filled = lines.filter((line) => line !== '');
    const rows = filled.filter((line) => widthOf(line) >= cells.length);
    return cells.length > 1 && rows.length >= LEAST_SHARE_OF_ROWS * filled.length;
  }

  private afterSpaces(text: string, from: number): number {
    let at = from;
    while (text.charCodeAt(at) === 32 && !this.syntax.delimiter.startsWith(' ')) at++;
    return at;
  }

  private tooWide(): Error {
    const limit = MOST_COLUMNS.toLocaleString('en-US');
    return new Error(`Line ${this.line} has more cells than the limit of ${limit}.`);
  }
}

/** The same formula, where it was quoted as a whole. */
function withoutFormula(cell: string): string {
  return /^="[^"]*"$/.test(cell) ? cell.slice(2, -1) : cell;
}

function indexOrInfinity(text: string, sought: string, from: number): number {
  const index = text.indexOf(sought, from);
  return index < 0 ? Infinity : index;
}
