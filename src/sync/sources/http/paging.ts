import type { OffsetPaging, PagePaging, Paging } from '../../../job/sources/http';
import { AccessError, TransientError } from '../../../requests/errors';

const DEFAULT_PAGE_SIZE = 100;

/** The parameters that choose a page, such as `{ page: 2, limit: 100 }`. */
export type PagingParams = Record<string, string | number>;

/** How one page is asked for. Its parameters are apart from the URL, as they may go in a body. */
export interface PageAddress {
  url: URL;
  paging: PagingParams;
}

export function pageSizeOf(paging: { pageSize?: number }): number {
  return paging.pageSize ?? DEFAULT_PAGE_SIZE;
}

export function isNumbered(paging: Paging | undefined): paging is PagePaging | OffsetPaging {
  return typeof paging === 'object' && ('page' in paging || 'offset' in paging);
}

export function firstParams(paging: Paging | undefined): PagingParams {
  if (typeof paging !== 'object') return {};
  const size = paging.size ? { [paging.size]: pageSizeOf(paging) } : {};
  if ('page' in paging) return { [paging.page]: paging.start ?? 1, ...size };
  if ('offset' in paging) return { [paging.offset]: paging.start ?? 0, ...size };
  return size;
}

/**
 * Whether a failure is the server's answer to a page number that it doesn't take, as opposed to an
 * outage or a refusal of the caller. A 500 counts: many servers turn page 0 into a negative offset.
 */
export function refusesPage(status: number, error: unknown): boolean {
  if (error instanceof AccessError) return false;
  return status === 500 || !(error instanceof TransientError);
}
