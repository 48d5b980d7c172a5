import { HOUR } from '../../job/duration';
import type { HeaderValues } from '../../job/fetch';
import { RequestError } from '../../requests/errors';
import { exchange } from '../../requests/exchange';
import { lowerCased } from '../../requests/headers';
import { startOfBody, wordsOf } from '../../requests/refusal';
import { retryAfterIn } from '../../support/retry-after';
import { SendError } from './transport';

const LONGEST_RETRY_AFTER = HOUR;
const MOST_BYTES_READ = 4096;

interface Request {
  /** JSON. Without it the request is a GET. */
  body?: string;
  headers?: HeaderValues;
  /** Also the time limit. */
  signal: AbortSignal;
  /** The likely fix for a refusal, from what the server said. */
  advise?: (reply: string) => string | undefined;
}

/** Succeeds on a 2xx alone. A redirect is a failure: following it would turn a POST into a GET. */
export async function request(url: string | URL, options: Request): Promise<void> {
  const { body, headers = {}, signal, advise } = options;
  const type = body === undefined ? undefined : 'application/json';
  // Messages are rare, so a connection that was kept would have gone stale.
  const usual = { 'user-agent': 'Freshet', 'content-type': type, connection: 'close' };
  const reply = await exchange({
    url: new URL(url),
    method: body === undefined ? 'GET' : 'POST',
    headers: lowerCased([usual, headers]),
    body,
    timeoutMs: Infinity,
    signal,
  }).catch((error: unknown) => {
    // The engine's own words name the URL, and a webhook's path is its secret.
    throw error instanceof RequestError ? error.cause : error;
  });
  const { status } = reply;
  if (status >= 200 && status < 300) return reply.close();

  const said = wordsOf(String(await startOfBody(reply, MOST_BYTES_READ)));
  const advice = advise?.(said) ?? adviceOn(status);
  const words = [`The server answered ${status}.`, advice, said && `It said: ${said}`];
  const asked = retryAfterIn(reply.headers) ?? 0;
  const waitMs = status === 410 ? Infinity : Math.min(asked, LONGEST_RETRY_AFTER);
  throw new SendError(words.filter(Boolean).join(' '), { waitMs });
}

function adviceOn(status: number): string | undefined {
  if (status >= 300 && status < 400)
    return 'Redirects are not followed: set url to the new address.';
  if (status === 401 || status === 403) return 'Check the secret and the headers.';
  if (status === 404) return 'Check the url.';
  if (status === 410) return 'It wants no more messages: set another url, and restart Freshet.';
  return undefined;
}
