import type { HttpOptions, Paging } from '../../../job/sources/http';
import type { Body } from './body';
import type { Signs } from './signs';
import type { ServiceErrors } from './read-reply';

/** What one reply holds. */
export interface Contents {
  items: unknown[];
  total?: number;
  /** The next page's URL or cursor. */
  next?: string;
  /** Whether the reply says that more rows follow. */
  more?: boolean;
  /** What a relative `next` is resolved against, if not the request. */
  base?: string;
  /** What else the reply says of further pages, whatever the job's options name. */
  signs?: Signs;
  /** About how much memory the parsed reply takes. */
  bytes?: number;
}

/** How one kind of service is asked and understood. Paging, retries and parts are common to all. */
export interface ApiStyle {
  url: string;
  options: HttpOptions;
  accept: string;
  /** Sent with each request, beside the job's own. */
  params?: Record<string, string>;
  /** May change once, if the first reply shows that the service pages in another way. */
  paging: Paging | undefined;
  errors?: ServiceErrors;
  contentsOf: (body: Body) => Contents;
}
