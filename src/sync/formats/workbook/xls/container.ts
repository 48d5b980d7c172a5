// The container of binary Office documents, [MS-CFB]: a small file system whose streams are chains
// of sectors. The libraries for it follow a damaged chain for ever.
import { damaged } from '../workbook';

const HEADER_BYTES = 512;
/** The header ends with the places of the first sectors of the allocation table. */
const PLACES_AT = 76;
const ENTRY_BYTES = 128;
const MINI_SECTOR_BYTES = 64;
/** A smaller stream is kept in mini sectors, which are all in the root's own stream. */
const SMALLEST_STREAM = 4096;

const broken = (): Error => damaged("it can't be opened, and may be cut off");

/** Bytes that are divided into sectors, which are numbered from 0. */
class Sectors {
  constructor(
    private readonly bytes: Buffer,
    private readonly size: number,
  ) {}

  get count(): number {
    return Math.ceil(this.bytes.length / this.size);
  }

  at(number: number): Buffer {
    if (number >= this.count) throw broken();
    return this.bytes.subarray(number * this.size, (number + 1) * this.size);
  }

  /** The allocation table gives each sector's successor, or a negative number after the last. */
  chain(start: number, table: Buffer, length?: number): Buffer {
    const sectors: Buffer[] = [];
    const seen = new Set<number>();
    for (let at = start; at >= 0 && sectors.length * this.size < (length ?? Infinity);) {
      if (seen.has(at) || at * 4 + 4 > table.length) throw broken();
      seen.add(at);
      sectors.push(this.at(at));
      at = table.readInt32LE(at * 4);
    }
    const bytes = Buffer.concat(sectors);
    if (bytes.length < (length ?? 0)) throw broken();
    return bytes.subarray(0, length);
  }
}

/** The streams at the container's top, by their names in lower case. Each is read when called for. */
export function streamsIn(file: Buffer): Map<string, () => Buffer> {
  const size = file.length < HEADER_BYTES ? 0 : 2 ** file.readUInt16LE(30);
  if (size !== 512 && size !== 4096) throw broken();
  const sectors = new Sectors(file.subarray(size), size);
  const table = allocationTable(file, sectors, size);
  const directory = sectors.chain(file.readInt32LE(48), table);
  const entryAt = (id: number): Buffer => {
    if ((id + 1) * ENTRY_BYTES > directory.length) throw broken();
    return directory.subarray(id * ENTRY_BYTES, (id + 1) * ENTRY_BYTES);
  };
  const root = entryAt(0);
  const contentOf = (entry: Buffer): Buffer => {
    const [start, length] = [entry.readInt32LE(116), entry.readUInt32LE(120)];
    if (length >= SMALLEST_STREAM) return sectors.chain(start, table, length);
    const mini = new Sectors(sectors.chain(root.readInt32LE(116), table), MINI_SECTOR_BYTES);
    return mini.chain(start, sectors.chain(file.readInt32LE(60), table), length);
  };

  // The root names one of its entries, and each entry two siblings.
  const streams = new Map<string, () => Buffer>();
  const ids = new Set([root.readInt32LE(76)]);
  for (const id of ids) {
    if (id < 0) continue;
    const entry = entryAt(id);
    ids.add(entry.readInt32LE(68)).add(entry.readInt32LE(72));
    const [name = ''] = entry.toString('utf16le', 0, 64).split('\0');
    streams.set(name.toLowerCase(), () => contentOf(entry));
  }
  return streams;
}

/** The places that don't fit in the header are in sectors, each of which ends with the next one's. */
function allocationTable(file: Buffer, sectors: Sectors, size: number): Buffer {
  const count = Math.min(file.readUInt32LE(44), Math.ceil((sectors.count * 4) / size));
  const places = numbersIn(file.subarray(PLACES_AT, HEADER_BYTES));
  for (let next = file.readInt32LE(68); next >= 0 && places.length < count;) {
    const more = numbersIn(sectors.at(next));
    if (more.length * 4 < size) throw broken();
    next = more.pop()!;
    places.push(...more);
  }
  const used = places.slice(0, count).filter((place) => place >= 0);
  return Buffer.concat(used.map((place) => sectors.at(place)));
}

function numbersIn(bytes: Buffer): number[] {
  return Array.from({ length: bytes.length >> 2 }, (_, at) => bytes.readInt32LE(at * 4));
}
