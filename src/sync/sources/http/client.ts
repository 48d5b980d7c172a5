import { withMembers } from '../../../job/context';
import { RequestError } from '../../../requests/errors';
import type { Reply } from '../../../requests/exchange';
import { withParams } from '../../../requests/query';
import { waitAskedIn } from '../../../requests/rate-limit';
import { isGood } from '../../../requests/refusal';
import { rowRangeIn } from '../../../requests/row-range';
import type { Call, RequestScope, Service } from '../../../requests/service';
import { httpUrl, isTrusted } from '../../../requests/url';
import { messageOf } from '../../../support/errors';
import { isSecretName } from '../../../support/secrets';
import type { SourceRequest } from '../source';
import type { ApiStyle, Contents } from './api-style';
import { readBytes } from './body';
import { fingerprintOf, hasRivals, type Fingerprint } from './fingerprint';
import { isGraphql } from './graphql';
import { isNumbered, refusesPage, type PageAddress, type PagingParams } from './paging';
import type { Part } from './parts';
import { ReadAhead, Ticket } from './read-ahead';
import { readContents, readRefusal, type ReplyRules } from './read-reply';

const MOST_WARNINGS = 5;

export interface Page extends Contents, Fingerprint {
  url: URL;
  hasRivals?: boolean;
  /** An earlier request for it failed, and the server may have served that one all the same. */
  wasRetried?: boolean;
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

/** A page that was asked for before it is needed. Its failure counts only if it is taken. */
export interface PageAhead {
  take(): Promise<Page>;
  drop(): void;
}

/** Fetches the pages of one source, within its concurrency. */
export class ApiClient {
  readonly concurrency: number;
  private readonly readAhead: ReadAhead;
  /** Work that is ahead has a signal of its own, by which its requests are known. */
  private readonly tickets = new WeakMap<AbortSignal, Ticket>();
  private readonly partAt: Map<URL, Part>;
  private readonly warned = new Set<string>();

  constructor(
    readonly style: ApiStyle,
    parts: readonly Part[],
    private readonly service: Service,
    private readonly scope: RequestScope & Pick<SourceRequest, 'keyColumns' | 'everyDigit'>,
  ) {
    this.concurrency = style.options.concurrency ?? 1;
    this.readAhead = new ReadAhead(this.concurrency);
    this.partAt = new Map(parts.map((part) => [part.url, part]));
  }

  /** A page is read whole before any of it is used, so a broken one can simply be asked again. */
  async page(request: PageRequest): Promise<Page> {
    const { home, paging, signal, doubtful } = request;
    const { options, accept, errors } = this.style;
    const { method, headers, auth, timeout, retries, check, encoding } = options;
    const url = typeof options.body === 'function' ? request.url : withParams(request.url, paging);
    const body = await this.bodyOf(home, paging);
    const ticket = this.tickets.get(signal) ?? new Ticket(true, signal);
    let wasRetried = false;
    const call: Call = {
      ...{ url, home, method, body, headers, auth, timeout, retries, signal },
      defaultHeaders: { accept },
      admit: (attempt) =>
        this.readAhead.admit(ticket, attempt).catch((error: unknown) => {
          wasRetried ||= !(error instanceof RequestError && error.status === 429);
          throw error;
        }),
    };
    const { redactor } = this.scope;
    const { everyDigit } = this.scope;
    const rules = { check, encoding, errors, graphql: isGraphql(url, body), redactor, everyDigit };

    const page = await this.service.call(call, (reply) =>
      this.read(reply, ticket, rules).catch((error: unknown) => {
        const absent = error instanceof RequestError && [404, 416].includes(error.status ?? 0);
        const refused =
          doubtful && refusesPage(reply.status, error) && waitAskedIn(reply.headers) === undefined;
        throw absent || refused ? new NoSuchPageError(messageOf(error)) : error;
      }),
    );
    return { ...page, wasRetried };
  }

  pageAhead(request: PageRequest): PageAhead {
    return this.ahead(request.signal, (signal) => this.page({ ...request, signal }));
  }

  /** Starts `work` now. It must ask for its page with the signal that it is given. */
  ahead(parent: AbortSignal, work: (signal: AbortSignal) => Promise<Page>): PageAhead {
    const dropped = new AbortController();
    const signal = AbortSignal.any([parent, dropped.signal]);
    const ticket = new Ticket(false, signal);
    this.tickets.set(signal, ticket);
    const page = work(signal);
    page.catch(() => undefined);
    return {
      take: () => {
        this.readAhead.settle(ticket);
        return page;
      },
      drop: () => {
        dropped.abort();
        this.readAhead.settle(ticket);
      },
    };
  }

  /** The job's `body`, for one page of the part at `home`. */
  async bodyOf(home: URL, paging: PagingParams): Promise<unknown> {
    const { body } = this.style.options;
    if (typeof body !== 'function') return body;
    const each = { ...this.partAt.get(home)?.values };
    const made: unknown = await body(
      withMembers(this.scope.context, { paging: { ...paging }, each }),
    );
    if (made == null) throw new Error('`body` gave nothing. Is a `return` missing?');
    return made;
  }

  /** Where a next link leads. One that leaves the origin loses the secrets that it repeats. */
  follow(link: string, from: URL, home: URL): URL {
    const url = httpUrl(link, this.scope.redactor, from);
    if (isTrusted(url, home)) return url;
    this.warnOnce(
      `The next page is on ${url.origin}, so it is asked without the headers and keys meant for ${home.origin}.`,
    );
    const repeated = [...url.searchParams].filter(
      ([name, value]) => isSecretName(name) && home.searchParams.get(name) === value,
    );
    return withParams(url, Object.fromEntries(repeated.map(([name]) => [name, null])));
  }

  /** Many pages or parts may give cause for one warning. */
  warnOnce(message: string): void {
    if (this.warned.has(message) || this.warned.size >= MOST_WARNINGS) return;
    this.warned.add(message);
    this.scope.context.log.warn(message);
  }

  private async read(reply: Reply, ticket: Ticket, rules: ReplyRules): Promise<Page> {
    const isRangeOfRows = reply.status === 206 && rowRangeIn(reply.headers) !== undefined;
    if (!isGood(reply.status) && !isRangeOfRows) throw await readRefusal(reply, rules);
    const bytes = await readBytes({ ...reply, body: this.readAhead.metered(ticket, reply.body) });
    const contents = await readContents(reply, bytes, rules, (body) => this.style.contentsOf(body));
    const { keyColumns } = this.scope;
    return {
      ...contents,
      // A feed of changes, which comes by cursor, may well bring the same keys again.
      ...fingerprintOf(contents.items, isNumbered(this.style.paging) ? keyColumns : []),
      hasRivals: hasRivals(contents.items, keyColumns),
      url: reply.url,
    };
  }
}
