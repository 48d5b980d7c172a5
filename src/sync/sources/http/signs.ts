// Whether a reply is all there is. Beside what is known of its service (requests/known-services.ts),
// and whether it reports a failure (failure.ts), there are three rules:
//
// 1. It is not whole if it says that more follows: by a flag, a total above its rows, a cursor or a link.
// 2. A lone reply is not whole if it ends exactly at the size asked for, or at a limit of the service's.
// 3. A weak sign alone, such as a round number of rows, is only a warning.
import { rowRangeIn } from '../../../requests/row-range';
import { flagOf, isBlank, textOf } from '../../formats/signs';
import { markIn, type Envelope, type EnvelopeField, type Sign } from './envelope';
import * as names from './field-names';
import { asksSize, hasAny, hasOnly, meaningOf, wordsOf, type Meaning } from './field-names';
import { nextLinkIn } from './link-header';
import { countOf } from './paths';

export interface Pointer extends Sign<string> {
  isLink: boolean;
  /** Its name says "next". A mere `cursor` is often there on the last page too. */
  saysNext: boolean;
}

export interface Signs extends Pick<Envelope, 'service'> {
  /** The rows in all pages. Unless `isTotal`, it may count only this page. */
  count?: Sign<number> & { isTotal: boolean };
  /** The service says that its count is only a floor or an estimate. */
  inexact?: Sign;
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
  /** The limit at which the reply ends, in words. */
  cutAt?: string;
  /** A weak sign, in words. */
  hint?: string;
}

interface Named extends EnvelopeField {
  /** The words of its name. */
  name: string[];
  meaning?: Meaning;
}

