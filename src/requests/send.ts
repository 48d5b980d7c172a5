// One try of a request, through its redirects. What may be a credential stays on the job's own
// origin: its headers, its body, and each cookie on the origin that set it.
import type { CookieJar } from 'tough-cookie' with { 'resolution-mode': 'import' };
import type { Redactor } from '../support/secrets';
import { RequestError } from './errors';
import { exchange, type Exchange, type Reply } from './exchange';
import type { Payload } from './payload';
import { httpUrl, isTrusted } from './url';

const MOST_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const DEFAULT_HEADERS = { 'user-agent': 'freshet', accept: '*/*', 'accept-encoding': 'gzip, br' };
// Any other header may be a credential, whatever its name.
const HARMLESS_HEADER = /^(accept(-.+)?|user-agent|prefer|if-(none-match|modified-since))$/;

export interface Outgoing extends Omit<Exchange, 'body'> {
  payload?: Payload;
  /** The URL that the job gave. */
  home: URL;
}

/** Gives the last reply, whatever its status. */
export async function send(request: Outgoing, redactor: Redactor): Promise<Reply> {
  const { home, headers: own } = request;
  const harmless = Object.entries(own).filter(([name]) => HARMLESS_HEADER.test(name));
  const jars = new Map<string, CookieJar>();
  let { url, method, payload } = request;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const trusted = isTrusted(url, home);
    if (payload && !trusted) {
      throw new RequestError(
        `${method} ${home.href} leads to ${url.origin}, and a body is sent to no other origin. If the service has moved, give its new URL.`,
      );
    }
    const headers: Exchange['headers'] = {
      ...DEFAULT_HEADERS,
      ...(payload && { 'content-type': payload.type }),
      ...(trusted ? own : Object.fromEntries(harmless)),
    };
    const cookies = jars.get(url.origin)?.getCookieStringSync(url.href);
    if (cookies) headers.cookie = [cookies, headers.cookie].filter(Boolean).join('; ');

    const reply = await exchange({ ...request, url, method, headers, body: payload?.text });
    const { location } = reply.headers;
    if (!REDIRECTS.has(reply.status) || !location) return reply;
    reply.close();
    await keepCookies(reply, jars, redactor);
    // These two point to the answer. The others say that the request itself belongs elsewhere.
    if (reply.status === 302 || reply.status === 303) [method, payload] = ['GET', undefined];
    // Node reads headers as Latin-1, and servers write file names in UTF-8.
    const escaped = location.replace(
      /[\x80-\xff]/g,
      (byte) => `%${byte.charCodeAt(0).toString(16)}`,
    );
    url = httpUrl(escaped, redactor, url);
  }
  throw new RequestError(
    `${request.method} ${request.url.href} was redirected more than ${MOST_REDIRECTS} times.`,
  );
}

async function keepCookies(
  { url, headers }: Reply,
  jars: Map<string, CookieJar>,
  redactor: Redactor,
): Promise<void> {
  for (const line of headers['set-cookie'] ?? []) {
    const jar = jars.get(url.origin) ?? new (await import('tough-cookie')).CookieJar();
    jars.set(url.origin, jar);
    redactor.add(jar.setCookieSync(line, url.href, { ignoreError: true })?.value ?? '');
  }
}
