import type { OffsetPaging, PagePaging } from '../../../job/sources/http';
import { NoSuchPageError, type Page } from './client';
import { withParams } from './query';
import { ahead } from './throttle';
import { pageSizeOf } from './paging';
import { ENDLESS_EMPTY_PAGES, MOST_EMPTY_PAGES, type Pages, type Walk } from './walk';

/**
 * Pages that are asked for by number or offset. Only the total or an empty page ends them: a short
 * page may just be a capped one.
 */
export async function* numberedPages(walk: Walk, paging: PagePaging | OffsetPaging): Pages {
  const { first, tally } = walk;
  const requests = new PageRequests(walk, paging);
  let emptyPages = 0;
  for (let page = first; ;) {
    tally.add(page);
    yield page;
    const count = page.items.length;
    if (page.more === false || (count === 0 && !page.more)) return;
    emptyPages = count === 0 ? emptyPages + 1 : 0;
    if (emptyPages >= MOST_EMPTY_PAGES) return ENDLESS_EMPTY_PAGES;

    // Some "totals" count only their own page, which shows when a full first page equals it.
    const doubtful = page.more || (page === first && count >= pageSizeOf(paging));
    if (tally.read === tally.total && !doubtful) return;
    const mayBeLast = tally.hasAllAnnounced || (!page.more && count < requests.fullPage);
    try {
      page = await requests.after(count);
    } catch (error) {
      if (error instanceof NoSuchPageError && mayBeLast) return;
      if (tally.read === tally.total && !page.more && !walk.signal.aborted) return;
      throw error;
    }

    const earlier = tally.repeatOf(page);
    if (earlier === undefined) continue;
    // Past the end, some servers give their last page again.
    if (tally.hasAllAnnounced || (mayBeLast && earlier > 1 && earlier === tally.pages)) return;
    return `Page ${tally.pages + 1} repeats page ${earlier}, so the server seems to ignore '${requests.parameter}'.`;
  }
}

/** Asks for the pages after the first, as many ahead as `concurrency` allows. */
class PageRequests {
  readonly parameter: string;
  /** The rows on a full page: as many as were asked, until the server shows its own measure. */
  fullPage: number;
  private readonly size: number;
  private readonly byOffset: boolean;
  private position: number;
  private mostRows = 0;
  private sent: { position: number; page: Promise<Page> }[] = [];

  constructor(
    private readonly walk: Walk,
    private readonly paging: PagePaging | OffsetPaging,
  ) {
    this.byOffset = 'offset' in paging;
    this.parameter = 'offset' in paging ? paging.offset : paging.page;
    this.position = paging.start ?? (this.byOffset ? 0 : 1);
    this.fullPage = pageSizeOf(paging);
    // A server that caps its pages may still place them by the size asked, and so skip rows.
    const given = walk.first.items.length || Infinity;
    this.size = this.byOffset ? this.fullPage : Math.min(this.fullPage, given);
  }

  /** The page after one of `count` rows. */
  async after(count: number): Promise<Page> {
    this.mostRows = Math.max(this.mostRows, count);
    this.fullPage = this.mostRows || this.size;
    const step = this.byOffset ? this.fullPage : 1;
    this.position += this.byOffset ? count || this.fullPage : 1;
    // After a short page, the offsets that were guessed would leave a gap.
    if (this.sent[0]?.position !== this.position) this.sent = [];

    const wanted = this.pagesAhead();
    while (this.sent.length < wanted) {
      const position = this.position + this.sent.length * step;
      this.sent.push({ position, page: ahead(this.request(position)) });
    }
    return (this.sent.shift() as { page: Promise<Page> }).page;
  }

  /** Where pages are sure to be needed, a second round waits its turn, so that no write delays it. */
  private pagesAhead(): number {
    const { client, tally } = this.walk;
    if (tally.total === undefined) return client.concurrency;
    const left = Math.ceil((tally.total - tally.read) / this.fullPage);
    return Math.max(1, Math.min(2 * client.concurrency - 1, left));
  }

  private request(position: number): Promise<Page> {
    const { client, home, signal } = this.walk;
    const size = this.paging.size ? { [this.paging.size]: this.size } : {};
    const url = withParams(home, { [this.parameter]: position, ...size });
    return client.page({ url, home, signal });
  }
}
