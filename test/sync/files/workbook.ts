import { zipOf } from '../../support/zip';

const STRINGS =
  '<si><t/></si><si><r><t>東</t></r><r><t>京_x000D_\n</t></r><rPh><t>トウ</t></rPh></si>';

const relations = (targets: [string, string][]) =>
  `<Relationships>${targets.map(([type, to], at) => `<Relationship Id="r${at}" Type="http://x/${type}" Target="${to}"/>`).join('')}</Relationships>`;

/** Style 1 has `format`: a built-in number or a code. A sheet named `hidden` is. */
export function workbook(
  sheets: Record<string, string>,
  {
    format = 0 as number | string,
    from1904 = false,
    calcPr = '',
    afterRows = '',
    strings = STRINGS,
  } = {},
) {
  const names = Object.keys(sheets);
  const custom = typeof format === 'string';
  const list = names.map(
    (name, at) =>
      `<sheet name="${name}" r:id="r${at}" ${name === 'hidden' ? 'state="hidden"' : ''}/>`,
  );
  return zipOf({
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook><workbookPr date1904="${from1904}"/><sheets>${list.join('')}</sheets><calcPr ${calcPr}/></workbook>`,
    'xl/_rels/workbook.xml.rels': relations([
      ...names.map((name): [string, string] => ['worksheet', `/xl/${name}.xml`]),
      ['styles', 'styles.xml'],
      ['sharedStrings', 'strings.xml'],
    ]),
    'xl/strings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${custom ? `<numFmt numFmtId="164" formatCode='${format}'/>` : ''}</numFmts>
      <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="${custom ? 164 : format}"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name) => [
        `xl/${name}.xml`,
        `<x:worksheet><x:sheetData>${sheets[name]}</x:sheetData>${afterRows}</x:worksheet>`,
      ]),
    ),
  });
}
export const text = (value: string, at = '') =>
  `<c ${at && `r="${at}"`} t="inlineStr"><is><t>${value}</t></is></c>`;
export const row = (...cells: string[]) => `<x:row>${cells.join('')}</x:row>`;

const cellOf = (cell: string) => (/^[1-9]\d*$/.test(cell) ? `<c><v>${cell}</v></c>` : text(cell));

/** The rows of a sheet, from lines of CSV that has no quotes. */
export const sheetOf = (csv: string) =>
  csv
    .split('\n')
    .map((line) => row(...line.split(',').map(cellOf)))
    .join('');
