import { posix } from 'node:path';
import { listed } from '../../../support/words';
import { findSourceName } from '../../../data/columns/names';
import { MOST_SHARED_TEXT } from '../../../data/limits';
import type { Attributes } from '../xml-parser';
import type { Zip } from '../zip';
import { BUILT_IN_FORMATS, numberStyle, type NumberStyle } from './number-format';
import { readPart, unescaped } from './part';

/** What a string costs in memory beyond its characters, roughly. */
const STRING_OVERHEAD = 32;

export interface Sheet {
  name: string;
  part: string;
  hidden: boolean;
}

export interface Workbook {
  sheets: Sheet[];
  sharedStrings: string[];
  /** By a cell's style index. */
  styles: (NumberStyle | undefined)[];
  /** The program that wrote it left its formulas to be worked out when it is opened. */
  awaitsCalculation: boolean;
}

export async function readWorkbook(zip: Zip): Promise<Workbook> {
  const main = (await relationsOf(zip, '')).find(({ type }) => type === 'officeDocument')?.part;
  if (!main?.endsWith('.xml'))
    throw new Error('The file is not an .xlsx workbook. Save it as one.');
  const relations = await relationsOf(zip, main);
  const partOf = (wanted: string): string | undefined =>
    relations.find(({ type }) => type === wanted)?.part;

  const elements = await elementsOf(zip, main, ['workbookPr', 'sheet', 'calcPr']);
  const says = (flag: string): boolean =>
    elements.some((one) => /^(1|true)$/.test(one[flag] ?? ''));
  const sheets = elements.flatMap((sheet) => {
    const id = Object.entries(sheet).find(([name]) => name.endsWith(':id'))?.[1];
    const relation = relations.find((it) => it.id === id && it.type === 'worksheet');
    const hidden = (sheet.state ?? 'visible') !== 'visible';
    return relation ? [{ name: unescaped(sheet.name ?? ''), part: relation.part, hidden }] : [];
  });
  const [strings, styles] = [partOf('sharedStrings'), partOf('styles')];
  return {
    sheets,
    sharedStrings: strings ? await readSharedStrings(zip, strings) : [],
    styles: styles ? await readStyles(zip, styles, says('date1904')) : [],
    awaitsCalculation: says('fullCalcOnLoad'),
  };
}

export function chooseSheet(sheets: Sheet[], wanted: string | number | undefined): Sheet {
  const names = sheets.map(({ name }) => name);
  const sheet =
    typeof wanted === 'string'
      ? sheets[names.indexOf(findSourceName([wanted], names) ?? wanted)]
      : wanted === undefined
        ? sheets.find(({ hidden }) => !hidden)
        : sheets[wanted - 1];
  if (sheet) return sheet;
  if (sheets.length === 0) throw new Error('The file has no worksheet.');
  const choices = listed(names.map((name) => JSON.stringify(name)));
  throw new Error(
    `The workbook has no sheet ${JSON.stringify(wanted ?? 'in view')}. Set \`sheet\` to one of ${choices}.`,
  );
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

function readSharedStrings(zip: Zip, part: string): Promise<string[]> {
  let [text, inText, inReadingAid, total] = ['', false, false, 0];
  return readPart<string>(zip, part, (onEntry) => ({
    open(name) {
      inReadingAid ||= name === 'rPh';
      inText = name === 't' && !inReadingAid;
    },
    text: (content) => inText && (text += content),
    close(name) {
      inText = false;
      inReadingAid &&= name !== 'rPh';
      if (name !== 'si') return;
      const bytes = /[^\0-\xff]/.test(text) ? 2 * text.length : text.length;
      if ((total += bytes + STRING_OVERHEAD) > MOST_SHARED_TEXT) {
        const limit = `${MOST_SHARED_TEXT / 2 ** 20} MiB`;
        throw new Error(
          `The workbook's text is past the limit of ${limit}. Save the sheet as CSV.`,
        );
      }
      // A copy: a slice would keep the markup around it in memory too.
      onEntry(unescaped(Buffer.from(text).toString()), 0);
      text = '';
    },
  }));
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
  const styles = new Map([...codes].map(([id, code]) => [id, numberStyle(code, from1904)]));
  return formatIds.map((id) => styles.get(id));
}
