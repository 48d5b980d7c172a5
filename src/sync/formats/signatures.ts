// Binary formats that come in place of a file, known by their first bytes.

const UNPACK = 'Only gzip and zip are unpacked.';
const EXPORT = 'Export its rows as CSV or Parquet.';
const NO_TABLE = 'It holds no table that can be read.';

/** Each pattern is matched against the bytes as Latin-1. */
/* eslint-disable no-control-regex */
const FORMATS: [start: RegExp, name: string, advice: string][] = [
  [
    /^\x09[\0\x02\x04\x08][\x04\x06\x08\x10]\0/,
    'a sheet of Excel 4 or older',
    'Save it as .xlsx or CSV.',
  ],
  [/^PARE[\0-\x1f]/, 'encrypted Parquet', 'Save it without encryption.'],
  [/^BZh[1-9]1AY&SY/, 'packed with bzip2', UNPACK],
  [/^\xfd7zXZ\0/, 'packed with xz', UNPACK],
  [/^\x28\xb5\x2f\xfd/, 'packed with Zstandard', UNPACK],
  [/^\x04\x22\x4d\x18/, 'packed with LZ4', UNPACK],
  [/^7z\xbc\xaf\x27\x1c/, 'a 7-Zip archive', UNPACK],
  [/^Rar!\x1a\x07/, 'a RAR archive', UNPACK],
  [/^[^]{257}ustar[\0 ]/, 'a tar archive', UNPACK],
  [/^SQLite format 3\0/, 'a SQLite database', 'Read it with sql().'],
  [/^[^]{8}DUCK[^]\0/, 'a DuckDB database', EXPORT],
  [/^\0\x01\0\0Standard (Jet|ACE) DB/, 'an Access database', EXPORT],
  [/^(ARROW1|FEA1)\0/, 'Arrow or Feather', EXPORT],
  [/^Obj\x01/, 'Avro', EXPORT],
  [/^ORC(?=[^]{0,8}\0)/, 'ORC', EXPORT],
  [/^(\x89HDF\r\n|CDF[\x01\x02\x05])/, 'HDF5 or netCDF', EXPORT],
  [/^\$FL[23]@\(#\)/, 'an SPSS file', EXPORT],
  [/^<stata_dta>/, 'a Stata file', EXPORT],
  [/^(\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB)/, 'a SAS file', EXPORT],
  [/^\0\0\x27\x0a/, 'a shapefile', 'Export it as GeoJSON or CSV.'],
  [/^[\x03\x30\x83][^][\x01-\x0c][\x01-\x1f][^]{8}\0\0/, 'a dBASE table', EXPORT],
  [/^%PDF-\d/, 'a PDF', NO_TABLE],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*)/, 'an image', NO_TABLE],
  [
    /^(\xef\xbb\xbf)?<\?xml[^]{0,200}progid="Excel\.Sheet"/,
    'an Excel 2003 XML workbook',
    'Save it as .xlsx or CSV.',
  ],
];
const PARQUET = /^PAR1[\0-\x1f]/;
/* eslint-enable no-control-regex */

/** As many bytes as the patterns look at. */
export const SIGNATURE_BYTES = 512;

export const isParquet = (start: Buffer): boolean => PARQUET.test(start.toString('latin1', 0, 5));

/** The container of Office's binary formats. */
export const isCompoundFile = (start: Buffer): boolean =>
  start.toString('hex', 0, 4) === 'd0cf11e0';

export function refuseKnownFormat(start: Buffer, kind: string): void {
  const text = start.toString('latin1', 0, SIGNATURE_BYTES);
  const [, name, advice] = FORMATS.find(([pattern]) => pattern.test(text)) ?? [];
  // Whoever asks for XML may well want that workbook's elements.
  if (name && !(kind === 'xml' && name.includes('XML'))) {
    throw new Error(`The file is ${name}. ${advice}`);
  }
}
