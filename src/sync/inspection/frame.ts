// What `add` guesses of the lines around a table. A run stops only at what can't be a row, since a
// false alarm would come every day. A guess may go further: it is written into the job, and told.
import type { GridOptions } from '../../job/sources/file';
import type { GridStart } from '../formats/contents';
import { stemOf } from '../formats/grid/body';
import { isFilled, labelOf, textOf, type Cells } from '../formats/grid/cells';
import { isRow } from '../formats/grid/header';
import { hasNoAmounts, joinedHeader, numbersColumns } from '../formats/grid/labels';
import { kindOf, Profile } from '../formats/grid/profile';

const MOST_LINES_ABOVE = 3;
const MOST_LAST_LINES = 20;

/** `header` for a file without one, `headerRows` for one of several lines, and `labels`. */
export function guessHeading(start: GridStart, given: GridOptions): GridOptions | undefined {
  const { header, rows } = start;
  if (given.header ?? given.headerRows ?? given.labels !== undefined) return undefined;
  if (given.skip === undefined && isRow(header.cells, rows)) {
    const names = Array.from(header.cells, (_, at) => `column ${at + 1}`);
    return { header: names, skip: start.above.length > 0 ? header.line - 1 : undefined };
  }
  const under = [...start.labels];
  for (const cells of rows.slice(0, 3)) {
    if (!mayBeLabels(cells, rows.slice(under.length - start.labels.length + 1))) break;
    under.push(cells);
  }
  const { up, down } = headerReach(start, under);
  const guess: GridOptions = {
    ...(up + down > 0 && { headerRows: up + down + 1 }),
    ...(up + down > 0 && given.skip === undefined && { skip: header.line - up - 1 }),
    ...(under.length > down && { labels: under.length - down }),
  };
  return Object.keys(guess).length > 0 ? guess : undefined;
}

/** It has neither amounts nor the name that every row has, or it numbers the columns over rows that don't count on. */
function mayBeLabels(cells: Cells, below: readonly Cells[]): boolean {
  if (below.length < 2 || !hasNoAmounts(cells)) return false;
  if (numbersColumns(cells)) {
    return (
      cells.length > 3 &&
      ![0, 1].includes(Number(below[0]![0]) - Number(cells[0])) &&
      !numbersColumns(below[0]!)
    );
  }
  return !isFilled(cells[0]) && below.every((row) => isFilled(row[0]) && !hasNoAmounts(row));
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
