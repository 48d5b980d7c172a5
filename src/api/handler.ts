import type { IncomingMessage, ServerResponse } from 'node:http';
import compression from 'compression';
import cors from 'cors';
import { complainer, type Logger } from '../support/logger';
import { HttpError, sendJson, unexpected, type Route } from './http';

// A route that is meant for a browser or a cache replaces what it needs to.
const SECURITY_HEADERS = {
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
};

// Every reply is text. The package's types ask for Express, which it doesn't need.
const compress = compression({ filter: () => true }) as unknown as (
  ...exchange: [IncomingMessage, ServerResponse, () => void]
) => void;

export type Handler = (request: IncomingMessage, response: ServerResponse) => void;

export interface HandlerSettings {
  corsOrigins: string[] | '*';
  /** The path that it is mounted under, such as `/freshet`, or empty. */
  basePath: string;
}

/** A request's path below the mount point, and its query. Express has cut that point off already. */
export function locate(
  request: IncomingMessage,
  basePath: string,
): { path: string; search: string } {
  const url = request.url ?? '/';
  const query = url.includes('?') ? url.indexOf('?') : url.length;
  const path = url.slice(0, query);
  const below = `${path}/`.startsWith(`${basePath}/`) ? path.slice(basePath.length) : path;
  return { path: below, search: url.slice(query) };
}

export function createHandler(routes: Route[], settings: HandlerSettings, logger: Logger): Handler {
  const complain = complainer(logger, 'A request failed');

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { path, search } = locate(request, settings.basePath);
    for (const { path: pattern, methods, handle } of routes) {
      const match = pattern.exec(path);
      if (!match) continue;
      if (!methods.includes(request.method ?? '')) {
        const allow = methods.join(', ');
        throw new HttpError(405, 'METHOD_NOT_ALLOWED', `Use one of ${allow}.`, { allow });
      }
      return handle({ request, response, search, parameters: match.slice(1).map(decoded) });
    }
    throw new HttpError(404, 'NOT_FOUND', 'There is nothing here. The API is at /graphql.');
  }

  function refuse(response: ServerResponse, error: unknown): void {
    const expected = error instanceof HttpError;
    if (!expected) complain(error);
    if (response.headersSent) return void response.destroy();
    const { status, code, message, headers } = expected ? error : unexpected(error);
    setHeaders(response, headers);
    sendJson(response, status, { errors: [{ message, extensions: { code } }] });
  }

  const handle: Handler = (request, response) => {
    setHeaders(response, SECURITY_HEADERS);
    compress(request, response, () => {
      route(request, response).catch((error: unknown) => refuse(response, error));
    });
  };
  if (settings.corsOrigins.length === 0) return handle;
  const allowOrigins = cors({
    origin: settings.corsOrigins,
    methods: ['GET', 'POST'],
    maxAge: 600,
  });
  return (request, response) => allowOrigins(request, response, () => handle(request, response));
}

function setHeaders(response: ServerResponse, headers: Record<string, string>): void {
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
}

function decoded(parameter: string | undefined): string | undefined {
  try {
    return parameter && decodeURIComponent(parameter);
  } catch {
    throw new HttpError(400, 'BAD_REQUEST', 'The path has a broken % escape.');
  }
}
