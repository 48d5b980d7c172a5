import type { IncomingMessage } from 'node:http';
import { GraphQLError, parse, type DocumentNode } from 'graphql';
import { isRecord } from '../../support/json';
import { hasRole, type Caller } from '../auth';
import type { RateLimits } from '../rate-limits';
import { tooComplex } from './errors';
import { QuerySize } from './query-size';
import { schema } from './schema';

export const LARGEST_REQUEST_BYTES = 100 * 1024;
const MOST_TOKENS = 2000;
const DEEPEST_VARIABLE = 32;
const HIGHEST_COST = { viewer: 1_000_000, anonymous: 5000 };
const COST_OF_ONE_REQUEST = 100;
export const REMEMBERED_QUERIES = 200;

const parsed = new Map<string, DocumentNode>();

/** Undefined if it isn't GraphQL, which the server then says in its own words. */
function documentOf(query: string): DocumentNode | undefined {
  // The parser keeps each comment as a token, but doesn't count it.
  if (query.split('#', MOST_TOKENS + 2).length > MOST_TOKENS + 1) {
    throw tooComplex(`The query has more than ${MOST_TOKENS} comments. Leave them out.`);
  }
  try {
    const document =
      parsed.get(query) ?? parse(query, { maxTokens: MOST_TOKENS, noLocation: true });
    if (parsed.size >= REMEMBERED_QUERIES) parsed.clear();
    parsed.set(query, document);
    return document;
  } catch (error) {
    if (error instanceof GraphQLError && !error.message.includes('Parsing aborted'))
      return undefined;
    throw tooComplex(`The query is longer than ${MOST_TOKENS} tokens. Split it, or use variables.`);
  }
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

/** Throws if an operation is past a limit of size or rate. Anything else wrong with it passes. */
export function admit(
  operation: { query?: unknown; variables?: unknown },
  request: IncomingMessage,
  caller: Caller | undefined,
  rates: RateLimits,
): void {
  const { query, variables } = operation;
  const anonymous = !hasRole(caller, 'viewer');
  if (anonymous) rates.anonymous(request);
  if (isDeeperThan(DEEPEST_VARIABLE + 1, operation)) {
    throw tooComplex(`The variables or extensions are nested more than ${DEEPEST_VARIABLE} deep.`);
  }
  const document = typeof query === 'string' && documentOf(query);
  if (!document) return;
  const cost = new QuerySize(schema, isRecord(variables) ? variables : {}, anonymous).costOf(
    document,
  );
  const highest = anonymous ? HIGHEST_COST.anonymous : HIGHEST_COST.viewer;
  if (cost > highest) {
    const [asked, limit] = [cost, highest].map((count) => count.toLocaleString('en-US'));
    throw tooComplex(
      `The query asks for about ${asked} values, and the limit is ${limit}. Ask for smaller pages.`,
    );
  }
  if (anonymous) rates.anonymous(request, Math.floor(cost / COST_OF_ONE_REQUEST));
}
