import type { XlsxOptions } from '../../../job/sources/file';
import type { Contents, Reading } from '../contents';
import { readGrid } from '../grid/grid';
import type { Zip } from '../zip';
import { readSheet } from './sheet';
import { chooseSheet, readWorkbook } from './workbook';

const STYLE = { unit: 'row', delimiter: '\t', ragged: true, addressed: true };

export async function readXlsx(
  zip: Zip,
  options: XlsxOptions,
  reading: Reading,
): Promise<Contents> {
  const workbook = await readWorkbook(zip);
  const sheet = chooseSheet(workbook.sheets, options.sheet);
  if (options.sheet === undefined && workbook.sheets.length > 1) {
    const which = `${JSON.stringify(sheet.name)}, one of ${workbook.sheets.length} sheets`;
    reading.log.warn(`Reading ${which}. Set \`sheet\` to choose.`);
  }
  return readGrid(readSheet(zip, sheet, workbook, options.skip ?? 0), options, STYLE, reading);
}
