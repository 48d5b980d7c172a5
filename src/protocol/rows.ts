// What the API asks of a table's rows, and what the reader answers.
import type { ColumnType } from '../job/targets/column';
import type { Json, JsonObject } from '../support/json';
import type { ChangesPage, ChangesRequest } from './changes';
import type { TableView } from './table-view';

export type { TableView, Writer } from './table-view';

export const OPERATORS = [
  ...['eq', 'ne', 'in', 'lt', 'lte', 'gt', 'gte'],
  ...['isNull', 'contains', 'startsWith'],
] as const;
export type Operator = (typeof OPERATORS)[number];

export interface Comparison {
  /** Where the caller wrote it, for errors: `where.capacity.gte`. */
  argument: string;
  column: string;
  /** `is` stands for an entry of the plain `where` of `rows`. */
  operator: Operator | 'is';
  value: Json;
}

export type Filter = Comparison | { and: Filter[] } | { or: Filter[] } | { not: Filter };

export interface Near {
  lat: number;
  lon: number;
  withinMeters?: number;
}

/** Which rows, and in what order. */
export interface RowChoice {
  /** Columns, and the values that they must equal. */
  where?: JsonObject;
  filter?: Filter;
  search?: string;
  near?: Near;
  orderBy?: { column: string; descending: boolean }[];
  /** The table as it was at this time. */
  at?: number;
  includeMissing?: boolean;
}

/** A child table, whose rows are given as a list in each of their parents. */
export interface ChildList {
  view: TableView;
  /** The name of the list in the parent's row. */
  as: string;
  /** Each column of the parent's scope and key, with the child's column for it. */
  link: [parent: string, child: string][];
  columns: string[];
}

export interface RowsRequest extends RowChoice {
  /** Absent: no rows are wanted, only their count or groups. */
  first?: number;
  after?: string;
  /** Default: all that are shown. */
  columns?: string[];
  /** With `near`, the name under which each row has its distance. */
  distanceAs?: string;
  children?: ChildList[];
  withKeys?: boolean;
  withCount?: boolean;
  groups?: { by: string; first: number }[];
  /** The page ends with the row that takes it past this. */
  mostBytes?: number;
}

export interface ShownType {
  name: string;
  type: ColumnType;
}

export interface ValueCount {
  value: string | null;
  count: number;
}

export interface RowsPage {
  rows: JsonObject[];
  /** For each row, the values that tell it from all others. */
  keys: JsonObject[];
  /** All that are shown. */
  columns: ShownType[];
  totalCount?: number;
  /** In the order of the request's. */
  groups: ValueCount[][];
  /** About how much memory all this takes. */
  bytes: number;
  endCursor: string | null;
  hasNextPage: boolean;
}

/** One page of a request. `copies` is how often the answer repeats it, under aliases. */
export type PageRequest = { copies: number } & (
  { rows: RowsRequest; view: TableView } | { changes: ChangesRequest }
);

export type AnyPage = RowsPage | ChangesPage;

export const viewOf = (page: PageRequest): TableView => ('rows' in page ? page.view : page.changes);

export type DownloadFormat = 'csv' | 'ndjson';

export interface DownloadRequest extends RowChoice {
  view: TableView;
  format: DownloadFormat;
  /** The file to write the rows to. It exists already. */
  path: string;
}

export interface Download {
  bytes: number;
  digest: string;
}

/** The caller's fault, in words that are safe to show to a stranger. */
export class InvalidQuery extends Error {}

/** The answer would be too large to hold in memory. These words too are safe to show. */
export class AnswerTooLarge extends InvalidQuery {}
