// Tells a table's rows from the lines around them by the kind of value in each column. A column of
// figures or codes is "typed", and a word in it is what gives away a header, a label or a note.
import { commonest, countFilled, isFilled, textOf, type Cells } from './cells';
import { NO_VALUE } from './words';

/** A figure is a number, a date or a time. A code has digits and letters, as `T-101` does. */
type Kind = 'figure' | 'code' | 'word';

const FIGURE = /^[-+(]?[$€£¥₩]?\.?\d[\d\s.,:/T'’+-]*(?:[eE][-+]?\d+|[Z%€)])?$/;
const PERIOD = /^((19|20)\d\d([-/]\d\d?){0,2}|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?)$/;
/** No column is called so. */
const MEASURED = /^-?\d+\.\d{3,}$/;
const LONGEST_CODE = 64;
/** Of a column's values, the share that makes it one of figures. */
const MOST = 0.75;

/** Undefined for a cell without a value. */
export function kindOf(cell: unknown): Kind | undefined {
  const text = textOf(cell);
  if (text.length > LONGEST_CODE) return 'word';
  if (text === '' || NO_VALUE.test(text)) return undefined;
  if (FIGURE.test(text)) return 'figure';
  return /\d/.test(text) && !/\s/.test(text) ? 'code' : 'word';
}

/** Three figures or more, each above the last, as the names of periods or numbered columns are. */
export function isSeries(cells: Cells): boolean {
  const figures = cells.filter((cell) => kindOf(cell) === 'figure').map(textOf);
  const rises = (text: string, at: number): boolean =>
    at === 0 || text.localeCompare(figures[at - 1]!, 'en', { numeric: true }) > 0;
  return (
    figures.length >= 3 && figures.every(rises) && !figures.some((text) => MEASURED.test(text))
  );
}

export const isPeriod = (cell: unknown): boolean => PERIOD.test(textOf(cell));

interface TypedColumn {
  at: number;
  kind: Kind;
  /** Its figures are years or dates, not amounts. */
  hasPeriods: boolean;
  hasSpaces: boolean;
  /** Values that it has more than once. Such a word, as `withheld`, is no name. */
  repeats: Set<unknown>;
}

function typedColumn(column: unknown[], at: number): TypedColumn | undefined {
  const values = column.filter(kindOf);
  const kinds = values.map(kindOf);
  const shareOf = (kind: Kind): number => kinds.filter((one) => one === kind).length / kinds.length;
  // Names and addresses have a digit here and there, so only all values make a column one of codes.
  const kind = shareOf('figure') >= MOST ? 'figure' : shareOf('code') === 1 ? 'code' : undefined;
  if (!kind) return undefined;
  const seen = new Set<unknown>();
  const repeats = new Set(values.filter((value) => seen.size === seen.add(value).size));
  const most = (test: (value: unknown) => boolean): boolean =>
    values.filter(test).length * 2 > values.length;
  const hasSpaces = most((value) => /\s/.test(textOf(value)));
  return { at, kind, hasPeriods: most(isPeriod), hasSpaces, repeats };
}

/** What some rows have in common. */
export class Profile {
  /** How many cells a row usually fills. */
  readonly usualFill: number;
  private readonly typed: TypedColumn[] = [];
  private readonly alwaysFilled: number[] = [];

  constructor(rows: readonly Cells[]) {
    this.usualFill = commonest(rows.map(countFilled)).value;
    const width = Math.max(0, ...rows.map((cells) => cells.length));
    for (let at = 0; at < width; at++) {
      const column = rows.map((cells) => cells[at]);
      if (column.every(isFilled)) this.alwaysFilled.push(at);
      const typed = typedColumn(column, at);
      if (typed) this.typed.push(typed);
    }
  }

  /** The typed columns in which a line has a value of their kind. A year over amounts is a name. */
  agreements(cells: Cells): number[] {
    const agree = this.typed.filter(
      ({ at, kind, hasPeriods }) =>
        kindOf(cells[at]) === kind && (hasPeriods || !isPeriod(cells[at])),
    );
    return agree.map(({ at }) => at);
  }

  /** The typed columns in which a line has a word. */
  conflicts(cells: Cells): number[] {
    const odd = this.typed.filter(
      ({ at, kind, repeats }) => !repeats.has(cells[at]) && isWordIn(kind, cells[at]),
    );
    return odd.map(({ at }) => at);
  }

  /** Whether a line starts with a word where rows start with a figure. Quick enough for every row. */
  startsOddly(cells: Cells): boolean {
    if (!this.startsWithFigure || /\d/.test(cells[0] as string)) return false;
    return isWordIn('figure', cells[0]);
  }

  get startsWithFigure(): boolean {
    const first = this.typed[0];
    return first?.at === 0 && first.kind === 'figure';
  }

  /** Whether a line leaves a cell empty that no row does. */
  hasGap(cells: Cells): boolean {
    return this.alwaysFilled.some((at) => !isFilled(cells[at]));
  }

  /** Whether a line is about as full as a row, and has no word where rows have figures. */
  admits(cells: Cells): boolean {
    const filled = countFilled(cells);
    return filled > 1 && filled * 2 > this.usualFill && this.conflicts(cells).length === 0;
  }

  /** Whether a line is as a row in every way that can be told. */
  resembles(cells: Cells): boolean {
    return this.admits(cells) && !this.hasGap(cells);
  }

  /** Whether a cell has a space in it, in a column of figures or codes that have none. */
  hasStraySpace(cells: Cells, at: number): boolean {
    return (
      /\s/.test(textOf(cells[at])) && this.typed.some((one) => one.at === at && !one.hasSpaces)
    );
  }

  /** Whether a line shows that it is a row, which in a table of words alone none can. */
  proves(cells: Cells): boolean {
    return this.admits(cells) && this.agreements(cells).length > 0 && !isSeries(cells);
  }
}

function isWordIn(kind: Kind, cell: unknown): boolean {
  const own = kindOf(cell);
  return (
    own !== undefined &&
    own !== kind &&
    /^[^\d]*[\p{L}%]|^[\p{Sc}°‰]+$/u.test(textOf(cell).slice(0, 20))
  );
}
