import type { ApiClient, Page } from './client';
import type { Tally } from './tally';

/** Some services filter a page after they cut it, so a few empty ones prove nothing. */
export const MOST_EMPTY_PAGES = 100;
export const ENDLESS_EMPTY_PAGES = `${MOST_EMPTY_PAGES} pages in a row were empty, and each said that more follow.`;

/** One part on its way through its pages. */
export interface Walk {
  client: ApiClient;
  /** The part's URL, with all parameters but those of paging. */
  home: URL;
  first: Page;
  /** Counts each page as it is yielded. */
  tally: Tally;
  /** Aborts when the walk is over, and with it the requests that were sent ahead. */
  signal: AbortSignal;
}

/** Pages in order. It ends with the reason if it gave up before their end. */
export type Pages = AsyncGenerator<Page, string | undefined>;
