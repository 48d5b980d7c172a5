import { parseInPieces, type OnEntry, type Piece } from '../contents';
import { LONGEST_ROW, ROW_LIMIT_IN_WORDS } from '../../../data/limits';
import { decode } from '../decode';
import { localName, xmlParser, type XmlHandlers } from '../xml-parser';
import type { Zip } from '../zip';

const isRow = (name: string): boolean => name === 'row' || name === 'si';

/** Streams one XML file of a workbook. Its handlers get names without their prefixes. */
export function streamPart<Entry>(
  zip: Zip,
  name: string,
  createHandlers: (onEntry: OnEntry<Entry>) => XmlHandlers,
): AsyncGenerator<Piece<Entry>> {
  return parseInPieces<Entry>(decode(zip.read(name)), (onEntry) => {
    const { open, text, close } = createHandlers(onEntry);
    let held = 0;
    let inRow = false;
    const parser = xmlParser({
      open(tag, attributes, line) {
        const local = localName(tag);
        inRow ||= isRow(local);
        open?.(local, attributes, line);
      },
      text,
      close(tag) {
        const local = localName(tag);
        inRow &&= !isRow(local);
        if (!inRow) held = 0;
        close?.(local);
      },
    });
    return {
      write(chunk) {
        parser.write(chunk);
        if ((held += chunk.length) > LONGEST_ROW) {
          throw new Error(`${name} in the workbook passes ${ROW_LIMIT_IN_WORDS}.`);
        }
      },
      end: () => parser.end(),
    };
  });
}

export async function readPart<Entry>(
  zip: Zip,
  name: string,
  createHandlers: (onEntry: OnEntry<Entry>) => XmlHandlers,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const piece of streamPart(zip, name, createHandlers)) {
    for (const entry of piece.entries) entries.push(entry as Entry);
  }
  return entries;
}

/** A workbook writes the characters that XML can't hold as `_x000D_`. */
export function unescaped(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\da-f]{4})_/gi, (_, code: string) =>
    String.fromCharCode(parseInt(code, 16)),
  );
}
