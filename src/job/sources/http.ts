import type { RunContext } from '../context';
import type { CallOptions, Params, RequestBody } from '../fetch';
import type { RequestOptions } from './request';

/** A value, or a function that gives it for each run. */
export type PerRun<T> = T | ((context: RunContext) => T | Promise<T>);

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

export interface BodyContext extends RunContext {
  /** This page's parameters, as `paging` names them. They are then left out of the URL. */
  paging: Record<string, string | number>;
  /** This part's values. */
  each: Record<string, string | number>;
}

/** What `http` and `dataGoKr` both take. */
export interface ApiOptions extends RequestOptions, CallOptions {
  params?: PerRun<Params>;
  /** A function is called for each page. */
  body?: RequestBody | ((context: BodyContext) => RequestBody | Promise<RequestBody>);
  /** Reads one part for each value, which goes where the URL has `{name}`, else in the query. */
  each?: PerRun<Each>;
  /** A dotted path to the rows. In XML the name of their element will do. `'.'`: the reply is one row. */
  items?: string;
  /** Where the number of rows in all pages is. `false`: no count in the replies is that number. */
  total?: FieldOrHeader | false;
  /** How many requests may be under way at once. Default: 1. */
  concurrency?: number;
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
