/** A value in a form that survives JSON, and that its database reads back as the very same. */
export type Exact = [kind: 'text' | 'number' | 'real' | 'bytes', text: string];

export interface ResultColumn {
  name: string;
  /** What a row holds for a cell that isn't null. */
  value: (cell: never) => unknown;
  exact: (cell: never) => Exact;
  /** Its type, if that sorts otherwise than it compares or prints, so that paging would skip rows. */
  unpageable?: string;
}

export interface Result {
  columns: ResultColumn[];
  rows: unknown[][];
}

/** A database that is only read. */
export interface SourceDatabase {
  /** Whether an index serves `(a, b) >= (1, 2)`. */
  comparesRows: boolean;
  quote(name: string): string;
  /** Stands for a value in the statements of the current snapshot. */
  literal(value: Exact): string;
  /** Runs the work in one read-only transaction. */
  snapshot<T>(work: () => Promise<T>): Promise<T>;
  select(sql: string): Promise<Result>;
  close(): Promise<void>;
}

export const doubleQuoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export function exactAt({ columns }: Result, row: unknown[], index: number): Exact {
  return columns[index]!.exact(row[index] as never);
}

/** Turns a row's cells into values, in place. */
export function toValues(columns: readonly ResultColumn[], row: unknown[]): unknown[] {
  for (let index = 0; index < columns.length; index++) {
    if (row[index] !== null) row[index] = columns[index]!.value(row[index] as never);
  }
  return row;
}
