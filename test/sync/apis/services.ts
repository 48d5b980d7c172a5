// Small stand-ins for widely used APIs, each in the shape that its service's replies have.
import type { ServerResponse } from 'node:http';
import type { MockRequest } from '../../support/http-server';

export interface Service {
  /** Where its rows are. */
  items?: string;
  /** What its URL ends with. */
  path?: string;
  /** Its last page looks like any other, so a reply that is whole can't be told from a part. */
  neverEnds?: boolean;
  /** The reply to a request, when the service holds `count` rows. */
  reply(count: number, request: MockRequest, response: ServerResponse): unknown;
}

export const PAGE = 10;

/** The page that starts at an offset, with what a service might say about it. */
function cut(count: number, from: unknown = 0, size = PAGE) {
  const start = Number(from);
  const end = Math.min(start + size, count);
  const rows = Array.from({ length: Math.max(end - start, 0) }, (_, at) => ({
    id: start + at + 1,
  }));
  const more = end < count;
  const token = more ? `tok${end}x9fQ2mZr7` : undefined;
  return { rows: start < 0 ? [] : rows, start, end, more, token, pages: Math.ceil(count / size) };
}
const numbered = (count: number, page: unknown, first = 1) =>
  cut(count, Math.max(Number(page ?? first) - first, 0) * PAGE);
const after = (count: number, token?: string) => cut(count, /\d+/.exec(token ?? '0')![0]);
const link = ({ url }: MockRequest, query: string) => `${url.origin}${url.pathname}?${query}`;
const elements = (name: string, rows: { id: number }[]) =>
  rows.map(({ id }) => `<${name}><id>${id}</id></${name}>`).join('');

