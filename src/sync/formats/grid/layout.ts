import { counted, listed } from '../../../support/words';
import { looseName } from '../../../data/columns/names';
import { Unreadable } from '../contents';
import { commonest, isFilled, textOf, type Cells } from './cells';

export interface GridStyle {
  /** Joins a row's cells into the line that `until` is matched against and messages quote. */
  delimiter: string;
  /** A row may leave out the empty cells at its end. */
  ragged: boolean;
  /** Each cell says where it stands, as in a sheet, so that none can have slipped sideways. */
  addressed: boolean;
  /** Why a row with the wrong number of cells is rejected, where no delimiter can be to blame. */
  misfit?: string;
}

/** Which cells of a row are which columns. */
export class Layout {
  readonly names: string[];
  /** Where the columns stand. One with neither a name nor values is left out. */
  private readonly positions: number[];
  private readonly unused: number[];
  private readonly fewest: number;
  private readonly most: number;
  /** Written as `a, b, c`. */
  private readonly spaced: boolean;
  readonly takesRowsAsTheyAre: boolean;
  /** What another header's first cell could be. It spares most rows a closer look. */
  private readonly headerStarts: Set<unknown>;

  constructor(
    private readonly header: Cells,
    sample: readonly Cells[],
    private readonly style: GridStyle,
  ) {
    const titles = Array.from(header, textOf);
    this.headerStarts = new Set([
      header[0],
      ...titles
        .filter(Boolean)
        .flatMap((title) => [title, title.toLowerCase(), title.toUpperCase()])
        .flatMap((title) => [title, `\ufeff${title}`, `\ufeff"${title}"`]),
    ]);
    const named = titles.findLastIndex((title) => title !== '') + 1;
    // Some programs end each row with a delimiter, but not the header.
    const closed = sample.length > 0 && sample.every((cells) => !isFilled(cells.at(-1)));
    const usual = commonest(sample.map((cells) => cells.length)).value;
    this.most = style.addressed
      ? Math.max(header.length, ...sample.map((cells) => cells.length))
      : Math.max(header.length, closed ? usual : 0);

    const fitting = sample.filter((cells) => cells.length <= this.most);
    const isUsed = (at: number): boolean =>
      Boolean(titles[at]) || fitting.some((cells) => isFilled(cells[at]));
    const all = Array.from({ length: this.most }, (_, at) => at);
    this.positions = all.filter(isUsed);
    this.unused = all.filter((at) => !isUsed(at));
    this.names = distinct(this.positions.map((at) => titles[at] || `column ${at + 1}`));
    this.fewest = style.ragged ? 0 : named;
    this.spaced =
      !style.addressed &&
      named > 1 &&
      header.slice(1, named).every((cell) => /^ /.test(String(cell)));
    this.takesRowsAsTheyAre = this.unused.length === 0 && !this.spaced && !style.addressed;
  }

  /**
   * As where files were joined, or a report repeats it on each page. Throws at a header with other
   * columns, or another order, since the rows under it would be stored shifted.
   */
  isHeader(cells: Cells): boolean {
    if (!this.headerStarts.has(cells[0])) return false;
    const [titles, names] = [this.header, cells].map((row) => Array.from(row, titleOf)) as [
      string[],
      string[],
    ];
    if (titles.every((title, at) => title === (names[at] ?? ''))) return true;
    const shared = new Set(names.filter((name) => name !== '' && titles.includes(name))).size;
    if (shared < 2 || shared * 2 <= this.names.length) return false;
    throw new Error(
      `A second header with other columns follows: ${listed(names)}. Read each table from a file of its own.`,
    );
  }

  fits(cells: Cells): boolean {
    return this.style.addressed || this.faultOf(cells) === undefined;
  }

  rowOf(cells: Cells): Cells | Unreadable {
    if (this.takesRowsAsTheyAre && cells.length === this.most) return cells;
    const fault = this.style.addressed ? undefined : this.faultOf(cells);
    if (fault) return new Unreadable(fault, cells.join(this.style.delimiter));
    return this.positions.map((at) => (this.spaced ? textOf(cells[at]) : (cells[at] ?? '')));
  }

  private faultOf(cells: Cells): string | undefined {
    if (cells.length < this.fewest || cells.length > this.most) {
      if (this.style.misfit) return this.style.misfit;
      const fix =
        cells.length < this.fewest
          ? 'If rows leave out their empty last cells, set `ragged: true`; if this starts a footer, set `until`.'
          : `A cell that holds ${JSON.stringify(this.style.delimiter)} needs quoting.`;
      return `The row has ${counted(cells.length, 'cell')} and the header ${this.header.length}. ${fix}`;
    }
    const stray = this.unused.find((at) => isFilled(cells[at]));
    if (stray === undefined) return undefined;
    return `Cell ${stray + 1} has a value but no name in the header, so the row may have shifted. If it is a column, name them all with \`header\` and \`skip\`.`;
  }
}

/** Behind the byte order mark of a joined file, quotes are read as text. */
function titleOf(cell: unknown): string {
  return looseName(textOf(cell).replace(/^"(.*)"$/, '$1'));
}

/** No repeat keeps the bare name, so that a column can't take the wrong one unawares. */
function distinct(names: string[]): string[] {
  const totals = new Map<string, number>();
  for (const name of names) totals.set(name, (totals.get(name) ?? 0) + 1);
  const numbers = new Map<string, number>();
  return names.map((name) => {
    if (totals.get(name) === 1) return name;
    let number = (numbers.get(name) ?? 0) + 1;
    while (totals.has(`${name} (${number})`)) number++;
    numbers.set(name, number);
    return `${name} (${number})`;
  });
}
