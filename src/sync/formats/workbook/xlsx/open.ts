import { posix } from 'node:path';
import type { OnEntry } from '../../contents';
import type { JoinRuns } from '../../footnote-marks';
import type { Cells } from '../../grid/cells';
import type { Attributes, XmlHandlers } from '../../xml-parser';
import type { Zip } from '../../zip';
import { BUILT_IN_FORMATS, stylesOf } from '../number-format';
import { SharedStrings, type Sheet } from '../workbook';
import { streamXml } from '../xml-part';
import { readMerges } from './merges';
import { RichText, unescaped } from './rich-text';
import { sheetRows, type Workbook } from './sheet';

export async function openXlsx(zip: Zip, joinRuns: JoinRuns): Promise<Sheet[]> {
  const main = (await relationsOf(zip, '')).find(({ type }) => type === 'officeDocument')?.part;
  if (!main?.endsWith('.xml'))
    throw new Error('The file is not an .xlsx workbook. Save it as one.');
  const relations = await relationsOf(zip, main);
  const partOf = (wanted: string): string | undefined =>
    relations.find(({ type }) => type === wanted)?.part;

  const elements = await elementsOf(zip, main, ['workbookPr', 'sheet', 'calcPr']);
  const says = (flag: string): boolean =>
    elements.some((one) => /^(1|true)$/.test(one[flag] ?? ''));
  const [strings, styles] = [partOf('sharedStrings'), partOf('styles')];
  const workbook: Workbook = {
    strings: strings ? await readSharedStrings(zip, strings, joinRuns) : new SharedStrings(),
    styles: styles ? await readStyles(zip, styles, says('date1904')) : [],
    awaitsCalculation: says('fullCalcOnLoad'),
    joinRuns,
  };
  return elements.flatMap((sheet) => {
    const id = Object.entries(sheet).find(([name]) => name.endsWith(':id'))?.[1];
    const part = relations.find((it) => it.id === id && it.type === 'worksheet')?.part;
    if (!part) return [];
    return {
      name: unescaped(sheet.name ?? ''),
      hidden: (sheet.state ?? 'visible') !== 'visible',
      rows: () => streamXml<Cells>(zip.read(part), part, (onRow) => sheetRows(workbook, onRow)),
      merges: () => readMerges(zip, part),
    };
  });
}

async function readPart<Entry>(
  zip: Zip,
  name: string,
  createHandlers: (onEntry: OnEntry<Entry>) => XmlHandlers,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const piece of streamXml(zip.read(name), name, createHandlers)) {
    for (const entry of piece.entries) entries.push(entry as Entry);
  }
  return entries;
}

function elementsOf(zip: Zip, part: string, names: string[]): Promise<Attributes[]> {
  return readPart<Attributes>(zip, part, (onEntry) => ({
    open: (name, attributes) => names.includes(name) && onEntry(attributes, 0),
  }));
}

async function relationsOf(
  zip: Zip,
  part: string,
): Promise<Record<'id' | 'type' | 'part', string>[]> {
  const { dir, base } = posix.parse(part);
  const elements = await elementsOf(zip, posix.join(dir, '_rels', `${base}.rels`), [
    'Relationship',
  ]);
  // Names of parts ignore letter case.
  const names = new Map(zip.names.map((name) => [name.toLowerCase(), name]));
  return elements.map(({ Id = '', Type = '', Target = '' }) => {
    const target = posix.resolve('/', dir, Target).slice(1);
    return { id: Id, type: posix.basename(Type), part: names.get(target.toLowerCase()) ?? target };
  });
}

async function readSharedStrings(
  zip: Zip,
  part: string,
  joinRuns: JoinRuns,
): Promise<SharedStrings> {
  const [strings, text] = [new SharedStrings(), new RichText(joinRuns)];
  await readPart(zip, part, () => ({
    open: (name, attributes) => text.open(name, attributes),
    text: (content) => text.text(content),
    close(name) {
      text.close(name);
      // A copy: a slice would keep the markup around it in memory too.
      if (name === 'si') strings.add(Buffer.from(text.take()).toString());
    },
  }));
  return strings;
}

async function readStyles(zip: Zip, part: string, from1904: boolean): Promise<Workbook['styles']> {
  const codes = new Map(BUILT_IN_FORMATS);
  let section = '';
  const formatIds = await readPart<number>(zip, part, (onEntry) => ({
    open(name, { numFmtId, formatCode = '' }) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name;
      if (name === 'numFmt' && section === 'numFmts') codes.set(Number(numFmtId), formatCode);
      if (name === 'xf' && section === 'cellXfs') onEntry(Number(numFmtId), 0);
    },
  }));
  return stylesOf(formatIds, codes, from1904);
}
