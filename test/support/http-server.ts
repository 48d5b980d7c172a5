import { once } from 'node:events';
import {
  createServer,
  type IncomingHttpHeaders,
  type Server,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface MockRequest {
  method: string;
  url: URL;
  query: Record<string, string>;
  headers: IncomingHttpHeaders;
  body: string;
  /** How many requests came before this one. */
  index: number;
}

const servers: Server[] = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

/**
 * A server on loopback, closed when the test file ends. What the handler returns is the body: text
 * and bytes as they are, anything else as JSON. If it returns nothing, or the response, the
 * response is its own to end.
 */
export async function httpServer(
  handle: (request: MockRequest, response: ServerResponse) => unknown,
) {
  const requests: MockRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = '', url: path, headers } = incoming;
    const sent = method === 'GET' ? '' : await text(incoming).catch(() => '');
    const url = new URL(origin + path);
    const query = Object.fromEntries(url.searchParams);
    const request = { method, url, query, headers, body: sent, index: requests.length };
    requests.push(request);
    const body = await handle(request, response);
    if (body === undefined || body === response) return;
    response.end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin: string = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: origin, requests };
}
