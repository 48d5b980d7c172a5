// The ways in which an API might be paged, likeliest first, from what its first reply and its URL
// show. None is trusted: api-paging.ts tries each by asking for the next page.
import type { FieldOrHeader, HttpOptions } from '../../job/sources/http';
import { rowRangeIn } from '../../requests/row-range';
import { isRecord } from '../../support/json';
import type { Envelope } from '../sources/http/envelope';
import * as names from '../sources/http/field-names';
import { hasAny, wordsOf } from '../sources/http/field-names';
import { isSize, type Pointer, type Sign, type Signs } from '../sources/http/paging-signs';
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
const ARCGIS_PAGE_SIZE = 2000;

export const placeOf = ({ path, inHeader }: Sign): FieldOrHeader =>
  inHeader ? { header: path } : path;

/** Services that name neither their next page nor its parameter, known by their marks. */
export function knownServices({ url, headers, fields, items, rows }: FirstReply): Guess[] {
  const has = (...params: string[]): boolean => params.some((name) => url.searchParams.has(name));
  const sized = (size: string, pageSize: number): { size: string; pageSize: number } => ({
    size,
    pageSize: countOf(url.searchParams.get(size)) || pageSize,
  });
  if (
    fields.some(({ steps }) => /^(exceededTransferLimit|objectIdFieldName)$/.test(steps.at(-1)!))
  ) {
    const flag = fields.find(({ steps }) => steps.at(-1) === 'exceededTransferLimit');
    const size = sized('resultRecordCount', Math.max(rows, ARCGIS_PAGE_SIZE));
    const more = flag?.steps.join('.') ?? 'exceededTransferLimit';
    return [{ paging: { offset: 'resultOffset', ...size }, more }];
  }
  // Socrata and PostgREST keep no order between pages unless they are given one.
  if (headers['x-soda2-fields'] !== undefined) {
    const paging = { offset: '$offset', ...sized('$limit', 10_000) };
    const params = has('$order', '$group', '$query') ? undefined : { $order: ':id' };
    return [{ paging, params }, { paging }];
  }
  const range = rowRangeIn(headers);
  if (!range) return [];
  const paging = { offset: 'offset', ...sized('limit', Math.max(rows, 1000)) };
  const params = has('order') || !idFieldOf(items) ? undefined : { order: idFieldOf(items) };
  const total = { header: 'content-range' };
  const asksCount = range.total === undefined ? { Prefer: 'count=exact' } : undefined;
  return [{ paging, params, total, headers: asksCount }, { paging }];
}

/** Links and cursors that the reply gives, then the id of its last row as a cursor. */
export function pointerGuesses({ signs, url, items, rowsPath }: FirstReply): Guess[] {
  const more = moreFlagIn(signs);
  const links = signs.pointers
    .filter(
      ({ isLink, saysNext, path }) => isLink && (saysNext || !hasAny(wordsOf(path), names.ENDED)),
    )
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
  return hasAny(name, names.MORE) || name.includes('truncated') ? more.path : undefined;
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
    if (countOf(value) === undefined || isSize(name) || name.includes('size')) return false;
    if (name.some((word) => /^(page|offset|skip)$/.test(word))) return true;
    return /^[01]$/.test(value) && /^(start( at| index)?|from|p)$/.test(name.join(' '));
  };
  return [...url.searchParams].find(isPosition)?.[0];
}

/** Parameters that might take a page's number or offset: those that the reply echoes, then usual ones. */
export function positionGuesses({ fields, signs, url }: FirstReply, saysMore: boolean): string[] {
  const echoed = fields
    .filter(({ value }) => countOf(value) === 0 || countOf(value) === 1)
    .map(({ steps }) => steps.at(-1)!)
    .filter((key) => !hasAny(wordsOf(key), names.UNRELATED, names.TOTAL))
    .slice(0, MOST_ECHOES);
  const linked = signs.pointers.flatMap(({ isLink, value }) =>
    isLink && URL.canParse(value, url.href) ? (positionInUrl(new URL(value, url)) ?? []) : [],
  );
  const all = saysMore
    ? [...linked, ...echoed, ...COMMON_POSITIONS, ...RARER_POSITIONS]
    : COMMON_POSITIONS;
  return [...new Set(all)].filter((name) => !url.searchParams.has(name));
}

/** The size that the URL asks for, so that the job can follow a server that caps it. */
export function sizeInUrl(url: URL): { size?: string; pageSize?: number } {
  for (const [size, value] of url.searchParams) {
    const pageSize = countOf(value);
    if (pageSize && (isSize(wordsOf(size)) || /^(size|rows|count|numOfRows)$/i.test(size)))
      return { size, pageSize };
  }
  return {};
}

/** A field named like an id that tells these rows apart. */
export function idFieldOf(items: unknown[]): string | undefined {
  const rows = items.filter(isRecord);
  return Object.keys(rows[0] ?? {}).find((key) => {
    if (!/^(_?id|uuid|objectid)$/i.test(key) || typeof rows[0]![key] === 'object') return false;
    return new Set(rows.map((row) => row[key])).size === items.length;
  });
}
