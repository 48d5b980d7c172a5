// Chooses a workbook's sheets, and reads each as a grid.
import { findSourceName, looseName } from '../../../data/columns/names';
import { LONGEST_ROW } from '../../../data/limits';
import type { XlsxOptions } from '../../../job/sources/file';
import { listed } from '../../../support/words';
import { Unreadable, type Contents, type Piece, type Reading } from '../contents';
import { countFilled, isFilled, textOf, type Cells, type GridRow } from '../grid/cells';
import { readGrid, SAMPLE_ROWS } from '../grid/grid';
import { findHeader, isRow, namedColumns } from '../grid/header';
import { asHeaders } from '../grid/labels';
import { Profile } from '../grid/profile';
import { filledRows, type Sheet } from './workbook';

const STYLE = { unit: 'row', delimiter: '\t', ragged: true, addressed: true };
/** No sheet can have this name. */
const EVERY_ALIKE = '*';

export async function readWorkbook(
  all: Sheet[],
  options: XlsxOptions,
  reading: Reading,
): Promise<Contents> {
  const { sheet: wanted, skip = 0 } = options;
  const sheets =
    wanted === undefined || wanted === EVERY_ALIKE
      ? await findSheets(all, options, reading)
      : [...new Set([wanted].flat().map((one) => sheetCalled(one, all)))];
  const gridOf = (sheet: Sheet): Promise<Contents<Cells>> =>
    readGrid(filledRows(sheet, skip), options, STYLE, reading);
  if (sheets.length === 1) return gridOf(sheets[0]!);

  const start = startOf(await firstRowsOf(sheets[0]!), options, reading);
  const bare = { header: start.names, until: options.until };
  return joined(sheets, async (sheet) =>
    sheet !== sheets[0] && goesOn(start, await firstRowsOf(sheet))
      ? readGrid(filledRows(sheet, 0), bare, STYLE, reading)
      : gridOf(sheet),
  );
}

const nameOf = ({ name }: Sheet): string => JSON.stringify(name);

function sheetCalled(wanted: string | number, sheets: Sheet[]): Sheet {
  const names = sheets.map(({ name }) => name);
  const at =
    typeof wanted === 'number' ? wanted - 1 : names.indexOf(findSourceName([wanted], names) ?? '');
  if (sheets[at]) return sheets[at];
  throw noSheet(JSON.stringify(wanted), sheets);
}

function noSheet(which: string, sheets: Sheet[]): Error {
  if (sheets.length === 0) return new Error('The file has no worksheet.');
  const choices = listed(sheets.map(nameOf));
  return new Error(`The workbook has no sheet ${which}. Set \`sheet\` to one of ${choices}.`);
}

/** Another sheet is never read unasked: that could pass last year's rows for this year's. */
async function findSheets(all: Sheet[], options: XlsxOptions, reading: Reading): Promise<Sheet[]> {
  const inView = all.filter(({ hidden }) => !hidden);
  const [first] = inView;
  if (!first) throw noSheet('in view', all);
  const takesAll = options.sheet === EVERY_ALIKE;
  const [table = first, ...alike] =
    options.header || inView.length === 1
      ? inView.slice(0, takesAll ? undefined : 1)
      : await sheetsWithTable(inView, options, reading);
  const rest = inView.slice(inView.indexOf(table) + 1).filter((sheet) => !alike.includes(sheet));
  const headless = await sheetsThatGoOn(table, rest, options, reading);
  const parts = inView.filter((sheet) => [table, ...alike, ...headless].includes(sheet));
  if (takesAll) {
    reading.log(`Reading the sheets ${listed(parts.map(nameOf))}.`);
    return parts;
  }
  if (parts.length > 1) {
    reading.suggest?.({ sheet: EVERY_ALIKE });
    const sign =
      alike.length > 0
        ? `The sheets ${listed([table, ...alike].map(nameOf))} have the same header, so the table may go on from one to the next.`
        : `The table of the sheet ${nameOf(table)} seems to go on in ${listed(headless.map(nameOf))}, with no header.`;
    throw new Error(
      `${sign} Set \`sheet\` to the one to read, to a list, or to '*' for all of them.`,
    );
  }
  if (table !== first) {
    reading.suggest?.({ sheet: table.name });
    throw new Error(
      `The table is not on the first sheet, ${nameOf(first)}, but seems to be on ${nameOf(table)}. Set \`sheet\`.`,
    );
  }
  if (all.length > 1) {
    const others = listed(all.filter((other) => other !== first).map(nameOf));
    reading.log.warn(`Reading the sheet ${nameOf(first)}, not ${others}. Set \`sheet\` to choose.`);
  }
  return [first];
}

