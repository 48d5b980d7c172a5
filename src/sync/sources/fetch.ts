// `context.fetch`. A call to the origin of the job's source goes through that source's `Service`,
// with its credentials. Any other origin has a service of its own, and gets only what the call gives.
import { Readable } from 'node:stream';
import { text as joined } from 'node:stream/consumers';
import { METHODS, type FetchOptions, type Params } from '../../job/fetch';
import { readRate } from '../../job/rate';
import type { Reply } from '../../requests/exchange';
import { withParams } from '../../requests/query';
import { isGood } from '../../requests/refusal';
import { Service, type RequestScope } from '../../requests/service';
import { httpUrl } from '../../requests/url';
import { isSecretName } from '../../support/secrets';
import { decode } from '../formats/decode';
import { isPortal, PORTAL_ERRORS, withDecodedKey } from './data-go-kr/errors';
import { readBytes } from './http/body';
import { isGraphql } from './http/graphql';
import { placed, readContents, readRefusal, shortText, type ReplyRules } from './http/read-reply';
import type { SharedAccess, SourceRequest } from './source';

const OPTIONS = Object.keys({
  params: true,
  headers: true,
  method: true,
  body: true,
  auth: true,
  check: true,
  rate: true,
  timeout: true,
  retries: true,
  encoding: true,
  as: true,
} satisfies Record<keyof FetchOptions, true>);
/** Rows may each name an origin of their own. */
const MOST_ORIGINS = 1000;
const KEY_PARAMETER = /^((api|service|access|app|auth|subscription)[-_]?(key|token)|token|appid)$/i;
// `key` alone is as often a row's. An API's is long.
const SHORTEST_BARE_KEY = 16;
const JSON_SCALAR = /^(null|true|false|-?\d{1,15}(\.\d+)?|"[^"\\]*")$/;

export class Fetcher {
  private readonly others = new Map<string, Service>();

  /** `shared` is by origin, and fills as the source opens. */
  constructor(
    private readonly scope: RequestScope & Pick<SourceRequest, 'everyDigit'>,
    private readonly shared: ReadonlyMap<string, SharedAccess>,
  ) {}

  async fetch(address: string | URL, options: FetchOptions = {}): Promise<unknown> {
    checkOptions(options);
    const { redactor, everyDigit } = this.scope;
    const given = withParams(httpUrl(String(address), redactor), options.params ?? {});
    const source = this.shared.get(given.origin);
    const lent = options.auth === false ? undefined : source;
    const url = withDecodedKey(withParams(given, lent ? keysOf(lent.home, given) : {}));
    for (const [name, value] of url.searchParams) if (isKey(name, value)) redactor.add(value);

    const service = source?.service ?? this.serviceAt(url.origin);
    service.limitTo(options.rate);
    const call = {
      url,
      home: lent?.home,
      method: options.method?.toUpperCase() as FetchOptions['method'],
      body: options.body,
      defaultHeaders: { accept: options.as ? '*/*' : 'application/json, */*;q=0.8' },
      headers: lent?.options.headers,
      extraHeaders: options.headers,
      auth: options.auth || lent?.options.auth,
      timeout: options.timeout ?? source?.options.timeout,
      retries: options.retries ?? source?.options.retries,
    };
    const rules = {
      check: options.check,
      encoding: options.encoding ?? source?.options.encoding,
      errors: isPortal(url) ? PORTAL_ERRORS : undefined,
      graphql: isGraphql(url, options.body),
      redactor,
      everyDigit,
    };
    return service.call(call, (reply) => valueOf(reply, rules, options.as));
  }

  private serviceAt(origin: string): Service {
    const service = this.others.get(origin) ?? new Service(this.scope);
    // The map keeps its order, so the origin that was used longest ago comes first.
    this.others.delete(origin);
    this.others.set(origin, service);
    if (this.others.size > MOST_ORIGINS) this.others.delete(this.others.keys().next().value!);
    return service;
  }
}

async function valueOf(reply: Reply, rules: ReplyRules, as?: 'text'): Promise<unknown> {
  // To a GET, 202 and an empty body mean that the answer is missing. To a write, they are one.
  const writes = reply.method !== 'GET';
  if (!isGood(reply.status) && !(writes && reply.status === 202)) {
    throw await readRefusal(reply, rules);
  }
  const bytes = await readBytes(reply);
  if (as === 'text') {
    return joined(decode(Readable.from(bytes), rules.encoding)).catch((error: unknown) => {
      throw placed(error, reply);
    });
  }
  const text = shortText(bytes);
  if (text === '' && (writes || reply.status === 204)) return null;
  if (text && JSON_SCALAR.test(text)) return JSON.parse(text);
  return readContents(reply, bytes, rules, ({ value }) => value);
}

function isKey(name: string, value: string): boolean {
  return KEY_PARAMETER.test(name) || (isSecretName(name) && value.length >= SHORTEST_BARE_KEY);
}

/** The API key among the source's parameters, unless the call has its own. */
function keysOf(home: URL, url: URL): Params {
  const own = [...url.searchParams.keys()].map((name) => name.toLowerCase());
  const keys = [...home.searchParams].filter(
    ([name, value]) => isKey(name, value) && !own.includes(name.toLowerCase()),
  );
  return Object.fromEntries(keys);
}

/** By hand, since this runs for every row, and a run's worker otherwise loads no validator. */
function checkOptions(options: FetchOptions): void {
  const { method = 'GET', rate, as = 'text' } = options;
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  const problem =
    (unknown && `has no option '${unknown}'. Its options are ${OPTIONS.join(', ')}`) ||
    (!METHODS.includes(method.toUpperCase() as 'GET') &&
      `takes a method of ${METHODS.join(', ')}`) ||
    (rate !== undefined && !readRate(rate) && "takes a rate such as '5/s'") ||
    (as !== 'text' && "takes `as: 'text'`, or else parses the reply");
  if (problem) throw new Error(`context.fetch ${problem}.`);
}
