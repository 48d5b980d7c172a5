import type { FileHandle } from 'node:fs/promises';
import type { FileFormat, Sample, SampleRequest } from '../../protocol/inspection';
import type { Paging } from '../../job/sources/http';
import { peek } from '../formats/peek';
import { openText } from '../formats/text';
import { openLocalFile } from '../sources/file/local';
import type { Bytes } from '../sources/file/origin';
import { unpack } from '../sources/file/unpack';
import { nextLinkIn } from '../sources/http/link-header';
import { countOf } from '../sources/http/paths';
import { excerptOf } from '../sources/http/refusal';
import { get } from '../sources/http/request';
import type { SourceRequest } from '../sources/source';
import { outlineOf, type Outline } from './outline';

/** A page of an API is shorter than this, so its total is seen even if it comes last. */
const OUTLINED_LENGTH = 4_000_000;
const PORTAL = /^https?:\/\/[^/]*\b(data\.go|odcloud)\.kr[:/]|[?&]servicekey=/i;
const TOTAL =
  /^(total(_?(count|results|items|records|rows|entries|elements))?|list_total_count|match_?count|count|num_?found)$/i;
const NEXT = /^_*next(_?page)?(_?(link|url))?$|^nextLink$/i;
const MORE = /^(next_?(page)?_?(cursor|token)?|has_?(more|next(_?page)?)|exceededTransferLimit)$/i;

export interface Recognized extends Pick<Sample, 'reader' | 'options'> {
  /** How many rows the document says there are in all. */
  announced?: number;
  /** It says that more follow, in a way that this reader doesn't go after. */
  pointsOn?: boolean;
}

interface Start {
  /** Absent for a workbook. */
  text?: string;
  whole: boolean;
  headers: Record<string, string | string[] | undefined>;
}

/** Looks at the start of a source, and chooses the reader and its options. */
export async function recognize(asked: SampleRequest, request: SourceRequest): Promise<Recognized> {
  const { location, options } = asked;
  if (!asked.format && PORTAL.test(location)) return { reader: 'dataGoKr', options };
  const start = await startOf(asked, request);
  const format = asked.format ?? formatOf(start.text, location);
  if (format !== 'json' && format !== 'xml') return { reader: format, options };

  const outline = outlineOf(format, start.text ?? '');
  const items = options.items ?? (outline.items || undefined);
  const [total, said] = field(outline, TOTAL, (value) => countOf(value) !== undefined) ?? [];
  const header = start.headers['x-total-count'] === undefined ? undefined : 'x-total-count';
  const announced = countOf(said ?? start.headers['x-total-count']);
  const paging = pagingOf(location, start, outline);
  const pointsOn = field(outline, MORE, (value) => !/^(|false|0)$/.test(value)) !== undefined;
  const isApi = isUrl(location) && start.whole && (paging || pointsOn || announced !== undefined);
  if (!isApi || asked.format) {
    return {
      reader: format,
      options: { ...options, items },
      announced,
      pointsOn: pointsOn || !!paging,
    };
  }
  return {
    reader: 'http',
    options: { ...options, items, total: total ?? (header && { header }), paging },
  };
}

const isUrl = (location: string): boolean => /^https?:\/\//i.test(location);

async function startOf(asked: SampleRequest, request: SourceRequest): Promise<Start> {
  const { location, options, format = '' } = asked;
  const { context, redactor } = request;
  const reply = isUrl(location) ? await get(location, options, request) : undefined;
  const origin = reply
    ? { bytes: { chunks: reply.body }, close: reply.close }
    : await openLocalFile(location, context.signal);
  const headers = reply?.headers ?? {};
  const opened: FileHandle[] = [];
  try {
    const unpacked = await unpack(origin.bytes as Bytes, format, options, opened);
    if (unpacked.workbook) return { whole: false, headers };
    const quote = (text: string): string => excerptOf(text, redactor);
    const reading = { expectedColumns: [], log: context.log, quote };
    const { start, chunks } = await openText(unpacked.chunks, options.encoding, reading);
    if (!/^\s*[[{<]/.test(start)) return { text: start, whole: false, headers };
    const { seen, whole } = await peek(chunks, OUTLINED_LENGTH, (chunk) => chunk.length);
    return { text: seen.join(''), whole, headers };
  } finally {
    await Promise.all([origin.close(), ...opened.map((file) => file.close())]);
  }
}

function formatOf(text: string | undefined, location: string): FileFormat {
  if (text === undefined) return 'xlsx';
  const named = /\.([ct]sv|ndjson|jsonl)(\.gz)?($|\?)/i.exec(location)?.[1];
  if (/^\s*</.test(text) && !/sv$/i.test(named ?? '')) return 'xml';
  if (/^\s*\{.*\}[ \t\r]*\n\s*\{/.test(text) || /json/i.test(named ?? '')) return 'ndjson';
  return /^\s*(\{\s*["}]|\[\s*[[\]{"\d])/.test(text) ? 'json' : 'csv';
}

function field(
  { fields }: Outline,
  name: RegExp,
  fits: (value: string) => boolean,
): [path: string, value: string] | undefined {
  const found = [...fields].filter(
    ([path, value]) => name.test(path.split('.').at(-1)!) && fits(value),
  );
  // A bare `count` is as often that of the page.
  return found.find(([path]) => !/(^|\.)count$/i.test(path)) ?? found[0];
}

/** Only what the reply or the URL shows. A guess could skip rows. */
function pagingOf(location: string, { headers }: Start, outline: Outline): Paging | undefined {
  if (nextLinkIn(headers.link)) return 'link';
  const [next] = field(outline, NEXT, (value) => /^(https?:\/\/|[/?])/.test(value)) ?? [];
  if (next) return { next };
  for (const [name, value] of isUrl(location) ? new URL(location).searchParams : []) {
    if (/^page(_?(no|num|number|index))?$/i.test(name) && /^[01]$/.test(value)) {
      return { page: name, start: Number(value) };
    }
    if (/^\$?(offset|skip)$/i.test(name) && value === '0') return { offset: name };
  }
  return undefined;
}
