import type { Redactor } from '../support/secrets';

/** Reads a URL, and tells the redactor of the secrets in it. */
export function httpUrl(text: string, redactor: Redactor, base?: URL): URL {
  redactor.addFromUrl(text);
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
  // With no password, the user's name is the token.
  if (url && !url.password) redactor.add(url.username);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new Error(`${JSON.stringify(text)} is not an http or https URL.`);
}

/** Whether `url` may have the credentials of `home`: the same origin, or that moved to https. */
export function isTrusted(url: URL, home: URL): boolean {
  return url.origin === home.origin || (url.protocol === 'https:' && url.host === home.host);
}
