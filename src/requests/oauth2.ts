// OAuth 2.0's client credentials grant (RFC 6749, 4.4): one POST, which trades an id and a secret
// for a token. It goes through the same engine as any request, for its retries, proxy and redaction.
import { hash } from 'node:crypto';
import { MINUTE, SECOND } from '../job/duration';
import type { OAuth2 } from '../job/fetch';
import type { Token } from '../protocol/messages';
import type { Redactor } from '../support/secrets';
import { AccessError, RequestError } from './errors';
import { basicLogin, type Reply } from './exchange';
import { excerptOf, refusalOf, startOfBody } from './refusal';
import { httpUrl } from './url';

const LARGEST_REPLY = 1_000_000;
/** A token is renewed this long before it expires, or half way through a short life. */
const MARGIN = MINUTE;

// The errors of RFC 6749, 5.2 that a server gives only once it knows the client.
const CLIENT_WAS_KNOWN = /\b(invalid_scope|invalid_grant|unsupported_grant_type)\b/;

/** Tokens that outlast a run, each under a hash of its client's options. Some plans allow few a month. */
export interface KeptTokens {
  byClient?: ReadonlyMap<string, Token>;
  keep(client: string, token: Token): void;
}

/** Sends a form, with retries, and reads the reply with `read`. */
export type PostForm = (
  request: { url: URL; headers: Record<string, string | undefined>; body: URLSearchParams },
  read: (reply: Reply) => Promise<Token>,
) => Promise<Token>;

/** The token of one client. Requests that need a new one at the same time share one call. */
export class Tokens {
  private token?: Token;
  private asking?: Promise<Token>;
  private secretInForm = false;
  private readonly client: string;

  constructor(
    private readonly auth: OAuth2,
    private readonly post: PostForm,
    private readonly redactor: Redactor,
    private readonly kept?: KeptTokens,
  ) {
    this.client = hash('sha256', JSON.stringify(auth), 'base64');
    this.token = kept?.byClient?.get(this.client);
    if (this.token) redactor.add(this.token.value);
  }

  /** An earlier run took it, so it may lack rights that the client has gained since. */
  isFromEarlierRun(value: string): boolean {
    return this.kept?.byClient?.get(this.client)?.value === value;
  }

  async current(): Promise<string> {
    if (this.token && Date.now() < this.token.renewAt) return this.token.value;
    this.asking ??= this.ask().finally(() => (this.asking = undefined));
    this.token = await this.asking;
    return this.token.value;
  }

  /** Drops a token that the service refused, unless it has been replaced meanwhile. */
  refused(value: string): void {
    if (this.token?.value === value) this.token = undefined;
  }

  /** `firstRefusal` is the answer to the secret in a header, if this is the second try. */
  private async ask(firstRefusal?: RequestError): Promise<Token> {
    const { tokenUrl, clientId, clientSecret, scope, params } = this.auth.options;
    if (!clientId || !clientSecret) {
      const name = clientId ? 'clientSecret' : 'clientId';
      throw new AccessError(`oauth2's \`${name}\` is empty. Is the variable that holds it set?`);
    }
    this.redactor.add(clientSecret);
    const body = new URLSearchParams({ grant_type: 'client_credentials', ...params });
    if (scope) body.set('scope', [scope].flat().join(' '));
    // The RFC has both form-encoded before they are joined, so that a colon can't be misread.
    const login = [clientId, clientSecret].map(encodeURIComponent).join(':');
    const authorization = this.secretInForm ? undefined : basicLogin(login);
    if (this.secretInForm) {
      body.set('client_id', clientId);
      body.set('client_secret', clientSecret);
    }

    const url = httpUrl(tokenUrl, this.redactor);
    const headers = { accept: 'application/json', authorization };
    const askedAt = Date.now();
    try {
      return await this.post({ url, headers, body }, (reply) => this.tokenIn(reply, askedAt));
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      // Every server should take the secret in the header, but many take it only in the form.
      const mayBeLogin =
        [400, 401, 403].includes(error.status ?? 0) && !CLIENT_WAS_KNOWN.test(error.message);
      if (!this.secretInForm && mayBeLogin) {
        this.secretInForm = true;
        return this.ask(error);
      }
      // Without a status, so that a 404 here is not taken for one of the request that waits.
      if (error instanceof AccessError && error.status === undefined) throw error;
      const told = new Set([firstRefusal?.message ?? error.message, error.message]);
      throw new AccessError(
        `No OAuth2 token could be had. ${[...told].join(' With the secret in the form: ')}`,
      );
    }
  }

  private async tokenIn(reply: Reply, askedAt: number): Promise<Token> {
    const text = String(await startOfBody(reply, LARGEST_REPLY));
    if (reply.status >= 300) throw refusalOf(reply, text, this.redactor);
    const { access_token: value, expires_in: seconds, ...rest } = fieldsIn(text);
    if (typeof value !== 'string' || value === '') {
      // Only the names of fields are told: the token may be in one of them.
      const content = Object.keys(rest).join(', ') || 'no JSON fields';
      const said =
        typeof rest.error === 'string' ? `: ${excerptOf(rest.error, this.redactor)}` : '';
      throw new RequestError(
        `The reply from ${reply.url.href} has no access_token, but ${content}${said}.`,
      );
    }
    this.redactor.add(value);
    const life = Number(seconds) * SECOND || Infinity;
    const token = { value, renewAt: askedAt + life - Math.min(MARGIN, life / 2) };
    if (life < Infinity) this.kept?.keep(this.client, token);
    return token;
  }
}

function fieldsIn(text: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(text) as object) };
  } catch {
    return {};
  }
}
