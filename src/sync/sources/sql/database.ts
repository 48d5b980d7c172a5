import { bytesOf } from '../../../data/batch-bytes';

/** A value in a form that survives JSON, and that its database reads back as the very same. */
export type Exact = [kind: 'text' | 'number' | 'real' | 'bytes', text: string];

export interface ResultColumn {
  name: string;
  /** What a row holds for a cell that isn't null. */
  value: (cell: never) => unknown;
  exact: (cell: never) => Exact;
  /** Its type, if that sorts otherwise than it compares or prints, so that paging would skip rows. */
  unpageable?: string;
  /** An expression for the column, if the database prints the column itself with digits missing. */
  inFull?: (column: string) => string;
}

export interface Result {
  columns: ResultColumn[];
  rows: unknown[][];
  /** About how much memory the rows take. */
  bytes: number;
  /** Further rows came, and were dropped for their size. */
  cut: boolean;
}

/** Takes a statement's rows as they arrive, until they fill `mostBytes`. */
export class RowCollector {
  private readonly rows: unknown[][] = [];
  private bytes = 0;
  private cut = false;

  constructor(private readonly mostBytes = Infinity) {}

  /** False once it is full. It takes two rows of any size, as a page starts with one seen before. */
  add(row: unknown[]): boolean {
    this.cut = this.bytes > this.mostBytes && this.rows.length >= 2;
    if (this.cut) return false;
    this.rows.push(row);
    this.bytes += bytesOf(row);
    return true;
  }

  result(columns: ResultColumn[]): Result {
    return { columns, rows: this.rows, bytes: this.bytes, cut: this.cut };
  }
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
  select(sql: string, mostBytes?: number): Promise<Result>;
  /** Ends the statement that is under way on the server, if there is one. */
  cancel?(): Promise<void>;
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
