import { createClient, type Client, type ClientOptions } from 'graphql-ws/client';
import { SECOND } from '../lib/time';

// The scripts are served from assets/, one step below the mount point.
export const ENDPOINT = new URL('../graphql', import.meta.url);
const PATIENCE_MS = 10 * SECOND;
const PING_MS = 5 * SECOND;

export interface Reply<Data> {
  data?: Data | null;
  errors?: { message: string; extensions?: { code?: string } }[];
}

/** `code` is the server's, or `UNREACHABLE` if the answer was not the server's. */
export class RequestError extends Error {
  constructor(
    readonly code: string | undefined,
    message: string,
  ) {
    super(message);
  }
}

const authorization = (token: string | null): Record<string, string> =>
  token ? { authorization: `Bearer ${token}` } : {};

export async function post<Data>(
  token: string | null,
  query: string,
  variables: object = {},
  patienceMs = PATIENCE_MS,
): Promise<Reply<Data>> {
  const reply = await fetch(ENDPOINT, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...authorization(token) },
    body: JSON.stringify({ query, variables }),
    signal: AbortSignal.timeout(patienceMs),
  })
    .then((response) => response.json() as Promise<Reply<Data> | null>)
    .catch(() => null);
  if (reply?.data || reply?.errors) return reply;
  throw new RequestError('UNREACHABLE', "The server doesn't answer.");
}

/** A table's rows as a file. `search` has the arguments of `rows`. */
export async function fetchTable(
  token: string | null,
  file: string,
  search: URLSearchParams,
): Promise<Blob> {
  const url = new URL(`data/${encodeURIComponent(file)}?${search}`, ENDPOINT);
  const unreachable = (): never => {
    throw new RequestError('UNREACHABLE', "The server doesn't answer.");
  };
  const response = await fetch(url, { headers: authorization(token) }).catch(unreachable);
  if (response.ok) return response.blob().catch(unreachable);
  const { errors: [error] = [] } = (await response.json().catch(unreachable)) as Reply<never>;
  throw new RequestError(error?.extensions?.code, error?.message ?? response.statusText);
}

/** Data with holes is still shown: one damaged job must not hide the others. */
export function dataOf<Data>({ data, errors = [] }: Reply<Data>): Data {
  const [error] = errors;
  if (data && !(error && Object.values(data).includes(null))) return data;
  throw new RequestError(error?.extensions?.code, error?.message ?? '');
}

/** A cut cable closes nothing, so the socket pings, and closes itself when no answer comes. */
export function openSocket(token: string | null, options: Partial<ClientOptions>): Client {
  const socket = createClient({
    url: ENDPOINT.href.replace(/^http/, 'ws'),
    connectionParams: authorization(token),
    connectionAckWaitTimeout: PATIENCE_MS,
    keepAlive: PING_MS,
    ...options,
  });
  let silence: number | undefined;
  socket.on('ping', (received) => {
    if (!received) silence = setTimeout(() => socket.terminate(), PATIENCE_MS);
  });
  socket.on('pong', () => clearTimeout(silence));
  socket.on('closed', () => clearTimeout(silence));
  return socket;
}
