import type { FileHandle } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inspect } from 'node:util';
import type { FileSource } from '../../../job/sources/file';
import { excerptOf } from '../../../requests/refusal';
import { isRecord } from '../../../support/json';
import type { Contents, Reading } from '../../formats/contents';
import { peek } from '../../formats/peek';
import { openText } from '../../formats/text';
import type { Batch, OpenSource, SourceEnd, SourceRequest } from '../source';
import { batchesOf } from './batches';
import { openLocalFile } from './local';
import { OnePageGuard } from './one-page';
import type { Origin } from './origin';
import { unpack, type Unpacked } from './unpack';

export async function openFileSource(
  source: FileSource,
  request: SourceRequest,
): Promise<OpenSource> {
  const { context, redactor, position, chunkSize, expectedColumns } = request;
  const origin = await openOrigin(source, request);
  const { bytes, identity, memory } = origin;
  const resumed = isRecord(position) && identity !== undefined && position.identity === identity;
  const done = resumed ? Number(position.records) : 0;
  // Taken now: a connection that breaks drops whatever was waiting to be read.
  const chunks = bytes && (await peek(bytes.chunks, 1, (chunk) => chunk.length)).all;
  const opened: FileHandle[] = [];

  async function* batches(): AsyncGenerator<Batch, SourceEnd> {
    if (!chunks) return { memory };
    const unpacked = await unpack({ ...bytes, chunks }, source.kind, source.options, opened);
    const quote = (text: string): string => excerptOf(text, redactor);
    const { url, headers } = origin;
    const guard =
      url && headers && source.options.paging !== false
        ? new OnePageGuard(url, headers)
        : undefined;
    const reading = { expectedColumns, log: context.log, quote, envelope: guard };
    const contents = await read(source, unpacked, reading);
    yield* batchesOf(guard?.counting(contents) ?? contents, {
      chunkSize,
      done,
      identity,
      redactor,
    });
    return { memory, incomplete: guard?.shortfall() };
  }
  async function close(): Promise<void> {
    await Promise.all([origin.close(), ...opened.map((file) => file.close())]);
  }
  return { resumed, notModified: !bytes, batches: batches(), close };
}

async function openOrigin(
  source: FileSource,
  request: SourceRequest,
): Promise<Origin & { url?: URL }> {
  const { context, directory } = request;
  const location =
    typeof source.location === 'function' ? source.location(context) : source.location;
  if (typeof location !== 'string' || location === '') {
    throw new Error(`The source's location must be a path or a URL, not ${inspect(location)}.`);
  }
  if (location.startsWith('file://')) return openLocalFile(fileURLToPath(location), context.signal);
  if (!/^[a-z]\w+:\/\//i.test(location))
    return openLocalFile(resolve(directory, location), context.signal);
  const { download } = await import('./download.js');
  return { ...(await download(location, source.options, request)), url: new URL(location) };
}

/** Each format's code is loaded only when it is used. */
async function read(source: FileSource, unpacked: Unpacked, reading: Reading): Promise<Contents> {
  if (unpacked.workbook) {
    if (source.kind !== 'xlsx') throw new Error('The file is a workbook. Read it with xlsx().');
    const { readXlsx } = await import('../../formats/xlsx/read.js');
    return readXlsx(unpacked.workbook, source.options, reading);
  }
  if (source.kind === 'xlsx') {
    const { seen, throwIfFailed } = await peek(unpacked.chunks, 16_384, (chunk) => chunk.length);
    throwIfFailed();
    throw new Error(
      `The file is not an .xlsx workbook: ${reading.quote(String(Buffer.concat(seen)))}.`,
    );
  }
  const text = await openText(unpacked.chunks, source.options.encoding, reading);
  switch (source.kind) {
    case 'csv':
      return (await import('../../formats/csv/read.js')).readCsv(text, source.options, reading);
    case 'json':
      return (await import('../../formats/json-rows.js')).readJson(text, source.options, reading);
    case 'ndjson':
      return (await import('../../formats/ndjson.js')).readNdjson(text, source.options, reading);
    case 'xml':
      return (await import('../../formats/xml-rows.js')).readXml(text, source.options, reading);
  }
}
