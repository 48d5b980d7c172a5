// Bytes to text, strictly: a wrong `encoding` must stop the run, not garble the rows.
import { counted } from '../../support/words';

// As text, a larger piece would take a mapping of memory to itself, which costs more than parsing.
const PIECE_BYTES = 32_768;
export const UNICODE = /^utf-?(8|16[lb]e)$/i;
const CHARSET =
  /(?:^<\?xml[^>]*encoding|<meta[^>]*charset|;\s*charset)\s*=\s*["']?([\w.:-]{1,40})/i;
/** So many characters past ASCII are never valid UTF-8 by chance. */
const PROOF_OF_UTF8 = 8;

type Decoder = (chunk?: Buffer) => string;

class NotOfEncoding extends Error {}

/** Without a byte order mark. `contentType` only goes into the message: servers often get it wrong. */
export async function* decode(
  bytes: AsyncIterable<Buffer>,
  encoding = 'utf-8',
  contentType = '',
): AsyncGenerator<string> {
  const decodeNext = UNICODE.test(encoding)
    ? unicodeDecoder(encoding)
    : await otherDecoder(encoding);
  let [offset, start] = [0, ''];
  const checked = (chunk?: Buffer): string => {
    try {
      return decodeNext(chunk);
    } catch (error) {
      if (!(error instanceof NotOfEncoding)) throw error;
      const where = chunk
        ? `within its first ${counted(offset, 'byte')}`
        : 'at its very end, which may be cut off';
      const fix = likelyEncoding(start, contentType, encoding);
      throw new Error(`The file has bytes that are not ${encoding} text, ${where}. ${fix}`);
    }
  };
  for await (const chunk of bytes) {
    start ||= chunk.toString('latin1', 0, 2048);
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const piece = chunk.subarray(at, at + PIECE_BYTES);
      offset += piece.length;
      yield checked(piece);
    }
  }
  yield checked();
}

function likelyEncoding(start: string, contentType: string, tried: string): string {
  const bare = (name: string): string => name.toLowerCase().replace(/\W/g, '');
  const [who, name] =
    [
      [
        'Its byte order mark says',
        { '\xff\xfe': 'utf-16le', '\xfe\xff': 'utf-16be' }[start.slice(0, 2)],
      ],
      ['It declares', /^\s*</.test(start) ? CHARSET.exec(start)?.[1] : undefined],
      ['Its server declares', CHARSET.exec(contentType)?.[1]],
    ].find(([, declared]) => declared && bare(declared) !== bare(tried)) ?? [];
  return name
    ? `${who} ${name}, so the source's \`encoding\` is likely to be '${name.toLowerCase()}'.`
    : "Set the source's `encoding` to the one it was saved in, such as 'cp949', 'windows-1252' or 'utf-16le'.";
}

function unicodeDecoder(encoding: string, ignoreBOM = false): Decoder {
  const decoder = new TextDecoder(encoding.replace(/^utf-?/i, 'utf-'), { fatal: true, ignoreBOM });
  return (chunk) => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw new NotOfEncoding();
    }
  };
}

async function otherDecoder(encoding: string): Promise<Decoder> {
  // Node's own decoder drops characters of CP949 without a word.
  const iconv = (await import('iconv-lite')).default;
  const decoder = iconv.getDecoder(encoding);
  const isSingleByte = iconv.decode(Buffer.from([0xc4, 0xa1]), encoding).length === 2;
  const refuseUtf8 = utf8Refuser(encoding, isSingleByte ? 1 : PROOF_OF_UTF8);
  return (chunk) => {
    const text = (chunk ? decoder.write(chunk) : decoder.end()) ?? '';
    const isBroken = text.includes('\ufffd');
    refuseUtf8(chunk, isBroken);
    if (isBroken) throw new NotOfEncoding();
    return text;
  };
}

/**
 * An encoding such as windows-1252 decodes nearly any bytes, so a publisher's move to UTF-8 would
 * only garble the text. But its own text is all but never valid UTF-8, so that is watched for.
 */
function utf8Refuser(
  encoding: string,
  least: number,
): (chunk: Buffer | undefined, isBroken: boolean) => void {
  let decodeUtf8: Decoder | undefined = unicodeDecoder('utf-8', true);
  let pastAscii = 0;
  return (chunk, isBroken) => {
    try {
      pastAscii += decodeUtf8?.(chunk).match(/\P{ASCII}/gu)?.length ?? 0;
    } catch {
      decodeUtf8 = undefined;
    }
    // Until the end, a byte may yet come that isn't UTF-8.
    const needed = isBroken ? 1 : chunk ? PROOF_OF_UTF8 : least;
    if (!decodeUtf8 || pastAscii < needed) return;
    throw new Error(
      `The file is UTF-8, which read as ${encoding} would be garbled. Take \`encoding\` off the source.`,
    );
  };
}
