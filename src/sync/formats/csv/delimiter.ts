import { Unreadable } from '../contents';
import { commonest, isFilled, type GridRow } from '../grid/cells';
import { SAMPLE_ROWS } from '../grid/grid';
import { namedColumns } from '../grid/header';
import { CsvParser, type CsvSyntax } from './parser';

const CANDIDATES = [',', ';', '\t', '|'];

/**
 * The delimiter under which the start of a file names the most expected columns, and then has the
 * most rows of one width, and then the widest.
 */
export function findDelimiter(
  start: string,
  whole: boolean,
  syntax: Omit<CsvSyntax, 'delimiter'>,
  expected: string[][],
): string {
  const ranked = CANDIDATES.map((delimiter) => {
    const rows = rowsOf(start, whole, { ...syntax, delimiter });
    const { value, count } = commonest(rows.map(({ cells }) => cells.length).filter((n) => n > 1));
    return { delimiter, score: [Math.max(0, ...namedColumns(rows, expected)), count, value] };
  }).sort((a, b) => compare(b.score, a.score));

  const [best, second] = ranked as [(typeof ranked)[0], (typeof ranked)[0]];
  // A header longer than the sample.
  if (best.score[1] === 0 && !whole) {
    const occurrences = (delimiter: string): number => start.split(delimiter).length;
    if (!start.includes('\n'))
      return CANDIDATES.toSorted((a, b) => occurrences(b) - occurrences(a))[0] ?? ',';
  }
  if (best.score[1] === 0 || compare(best.score, second.score) > 0) return best.delimiter;
  const both = [best, second].map(({ delimiter }) => JSON.stringify(delimiter)).join(' and ');
  throw new Error(`The file splits equally well at ${both}. Set the source's \`delimiter\`.`);
}

function compare(a: number[], b: number[]): number {
  return a.map((value, at) => value - (b[at] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

function rowsOf(start: string, whole: boolean, syntax: CsvSyntax): GridRow[] {
  const rows: GridRow[] = [];
  const parser = new CsvParser(syntax, (cells, line) => {
    if (!(cells instanceof Unreadable) && cells.some(isFilled)) rows.push({ cells, line });
  });
  parser.write(whole ? start : start.slice(0, start.lastIndexOf('\n') + 1));
  parser.end();
  return rows.slice(0, SAMPLE_ROWS);
}
