// Turns the lines under the header into rows, and finds where the table ends when no `until` says.
//
// Totals and notes are known only by standing last, so a line that could be one is held until a
// plain row follows it. If the file ends first, or a second table starts, the lines from the first
// sure one on are rejected. They are never dropped unasked: one may be a server's error message.
import type { GridOptions } from '../../../job/sources/file';
import { looseName } from '../../../data/columns/names';
import { Unreadable, type OnEntry, type Reading } from '../contents';
import type { CutLine } from '../sieve';
import { countFilled, isFilled, labelOf, lineOf, textOf, type Cells } from './cells';
import type { Layout } from './layout';
import { isPeriod, kindOf, type Profile } from './profile';
import type { Spacing } from './spacing';
import { ASIDE, FAILURE, NOTE, STATISTIC, TOTAL } from './words';

export const LONGEST_FOOTER = 100;
const LONGEST_NOTE = 10_000;
const ID = /^[a-z_-]{0,20}\d[\w.-]{0,60}$/i;
/** What an export that broke off may end with. */
const SERVER_ERROR =
  /^\W*(?!standard|sampling|margin)(\w+ ){0,2}(error|exception|warning)\b|timed? ?out/i;

/** What is known of a table from its first rows. */
export interface Table {
  header: Cells;
  profile: Profile;
  /** What its lines are called, such as `row`. */
  unit: string;
  delimiter: string;
  /** Rows here and there are labelled as totals, so the last such row is no footer. */
  hasTotalsWithin: boolean;
}

interface Line {
  entry: Cells | Unreadable;
  line: number;
  /** An empty line stands above it. */
  apart: boolean;
}

/** What stands between a line and the last row: a gap has an empty line, a title has none. */
export type Break = 'gap' | 'title' | undefined;

/** Whether a line is the header of another table. The clearer the break, the less proof it takes. */
export function startsTable(cells: Cells, after: Break, table: Table): boolean {
  const { header, profile } = table;
  if (!after && !profile.startsOddly(cells)) return false;
  const texts = cells.filter(isFilled).map(textOf);
  const [label = ''] = texts;
  if (texts.length < 2 || new Set(texts).size < texts.length || ASIDE.test(label)) return false;
  if (!after && texts.length < profile.usualFill) return false;
  if (kindOf(label) === 'word' && looseName(label) === looseName(labelOf(header))) return true;
  if (profile.agreements(cells).length > 0) return false;
  const periods = texts.filter(isPeriod).length;
  const conflicts = profile.conflicts(cells).length + (periods > 1 ? periods : 0);
  return conflicts >= (after === 'gap' ? 1 : 2);
}

/** Starts like a note, and has no figure. */
export function isNote(entry: Cells | Unreadable): boolean {
  if (!Array.isArray(entry) || !NOTE.test(labelOf(entry).slice(0, 100))) return false;
  return !entry.some((cell) => kindOf(cell) === 'figure');
}

export class Body {
  private held: Line[] = [];
  /** Set from the line on where another table starts. */
  private whyEnded?: string;
  private last: Cells | Unreadable = [];
  private lastLine = 0;

  constructor(
    private readonly table: Table & { layout: Layout; spacing: Spacing },
    private readonly until: GridOptions['until'],
    private readonly reading: Reading,
    private readonly onEntry: OnEntry<Cells>,
  ) {}

  take(entry: Cells | Unreadable, line: number): void {
    const { table, held } = this;
    this.last = entry;
    this.lastLine = line;
    const apart = table.spacing.isApart(entry, line);
    const isReadable = !(entry instanceof Unreadable);
    const isOrdinary = isReadable && this.isOrdinary(entry);
    if (isReadable && !isOrdinary) (entry as CutLine).line &&= undefined;
    if (isReadable && table.layout.isHeader(entry)) {
      this.emit(held.length);
      this.whyEnded = undefined;
    } else if (this.whyEnded !== undefined) {
      this.reject(entry, line, this.whyEnded);
    } else if (this.until === false) {
      this.give(entry, line);
    } else if (isReadable && startsTable(entry, this.breakAbove(apart), table)) {
      const title = held.at(-1)?.entry;
      const hasTitle = !apart && Array.isArray(title) && countFilled(title) === 1;
      held.push({ entry, line, apart });
      const what = `A second table, or a footer, starts at ${table.unit} ${line}`;
      this.whyEnded = this.rejectFooter(what, held.length - (hasTitle ? 2 : 1));
    } else if (
      isReadable
        ? (!isOrdinary && this.isAside(entry)) || this.continuesNote(entry)
        : held.length > 0
    ) {
      if (held.push({ entry, line, apart }) > LONGEST_FOOTER) this.emit(1);
    } else {
      if (held.length > 0) this.emit(held.length);
      this.give(entry, line);
    }
  }

  /** For lines that are known to be ordinary rows. False if what stands above the first may bear on it. */
  passesOver(firstLine: number, lastLine: number): boolean {
    const isAmongRows = this.held.length === 0 && this.whyEnded === undefined;
    if (!isAmongRows || firstLine !== this.lastLine + 1) return false;
    this.table.spacing.isApart((this.last = []), (this.lastLine = lastLine));
    return true;
  }

  end(): void {
    this.refuseFailure();
    this.rejectFooter('This looks like totals or a note under the table', this.held.length, true);
  }

