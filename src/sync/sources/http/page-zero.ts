// Most services count pages from 1 and some from 0, where starting at 1 skips a page and nothing
// shows it. So unless the job names `start`, page 0 is asked for once whenever no total proves that
// all rows were read. A service that counts from 1 refuses it, or gives page 1 again, or nothing.
import type { PagePaging } from '../../../job/sources/http';
import { NoSuchPageError, type ApiClient, type Page } from './client';
import { rowText } from './fingerprint';
import { numberedPages } from './numbered-pages';
import { pageSizeOf, type PageAddress } from './paging';
import type { Steps, Walk } from './walk';

/** The sources that have shown it in this run, so that their other parts need not ask. */
const countFromOne = new WeakSet<ApiClient>();

export async function* withPageZero(walk: Walk, paging: PagePaging): Steps {
  const { client, home, first, start, tally, signal } = walk;
  const at = (page: number): PageAddress => ({
    url: home,
    paging: { ...start.paging, [paging.page]: page },
  });

  /** Page 0, if it has rows other than those of page 1. */
  async function pageZero(one: Page): Promise<Page | undefined> {
    if (countFromOne.has(client)) return undefined;
    let zero: Page | undefined;
    try {
      zero = await client.page({ ...at(0), home, signal, doubtful: true });
    } catch (error) {
      if (!(error instanceof NoSuchPageError)) throw error;
    }
    if (zero && zero.items.length > 0 && !repeats(zero, one, pageSizeOf(paging))) return zero;
    if (one.items.length > 0) countFromOne.add(client);
    return undefined;
  }

  const isResumed = tally.pages > 0;
  // A walk from 0 has read as many pages as the number of the page that it stands at.
  const hasReadZero = tally.pages === start.paging[paging.page];
  if (!isResumed && !totalWillTell(first, paging)) {
    const zero = await pageZero(first);
    return yield* numberedPages(zero ? { ...walk, first: zero, start: at(0) } : walk, paging);
  }

  const fault = yield* numberedPages(walk, paging);
  const missing = (tally.total ?? tally.counted?.value ?? 0) - tally.read;
  if (fault || missing <= 0 || hasReadZero) return fault;
  const zero = await pageZero(isResumed ? await client.page({ ...at(1), home, signal }) : first);
  if (!zero || tally.repeatOf(zero)) return undefined;
  tally.add(zero);
  yield { page: zero, isOutOfTurn: true };
  return undefined;
}

/** Whether the question can wait until the rows read are held against the total. */
function totalWillTell({ items, total, signs }: Page, paging: PagePaging): boolean {
  const isFull = items.length >= pageSizeOf(paging);
  if (items.length === 0) return false;
  // A full page that equals its "total" may have counted only itself.
  if (total === items.length) return !isFull;
  // The size that is asked for follows a short first page down, so that must be the true first.
  return (total ?? signs?.count?.value ?? 0) > items.length && (isFull || !paging.size);
}

/** A row that is on both pages may just have shifted between the two requests. Half a page has not. */
function repeats(zero: Page, one: Page, pageSize: number): boolean {
  const byKey = zero.keys && one.keys;
  const rowsOf = (page: Page): string[] => (byKey ? [...page.keys!] : page.items.map(rowText));
  const given = new Set(rowsOf(one));
  const shared = rowsOf(zero).filter((row) => given.has(row)).length;
  return shared * 2 >= Math.min(zero.items.length, pageSize);
}
