// One request and its reply, on Node's own client, which costs a run's worker nothing to load.
// Everything that Freshet sends to the outside over HTTP passes here, and so through the proxy.
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { unescape } from 'node:querystring';
import { pipeline, Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { formatDuration } from '../job/duration';
import { codeOf, messageOf } from '../support/errors';
import { counted } from '../support/words';
import { RequestError, TransientError } from './errors';
import { proxyAgentFor } from './proxy';

export interface Reply {
  method: string;
  /** Where the reply came from, after redirects. */
  url: URL;
  status: number;
  headers: IncomingHttpHeaders;
  /** Decompressed bytes. Reading throws if they are cut short or stall. */
  body: AsyncIterable<Buffer>;
  /** It came compressed, so `body` may be far larger than what was sent. */
  isUnpacked: boolean;
  /** Frees the connection of a body that won't be read to its end. */
  close: () => void;
}

export interface Exchange {
  url: URL;
  method: string;
  /** By lower-case names. */
  headers: Record<string, string>;
  body?: string;
  timeoutMs: number;
  signal: AbortSignal;
}

const DECOMPRESSORS = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

/** As much as Chromium takes. Node's own limit, 16 KiB, is below what real sites send. */
const MOST_HEADER_KIB = 256;
const CERTIFICATE_FAULT = /CERT|UNABLE_TO_VERIFY/;

export async function exchange(request: Exchange): Promise<Reply> {
  const { url, method, body, timeoutMs, signal } = request;
  const client = url.protocol === 'https:' ? await import('node:https') : await import('node:http');
  const login = loginIn(url);
  const headers = {
    ...(login && { authorization: login }),
    ...request.headers,
    ...(body !== undefined && { 'content-length': Buffer.byteLength(body) }),
  };
  // Node would decode the login itself, and throw on a password with a bare percent sign.
  const address = Object.assign(new URL(url), { username: '', password: '' });
  const agent = await proxyAgentFor(url);
  signal.throwIfAborted();
  const maxHeaderSize = MOST_HEADER_KIB * 1024;
  const outgoing = client
    .request(address, { method, headers, signal, agent, maxHeaderSize })
    .end(body);
  let timer: NodeJS.Timeout | undefined;
  let stop = (): void => undefined;
  try {
    const incoming = await new Promise<IncomingMessage>((resolve, reject) => {
      outgoing.on('response', resolve).on('error', reject);
      // A request that still waits for a proxy's tunnel reports nothing when it is destroyed.
      const giveUp = (error: Error): void => {
        outgoing.destroy(error);
        reject(error);
      };
      timer = silenceTimer(timeoutMs, giveUp);
      stop = () => giveUp(signal.reason as Error);
      signal.addEventListener('abort', stop);
    });
    return {
      method,
      url,
      status: incoming.statusCode ?? 0,
      headers: incoming.headers,
      body: bodyOf(incoming, request),
      isUnpacked: decompressorOf(incoming) !== undefined,
      close: () => void incoming.destroy(),
    };
  } catch (error) {
    signal.throwIfAborted();
    const message = `${method} ${url.href} failed: ${messageOf(error)}.`;
    if (codeOf(error) === 'HPE_HEADER_OVERFLOW')
      throw new RequestError(
        `${message} The reply's headers are past the limit of ${MOST_HEADER_KIB} KiB.`,
      );
    if (!CERTIFICATE_FAULT.test(codeOf(error) ?? '')) {
      throw new TransientError(message, { cause: error });
    }
    const advice = 'To trust another authority, set NODE_EXTRA_CA_CERTS.';
    throw new RequestError(`${message} ${advice}`, { cause: error });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
  }
}

/** The `Authorization` header for the name and password in a URL, if it has them. */
export function loginIn({ username, password }: URL): string | undefined {
  return username || password ? basicLogin(unescape(`${username}:${password}`)) : undefined;
}

export function basicLogin(nameAndPassword: string): string {
  return `Basic ${Buffer.from(nameAndPassword).toString('base64')}`;
}

async function* bodyOf(incoming: IncomingMessage, request: Exchange): AsyncGenerator<Buffer> {
  const { url, timeoutMs, signal } = request;
  let received = 0;
  const giveUp = (error: Error): void => void incoming.destroy(error);
  // Timed only while bytes are awaited: a slow reader is not a silent server.
  async function* timed(): AsyncGenerator<Buffer, void> {
    let timer = silenceTimer(timeoutMs, giveUp);
    try {
      for await (const chunk of incoming as AsyncIterable<Buffer>) {
        clearTimeout(timer);
        received += chunk.length;
        yield chunk;
        timer = silenceTimer(timeoutMs, giveUp);
      }
    } finally {
      clearTimeout(timer);
    }
  }

  const length = incoming.headers['content-length'];
  const decompress = decompressorOf(incoming);
  try {
    if (!decompress) return yield* timed();
    const packed = Readable.from(timed(), { objectMode: false });
    // A failure of either stream reaches the reader of the last.
    yield* pipeline(packed, decompress(), () => undefined) as AsyncIterable<Buffer>;
  } catch (error) {
    signal.throwIfAborted();
    const whole = length ? ` of ${Number(length).toLocaleString('en-US')}` : '';
    const cause = codeOf(error) === 'ECONNRESET' ? 'the connection closed' : messageOf(error);
    throw new TransientError(
      `The reply from ${url.href} broke off after ${counted(received, 'byte')}${whole}: ${cause}.`,
    );
  } finally {
    if (!incoming.readableEnded) incoming.destroy();
  }
}

function decompressorOf({ headers, statusCode }: IncomingMessage): (() => Transform) | undefined {
  const hasBody = headers['content-length'] !== '0' && statusCode !== 204 && statusCode !== 304;
  return hasBody ? DECOMPRESSORS.get(headers['content-encoding']?.toLowerCase() ?? '') : undefined;
}

function silenceTimer(timeoutMs: number, giveUp: (error: Error) => void): NodeJS.Timeout {
  const message = `the server was silent for ${formatDuration(timeoutMs)}, the source's timeout`;
  return setTimeout(() => giveUp(new Error(message)), Math.min(timeoutMs, 2 ** 31 - 1));
}
