// An OpenDocument spreadsheet, as LibreOffice saves it.
import { decode } from '../../decode';
import type { JoinRuns, Setting } from '../../footnote-marks';
import { xmlParser, type Attributes } from '../../xml-parser';
import type { Zip } from '../../zip';
import { locked, type Sheet } from '../workbook';
import { Content } from './content';
import { sheetIn } from './sheet';

const MANIFEST = 'META-INF/manifest.xml';

export async function openOds(zip: Zip, joinRuns: JoinRuns): Promise<Sheet[]> {
  if (!(await mentions(zip, 'mimetype', 'spreadsheet'))) {
    throw new Error('The file is an OpenDocument, but no spreadsheet.');
  }
  if (await mentions(zip, MANIFEST, ':encryption-data')) throw locked();
  const content = new Content(zip);
  const tables = await content.tables();
  const styles = await readStyles(content.bytes({ start: 0, end: tables[0]?.start ?? 0 }));
  return tables.flatMap(({ tag, ...stretch }) => {
    const { 'table:name': name, 'table:style-name': style = '' } = attributesOf(tag);
    // What a link to another file last gave is kept in a table too.
    if (name === undefined) return [];
    const rows = sheetIn(() => content.bytes(stretch), styles.settings, joinRuns);
    return { name, hidden: styles.hidden.has(style), ...rows };
  });
}

async function mentions(zip: Zip, name: string, word: string): Promise<boolean> {
  if (!zip.names.includes(name)) return false;
  for await (const chunk of zip.read(name)) if (chunk.includes(word)) return true;
  return false;
}

function attributesOf(tag: string): Attributes {
  let found: Attributes = {};
  xmlParser({ open: (_, attributes) => (found = attributes) }).write(tag);
  return found;
}

/** The names of the styles of hidden sheets, and how each sets its text. They stand before the first sheet. */
async function readStyles(
  bytes: AsyncIterable<Buffer>,
): Promise<{ hidden: Set<string>; settings: Map<string, Setting> }> {
  const styles = { hidden: new Set<string>(), settings: new Map<string, Setting>() };
  let style = '';
  const parser = xmlParser({
    open(name, attributes) {
      if (name === 'style:style') style = attributes['style:name'] ?? '';
      if (attributes['table:display'] === 'false') styles.hidden.add(style);
      const position = attributes['style:text-position'] ?? '';
      const isStruck = (attributes['style:text-line-through-style'] ?? 'none') !== 'none';
      if (/^(super|[1-9])/.test(position)) styles.settings.set(style, 'raised');
      else if (isStruck || /^(sub|-)/.test(position)) styles.settings.set(style, 'apart');
    },
  });
  for await (const text of decode(bytes)) parser.write(text);
  return styles;
}
