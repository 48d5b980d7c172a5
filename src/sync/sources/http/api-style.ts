import type { HttpOptions, Paging } from '../../../job/sources/http';
import type { Body } from './body';

/** What one reply holds. */
export interface Contents {
  items: unknown[];
  total?: number;
  /** The next page's URL or cursor. */
  next?: string;
  /** Whether the reply says that more rows follow. */
  more?: boolean;
  /** Where the reply points at further pages that the job's paging doesn't follow. */
  unfollowed?: string;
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
  /** The service's own error in a reply of any status. It says more than the status does. */
  errorIn?: (body: Body) => Error | undefined;
  contentsOf: (body: Body) => Contents;
}
