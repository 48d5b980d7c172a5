// Finds the header among a file's first lines, and checks what would be left out with that choice:
// titles above it may go, but never lines that look like rows.
import { looseName } from '../../../data/columns/names';
import { countFilled, isFilled, labelOf, textOf, type Cells, type GridRow } from './cells';
import { isSeries, kindOf, Profile } from './profile';

/** A comment, or a line such as `Exported:,4 March`. */
const REMARK = /^#.|:$/;

/** For each row, how many of the expected columns it names. */
export function namedColumns(rows: readonly GridRow[], expected: string[][]): number[] {
  const wanted = expected.map((names) => names.map(looseName));
  return rows.map(({ cells }) => {
    if (wanted.length === 0) return 0;
    const texts = cells.filter(isFilled).map(textOf);
    const names = new Set(texts.filter((text) => text.length <= 10_000).map(looseName));
    return wanted.filter((spellings) => spellings.some((name) => names.has(name))).length;
  });
}

/** The index of the header among a file's first rows that aren't empty. Titles stand above it. */
export function findHeader(
  rows: readonly GridRow[],
  expected: string[][],
  asHeaders = rows,
): number {
  const byShape = headerByShape(rows);
  const named = namedColumns(asHeaders, expected);
  const most = Math.max(0, ...named);
  return named[byShape] === most ? byShape : Math.max(named.indexOf(most), 0);
}

/** A title fills a cell or two, and the header about as many as the fuller rows do. */
function headerByShape(rows: readonly GridRow[]): number {
  const filled = rows.map(({ cells }) => countFilled(cells));
  const full = filled.toSorted((a, b) => a - b)[Math.floor(rows.length * 0.9)] ?? 0;
  let index = Math.max(
    filled.findIndex((count) => count * 2 > full),
    0,
  );
  for (; index + 2 < rows.length; index++) {
    const [row, next] = rows.slice(index) as [GridRow, GridRow];
    const standsApart =
      (filled[index] ?? 0) < (filled[index + 1] ?? 0) ||
      next.line > row.line + 1 ||
      REMARK.test(textOf(row.cells[0]));
    if (!standsApart || !standsOverFigures(next, rows.slice(index + 2))) break;
  }
  // Pairs of a name and a value may fill half the width, but an empty line and a fuller one end them.
  const after = filled.findIndex((count, at) => at > index && count > 2);
  const endsPairs =
    filled[index] === 2 &&
    after > 0 &&
    after + 1 < rows.length &&
    rows[after]!.line > rows[after - 1]!.line + 1 &&
    standsOverFigures(rows[after]!, rows.slice(after + 1));
  return endsPairs ? after : index;
}

/** Words alone, over at least one column of numbers or dates alone. */
function standsOverFigures({ cells }: GridRow, below: readonly GridRow[]): boolean {
  const isFigure = (cell: unknown): boolean => kindOf(cell) === 'figure';
  return (
    !cells.some(isFigure) &&
    cells.some((cell, at) => isFilled(cell) && below.every((row) => isFigure(row.cells[at])))
  );
}

/** Whether what was taken for the header is the first row of a file that has none. */
export function isRow(cells: Cells, below: readonly Cells[]): boolean {
  const profile = new Profile(below);
  if (profile.conflicts(cells).length > 0) return false;
  // A name such as Q1 is a code too, but not one of the same letters.
  const shapeOf = (cell: unknown): string => textOf(cell).replace(/\d+/g, '0');
  const agreeing = profile.agreements(cells);
  const codes = agreeing.filter((at) => kindOf(cells[at]) === 'code');
  if (codes.some((at) => below.some((row) => shapeOf(row[at]) === shapeOf(cells[at])))) return true;
  if (isSeries(cells) && !below.slice(0, 3).every(isSeries)) return false;
  if (agreeing.length > codes.length) return true;
  // No column has its own name as a value, but where the whole header comes again.
  const others = below.filter((row) => looseName(labelOf(row)) !== looseName(labelOf(cells)));
  return cells.some((cell, at) => isFilled(cell) && others.some((row) => row[at] === cell));
}

/** Whether lines above the header look like rows: of this table, or of one of their own. */
export function hidesRows(
  above: readonly GridRow[],
  header: GridRow & { named: boolean },
  below: readonly Cells[],
): boolean {
  const lines = above.filter(({ cells }) => countFilled(cells) > 1 && !REMARK.test(labelOf(cells)));
  if (lines.length === 0) return false;
  const profile = new Profile(below);
  const touchesHeader = (row?: GridRow): boolean => row?.line === header.line - 1;

  const alike = lines.filter(({ cells }) => profile.proves(cells) && !profile.hasGap(cells));
  if (alike.length > 1 || touchesHeader(alike[0])) return true;
  const blocks = blocksOf(lines);
  if (blocks.some(isTable)) return true;
  if (header.named || profile.conflicts(header.cells).length > 0) return false;
  // Nothing shows that the header is one, so it may be the first row that has more cells.
  const last = blocks.at(-1) ?? [];
  return isRow(header.cells, below) || (last.length > 2 && touchesHeader(last.at(-1)));
}

/** Runs of lines that follow each other and fill as many cells. */
function blocksOf(lines: readonly GridRow[]): GridRow[][] {
  const blocks: GridRow[][] = [];
  for (const row of lines) {
    const last = blocks.at(-1)?.at(-1);
    const goesOn =
      last?.line === row.line - 1 && countFilled(last.cells) === countFilled(row.cells);
    if (goesOn) blocks.at(-1)?.push(row);
    else blocks.push([row]);
  }
  return blocks;
}

/** Pairs of a name and a value, which many exports start with, are no table unless all are figures. */
function isTable([first, ...rows]: GridRow[]): boolean {
  if (!first || rows.length < 2) return false;
  const isPairs = countFilled(first.cells) === 2;
  const figures = first.cells.findIndex((_, at) =>
    rows.every(({ cells }) => kindOf(cells[at]) === 'figure'),
  );
  return rows.length > 2 ? figures >= 0 || !isPairs : figures === 0 || (figures > 0 && !isPairs);
}
