// From the lines of a CSV file, a sheet or an HTML table to a header and the rows under it.
//
// The first lines are a sample, which shows what the rows are like (survey.ts, profile.ts) and which
// cells are columns (layout.ts). A run then goes by five rules, and guesses nothing more:
//
// 1. The header is the line that names most of the job's columns, or else the first full one (header.ts).
// 2. What stands above it is left out, unless it looks like rows (header.ts).
// 3. Lines right under it that can't be rows are rejected, until `labels` counts them (labels.ts).
// 4. Totals, notes and a second table at the end are rejected, until `until` names them (body.ts).
// 5. What `labels` and `until` leave out must not look like rows (footer.ts).
//
// A new kind of report belongs in inspection/frame.ts, where `add` guesses these options.
import type { GridOptions } from '../../../job/sources/file';
import { counted } from '../../../support/words';
import { keep, Unreadable, type Contents, type Piece, type Reading } from '../contents';
import { LONGEST_ROW } from '../../../data/limits';
import { peek } from '../peek';
import type { Sieve } from '../sieve';
import { Body, type Table } from './body';
import { isFilled, lineOf, textOf, type Cells, type GridRow } from './cells';
import { pointMayGroup } from './decimals';
import { footerTest, withoutFooter } from './footer';
import { findHeader, hidesRows, namedColumns } from './header';
import { asHeaders, countDoubtful, countLabels, numbersColumns } from './labels';
import { Layout, type GridStyle } from './layout';
import { Spacing } from './spacing';
import { survey } from './survey';

/** How many rows are looked at to find the header and the layout. Fewer, if they are very long. */
export const SAMPLE_ROWS = 200;

type Style = GridStyle & { unit: string };
type Header = GridRow & { lastLine: number; named: boolean };

interface SampledLine {
  cells: Cells | Unreadable;
  line: number;
}

const isReadable = (row: SampledLine): row is GridRow => !(row.cells instanceof Unreadable);
const cellsOf = (rows: readonly GridRow[]): Cells[] => rows.map(({ cells }) => cells);

export async function readGrid(
  raw: AsyncIterable<Piece<Cells>>,
  options: GridOptions,
  style: Style,
  reading: Reading,
  offered?: Sieve,
): Promise<Contents<Cells>> {
  const { unit, delimiter, addressed } = style;
  const { until } = options;
  const peeked = await peek(withoutEmptyRows(raw), SAMPLE_ROWS, ({ entries, size }) =>
    entries.length > 0 ? Math.max(entries.length, (size / LONGEST_ROW) * SAMPLE_ROWS) : 0,
  );
  const first = peeked.seen
    .flatMap(({ entries, places }) => entries.map((cells, at) => ({ cells, line: places[at]! })))
    .slice(0, SAMPLE_ROWS);
  if (first.filter(isReadable).length < 2) peeked.throwIfFailed();

  const header = chooseHeader(first, options, style, reading);
  if (!header) return { unit, pieces: peeked.all };
  const lines = first.filter(isReadable).filter(({ line }) => line > header.lastLine);
  const labels = lines.splice(0, options.labels ?? 0);
  const endsTable = until ? footerTest(until, delimiter) : undefined;
  const footerAt = lines.findIndex(({ cells }) => endsTable?.(cells) !== undefined);
  if (footerAt >= 0) lines.length = footerAt;
  const strays = lines.splice(
    0,
    options.labels === undefined ? strayLabels(header, lines, style) : 0,
  );
  const { table, rows } = survey(header.cells, lines, style);
  const sample = cellsOf(rows);

  checkAbove(first, header, { ...table, sample }, options, reading);
  const above = first.filter(isReadable).filter(({ line }) => line < header.line);
  reading.onStart?.({
    above,
    header,
    below: [...strays, ...lines],
    labels: strays.length,
    rows: sample,
  });
  checkLabels(labels, table, reading);

  const spaced = (): Table & { spacing: Spacing } => ({
    ...table,
    spacing: new Spacing(rows, addressed),
  });
  const layout = new Layout(header.cells, sample, style);
  const below = linesAfter(peeked.all, labels.at(-1)?.line ?? header.lastLine, strays, delimiter);
  const body = until ? withoutFooter(below, until, spaced(), reading) : below;
  const sieve = !until && layout.takesRowsAsTheyAre ? offered : undefined;
  if (sieve) {
    sieve.width = layout.names.length;
    sieve.form.push(header.cells, table.profile.startsWithFigure);
  }
  return {
    unit,
    sieve,
    header: layout.names,
    pointMayGroup: pointMayGroup(sample, delimiter),
    pieces: rowsOf(body, { ...spaced(), layout }, until, reading, sieve),
  };
}

