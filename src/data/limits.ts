const MIB = 1024 * 1024;

/** Characters in one row, of any format. */
export const LONGEST_ROW = 16 * MIB;
/** JSON objects and arrays, or XML elements, in one row of a file. Each costs far more memory than its text. */
export const MOST_CONTAINERS = 1_000_000;
/** Levels of JSON or XML. */
export const DEEPEST_NESTING = 100;
/** Levels of HTML, where tags that are never closed add up. */
export const DEEPEST_HTML = 1000;
/** As many as a spreadsheet has. */
export const MOST_COLUMNS = 16_384;
/** Bytes that a gzip or zip may unpack to, unless `maxUnpackedBytes` says otherwise. */
export const MOST_UNPACKED_BYTES = 4096 * MIB;
/** Bytes of memory for a workbook's shared strings, which are all held. */
export const MOST_SHARED_TEXT = 256 * MIB;
/** Merged cells of a sheet that span rows, which are held too. */
export const MOST_MERGES = 500_000;
/** Bytes of a binary .xls workbook, which is held whole. */
export const LARGEST_BINARY_WORKBOOK = 128 * MIB;
/** Sheets of an .ods workbook. */
export const MOST_SHEETS = 10_000;
/** Cells of an .ods sheet that are copies of another, for which a few bytes can ask. */
export const MOST_REPEATED_CELLS = 20_000_000;
/** Of one row group of Parquet: its bytes unpacked, and the values in its lists and structs. */
export const LARGEST_ROW_GROUP = { bytes: 512 * MIB, nestedValues: 5_000_000 };
/** Unpacked bytes of the Parquet pages that are decoded at once: one or more of each column. */
export const MOST_PAGE_BYTES = 128 * MIB;

export const ROW_LIMIT_IN_WORDS = `the limit of ${LONGEST_ROW / MIB} MiB for one row`;

export function tooDeep(format: string): Error {
  return new Error(`The ${format} is nested deeper than the limit of ${DEEPEST_NESTING} levels.`);
}

export function tooLargeUnpacked(mostBytes: number): Error {
  return new Error(
    `The file unpacks to more than the limit of ${mostBytes.toLocaleString('en-US')} bytes. If that is right, raise the source's \`maxUnpackedBytes\`.`,
  );
}
