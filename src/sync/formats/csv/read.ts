import type { CsvOptions } from '../../../job/sources/file';
import { parseInPieces, type Contents, type Reading } from '../contents';
import type { Cells } from '../grid/cells';
import { readGrid } from '../grid/grid';
import { Sieve } from '../sieve';
import { plainLineEnds, withPlainLineEnds, type Text } from '../text';
import { findDelimiter } from './delimiter';
import { csvParser, parserWaryOfEscapes, type EscapedSyntax } from './escapes';

// Excel's way to name the delimiter.
const SEP_LINE = /^"?sep=([^\n"])"?[,;\t]*\n/i;
// A header may well be `<TICKER>,<DATE>`, so it takes a closing tag too.
const XML = /^\s*<(?:\?xml|[a-z][^]*<\/[\w:]+>)/i;
const JSON_TEXT = /^\s*(?:\[\s*)?\{\s*(?:"[^"\n]*"\s*:|\})/;

export function refuseMarkup(start: string, wanted: string, { quote }: Reading): void {
  const other = XML.test(start) ? 'XML or HTML' : JSON_TEXT.test(start) && 'JSON';
  if (other) throw new Error(`${other} came in place of ${wanted}: ${quote(start)}.`);
}

export async function readCsv(
  text: Text,
  options: CsvOptions,
  reading: Reading,
): Promise<Contents> {
  const start = plainLineEnds(text.start);
  refuseMarkup(start, 'CSV', reading);

  const declared = SEP_LINE.exec(start)?.[1];
  const { quote = '"', escape, multiline = false, ragged = false } = options;
  const skip = Math.max(options.skip ?? 0, declared ? 1 : 0);
  const syntax = { quote, escape, multiline, skip };
  const delimiter =
    options.delimiter ??
    declared ??
    findDelimiter(start, text.whole, syntax, options.header ? [] : reading.expectedColumns);

  // Behind a transform no column is expected, and every row is needed.
  const sieve = reading.expectedColumns.length > 0 ? sieveFor({ ...syntax, delimiter }) : undefined;
  const rows = parseInPieces<Cells>(withPlainLineEnds(text.chunks), (onEntry) =>
    escape === undefined
      ? parserWaryOfEscapes({ ...syntax, delimiter }, onEntry, reading, sieve)
      : csvParser({ ...syntax, delimiter }, onEntry, sieve),
  );
  const style = { unit: 'line', delimiter, ragged, addressed: false };
  const contents = await readGrid(rows, options, style, reading, sieve);
  return { ...contents, wellFormed: text.wellFormed };
}

function sieveFor(syntax: EscapedSyntax): Sieve {
  let cells: Cells = [];
  const sieve: Sieve = new Sieve([syntax.delimiter, syntax.quote], (line) => {
    parser.write(`${line}\n`);
    return cells;
  });
  const parser = csvParser({ ...syntax, skip: 0 }, (entry) => (cells = entry as Cells), sieve);
  return sieve;
}
