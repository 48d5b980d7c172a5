import type { IncomingHttpHeaders } from 'node:http';
import { SECOND } from '../job/duration';
import { retryAfterIn } from '../support/retry-after';

// As GitHub, X, OpenDataSoft and the IETF's early drafts spell them.
const PREFIXES = ['x-ratelimit', 'x-rate-limit', 'x-ratelimit-dataset', 'ratelimit'];
// A reset is seconds from now, or a time. No service counts 30 years ahead, or back to 2001.
const LEAST_EPOCH_SECONDS = 1e9;
const LEAST_EPOCH_MILLISECONDS = 1e12;

/** The milliseconds that a refusal asks the caller to wait, in either way. */
export function waitAskedIn(headers: IncomingHttpHeaders): number | undefined {
  return retryAfterIn(headers) ?? rateLimitWaitIn(headers);
}

/** The milliseconds until requests may go again, if a reply's headers say that none is left. */
export function rateLimitWaitIn(headers: IncomingHttpHeaders): number | undefined {
  const limits = PREFIXES.map((prefix) => [
    headers[`${prefix}-remaining`],
    headers[`${prefix}-reset`],
  ]);
  // The later drafts have one header, which lists each limit: `"day";r=0;t=3600`.
  for (const limit of String(headers.ratelimit ?? '').split(',')) {
    limits.push([/;\s*r=(\d+)/.exec(limit)?.[1], /;\s*t=(\d+)/.exec(limit)?.[1]]);
  }
  // A time is on the server's clock, which may be far from ours.
  const now = Date.parse(headers.date ?? '') || Date.now();
  const waits = limits
    .filter(([remaining, reset]) => remaining && Number(remaining) === 0 && reset)
    .map(([, reset]) => waitUntil(String(reset), now))
    .filter(Number.isFinite);
  return waits.length > 0 ? Math.max(0, ...waits) : undefined;
}

function waitUntil(reset: string, now: number): number {
  if (/\d:\d\d/.test(reset)) return Date.parse(reset) - now;
  const count = Number(reset);
  if (count >= LEAST_EPOCH_MILLISECONDS) return count - now;
  return count >= LEAST_EPOCH_SECONDS ? count * SECOND - now : count * SECOND;
}
