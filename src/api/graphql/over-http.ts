import { hash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { ApolloServer, HeaderMap, type ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { InMemoryLRUCache } from '@apollo/utils.keyvaluecache';
import type { DocumentNode, GraphQLSchema } from 'graphql';
import { isRecord } from '../../support/json';
import { complainer, type Logger } from '../../support/logger';
import { within } from '../../support/timers';
import type { Authenticate, Caller } from '../auth';
import { BriefCache } from '../brief-cache';
import { HttpError, isUnchanged, publicFor, readJson, type Route } from '../http';
import {
  LARGEST_REQUEST_BYTES,
  REMEMBERED_QUERIES,
  type Admission,
  type Admitted,
} from './admission';
import type { Context, Services } from './context';
import { errorFormatter, statusOf } from './errors';
import { schema as fixed } from './schema';

const REMEMBERED_QUERY_CHARACTERS = 200_000;
const WAIT_FOR_SHARED_MS = 500;
const LONGEST_KEPT_ANSWER = 1_000_000;

interface Question {
  method: string;
  search: string;
  body: unknown;
  accept?: string;
}

interface Answer {
  headers: HeaderMap;
  body: string;
  status: number;
  /** Set if anyone may be given the same: until when, short of a change in the store. */
  holdsUntil?: number;
  /** Of its body, once a GET has needed it. */
  digest?: string;
}

const statusFromErrors: ApolloServerPlugin<Context> = {
  requestDidStart: () =>
    Promise.resolve({
      willSendResponse({ errors, request, source, contextValue, response: { http } }) {
        if (errors) contextValue.mayCache?.(0);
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

async function startApollo(schema: GraphQLSchema, logger: Logger): Promise<ApolloServer<Context>> {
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
  return apollo;
}

export async function serveOverHttp(
  services: Services,
  authenticate: Authenticate,
  admission: Admission,
  logger: Logger,
): Promise<{ route: Route; stop: () => Promise<void> }> {
  // A server has one schema. Those of a project hold no resources, and go when their schemas do.
  const first = await startApollo(fixed, logger);
  const servers = new WeakMap([[fixed, Promise.resolve(first)]]);

  const { history } = services;
  const publicAnswers = new BriefCache<string, Answer | Promise<Answer | undefined>>(history);

  async function execute(
    question: Question,
    caller: Caller | undefined,
    { schema, reads }: Admitted,
  ): Promise<Answer> {
    if (!servers.has(schema)) servers.set(schema, startApollo(schema, logger));
    const apollo = await servers.get(schema)!;
    const { accept, ...request } = question;
    const headers = new HeaderMap(accept === undefined ? [] : [['accept', accept]]);
    let holdsUntil: number | undefined;
    const mayCache = (until: number): void => {
      holdsUntil = Math.min(until, holdsUntil ?? Infinity);
    };
    const reply = await apollo.executeHTTPGraphQLRequest({
      httpGraphQLRequest: { ...request, headers },
      context: () => Promise.resolve({ ...services, caller, mayCache, reads }),
    });
    const status = reply.status ?? 200;
    // Only @defer and @stream come in pieces, and the schema has neither.
    const body = reply.body.kind === 'complete' ? reply.body.string : '';
    const isShared = !caller && status === 200;
    return { headers: reply.headers, body, status, holdsUntil: isShared ? holdsUntil : undefined };
  }

  /** A site's visitors all ask the same. */
  async function answerAnonymous(question: Question, admitted: Admitted): Promise<Answer> {
    const answers = publicAnswers.current();
    const key = JSON.stringify(question);
    const known = answers.get(key);
    // Another caller's read may be given up, or wait behind that caller's others.
    const kept = known instanceof Promise ? await within(WAIT_FOR_SHARED_MS, known) : known;
    if (kept?.holdsUntil && history.now() < kept.holdsUntil) return kept;
    const answering = execute(question, undefined, admitted);
    answers.set(
      key,
      answering.catch(() => undefined),
    );
    const answer = await answering;
    if (answer.holdsUntil && answer.body.length <= LONGEST_KEPT_ANSWER) answers.set(key, answer);
    else answers.delete(key);
    return answer;
  }

  const route: Route = {
    path: /^\/graphql\/?$/,
    methods: ['GET', 'POST'],
    async handle({ request, response, search }) {
      const caller = await authenticate(request);
      const method = request.method ?? 'GET';
      const body = method === 'POST' ? await readOperation(request) : undefined;
      const admitted = await admission.admit(body ?? operationIn(search), request, caller);
      if (request.socket.destroyed) return;
      response.once('close', () => admitted.reads.end());

      const question = { method, search, body, accept: request.headers.accept };
      const answer = await (caller
        ? execute(question, caller, admitted)
        : answerAnonymous(question, admitted));
      response.statusCode = answer.status;
      if (method === 'GET' && answer.holdsUntil) {
        response.setHeader(
          'cache-control',
          publicFor(Math.max(1, answer.holdsUntil - history.now())),
        );
        response.appendHeader('vary', 'Authorization, Accept');
        answer.digest ??= hash('sha1', answer.body, 'base64url');
        if (isUnchanged(request, response, answer.digest)) return;
      }
      answer.headers.forEach((value, name) => response.setHeader(name, value));
      response.end(answer.body);
    },
  };
  return { route, stop: () => first.stop() };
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
