// The request engine. A call is tried until it works or can't (retry.ts). Each try waits for its
// turn (pace.ts), takes the current credentials, and is sent through any redirects (send.ts) over
// Node's client (exchange.ts). Its reply is read within the try, so a broken one is asked for again.
import type { RunContext } from '../job/context';
import { formatDuration, parseDuration } from '../job/duration';
import { readRate, type Rate } from '../job/rate';
import type { HeaderValues, Method, OAuth2 } from '../job/fetch';
import type { RequestOptions } from '../job/sources/request';
import { isSecretName, type Redactor } from '../support/secrets';
import { AccessError, QuotaError, RequestError, TransientError } from './errors';
import { loginIn, type Reply } from './exchange';
import { headersOf, lowerCased } from './headers';
import { Tokens, type KeptTokens } from './oauth2';
import { Pace } from './pace';
import { payloadOf } from './payload';
import { rateLimitWaitIn, waitAskedIn } from './rate-limit';
import { LONGEST_WAIT, quotaError, withRetries } from './retry';
import { send } from './send';
import { isTrusted } from './url';

const DEFAULT_TIMEOUT = '60s';

/** The part of a `SourceRequest` that a request needs. */
export interface RequestScope {
  context: RunContext;
  redactor: Redactor;
  tokens?: KeptTokens;
}

export interface Call extends RequestOptions {
  url: URL;
  /** The URL that the job gave, if `url` is a link from there. Only its origin gets credentials. */
  home?: URL;
  /** Default: POST with a body, else GET. */
  method?: Method;
  body?: unknown;
  /** Freshet's own headers, such as `accept`. The job's `headers` win over them. */
  defaultHeaders?: HeaderValues;
  /** Headers for this call alone, which win over `headers`. */
  extraHeaders?: HeaderValues;
  /** Default: the run's. */
  signal?: AbortSignal;
  /** Runs each try. It may make one wait, so as to limit how many are under way. */
  admit?: <T>(attempt: () => Promise<T>) => Promise<T>;
}

/** Turns a reply of any status into the call's result, or throws. It must read or close the body. */
export type ReadReply<T> = (reply: Reply) => Promise<T>;

/** One outside service in one run. All calls to it share its rate, its quota and its tokens. */
export class Service {
  private readonly pace = new Pace();
  private readonly tokens = new Map<string, Tokens>();

  constructor(private readonly scope: RequestScope) {}

  limitTo(rate: Rate | undefined): void {
    this.pace.space((rate && readRate(rate)) || 0);
  }

  async call<T>(call: Call, read: ReadReply<T>): Promise<T> {
    const { log, signal: runSignal } = this.scope.context;
    const { signal = runSignal, admit = (attempt) => attempt(), retries } = call;
    const attempt = (): Promise<T> => admit(() => this.attempt({ ...call, signal }, read));
    try {
      return await withRetries(attempt, { retries, signal, log });
    } catch (error) {
      if (error instanceof QuotaError) this.pace.usedUp ??= error;
      throw error;
    }
  }

  /** One try, and a second at once if it was refused with credentials that can be renewed. */
  private async attempt<T>(
    call: Call & { signal: AbortSignal },
    read: ReadReply<T>,
    unauthorized = false,
  ): Promise<T> {
    const { url, home = url, auth, signal, timeout = DEFAULT_TIMEOUT } = call;
    const { redactor } = this.scope;
    await this.pace.turn(signal);
    const tokens = auth && isTrusted(url, home) ? this.tokensOf(auth, call) : undefined;
    const token = await tokens?.current();
    const headers = lowerCased([
      { ...call.defaultHeaders, authorization: loginIn(home) },
      await headersOf(call.headers, this.scope.context, unauthorized),
      { authorization: token && `Bearer ${token}` },
      call.extraHeaders ?? {},
    ]);
    for (const [name, value] of Object.entries(headers))
      if (isSecretName(name)) redactor.add(value);
    const payload = payloadOf(call.body, headers['content-type'], redactor);
    const method = call.method ?? (payload ? 'POST' : 'GET');
    const timeoutMs = parseDuration(timeout);
    const reply = await send({ url, home, method, headers, payload, timeoutMs, signal }, redactor);

    try {
      const result = await read(reply);
      this.heedRateLimit(reply);
      return result;
    } catch (thrown) {
      const error = this.withWait(thrown, reply);
      const renewable = token !== undefined || typeof call.headers === 'function';
      const status =
        error instanceof RequestError && !(error instanceof TransientError) && error.status;
      const refused =
        status === 401 || (status === 403 && token && tokens?.isFromEarlierRun(token));
      if (!refused || !renewable || unauthorized || !isTrusted(reply.url, home)) throw error;
      if (token) tokens?.refused(token);
      return this.attempt(call, read, true);
    }
  }

  /** A good reply may say that it was the last one allowed. The next request then isn't sent. */
  private heedRateLimit({ url, headers }: Reply): void {
    const wait = rateLimitWaitIn(headers) ?? 0;
    if (wait <= LONGEST_WAIT) return this.pace.hold(wait);
    const message = `${url.origin} allows no more requests for ${formatDuration(wait)}.`;
    this.pace.usedUp ??= quotaError(message, wait);
  }

  /** The error, with the wait that its reply asks for. That holds back the other calls too. */
  private withWait(thrown: unknown, reply: Reply): unknown {
    const { status, headers } = reply;
    if (thrown instanceof QuotaError) this.pace.usedUp ??= thrown;
    if (!(thrown instanceof RequestError) || thrown instanceof AccessError) return thrown;
    const asked = waitAskedIn(headers);
    // Some services answer 403 to a caller that is too fast, and say when to return.
    const isTooFast = status === 403 && asked !== undefined;
    const error = isTooFast
      ? Object.assign(new TransientError(thrown.message), { status })
      : thrown;
    if (!(error instanceof TransientError)) return error;
    error.retryAfter = asked ?? error.retryAfter;
    const wait = error.retryAfter ?? error.firstWait ?? 0;
    if (wait <= LONGEST_WAIT) this.pace.hold(wait);
    return error;
  }

  private tokensOf(auth: OAuth2, { timeout, retries }: Call): Tokens {
    const client = JSON.stringify(auth);
    // A service of its own: a token costs none of this one's rate or quota.
    const tokens =
      this.tokens.get(client) ??
      new Tokens(
        auth,
        (request, read) => new Service(this.scope).call({ ...request, timeout, retries }, read),
        this.scope.redactor,
        this.scope.tokens,
      );
    this.tokens.set(client, tokens);
    return tokens;
  }
}
