import { readRate } from '../../../job/rate';
import { messageOf } from '../../../support/errors';
import { retryAfterIn } from '../../../support/retry-after';
import { isSecretName } from '../../../support/secrets';
import type { SourceRequest } from '../source';
import type { ApiStyle, Contents } from './api-style';
import { parseBody, readBytes, type Body } from './body';
import { fingerprintOf, type Fingerprint } from './fingerprint';
import { withParams } from './query';
import { refusalOf, startOfBody } from './refusal';
import { httpUrl, isGood, isTrusted, send, type Reply, type RequestScope } from './request';
import { AccessError, LONGEST_WAIT, TransientError, withRetries } from './retry';
import { ahead, Throttle } from './throttle';
import { rowRangeIn } from './envelope';
import { isNumbered, refusesPage, type PageAddress } from './paging';

export interface Page extends Contents, Fingerprint {
  url: URL;
}

/** The server says that there is no such page. */
export class NoSuchPageError extends Error {}

export interface PageRequest extends PageAddress {
  /** The page may well not exist, so a refusal of it is a `NoSuchPageError`, and isn't retried. */
  doubtful?: boolean;
  /** The part's own URL. Credentials go only to its origin. */
  home: URL;
  signal: AbortSignal;
}

/** A page that was asked for before it is needed. */
export interface PageAhead {
  take(): Promise<Page>;
  drop(): void;
}

/** Fetches the pages of one source, within its rate and concurrency. */
export class ApiClient {
  readonly concurrency: number;
  private readonly throttle: Throttle;
  private readonly otherOrigins = new Set<string>();

  constructor(
    readonly style: ApiStyle,
    private readonly scope: RequestScope & Pick<SourceRequest, 'keyColumns'>,
  ) {
    const { concurrency = 1, rate } = style.options;
    this.concurrency = concurrency;
    this.throttle = new Throttle(concurrency, (rate && readRate(rate)) || 0);
  }

  /** A page is read whole before any of it is used, so a broken one can simply be asked again. */
  page(request: PageRequest): Promise<Page> {
    const { signal } = request;
    return withRetries(() => this.throttle.run(() => this.attempt(request), signal), {
      retries: this.style.options.retries,
      context: { signal, log: this.scope.context.log },
    });
  }

  pageAhead(request: PageRequest): PageAhead {
    const page = ahead(this.page(request));
    return { take: () => page, drop: () => undefined };
  }

  /** Where a next link leads. One that leaves the origin loses the secrets that it repeats. */
  follow(link: string, from: URL, home: URL): URL {
    const url = httpUrl(link, this.scope.redactor, from);
    if (isTrusted(url, home)) return url;
    if (!this.otherOrigins.has(url.origin)) {
      this.otherOrigins.add(url.origin);
      this.scope.context.log.warn(
        `The next page is on ${url.origin}, so it is asked without the headers and keys meant for ${home.origin}.`,
      );
    }
    const repeated = [...url.searchParams].filter(
      ([name, value]) => isSecretName(name) && home.searchParams.get(name) === value,
    );
    return withParams(url, Object.fromEntries(repeated.map(([name]) => [name, null])));
  }

  private async attempt(request: PageRequest): Promise<Page> {
    const { home, signal, doubtful } = request;
    const url = withParams(request.url, request.paging);
    const { options, accept } = this.style;
    const scope = { ...this.scope, context: { log: this.scope.context.log, signal } };
    const headers = { accept, ...options.headers };
    const reply = await send(url, { ...options, headers }, scope, { home });
    try {
      const isRangeOfRows = reply.status === 206 && rowRangeIn(reply.headers) !== undefined;
      if (!isGood(reply.status) && !isRangeOfRows) throw await this.refusal(reply);
      const contents = await this.contentsOf(reply, await readBytes(reply));
      // A feed of changes, which comes by cursor, may well bring the same keys again.
      const key = isNumbered(this.style.paging) ? this.scope.keyColumns : [];
      return { ...contents, ...fingerprintOf(contents.items, key), url: reply.url };
    } catch (error) {
      if (doubtful && refusesPage(reply.status, error)) throw new NoSuchPageError(messageOf(error));
      // A wait that the server asks for applies to the other pages too.
      const wait = (error instanceof TransientError && error.retryAfter) || 0;
      if (wait <= LONGEST_WAIT) this.throttle.hold(wait);
      throw error;
    }
  }

  private async contentsOf(reply: Reply, bytes: Buffer[]): Promise<Contents> {
    const { style } = this;
    try {
      const body = await parseBody(reply, bytes, style.options.encoding, this.scope.redactor);
      const error = style.errorIn?.(body);
      if (error) throw error;
      await this.check(body);
      return style.contentsOf(body);
    } catch (error) {
      throw placed(error, reply);
    }
  }

  private async check({ value, quote }: Body): Promise<void> {
    let verdict: unknown;
    try {
      verdict = await this.style.options.check?.(value as Record<string, unknown>);
    } catch (error) {
      verdict = messageOf(error);
    }
    if (verdict === false) throw new Error(`The job's check refused the reply: ${quote()}.`);
    if (verdict instanceof Error || (typeof verdict === 'string' && verdict !== '')) {
      throw new Error(`The job's check refused the reply (${messageOf(verdict)}): ${quote()}.`);
    }
  }

  private async refusal(reply: Reply): Promise<Error> {
    const bytes = await startOfBody(reply);
    const own = await this.ownErrorIn(reply, bytes);
    if (own) return placed(own, reply);
    const error = refusalOf(reply, String(bytes), this.scope.redactor);
    if (reply.status === 401) return new AccessError(error.message);
    return reply.status === 404 || reply.status === 416
      ? new NoSuchPageError(error.message)
      : error;
  }

  private async ownErrorIn(reply: Reply, bytes: Buffer): Promise<Error | undefined> {
    try {
      return this.style.errorIn?.(
        await parseBody(reply, [bytes], this.style.options.encoding, this.scope.redactor),
      );
    } catch {
      // An error page need be neither JSON nor XML.
      return undefined;
    }
  }
}

/** An error about a reply's content, led by the request that it answered. */
function placed(error: unknown, { url, headers }: Reply): Error {
  const message = `GET ${url.href}: ${messageOf(error)}`;
  if (error instanceof TransientError) return new TransientError(message, retryAfterIn(headers));
  return error instanceof AccessError ? new AccessError(message) : new Error(message);
}
