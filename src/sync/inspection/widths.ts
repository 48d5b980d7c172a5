// Finds the columns of text that is lined up with spaces, from the places that every line leaves blank.
import type { CsvOptions, FixedOptions } from '../../job/sources/file';
import {
  bareLine,
  COMMENT,
  isBlank,
  isRule,
  placer,
  textIn,
  WIDE_GAP,
} from '../formats/fixed/lines';
import type { Places } from '../formats/fixed/lines';
import { commonest } from '../formats/grid/cells';
import { kindOf } from '../formats/grid/profile';

const MOST_LINES = 20_000;
const LONGEST_LINE = 4000;
/** A gap next to a delimiter or a quote only pads a cell of CSV. */
const LOOSE_GAP = /[^\s,;|"] {2,}[^\s,;|"]/;
const DELIMITERS = [',', ';', '|', '\t'];

/** From its first place to the one after its last. */
interface Span {
  start: number;
  end: number;
}

const most = <Item>(items: readonly Item[], test: (item: Item) => boolean): boolean =>
  items.filter(test).length * 2 > items.length;
const wordsIn = (line: string): string[] => line.trim().split(/\s+/);
const isFigure = (text: string): boolean => kindOf(text) === 'figure';

/** The lines of a text's start, parted into the comments on top and the rest. */
function linesOf(text: string, skip = 0): { comments: string[]; lines: string[] } {
  const all = text.split(/\r\n?|\n/, skip + MOST_LINES).slice(skip);
  // The last may be cut off.
  if (all.length > 100) all.pop();
  const filled = all.map(bareLine).filter((line) => line !== '' && !isRule(line));
  const first = filled.findIndex((line) => !COMMENT.test(line));
  const lines = first < 0 ? [] : filled.slice(first);
  return {
    comments: filled.slice(0, first),
    lines: lines.filter((one) => one.length <= LONGEST_LINE),
  };
}

/** Whether spaces seem to part the columns, and no delimiter does. */
export function isSpaced(text: string, skip?: number): boolean {
  const lines = linesOf(text, skip).lines.slice(0, 200);
  if (lines.length < 2 || most(lines, (line) => line.includes('\t'))) return false;
  if (most(lines, (line) => LOOSE_GAP.test(line))) {
    // Names and amounts have commas too, but only a header of CSV has them between its names.
    return !DELIMITERS.some((delimiter) => {
      const cellsIn = (line: string): number => line.split(delimiter).length;
      const { value: cells } = commonest(lines.map(cellsIn));
      const isHeader = (line: string): boolean => cellsIn(line) === cells && !LOOSE_GAP.test(line);
      return cells > 1 && lines.slice(0, 20).some(isHeader);
    });
  }
  // With single spaces, only figures tell columns from the words of one column.
  const { value: words, count } = commonest(lines.map((line) => wordsIn(line).length));
  const figuresIn = (line: string): number => wordsIn(line).filter(isFigure).length;
  const hasHeader = wordsIn(lines[0]!).length === words && figuresIn(lines[0]!) === 0;
  const isRow = (line: string): boolean => figuresIn(line) > (hasHeader ? Number(words < 3) : 2);
  return count >= lines.length * 0.75 && !hasDelimiter(text) && most(lines, isRow);
}

export function hasDelimiter(text: string): boolean {
  const lines = linesOf(text).lines.slice(0, 200);
  return DELIMITERS.some((delimiter) => most(lines, (line) => line.includes(delimiter)));
}

/** For text whose words are single cells, one space apart. */
export function spaceDelimited(text: string, given: CsvOptions): CsvOptions | undefined {
  const { comments, lines } = linesOf(text, given.skip);
  const { count } = commonest(lines.map((line) => line.split(' ').length));
  if (count < lines.length * 0.9 || lines.some((line) => /^ | {2}/.test(line))) return undefined;
  return { delimiter: ' ', skip: given.skip ?? (comments.length || undefined) };
}

/** Undefined if the lines aren't lined up. */
export function findWidths(text: string, given: Partial<FixedOptions>): FixedOptions | undefined {
  const { comments, lines } = linesOf(text, given.skip);
  const isAscii = lines.every((line) => /^[ -~]*$/.test(line));
  const counts =
    isAscii || given.count ? [given.count] : ([undefined, 'bytes', 'display'] as const);
  const [best] = counts
    .map((count) => {
      const table = tableAmong(lines.map(placer({ ...given, count })));
      const [spans, filled] = [spansOf(table), filledAt(table)];
      // How many values start or end in line with their column.
      const neat = spans.map(({ start, end }) => Math.max(filled[start]!, filled[end - 1]!));
      return { count, table, spans, neat: neat.reduce((a, b) => a + b, 0) };
    })
    .sort((a, b) => b.neat - a.neat);
  const { count, table, spans } = best!;
  if (spans.length < 2 || table.length * 2 <= lines.length) return undefined;
  const { columns, hasHeader } = columnsOf(spans, table);
  const edges = columns.slice(1).map((right, at) => edgeBetween(columns[at]!, right, table));
  const widths = [...edges, columns.at(-1)!.end].map((edge, at) => edge - (edges[at - 1] ?? 0));
  const isJumbled = columns.some(({ start, end }) =>
    most(table, (places) => WIDE_GAP.test(textIn(places, start, end))),
  );
  if (widths.length < 2 || isJumbled) return undefined;
  return {
    widths,
    count,
    header: given.header ?? (hasHeader ? undefined : namesIn(comments, widths.length)),
  };
}

