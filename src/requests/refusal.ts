import { STATUS_CODES } from 'node:http';
import type { Redactor } from '../support/secrets';
import { clipped } from '../support/words';
import { AccessError, RequestError, TransientError } from './errors';
import type { Reply } from './exchange';
import { KNOWN_SERVICES } from './known-services';

const BYTES_QUOTED_FROM = 16_384;
const LONGEST_EXCERPT = 300;
// 202 is how download services say that the file is still being made.
const TRANSIENT = new Set([202, 408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524]);
const MARKUP = /<(script|style)\b[^]*?(?:<\/\1>|$)|<[^<>]*>/gi;

/** The start of a text on one line, in quotes and without markup, for a message. */
export function excerptOf(text: string, redactor: Redactor): string {
  // Redacted first: a secret cut in two would not be recognized.
  const start = redactor.redact(text.slice(0, BYTES_QUOTED_FROM));
  return `"${clipped(wordsOf(start), LONGEST_EXCERPT)}"`;
}

/** A reply's text on one line. Of a web page, only what a reader would see. */
export function wordsOf(reply: string): string {
  const text = reply.trimStart();
  const words = text.startsWith('<') ? text.replace(MARKUP, ' ').trim() || text : text;
  return words.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** As much of an error's body as is worth reading. Its status matters more, so this never throws. */
export async function startOfBody(reply: Reply, bytes = BYTES_QUOTED_FROM): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of reply.body) {
      chunks.push(chunk);
      if ((length += chunk.length) >= bytes) break;
    }
  } catch {
    // What came is quoted.
  }
  return Buffer.concat(chunks);
}

/** Whether a status stands for the whole of what was asked for. */
export function isGood(status: number): boolean {
  return status === 200 || status === 201 || status === 203 || status === 204;
}

/** The error for a reply whose status is not a good one. */
export function refusalOf(reply: Reply, body: string, redactor: Redactor): RequestError {
  const { method, url, status } = reply;
  const name = `${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const quote = body.trim() ? `: ${excerptOf(body, redactor)}` : '';
  const message = `${method} ${url.href} answered ${name}${quote}.`;
  const { firstWait } =
    KNOWN_SERVICES.find(({ tooFast }) => tooFast?.words.test(body))?.tooFast ?? {};
  if (firstWait) return Object.assign(new TransientError(message), { status: 429, firstWait });
  const Kind = TRANSIENT.has(status) ? TransientError : status === 401 ? AccessError : RequestError;
  return Object.assign(new Kind(message), { status });
}
