// How a reply says that more rows follow. Services do it in four ways, at any depth or in a header:
// a count above the rows given, a flag, a cursor, or a link. A field is taken for one of these when
// its value has that shape and the words of its name fit (field-names.ts). `signsIn` collects them,
// and `signOfMore` weighs them against each other.
import { flagOf, isBlank, textOf } from '../../formats/signs';
import { rowRangeIn } from '../../../requests/row-range';
import { headerFields, type Envelope, type EnvelopeField } from './envelope';
import * as names from './field-names';
import { hasAny, hasOnly, wordsOf } from './field-names';
import { nextLinkIn } from './link-header';
import { countOf } from './paths';

export interface Sign<Value = unknown> {
  /** A dotted path, or a header's name. */
  path: string;
  inHeader?: boolean;
  value: Value;
}

export interface Pointer extends Sign<string> {
  isLink: boolean;
  /** Its name says "next". A mere `cursor` is often there on the last page too. */
  saysNext: boolean;
}

export interface Signs {
  /** The rows in all pages. Unless `isTotal`, it may count only this page. */
  count?: Sign<number> & { isTotal: boolean };
  /** A number of unknown meaning, above the rows, that stands among the paging fields. */
  otherCount?: Sign<number>;
  pageCount?: Sign<number>;
  /** The page's size, as the reply states it. */
  size?: Sign<number>;
  /** A flag, or a count of rows left, that says that more follow. */
  more?: Sign;
  /** A flag says that none follow. */
  ended: boolean;
  /** There is a field for the next page, and it is empty. */
  namesNoNext: boolean;
  pointers: Pointer[];
  /** Why the page looks cut at a limit that the job didn't ask for. */
  cutAt?: Sign;
}

interface Named extends Sign {
  /** The words of its own name, and of its whole path. */
  own: string[];
  all: string[];
  parent: string;
  /** How many steps lead from the list of rows to it. */
  distance: number;
}

