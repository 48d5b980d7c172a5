import { crc32 } from 'node:zlib';
import type { AsyncBuffer, RowGroup } from 'hyparquet' with { 'resolution-mode': 'import' };

/** A writer may give each page a checksum, which the library doesn't look at. */
export async function checkPages(file: AsyncBuffer, { columns }: RowGroup): Promise<void> {
  const { parquetHeader } = await import('hyparquet/src/column.js');
  for (const { meta_data: chunk } of columns) {
    if (!chunk) continue;
    const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    const bytes = await file.slice(start, start + Number(chunk.total_compressed_size));
    for (
      const reader = { view: new DataView(bytes), offset: 0 };
      reader.offset < bytes.byteLength - 1;
    ) {
      const { crc, compressed_page_size: size } = parquetHeader(reader);
      // A writer gives one to all pages of a column, or to none.
      if (crc === undefined) break;
      if (crc32(new Uint8Array(bytes, reader.offset, size)) !== crc >>> 0) {
        throw new Error(`a page of ${chunk.path_in_schema.join('.')} has a wrong checksum`);
      }
      reader.offset += size;
    }
  }
}
