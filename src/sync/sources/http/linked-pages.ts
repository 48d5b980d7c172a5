import { hash } from 'node:crypto';
import type { NextPaging } from '../../../job/sources/http';
import { withParams } from '../../../requests/query';
import type { Page } from './client';
import { firstParams, type PageAddress } from './paging';
import { ENDLESS_EMPTY_PAGES, MOST_EMPTY_PAGES, type Steps, type Walk } from './walk';

/** With no total to go by, one cursor is followed so far: a live feed would have new rows for ever. */
const MOST_PAGES_OF_A_CURSOR = 1000;
const ENDLESS_CURSOR = `The pages may go in a loop: ${MOST_PAGES_OF_A_CURSOR} of them named the same next page. If they do end, set \`total\` or ask for larger ones.`;
const PAGE_MAY_BE_LOST =
  'A page had to be asked for again, and may have been skipped: this server answers the same request with the next rows each time.';

/** Pages of which each names the next, by URL or by cursor. With no paging there is only one. */
export async function* linkedPages(walk: Walk, paging?: NextPaging | 'link' | false): Steps {
  const { client, home, first, start, tally, signal } = walk;
  const cursor = typeof paging === 'object' ? paging.cursor : undefined;
  const pageAt = new Map([[idOf(start), tally.pages + 1]]);
  const isResumed = tally.pages > 0;
  let emptyPages = 0;

  /** The address of the page after this one, or the end, with its fault if it has one. */
  function after(page: Page): { next?: PageAddress; fault?: string } {
    const { more } = page;
    // A server that keeps the reader's place, as for a scroll, gives no page twice.
    const mayHaveSkipped = page.wasRetried || (isResumed && page === first);
    if (tally.cursorStays && mayHaveSkipped) return { fault: PAGE_MAY_BE_LOST };
    if (more === false) return {};
    if (page.next === undefined) {
      const fault = `Page ${tally.pages} says that more rows follow, but names no next page.`;
      return more ? { fault } : {};
    }
    const next = cursor
      ? { url: home, paging: { ...firstParams(paging), [cursor]: page.next } }
      : { url: client.follow(page.next, baseOf(page), home), paging: {} };
    const visited = pageAt.get(idOf(next));
    emptyPages = page.items.length === 0 ? emptyPages + 1 : 0;
    // Some services never stop linking, and some end by handing back the cursor they were given.
    const standsStill = (cursor || tally.cursorStays) && visited === tally.pages && !more;
    const hasAll = tally.read === (tally.total ?? tally.counted?.value);
    if (emptyPages > 0 && (hasAll || standsStill)) return {};
    if (emptyPages >= MOST_EMPTY_PAGES) return { fault: ENDLESS_EMPTY_PAGES };
    if (!visited) return { next };
    if (visited === tally.pages && page.items.length > 0 && !hasAll) {
      tally.cursorStays = true;
      const isAnnounced = tally.read < (tally.total ?? tally.counted?.value ?? 0);
      if (!isAnnounced && tally.pages >= MOST_PAGES_OF_A_CURSOR) return { fault: ENDLESS_CURSOR };
      return mayHaveSkipped ? { fault: PAGE_MAY_BE_LOST } : { next };
    }
    const fault = `The pages go in a loop: page ${tally.pages} leads back to page ${visited}.`;
    return tally.read === tally.total ? {} : { fault };
  }

  for (let page = first; ;) {
    tally.add(page);
    const { next, fault } = after(page);
    yield { page, next };
    if (!next) return fault;
    pageAt.set(idOf(next), tally.pages + 1);

    page = await client.page({ ...next, home, signal });
    const earlier = tally.repeatOf(page);
    if (earlier === undefined) continue;
    if (tally.read === tally.total) return;
    return `The pages go in a loop: page ${tally.pages + 1} repeats page ${earlier}.`;
  }
}

/** A hash, since one is kept for each page and a cursor may be long. */
const idOf = ({ url, paging }: PageAddress): string =>
  hash('sha1', withParams(url, paging).href, 'base64');

function baseOf({ base, url }: Page): URL {
  return base && URL.canParse(base, url.href) ? new URL(base, url) : url;
}