/** Undefined for a file with no lines. */
function chooseHeader(
  first: SampledLine[],
  options: GridOptions,
  { unit, delimiter }: Style,
  reading: Reading,
): Header | undefined {
  const rows = first.filter(isReadable);
  const { expectedColumns } = reading;
  const candidates = asHeaders(rows, options.headerRows);
  const header = options.header
    ? { cells: [...options.header], line: 0, lastLine: 0 }
    : candidates[options.skip === undefined ? findHeader(rows, expectedColumns, candidates) : 0];
  const named = header !== undefined && (namedColumns([header], expectedColumns)[0] ?? 0) > 0;
  const broken = first.findLast((row) => row.line < (header?.line ?? Infinity) && !isReadable(row));
  if (broken && !named) {
    const { reason } = broken.cells as Unreadable;
    throw new Error(
      `The header can't be read at ${unit} ${broken.line}, or a title there needs \`skip\`. ${reason}`,
    );
  }
  if (!header) return undefined;
  if (first.at(-1)?.line === header.line && !named && !mayBeBareHeader(header, reading)) {
    const text = rows.map(({ cells }) => cells.join(delimiter)).join(' ');
    throw new Error(`The file holds no table, only ${reading.quote(text)}.`);
  }
  return { ...header, named };
}

function strayLabels(header: Header, lines: GridRow[], style: Style): number {
  const doubtful = countDoubtful(cellsOf(lines));
  if (doubtful === 0) return 0;
  const { rows } = survey(header.cells, lines.slice(doubtful), style);
  return countLabels(header.cells, cellsOf(lines.slice(0, doubtful)), cellsOf(rows));
}

/** A lone line is an empty table's header, or a message such as "Too many requests, try later." */
function mayBeBareHeader({ cells }: GridRow, { expectedColumns }: Reading): boolean {
  return expectedColumns.length === 0 && cells.length > 1 && !/[.!]$/.test(textOf(cells.at(-1)));
}

function checkAbove(
  first: SampledLine[],
  header: Header,
  { unit, delimiter, sample }: Table & { sample: Cells[] },
  options: GridOptions,
  { log, quote }: Reading,
): void {
  if (options.header) return;
  const above = first.filter(({ line }) => line < header.line);
  const place = `${unit} ${header.line}`;
  if (hidesRows(above.filter(isReadable), header, sample)) {
    throw new Error(
      `The header seems to be ${place}, ${quote(header.cells.join(delimiter))}, but what stands above it looks like rows: the rows may have grown wider there, or a second table starts. Set \`skip\` to the number of ${unit}s above the true header.`,
    );
  }
  const text = above.map(({ cells }) => lineOf(cells, ' ').trim()).join(' / ');
  if (above.length === 0) log.debug(`The header is ${place}.`);
  else {
    const count = counted(above.length, unit);
    log(`The header is ${place}; what stands above it is left out (${count}): ${quote(text)}.`);
  }
}

function checkLabels(labels: GridRow[], table: Table, { log, quote }: Reading): void {
  for (const { cells, line } of labels) {
    const what = `${table.unit} ${line}, ${quote(cells.join(table.delimiter))}`;
    if (table.profile.proves(cells) && !numbersColumns(cells)) {
      throw new Error(`\`labels\` would leave out ${what}, which looks like a row.`);
    }
    log(`The labels under the header are left out: ${what}.`);
  }
}

async function* withoutEmptyRows(raw: AsyncIterable<Piece<Cells>>): AsyncGenerator<Piece<Cells>> {
  const counts = (entry: Cells | Unreadable): boolean =>
    entry instanceof Unreadable || entry.some(isFilled);
  for await (const piece of raw) yield piece.entries.every(counts) ? piece : keep(piece, counts);
}

async function* linesAfter(
  pieces: AsyncIterable<Piece<Cells>>,
  lastLine: number,
  strays: GridRow[],
  delimiter: string,
): AsyncGenerator<Piece<Cells>> {
  const reason = `This looks like labels or units under the header. Set \`labels: ${strays.length}\` to leave them out, or \`labels: 0\` if they are rows.`;
  for await (const piece of pieces) {
    for (const { cells, line } of strays) {
      const at = piece.places.indexOf(line);
      if (at >= 0) piece.entries[at] = new Unreadable(reason, lineOf(cells, delimiter));
    }
    yield (piece.places[0] ?? 0) > lastLine ? piece : keep(piece, (_, line) => line > lastLine);
  }
}

async function* rowsOf(
  pieces: AsyncIterable<Piece<Cells>>,
  table: Table & { layout: Layout; spacing: Spacing },
  until: GridOptions['until'],
  reading: Reading,
  sieve?: Sieve,
): AsyncGenerator<Piece<Cells>> {
  let rows: Piece<Cells> = { entries: [], places: [], size: 0 };
  const body = new Body(table, until, reading, (entry, line) => {
    rows.entries.push(entry);
    rows.places.push(line);
  });
  function takeKnownAbove(line: number): void {
    for (let known; (known = sieve?.takeAbove(line));) {
      const { entries } = known;
      while (entries.length > 0 && !body.passesOver(known.firstLine, known.nextLine - 1))
        body.take(sieve!.cutFirst(known), known.firstLine - 1);
      if (entries.length > 0) (rows.passed ??= []).push({ before: rows.entries.length, entries });
    }
  }
  for await (const { entries, places, size } of pieces) {
    entries.forEach((entry, at) => {
      takeKnownAbove(places[at]!);
      body.take(entry, places[at]!);
    });
    takeKnownAbove(Infinity);
    yield { ...rows, size };
    rows = { entries: [], places: [], size: 0 };
  }
  body.end();
  yield rows;
}
