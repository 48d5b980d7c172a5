// Services spell one idea in many ways: `has_more`, `hasMore`, `more_items_in_collection`. So a
// field's name is taken apart into words, and the words say what it is about.

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** Words for all the rows that a query found. */
export const TOTAL = words(`total tot hits hit found matches match matched matching filtered filter
  available overall all full complete gesamt 전체 총`);
/** Those of them that count after the query's conditions, where another total may count before. */
export const MATCHED = words('matches match matched matching filtered filter');
/** Words for a number of things, which is as often that of the page as that of all pages. */
export const COUNT = words('count cnt num nb number anzahl 건수');
/** The words that count rows with no other beside them. A lone `number` or `match` is likelier an id. */
export const COUNT_ALONE =
  words(`total count cnt hits found matches matched available results records
  items entries gesamt anzahl 건수`);
export const ROWS = words(`results result records record rows row items item entries entry elements
  docs documents objects features resources data list collection set search`);
export const PAGE = words('page pages paging pagination pager pageable');
export const SIZE = words('limit per size max take top');
export const REMAINING = words('remaining left');
/** Words of a flag that is true while rows are left. */
export const MORE = words('more next continue continues additional further');
export const CUT_SHORT = words('truncated exceeded partial incomplete limited capped overflow');
/** Words of a flag that is true when none are. */
export const ENDED = words('last done end final finished complete exhausted eof');
/** Words for a place to go on from. */
export const CURSOR = words(`cursor cursors continuation continue after marker bookmark scroll
  resumption resume evaluated skiptoken`);
export const PLACE = words(`token link links url uri href path offset start skip from id key batch
  chunk position index mark since`);
export const BACKWARD = words('prev previous before back first self current canonical');
/** Words that say nothing of their own. */
export const FILLER = words(`x is has have of in the no n meta metadata info response odata hydra
  opensearch os estimated approximate exact value text attr`);

/** A field with one of these in its path is about something other than the rows. */
export const UNRELATED = words(`rate ratelimit quota credit credits usage calls requests request
  retry cache time took ms millis seconds duration elapsed timestamp date update updated refresh
  sync delta poll run expires bytes amount price cost sum tax balance score version status code year
  error errors warning warnings failed shards facet facets aggregations aggs followers views likes
  columns fields csrf access session`);

const STEMS =
  'total|pages|page|next|count|has|more|num|per|last|results|records|rows|items|hits|token|size|cursor|link|url|max|전체|총|건수';
const RUN_TOGETHER = new RegExp(`^(?:${STEMS}){2,4}$`);
const STEM = new RegExp(STEMS, 'g');

/** `X-WP-TotalPages` and `wp_totalpages` both give `wp`, `total`, `pages`. */
export function wordsOf(name: string): string[] {
  return name
    .slice(0, 200)
    .replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1$3 $2$4')
    .toLowerCase()
    .split(/\P{L}+/u)
    .flatMap((word) => (RUN_TOGETHER.test(word) ? word.match(STEM)! : word || []));
}

export function hasAny(name: readonly string[], ...kinds: ReadonlySet<string>[]): boolean {
  return name.some((word) => kinds.some((kind) => kind.has(word)));
}

export function hasOnly(name: readonly string[], ...kinds: ReadonlySet<string>[]): boolean {
  return name.every((word) => kinds.some((kind) => kind.has(word)));
}
