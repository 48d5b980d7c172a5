import { unescape } from 'node:querystring';
import { types } from 'node:util';
import type { Params } from '../job/fetch';

/** The URL with these parameters set, or if null removed. The rest stay as they were written. */
export function withParams(url: URL, params: Params): URL {
  const kept = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !isGiven(params, unescape(pair.split('=', 1)[0] ?? '')));
  const result = new URL(url);
  result.search = [...kept, ...encodedPairs(params, 'params')].join('&');
  return result;
}

/** Each value as `name=value`, for a query or a form. `option` names them in an error. */
export function encodedPairs(params: Params, option: string): string[] {
  return Object.entries(params).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => {
      if (typeof value === 'object' && !types.isDate(value)) {
        throw new Error(
          `${option}.${name} must be text, a number, a boolean, a Date or a list of them.`,
        );
      }
      const text = types.isDate(value) ? value.toISOString() : String(value);
      // Some OData servers know `$top` only by its plain spelling.
      return `${encodeURIComponent(name).replaceAll('%24', '$')}=${encodeURIComponent(text)}`;
    }),
  );
}

function isGiven(params: Params, name: string): boolean {
  return Object.hasOwn(params, name) && params[name] !== undefined;
}
