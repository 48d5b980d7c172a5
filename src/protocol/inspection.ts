// What the command line asks of workers, since it too never runs a job file or opens the data store.
import type { JobFile } from './messages';
import type { RejectedRow } from './outcome';
import type { TableDescription } from '../job/description';
import type { Column } from '../job/targets/column';

export const FILE_FORMATS = [
  'csv',
  'fixed',
  'xlsx',
  'html',
  'parquet',
  'json',
  'ndjson',
  'xml',
] as const;
export type FileFormat = (typeof FILE_FORMATS)[number];

export interface SampleRequest {
  /** An absolute path, or a URL with its secrets. */
  location: string;
  format?: FileFormat;
  options: {
    encoding?: string;
    delimiter?: string;
    quote?: string | false;
    escape?: string | false;
    ragged?: boolean;
    multiline?: boolean;
    widths?: number[];
    sheet?: string | string[];
    table?: string | number;
    skip?: number;
    header?: string[];
    headerRows?: number;
    labels?: number;
    until?: string | false;
    entry?: string;
    items?: string;
    headers?: Record<string, string>;
    paging?: false;
  };
  /** The source's names for the key, if the user knows it. */
  key?: string[];
  mostRows?: number;
}

export interface SampledColumn {
  name: string;
  options: Omit<Column, 'from'> & { from: string };
  /** Why it stays text, where it looks like more. Never the source's own words. */
  note?: string;
}

/** A nested list that gets a child table. */
export interface SampledChild {
  /** The source's name for the list. */
  list: string;
  /** The name that its column would have had. */
  name: string;
  columns: SampledColumn[];
  /** What tells the items of one list apart. */
  key: string[];
  /** How many were sampled. */
  items: number;
  /** Some rows come without the field. */
  mayBeLeftOut: boolean;
}

/** Rows that the job's transform leaves out, such as subtotals. */
export interface RowFilter {
  /** The source's name for the column that shows them. */
  column: string;
  /** A pattern for their labels, made of Freshet's own words. Absent: the column is empty there. */
  labels?: string;
  /** How many the sample had. */
  rows: number;
}

export interface Sample {
  /** The function that reads it, with the options found beside those that were given. */
  reader: FileFormat | 'http' | 'dataGoKr';
  options: Record<string, unknown>;
  /** The field that wraps each row's values, which the job's transform takes out of it. */
  wrapper?: string;
  filters: RowFilter[];
  /** What the reader guessed or left out, in sentences. */
  guesses: string[];
  rows: number;
  /** Whether the sample reached the source's end. */
  whole: boolean;
  unreadable: { count: number; first?: RejectedRow };
  columns: SampledColumn[];
  children: SampledChild[];
  /** Empty if no columns tell the rows apart. */
  key: string[];
  /** The date of a regular series. */
  timeColumn?: string;
  /** Rows whose key an earlier row has. */
  duplicates: number;
}

/** What a check of a job found that doesn't stop it from running. Anything worse is thrown. */
export type Warnings = string[];

export interface InspectorQuestions {
  sample: { input: SampleRequest; answer: Sample };
  /** `tables`: those that the store has once it is in use, if it is the history store. */
  store: { input: { url: string; tables?: string[] }; answer: Warnings };
  /** `left`: the application's own tables, and those that are there already. */
  move: {
    input: { from: string; to: string; tables: TableDescription[] };
    answer: { copied: string[]; left: string[] };
  };
  /** `dataUrl` is absent when that store can't be reached. */
  job: { input: { file: JobFile; dataUrl?: string; tableWillExist: boolean }; answer: Warnings };
}

export type ToInspector = {
  [Type in keyof InspectorQuestions]: { type: Type; input: InspectorQuestions[Type]['input'] };
}[keyof InspectorQuestions];

export type FromInspector = { answer: unknown } | { error: string };
