// What makes a reply good, for the pages of a source and for `context.fetch` alike.
import type { CallOptions } from '../../../job/fetch';
import { RequestError } from '../../../requests/errors';
import type { Reply } from '../../../requests/exchange';
import { refusalOf, startOfBody } from '../../../requests/refusal';
import { messageOf } from '../../../support/errors';
import { parseBody, type Body, type BodyRules } from './body';
import { graphqlErrorIn } from './graphql';

/** A service's own ways to report an error, in a reply of any status. They say more than it does. */
export interface ServiceErrors {
  /** In a short reply that is plain words. */
  inText: (text: string) => RequestError | undefined;
  inBody: (body: Body) => RequestError | undefined;
}

export interface ReplyRules extends Pick<CallOptions, 'check'>, BodyRules {
  errors?: ServiceErrors;
  /** The request was GraphQL. */
  graphql: boolean;
}

const LONGEST_PLAIN_ERROR = 200;

/** Parses a reply of a good status and hands it to `use`, unless it reports an error. */
export async function readContents<T>(
  reply: Reply,
  bytes: Buffer[],
  rules: ReplyRules,
  use: (body: Body) => T,
): Promise<T> {
  try {
    const plain = plainErrorIn(bytes, rules);
    if (plain) throw plain;
    const body = await parseBody(reply, bytes, rules);
    const error = rules.errors?.inBody(body) ?? (rules.graphql && graphqlErrorIn(body));
    if (error) throw error;
    await runCheck(body, rules);
    return use(body);
  } catch (error) {
    throw placed(error, reply);
  }
}

/** The error for a reply of a bad status. */
export async function readRefusal(reply: Reply, rules: ReplyRules): Promise<RequestError> {
  const bytes = await startOfBody(reply);
  const own = plainErrorIn([bytes], rules) ?? (await ownErrorIn(reply, bytes, rules));
  return own ? placed(own, reply) : refusalOf(reply, String(bytes), rules.redactor);
}

/** The whole text of a reply, if it is short. */
export function shortText(bytes: Buffer[]): string | undefined {
  const length = bytes.reduce((sum, chunk) => sum + chunk.length, 0);
  return length <= LONGEST_PLAIN_ERROR ? String(Buffer.concat(bytes)).trim() : undefined;
}

function plainErrorIn(bytes: Buffer[], { errors }: ReplyRules): RequestError | undefined {
  return errors?.inText(shortText(bytes) ?? '');
}

async function ownErrorIn(
  reply: Reply,
  bytes: Buffer,
  rules: ReplyRules,
): Promise<RequestError | undefined> {
  try {
    return rules.errors?.inBody(await parseBody(reply, [bytes], rules));
  } catch {
    // An error page need be neither JSON nor XML.
    return undefined;
  }
}

async function runCheck({ value, quote }: Body, { check }: ReplyRules): Promise<void> {
  let verdict: unknown;
  try {
    verdict = await check?.(value as Record<string, unknown>);
  } catch (error) {
    verdict = messageOf(error);
  }
  if (verdict === false) throw new Error(`The job's check refused the reply: ${quote()}.`);
  if (verdict instanceof Error || (typeof verdict === 'string' && verdict !== '')) {
    throw new Error(`The job's check refused the reply (${messageOf(verdict)}): ${quote()}.`);
  }
}

/** An error about a reply's content, led by the request that it answered. */
export function placed(error: unknown, { method, url }: Reply): RequestError {
  const failure = error instanceof RequestError ? error : new RequestError(messageOf(error));
  failure.message = `${method} ${url.href}: ${failure.message}`;
  return failure;
}
