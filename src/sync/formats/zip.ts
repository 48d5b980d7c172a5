import type { FileHandle } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { crc32, createInflateRaw } from 'node:zlib';
import { fromFdPromise, getFileNameLowLevel, type Entry, type ZipFile } from 'yauzl';
import { messageOf } from '../../support/errors';
import { tooLargeUnpacked } from '../../data/limits';

const MOST_ENTRIES = 65_535;
const DEFLATED = 8;
/** Each piece is a trip to another thread, and yauzl's own would be 16 KB. */
const PIECE_BYTES = 256 * 1024;

/** A zip in an open file, which stays its opener's to close. */
export class Zip {
  /** The entries that count towards the limit: each once, however often it is read. */
  private readonly counted = new Set<string>();
  private unpacked = 0;

  private constructor(
    private readonly archive: ZipFile,
    private readonly entries: Map<string, Entry>,
    private readonly mostBytes: number,
  ) {}

  static async open(file: FileHandle, mostBytes: number): Promise<Zip> {
    try {
      // Nothing is written to disk, so a name that yauzl would refuse does no harm.
      const archive = await fromFdPromise(file.fd, { autoClose: false, decodeStrings: false });
      if (archive.entryCount > MOST_ENTRIES) {
        throw new Error(`it holds more files than the limit of ${MOST_ENTRIES}`);
      }
      const entries = new Map<string, Entry>();
      for await (const entry of archive.eachEntry()) {
        const { generalPurposeBitFlag: flags, fileNameRaw, extraFields } = entry;
        entries.set(getFileNameLowLevel(flags, fileNameRaw, extraFields, false), entry);
      }
      return new Zip(archive, entries, mostBytes);
    } catch (error) {
      throw new Error(`The zip can't be opened, and may be cut off: ${messageOf(error)}`);
    }
  }

  get names(): string[] {
    return [...this.entries.keys()].filter((name) => !name.endsWith('/'));
  }

  async *read(name: string): AsyncGenerator<Buffer> {
    const entry = this.entries.get(name);
    if (!entry) throw new Error(`The zip has no ${name}.`);
    if (entry.isEncrypted()) throw new Error(`${name} in the zip needs a password.`);
    if (!this.counted.has(name)) this.unpacked += entry.uncompressedSize;
    this.counted.add(name);
    if (this.unpacked > this.mostBytes) throw tooLargeUnpacked(this.mostBytes);
    let [checksum, size] = [0, 0];
    try {
      for await (const chunk of await this.unpack(entry)) {
        if ((size += chunk.length) > entry.uncompressedSize)
          throw new Error('it is larger than it declares');
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
    } catch (error) {
      throw new Error(`${name} can't be unpacked from the zip: ${messageOf(error)}.`);
    }
    if (checksum !== entry.crc32) throw new Error(`${name} is damaged: its checksum is wrong.`);
  }

  private async unpack(entry: Entry): Promise<AsyncIterable<Buffer>> {
    if (entry.compressionMethod !== DEFLATED) return this.archive.openReadStreamPromise(entry);
    const packed = await this.archive.openReadStreamPromise(entry, { decodeFileData: false });
    // A failure reaches whoever reads the last stream.
    return pipeline(packed, createInflateRaw({ chunkSize: PIECE_BYTES }), () => undefined);
  }
}