  /** A server that fails after it has begun to answer can only say so in the file. */
  private refuseFailure(): void {
    const { last, table } = this;
    const isLone = Array.isArray(last) && countFilled(last) === 1 && countFilled(table.header) > 1;
    if (!isLone && Array.isArray(last) && table.layout.fits(last)) return;
    const text = lineOf(last, table.delimiter).slice(0, LONGEST_NOTE);
    if (this.until === false || !FAILURE.test(text)) return;
    throw new Error(
      `The file ends in an error at ${table.unit} ${this.lastLine}, so rows may be missing: ${this.reading.quote(text)}. If that is a note, set \`until\` to how it starts.`,
    );
  }

  /** As the numbered lines under `Notes:` do. */
  private continuesNote(cells: Cells): boolean {
    if (this.held.length === 0 || this.table.profile.resembles(cells)) return false;
    return this.held.some(({ entry }) => isNote(entry));
  }

  private breakAbove(apart: boolean): Break {
    if (this.held.length === 0) return apart ? 'gap' : undefined;
    return apart || this.held.some((line) => line.apart) ? 'gap' : 'title';
  }

  /**
   * Rejects the held lines from the first that surely is no row, or else from `latest` on. If they
   * are the file's last, and no error, they hide no row.
   */
  private rejectFooter(what: string, latest: number, areLast = false): string {
    const sure = this.held.findIndex((line) => this.startsFooter(line));
    this.emit(sure < 0 ? latest : Math.min(sure, latest));
    const [first] = this.held;
    if (!first) return '';
    const label = labelOf(first.entry as Cells);
    const isError = SERVER_ERROR.test(label);
    if (!isError) this.reading.suggest?.({ until: stemOf(label) });
    const reason = `${what}. To leave it out, set \`until\` to how it starts; if these are rows, set \`until: false\`.`;
    for (const { entry, line } of this.held.splice(0))
      this.reject(entry, line, reason, areLast && !isError && Array.isArray(entry));
    return reason;
  }

  /** Right under a row, such a line is a row, whatever the others are like. Most leave early. */
  private isOrdinary(cells: Cells): boolean {
    if (ID.test(cells[0] as string) && isFilled(cells[1])) return true;
    const first = cells.findIndex(isFilled);
    if (cells.findLastIndex(isFilled) === first || this.table.profile.startsOddly(cells))
      return false;
    const label = textOf(cells[first]);
    return label.length > LONGEST_NOTE || !ASIDE.test(label);
  }

  /** Whether a line that is not ordinary could belong to a footer. */
  private isAside(cells: Cells): boolean {
    const { profile } = this.table;
    const first = cells.findIndex(isFilled);
    const label = textOf(cells[first]);
    if (label.length > LONGEST_NOTE) return false;
    const isAlone = cells.findLastIndex(isFilled) === first;
    if (isAlone) return profile.usualFill > 1 || NOTE.test(label);
    if (!ASIDE.test(label)) return false;
    return !NOTE.test(label) || !profile.resembles(cells) || !this.table.layout.fits(cells);
  }

  private startsFooter({ entry: cells, apart }: Line): boolean {
    if (cells instanceof Unreadable) return false;
    const { profile, hasTotalsWithin } = this.table;
    const label = labelOf(cells);
    if (TOTAL.test(label)) {
      // Several full rows of that name are a category, sorted last.
      const alike = this.held.filter(
        ({ entry }) => Array.isArray(entry) && labelOf(entry) === label,
      );
      const isCategory = hasTotalsWithin || (alike.length > 1 && !profile.hasGap(cells));
      return this.until === undefined && !isCategory;
    }
    if (STATISTIC.test(label) || profile.agreements(cells).length > 0) return false;
    const isProse = NOTE.test(label) || /\s.*\s.*\.$/.test(label);
    return apart || (profile.usualFill > 1 && (isProse || this.isOddText(cells)));
  }

  /** Several words, alone on their line, where rows have a figure or a code. */
  private isOddText(cells: Cells): boolean {
    const isAlone = countFilled(cells) === 1 && labelOf(cells).includes(' ');
    return isAlone && this.table.profile.conflicts(cells).length > 0;
  }

  private emit(count: number): void {
    for (const { entry, line } of this.held.splice(0, count)) this.give(entry, line);
  }

  private give(entry: Cells | Unreadable, line: number): void {
    this.onEntry(entry instanceof Unreadable ? entry : this.table.layout.rowOf(entry), line);
  }

  private reject(entry: Cells | Unreadable, line: number, reason: string, isNote = false): void {
    this.onEntry(new Unreadable(reason, lineOf(entry, this.table.delimiter), isNote), line);
  }
}

/** The start of a footer's first line, without the dates and figures that change with each release. */
export function stemOf(label: string): string {
  // The number in a line such as `(120 rows)` will be another next time.
  const counts = /^(\(?)\d[\d,]* (row|record|line)/i.exec(label);
  if (counts) return `${counts[1] && '\\('}[\\d,]+ ${counts[2]}`;
  const stem = /^[^\d:\n]{2,40}:?/u.exec(label)?.[0].trim() ?? label.slice(0, 20).toWellFormed();
  // `until` is read as a pattern too.
  return /[|]/.test(stem) ? stem.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&') : stem;
}
