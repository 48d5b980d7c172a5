import type { FileHandle } from 'node:fs/promises';
import type { IncomingHttpHeaders } from 'node:http';
import type { FileFormat, Sample, SampleRequest } from '../../protocol/inspection';
import { get } from '../../requests/get';
import { peek } from '../formats/peek';
import { openText, WEB_PAGE } from '../formats/text';
import { openLocalFile } from '../sources/file/local';
import type { Bytes } from '../sources/file/origin';
import { unpack } from '../sources/file/unpack';
import type { SourceRequest } from '../sources/source';
import { apiOptionsFor } from './api-paging';
import { findWidths, hasDelimiter, isSpaced, spaceDelimited } from './widths';
import { itemsIn } from './outline';

/** JSON or XML that is longer than this is taken for a file, not for a page of an API. */
const OUTLINED_LENGTH = 16_000_000;
const LOCAL_OUTLINED_LENGTH = 4_000_000;
/** Many exports leave out the page around their table. XML may have a `<table>` too, but no `<tr>`. */
const BARE_TABLE =
  /^\s*<(?:meta|style|table|div|title|link|h\d|p|center|font)[\s>](?=[^]*<tr[\s>])/i;
const PORTAL = /^https?:\/\/[^/]*\b(data\.go|odcloud)\.kr[:/]|[?&]servicekey=/i;

export type Recognized = Pick<Sample, 'reader' | 'options'>;

interface Start {
  /** Where its bytes show it. Then there is no text. */
  format?: FileFormat;
  text?: string;
  whole: boolean;
  headers: IncomingHttpHeaders;
}

/** Looks at the start of a source, and chooses the reader and its options. */
export async function recognize(asked: SampleRequest, request: SourceRequest): Promise<Recognized> {
  const { location, options } = asked;
  if (!asked.format && PORTAL.test(location)) return { reader: 'dataGoKr', options };
  const start = await startOf(asked, request);
  const format = asked.format ?? start.format ?? formatOf(start.text ?? '', location);
  if (format === 'fixed' || (format === 'csv' && !asked.format))
    return textReader(start.text ?? '', asked);
  if (format !== 'json' && format !== 'xml') return { reader: format, options };

  const { text = '', headers } = start;
  const withItems = { ...options, items: options.items ?? (itemsIn(format, text) || undefined) };
  const api =
    isUrl(location) && start.whole && !asked.format
      ? await apiOptionsFor(
          { url: new URL(location), headers, text, isXml: format === 'xml' },
          withItems,
          request,
        )
      : undefined;
  return api ? { reader: 'http', options: { ...api } } : { reader: format, options: withItems };
}

/** CSV, unless spaces part the columns. */
function textReader(text: string, { options, format }: SampleRequest): Recognized {
  if (options.widths) return { reader: 'fixed', options };
  const { delimiter, quote, escape, ragged, multiline, skip } = options;
  const isCsv = [delimiter, quote, escape, ragged, multiline].some((one) => one !== undefined);
  if (!format && (isCsv || !isSpaced(text, skip))) return { reader: 'csv', options };
  const spaced = !format && spaceDelimited(text, options);
  if (spaced) return { reader: 'csv', options: { ...options, ...spaced } };
  const fixed = findWidths(text, options);
  if (fixed) return { reader: 'fixed', options: { ...options, ...fixed } };
  if (!format && hasDelimiter(text)) return { reader: 'csv', options };
  throw new Error(
    "The file's columns seem to be parted by spaces, but don't line up. Give their widths with --widths, or --format csv if it is CSV.",
  );
}

const isUrl = (location: string): boolean => /^https?:\/\//i.test(location);

async function startOf(asked: SampleRequest, request: SourceRequest): Promise<Start> {
  const { location, options, format = '' } = asked;
  const { context } = request;
  const reply = isUrl(location) ? await get(location, options, request) : undefined;
  const origin = reply
    ? { bytes: { chunks: reply.body }, close: reply.close }
    : await openLocalFile(location, context.signal);
  const headers = reply?.headers ?? {};
  const opened: FileHandle[] = [];
  try {
    const unpacked = await unpack(origin.bytes as Bytes, format, options, opened);
    if (unpacked.form === 'workbook') return { format: 'xlsx', whole: false, headers };
    if (unpacked.form === 'parquet') return { format: 'parquet', whole: false, headers };
    const { start, chunks } = await openText(
      unpacked.chunks,
      options.encoding,
      headers['content-type'],
    );
    if (!/^\s*[[{<]/.test(start) && format !== 'fixed' && !isSpaced(start, options.skip)) {
      return { text: start, whole: false, headers };
    }
    const { seen, whole } = await peek(
      chunks,
      reply ? OUTLINED_LENGTH : LOCAL_OUTLINED_LENGTH,
      (chunk) => chunk.length,
    );
    return { text: seen.join(''), whole, headers };
  } finally {
    await Promise.all([origin.close(), ...opened.map((file) => file.close())]);
  }
}

function formatOf(text: string, location: string): FileFormat {
  if (WEB_PAGE.test(text) || BARE_TABLE.test(text)) return 'html';
  const named = /\.([ct]sv|ndjson|jsonl)(\.gz)?($|\?)/i.exec(location)?.[1];
  if (/^\s*</.test(text) && !/sv$/i.test(named ?? '')) return 'xml';
  if (/^\s*\{.*\}[ \t\r]*\n\s*\{/.test(text) || /json/i.test(named ?? '')) return 'ndjson';
  return /^\s*(\{\s*["}]|\[\s*[[\]{"\d])/.test(text) ? 'json' : 'csv';
}
