import { Readable } from 'node:stream';
import { RequestError, TransientError } from '../../../requests/errors';
import type { Reply } from '../../../requests/exchange';
import { excerptOf } from '../../../requests/refusal';
import { messageOf } from '../../../support/errors';
import type { Redactor } from '../../../support/secrets';
import { parseJson } from '../../../data/columns/json';
import { decode } from '../../formats/decode';
import { WEB_PAGE } from '../../formats/text';
import { parsedJsonSize, parsedXmlSize } from './parsed-size';

const LARGEST_REPLY_MIB = 64;
const MOST_PARSED_MIB = 192;
const TOO_LARGE_FIX = 'Lower `pageSize`, or stream it with json() or xml().';

/** A reply that has been read and parsed. */
export interface Body extends Pick<Reply, 'url' | 'status' | 'headers'> {
  value: unknown;
  /** About how much memory the value takes. */
  bytes: number;
  isXml: boolean;
  /** Its start, fit for a message. */
  quote: () => string;
  redact: (text: string) => string;
}

export interface BodyRules {
  encoding?: string;
  redactor: Redactor;
  /** As in `SourceRequest`. */
  everyDigit?: boolean;
}

export async function readBytes({ url, body }: Reply): Promise<Buffer[]> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    if ((length += chunk.length) <= LARGEST_REPLY_MIB * 2 ** 20) continue;
    throw new RequestError(
      `The reply from ${url.href} is larger than the limit of ${LARGEST_REPLY_MIB} MiB. ${TOO_LARGE_FIX}`,
    );
  }
  return chunks;
}

/** The text itself tells JSON from XML: errors often come in the one that wasn't asked for. */
export async function parseBody(
  { url, status, headers }: Reply,
  bytes: Buffer[],
  { encoding, redactor, everyDigit }: BodyRules,
): Promise<Body> {
  let text = '';
  for await (const piece of decode(Readable.from(bytes), encoding)) text += piece;
  text = text.trimStart();
  const quote = (): string => excerptOf(text, redactor);
  const isXml = text.startsWith('<');
  const redact = (words: string): string => redactor.redact(words);
  const body = {
    url,
    status,
    headers,
    isXml,
    quote,
    redact,
    bytes: (isXml ? parsedXmlSize : parsedJsonSize)(text),
  };
  if (status === 204) return { ...body, value: {} };
  if (text === '') throw new TransientError('The reply is empty.');
  if (WEB_PAGE.test(text)) throw new Error(`A web page came in place of data: ${quote()}.`);
  if (!/^[<{[]/.test(text)) throw new Error(`The reply is neither JSON nor XML: ${quote()}.`);
  if (body.bytes > MOST_PARSED_MIB * 2 ** 20) {
    throw new Error(
      `The reply holds so many values that it would take more than the limit of ${MOST_PARSED_MIB} MiB in memory. ${TOO_LARGE_FIX}`,
    );
  }
  const xml = isXml ? await import('../../formats/xml.js') : undefined;
  try {
    return { ...body, value: xml ? xml.parseXml(text) : parseJson(text, everyDigit) };
  } catch (error) {
    if ((error as Error).name !== 'SyntaxError') throw error;
    // It may have been cut where no framing shows it. JSON's own words quote it unredacted.
    const fault = isXml ? ` ${messageOf(error)}` : '';
    throw new TransientError(
      `The reply is not valid ${isXml ? 'XML' : 'JSON'}: ${quote()}.${fault}`,
    );
  }
}
