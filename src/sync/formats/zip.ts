import type { FileHandle } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { fromFdPromise, getFileNameLowLevel, type Entry, type ZipFile } from 'yauzl';
import { messageOf } from '../../support/errors';
import { tooLargeUnpacked } from '../../data/limits';

const MOST_ENTRIES = 65_535;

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
    // yauzl stops an entry that grows past its declared size, but checks no checksum.
    if (!this.counted.has(name)) this.unpacked += entry.uncompressedSize;
    this.counted.add(name);
    if (this.unpacked > this.mostBytes) throw tooLargeUnpacked(this.mostBytes);
    let checksum = 0;
    try {
      const stream = await this.archive.openReadStreamPromise(entry);
      for await (const chunk of stream as AsyncIterable<Buffer>) {
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
    } catch (error) {
      throw new Error(`${name} can't be unpacked from the zip: ${messageOf(error)}.`);
    }
    if (checksum !== entry.crc32) throw new Error(`${name} is damaged: its checksum is wrong.`);
  }
}
