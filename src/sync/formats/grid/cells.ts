import type { Cells, GridRow, Unreadable } from '../contents';

export type { Cells, GridRow };

export function textOf(cell: unknown): string {
  return cell === undefined ? '' : (cell as string | number).toString().trim();
}

export function isFilled(cell: unknown): boolean {
  return typeof cell === 'string' ? cell.trim() !== '' : cell !== undefined;
}

export function countFilled(cells: Cells): number {
  return cells.filter(isFilled).length;
}

/** The first cell that holds anything. */
export function labelOf(cells: Cells): string {
  return textOf(cells.find(isFilled));
}

/** A row as one text, which `until` is matched against and messages quote. */
export function lineOf(entry: Cells | Unreadable, delimiter: string): string {
  return Array.isArray(entry) ? entry.join(delimiter) : entry.text;
}

/** The value that occurs most often, and how often. Of equals, the greatest. */
export function commonest(values: readonly number[]): { value: number; count: number } {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const [value = 0, count = 0] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  return { value, count };
}
