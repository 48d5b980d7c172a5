// An OpenDocument has all its sheets in one XML file. Unpacking is far quicker than parsing, so the
// file is searched once for where each sheet lies, and only the stretch that is wanted is parsed.
import { MOST_SHEETS } from '../../../../data/limits';
import type { Zip } from '../../zip';
import { damaged } from '../workbook';

const CONTENT = 'content.xml';
const TABLE_TAG = /<(\/?)(?:\w+:)?table(?=[\s/>])(?:[^<>"']|"[^<"]*"|'[^<']*'){0,2000}>/g;
const LONGEST_TAG = 8192;

/** In bytes. */
export interface Stretch {
  start: number;
  end: number;
}

export class Content {
  private reader?: { chunks: AsyncIterator<Buffer>; chunk: Buffer; start: number };

  constructor(private readonly zip: Zip) {}

  /** The tables that are not within another, each with the tag that opens it. */
  async tables(): Promise<(Stretch & { tag: string })[]> {
    const tables: (Stretch & { tag: string })[] = [];
    let [rest, offset, depth] = ['', 0, 0];
    for await (const chunk of this.zip.read(CONTENT)) {
      const text = rest + chunk.toString('latin1');
      let done = Math.max(text.length - LONGEST_TAG, 0);
      for (const { 0: tag, 1: closes, index } of text.matchAll(TABLE_TAG)) {
        done = Math.max(done, index + tag.length);
        if (!closes && depth++ === 0) {
          tables.push({
            start: offset + index,
            end: 0,
            tag: Buffer.from(tag, 'latin1').toString(),
          });
        }
        if ((closes || tag.endsWith('/>')) && --depth === 0) {
          tables.at(-1)!.end = offset + index + tag.length;
        }
      }
      if (tables.length > MOST_SHEETS) {
        const limit = MOST_SHEETS.toLocaleString('en-US');
        throw new Error(`The workbook has more sheets than the limit of ${limit}.`);
      }
      [rest, offset] = [text.slice(done), offset + done];
    }
    if (depth !== 0) throw damaged('a sheet has no end');
    return tables;
  }

  /** One at a time. Stretches that are asked for in their order cost one unpacking together. */
  async *bytes({ start, end }: Stretch): AsyncGenerator<Buffer> {
    if (!this.reader || this.reader.start > start) {
      await this.reader?.chunks.return?.();
      this.reader = { chunks: this.zip.read(CONTENT), chunk: Buffer.alloc(0), start: 0 };
    }
    for (const { reader } = this; ;) {
      const { chunk, start: at } = reader;
      if (at + chunk.length > start) yield chunk.subarray(Math.max(start - at, 0), end - at);
      if (at + chunk.length >= end) return;
      const next = await reader.chunks.next();
      if (next.done) return;
      [reader.chunk, reader.start] = [next.value, at + chunk.length];
    }
  }
}
