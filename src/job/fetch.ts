// The options of a request, as far as they don't depend on a run's context.
import type { Duration } from './duration';
import type { Rate } from './rate';
import type { Row } from './row';

type ParamValue = string | number | bigint | boolean | Date;

/** Query parameters. A list repeats its name; null and undefined are left out. */
export type Params = Record<string, ParamValue | readonly ParamValue[] | null | undefined>;

/** A header whose value is undefined is left out. */
export type HeaderValues = Record<string, string | undefined>;

export const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;
export type Method = (typeof METHODS)[number];

/** An object or a list is sent as JSON, `URLSearchParams` as a form, and text as it is. */
export type RequestBody = Row | readonly unknown[] | URLSearchParams | string;

export interface OAuth2Options {
  tokenUrl: string;
  clientId: string | undefined;
  clientSecret: string | undefined;
  scope?: string | readonly string[];
  /** More fields for the token request, such as `audience`. */
  params?: Record<string, string>;
}

export interface OAuth2 {
  kind: 'oauth2';
  options: OAuth2Options;
}

/** Signs in with OAuth 2.0 client credentials, and renews the token as needed. */
export function oauth2(options: OAuth2Options): OAuth2 {
  return { kind: 'oauth2', options };
}

export interface Patience {
  /** How long the server may stay silent before a request fails. Default: 60 seconds. */
  timeout?: Duration;
  /** How often a request that may succeed later is sent again. Default: 3. */
  retries?: number;
}

type CheckResult = boolean | string | null | undefined | void;

/** What `http`, `dataGoKr` and `context.fetch` all take. */
export interface CallOptions extends Patience {
  /** Default: POST with a `body`, else GET. */
  method?: Method;
  /** Refuses a reply by throwing, or by returning false or the error's words. */
  check?: (body: Row) => CheckResult | Promise<CheckResult>;
  /** The most requests to send, evenly spaced: `5`, `'5/s'`, `'100 per minute'`. */
  rate?: Rate;
  /** Such as `'cp949'`. Default: UTF-8. */
  encoding?: string;
}

export interface FetchOptions extends CallOptions {
  headers?: HeaderValues;
  params?: Params;
  body?: RequestBody;
  /** `false` leaves out the source's headers, token and key. */
  auth?: OAuth2 | false;
  /** `'text'` gives the reply unparsed, as for a web page. */
  as?: 'text';
}

/** Sends a request, and gives the reply's JSON or XML, parsed. */
// As with `Row`, the reply has no static shape.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Fetch = (url: string | URL, options?: FetchOptions) => Promise<any>;
