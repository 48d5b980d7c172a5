import { InvalidValue } from '../columns/value';
import type { FittedRow, StoredRow } from './table';

export function picked(row: StoredRow, positions: readonly number[]): StoredRow {
  return positions.map((position) => row[position]!);
}

export function* slices<T>(items: readonly T[], size: number): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** The position of the first value that its column can't hold, or -1. */
export function firstInvalid(row: FittedRow): number {
  return row.findIndex((value) => value instanceof InvalidValue);
}
