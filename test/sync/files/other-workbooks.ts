// Writes the binary and the OpenDocument workbooks of the tests.
import { utils, write } from 'cfb';
import { zipOf } from '../../support/zip';

export const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
export const long = (value: number) => Buffer.from(Int32Array.of(value).buffer);
export const double = (value: number) => Buffer.from(Float64Array.of(value).buffer);
export const wide = (text: string) => Buffer.from(text, 'utf16le');
export const unicode = (text: string) =>
  Buffer.concat([words(text.length), Buffer.of(1), wide(text)]);

export function record(type: number, ...fields: Buffer[]) {
  const data = Buffer.concat(fields);
  return Buffer.concat([words(type, data.length), data]);
}

export const label = (row: number, column: number, text: string) =>
  record(0x204, words(row, column, 0), unicode(text));
export const number = (row: number, column: number, value: number, style = 0) =>
  record(0x203, words(row, column, style), double(value));

export function container(name: string, content: Buffer): Buffer {
  const file = utils.cfb_new();
  utils.cfb_add(file, name, content);
  return Buffer.from(write(file, { type: 'buffer' }));
}

/** Style 1 is a date. A sheet named `hidden` is. */
export function xls(sheets: Record<string, Buffer[]>, globals: Buffer[] = [], version = 0x600) {
  const part = (kind: number, records: Buffer[]) =>
    Buffer.concat([record(0x809, words(version, kind)), ...records, record(0x0a)]);
  const bodies = Object.values(sheets).map((records) => part(0x10, records));
  const head = (first: number) =>
    part(5, [
      record(0xe0, words(0, 0)),
      record(0xe0, words(0, 14)),
      ...globals,
      ...Object.keys(sheets).map((name, at) =>
        record(
          0x85,
          long(first + Buffer.concat(bodies.slice(0, at)).length),
          Buffer.of(Number(name === 'hidden'), 0, name.length, ...(version === 0x600 ? [0] : [])),
          Buffer.from(name),
        ),
      ),
    ]);
  const stream = Buffer.concat([head(head(0).length), ...bodies]);
  return container(version === 0x600 ? 'Workbook' : 'Book', stream);
}

const isNumber = (cell: string) => /^[1-9]\d*$/.test(cell);
const cellsOf = (csv: string) => csv.split('\n').map((line) => line.split(','));

/** The records of a sheet, from lines of CSV that has no quotes. */
export const recordsOf = (csv: string) =>
  cellsOf(csv).flatMap((cells, row) =>
    cells.map((cell, at) => (isNumber(cell) ? number(row, at, +cell) : label(row, at, cell))),
  );

export const odsCell = (content: string, attributes = 'office:value-type="string"') =>
  `<table:table-cell ${attributes}><text:p>${content}</text:p></table:table-cell>`;
export const odsRow = (cells: string, attributes = '') =>
  `<table:table-row ${attributes}>${cells}</table:table-row>`;

export const odsRowsOf = (csv: string) =>
  cellsOf(csv)
    .map((cells) => {
      const typed = (cell: string) =>
        isNumber(cell) ? `office:value-type="float" office:value="${cell}"` : undefined;
      return odsRow(cells.map((cell) => odsCell(cell, typed(cell))).join(''));
    })
    .join('');

/** Text of the style `up` is raised. A sheet named `hidden` is. */
export function ods(sheets: Record<string, string>, more: Record<string, string> = {}) {
  const tables = Object.entries(sheets).map(
    ([name, rows]) =>
      `<table:table table:name="${name}" table:style-name="${name}">${rows}</table:table>`,
  );
  return zipOf({
    mimetype: 'application/vnd.oasis.opendocument.spreadsheet',
    'META-INF/manifest.xml': '<manifest:manifest/>',
    'content.xml': `<office:document-content><office:automatic-styles>
      <style:style style:name="hidden"><style:table-properties table:display="false"/></style:style>
      <style:style style:name="up"><style:text-properties style:text-position="super 58%"/></style:style>
      <style:style style:name="struck"><style:text-properties style:text-line-through-style="solid"/></style:style>
      </office:automatic-styles><office:body><office:spreadsheet>${tables.join('')}</office:spreadsheet></office:body></office:document-content>`,
    ...more,
  });
}
