import { withMembers, type RunContext } from '../job/context';
import type { Fetch, HeaderValues } from '../job/fetch';
import type { RequestOptions } from '../job/sources/request';
import { isRecord } from '../support/json';

/** The values of a `headers` option, for one request. */
export async function headersOf(
  headers: RequestOptions['headers'],
  context: RunContext,
  unauthorized: boolean,
): Promise<HeaderValues> {
  if (typeof headers !== 'function') return headers ?? {};
  // A log-in that asked for the source's headers would call this function again, without end.
  const fetch: Fetch = (url, options) => context.fetch(url, { auth: false, ...options });
  return checked(await headers(withMembers(context, { fetch, unauthorized })));
}

/** A function's answer was not there to be checked when the job was loaded. */
function checked(headers: unknown): HeaderValues {
  const isText = (value: unknown): boolean => value === undefined || typeof value === 'string';
  const isPlain = isRecord(headers) && !(Symbol.iterator in headers);
  if (isPlain && Object.values(headers).every(isText)) return headers as HeaderValues;
  throw new Error('`headers` must give a plain object whose values are text.');
}

/** Headers by their lower-case names. A later value wins, and one that is undefined is left out. */
export function lowerCased(layers: HeaderValues[]): Record<string, string> {
  const given = layers.flatMap((layer) => Object.entries(layer));
  return Object.fromEntries(
    given.flatMap(([name, value]) =>
      value === undefined ? [] : [[name.toLowerCase(), value.trim()]],
    ),
  );
}