/** How many lines have text at each place. */
function filledAt(lines: Places[]): number[] {
  const counts: number[] = [];
  for (const places of lines) {
    for (let at = 0; at < places.length; at++)
      counts[at] = (counts[at] ?? 0) + Number(!isBlank(places[at]));
  }
  return counts;
}

function spansWhere(length: number, test: (at: number) => boolean): Span[] {
  const spans: Span[] = [];
  for (let at = 0; at < length; at++) {
    if (!test(at)) continue;
    if (spans.at(-1)?.end === at) spans.at(-1)!.end++;
    else spans.push({ start: at, end: at + 1 });
  }
  return spans;
}

function spansOf(lines: Places[]): Span[] {
  const counts = filledAt(lines);
  return spansWhere(counts.length, (at) => counts[at]! > 0);
}

const isInWideGap = (places: Places, at: number): boolean =>
  at < places.length && isBlank(places[at]) && (places[at - 1] === ' ' || places[at + 1] === ' ');

/** Leaves out titles, notes and rows that have slipped: what runs through a gap that most lines have. */
function tableAmong(lines: Places[]): Places[] {
  const spaced = lines.filter((places) => WIDE_GAP.test(textIn(places, 0)));
  const { value: usual } = commonest(lines.map(({ length }) => length));
  if (spaced.length * 2 <= lines.length) {
    const words = commonest(lines.map((places) => wordsIn(textIn(places, 0)).length)).value;
    return lines.filter((one) => one.length === usual || wordsIn(textIn(one, 0)).length === words);
  }
  const counts = filledAt(spaced);
  const sample = spaced.slice(0, 200);
  const gaps = spansWhere(counts.length, (at) => most(sample, (places) => isInWideGap(places, at)));
  const middles = gaps
    .filter(({ start }) => start > 0)
    .map(({ start, end }) => counts.indexOf(Math.min(...counts.slice(start, end)), start))
    // Where many lines have text, the gap is only the empty cells of a column.
    .filter((at) => counts[at]! <= Math.max(spaced.length / 10, 1));
  const fits = lines.map(
    (places) => places.length > (middles[0] ?? 0) && middles.every((at) => isBlank(places[at])),
  );
  // A title may fit by chance, but not three lines in a row.
  const first = fits.findIndex((_, at) => fits.slice(at, at + 3).every(Boolean));
  return lines.filter((_, at) => fits[at] && at >= first);
}

const textAt = (places: Places, { start, end }: Span): string => textIn(places, start, end);

function columnsOf(spans: Span[], table: Places[]): { columns: Span[]; hasHeader: boolean } {
  const firstRow = table.findIndex((places) =>
    spans.some((span) => isFigure(textAt(places, span))),
  );
  const isFull = (places: Places): boolean =>
    spans.filter((span) => textAt(places, span)).length * 2 >= spans.length;
  const header = table.slice(0, firstRow < 0 ? 1 : firstRow).find(isFull);
  const rows = table.slice(header ? table.indexOf(header) + 1 : 0);
  const columns: Span[] = [];
  for (const span of spans) {
    const left = columns.at(-1);
    if (left && span.start === left.end + 1 && isOneColumn(left, span, rows, header))
      left.end = span.end;
    else columns.push({ ...span });
  }
  return { columns, hasHeader: header !== undefined };
}

/** The spaces within a column's values, or within its name, may line up by chance. */
function isOneColumn(left: Span, right: Span, rows: Places[], header: Places | undefined): boolean {
  const filled = (span: Span): Places[] => rows.filter((places) => textAt(places, span));
  const goesOn = (places: Places): boolean =>
    !isBlank(places[left.end - 1]) && !isBlank(places[right.start]);
  const values = filled(right);
  if (header && textAt(header, right)) {
    return goesOn(header) && (values.length === 0 || filled(left).length === 0);
  }
  if (!most(values, goesOn)) return false;
  if (header) return true;
  const holds = (span: Span, test: (text: string) => boolean): boolean =>
    most(values, (places) => test(textAt(places, span)));
  // Capitals that every row has, such as a state's, are likelier a code than a first word.
  const isCode = values.length * 2 >= rows.length && !holds(left, (text) => /\p{Ll}/u.test(text));
  return !isCode && !holds(left, isFigure) && !holds(right, isFigure);
}

/** The room in a gap goes to the column that grows into it: text to the right, figures to the left. */
function edgeBetween(left: Span, right: Span, table: Places[]): number {
  const isRagged = (span: Span, at: number): boolean =>
    table.some((places) => isBlank(places[at]) && textIn(places, span.start, span.end) !== '');
  const growsLeft = (span: Span): boolean => isRagged(span, span.start);
  const growsRight = (span: Span): boolean => isRagged(span, span.end - 1);
  const gap = right.start - left.end;
  if (!growsLeft(right) && growsRight(right)) return right.start;
  if (growsLeft(left) && !growsRight(left)) return left.end;
  if (!growsRight(left)) return left.end + Math.ceil(gap / 2);
  // A name that is wider than its figures marks where their column starts.
  return isBlank(table[0]![right.start]) ? right.start - Math.min(gap - 1, 2) : right.start;
}

/** Many instruments write the header as a comment, and the units as another under it. */
function namesIn(comments: string[], count: number): string[] | undefined {
  const lines = comments.map((line) => wordsIn(line.replace(/^#+/, ''))).filter(([word]) => word);
  const names = lines[lines.findLastIndex(({ length }) => length !== count) + 1];
  return names?.some((name) => /[.:]$/.test(name)) ? undefined : names;
}
