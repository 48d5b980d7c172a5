// Services spell one idea in many ways: `has_more`, `hasMore`, `more_items_in_collection`. So a name
// is taken apart into words. It is about pages only if all of them are in this vocabulary: `total_count`
// is, and `total_population` is not.

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** Totals that count after the query's conditions, where another may count before. */
export const MATCHED = words('matches match matched matching filtered');
const TOTAL = new Set([...MATCHED, ...words('total tot hits found available overall 전체 총')]);
const COUNT = words('count cnt num nb number 건수');
const ROWS = words(`results result records record rows row items item entries entry elements docs
  documents objects features resources data list collection set search`);
export const PAGE = words('page pages paging pagination pager pageable');
export const SIZE = words('limit per size max take top');
const MORE = words('more continues truncated partial incomplete');
const LAST = words('last done end final finished complete');
const CURSOR = words(`cursor cursors continuation continue after marker bookmark scroll resumption
  evaluated skiptoken iterator`);
export const PLACE = words(`token link links url uri href path offset start skip from id key batch
  position index mark since`);
export const BACKWARD = words('prev previous before first self current');
/** Words that say nothing of their own. */
export const FILLER = words(`is has of in no meta metadata info response header body summary odata
  hydra opensearch os estimated value text attr stream reached`);
const KNOWN = [TOTAL, COUNT, ROWS, PAGE, SIZE, MORE, LAST, CURSOR, PLACE, FILLER];
const OTHERS = words('next remaining');

/**
 * - `next`: the next page, or whether there is one. `cursor`: a place to go on from.
 * - `more`: true while rows are left. `last`: true when none are. `remaining`: how many are.
 * - `total`: the rows in all pages. `count`: those, or only this page's.
 * - `pages`: the number of pages. `size`: the most rows in one.
 */
export type Meaning =
  'next' | 'cursor' | 'more' | 'last' | 'remaining' | 'total' | 'count' | 'pages' | 'size';

export function meaningOf(name: readonly string[]): Meaning | undefined {
  if (hasAny(name, BACKWARD)) return undefined;
  const says = (word: string): boolean => name.includes(word);
  // `next_page_start_time` is about pages, whatever else it names.
  if (says('next')) return hasAny(name, PAGE, CURSOR) || isPlain(name) ? 'next' : undefined;
  if (!isPlain(name)) return undefined;
  if (hasAny(name, MORE)) return 'more';
  if (says('remaining')) return 'remaining';
  if (hasAny(name, CURSOR)) return says('start') ? undefined : 'cursor';
  if (says('page') && hasAny(name, SIZE)) return 'size';
  if (says('pages') || (says('page') && (says('count') || says('total') || says('last'))))
    return 'pages';
  if (hasAny(name, LAST)) return 'last';
  if (hasAny(name, PLACE) || says('page')) return undefined;
  // A lone `match` or `number` is likelier an id, and a lone `size` the rows on this page.
  if (name.length === 1 && /^(match|number|num|size)$/.test(name[0]!)) return undefined;
  if (hasAny(name, TOTAL)) return 'total';
  if (hasAny(name, COUNT)) return 'count';
  return hasAny(name, SIZE) ? 'size' : undefined;
}

export const isPlain = (name: readonly string[]): boolean => hasOnly(name, ...KNOWN, OTHERS);

/** Whether a parameter of this name would say how many rows to give. */
export function asksSize(parameter: string): boolean {
  const name = wordsOf(parameter);
  return meaningOf(name) === 'size' || /^(size|rows|count|num of rows)$/.test(name.join(' '));
}

const STEMS =
  'total|pages|page|next|count|has|more|num|per|last|results|records|rows|items|hits|token|size|cursor|link|url|max|전체|총|건수';
const RUN_TOGETHER = new RegExp(`^(?:${STEMS}){2,4}$`);
const STEM = new RegExp(STEMS, 'g');

/** `X-TotalPages` and `totalpages` both give `total`, `pages`. A lone letter is no word. */
export function wordsOf(name: string): string[] {
  return name
    .slice(0, 200)
    .replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1$3 $2$4')
    .toLowerCase()
    .split(/\P{L}+/u)
    .flatMap((word) => (RUN_TOGETHER.test(word) ? word.match(STEM)! : word))
    .filter((word) => !/^[a-z]?$/.test(word));
}

export function hasAny(name: readonly string[], ...kinds: ReadonlySet<string>[]): boolean {
  return name.some((word) => kinds.some((kind) => kind.has(word)));
}

export function hasOnly(name: readonly string[], ...kinds: ReadonlySet<string>[]): boolean {
  return name.every((word) => kinds.some((kind) => kind.has(word)));
}
