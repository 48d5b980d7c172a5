import type { Cells } from './cells';

/** Cells that reach down over several rows, and give their value to each. */
export class RowSpans {
  private readonly open = new Map<number, { lastRow: number; value: unknown }>();

  add(column: number, lastRow: number, value: unknown): void {
    this.open.set(column, { lastRow, value });
  }

  covers(column: number, row: number): boolean {
    return (this.open.get(column)?.lastRow ?? -1) >= row;
  }

  /** Call it for each row, in order. */
  fill(cells: Cells, row: number): void {
    for (const [column, { lastRow, value }] of this.open) {
      if (lastRow < row) this.open.delete(column);
      else if (value !== undefined) cells[column] = value;
    }
  }
}
