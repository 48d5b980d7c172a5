// Parquet is read from its footer, so from a file on disk. A row group can hold millions of rows:
// its packed bytes are held, and its rows decoded a slice at a time.
import type { FileHandle } from 'node:fs/promises';
import type { AsyncBuffer, Compressors, ParquetParsers, RowGroup } from 'hyparquet' with {
  'resolution-mode': 'import',
};
import { messageOf } from '../../../support/errors';
import type { Contents, Piece, Reading } from '../contents';
import { parseJson } from '../../../data/columns/json';
import {
  LARGEST_ROW_GROUP,
  LONGEST_ROW,
  MOST_COLUMNS,
  MOST_PAGE_BYTES,
  ROW_LIMIT_IN_WORDS,
  tooLargeUnpacked,
} from '../../../data/limits';
import { checkPages } from './checksums';
import { timeText, utf8 } from './scalars';
import { takeOverTypes, type Convert } from './values';

const SLICE = { values: 1_000_000, bytes: 16 * 2 ** 20 };
const PIECE_SIZE = 32_768;
const SMALLER_GROUPS = 'Have it written with smaller row groups.';

const parsersFor = (everyDigit?: boolean): Partial<ParquetParsers> => ({
  stringFromBytes: (bytes?: Uint8Array) => bytes && utf8.decode(bytes),
  jsonFromBytes: (bytes?: Uint8Array) => bytes && parseJson(utf8.decode(bytes), everyDigit),
  // Only INT96 is left to these, which is how Spark and Impala write an instant.
  timestampFromNanoseconds: (nanoseconds: bigint) => `${timeText(nanoseconds, 9)}Z`,
});

class PastLimit extends Error {}

export async function readParquet(
  handle: FileHandle,
  mostBytes: number,
  { everyDigit }: Reading,
): Promise<Contents> {
  const parsers = parsersFor(everyDigit);
  const library = await import('hyparquet');
  const { compressors } = await import('hyparquet-compressors');
  const file = await asyncBufferOf(handle);
  const metadata = await library.parquetMetadataAsync(file).catch((error: unknown) => {
    throw new Error(`The Parquet file can't be opened, and may be cut off: ${messageOf(error)}.`);
  });
  const { children: columns } = library.parquetSchema(metadata);
  if (columns.length > MOST_COLUMNS) {
    throw new Error(
      `The file has more columns than the limit of ${MOST_COLUMNS.toLocaleString('en-US')}.`,
    );
  }
  const groups = metadata.row_groups.map(measured);
  if (groups.reduce((sum, { bytes }) => sum + bytes, 0) > mostBytes)
    throw tooLargeUnpacked(mostBytes);
  const converters = columns.map(takeOverTypes);

  async function* pieces(): AsyncGenerator<Piece<unknown[]>> {
    let rowStart = 0;
    for (const [at, { rows, rowsInSlice }] of groups.entries()) {
      const held = library.cachedAsyncBuffer(file, { minSize: 0 });
      for (const end = rowStart + rows; rowStart < end;) {
        const rowEnd = Math.min(rowStart + rowsInSlice, end);
        let slice: unknown[][] = [];
        try {
          if (rowStart === end - rows) await checkPages(held, metadata.row_groups[at]!);
          await library.parquetRead({
            ...{ file: held, metadata, rowStart, rowEnd, parsers, utf8: false },
            compressors: limited(compressors),
            onComplete: (decoded: unknown[][]) => void (slice = decoded),
          });
        } catch (error) {
          if (error instanceof PastLimit) throw error;
          throw new Error(
            `The Parquet file can't be read from row ${rowStart + 1}: ${messageOf(error)}.`,
          );
        }
        yield* piecesOf(slice, rowStart, converters);
        rowStart = rowEnd;
      }
    }
  }
  const header = columns.map(({ element }) => element.name);
  return { unit: 'row', header, hasNulls: true, pieces: pieces() };
}

async function asyncBufferOf(handle: FileHandle): Promise<AsyncBuffer> {
  const { size } = await handle.stat();
  return {
    byteLength: size,
    async slice(start, end = size) {
      if (start < 0 || end > size) throw new Error('it points past its own end');
      const bytes = new Uint8Array(end - start);
      await handle.read(bytes, 0, bytes.length, start);
      return bytes.buffer;
    },
  };
}

/** Nested columns are decoded a whole group at a time, so they have a limit of their own. */
function measured(group: RowGroup): { rows: number; bytes: number; rowsInSlice: number } {
  let [bytes, values, nestedValues] = [0, 0, 0];
  for (const { meta_data: chunk } of group.columns) {
    bytes += Number(chunk?.total_uncompressed_size ?? 0);
    values += Number(chunk?.num_values ?? 0);
    if (chunk && chunk.path_in_schema.length > 1) nestedValues += Number(chunk.num_values);
  }
  if (bytes > LARGEST_ROW_GROUP.bytes || nestedValues > LARGEST_ROW_GROUP.nestedValues) {
    const limit = `${LARGEST_ROW_GROUP.bytes / 2 ** 20} MiB, or of ${LARGEST_ROW_GROUP.nestedValues.toLocaleString('en-US')} nested values`;
    throw new Error(`A row group of the file is past the limit of ${limit}. ${SMALLER_GROUPS}`);
  }
  const rows = Number(group.num_rows);
  const slices = Math.max(values / SLICE.values, bytes / SLICE.bytes, 1);
  return { rows, bytes, rowsInSlice: Math.ceil(rows / slices) };
}

/** A writer may put a whole column in one page, which can't be decoded in part. */
function limited(compressors: Compressors): Compressors {
  let total = 0;
  const entries = Object.entries(compressors).map(([codec, unpack]) => [
    codec,
    (packed: Uint8Array, length: number) => {
      // The library's LZ4 fails on the empty dictionary of a column of nulls.
      if (length === 0) return new Uint8Array();
      if ((total += length) <= MOST_PAGE_BYTES) return unpack(packed, length);
      const limit = `${MOST_PAGE_BYTES / 2 ** 20} MiB`;
      throw new PastLimit(
        `The file's pages unpack to more than the limit of ${limit} at once. ${SMALLER_GROUPS}`,
      );
    },
  ]);
  return Object.fromEntries(entries) as Compressors;
}

function* piecesOf(
  rows: unknown[][],
  before: number,
  converters: Convert[],
): Generator<Piece<unknown[]>> {
  let piece: Piece<unknown[]> = { entries: [], places: [], size: 0 };
  for (const [index, raw] of rows.entries()) {
    const cells = converters.map((convert, at) => convert(raw[at]));
    const size = sizeOf(cells);
    if (size > LONGEST_ROW)
      throw new Error(`Row ${before + index + 1} is longer than ${ROW_LIMIT_IN_WORDS}.`);
    piece.entries.push(cells);
    piece.places.push(before + index + 1);
    if ((piece.size += size) < PIECE_SIZE) continue;
    yield piece;
    piece = { entries: [], places: [], size: 0 };
  }
  yield piece;
}

function sizeOf(value: unknown): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return value.length;
  if (typeof value !== 'object' || value === null) return 4;
  return Object.values(value).reduce((sum: number, item) => sum + sizeOf(item), 0);
}
