import type { OffsetPaging, PagePaging, Params, Paging } from '../../../job/sources/http';

const DEFAULT_PAGE_SIZE = 100;

export function pageSizeOf(paging: { pageSize?: number }): number {
  return paging.pageSize ?? DEFAULT_PAGE_SIZE;
}

export function isNumbered(paging: Paging | undefined): paging is PagePaging | OffsetPaging {
  return typeof paging === 'object' && ('page' in paging || 'offset' in paging);
}

export function firstParams(paging: Paging | undefined): Params {
  if (typeof paging !== 'object') return {};
  const size = paging.size ? { [paging.size]: pageSizeOf(paging) } : {};
  if ('page' in paging) return { [paging.page]: paging.start ?? 1, ...size };
  if ('offset' in paging) return { [paging.offset]: paging.start ?? 0, ...size };
  return size;
}