/** The first sheet that holds the table, and those after it that have its header over some rows. */
async function sheetsWithTable(
  sheets: Sheet[],
  { sheet: wanted, skip, headerRows }: XlsxOptions,
  { expectedColumns, suggest }: Reading,
): Promise<Sheet[]> {
  const holdsTable = (rows: GridRow[]): boolean => {
    if (expectedColumns.length > 0) {
      return namedColumns(asHeaders(rows, headerRows), expectedColumns).some(Boolean);
    }
    // Behind a transform nothing says what the table is like, so a run takes the first sheet.
    if (!suggest && !wanted) return true;
    const full = rows.filter(({ cells }) => countFilled(cells) > 1).length;
    return full > 1 && full * 2 > rows.length;
  };
  const namesIn = (row?: GridRow): string =>
    JSON.stringify(row?.cells.filter(isFilled).map(textOf).map(looseName).sort());
  const found: Sheet[] = [];
  let header: string | undefined;
  for (const sheet of sheets) {
    const rows = (await firstRowsOf(sheet)).filter(({ line }) => line > (skip ?? 0));
    if (found.length > 0) {
      if (rows.slice(0, -1).some((row) => namesIn(row) === header)) found.push(sheet);
    } else if (holdsTable(rows)) {
      const row = rows[skip === undefined ? findHeader(rows, expectedColumns) : 0];
      // Unless the job names it, a lone cell is as likely a title that every sheet has.
      const isHeader = wanted || expectedColumns.length > 0 || countFilled(row?.cells ?? []) > 1;
      if (isHeader) header = namesIn(row);
      found.push(sheet);
    }
  }
  return found;
}

async function sheetsThatGoOn(
  table: Sheet,
  later: Sheet[],
  options: XlsxOptions,
  reading: Reading,
): Promise<Sheet[]> {
  if (later.length === 0) return [];
  const start = startOf(await firstRowsOf(table), options, reading);
  const found: Sheet[] = [];
  for (const sheet of later) if (goesOn(start, await firstRowsOf(sheet))) found.push(sheet);
  return found;
}

/** A table's header, and its first rows. */
interface Start {
  names: string[];
  rows: Cells[];
}

function startOf(first: GridRow[], options: XlsxOptions, { expectedColumns }: Reading): Start {
  const { skip, headerRows, labels } = options;
  const lines = first.filter(({ line }) => line > (skip ?? 0));
  const headers = asHeaders(lines, headerRows);
  const header = options.header
    ? { cells: options.header, lastLine: 0 }
    : headers[skip === undefined ? findHeader(lines, expectedColumns, headers) : 0];
  const below = lines.filter(({ line }) => line > (header?.lastLine ?? 0)).slice(labels);
  return { names: Array.from(header?.cells ?? [], textOf), rows: below.map(({ cells }) => cells) };
}

/** A sheet goes on with a table if it is no wider, and starts with lines that are like the table's rows. */
function goesOn({ rows }: Start, first: GridRow[]): boolean {
  const own = first.map(({ cells }) => cells);
  const widthOf = (lines: Cells[]): number =>
    Math.max(0, ...lines.map((cells) => cells.findLastIndex(isFilled) + 1));
  if (!own[0] || widthOf(own) > widthOf(rows)) return false;
  const profile = new Profile(rows);
  const alike = own.filter((cells) => profile.resembles(cells));
  return alike[0] === own[0] && alike.length * 2 > own.length && isRow(own[0], rows);
}

async function firstRowsOf(sheet: Sheet): Promise<GridRow[]> {
  const rows: GridRow[] = [];
  let size = 0;
  for await (const piece of sheet.rows()) {
    for (const [at, cells] of (piece.entries as Cells[]).entries()) {
      if (cells.some(isFilled)) rows.push({ cells, line: piece.places[at]! });
    }
    if (rows.length >= SAMPLE_ROWS || (size += piece.size) > LONGEST_ROW) break;
  }
  return rows.slice(0, SAMPLE_ROWS);
}

/** Each sheet has its own titles and notes, and may have the columns in another order. */
async function joined(
  sheets: Sheet[],
  gridOf: (sheet: Sheet) => Promise<Contents<Cells>>,
): Promise<Contents> {
  const inSheet = (sheet: Sheet, error: unknown): Error =>
    new Error(`In the sheet ${nameOf(sheet)}: ${(error as Error).message}`, { cause: error });
  const first = await gridOf(sheets[0]!).catch((error: unknown) => {
    throw inSheet(sheets[0]!, error);
  });
  const { header = [] } = first;

  async function* rowsIn(sheet: Sheet): AsyncGenerator<Piece<Cells>> {
    const { header: own = [], pieces } = sheet === sheets[0] ? first : await gridOf(sheet);
    const order = header.map((name) => own.indexOf(findSourceName([name], own) ?? name));
    if (own.length !== header.length || order.includes(-1)) {
      const [these, those] = [own, header].map((names) => listed(names) || 'none');
      throw new Error(`Its columns are ${these}, but those of the first are ${those}.`);
    }
    for await (const piece of pieces) {
      const entries = piece.entries.map((entry) =>
        entry instanceof Unreadable ? entry : order.map((at) => entry[at]),
      );
      yield { ...piece, entries, within: `sheet ${nameOf(sheet)}` };
    }
  }
  async function* pieces(): AsyncGenerator<Piece<Cells>> {
    for (const sheet of sheets) {
      try {
        yield* rowsIn(sheet);
      } catch (error) {
        throw inSheet(sheet, error);
      }
    }
  }
  return { ...first, pieces: pieces() };
}
