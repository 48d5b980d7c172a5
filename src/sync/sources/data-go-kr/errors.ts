// The portal reports errors in three ways: a code in an envelope, odcloud's `{ code, msg }`, and a
// few plain words from its gateway.
import { unescape } from 'node:querystring';
import type { RequestError } from '../../../requests/errors';
import { withParams } from '../../../requests/query';
import { isRecord } from '../../../support/json';
import { clipped } from '../../../support/words';
import type { Body } from '../http/body';
import type { ServiceErrors } from '../http/read-reply';
import { errorOfCode, isKnownCode } from './codes';
import { errorIn } from './envelope';

const PORTAL_HOST = /(^|\.)(data\.go|odcloud)\.kr$/;
const KEY_NAME = /^servicekey$/i;

/** The gateway's words, and the code that means the same. */
const GATEWAY_WORDS = new Map([
  ['API token quota exceeded', '22'],
  ['API rate limit exceeded', '23'],
  ['Forbidden', '20'],
  ['Unauthorized', '30'],
]);

export const PORTAL_ERRORS: ServiceErrors = {
  inText(text) {
    const code = GATEWAY_WORDS.get(text);
    return code ? errorOfCode(code, `"${text}"`) : undefined;
  },
  inBody: (body) => errorIn(body) ?? odcloudErrorIn(body),
};

function odcloudErrorIn({ value, redact }: Body): RequestError | undefined {
  if (!isRecord(value) || typeof value.code !== 'number' || value.code >= 0) return undefined;
  const code = String(value.code);
  const words = `with code ${code} (${clipped(redact(String(value.msg)), 300)})`;
  return isKnownCode(code) ? errorOfCode(code, words) : undefined;
}

/** Agencies also serve the portal's APIs from hosts of their own, where only the key shows it. */
export function isPortal(url: URL): boolean {
  return PORTAL_HOST.test(url.hostname) || keyIn(url) !== undefined;
}

/** The portal hands out its key both plain and encoded. The latter must not be encoded again. */
export function withDecodedKey(url: URL): URL {
  const [name, key] = keyIn(url) ?? [];
  return name && key?.includes('%') ? withParams(url, { [name]: unescape(key) }) : url;
}

function keyIn(url: URL): [name: string, value: string] | undefined {
  return [...url.searchParams].find(([name]) => KEY_NAME.test(name));
}