const LINK = /^(https?:\/\/|\.{0,2}\/|\?)\S+$|^[\w$().'/-]+\?[^\s=]+=/i;
/** The sizes that people choose for a page. */
const ROUND = /^(20|25|50|250|[125]0{2,})$/;

export function signsIn(envelope: Envelope): Signs {
  const { headers, service, rowsPath } = envelope;
  const listName = wordsOf(rowsPath);
  const fields = envelope.fields
    .filter(({ ofOtherList }) => !ofOtherList)
    .map((field) => named(field, listName));
  const numbers = fields.flatMap((field) => {
    const value = countOf(field.value);
    return value === undefined ? [] : [{ ...field, value }];
  });
  const meaning = (wanted: Meaning) => (field: Named) => field.meaning === wanted;

  const size = numbers.find(meaning('size'));
  const left = numbers.filter(meaning('remaining')).find(({ value }) => value > 0);
  const link = nextLinkIn(headers.link);
  const pointers = fields.flatMap((field) => pointerIn(field, envelope) ?? []);
  if (link) pointers.unshift({ path: 'link', inHeader: true, value: link, ...NEXT_LINK });
  return {
    service,
    count: countAmong(numbers, envelope),
    inexact: markIn(envelope, service?.inexactTotal),
    pageCount: numbers.find(meaning('pages')),
    size,
    more: markIn(envelope, service?.more) ?? fields.find((field) => saysMore(field)) ?? left,
    ended: fields.some((field) => saysMore(field) === false),
    namesNoNext: fields.filter(meaning('next')).some(({ value }) => isNothing(value)),
    pointers,
    cutAt: cutAt(envelope, size),
    hint: hintAmong(numbers, envelope.rows),
  };
}

/**
 * Rule 1, for a lone reply of `rows` rows. A flag or a count above the rows always shows that more
 * follows. A cursor or link does unless the reply also says that it is the end, since some services
 * send one with every page. `total` is the job's own: false ignores all counts.
 */
export function signOfMore(signs: Signs, rows: number, total?: number | false): Sign | undefined {
  const { count, pageCount, size, pointers } = signs;
  if (signs.more) return signs.more;
  if (total === undefined) {
    if (count && count.value > rows) return count;
    if (pageCount && pageCount.value > 1) return pageCount;
  }
  if (signs.ended || (typeof total === 'number' && rows >= total)) return undefined;
  const next = pointers.find(({ saysNext }) => saysNext);
  if (!next) return saysEnd(signs, rows) ? undefined : pointers[0];
  // Some "totals" count only their own page, so one outweighs a link only if the page had room left.
  return countsJust(signs, rows) && size !== undefined && size.value > rows ? undefined : next;
}

/** Whether the reply says in some way that it is the last. */
export const saysEnd = (signs: Signs, rows: number): boolean =>
  signs.ended || signs.namesNoNext || signs.pageCount !== undefined || countsJust(signs, rows);

const countsJust = ({ count, inexact }: Signs, rows: number): boolean =>
  count?.isTotal === true && count.value === rows && !inexact;

/** All three rules, for a job that has no paging. Either answer is in words. */
export function judgeLoneReply(
  signs: Signs,
  rows: number,
  total?: number | false,
): { short?: string; hint?: string } {
  const sign = signOfMore(signs, rows, total);
  if (sign) return { short: signInWords(sign) };
  if (rows === total || saysEnd(signs, rows)) return {};
  const short = signs.cutAt ?? capReached(signs, rows);
  return short ? { short } : { hint: signs.hint };
}

/** Rule 2, for a whole query: it ended at its service's cap, and no exact total says that this is all. */
export function capReached(signs: Signs, rows: number): string | undefined {
  const { service } = signs;
  if (!service || rows !== service.cap || countsJust(signs, rows)) return undefined;
  return `that is the most that ${service.name} gives for one query`;
}

/** `'meta.total' is 57`, for a message. Cursors and links may hold secrets, so they aren't quoted. */
export function signInWords(sign: Sign): string {
  const place = sign.inHeader ? `the header ${sign.path}` : `'${sign.path}'`;
  return 'isLink' in sign ? `${place} points to more` : `${place} is ${String(sign.value)}`;
}

const NEXT_LINK = { isLink: true, saysNext: true };

function named(field: EnvelopeField, listName: string[]): Named {
  // `user_count` counts the rows if they are users.
  const isList = (word: string): boolean =>
    listName.includes(word) || listName.includes(`${word}s`);
  const steps = field.steps
    .map((step) =>
      wordsOf(step).map((word) => (isList(word) && !names.isPlain([word]) ? 'rows' : word)),
    )
    .filter((step) => !hasOnly(step, names.FILLER));
  const [name = [], parent = []] = steps.toReversed();
  // One word is about whatever holds it: `followers.total` counts no rows.
  const meaning = name.length === 1 && !names.isPlain(parent) ? undefined : meaningOf(name);
  // A place may have parts, as in `next: { after }`, or a name that only its holder explains.
  const isWord = countOf(field.value) === undefined;
  const outer = steps.slice(0, -1).map(meaningOf);
  if (outer.includes('next') && !hasAny(name, names.SIZE))
    return { ...field, name, meaning: 'next' };
  const isToken =
    name.includes('offset') || (hasAny([...name, ...parent], names.PAGE) && name.includes('token'));
  const isCursor = isWord && (isToken || outer.includes('cursor')) && !hasAny(name, names.BACKWARD);
  return {
    ...field,
    name,
    meaning: meaning ?? (isCursor && (!isToken || names.isPlain(name)) ? 'cursor' : undefined),
  };
}

function isNothing(value: unknown): boolean {
  return isBlank(value) || /^(0|-1|false|null|none|\*)$/i.test(String(value));
}

/** The total that counts the query's rows or, failing that, a count. Of several, the nearest. */
function countAmong(numbers: (Named & Sign<number>)[], { url, headers }: Envelope): Signs['count'] {
  const inRange = rowRangeIn(headers)?.total;
  if (inRange !== undefined)
    return { path: 'content-range', inHeader: true, value: inRange, isTotal: true };
  const nearest = numbers.toSorted((a, b) => a.steps.length - b.steps.length);
  const totals = nearest.filter(({ meaning }) => meaning === 'total');
  const total = totals.find(({ name }) => hasAny(name, names.MATCHED)) ?? totals[0];
  if (total) return { ...total, isTotal: true };
  // As in `?count=100`, it may only repeat the size that was asked for.
  const count = nearest.find(
    ({ meaning, path, value }) =>
      meaning === 'count' && url.searchParams.get(path) !== String(value),
  );
  return count && { ...count, isTotal: false };
}

/** What a flag says. Undefined: the field is none. */
function saysMore({ name, meaning, value }: Named): boolean | undefined {
  // 0 and 1 are flags only where the name asks a question: `next_page: 1` is a number.
  const asks = name.some((word) => /^(has|is|more)$/.test(word));
  const flag = countOf(value) === undefined || asks ? flagOf(value) : undefined;
  if (flag === undefined) return undefined;
  if (meaning === 'last' || (meaning === 'pages' && name.includes('last'))) return !flag;
  // That a reply was not cut short doesn't make it the last page.
  if (meaning === 'more' && !name.includes('more')) return flag || undefined;
  return meaning === 'more' || meaning === 'next' || meaning === 'cursor' ? flag : undefined;
}

function pointerIn(field: Named, envelope: Envelope): Pointer | undefined {
  const { path, inHeader, meaning } = field;
  const value = textOf(field.value);
  if (value === undefined || isNothing(value) || saysMore(field) !== undefined) return undefined;
  const isLink = LINK.test(value);
  const pointer = { path, inHeader, value, isLink, saysNext: meaning === 'next' };
  if (meaning === 'next') return pointer;
  if (isLink) return leadsOn(value, envelope) ? pointer : undefined;
  const isEcho = [...envelope.url.searchParams.values()].includes(value);
  return meaning === 'cursor' && !isEcho ? pointer : undefined;
}

/** Whatever it is called, a link to the same address with the following page or offset leads on. */
function leadsOn(link: string, { url, rows }: Envelope): boolean {
  if (!URL.canParse(link, url.href)) return false;
  const target = new URL(link, url);
  if (target.hostname !== url.hostname || target.pathname !== url.pathname) return false;
  return [...target.searchParams].some(([key, value]) => {
    if (url.searchParams.get(key) === value || asksSize(key) || isNothing(value)) return false;
    const name = wordsOf(key);
    const number = countOf(value);
    if (number === undefined) return meaningOf(name) === 'cursor';
    return number === 2 || (number > 1 && (number === rows || hasAny(name, names.PAGE)));
  });
}

/** The page's size that a URL asks for, and the parameter that does. */
export function sizeInUrl(url: URL): { size?: string; pageSize?: number } {
  const [size, value] =
    [...url.searchParams].find(([key, text]) => asksSize(key) && countOf(text)) ?? [];
  return size ? { size, pageSize: countOf(value) } : {};
}

function cutAt({ url, rows, service }: Envelope, stated?: Sign<number>): string | undefined {
  // Whoever asks for one row wants the first, not a page.
  if (rows <= 1) return undefined;
  const { size, pageSize } = sizeInUrl(url);
  if (pageSize === rows) return `that is just what '${size}' asks for`;
  if (stated?.value === rows) return signInWords(stated);
  return service?.isCutAt?.(rows, pageSize)
    ? `${service.name} stops at ${rows} by default`
    : undefined;
}

/** A larger number that is some kind of total, or stands beside the rows' own number. Or round rows. */
function hintAmong(numbers: (Named & Sign<number>)[], rows: number): string | undefined {
  const inBody = numbers.filter(({ inHeader }) => !inHeader);
  const statesRows = inBody.some(
    ({ value, meaning }) => value === rows && !meaning && rows % 5 === 0,
  );
  const larger = inBody.find(
    ({ name, value }) => value > rows && (statesRows || name.includes('total')),
  );
  if (larger && rows > 0) return signInWords(larger);
  return ROUND.test(String(rows)) ? 'that is a round number' : undefined;
}
