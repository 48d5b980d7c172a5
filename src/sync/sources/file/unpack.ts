import { randomUUID } from 'node:crypto';
import { open, unlink, writeFile, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { FileOptions } from '../../../job/sources/file';
import { codeOf, messageOf } from '../../../support/errors';
import { listed } from '../../../support/words';
import { MOST_UNPACKED_BYTES, tooLargeUnpacked } from '../../../data/limits';
import { peek } from '../../formats/peek';
import {
  isCompoundFile,
  isParquet,
  refuseKnownFormat,
  SIGNATURE_BYTES,
} from '../../formats/signatures';
import type { Zip } from '../../formats/zip';
import type { Bytes } from './origin';

const MOST_LAYERS = 3;
const SIGNATURES = { gzip: '1f8b', zip: '504b0304', emptyZip: '504b0506' };
// What macOS and Windows slip into a zip.
const LITTER = /(^|\/)(__MACOSX\/|\.|Thumbs\.db$|desktop\.ini$)/;
const EXTENSIONS: Record<string, RegExp> = {
  csv: /\.[ct]sv(\.gz)?$/i,
  xlsx: /\.(xls[xm]?|ods)$/i,
  fixed: /\.(txt|dat|prn)(\.gz)?$/i,
  html: /\.(html?|xls)$/i,
  parquet: /\.parquet$/i,
  json: /\.(geo)?json(\.gz)?$/i,
  ndjson: /\.(ndjson|jsonl)(\.gz)?$/i,
  xml: /\.xml(\.gz)?$/i,
};

export type PackedWorkbook =
  | { form: 'workbook'; type: 'xlsx' | 'ods'; zip: Zip }
  | { form: 'workbook'; type: 'xls'; onDisk: () => Promise<FileHandle> };

export type Unpacked =
  | { form: 'bytes'; chunks: AsyncIterable<Buffer>; wasPacked: boolean }
  | PackedWorkbook
  | { form: 'parquet'; onDisk: () => Promise<FileHandle> };

/** Takes off gzip and zip, known by their first bytes. Files that it opens are added to `opened`. */
export async function unpack(
  packed: Bytes,
  kind: string,
  { entry, maxUnpackedBytes = MOST_UNPACKED_BYTES }: FileOptions,
  opened: FileHandle[],
): Promise<Unpacked> {
  let bytes = packed;
  for (let layers = 0; layers <= MOST_LAYERS; layers++) {
    const { seen, all } = await peek(bytes.chunks, SIGNATURE_BYTES, (chunk) => chunk.length);
    const start = Buffer.concat(seen);
    const signature = start.toString('hex', 0, 4);
    const { file } = bytes;
    const onDisk = async (): Promise<FileHandle> =>
      file ?? spooled(limited(all, maxUnpackedBytes), opened);
    if (signature.startsWith(SIGNATURES.gzip)) {
      bytes = { chunks: limited(gunzipped(all), maxUnpackedBytes) };
    } else if (signature === SIGNATURES.zip || signature === SIGNATURES.emptyZip) {
      const { Zip } = await import('../../formats/zip.js');
      const zip = await Zip.open(await onDisk(), maxUnpackedBytes);
      if (zip.names.includes('_rels/.rels')) return { form: 'workbook', type: 'xlsx', zip };
      const isOpenDocument = ['mimetype', 'META-INF/manifest.xml'].every((name) =>
        zip.names.includes(name),
      );
      if (isOpenDocument && !entry) return { form: 'workbook', type: 'ods', zip };
      bytes = { chunks: zip.read(chooseEntry(zip.names, kind, entry)) };
    } else if (isCompoundFile(start)) {
      return { form: 'workbook', type: 'xls', onDisk };
    } else if (isParquet(start)) {
      return { form: 'parquet', onDisk };
    } else {
      refuseKnownFormat(start, kind);
      return { form: 'bytes', chunks: all, wasPacked: layers > 0 };
    }
  }
  throw new Error(`The file is packed more than ${MOST_LAYERS} layers deep.`);
}

function chooseEntry(names: string[], kind: string, entry: string | undefined): string {
  const files = names.filter((name) => !LITTER.test(name));
  const wanted = entry?.normalize();
  const tests: ((name: string) => boolean)[] = wanted
    ? [(name) => name === wanted, (name) => posix.basename(name) === wanted]
    : [() => true, (name) => EXTENSIONS[kind]?.test(name) === true];
  for (const test of tests) {
    const [match, ...others] = files.filter((name) => test(name.normalize()));
    if (match !== undefined && others.length === 0) return match;
  }
  if (files.length === 0) throw new Error('The zip is empty.');
  throw new Error(`The zip holds ${listed(files)}. Set the source's \`entry\` to one of them.`);
}

async function* gunzipped(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const packed = Readable.from(chunks, { objectMode: false });
  try {
    // A failure of either stream reaches the reader of the last.
    yield* pipeline(
      packed,
      createGunzip({ chunkSize: 65_536 }),
      () => undefined,
    ) as AsyncIterable<Buffer>;
  } catch (error) {
    if (!codeOf(error)?.startsWith('Z_')) throw error;
    throw new Error(`The gzip is cut off or damaged: ${messageOf(error)}.`);
  }
}

export async function* limited(
  chunks: AsyncIterable<Buffer>,
  mostBytes: number,
): AsyncGenerator<Buffer> {
  let total = 0;
  for await (const chunk of chunks) {
    if ((total += chunk.length) > mostBytes) throw tooLargeUnpacked(mostBytes);
    yield chunk;
  }
}

/** A zip and Parquet are read from their end, so from disk. Unlinked at once, it can't be left behind. */
async function spooled(chunks: AsyncIterable<Buffer>, opened: FileHandle[]): Promise<FileHandle> {
  const path = join(tmpdir(), `freshet-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  opened.push(file);
  await unlink(path);
  await writeFile(file, chunks);
  return file;
}