const LINK = /^(https?:\/\/|\.{0,2}\/|\?)\S+$|^[\w$().'/-]+\?[^\s=]+=/i;
const OPAQUE = /^(?=.*\d)(?=.*[a-z])(?!\d{4}-\d\d-\d\d)\S{12,}$/i;
const SOCRATA_DEFAULT_LIMIT = 1000;

export function signsIn(envelope: Envelope): Signs {
  const { headers, rows, rowsPath } = envelope;
  const listName = wordsOf(rowsPath);
  const fields = [...envelope.fields, ...headerFields(headers)]
    .map((field) => named(field, rowsPath))
    .filter((field) => isAboutRows(field, listName))
    .sort((a, b) => a.distance - b.distance);
  const numbers = fields.flatMap((field) => {
    const value = countOf(field.value);
    return value === undefined ? [] : [{ ...field, value }];
  });

  const size = numbers.find(({ own }) => isSize(own));
  const flags = fields.map((field) => ({ ...field, says: flagIn(field) }));
  const left = numbers.find(({ own, value }) => value > 0 && isRemainder(own, listName));
  const link = nextLinkIn(headers.link);
  const pointers = fields.flatMap((field) => pointerIn(field, envelope) ?? []);
  if (link) pointers.unshift({ path: 'link', inHeader: true, value: link, ...NEXT_LINK });
  return {
    count: rangeTotal(envelope) ?? countAmong(numbers, listName, envelope.url),
    otherCount: numbers.find((field) => isOtherCount(field, numbers, rows)),
    pageCount: numbers.find(({ own }) => countsPages(own)),
    size,
    more: flags.find(({ says }) => says === 'more') ?? left,
    ended: flags.some(({ says }) => says === 'ended'),
    namesNoNext: fields.some(({ own, value }) => own.includes('next') && isNothing(value)),
    pointers,
    cutAt: cutAt(envelope, size),
  };
}

/**
 * What shows that a lone reply of `rows` rows is not all there is. A flag or a count above the rows
 * always does. A cursor or link does unless the reply also says that it is the end, since some
 * services send one with every page. `total` is the job's own: false ignores all counts.
 */
export function signOfMore(signs: Signs, rows: number, total?: number | false): Sign | undefined {
  const { count, otherCount, pageCount, size, pointers } = signs;
  if (signs.more) return signs.more;
  if (total === undefined) {
    if (count && count.value > rows) return count;
    if (pageCount && pageCount.value > 1) return pageCount;
    if (otherCount && !count?.isTotal && !signs.ended) return otherCount;
  }
  if (signs.ended || (typeof total === 'number' && rows >= total)) return undefined;
  // Some "totals" count only their own page, so one outweighs a link only if the page had room left.
  const isAll = count?.isTotal === true && count.value === rows;
  const hasRoom = size !== undefined && size.value > rows;
  const next = pointers.find(({ saysNext }) => saysNext);
  if (next) return isAll && hasRoom ? undefined : next;
  return isAll || signs.namesNoNext || pageCount ? undefined : (pointers[0] ?? signs.cutAt);
}

/** `'meta.total' is 57`, for a message. Cursors and links may hold secrets, so they aren't quoted. */
export function signInWords(sign: Sign): string {
  const place = sign.inHeader ? `the header ${sign.path}` : `'${sign.path}'`;
  return 'isLink' in sign ? `${place} points to more` : `${place} is ${String(sign.value)}`;
}

const NEXT_LINK = { isLink: true, saysNext: true };

function named({ steps, value, inHeader }: EnvelopeField, rowsPath: string): Named {
  const path = steps.join('.');
  // In a header `ms` is Microsoft, and elsewhere milliseconds.
  const plain = inHeader ? path.replace(/^x-ms-/, '') : path;
  const [mine, rows] = [plain.split('.'), rowsPath.split('.')];
  let shared = 0;
  while (shared < mine.length - 1 && mine[shared] === rows[shared]) shared++;
  // As in `total: { value: 57 }`, a name that says nothing takes its parent's.
  const own = steps.map(wordsOf).findLast((name) => !hasOnly(name, names.FILLER)) ?? [];
  const all = mine.slice(shared).flatMap(wordsOf);
  const parent = inHeader ? ':' : steps.slice(0, -1).join('.');
  const distance = inHeader ? 100 : rows.length + steps.length - 2 * shared;
  return { path, value, inHeader, own, all, parent, distance };
}

function isAboutRows({ all }: Named, listName: string[]): boolean {
  const others = all.filter((word) => !namesList(word, listName));
  // `next_page_start_time` is about pages, whatever else it names.
  return !hasAny(others, names.UNRELATED) || (all.includes('next') && hasAny(all, names.PAGE));
}

const namesList = (word: string, listName: string[]): boolean =>
  listName.includes(word) || listName.includes(`${word}s`);

function isNothing(value: unknown): boolean {
  return isBlank(value) || /^(0|-1|false|null|none)$/i.test(String(value));
}

export function isSize(name: string[]): boolean {
  if (hasAny(name, names.SIZE) && hasAny(name, names.PAGE)) return !name.includes('total');
  // A bare `size` is as often the number of rows on the page.
  return (
    hasAny(name, names.SIZE) && !name.includes('size') && hasOnly(name, names.SIZE, names.ROWS)
  );
}

function countsPages(name: string[]): boolean {
  if (isSize(name) || hasAny(name, names.ROWS) || name.includes('hits')) return false;
  if (name.includes('pages')) return true;
  return name.includes('page') && name.some((word) => /^(total|count|last)$/.test(word));
}

function isRemainder(name: string[], listName: string[]): boolean {
  const others = name.filter((word) => !namesList(word, listName));
  const known = [names.REMAINING, names.COUNT, names.ROWS, names.PAGE, names.FILLER];
  return hasAny(name, names.REMAINING) && hasOnly(others, ...known);
}

/** The total that is nearest to the rows or, failing that, the nearest count. */
function countAmong(
  numbers: (Named & Sign<number>)[],
  listName: string[],
  url: URL,
): Signs['count'] {
  const plain = [names.TOTAL, names.COUNT, names.ROWS, names.FILLER, names.PAGE];
  const counts = numbers.flatMap((field) => {
    const { own } = field;
    if (isSize(own) || countsPages(own) || own.includes('page')) return [];
    // `user_count` counts the rows only if they are users. `total_users` is taken to in any case.
    const others = own.filter((word) => !namesList(word, listName) && word !== 'size');
    const isCount =
      own.length === 1 ? hasAny(own, names.COUNT_ALONE) : hasAny(own, names.TOTAL, names.COUNT);
    const isPlain = isCount && hasOnly(others, ...plain);
    if (!isPlain && !own.includes('total')) return [];
    const isTotal = hasAny(own, names.TOTAL);
    // As in `?count=100`, it may only repeat the size that was asked for.
    if (!isTotal && url.searchParams.get(own.join('_')) === String(field.value)) return [];
    const rank = !isTotal ? 3 : !isPlain ? 2 : hasAny(own, names.MATCHED) ? 0 : 1;
    return [{ ...field, isTotal, rank }];
  });
  // A plain total goes before the others. Of two that are equally near, the larger stands.
  const order = (a: (typeof counts)[number], b: typeof a): number =>
    Math.min(a.rank, 2) - Math.min(b.rank, 2) || a.distance - b.distance || b.value - a.value;
  return counts.sort(order)[0];
}

function rangeTotal({ headers }: Envelope): Signs['count'] {
  const value = rowRangeIn(headers)?.total;
  if (value === undefined) return undefined;
  return { path: 'content-range', inHeader: true, value, isTotal: true };
}

/** In any language, a paging block states the page's size and a larger number beside it. */
function isOtherCount(field: Named & Sign<number>, numbers: Named[], rows: number): boolean {
  const { own, all, value, parent, inHeader } = field;
  if (inHeader || value <= rows || rows === 0) return false;
  if (hasAny(own, names.SIZE, names.PAGE, names.PLACE, names.CURSOR, names.ENDED)) return false;
  if (hasAny(own, names.MORE, names.REMAINING) || own.includes('to')) return false;
  const block = numbers.filter((other) => other.parent === parent && other !== field);
  const statesSize = block.some(
    (other) => other.value === rows && (isSize(other.own) || hasAny(all, names.PAGE)),
  );
  const statesPage = block.some((other) => other.value === 1 || other.value === 0);
  const repeatsRows = block.some(
    (other) => other.value === rows && !hasAny(other.own, names.COUNT, names.TOTAL),
  );
  // Where no name is understood, the size is told from the count by being round.
  return statesSize || (rows % 5 === 0 && statesPage && repeatsRows);
}

function flagIn({ own, value }: Named): 'more' | 'ended' | undefined {
  // 0 and 1 are flags only where the name asks a question: `last_page: 1` is a number.
  const asks = own.includes('has') || own.includes('is') || own.includes('more');
  const flag = countOf(value) === undefined || asks ? flagOf(value) : undefined;
  if (flag === undefined || hasAny(own, names.BACKWARD)) return undefined;
  if (hasAny(own, names.MORE)) return flag ? 'more' : 'ended';
  // That a reply was not cut short doesn't make it the last page.
  if (hasAny(own, names.CUT_SHORT)) return flag ? 'more' : undefined;
  const others = own.filter((word) => word !== 'stream' && word !== 'reached');
  const known = [names.ENDED, names.PAGE, names.ROWS, names.FILLER];
  if (!hasAny(own, names.ENDED) || !hasOnly(others, ...known)) return undefined;
  return flag ? 'ended' : 'more';
}

function pointerIn(field: Named, envelope: Envelope): Pointer | undefined {
  const { path, inHeader, own, all } = field;
  const value = textOf(field.value);
  if (value === undefined || isNothing(value) || hasAny(all, names.BACKWARD)) return undefined;
  const isCount = hasAny(own, names.COUNT, names.TOTAL) && !own.includes('next');
  if (isCount || flagIn(field)) return undefined;
  const isLink = LINK.test(value);
  const pointer = { path, inHeader, value, isLink };
  if (all.includes('next') || own.includes('more')) {
    const name = all.slice(Math.max(all.indexOf('next'), 0));
    const isPlace =
      hasAny(own, names.PAGE, names.CURSOR, names.PLACE) ||
      hasOnly(name, names.MORE, names.ROWS, names.FILLER) ||
      OPAQUE.test(value);
    if (isPlace && (all.includes('next') || !/\s/.test(value)))
      return { ...pointer, saysNext: true };
  }
  if (isLink) return leadsOn(value, envelope) ? { ...pointer, saysNext: false } : undefined;
  const isWord = countOf(value) === undefined;
  const isCursor =
    (hasAny(all, names.CURSOR) && !own.includes('start') && value !== '*') ||
    (hasAny(all, names.PAGE) && hasAny(own, names.PLACE) && isWord) ||
    (own.includes('offset') && OPAQUE.test(value));
  const isEcho = [...envelope.url.searchParams.values()].includes(value);
  return isCursor && !isEcho ? { ...pointer, saysNext: false } : undefined;
}

/** Whatever it is called, a link to the same address with the following page or offset leads on. */
function leadsOn(link: string, { url, rows }: Envelope): boolean {
  if (!URL.canParse(link, url.href)) return false;
  const target = new URL(link, url);
  if (target.hostname !== url.hostname || target.pathname !== url.pathname) return false;
  return [...target.searchParams].some(([key, value]) => {
    const name = wordsOf(key);
    if (url.searchParams.get(key) === value || isSize(name) || isNothing(value)) return false;
    if (hasAny(name, names.UNRELATED, names.BACKWARD) || name.includes('size')) return false;
    const number = countOf(value);
    if (number === undefined) return hasAny(name, names.CURSOR, names.PAGE);
    return number === 2 || (number > 1 && (number === rows || hasAny(name, names.PAGE)));
  });
}

/** A page that is exactly as long as a limit of the server's own choosing. */
function cutAt({ url, headers, rows }: Envelope, size: Sign<number> | undefined): Sign | undefined {
  const asked = [...url.searchParams].some(
    ([key, value]) => hasAny(wordsOf(key), names.SIZE, names.ROWS) && value === String(rows),
  );
  if (asked || rows === 0) return undefined;
  if (size?.value === rows) return size;
  // PostgREST and Socrata state no limit, but their headers tell who is speaking.
  if (rowRangeIn(headers) && rows % 100 === 0)
    return { path: 'content-range', inHeader: true, value: headers['content-range'] };
  if (headers['x-soda2-fields'] === undefined || rows !== SOCRATA_DEFAULT_LIMIT) return undefined;
  return { path: '$limit', value: `${rows} by default` };
}
