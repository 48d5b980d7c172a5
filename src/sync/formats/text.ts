import { decode, UNICODE } from './decode';
import { peek } from './peek';

const START_LENGTH = 65_536;
export const WEB_PAGE =
  /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^]{0,2000}?-->\s*)?<(?:!doctype\s+html|html|head|body)[\s>]/i;

export interface Text {
  /** The first characters: always the same ones, however the bytes arrived. */
  start: string;
  /** There is nothing after `start`. */
  whole: boolean;
  /** Its decoder lets no half of a character through. */
  wellFormed: boolean;
  chunks: AsyncIterable<string>;
}

export async function openText(
  bytes: AsyncIterable<Buffer>,
  encoding: string | undefined,
  contentType?: string,
): Promise<Text> {
  const peeked = await peek(
    decode(bytes, encoding, contentType),
    START_LENGTH,
    (chunk) => chunk.length,
  );
  const start = peeked.seen.join('').slice(0, START_LENGTH);
  if (!/[\r\n>{]/.test(start)) peeked.throwIfFailed();
  if (start.slice(0, 16).includes('\0')) {
    throw new Error(
      `The file is not ${encoding ?? 'UTF-8'} text: it starts with zero bytes. If it is text, set the source's \`encoding\`, such as 'utf-16le'.`,
    );
  }
  const wellFormed = UNICODE.test(encoding ?? 'utf-8');
  return { start, whole: peeked.whole, wellFormed, chunks: peeked.all };
}

/** The same text with each line ending in `\n`, be it CRLF or CR. */
export async function* withPlainLineEnds(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let afterReturn = false;
  for await (const chunk of chunks) {
    if (chunk === '') continue;
    yield plainLineEnds(afterReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk);
    afterReturn = chunk.endsWith('\r');
  }
}

export function plainLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
