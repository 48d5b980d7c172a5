import type { IncomingMessage } from 'node:http';
import {
  ApolloServer,
  HeaderMap,
  type ApolloServerPlugin,
  type HTTPGraphQLResponse,
} from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { InMemoryLRUCache } from '@apollo/utils.keyvaluecache';
import type { DocumentNode } from 'graphql';
import { isRecord } from '../../support/json';
import { complainer, type Logger } from '../../support/logger';
import type { Authenticate, Caller } from '../auth';
import { BriefCache } from '../brief-cache';
import { HttpError, publicFor, readJson, type Route } from '../http';
import type { RateLimits } from '../rate-limits';
import { admit, LARGEST_REQUEST_BYTES, REMEMBERED_QUERIES } from './admission';
import type { Context, Services } from './context';
import { errorFormatter, statusOf } from './errors';
import { PageBudget } from './page-budget';
import { schema } from './schema';

const REMEMBERED_QUERY_CHARACTERS = 200_000;

interface Question {
  method: string;
  search: string;
  body: unknown;
  accept?: string;
}

interface Answer {
  reply: HTTPGraphQLResponse;
  status: number;
  /** Set if anyone may be given the same: until when, short of a change in the store. */
  holdsUntil?: number;
}

const statusFromErrors: ApolloServerPlugin<Context> = {
  requestDidStart: () =>
    Promise.resolve({
      willSendResponse({ errors, request, source, response: { http } }) {
        // GraphQL over HTTP: only its own media type may tell of a bad query by the status.
        const accept = request.http?.headers.get('accept') ?? '';
        const badQuery = source !== undefined && http.status === 400;
        if (badQuery && !accept.includes('application/graphql-response+json')) http.status = 200;
        // A field that the caller may not have makes the whole reply a 401 or 403.
        const status = errors?.map(statusOf).find((candidate) => candidate !== undefined);
        if (status) http.status = status;
        if (status === 401) http.headers.set('www-authenticate', 'Bearer');
        return Promise.resolve();
      },
    }),
};

export async function serveOverHttp(
  services: Services,
  authenticate: Authenticate,
  rates: RateLimits,
  logger: Logger,
): Promise<{ route: Route; stop: () => Promise<void> }> {
  const apollo = new ApolloServer<Context>({
    schema,
    logger,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    // Apollo's own measure leaves out a query's text and comments, which are kept with it.
    documentStore: new InMemoryLRUCache<DocumentNode>({
      max: REMEMBERED_QUERIES,
      maxSize: REMEMBERED_QUERY_CHARACTERS,
      sizeCalculation: ({ loc }) => loc?.source.body.length ?? 1,
    }),
    // No query changes anything, and a mutation needs a POST of JSON, which no form can send.
    csrfPrevention: false,
    formatError: errorFormatter(complainer(logger, 'A query failed')),
    plugins: [
      statusFromErrors,
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();

  const { history } = services;
  const publicAnswers = new BriefCache<string, Answer>(history);

  async function execute(question: Question, caller: Caller | undefined): Promise<Answer> {
    const { accept, ...request } = question;
    const headers = new HeaderMap(accept === undefined ? [] : [['accept', accept]]);
    let holdsUntil: number | undefined;
    const mayCache = (until: number): void => {
      holdsUntil = Math.min(until, holdsUntil ?? Infinity);
    };
    const reply = await apollo.executeHTTPGraphQLRequest({
      httpGraphQLRequest: { ...request, headers },
      context: () => Promise.resolve({ ...services, caller, mayCache, pages: new PageBudget() }),
    });
    const status = reply.status ?? 200;
    return { reply, status, holdsUntil: !caller && status === 200 ? holdsUntil : undefined };
  }

  /** A site's visitors all ask the same. */
  async function answerAnonymous(question: Question): Promise<Answer> {
    const answers = publicAnswers.current();
    const key = JSON.stringify(question);
    const kept = answers.get(key);
    if (kept?.holdsUntil && history.now() < kept.holdsUntil) return kept;
    const answer = await execute(question, undefined);
    if (answer.holdsUntil) answers.set(key, answer);
    return answer;
  }

  const route: Route = {
    path: /^\/graphql\/?$/,
    methods: ['GET', 'POST'],
    async handle({ request, response, search }) {
      const caller = await authenticate(request);
      const method = request.method ?? 'GET';
      const body = method === 'POST' ? await readOperation(request) : undefined;
      admit(body ?? operationIn(search), request, caller, rates);

      const question = { method, search, body, accept: request.headers.accept };
      const { reply, status, holdsUntil } = await (caller
        ? execute(question, caller)
        : answerAnonymous(question));
      response.statusCode = status;
      if (method === 'GET' && holdsUntil) {
        response.setHeader('cache-control', publicFor(Math.max(1, holdsUntil - history.now())));
        response.appendHeader('vary', 'Authorization, Accept');
      }
      reply.headers.forEach((value, name) => response.setHeader(name, value));
      // Only @defer and @stream come in pieces, and the schema has neither.
      response.end(reply.body.kind === 'complete' ? reply.body.string : undefined);
    },
  };
  return { route, stop: () => apollo.stop() };
}

async function readOperation(request: IncomingMessage): Promise<Record<string, unknown>> {
  if (!/^application\/json\b/i.test(request.headers['content-type'] ?? '')) {
    throw new HttpError(415, 'BAD_REQUEST', 'Send the header `Content-Type: application/json`.');
  }
  const body = await readJson(request, LARGEST_REQUEST_BYTES);
  if (isRecord(body)) return body;
  throw new HttpError(400, 'BAD_REQUEST', 'Send one JSON object, such as { "query": "…" }.');
}

function operationIn(search: string): Record<string, unknown> {
  const parameters = new URLSearchParams(search);
  try {
    return {
      query: parameters.get('query'),
      variables: JSON.parse(parameters.get('variables') || '{}'),
    };
  } catch {
    throw new HttpError(400, 'BAD_REQUEST', 'The variables parameter is not JSON.');
  }
}
