import type { Row, RunContext } from '../../job/context';
import { DEFAULT_MAX_REJECTED_RATIO } from '../../job/define';
import type { Sample, SampleRequest } from '../../protocol/inspection';
import type { NativeGate } from '../../protocol/native-gate';
import type { Source } from '../../job/sources';
import type { GridStart } from '../formats/contents';
import type { FileSource } from '../../job/sources/file';
import { sourceProblems } from '../../job/validation/source';
import type { Redactor } from '../../support/secrets';
import { counted, listed } from '../../support/words';
import { RunLogWriter } from '../threads/run-log';
import { LONGEST_FOOTER } from '../formats/grid/body';
import { openFileSource } from '../sources/file/open';
import { openSource } from '../sources/open';
import type { Batch, OpenSource, SourceRequest } from '../sources/source';
import { unwrapped, wrapperOf } from './wrapped-rows';
import { childTableFor } from './child-tables';
import { columnNames } from './column-names';
import { guessFooter, guessHeading } from './frame';
import { timeColumnOf } from './time-column';
import { guessColumn } from './guess-column';
import { chooseKey } from './key';
import { recognize } from './recognize';
import { removeSubtotals } from './subtotals';
import { withSuggestedOptions } from './trials';

const FILE_ROWS = 100_000;
// Each page may count against a quota.
const API_ROWS = 1000;
const MOST_CELLS = 5_000_000;
const MOST_BYTES = 128 * 2 ** 20;
const MOST_COLUMNS = 1000;
const GRIDS = ['csv', 'fixed', 'xlsx', 'html'];
const NO_HEADER =
  'The first line looks like a row, so the file is taken to have no header. Name its columns with --names, or if that line is the header, say where it is with --skip.';

/** The rows read so far, a list of values for each of the source's columns. */
class Rows {
  readonly values = new Map<string, unknown[]>();
  readonly unreadable: Sample['unreadable'] = { count: 0 };
  count = 0;
  /** They are all that the source has. */
  whole = false;
  pointMayGroup = false;
  wrapper?: string;

  add({ header, rows, unreadable = [], pointMayGroup = false }: Batch): void {
    this.pointMayGroup = pointMayGroup;
    this.unreadable.count += unreadable.length;
    this.unreadable.first ??= unreadable[0];
    if (this.count === 0) this.wrapper = wrapperOf(rows[0]);
    for (const given of rows as Row[]) {
      const row = this.wrapper ? unwrapped(given, this.wrapper) : given;
      if (header)
        for (const [at, name] of header.entries()) this.column(name)[this.count] = row[at];
      else for (const name of Object.keys(row)) this.column(name)[this.count] = row[name];
      this.count++;
    }
  }

  private column(name: string): unknown[] {
    const values = this.values.get(name) ?? [];
    if (this.values.set(name, values).size <= MOST_COLUMNS) return values;
    throw new Error(`The rows have more than ${MOST_COLUMNS} fields. Check \`items\`.`);
  }
}

/** Reads the first rows through the reader that the job will use, and describes them. */
export async function sampleSource(
  asked: SampleRequest,
  gate: NativeGate,
  redactor: Redactor,
): Promise<Sample> {
  const sample = await sampled(asked, gate, redactor);
  if (
    asked.options.sheet ||
    sample.options.sheet !== '*' ||
    (sample.key.length > 0 && sample.duplicates === 0)
  )
    return sample;
  throw new Error(
    "Several sheets have the table's header, and no key tells their rows apart, so each may be another edition of it. Name the one to read with --sheet, or give --sheet '*' if they are one table.",
  );
}