export const SERVICES: Record<string, Service> = {
  Airtable: {
    items: 'records',
    reply(count, { query }) {
      const { rows, token } = after(count, query.offset);
      return { records: rows, offset: token };
    },
  },
  Algolia: {
    items: 'hits',
    reply(count, { query: { page = 0 } }) {
      const { rows, pages } = numbered(count, page, 0);
      const about = { hitsPerPage: PAGE, processingTimeMS: 41, exhaustiveNbHits: true };
      return { hits: rows, nbHits: count, page: +page, nbPages: pages, ...about };
    },
  },
  'Amazon S3': {
    items: 'Contents',
    reply(count, { query }) {
      const { rows, token, more } = after(count, query['continuation-token']);
      const next = more ? `<NextContinuationToken>${token}</NextContinuationToken>` : '';
      return `<ListBucketResult><KeyCount>${rows.length}</KeyCount><MaxKeys>${PAGE}</MaxKeys><IsTruncated>${more}</IsTruncated>${next}${elements('Contents', rows)}</ListBucketResult>`;
    },
  },
  ArcGIS: {
    items: 'features',
    reply(count, { query }) {
      const { rows, more } = cut(count, query.resultOffset);
      return {
        objectIdFieldName: 'id',
        spatialReference: { wkid: 4326 },
        fields: Array.from({ length: 12 }, (_, at) => ({ name: `field${at}`, length: 50 })),
        features: rows.map((attributes) => ({ attributes, geometry: { x: 1, y: 2 } })),
        exceededTransferLimit: more || undefined,
      };
    },
  },
  Atom: {
    items: 'entry',
    reply(count, request) {
      const { rows, more, end } = cut(count, request.query.from);
      const next = more ? `<link rel="next" href="${link(request, `from=${end}`)}"/>` : '';
      return `<feed><link rel="self" href="${request.url.origin}"/>${next}${elements('entry', rows)}</feed>`;
    },
  },
  'Azure Cosmos DB': {
    items: 'Documents',
    reply(count, { query }, response) {
      // The real service takes its cursor back in a header.
      const { rows, token } = after(count, query.continuation);
      if (token) response.setHeader('x-ms-continuation', token);
      response.setHeader('x-ms-request-charge', 35);
      return { Documents: rows, _count: rows.length };
    },
  },
  CKAN: {
    items: 'result.records',
    reply(count, { query, url }) {
      const { rows, start } = cut(count, query.offset);
      const _links = { start: url.pathname, next: `${url.pathname}?offset=${start + PAGE}` };
      const fields = [{ id: 'id', type: 'int' }];
      return {
        success: true,
        result: { fields, records: rows, _links, limit: PAGE, total: count },
      };
    },
  },
  'Django REST framework': {
    items: 'results',
    reply(count, request) {
      const { rows, more, end } = numbered(count, request.query.page);
      const next = more ? link(request, `page=${end / PAGE + 1}`) : null;
      return { count, next, previous: null, results: rows };
    },
  },
  Elasticsearch: {
    items: 'hits.hits',
    reply: (count, { query }) => ({
      took: 63,
      timed_out: false,
      _shards: { total: 15, successful: 15, failed: 0 },
      hits: { total: { value: count, relation: 'eq' }, hits: cut(count, query.from).rows },
    }),
  },
  Facebook: {
    items: 'data',
    neverEnds: true,
    reply(count, request) {
      const { rows, end, more } = after(count, request.query.after);
      if (rows.length === 0) return { data: [] };
      const cursors = { before: 'tok0', after: `tok${end}` };
      const next = more ? link(request, `after=${cursors.after}`) : undefined;
      return { data: rows, paging: { cursors, next } };
    },
  },
  GitHub: {
    reply(count, request, response) {
      const { rows, more, end } = numbered(count, request.query.page);
      if (more)
        response.setHeader('link', `<${link(request, `page=${end / PAGE + 1}`)}>; rel="next"`);
      response.setHeader('x-ratelimit-remaining', 4999).setHeader('x-ratelimit-limit', 5000);
      return rows;
    },
  },
  'Google Calendar': {
    items: 'items',
    reply(count, { query }) {
      const { rows, token } = after(count, query.pageToken);
      const nextSyncToken = token ? undefined : 'CPDAlvWDx70CEPDA';
      return { kind: 'calendar#events', nextPageToken: token, nextSyncToken, items: rows };
    },
  },
  HubSpot: {
    items: 'results',
    reply(count, { query }) {
      const { rows, more, end } = cut(count, query.after);
      return { results: rows, paging: more ? { next: { after: String(end) } } : undefined };
    },
  },
  Jira: {
    items: 'issues',
    reply(count, { query }) {
      const { rows, start } = cut(count, query.startAt);
      return { startAt: start, maxResults: PAGE, total: count, issues: rows };
    },
  },
  Kakao: {
    items: 'documents',
    reply(count, { query: { page = 1 } }) {
      const { rows, more } = numbered(count, Math.min(+page, Math.ceil(count / PAGE)));
      return {
        meta: { total_count: count, pageable_count: count, is_end: !more },
        documents: rows,
      };
    },
  },
  Kubernetes: {
    items: 'items',
    reply(count, { query }) {
      const { rows, token = '', end } = after(count, query.continue);
      const metadata = {
        resourceVersion: '10245',
        continue: token,
        remainingItemCount: count - end,
      };
      return { metadata, items: rows };
    },
  },
  MediaWiki: {
    items: 'query.allpages',
    reply(count, { query }) {
      const { rows, token } = after(count, query.apcontinue);
      const next = token && { apcontinue: token, continue: '-||' };
      return { batchcomplete: '', continue: next, query: { allpages: rows } };
    },
  },
  NEIS: {
    items: 'schoolInfo.1.row',
    reply(count, { query }) {
      const { rows } = numbered(count, query.pIndex);
      if (rows.length === 0) return { RESULT: { CODE: 'INFO-200', MESSAGE: '데이터가 없습니다.' } };
      const head = [{ list_total_count: count }, { RESULT: { CODE: 'INFO-000', MESSAGE: '정상' } }];
      return { schoolInfo: [{ head }, { row: rows }] };
    },
  },
  Notion: {
    items: 'results',
    reply(count, { query }) {
      const { rows, token = null, more } = after(count, query.start_cursor);
      return { object: 'list', results: rows, next_cursor: token, has_more: more };
    },
  },
  'OAI-PMH': {
    items: 'record',
    reply(count, { query }) {
      const { rows, token = '', start } = after(count, query.resumptionToken);
      return `<OAI-PMH><ListRecords>${elements('record', rows)}<resumptionToken completeListSize="${count}" cursor="${start}">${token}</resumptionToken></ListRecords></OAI-PMH>`;
    },
  },
  'OData 4.01': {
    items: 'value',
    path: '/Customers(1)/Orders',
    reply(count, { query, url }, response) {
      if (!url.pathname.endsWith('4.01/Customers(1)/Orders')) return response.writeHead(404).end();
      const { rows, more, end } = cut(count, query.$skiptoken);
      const next = more ? `Customers(1)/Orders?$skiptoken=${end}` : undefined;
      return { '@context': '../$metadata#Orders', value: rows, '@nextLink': next };
    },
  },
  'OGC API Features': {
    items: 'features',
    reply(count, request) {
      const { rows, more, end } = cut(count, request.query.startindex);
      const next = more ? [{ rel: 'next', href: link(request, `startindex=${end}`) }] : [];
      const links = [{ rel: 'self', href: request.url.href }, ...next];
      return { features: rows, numberReturned: rows.length, links };
    },
  },
  OpenDataSoft: {
    items: 'results',
    path: '/api/explore/v2.1/catalog/datasets/trees/records',
    reply: (count, { query }) => ({ total_count: count, results: cut(count, query.offset).rows }),
  },
  Pipedrive: {
    items: 'data',
    reply(count, { query }) {
      const { rows, start, end, more } = cut(count, query.start);
      const next = { more_items_in_collection: more, next_start: more ? end : undefined };
      return {
        success: true,
        data: rows,
        additional_data: { pagination: { start, limit: PAGE, ...next } },
      };
    },
  },
  PostgREST: {
    reply(count, { query, headers }, response) {
      if (Object.keys(query).some((name) => !/^(offset|limit|order)$/.test(name)))
        return response.writeHead(400).end();
      const { rows, start, end } = cut(count, query.offset);
      const counts = headers.prefer === 'count=exact';
      const range = rows.length > 0 ? `${start}-${end - 1}` : '*';
      response.statusCode = counts && rows.length < count ? 206 : 200;
      response.setHeader('content-range', `${range}/${counts ? count : '*'}`);
      return rows;
    },
  },
  Salesforce: {
    items: 'records',
    reply(count, { url }) {
      const { rows, more, end } = cut(count, /-(\d+)$/.exec(url.pathname)?.[1]);
      const nextRecordsUrl = more ? `/Salesforce/query/01g-${end}` : undefined;
      return { totalSize: count, done: !more, nextRecordsUrl, records: rows };
    },
  },
  Slack: {
    items: 'members',
    reply(count, { query }) {
      const { rows, token = '' } = after(count, query.cursor);
      return {
        ok: true,
        members: rows,
        cache_ts: 1498777272,
        response_metadata: { next_cursor: token },
      };
    },
  },
  Socrata: {
    reply(count, { query }, response) {
      response.setHeader('x-soda2-fields', '["id"]');
      return cut(count, query.$offset).rows;
    },
  },
  Solr: {
    items: 'response.docs',
    reply(count, { query }) {
      const { rows, start } = cut(count, query.start);
      return {
        responseHeader: { status: 0, QTime: 25 },
        response: { numFound: count, start, docs: rows },
      };
    },
  },
  'Spring Data': {
    items: 'content',
    reply(count, { query: { page = 0 } }) {
      const { rows, more, pages } = numbered(count, page, 0);
      const about = { last: !more, first: +page === 0, size: PAGE, number: +page };
      return {
        content: rows,
        totalElements: count,
        totalPages: pages,
        numberOfElements: rows.length,
        ...about,
      };
    },
  },
  'Stack Exchange': {
    items: 'items',
    reply(count, { query }) {
      const { rows, more } = numbered(count, query.page);
      return { items: rows, has_more: more, quota_max: 300, quota_remaining: 285 };
    },
  },
  Stripe: {
    items: 'data',
    reply(count, { query, url }) {
      const { rows, more } = cut(count, query.starting_after);
      return { object: 'list', url: url.pathname, has_more: more, data: rows };
    },
  },
  Twilio: {
    items: 'messages',
    reply(count, { query, url }) {
      const { rows, more, start, end } = numbered(count, query.Page, 0);
      const at = (page: number) => `${url.pathname}?PageSize=${PAGE}&Page=${page}`;
      const links = { first_page_uri: at(0), next_page_uri: more ? at(end / PAGE) : null };
      return { messages: rows, page: start / PAGE, page_size: PAGE, start, end: end - 1, ...links };
    },
  },
  WordPress: {
    reply(count, { query }, response) {
      const { rows, pages } = numbered(count, query.page);
      if (query.page === '0' || rows.length === 0) return response.writeHead(400).end();
      response.setHeader('x-wp-total', count).setHeader('x-wp-totalpages', pages);
      return rows;
    },
  },
  'World Bank': {
    items: '1',
    reply(count, { query: { page = 1 } }) {
      const { rows, pages } = numbered(count, page);
      return [{ page: +page, pages, per_page: String(PAGE), total: count }, rows];
    },
  },
  Zendesk: {
    items: 'tickets',
    reply(count, request) {
      const { rows, more, end } = after(count, request.query['page[after]']);
      const meta = { has_more: more, after_cursor: `tok${end}`, before_cursor: 'tok0' };
      return { tickets: rows, meta, links: { next: link(request, `page[after]=tok${end}`) } };
    },
  },
  'a service in another language': {
    items: 'treffer',
    reply: (count, { query: { seite = 1 } }) => ({
      seite: +seite,
      proSeite: PAGE,
      insgesamt: count,
      treffer: numbered(count, seite).rows,
    }),
  },
  'a bare list': { reply: (count, { query }) => cut(count, query.skip).rows },
};

/** They give no sure sign of further pages at this size. Only asking shows them. */
export const SILENT = ['PostgREST', 'Socrata', 'a bare list', 'a service in another language'];
