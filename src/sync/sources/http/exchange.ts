// One request and its reply, on Node's own client: it is quicker to load than undici, and every
// run's worker pays for that.
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { pipeline, Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { formatDuration } from '../../../job/duration';
import { codeOf, messageOf } from '../../../support/errors';
import { counted } from '../../../support/words';
import { proxyAgentFor } from './proxy';
import { TransientError } from './retry';

export interface Reply {
  /** Where the reply came from, after redirects. */
  url: URL;
  status: number;
  headers: IncomingHttpHeaders;
  /** Decompressed bytes. Reading throws if they are cut short or stall. */
  body: AsyncIterable<Buffer>;
  /** Frees the connection of a body that won't be read to its end. */
  close: () => void;
}

export interface Exchange {
  url: URL;
  headers: Record<string, string>;
  timeoutMs: number;
  signal: AbortSignal;
}

const DECOMPRESSORS = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

const CERTIFICATE_FAULT = /CERT|UNABLE_TO_VERIFY/;

export async function exchange(request: Exchange): Promise<Reply> {
  const { url, headers, timeoutMs, signal } = request;
  signal.throwIfAborted();
  const client = url.protocol === 'https:' ? await import('node:https') : await import('node:http');
  const outgoing = client.get(url, { headers, signal, agent: await proxyAgentFor(url) });
  let timer: NodeJS.Timeout | undefined;
  try {
    const incoming = await new Promise<IncomingMessage>((resolve, reject) => {
      outgoing.on('response', resolve).on('error', reject);
      // A request that still waits for a proxy's tunnel reports nothing when it is destroyed.
      timer = silenceTimer(timeoutMs, (error) => {
        outgoing.destroy(error);
        reject(error);
      });
    });
    return {
      url,
      status: incoming.statusCode ?? 0,
      headers: incoming.headers,
      body: bodyOf(incoming, request),
      close: () => incoming.destroy(),
    };
  } catch (error) {
    signal.throwIfAborted();
    const message = `GET ${url.href} failed: ${messageOf(error)}.`;
    if (!CERTIFICATE_FAULT.test(codeOf(error) ?? '')) throw new TransientError(message);
    throw new Error(`${message} To trust another authority, set NODE_EXTRA_CA_CERTS.`);
  } finally {
    clearTimeout(timer);
  }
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

  const { 'content-encoding': coding = '', 'content-length': length } = incoming.headers;
  const hasBody = length !== '0' && incoming.statusCode !== 204 && incoming.statusCode !== 304;
  const decompress = hasBody && DECOMPRESSORS.get(coding.toLowerCase());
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

function silenceTimer(timeoutMs: number, giveUp: (error: Error) => void): NodeJS.Timeout {
  const message = `the server was silent for ${formatDuration(timeoutMs)}, the source's timeout`;
  return setTimeout(() => giveUp(new Error(message)), Math.min(timeoutMs, 2 ** 31 - 1));
}
