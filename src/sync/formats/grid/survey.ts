import { isNote, startsTable, type Break, type Table } from './body';
import { countFilled, labelOf, type Cells, type GridRow } from './cells';
import type { GridStyle } from './layout';
import { Profile } from './profile';
import { Spacing } from './spacing';
import { ASIDE, TOTAL } from './words';

/** At so many breaks, the next line is held against the rows above it. */
const MOST_BREAKS = 5;

/** What a table is like, from the sampled lines under its header that stand above any notes or second table. */
export function survey(
  header: Cells,
  lines: GridRow[],
  { unit, delimiter, addressed }: GridStyle & { unit: string },
): { table: Table; rows: GridRow[] } {
  const leastFilled = Math.min(countFilled(header), 2);
  const isPlain = lines.map(
    ({ cells }) => countFilled(cells) >= leastFilled && !ASIDE.test(labelOf(cells).slice(0, 100)),
  );
  const tableAbove = (end: number): Table => {
    const rows = lines.slice(0, end).map(({ cells }) => cells);
    const lastPlain = isPlain.lastIndexOf(true, end - 1);
    return {
      header,
      unit,
      delimiter,
      profile: new Profile(rows.filter((_, at) => isPlain[at])),
      hasTotalsWithin: rows.some((cells, at) => at < lastPlain && TOTAL.test(labelOf(cells))),
    };
  };

  const spacing = new Spacing(lines, addressed);
  const firstPlain = isPlain.indexOf(true);
  const breaks: { at: number; after: Break }[] = [];
  let after: Break;
  for (const [at, { cells, line }] of lines.entries()) {
    if (spacing.isApart(cells, line)) after = 'gap';
    if (after && isPlain[at] && at > firstPlain) breaks.push({ at, after });
    after = isPlain[at] ? undefined : (after ?? 'title');
  }
  const second = breaks
    .slice(0, MOST_BREAKS)
    .find(({ at, after }) => startsTable(lines[at]!.cells, after, tableAbove(at)));
  const startsNotes = (at: number): boolean => {
    const { profile } = tableAbove(at);
    return !lines.slice(at).some(({ cells }) => profile.resembles(cells));
  };
  const notes = [...lines.keys()]
    .filter((at) => at > firstPlain && isNote(lines[at]!.cells))
    .slice(0, MOST_BREAKS)
    .find(startsNotes);
  const end = Math.min(second?.at ?? lines.length, notes ?? lines.length);
  return { table: tableAbove(end), rows: lines.slice(0, end) };
}
