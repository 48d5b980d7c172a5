import type { IncomingHttpHeaders } from 'node:http';

/** The rows that a `Content-Range` such as `0-24/3573` or `items 0-24/*` counts. Bytes are no rows. */
export function rowRangeIn(headers: IncomingHttpHeaders): { total?: number } | undefined {
  const [range, total] =
    /^(?!bytes)(?:\w+[ =])?(?:\d+-\d+|\*)\/(\d+|\*)$/i.exec(headers['content-range'] ?? '') ?? [];
  return range ? { total: total === '*' ? undefined : Number(total) } : undefined;
}
