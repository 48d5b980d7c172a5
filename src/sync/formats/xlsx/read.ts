import type { XlsxOptions } from '../../../job/sources/file';
import { listed } from '../../../support/words';
import type { Contents, Reading } from '../contents';
import { countFilled, type GridRow } from '../grid/cells';
import { readGrid, SAMPLE_ROWS } from '../grid/grid';
import { namedColumns } from '../grid/header';
import type { Zip } from '../zip';
import { firstRowsOf, readSheet } from './sheet';
import { chooseSheet, readWorkbook, type Sheet, type Workbook } from './workbook';

const STYLE = { unit: 'row', delimiter: '\t', ragged: true, addressed: true };

export async function readXlsx(
  zip: Zip,
  options: XlsxOptions,
  reading: Reading,
): Promise<Contents> {
  const workbook = await readWorkbook(zip);
  const sheet = chooseSheet(workbook.sheets, options.sheet);
  if (options.sheet === undefined && workbook.sheets.length > 1) {
    if (!options.header) await refuseCoverSheet(zip, workbook, sheet, reading);
    const others = workbook.sheets.filter((other) => other !== sheet).map(nameOf);
    reading.log.warn(
      `Reading the sheet ${nameOf(sheet)}, not ${listed(others)}. Set \`sheet\` to choose.`,
    );
  }
  return readGrid(readSheet(zip, sheet, workbook, options.skip ?? 0), options, STYLE, reading);
}

const nameOf = ({ name }: Sheet): string => JSON.stringify(name);

/** The other sheet is only named: reading it unasked could pass last year's rows for this year's. */
async function refuseCoverSheet(
  zip: Zip,
  workbook: Workbook,
  first: Sheet,
  reading: Reading,
): Promise<void> {
  const { expectedColumns, suggest } = reading;
  // Behind a transform nothing says what the table is like.
  if (expectedColumns.length === 0 && !suggest) return;
  const holdsTable = (rows: GridRow[]): boolean => {
    if (expectedColumns.length > 0) return namedColumns(rows, expectedColumns).some(Boolean);
    const full = rows.filter(({ cells }) => countFilled(cells) > 1).length;
    return full > 1 && full * 2 > rows.length;
  };
  for (const sheet of workbook.sheets.filter(({ hidden }) => !hidden)) {
    if (!holdsTable(await firstRowsOf(zip, sheet, workbook, SAMPLE_ROWS))) continue;
    if (sheet === first) return;
    suggest?.({ sheet: sheet.name });
    throw new Error(
      `The table is not on the first sheet, ${nameOf(first)}, but seems to be on ${nameOf(sheet)}. Set \`sheet\`.`,
    );
  }
}
