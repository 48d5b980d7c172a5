// ArcGIS cuts a window of rows at the offset, and only then applies a spatial filter. Its page is
// short, yet the next one starts a whole window on. A server that merely caps its pages gives a short
// page too, and there the next starts right after the rows given. One reply can't tell which it is.
//
// So the offset never moves further than is proven safe: at first, by the rows given. If the next
// page then repeats some of them, the window reached at least that far, and the step grows to it.
// The repeated rows are dropped.
import type { OffsetPaging, PagePaging } from '../../../job/sources/http';
import type { Page } from './client';
import { rowText } from './fingerprint';
import { pageSizeOf } from './paging';

/** The step past an empty page while no row has shown a window. Caps are seldom lower. */
const FIRST_BLIND_STEP = 100;
const LEAST_SHARE_OF_PAGE = 0.1;

export class FilteredPages {
  /** The window that is asked for. Undefined if the job's paging names none. */
  private readonly asked?: number;
  /** The window is known to span at least so many offsets. */
  private window = 0;
  private filters = false;

  constructor(
    private readonly paging: PagePaging | OffsetPaging,
    private readonly request: (offset: number) => Promise<Page>,
  ) {
    if ('offset' in paging && paging.size) this.asked = pageSizeOf(paging);
  }

  /** How far the offset moves after this page, if not by its rows. */
  stepAfter({ items }: Page): number | undefined {
    this.window = Math.max(this.window, items.length);
    if (items.length > 0 && !this.filters) return undefined;
    return this.window || Math.min(pageSizeOf(this.paging), FIRST_BLIND_STEP);
  }

  /** How much of a page a step is, so that short steps over an empty stretch aren't endless paging. */
  shareOfPage(step: number): number {
    return this.asked ? Math.min(Math.max(step / this.asked, LEAST_SHARE_OF_PAGE), 1) : 1;
  }

  /** The page without the rows that the previous window gave too; the same page if there are none. */
  async withoutOverlap(page: Page, offset: number, previous: Page, from: number): Promise<Page> {
    const { asked } = this;
    if (!asked || offset - from >= asked || !(previous.more || this.filters)) return page;
    const given = new Set(previous.items.map(rowText));
    const items = page.items.filter((item) => !given.has(rowText(item)));
    const reach = offset - from + page.items.length - items.length;
    if (items.length === page.items.length || reach > asked) return page;
    // Rows also come twice when others are inserted before them. Then the previous page has changed.
    this.filters ||= (await this.request(from)).fingerprint === previous.fingerprint;
    if (!this.filters) return page;
    this.window = Math.max(this.window, reach);
    return { ...page, items, keys: undefined };
  }
}
