// Pages that are asked for by number or offset. Only the total, a flag or an empty page ends them:
// a short page may just be a capped one.
import type { OffsetPaging, PagePaging } from '../../../job/sources/http';
import { NoSuchPageError, type Page, type PageAhead } from './client';
import { FilteredPages } from './filtered-pages';
import { pageSizeOf, type PageAddress } from './paging';
import { ENDLESS_EMPTY_PAGES, MOST_EMPTY_PAGES, type Steps, type Walk } from './walk';

export async function* numberedPages(walk: Walk, paging: PagePaging | OffsetPaging): Steps {
  const requests = new PageRequests(walk, paging);
  try {
    return yield* stepsOf(walk, paging, requests);
  } finally {
    requests.dropSent();
  }
}

async function* stepsOf(
  walk: Walk,
  paging: PagePaging | OffsetPaging,
  requests: PageRequests,
): Steps {
  const { first, tally } = walk;
  const filtered = new FilteredPages(paging, (position) => requests.request(position));
  let emptyPages = 0;
  for (let page = first, fresh = first; ;) {
    tally.add(fresh);
    const count = page.items.length;
    const step = filtered.stepAfter(page) ?? count;
    emptyPages = count === 0 ? emptyPages + filtered.shareOfPage(step) : 0;
    // Some "totals" count only their own page, which shows when a full first page equals it.
    const doubtful = page.more || (tally.pages === 1 && count >= pageSizeOf(paging));
    const isLast =
      page.more === false ||
      (count === 0 && !page.more) ||
      (tally.read === tally.total && !doubtful);
    if (isLast || emptyPages >= MOST_EMPTY_PAGES) {
      yield { page: fresh };
      return isLast ? undefined : ENDLESS_EMPTY_PAGES;
    }

    const mayBeLast =
      tally.hasAllAnnounced ||
      tally.read === tally.counted?.value ||
      (!page.more && (count < requests.fullPage || page.signs?.ended === true));
    const [previous, previousPosition] = [page, requests.position];
    yield { page: fresh, next: requests.moveOn(page, step), mayBeLast };
    try {
      page = await requests.current();
    } catch (error) {
      if (error instanceof NoSuchPageError && mayBeLast) return;
      if (tally.read === tally.total && !page.more && !walk.signal.aborted) return;
      throw error;
    }

    fresh = await filtered.withoutOverlap(page, requests.position, previous, previousPosition);
    const earlier = fresh === page ? tally.repeatOf(page) : undefined;
    if (earlier === undefined) continue;
    // Past the end, some servers give their last page again.
    const isEnd = earlier > 1 || previous.signs?.ended;
    if (tally.hasAllAnnounced || (mayBeLast && isEnd && earlier === tally.pages)) return;
    return `Page ${tally.pages + 1} repeats page ${earlier}, so the server seems to ignore '${requests.parameter}'.`;
  }
}

/** Asks for the pages after the first, as many ahead as `concurrency` allows. */
class PageRequests {
  readonly parameter: string;
  /** The number or offset of the page that is being read. */
  position: number;
  /** The rows on a full page: as many as were asked, until the server shows its own measure. */
  fullPage: number;
  private readonly size: number;
  private readonly byOffset: boolean;
  private mostRows = 0;
  private sent: { position: number; page: PageAhead }[] = [];

  constructor(
    private readonly walk: Walk,
    private readonly paging: PagePaging | OffsetPaging,
  ) {
    const { start, first, tally } = walk;
    this.byOffset = 'offset' in paging;
    this.parameter = 'offset' in paging ? paging.offset : paging.page;
    this.position = Number(start.paging[this.parameter]);
    this.fullPage = paging.size ? Number(start.paging[paging.size]) : pageSizeOf(paging);
    // A server that caps its pages may still place them by the size asked, and so skip rows. So
    // the size follows the first page down, and then stays: each page's place depends on it.
    const given = (tally.pages === 0 && first.items.length) || Infinity;
    this.size = this.byOffset ? this.fullPage : Math.min(this.fullPage, given);
  }

  /** Goes to the page after this one, which spans `step` offsets. */
  moveOn({ items }: Page, step: number): PageAddress {
    this.mostRows = Math.max(this.mostRows, items.length);
    this.fullPage = this.mostRows || this.size;
    this.position += this.byOffset ? step : 1;
    return this.addressOf(this.position);
  }

  current(): Promise<Page> {
    // After a short page, the offsets that were guessed would leave a gap.
    if (this.sent[0]?.position !== this.position) this.dropSent();
    const { client, home, signal } = this.walk;
    const wanted = this.pagesAhead();
    while (this.sent.length < wanted) {
      const position = this.position + this.sent.length * (this.byOffset ? this.fullPage : 1);
      this.sent.push({
        position,
        page: client.pageAhead({ ...this.addressOf(position), home, signal }),
      });
    }
    return this.sent.shift()!.page.take();
  }

  dropSent(): void {
    for (const { page } of this.sent.splice(0)) page.drop();
  }

  request(position: number): Promise<Page> {
    const { client, home, signal } = this.walk;
    return client.page({ ...this.addressOf(position), home, signal });
  }

  /** Where pages are sure to be needed, a second round waits its turn, so that no write delays it. */
  private pagesAhead(): number {
    const { client, tally } = this.walk;
    if (tally.total === undefined || client.concurrency === 1) return client.concurrency;
    const left = Math.ceil((tally.total - tally.read) / this.fullPage);
    return Math.max(1, Math.min(2 * client.concurrency, left));
  }

  private addressOf(position: number): PageAddress {
    const size = this.paging.size ? { [this.paging.size]: this.size } : {};
    return { url: this.walk.home, paging: { [this.parameter]: position, ...size } };
  }
}
