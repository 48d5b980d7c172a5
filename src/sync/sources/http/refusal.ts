import { STATUS_CODES } from 'node:http';
import { retryAfterIn } from '../../../support/retry-after';
import type { Redactor } from '../../../support/secrets';
import { clipped } from '../../../support/words';
import type { Reply } from './exchange';
import { TransientError } from './retry';

const BYTES_QUOTED_FROM = 16_384;
const LONGEST_EXCERPT = 300;
// 202 is how download services say that the file is still being made.
const PASSING = new Set([202, 408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524]);
const MARKUP = /<(script|style)\b[^]*?(?:<\/\1>|$)|<[^<>]*>/gi;

/** The start of a text on one line, in quotes and without markup, for a message. */
export function excerptOf(text: string, redactor: Redactor): string {
  // Redacted first: a secret cut in two would not be recognized.
  const start = redactor.redact(text.slice(0, BYTES_QUOTED_FROM)).trimStart();
  const words = start.startsWith('<') ? start.replace(MARKUP, ' ').trim() || start : start;
  return `"${clipped(words.replace(/[\s\p{Cc}]+/gu, ' ').trim(), LONGEST_EXCERPT)}"`;
}

/** As much of an error's body as is worth reading. Its status matters more, so this never throws. */
export async function startOfBody(reply: Reply): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of reply.body) {
      chunks.push(chunk);
      if ((length += chunk.length) >= BYTES_QUOTED_FROM) break;
    }
  } catch {
    // What came is quoted.
  }
  return Buffer.concat(chunks);
}

/** The error for a reply whose status is not a good one. */
export function refusalOf(reply: Reply, body: string, redactor: Redactor): Error {
  const { url, status, headers } = reply;
  const name = `${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const quote = body.trim() ? `: ${excerptOf(body, redactor)}` : '';
  const message = `GET ${url.href} answered ${name}${quote}.`;
  const retryAfter = retryAfterIn(headers);
  // Some services answer 403 to a caller that is too fast, and say when to return.
  const passing = PASSING.has(status) || (status === 403 && retryAfter !== undefined);
  return passing ? new TransientError(message, retryAfter) : new Error(message);
}
