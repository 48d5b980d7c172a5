// A binary workbook, of Excel 5 to 2003. Its container is opened in memory, so it has a limit of size.
import type { FileHandle } from 'node:fs/promises';
import iconv from 'iconv-lite';
import { LARGEST_BINARY_WORKBOOK } from '../../../../data/limits';
import type { JoinRuns, Setting } from '../../footnote-marks';
import { BUILT_IN_FORMATS, stylesOf } from '../number-format';
import { locked, SharedStrings, type Sheet } from '../workbook';
import { streamsIn } from './container';
import { eachRecord, Fields, RECORD, type TextStyle } from './records';
import { sheetAt, type Globals } from './sheet';

const EXCEL_97 = 0x600;
const SUPERSCRIPT = 1;
const SUBSCRIPT = 2;
const STRUCK_OUT = 8;
const WORKSHEET = 0;
/** Those that aren't `cp` and their number. */
const CODE_PAGES: Record<number, string> = {
  367: 'latin1',
  10_000: 'macintosh',
  32_768: 'macintosh',
  32_769: 'cp1252',
  65_001: 'utf-8',
};

export async function openXls(file: FileHandle, joinRuns: JoinRuns): Promise<Sheet[]> {
  const stream = workbookIn(await bytesOf(file));
  const text: TextStyle = { fonts: [], joinRuns };
  const strings = new SharedStrings();
  const codes = new Map(BUILT_IN_FORMATS);
  const formatIds: number[] = [];
  const places: { name: string; hidden: boolean; start: number }[] = [];
  let from1904 = false;

  eachRecord(stream, 0, (type, offset) => {
    const fields = new Fields(stream, offset);
    switch (type) {
      case RECORD.BOF:
        if (fields.integer(2) < EXCEL_97) text.decode = decoderOf(1252);
        break;
      case RECORD.FILE_PASS:
        throw locked();
      case RECORD.CODE_PAGE:
        text.decode &&= decoderOf(fields.integer(2));
        break;
      case RECORD.DATE_1904:
        from1904 = fields.integer(2) === 1;
        break;
      case RECORD.FONT:
        // No font has the number 4.
        if (text.fonts.length === 4) text.fonts.push('plain');
        text.fonts.push(settingOf(fields.bytes(10)));
        break;
      case RECORD.FORMAT:
        codes.set(fields.integer(2), fields.text(text, text.decode ? 1 : 2));
        break;
      case RECORD.XF:
        formatIds.push(fields.bytes(4).readUInt16LE(2));
        break;
      case RECORD.BOUND_SHEET: {
        const [start, state, kind] = [fields.integer(4), fields.integer(1), fields.integer(1)];
        const name = fields.text(text, 1);
        if (kind === WORKSHEET) places.push({ name, hidden: (state & 3) !== 0, start });
        break;
      }
      case RECORD.SST: {
        const count = fields.bytes(8).readUInt32LE(4);
        for (let done = 0; done < count && fields.hasMore; done++) strings.add(fields.text(text));
      }
    }
  });
  const globals: Globals = { stream, text, strings, styles: stylesOf(formatIds, codes, from1904) };
  return places.map(({ start, ...place }) => ({ ...place, ...sheetAt(start, globals) }));
}

function settingOf(font: Buffer): Setting {
  const [flags, script] = [font.readUInt16LE(2), font.readUInt16LE(8)];
  if (script === SUPERSCRIPT) return 'raised';
  return script === SUBSCRIPT || flags & STRUCK_OUT ? 'apart' : 'plain';
}

async function bytesOf(file: FileHandle): Promise<Buffer> {
  const { size } = await file.stat();
  if (size > LARGEST_BINARY_WORKBOOK) {
    const limit = `${LARGEST_BINARY_WORKBOOK / 2 ** 20} MiB`;
    throw new Error(`The .xls workbook is past the limit of ${limit}. Save it as .xlsx or CSV.`);
  }
  const { buffer, bytesRead } = await file.read(Buffer.alloc(size), 0, size, 0);
  return buffer.subarray(0, bytesRead);
}

function workbookIn(bytes: Buffer): Buffer {
  const streams = streamsIn(bytes);
  // An .xlsx with a password comes in the same container.
  if (streams.has('encryptedpackage')) throw locked();
  const read = streams.get('workbook') ?? streams.get('book');
  if (!read) throw new Error('The file is an Office document, but no workbook.');
  return read();
}

function decoderOf(codePage: number): (bytes: Buffer) => string {
  const encoding = CODE_PAGES[codePage] ?? `cp${codePage}`;
  const fix = 'Save it as .xlsx or CSV.';
  if (!iconv.encodingExists(encoding)) {
    throw new Error(`The workbook's text is in the unknown code page ${codePage}. ${fix}`);
  }
  return (bytes) => {
    const text = iconv.decode(bytes, encoding);
    if (!text.includes('\ufffd')) return text;
    throw new Error(`The workbook's text is not ${encoding}, as it says. ${fix}`);
  };
}
