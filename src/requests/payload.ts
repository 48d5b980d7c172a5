import type { Params } from '../job/fetch';
import { isRecord, type Json } from '../support/json';
import type { Redactor } from '../support/secrets';
import { encodedPairs } from './query';

const FORM = 'application/x-www-form-urlencoded';

/** A request's body, as it is sent. */
export interface Payload {
  text: string;
  /** Its `Content-Type`, unless the job's headers name one. */
  type: string;
}

/**
 * Encodes a job's `body`, and tells the redactor of the secrets in it. It is JSON, unless it is
 * text or `URLSearchParams` already, or `contentType` asks for a form.
 */
export function payloadOf(
  body: unknown,
  contentType: string | undefined,
  redactor: Redactor,
): Payload | undefined {
  if (body == null) return undefined;
  const payload = encoded(body, contentType);
  if (payload.type === FORM) {
    redactor.addFromUrl(`?${payload.text}`);
    redactor.addFromData(Object.fromEntries(new URLSearchParams(payload.text)));
  } else if (typeof body === 'string') redactor.addFromCode(body);
  else redactor.addFromData(JSON.parse(payload.text) as Json);
  return payload;
}

function encoded(body: unknown, contentType = ''): Payload {
  if (typeof body === 'string') {
    const type = /^\s*[[{]/.test(body) ? 'application/json' : /^\s*</.test(body) && 'text/xml';
    return { text: body, type: type || FORM };
  }
  if (body instanceof URLSearchParams) return { text: String(body), type: FORM };
  // JSON would silently make `{}` of a Map, a Blob or FormData.
  if (!/^\[object (Object|Array)\]$/.test(Object.prototype.toString.call(body))) {
    throw new Error('`body` must be a plain object, a list, URLSearchParams or text.');
  }
  if (isRecord(body) && contentType.toLowerCase().startsWith(FORM)) {
    return { text: encodedPairs(body as Params, 'body').join('&'), type: FORM };
  }
  return { text: JSON.stringify(body), type: 'application/json' };
}
