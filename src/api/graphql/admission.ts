import type { IncomingMessage } from 'node:http';
import { GraphQLError, parse, type DocumentNode, type GraphQLSchema } from 'graphql';
import { isRecord } from '../../support/json';
import { hasRole, type Caller } from '../auth';
import type { RateLimits } from '../rate-limits';
import { askerOf, Reads } from '../reads';
import type { Services } from './context';
import { tooComplex } from './errors';
import { QuerySize } from './query-size';
import { schema as fixed } from './schema';
import { ProjectSchema } from './typed/project-schema';
import { TableColumns } from './typed/table-columns';

export const LARGEST_REQUEST_BYTES = 100 * 1024;
const MOST_TOKENS = 2000;
export const DEEPEST_VARIABLE = 32;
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

export function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

/** What an operation is executed with. */
export interface Admitted {
  schema: GraphQLSchema;
  reads: Reads;
}

/** Only these need the project's own types. Any other query is answered though the data store is away. */
const NEEDS_TABLES = /\b(data|__schema|__type)\b/;

export class Admission {
  private readonly schemas: Record<'viewer' | 'anonymous', ProjectSchema>;

  constructor(
    private readonly services: Services,
    private readonly rates: RateLimits,
    complain: (error: unknown) => void,
  ) {
    const schemaOf = (isViewer: boolean): ProjectSchema =>
      new ProjectSchema(new TableColumns(services.reader, complain), isViewer);
    this.schemas = { viewer: schemaOf(true), anonymous: schemaOf(false) };
  }

  /** Throws if an operation is past a limit of size or rate. Anything else wrong with it passes. */
  async admit(
    operation: { query?: unknown; variables?: unknown },
    request: IncomingMessage,
    caller: Caller | undefined,
  ): Promise<Admitted> {
    const { services, rates } = this;
    const { query, variables } = operation;
    const role = hasRole(caller, 'viewer') ? 'viewer' : 'anonymous';
    const anonymous = role === 'anonymous';
    if (anonymous) rates.anonymous(request);
    if (isDeeperThan(DEEPEST_VARIABLE + 1, operation)) {
      throw tooComplex(
        `The variables or extensions are nested more than ${DEEPEST_VARIABLE} deep.`,
      );
    }
    const reads = new Reads(services, askerOf(caller, request, rates));
    const document = typeof query === 'string' && documentOf(query);
    if (!document) return { schema: fixed, reads };
    const schema = NEEDS_TABLES.test(query)
      ? await this.schemas[role].of(await reads.tables())
      : fixed;
    const cost = new QuerySize(schema, isRecord(variables) ? variables : {}, anonymous).costOf(
      document,
    );
    if (cost > HIGHEST_COST[role]) {
      const [asked, limit] = [cost, HIGHEST_COST[role]].map((count) =>
        count.toLocaleString('en-US'),
      );
      throw tooComplex(
        `The query asks for about ${asked} values, and the limit is ${limit}. Ask for smaller pages.`,
      );
    }
    if (anonymous) rates.anonymous(request, Math.floor(cost / COST_OF_ONE_REQUEST));
    return { schema, reads };
  }
}
