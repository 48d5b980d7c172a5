// The ways in which an API might be paged, likeliest first, from what its first reply and its URL
// show. None is trusted: api-paging.ts tries each by asking for the next page.
import type { FieldOrHeader, HttpOptions } from '../../job/sources/http';
import { isRecord } from '../../support/json';
import type { Envelope, Sign } from '../sources/http/envelope';
import { asksSize, meaningOf, wordsOf } from '../sources/http/field-names';
import type { Pointer, Signs } from '../sources/http/signs';
import { countOf } from '../sources/http/paths';

/** Options to add to the job's. */
export type Guess = Pick<HttpOptions, 'paging' | 'more' | 'total' | 'params'> & {
  headers?: Record<string, string>;
};

export interface FirstReply extends Envelope {
  items: unknown[];
  signs: Signs;
}

const USUAL_CURSORS =
  `cursor after start_cursor page_token pageToken pagination_token starting_after
  page[after] continuation marker offset page`.split(/\s+/);
const AFTER_A_ROW = ['starting_after', 'after', 'after_id'];
const COMMON_POSITIONS = ['page', 'offset', 'skip', 'start'];
const RARER_POSITIONS = `pageNumber page_number pageNo page[number] page[offset] startIndex from
  $skip _page p`.split(/\s+/);
const MOST_ECHOES = 4;
const NO_POSITION = /status|code|version|err|fail|time|took|total/i;

export const placeOf = ({ path, inHeader }: Sign): FieldOrHeader =>
  inHeader ? { header: path } : path;

/** How the reply's service is known to be paged: with an order and a total if it takes them, else without. */
export function knownPaging({ url, service, fields, items, rows, signs }: FirstReply): Guess[] {
  if (!service?.paging) return [];
  const { order, countHeaders } = service;
  const { size = '', pageSize = 0 } = service.paging;
  const paging = {
    ...service.paging,
    pageSize: countOf(url.searchParams.get(size)) || Math.max(rows, pageSize),
    ...('page' in service.paging && { start: 1 }),
  };
  const [flag] = Object.keys(service.more ?? {});
  const more = flag && (fields.find(({ steps }) => steps.at(-1) === flag)?.path ?? flag);
  const by = order?.by ?? idFieldOf(items);
  const params =
    order && by && !url.searchParams.has(order.param) ? { [order.param]: by } : undefined;
  const counting = countHeaders && {
    total: { header: 'content-range' },
    headers: signs.count ? undefined : countHeaders,
  };
  return [{ paging, more, params, ...counting }, ...(params || counting ? [{ paging, more }] : [])];
}

/** Links and cursors that the reply gives, then the id of its last row as a cursor. */
export function pointerGuesses({ signs, url, items, rowsPath }: FirstReply): Guess[] {
  const more = moreFlagIn(signs);
  const links = signs.pointers
    .filter(({ isLink, saysNext, path }) => isLink && (saysNext || !wordsOf(path).includes('last')))
    .map((link): Guess => {
      const isLinkHeader = link.inHeader && link.path === 'link';
      return { paging: isLinkHeader ? 'link' : { next: placeOf(link) }, more };
    });
  const cursors = signs.pointers
    .filter(({ isLink }) => !isLink)
    .toSorted((a, b) => Number(b.saysNext) - Number(a.saysNext))
    .slice(0, 2);
  const byCursor = (next: FieldOrHeader, params: string[]): Guess[] =>
    params.map((cursor) => ({ paging: { cursor, next }, more }));
  const unused = (params: string[]): string[] =>
    params.filter((name) => !url.searchParams.has(name));
  const id = idFieldOf(items);
  const lastId = `${rowsPath ? `${rowsPath}.` : ''}-1.${id}`;
  return [
    ...links,
    ...cursors.flatMap((cursor) => byCursor(placeOf(cursor), parametersLike(cursor))),
    ...cursors.slice(0, 1).flatMap((cursor) => {
      const others = USUAL_CURSORS.filter((name) => !parametersLike(cursor).includes(name));
      return byCursor(placeOf(cursor), unused(others));
    }),
    ...(more && id && cursors.length === 0 ? byCursor(lastId, unused(AFTER_A_ROW)) : []),
  ];
}

/** The flag for `more`. A vaguer one, such as `partial`, might be false while pages are left. */
export function moreFlagIn({ more }: Signs): string | undefined {
  if (!more || more.inHeader || String(more.value) !== 'true') return undefined;
  const name = wordsOf(more.path.split('.').at(-1)!);
  return name.some((word) => /^(more|next|continues?|truncated)$/.test(word))
    ? more.path
    : undefined;
}

/** `nextPageToken` is likely sent back as `pageToken`, and `NextToken` as it is. */
function parametersLike({ path }: Pointer): string[] {
  const key = path
    .split('.')
    .findLast((step) => step !== '#text')!
    .replace(/^x-/, '');
  const bare = key.replace(/^[_@]*next[_-]?/i, '');
  const lowered = bare.charAt(0).toLowerCase() + bare.slice(1);
  const spellings = [lowered, bare, key, wordsOf(bare).join('-'), wordsOf(bare).join('_')];
  return [...new Set(spellings)].filter(Boolean);
}

/** The parameter of the URL that holds a page's number or offset. `from=2024` is a filter. */
export function positionInUrl(url: URL): string | undefined {
  const isPosition = ([key, value]: [string, string]): boolean => {
    const name = wordsOf(key);
    if (countOf(value) === undefined || asksSize(key)) return false;
    if (name.some((word) => /^(page|offset|skip)$/.test(word))) return true;
    return /^[01]$/.test(value) && /^(start( at| index)?|from|p)$/.test(name.join(' '));
  };
  return [...url.searchParams].find(isPosition)?.[0];
}

/** Parameters that might take a page's number or offset: those that the reply echoes, then usual ones. */
export function positionGuesses({ fields, signs, url }: FirstReply, saysMore: boolean): string[] {
  const echoed = fields
    .filter(({ value, inHeader }) => !inHeader && (countOf(value) === 0 || countOf(value) === 1))
    .map(({ steps }) => steps.at(-1)!)
    .filter((key) => !meaningOf(wordsOf(key)) && !NO_POSITION.test(key))
    .slice(0, MOST_ECHOES);
  const linked = signs.pointers.flatMap(({ isLink, value }) =>
    isLink && URL.canParse(value, url.href) ? (positionInUrl(new URL(value, url)) ?? []) : [],
  );
  const all = saysMore
    ? [...linked, ...echoed, ...COMMON_POSITIONS, ...RARER_POSITIONS]
    : COMMON_POSITIONS;
  return [...new Set(all)].filter((name) => !url.searchParams.has(name));
}

/** A field named like an id that tells these rows apart. */
export function idFieldOf(items: unknown[]): string | undefined {
  const rows = items.filter(isRecord);
  return Object.keys(rows[0] ?? {}).find((key) => {
    if (!/^(_?id|uuid|objectid)$/i.test(key) || typeof rows[0]![key] === 'object') return false;
    return new Set(rows.map((row) => row[key])).size === items.length;
  });
}
