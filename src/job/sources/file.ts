import type { Each, PerRun } from './http';
import type { RequestOptions } from './request';

/**
 * A path, relative to the job file, or an http(s) URL. Gzip and zip are unpacked. Each file of a
 * glob or a list is a part.
 */
export type Location = PerRun<string | readonly string[]>;

export interface FileOptions extends RequestOptions {
  /** Reads one file for each value, which goes where the location has `{name}`. */
  each?: PerRun<Each>;
  /** The file to read from a zip that holds several. */
  entry?: string;
  /** The most bytes that a gzip, zip or workbook may unpack to. Default: 4 GiB. */
  maxUnpackedBytes?: number;
  /** A download is whole, even if it seems to say that more rows follow. */
  paging?: false;
}

export interface TextFileOptions extends FileOptions {
  /** Such as `'cp949'` or `'windows-1252'`. Default: UTF-8. */
  encoding?: string;
}

export interface GridOptions {
  /** How many lines stand above the header. Default: the header is looked for. */
  skip?: number;
  /** Column names, for a file without a header. */
  header?: readonly string[];
  /** How many lines the header has. A column's names in them are joined, as `2026 Men`. */
  headerRows?: number;
  /** How many lines of labels or units stand between the header and the rows. */
  labels?: number;
  /**
   * Matches the first line under the table. A string is its start, as text or as a pattern.
   * False: every line is a row, even if it looks like totals or a note.
   */
  until?: RegExp | string | false;
}

export interface CsvOptions extends TextFileOptions, GridOptions {
  /** Default: whichever of comma, semicolon, tab and `|` fits the file. */
  delimiter?: string;
  /** The character that quotes cells, or false if none does. Default: `"`. */
  quote?: string | false;
  /** `'\\'` for a file that escapes with backslashes, or false if they are text. */
  escape?: string | false;
  /** Rows may leave out the empty cells at their end. */
  ragged?: boolean;
  /** Trusts a quoted cell even when its lines look like rows. */
  multiline?: boolean;
}

export interface FixedOptions extends TextFileOptions, GridOptions {
  /** Of each column, with the spaces around its values. The last runs to the end of the line. */
  widths: readonly number[];
  /** What `widths` count. In `'display'`, as in a terminal, 한 and 漢 are two. Default: characters. */
  count?: 'characters' | 'bytes' | 'display';
}

export interface XlsxOptions extends FileOptions, GridOptions {
  /**
   * The sheet's name or its position from 1, a list of them, or `'*'` for all that have the table's
   * header. Default: the first that isn't hidden.
   */
  sheet?: string | number | readonly (string | number)[];
}

export interface HtmlOptions extends TextFileOptions, GridOptions {
  /** The table's `id`, or its position from 1. Default: the one with the target's columns. */
  table?: string | number;
}

export interface TreeOptions extends TextFileOptions {
  /** A dotted path to the rows, or in XML the name of their element. */
  items?: string;
}

export interface XmlOptions extends TreeOptions {
  /** Names of elements that stand among the rows and look like them, but are none. */
  ignore?: readonly string[];
}

interface FileSourceOf<Kind, Options> {
  kind: Kind;
  location: Location;
  options: Options;
}

export type CsvSource = FileSourceOf<'csv', CsvOptions>;
export type FixedSource = FileSourceOf<'fixed', FixedOptions>;
export type XlsxSource = FileSourceOf<'xlsx', XlsxOptions>;
export type JsonSource = FileSourceOf<'json', TreeOptions>;
export type NdjsonSource = FileSourceOf<'ndjson', TreeOptions>;
export type XmlSource = FileSourceOf<'xml', XmlOptions>;
export type HtmlSource = FileSourceOf<'html', HtmlOptions>;
export type ParquetSource = FileSourceOf<'parquet', FileOptions>;
export type FileSource =
  | CsvSource
  | FixedSource
  | XlsxSource
  | HtmlSource
  | ParquetSource
  | JsonSource
  | NdjsonSource
  | XmlSource;

export function csv(location: Location, options: CsvOptions = {}): CsvSource {
  return { kind: 'csv', location, options };
}

/** Text whose columns have fixed widths. */
export function fixed(location: Location, options: FixedOptions): FixedSource {
  return { kind: 'fixed', location, options };
}

/** A workbook: `.xlsx`, binary `.xls` or `.ods`. */
export function xlsx(location: Location, options: XlsxOptions = {}): XlsxSource {
  return { kind: 'xlsx', location, options };
}

/** One table of a web page, or of an `.xls` file that is really HTML. */
export function html(location: Location, options: HtmlOptions = {}): HtmlSource {
  return { kind: 'html', location, options };
}

export function parquet(location: Location, options: FileOptions = {}): ParquetSource {
  return { kind: 'parquet', location, options };
}

export function json(location: Location, options: TreeOptions = {}): JsonSource {
  return { kind: 'json', location, options };
}

export function ndjson(location: Location, options: TreeOptions = {}): NdjsonSource {
  return { kind: 'ndjson', location, options };
}

export function xml(location: Location, options: XmlOptions = {}): XmlSource {
  return { kind: 'xml', location, options };
}
