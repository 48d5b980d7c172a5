// The lines between a header and the first row: further names, units, or the columns' numbers.
import { isFilled, textOf, type Cells, type GridRow } from './cells';
import { isPeriod, kindOf, Profile } from './profile';

const MOST_LINES = 6;
const NUMBERED = /^[-([]?(\d{1,3})[)\].]?$/;

/** As `1 2 3` or `A B (1) (2)`. */
export function numbersColumns(cells: Cells): boolean {
  const texts = cells.filter(isFilled).map(textOf);
  const first = texts.findIndex((text) => !/^\p{L}$/u.test(text));
  const numbers = texts.slice(first).map((text) => Number(NUMBERED.exec(text)?.[1]));
  return texts.length > 2 && numbers[0]! <= 1 && numbers.every((n, at) => n === numbers[0]! + at);
}

/** Has no figure but years and dates, which may be names, or the columns' numbers. */
export function hasNoAmounts(cells: Cells): boolean {
  return (
    cells.every((cell) => kindOf(cell) !== 'figure' || isPeriod(cell)) || numbersColumns(cells)
  );
}

/** How many of the lines under a header could be labels. What the rows are like is learned without them. */
export function countDoubtful(lines: readonly Cells[]): number {
  const count = lines.slice(0, MOST_LINES + 1).findIndex((cells) => !hasNoAmounts(cells));
  return count < 0 ? Math.min(lines.length, 1) : count;
}

/** How many of the doubtful lines, from the first on, can't be rows like those below. */
export function countLabels(
  header: Cells,
  doubtful: readonly Cells[],
  below: readonly Cells[],
): number {
  if (below.length < 2) return 0;
  const profile = new Profile(below);
  const isLabels = (cells: Cells, index: number): boolean => {
    const isNew = (at: number): boolean => below.every((row) => row[at] !== cells[at]);
    if (numbersColumns(cells)) return index > 0 || misplacesFigures(cells, below);
    // Dashes alone: an underline, or units of "none".
    if (cells.every((cell) => !kindOf(cell) || /^[-=_+ ]{3,}$/.test(textOf(cell)))) return true;
    if (profile.agreements(cells).some((at) => kindOf(cells[at]) === 'figure')) return false;
    // A name whose cell is merged down from the header.
    const echoes = cells.some((cell, at) => isFilled(cell) && cell === header[at] && isNew(at));
    const hasNoName = !kindOf(cells[0]) && below.every((row) => kindOf(row[0]));
    const conflicts = profile.conflicts(cells);
    const isUnit = conflicts.some((at) => /^[([].*[)\]]$/.test(textOf(cells[at])));
    const periods = echoes || hasNoName ? cells.filter(isPeriod).length : 0;
    // One stray word is no proof.
    return conflicts.length + periods >= (echoes || hasNoName || isUnit ? 1 : 2);
  };
  const count = doubtful.findIndex((cells, index) => !isLabels(cells, index));
  return count < 0 ? doubtful.length : count;
}

/** `1 2 3` may well be a row. It is none in brackets, or with a number where every row has a name or a date. */
function misplacesFigures(cells: Cells, below: readonly Cells[]): boolean {
  const holdsAmount = (cell: unknown): boolean => kindOf(cell) === 'figure' && !isPeriod(cell);
  return cells.some((cell, at) => {
    if (kindOf(cell) !== 'figure') return false;
    const values = below.map((row) => row[at]).filter(kindOf);
    return /^[-([]/.test(textOf(cell)) || (values.length > 1 && !values.some(holdsAmount));
  });
}

/** For each line, the header that would start there. */
export function asHeaders(
  rows: readonly GridRow[],
  headerRows = 1,
): (GridRow & { lastLine: number })[] {
  return rows.map(({ line }, at) => {
    const own = rows.slice(at, at + headerRows);
    return { cells: joinedHeader(own.map(({ cells }) => cells)), line, lastLine: own.at(-1)!.line };
  });
}

/**
 * One name for each column of a header of several lines, as `2026 Men`. A name reaches over the empty
 * cells to its right, as far as the names above it do.
 */
export function joinedHeader(lines: readonly Cells[]): Cells {
  if (lines.length === 1) return lines[0]!;
  let names: string[] = [];
  return Array.from({ length: Math.max(...lines.map(({ length }) => length)) }, (_, at) => {
    const own = lines.map((cells) => textOf(cells[at]));
    const first = Math.max(own.findIndex(Boolean), 0);
    names = own.map((name, line) => (line < first ? (names[line] ?? '') : name));
    return names.filter((name, line) => name !== '' && name !== names[line - 1]).join(' ');
  });
}
