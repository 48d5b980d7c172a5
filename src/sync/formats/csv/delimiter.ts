import { Unreadable } from '../contents';
import { commonest, isFilled, type GridRow } from '../grid/cells';
import { SAMPLE_ROWS } from '../grid/grid';
import { namedColumns } from '../grid/header';
import { csvParser, type EscapedSyntax } from './escapes';

const CANDIDATES = [',', ';', '\t', '|'];
/** Never stands within a line, so each line is one cell. */
const NO_DELIMITER = '\n';

/**
 * The delimiter under which the start of a file names the most expected columns, and then has the
 * most rows of one width. Of equals it is a tab, which is seldom text, or else the one that gives the
 * most cells. A file that none makes a table of has one column.
 */
export function findDelimiter(
  start: string,
  whole: boolean,
  syntax: Omit<EscapedSyntax, 'delimiter'>,
  expected: string[][],
): string {
  const tried = (delimiter: string): { rows: GridRow[]; named: number } => {
    const rows = rowsOf(start, whole, { ...syntax, delimiter });
    return { rows, named: Math.max(0, ...namedColumns(rows, expected)) };
  };
  const unsplit = tried(NO_DELIMITER);
  const [best, second] = CANDIDATES.flatMap((delimiter) => {
    const { rows, named } = tried(delimiter);
    if (named <= unsplit.named && !isTable(rows, delimiter)) return [];
    const { value, count } = commonest(rows.map(({ cells }) => cells.length).filter((n) => n > 1));
    return { delimiter, score: [named, count, Number(delimiter === '\t'), value] };
  }).sort((a, b) => compare(b.score, a.score));

  if (!best) {
    // A sample of one line, or of none, is cut short by a very long row.
    if (whole || unsplit.rows.length > 1) return NO_DELIMITER;
    const occurrences = (delimiter: string): number => start.split(delimiter).length;
    return CANDIDATES.toSorted((a, b) => occurrences(b) - occurrences(a))[0] ?? ',';
  }
  if (!second || compare(best.score, second.score) > 0) return best.delimiter;
  const both = [best, second].map(({ delimiter }) => JSON.stringify(delimiter)).join(' and ');
  throw new Error(`The file splits equally well at ${both}. Set the source's \`delimiter\`.`);
}

/** A table's lines split from the header on. In a file of one column, only a value here and there does. */
function isTable(rows: GridRow[], delimiter: string): boolean {
  const first = rows.findIndex(({ cells }) => cells.length > 1);
  if (first <= 0) return first === 0;
  const split = rows.filter(({ cells }) => cells.length > 1);
  const isDecimal = ({ cells }: GridRow): boolean => /^-?[\d.]+,\d+$/.test(cells.join(delimiter));
  return split.length > 1 && split.length * 2 > rows.length - first && !split.every(isDecimal);
}

function compare(a: number[], b: number[]): number {
  return a.map((value, at) => value - (b[at] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

function rowsOf(start: string, whole: boolean, syntax: EscapedSyntax): GridRow[] {
  const rows: GridRow[] = [];
  const parser = csvParser(syntax, (cells, line) => {
    if (!(cells instanceof Unreadable) && cells.some(isFilled)) rows.push({ cells, line });
  });
  parser.write(whole ? start : start.slice(0, start.lastIndexOf('\n') + 1));
  parser.end();
  return rows.slice(0, SAMPLE_ROWS);
}
