// What `add` guesses of the lines around a table. A run stops only at what can't be a row, since a
// false alarm would come every day. A guess may go further: it is written into the job, and told.
import type { GridOptions } from '../../job/sources/file';
import type { Cells, GridRow, GridStart } from '../formats/contents';
import { stemOf } from '../formats/grid/body';
import { commonest, countFilled, isFilled, labelOf, textOf } from '../formats/grid/cells';
import { isRow } from '../formats/grid/header';
import { hasNoAmounts, joinedHeader, numbersColumns } from '../formats/grid/labels';
import { kindOf, Profile } from '../formats/grid/profile';

const MOST_LINES_ABOVE = 3;
const MOST_LABELS = 20;
const MOST_LAST_LINES = 20;

/** `header` for a file without one, `headerRows` for one of several lines, and `labels`. */
export function guessHeading(start: GridStart, given: GridOptions): GridOptions | undefined {
  const { header, rows } = start;
  if (given.header ?? given.headerRows ?? given.labels !== undefined) return undefined;
  if (given.skip === undefined && isRow(header.cells, rows)) {
    const names = Array.from(header.cells, (_, at) => `column ${at + 1}`);
    return { header: names, skip: start.above.length > 0 ? header.line - 1 : undefined };
  }
  const lower = given.skip === undefined ? lowerHeader(start) : undefined;
  if (lower) return { skip: lower.line - 1 };
  const under = labelsIn(start);
  const { up, down } = headerReach(start, under);
  const guess: GridOptions = {
    ...(up + down > 0 && { headerRows: up + down + 1 }),
    ...(up + down > 0 && given.skip === undefined && { skip: header.line - up - 1 }),
    ...(under.length > down && { labels: under.length - down }),
  };
  return Object.keys(guess).length > 0 ? guess : undefined;
}

/** A line of names under what was taken for the header, if that fits the rows better. */
function lowerHeader({ header, below, rows: own }: GridStart): GridRow | undefined {
  const [next, ...others] = below.filter(({ cells }) => countFilled(cells) > 1);
  if (!next || others.length < 2 || next.cells.some((cell) => kindOf(cell) === 'figure'))
    return undefined;
  const rows = others.map(({ cells }) => cells);
  const width = commonest(rows.map(countFilled)).value;
  const isApart =
    next.line > header.line + 1 && (countFilled(header.cells) < width || own.every(hasNoAmounts));
  const fitsBetter = isApart || header.cells.length > next.cells.length;
  const standsOverFigures = new Profile(rows).conflicts(next.cells).length > 0;
  return fitsBetter && standsOverFigures && countFilled(next.cells) === width ? next : undefined;
}

/**
 * The lines that a run would reject, and further ones with no amounts that lack the name or date
 * that each row starts with, or have letters over every column of figures.
 */
function labelsIn({ below, labels, rows }: GridStart): Cells[] {
  const lines = below.slice(0, MOST_LABELS).map(({ cells }) => cells);
  const first = rows.findIndex((cells) => !hasNoAmounts(cells));
  const proper = first < 0 ? [] : rows.slice(first);
  const isFigures = (at: number): boolean => proper.every((row) => kindOf(row[at]) === 'figure');
  const figures = [...(proper[0] ?? []).keys()].filter(isFigures);
  const mayBeLabels = (cells: Cells): boolean => {
    if (proper.length < 2 || !hasNoAmounts(cells)) return false;
    const hasLetters = (at: number): boolean =>
      !!kindOf(cells[at]) && /\p{L}/u.test(textOf(cells[at]));
    if (!isFilled(cells[0])) return proper.every((row) => isFilled(row[0]));
    return (isFigures(0) && hasLetters(0)) || (figures.length > 1 && figures.every(hasLetters));
  };
  const count = lines.findIndex((cells, at) => at >= labels && !mayBeLabels(cells));
  return lines.slice(0, count < 0 ? labels : count);
}

/** The fewest lines above and under the header that give each column a name of its own. */
function headerReach(
  { above, header, rows }: GridStart,
  under: Cells[],
): { up: number; down: number } {
  const touching = above
    .filter(({ line }, at) => header.line - line === above.length - at)
    .slice(-MOST_LINES_ABOVE)
    .map(({ cells }) => cells);
  const width = Math.max(...rows.map(({ length }) => length), 0);
  const used = [...Array(width).keys()].filter((at) => rows.some((cells) => isFilled(cells[at])));
  const tellsApart = (lines: Cells[]): boolean => {
    if (lines.slice(1).some(numbersColumns)) return false;
    const names = joinedHeader(lines);
    // The first column often has no name.
    const own = used.map((at, index) => textOf(names[at]) || (index === 0 ? ' ' : ''));
    return !own.includes('') && new Set(own).size === own.length;
  };
  for (let more = 0; more <= touching.length + under.length; more++) {
    for (let up = Math.max(more - under.length, 0); up <= Math.min(more, touching.length); up++) {
      const lines = [
        ...touching.slice(touching.length - up),
        header.cells,
        ...under.slice(0, more - up),
      ];
      if (tellsApart(lines)) return { up, down: more - up };
    }
  }
  return { up: 0, down: 0 };
}

/**
 * `until`, for last rows that have a word where all others start with a figure or a code, and that
 * lack values or add the others up: `END`, `TRAILER,120` or `All years,1234`.
 */
export function guessFooter(columns: unknown[][]): GridOptions | undefined {
  const [labels = []] = columns;
  const rowAt = (at: number): Cells => columns.map((values) => values[at]);
  const count = labels.findLastIndex((label) => isFilled(label) && kindOf(label) !== 'word') + 1;
  const isTyped = labels.slice(0, count).every((label) => kindOf(label) !== 'word');
  if (count < 3 || count === labels.length || labels.length - count > MOST_LAST_LINES || !isTyped) {
    return undefined;
  }
  const profile = new Profile(Array.from({ length: Math.min(count, 200) }, (_, at) => rowAt(at)));
  const addsUp = (values: unknown[], at: number): boolean => {
    const [total, parts] = [Number(values[at]), values.slice(0, count).map(Number)];
    return total > 0 && Math.abs(parts.reduce((a, b) => a + b) - total) <= total * 1e-9;
  };
  const isNoRow = (at: number): boolean =>
    profile.hasGap(rowAt(at)) || columns.some((values) => addsUp(values, at));
  const last = [...labels.keys()].slice(count);
  return isFilled(labels[count]) && last.every(isNoRow)
    ? { until: stemOf(labelOf(rowAt(count))) }
    : undefined;
}
