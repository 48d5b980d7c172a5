// What is known of particular services, beyond the general rules in sync/sources/http/signs.ts.
// To add one, give it an entry with the page that states its facts, and a stand-in in
// test/sync/apis/services.ts.
import { MINUTE, SECOND } from '../job/duration';
import type { Paging } from '../job/sources/http';

/**
 * Fields of a reply, each with the values that count. One of them is enough. A field is a header, or
 * the end of a dotted path beside the rows.
 */
export type Marks = Readonly<Record<string, RegExp>>;

export interface KnownService {
  name: string;
  /** Where its facts are stated. */
  sources: readonly string[];
  /** How to recognize it: by its replies, or else by the path of its URLs. */
  marks?: Marks;
  path?: RegExp;

  /** Its total is only a floor or an estimate, so the reading goes on until the rows end. */
  inexactTotal?: Marks;
  /** More rows follow. */
  more?: Marks;
  /** Whether a lone reply of so many rows was cut at the service's own limit. */
  isCutAt?: (rows: number, sizeAsked: number | undefined) => boolean;
  /** One query gives no more rows than this, however its pages are numbered. */
  cap?: number;
  /** It says that it stopped at such a cap. */
  capped?: Marks;
  /** How to get past the cap. */
  advice?: string;

  /** The reply lacks rows that it should have, whatever its status. */
  failed?: Marks;
  /** The caller's quota is used up. */
  usedUp?: Marks;
  /** There are no rows, which is no failure. */
  noRows?: Marks;
  /** The words of a refusal that means "too fast", and the first wait if it names none. */
  tooFast?: { words: RegExp; firstWait: number };
  /** The wait that a throttled reply asks for, from the numbers in it. */
  waitIn?: (numberAt: (path: string) => number) => number;

  /** For `add`: how it is paged, if its replies don't show that. */
  paging?: Extract<Paging, { offset: string } | { page: string }>;
  /** For `add`: it keeps no order between pages unless this parameter names one. Default: the rows' id. */
  order?: { param: string; by?: string };
  /** For `add`: the headers that make it state its total. */
  countHeaders?: Record<string, string>;
}

const ANY = /^/;
const YES = /^true$/;

export const KNOWN_SERVICES: readonly KnownService[] = [
  {
    name: 'ArcGIS',
    sources: [
      'https://developers.arcgis.com/rest/services-reference/enterprise/query-feature-service-layer/',
    ],
    marks: { exceededTransferLimit: ANY, objectIdFieldName: ANY },
    more: { exceededTransferLimit: YES },
    paging: { offset: 'resultOffset', size: 'resultRecordCount', pageSize: 2000 },
  },
  {
    name: 'CKAN',
    sources: ['https://docs.ckan.org/en/latest/maintaining/datastore.html'],
    marks: { total_was_estimated: ANY },
    inexactTotal: { total_was_estimated: YES },
  },
  {
    name: 'Elasticsearch',
    sources: [
      'https://www.elastic.co/docs/api/doc/elasticsearch/operation/operation-search',
      'https://www.elastic.co/docs/reference/elasticsearch/rest-apis/paginate-search-results',
    ],
    marks: { '_shards.total': ANY, 'hits.total.relation': ANY },
    inexactTotal: { 'hits.total.relation': /^gte$/ },
    cap: 10_000,
    advice: 'Page by search_after, as in docs/paging.md.',
    failed: { '_shards.failed': /^[1-9]/, timed_out: YES },
  },
  {
    name: 'GitHub',
    sources: [
      'https://docs.github.com/en/rest/using-the-rest-api/rate-limits-for-the-rest-api',
      'https://docs.github.com/en/rest/search/search',
    ],
    marks: { incomplete_results: ANY },
    cap: 1000,
    advice: 'Split the search with `each`, as by dates.',
    failed: { incomplete_results: YES },
    tooFast: { words: /secondary rate limit/i, firstWait: MINUTE },
  },
  {
    name: 'NEIS',
    sources: ['https://open.neis.go.kr/portal/guide/apiGuidePage.do'],
    marks: { list_total_count: ANY, 'RESULT.CODE': /^(INFO|ERROR)-\d{3}$/ },
    failed: { 'RESULT.CODE': /^(ERROR-|INFO-[13])/ },
    usedUp: { 'RESULT.CODE': /^ERROR-337$/ },
    noRows: { 'RESULT.CODE': /^INFO-200$/ },
    paging: { page: 'pIndex', size: 'pSize', pageSize: 1000 },
  },
  {
    name: 'Notion',
    sources: ['https://developers.notion.com/guides/data-apis/query-large-data-sources'],
    marks: { 'request_status.type': ANY },
    capped: { 'request_status.type': /^incomplete$/ },
    advice: 'One query gives 10,000 at most: split it with `each`, by a filter on created_time.',
  },
  {
    name: 'OpenDataSoft',
    sources: ['https://help.opendatasoft.com/apis/ods-explore-v2/'],
    path: /\/api\/((explore\/)?v2[\d.]*\/catalog\/datasets\/[^/]+\/records|records\/1\.0\/search)\/?$/,
    cap: 10_000,
    advice: "Read the dataset's /exports/csv, which has all rows, in place of /records.",
  },
  {
    name: 'Overpass',
    sources: ['https://wiki.openstreetmap.org/wiki/Overpass_API/Overpass_QL#timeout:'],
    marks: { generator: /^Overpass API/ },
    failed: { remark: /^runtime error/ },
  },
  {
    name: 'PostgREST',
    sources: ['https://docs.postgrest.org/en/stable/references/configuration.html#db-max-rows'],
    marks: { 'content-range': /^(\d+-\d+|\*)\// },
    // Each server's owner sets the limit, which no reply states.
    isCutAt: (rows) => rows % 100 === 0,
    paging: { offset: 'offset', size: 'limit', pageSize: 1000 },
    order: { param: 'order' },
    countHeaders: { Prefer: 'count=exact' },
  },
  {
    name: 'Shopify',
    sources: ['https://shopify.dev/docs/apps/build/apis/graphql-admin/rate-limits'],
    waitIn(numberAt) {
      const bucket = (name: string): number => numberAt(`extensions.cost.throttleStatus.${name}`);
      const lacking = numberAt('extensions.cost.requestedQueryCost') - bucket('currentlyAvailable');
      return (lacking / bucket('restoreRate')) * SECOND;
    },
  },
  {
    name: 'Socrata',
    sources: ['https://dev.socrata.com/docs/paging.html'],
    marks: { 'x-soda2-fields': ANY },
    isCutAt: (rows, sizeAsked) => rows === 1000 && sizeAsked === undefined,
    paging: { offset: '$offset', size: '$limit', pageSize: 10_000 },
    order: { param: '$order', by: ':id' },
  },
  {
    name: 'Solr',
    sources: ['https://solr.apache.org/guide/solr/latest/query-guide/common-query-parameters.html'],
    marks: { 'responseHeader.QTime': ANY },
    inexactTotal: { numFoundExact: /^false$/ },
    failed: { 'responseHeader.partialResults': ANY },
  },
];
