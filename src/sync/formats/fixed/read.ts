// Cuts each line at the job's `widths`. Any line can be cut so, and a title or a row that has slipped
// would give cells of nonsense. So a line whose text runs over an edge must still look like a row.
import { LONGEST_ROW, ROW_LIMIT_IN_WORDS } from '../../../data/limits';
import type { FixedOptions } from '../../../job/sources/file';
import { parseInPieces, Unreadable } from '../contents';
import type { Contents, PushParser, Reading } from '../contents';
import { refuseMarkup } from '../csv/read';
import type { Cells } from '../grid/cells';
import { readGrid, SAMPLE_ROWS } from '../grid/grid';
import { namedColumns } from '../grid/header';
import { Profile } from '../grid/profile';
import { plainLineEnds, withPlainLineEnds, type Text } from '../text';
import { bareLine, COMMENT, isBlank, isRule, placer, textIn, WIDE_GAP, type Places } from './lines';

const MISFIT =
  "The line doesn't fit `widths`: its text runs over the edge of a column. If the file's columns have moved, set `widths` anew; if this starts a footer, set `until`.";
const STYLE = { unit: 'line', delimiter: ' ', ragged: false, addressed: false, misfit: MISFIT };

export function readFixed(text: Text, options: FixedOptions, reading: Reading): Promise<Contents> {
  const start = plainLineEnds(text.start);
  refuseMarkup(start, 'fixed-width text', reading);
  const { skip, labels } = options;
  const first = start.split('\n').slice(skip, text.whole ? undefined : -1);
  const columns = new Columns(options, first.map(bareLine), reading.expectedColumns);
  let inComments = skip === undefined;
  const rows = parseInPieces<Cells>(withPlainLineEnds(text.chunks), (onEntry) =>
    lineParser((whole, number) => {
      const line = bareLine(whole);
      if (number <= (skip ?? 0) || line === '' || (!labels && isRule(line))) return;
      if (!(inComments &&= isComment(line))) onEntry(columns.cut(line), number);
    }),
  );
  return readGrid(rows, options, STYLE, reading);

  /** A header may start with `#` too, as the name of a column of numbers. */
  function isComment(line: string): boolean {
    return COMMENT.test(line) && (!!options.header || !columns.isHeader(line));
  }
}

function lineParser(onLine: (line: string, number: number) => void): PushParser {
  let [pending, number] = ['', 0];
  return {
    write(text) {
      const lines = text.split('\n');
      lines[0] = pending + lines[0];
      if (lines[0].length > LONGEST_ROW) {
        throw new Error(`Line ${number + 1} is longer than ${ROW_LIMIT_IN_WORDS}.`);
      }
      pending = lines.pop()!;
      for (const line of lines) onLine(line, ++number);
    },
    end: () => onLine(pending, ++number),
  };
}

const runsOver = (places: Places, edge: number): boolean =>
  !isBlank(places[edge - 1]) && !isBlank(places[edge]);

class Columns {
  private readonly placesOf: (line: string) => Places;
  /** Where each column starts, and where the last ends. */
  private readonly edges = [0];
  /** The indexes of the edges that most lines leave clear. In a packed file, values touch anyway. */
  private readonly clear: number[];
  private readonly profile: Profile;
  private sawRow = false;

  constructor(
    options: FixedOptions,
    firstLines: string[],
    private readonly expected: string[][],
  ) {
    this.placesOf = placer(options);
    for (const width of options.widths) this.edges.push(this.edges.at(-1)! + width);
    const sample = firstLines
      .filter((line) => line !== '' && !COMMENT.test(line) && !isRule(line))
      .slice(0, SAMPLE_ROWS)
      .map(this.placesOf);
    const isClear = (edge: number): boolean =>
      sample.filter((places) => runsOver(places, edge)).length * 2 <= sample.length;
    this.clear = [...this.edges.keys()].slice(1, -1).filter((at) => isClear(this.edges[at]!));
    const neat = sample.filter((one) => !this.clear.some((at) => runsOver(one, this.edges[at]!)));
    // The first may be the header.
    this.profile = new Profile(neat.slice(options.header ? 0 : 1).map((one) => this.cellsIn(one)));
  }

  isHeader(line: string): boolean {
    const cells = this.cellsIn(this.placesOf(line));
    if (this.expected.length === 0)
      return cells[0] === '#' && /^# {2}/.test(line) && cells.every(Boolean);
    return namedColumns([{ cells, line: 0 }], this.expected)[0]! * 2 > this.expected.length;
  }

  /** A title or a note is one cell. */
  cut(line: string): Cells | Unreadable {
    const places = this.placesOf(line);
    const cells = this.cellsIn(places);
    if (this.fits(places, cells) || this.isHeader(line)) {
      this.sawRow ||= cells.filter(Boolean).length > 1;
      return cells;
    }
    return this.sawRow && WIDE_GAP.test(line) ? new Unreadable(MISFIT, line) : [line.trim()];
  }

  /** The last column runs to the end of the line. */
  private cellsIn(places: Places): string[] {
    const { edges } = this;
    const cells = new Array<string>(edges.length - 1);
    for (let at = 0; at < cells.length; at++) {
      cells[at] = textIn(places, edges[at]!, at + 1 < cells.length ? edges[at + 1] : undefined);
    }
    return cells;
  }

  private fits(places: Places, cells: string[]): boolean {
    const { edges, profile } = this;
    const crossed = this.clear.filter((at) => runsOver(places, edges[at]!));
    const isLong = places.length > edges.at(-1)!;
    const holdsTwo = (at: number): boolean =>
      WIDE_GAP.test(cells[at]!) || profile.hasStraySpace(cells, at);
    if (crossed.length === 0) return !isLong || !holdsTwo(cells.length - 1);
    // A value may fill its column to the edge, and so touch the next.
    if (isLong || crossed.some((at) => holdsTwo(at - 1) || holdsTwo(at))) return false;
    return profile.conflicts(cells).length === 0 && !profile.hasGap(cells);
  }
}
