type Row = Record<string, unknown>;

export const cellText = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value ?? null);

export const keyText = (key: Row): string => Object.values(key).map(cellText).join(' · ');

/** A row's value in a column. A column may be named `constructor`, which any object seems to have. */
export const cellOf = (row: Row | null, column: string): unknown =>
  row && Object.hasOwn(row, column) ? row[column] : null;

export const isSameValue = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

const CONTEXT = 20;

/** Where to start showing two long texts, so that their first difference is in view. */
export function startOfDifference(a: string, b: string): number {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  return same > 2 * CONTEXT ? same - CONTEXT : 0;
}
