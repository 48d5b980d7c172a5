import { parseInPieces, type OnEntry, type Piece } from '../contents';
import { LONGEST_ROW, ROW_LIMIT_IN_WORDS } from '../../../data/limits';
import { decode } from '../decode';
import { localName, xmlParser, type XmlHandlers } from '../xml-parser';

const isRow = (name: string): boolean => name === 'row' || name === 'si' || name === 'table-row';

/** Streams XML of a workbook. Its handlers get names without their prefixes. */
export function streamXml<Entry>(
  bytes: AsyncIterable<Buffer>,
  name: string,
  createHandlers: (onEntry: OnEntry<Entry>) => XmlHandlers,
): AsyncGenerator<Piece<Entry>> {
  return parseInPieces<Entry>(decode(bytes), (onEntry) => {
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
