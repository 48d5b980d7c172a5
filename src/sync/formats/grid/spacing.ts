import { Unreadable } from '../contents';
import type { Cells, GridRow } from './cells';

/** Follows a grid's lines, which lack the empty ones, and tells where an empty one stood. */
export class Spacing {
  /** Some files have an empty line after every row. */
  private readonly usual: number;
  private last: Cells | Unreadable = [];
  private lastLine = Infinity;

  /** `addressed`: a row has one number, however many lines its cells have. */
  constructor(
    firstRows: readonly GridRow[],
    private readonly addressed: boolean,
  ) {
    const gaps = firstRows.slice(0, 4).map(({ cells, line }) => this.gapAbove(cells, line));
    this.usual = gaps.length > 2 ? Math.min(...gaps.slice(1)) : 0;
    this.lastLine = Infinity;
  }

  /** Call it for each line, in order. */
  isApart(entry: Cells | Unreadable, line: number): boolean {
    return this.gapAbove(entry, line) > this.usual;
  }

  private gapAbove(entry: Cells | Unreadable, line: number): number {
    const { last } = this;
    let gap = Math.max(line - this.lastLine - 1, 0);
    if (gap > 0 && !this.addressed && !(last instanceof Unreadable)) {
      gap = Math.max(gap - (last.join('').split('\n').length - 1), 0);
    }
    this.last = entry;
    this.lastLine = line;
    return gap;
  }
}