async function sampled(
  asked: SampleRequest,
  gate: NativeGate,
  redactor: Redactor,
): Promise<Sample> {
  const { location, key } = asked;
  let guesses: string[] = [];
  const request = requestFor(gate, redactor, (message) => guesses.push(message));
  const unchosen = { items: undefined, sheet: undefined, table: undefined, widths: undefined };
  check(sourceOf('csv', location, { ...asked.options, ...unchosen }));
  const { reader, options: recognized } = await recognize(asked, request);
  const isApi = reader === 'http' || reader === 'dataGoKr';
  const mostRows = asked.mostRows ?? (isApi ? API_ROWS : FILE_ROWS);
  const chunkSize = Math.min(mostRows, request.chunkSize);

  const { options, result: rows } = await withSuggestedOptions(
    recognized,
    async (tried, suggest) => {
      guesses = [];
      const source = check(sourceOf(reader, location, tried));
      const onStart = (start: GridStart): void => {
        const heading = guessHeading(start, tried);
        if (heading) suggest?.(heading);
      };
      const opened = await (isApi
        ? openSource(source, { ...request, chunkSize })
        : openFileSource(source as FileSource, { ...request, chunkSize, suggest, onStart }));
      const read = await readSample(opened, mostRows);
      const footer = GRIDS.includes(reader) && read.whole && guessFooter([...read.values.values()]);
      if (footer) suggest?.(footer);
      return read;
    },
    // Of two tables, the larger may well be the one that is wanted.
    ({ count, unreadable }) => unreadable.count > Math.max(count, LONGEST_FOOTER),
  );
  refuseIfUnfit(rows, redactor);
  if (isApi) guesses = [];
  if (options.header && !recognized.header) guesses.unshift(NO_HEADER);
  if (options.headerRows && !recognized.headerRows) {
    guesses.unshift(
      `The header has ${counted(options.headerRows as number, 'line')}, whose names are joined.`,
    );
  }
  if (options.sheet !== recognized.sheet && options.sheet !== '*') {
    guesses.unshift(
      `The first sheet holds no table, so the job reads ${JSON.stringify(options.sheet)}.`,
    );
  }
  if (options.escape && !recognized.escape) guesses.push('The file escapes with backslashes.');

  const columns = new Map([...rows.values].filter(([from]) => from.trim() !== ''));
  for (const values of columns.values()) values.length = rows.count;
  const filters = GRIDS.includes(reader) ? removeSubtotals(columns, key) : [];
  const names = columnNames([...columns.keys()]);
  const guessed = [...columns].map(([from, values], at) =>
    guessColumn(names[at]!, from, Array.from(values), rows.pointMayGroup),
  );
  const chosen = chooseKey(guessed, key);
  if (options.paging && chosen.key.length === 0) {
    throw new Error(
      `No key tells the ${counted(rows.count, 'row')} apart, and without one a run can't notice rows that slip between pages. Name the columns that should with \`key\`. They are ${listed([...columns.keys()], 60)}.`,
    );
  }
  // A child names its parent by the key.
  const children = (chosen.key.length > 0 ? guessed : []).map((one) =>
    childTableFor(one, Array.from(columns.get(one.column.options.from)!)),
  );
  return {
    reader,
    options,
    wrapper: rows.wrapper,
    filters,
    guesses,
    unreadable: redactor.redactAll(rows.unreadable),
    rows: guessed[0]?.stored.length ?? 0,
    whole: rows.whole,
    columns: guessed.filter((_, at) => !children[at]).map(({ column }) => column),
    children: children.filter((child) => child !== undefined),
    ...chosen,
    timeColumn: timeColumnOf(guessed, chosen.key),
  };
}

async function readSample(source: OpenSource, mostRows: number): Promise<Rows> {
  const rows = new Rows();
  let step;
  try {
    for (let bytes = 0; !(step = await source.batches.next()).done;) {
      rows.add(step.value);
      if (rows.count + rows.unreadable.count >= mostRows) return rows;
      bytes += step.value.bytes ?? 0;
      if (rows.count * rows.values.size >= MOST_CELLS || bytes >= MOST_BYTES) return rows;
    }
  } finally {
    await source.batches.return(undefined);
    await source.close?.();
  }
  const shortfall = step.value?.incomplete;
  if (shortfall) {
    const fix = /`paging(: false)?`/.test(shortfall)
      ? '\nWith add, --whole takes one reply as whole.'
      : '';
    throw new Error(`No job was written, since its runs would be short. ${shortfall}${fix}`);
  }
  rows.whole = true;
  return rows;
}

function sourceOf(kind: Sample['reader'], location: string, given: object): Source {
  const options = Object.fromEntries(Object.entries(given).filter(([, set]) => set !== undefined));
  const isApi = kind === 'http' || kind === 'dataGoKr';
  return isApi ? { kind, url: location, options } : ({ kind, location, options } as FileSource);
}

function check(source: Source): Source {
  const problems = sourceProblems(source);
  if (problems.length > 0) throw new Error(problems.join(' '));
  return source;
}

function refuseIfUnfit({ count, values, unreadable }: Rows, redactor: Redactor): void {
  const all = count + unreadable.count;
  if (unreadable.first && unreadable.count / all > DEFAULT_MAX_REJECTED_RATIO) {
    const { location, reason } = redactor.redactAll(unreadable.first);
    throw new Error(
      `${unreadable.count.toLocaleString('en-US')} of ${counted(all, 'row')} can't be read, so no run would count as fresh. The first is at ${location}: ${reason}`,
    );
  }
  if (count === 0 || values.size === 0) throw new Error('The source has no rows to learn from.');
}

function requestFor(
  gate: NativeGate,
  redactor: Redactor,
  onLog: (message: string) => void,
): SourceRequest {
  const context: RunContext = {
    job: '',
    log: new RunLogWriter(redactor, ({ message }) => onLog(message)).log,
    signal: new AbortController().signal,
    progress: () => undefined,
    since: null,
    params: {},
    fetch: () => Promise.reject(new Error('No code of a job runs in a sample.')),
  };
  return {
    context,
    directory: '.',
    dataUrl: '',
    gate,
    redactor,
    chunkSize: 1000,
    expectedColumns: [],
  };
}
