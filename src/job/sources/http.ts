import type { Row, RunContext } from '../context';
import type { Rate } from '../rate';
import type { RequestOptions } from './request';

/** A value, or a function that gives it for each run. */
export type PerRun<T> = T | ((context: RunContext) => T | Promise<T>);

type ParamValue = string | number | bigint | boolean | Date;

/** Query parameters. A list repeats its name; null and undefined are left out. */
export type Params = Record<string, ParamValue | readonly ParamValue[] | null | undefined>;

export type Each = Record<string, readonly (string | number)[]>;

/** A dotted path into the reply, or one of its headers. */
export type FieldOrHeader = string | { header: string };

interface PageSize {
  /** The parameter that takes the page's size. */
  size?: string;
  /** Default: 100. */
  pageSize?: number;
}

export interface PagePaging extends PageSize {
  /** The parameter that takes the page's number. */
  page: string;
  /** The first page's number. Default: 1, unless page 0 turns out to hold other rows. */
  start?: number;
}

export interface OffsetPaging extends PageSize {
  /** The parameter that takes the number of rows to skip. */
  offset: string;
  /** The first row's offset. Default: 0. */
  start?: number;
}

export interface NextPaging extends PageSize {
  /** Where the next page's URL is or, with `cursor`, its cursor. */
  next: FieldOrHeader;
  /** The parameter that takes the cursor. */
  cursor?: string;
}

/** `'link'` follows the `Link` header. `false` says that the first reply is all that is wanted. */
export type Paging = PagePaging | OffsetPaging | NextPaging | 'link' | false;

type CheckResult = boolean | string | null | undefined | void;

/** What `http` and `dataGoKr` both take. */
export interface ApiOptions extends RequestOptions {
  params?: PerRun<Params>;
  /** Reads one part for each value, which goes where the URL has `{name}`, else in the query. */
  each?: PerRun<Each>;
  /** A dotted path to the rows. In XML the name of their element will do. `'.'`: the reply is one row. */
  items?: string;
  /** Where the number of rows in all pages is. `false`: no count in the replies is that number. */
  total?: FieldOrHeader | false;
  /** Refuses a reply by throwing, or by returning false or the error's words. */
  check?: (body: Row) => CheckResult | Promise<CheckResult>;
  /** The most requests to send, evenly spaced: `5`, `'5/s'`, `'100 per minute'`. */
  rate?: Rate;
  /** How many requests may be under way at once. Default: 1. */
  concurrency?: number;
  /** Such as `'cp949'`. Default: UTF-8. */
  encoding?: string;
}

export interface HttpOptions extends ApiOptions {
  paging?: Paging;
  /** A dotted path to a flag that says whether more rows follow. */
  more?: string;
}

export interface HttpSource {
  kind: 'http';
  url: PerRun<string>;
  options: HttpOptions;
}

/** The rows of a JSON or XML API, page by page. */
export function http(url: PerRun<string>, options: HttpOptions = {}): HttpSource {
  return { kind: 'http', url, options };
}
