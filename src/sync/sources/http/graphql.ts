// A GraphQL server answers 200 to most failures, and may give some rows beside its `errors`.
import { AccessError, RequestError, TransientError } from '../../../requests/errors';
import { KNOWN_SERVICES } from '../../../requests/known-services';
import { isRecord } from '../../../support/json';
import { clipped } from '../../../support/words';
import type { Body } from './body';
import { valueAt } from './paths';

// The specification names no codes. These are GitHub's, Shopify's and Apollo Server's.
const TOO_FAST = /^(RATE_LIMIT(ED)?|THROTTLED)$/;
const NOT_SIGNED_IN = 'UNAUTHENTICATED';

/** Whether a request has a GraphQL document, as `query` in its body or in its URL. */
export function isGraphql(url: URL, body: unknown): boolean {
  if (typeof body === 'string') return /"query"\s*:\s*"|^\s*query\b/.test(body);
  const query = isRecord(body) ? body.query : url.searchParams.get('query');
  return typeof query === 'string' && query.includes('{');
}

/** Any error fails the whole reply: a field that failed is null, which would pass for its value. */
export function graphqlErrorIn({ value, redact }: Body): RequestError | undefined {
  const errors = valueAt(value, 'errors');
  if (!Array.isArray(errors) || errors.length === 0) return undefined;
  const [first] = errors as unknown[];
  const path = valueAt(first, 'path');
  const place = Array.isArray(path) ? ` at ${path.join('.')}` : '';
  const others = errors.length > 1 ? `, the first of ${errors.length}` : '';
  const words = clipped(redact(JSON.stringify(valueAt(first, 'message') ?? first)), 300);
  const message = `The reply has a GraphQL error${place}${others}: ${words}.`;

  const code = String(valueAt(first, 'extensions.code') ?? valueAt(first, 'type'));
  const tooFast = TOO_FAST.test(code) || TOO_FAST.test(String(valueAt(first, 'type')));
  if (tooFast)
    return Object.assign(new TransientError(message), { status: 429, retryAfter: waitIn(value) });
  if (code === NOT_SIGNED_IN) return Object.assign(new AccessError(message), { status: 401 });
  return new RequestError(message);
}

function waitIn(reply: unknown): number | undefined {
  const numberAt = (path: string): number => Number(valueAt(reply, path));
  return KNOWN_SERVICES.map((service) => Math.ceil(service.waitIn?.(numberAt) ?? 0)).find(
    (wait) => wait > 0 && Number.isFinite(wait),
  );
}
