import type { NextPaging } from '../../../job/sources/http';
import { withParams } from './query';
import { firstParams } from './paging';
import { ENDLESS_EMPTY_PAGES, MOST_EMPTY_PAGES, type Pages, type Walk } from './walk';

/** Pages of which each names the next, by URL or by cursor. With no paging there is only one. */
export async function* linkedPages(walk: Walk, paging?: NextPaging | 'link' | false): Pages {
  const { client, home, first, tally, signal } = walk;
  const cursor = typeof paging === 'object' ? paging.cursor : undefined;
  const firstUrl = withParams(home, firstParams(paging));
  const pageAt = new Map([[firstUrl.href, 1]]);
  let emptyPages = 0;
  for (let page = first; ;) {
    tally.add(page);
    yield page;
    const { next, more, unfollowed } = page;
    if (more === false) return;
    if (next === undefined) {
      if (more) return `Page ${tally.pages} says that more rows follow, but names no next page.`;
      if (page !== first || !unfollowed || paging === false || tally.hasAllAnnounced) return;
      return `Only the first page was read, though ${unfollowed} points to more. Set \`paging\` to follow it, or to false if one page is all you want.`;
    }

    const url = cursor
      ? withParams(firstUrl, { [cursor]: next })
      : client.follow(next, page.url, home);
    const visited = pageAt.get(url.href);
    emptyPages = page.items.length === 0 ? emptyPages + 1 : 0;
    // Some services never stop linking, and some end by handing back the cursor they were given.
    const standsStill = cursor && visited === tally.pages && !more;
    if (emptyPages > 0 && (tally.read === tally.total || standsStill)) return;
    if (emptyPages >= MOST_EMPTY_PAGES) return ENDLESS_EMPTY_PAGES;
    if (visited) {
      if (tally.read === tally.total) return;
      return `The pages go in a loop: page ${tally.pages} leads back to page ${visited}.`;
    }
    pageAt.set(url.href, tally.pages + 1);

    page = await client.page({ url, home, signal });
    const earlier = tally.repeatOf(page);
    if (earlier === undefined) continue;
    if (tally.read === tally.total) return;
    return `The pages go in a loop: page ${tally.pages + 1} repeats page ${earlier}.`;
  }
}
