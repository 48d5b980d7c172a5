// One file, from where it lies to batches of rows.
import type { FileHandle } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type { FileSource } from '../../../job/sources/file';
import { excerptOf } from '../../../requests/refusal';
import { isRecord } from '../../../support/json';
import type { Reading } from '../../formats/contents';
import { peek } from '../../formats/peek';
import type { Batch, OpenSource, SourceEnd, SourceRequest } from '../source';
import { batchesOf } from './batches';
import { readFormat } from './format';
import { LastLine } from './last-line';
import { openLocalFile } from './local';
import { isUrl } from './locations';
import { OnePageGuard } from './one-page';
import { unpack } from './unpack';

export interface FileRequest extends SourceRequest, Pick<Reading, 'suggest' | 'onStart'> {}

export interface OpenFile extends OpenSource {
  /** Equal in two runs only if every byte is. */
  identity?: string;
  close: () => Promise<void>;
}

/** `location` is an absolute path or a URL. */
export async function openFile(
  location: string,
  source: FileSource,
  request: FileRequest,
): Promise<OpenFile> {
  const { context, redactor, position, chunkSize, expectedColumns, everyDigit, suggest } = request;
  const origin = isUrl(location)
    ? await (await import('./download.js')).download(location, source.options, request)
    : await openLocalFile(location, context.signal);
  const { bytes, identity, memory, headers } = origin;
  const resumed = isRecord(position) && identity !== undefined && position.identity === identity;
  const done = resumed ? Number(position.records) : 0;
  // Taken now: a connection that breaks drops whatever was waiting to be read.
  const chunks = bytes && (await peek(bytes.chunks, 1, (chunk) => chunk.length)).all;
  const opened: FileHandle[] = [];

  async function* batches(): AsyncGenerator<Batch, SourceEnd> {
    if (!chunks) return { memory, traits: request.traits };
    const unpacked = await unpack({ ...bytes, chunks }, source.kind, source.options, opened);
    // A page that someone saved is all that its job can get, so only `add` says a word about it.
    const mayBePage = headers ?? suggest;
    const wanted = source.options.paging === false ? 'this reply' : 'all rows';
    const url = headers ? new URL(location) : pathToFileURL(location);
    const guard = mayBePage ? new OnePageGuard(url, headers ?? {}, wanted) : undefined;
    const hasEndMark = headers?.['content-length'] ?? headers?.['content-encoding'];
    const wasPacked = unpacked.form === 'bytes' && unpacked.wasPacked;
    const lastLine = new LastLine(request.traits, !headers || Boolean(hasEndMark) || wasPacked);
    const quote = (text: string): string =>
      text === '' ? 'it is empty' : excerptOf(text, redactor);
    const reading = {
      expectedColumns,
      everyDigit,
      log: context.log,
      quote,
      suggest,
      onStart: request.onStart,
      envelope: guard,
    };
    const contents = await readFormat(source, unpacked, { lastLine, headers }, reading);
    yield* batchesOf(guard?.counting(contents) ?? contents, {
      chunkSize,
      done,
      identity,
      redactor,
    });
    await origin.checkUnchanged?.();
    const { short, hint } = guard?.verdict((text) => redactor.redact(text)) ?? {};
    const doubt = headers ? hint : short;
    if (doubt) context.log.warn(doubt);
    const modifiedAt = Date.parse(headers?.['last-modified'] ?? '') || undefined;
    return { memory, modifiedAt, traits: lastLine.traits, incomplete: headers && short };
  }
  async function close(): Promise<void> {
    await Promise.all([origin.close(), ...opened.map((file) => file.close())]);
  }
  return {
    resumed,
    notModified: !bytes,
    isRepeatable: !isUrl(location),
    identity,
    batches: batches(),
    close,
  };
}
