import type { ApiClient, Page } from './client';
import type { PageAddress } from './paging';
import type { Tally } from './tally';

/** Some services filter a page after they cut it, so a few empty ones prove nothing. */
export const MOST_EMPTY_PAGES = 100;
export const ENDLESS_EMPTY_PAGES = `${MOST_EMPTY_PAGES} pages in a row were empty, and each said that more follow.`;

/** One part on its way through its pages. */
export interface Walk {
  client: ApiClient;
  /** The part's URL, with all parameters but those of paging. */
  home: URL;
  /** The page that this run starts with, and how it was asked for. */
  first: Page;
  start: PageAddress;
  /** Counts each page as it is yielded, after those of earlier runs. */
  tally: Tally;
  /** Aborts when the walk is over, and with it the requests that were sent ahead. */
  signal: AbortSignal;
}

export interface Step {
  page: Page;
  /** The page that is asked for next, if there is one. */
  next?: PageAddress;
  /** If the server says that `next` doesn't exist, that is the end. */
  mayBeLast?: boolean;
  /** The page belongs before those that were yielded already. */
  isOutOfTurn?: boolean;
}

/** Pages in order. It ends with the reason if it gave up before their end. */
export type Steps = AsyncGenerator<Step, string | undefined>;
