import type { Duration } from '../duration';
import type { Column } from './column';

export type TableMode = 'upsert' | 'mirror' | 'update';
export type Scalar = string | number | boolean;

export const DEFAULT_MAX_SHRINK = 0.1;
export const DEFAULT_KEEP_CHANGES = '30d';
/** Tables and columns whose names start like this are Freshet's own. */
export const RESERVED_NAME = /^freshet_/i;

/** The key of a table with `key: false`: a hash of a row's values, and which of its equals it is. */
export const OWN_KEY = { freshet_row: 'text', freshet_copy: 'integer' } as const;

export const keyOf = ({ key }: Pick<TableOptions, 'key'>): string[] =>
  key === false ? Object.keys(OWN_KEY) : [key].flat();

export interface TableOptions<Name extends string = string> {
  /** The column, or columns, that tell one row from another. False mirrors rows that have none. */
  key: NoInfer<Name> | readonly NoInfer<Name>[] | false;
  /** Default: `upsert`. */
  mode?: TableMode;
  /** Absent: every source column, as it comes. */
  columns?: Record<Name, Column>;
  /** Columns whose values `statistics` counts. */
  groupBy?: readonly string[];
  /** The columns that the API's `search` looks in. Default: all that hold text. */
  search?: readonly NoInfer<Name>[];
  /** The columns that say where a row is, in degrees, for the API's `near`. */
  point?: { lat: NoInfer<Name>; lon: NoInfer<Name> };
  /** The indexes to keep on a table that Freshet made, each as a list of columns. */
  indexes?: readonly (readonly string[])[];
  /** The column whose newest value is the job's `sourceTime`. */
  timeColumn?: NoInfer<Name>;
  /** The share of its rows that a mirror may lose in one release. 1: the source may be empty. Default: 0.1. */
  maxShrink?: number;
  /** `partial` publishes what was read even if the pass breaks off. Default: `whole`, but in mode `update`. */
  publish?: 'whole' | 'partial';
  /** What becomes of a release that looks wrong. Default: `hold`. */
  audit?: 'hold' | 'warn' | 'off';
  /** By name, queries that must give no rows of the table as a release would leave it. */
  checks?: Record<string, (table: string) => string>;
  /** Which of several different rows with one key is right. Absent: they are reported. */
  duplicates?: 'first' | 'last';
  /** How long changes stay in the journal, or false for no journal. Default: 30 days. */
  keepChanges?: Duration | false;
  /** False if the application deletes rows itself, and they need not be read again. */
  reconcile?: boolean;
  /** Fixed values that mark this job's rows in a table that several jobs fill. */
  scope?: Record<string, Scalar>;
  /** Marks the rows that a mirror would delete, instead. */
  missing?: { set: Record<string, Scalar | null> };
  /** For each list in a row, the table that its items go to. */
  children?: Record<string, TableTarget>;
  /** In a child table, its names for the parent's key: `{ facility_id: 'id' }`. Default: the parent's. */
  parentKey?: Record<string, string>;
}

export interface TableTarget {
  kind: 'table';
  name: string;
  options: TableOptions;
}

export function table<Name extends string = string>(
  name: string,
  options: TableOptions<Name>,
): TableTarget {
  // A child table has no mode, and ignores this one.
  const isKeyless = (options as Partial<TableOptions> | undefined)?.key === false;
  return { kind: 'table', name, options: isKeyless ? { mode: 'mirror', ...options } : options };
}
