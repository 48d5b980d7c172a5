import type { IncomingMessage, ServerResponse } from 'node:http';
import getRawBody from 'raw-body';
import { StoreError } from '../history/store-error';
import { isRecord } from '../support/json';

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  /** With its leading `?`, or empty. */
  search: string;
  /** The groups of the route's pattern, decoded. */
  parameters: (string | undefined)[];
}

export interface Route {
  path: RegExp;
  methods: readonly string[];
  handle: (exchange: Exchange) => Promise<void> | void;
}

/** A refusal whose words the caller may read. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

/** It says nothing of the cause, which may hold SQL or a path. */
export function unexpected(error: unknown): HttpError {
  return error instanceof StoreError
    ? new HttpError(
        503,
        'STORE_UNAVAILABLE',
        "The history store can't be reached. The server's log says why.",
      )
    : new HttpError(
        500,
        'INTERNAL_SERVER_ERROR',
        "Something went wrong. The server's log says what.",
      );
}

export function send(
  response: ServerResponse,
  status: number,
  type: string,
  body: string | Buffer,
): void {
  response.writeHead(status, { 'content-type': type, 'content-length': Buffer.byteLength(body) });
  response.end(body);
}

export function sendJson(response: ServerResponse, status: number, body: object): void {
  send(response, status, 'application/json; charset=utf-8', JSON.stringify(body));
}

/** The body's text; or, if a framework in front has read it already, what that made of it. */
export async function readBody(request: IncomingMessage, limit: number): Promise<unknown> {
  if (request.readableEnded) return (request as { body?: unknown }).body;
  const length = request.headers['content-length'];
  try {
    return await getRawBody(request, { length, limit, encoding: 'utf8' });
  } catch (error) {
    throw isRecord(error) && error.status === 413
      ? new HttpError(413, 'TOO_LARGE', `The request is larger than ${limit / 1024} KB.`)
      : new HttpError(400, 'BAD_REQUEST', "The request's body was cut short.");
  }
}

export async function readJson(request: IncomingMessage, limit: number): Promise<unknown> {
  const body = await readBody(request, limit);
  try {
    return typeof body === 'string' ? (JSON.parse(body) as unknown) : body;
  } catch {
    throw new HttpError(400, 'BAD_REQUEST', "The request's body is not JSON.");
  }
}

const LONGEST_CACHING_SECONDS = 30;

/** Lets any cache keep a public answer for a short while, but never past its going stale. */
export function publicFor(untilStaleMs: number): string {
  const seconds = untilStaleMs > 0 ? Math.floor(untilStaleMs / 1000) : Infinity;
  return `public, max-age=${Math.min(seconds, LONGEST_CACHING_SECONDS)}, must-revalidate`;
}

/** Gives the reply its ETag. If the caller has that version, it also ends the reply, as a 304. */
export function isUnchanged(
  request: IncomingMessage,
  response: ServerResponse,
  digest: string,
): boolean {
  // It is weak, since the bytes differ with the compression.
  response.setHeader('etag', `W/"${digest}"`);
  if (!request.headers['if-none-match']?.includes(`"${digest}"`)) return false;
  response.writeHead(304).end();
  return true;
}
