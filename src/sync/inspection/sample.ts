import type { Row, RunContext } from '../../job/context';
import { DEFAULT_MAX_REJECTED_RATIO } from '../../job/define';
import type { Sample, SampleRequest } from '../../protocol/inspection';
import type { NativeGate } from '../../protocol/native-gate';
import type { Source } from '../../job/sources';
import { sourceProblems } from '../../job/validation/source';
import type { Redactor } from '../../support/secrets';
import { counted } from '../../support/words';
import { RunLogWriter } from '../threads/run-log';
import { openSource } from '../sources/open';
import type { Batch, SourceRequest } from '../sources/source';
import { unwrapped, wrapperOf } from './wrapped-rows';
import { columnNames } from './column-names';
import { guessColumn } from './guess-column';
import { chooseKey } from './key';
import { recognize } from './recognize';

const FILE_ROWS = 100_000;
// Each page may count against a quota.
const API_ROWS = 1000;
const MOST_CELLS = 5_000_000;
const MOST_COLUMNS = 1000;

/** The rows read so far, a list of values for each of the source's columns. */
class Rows {
  readonly values = new Map<string, unknown[]>();
  readonly unreadable: Sample['unreadable'] = { count: 0 };
  count = 0;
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
  const request = requestFor(gate, redactor);
  check(sourceOf('csv', asked.location, { ...asked.options, items: undefined, sheet: undefined }));
  const { reader, options } = await recognize(asked, request);
  const isApi = reader === 'http' || reader === 'dataGoKr';
  const mostRows = asked.mostRows ?? (isApi ? API_ROWS : FILE_ROWS);
  const source = await openSource(check(sourceOf(reader, asked.location, options)), {
    ...request,
    chunkSize: Math.min(mostRows, request.chunkSize),
  });

  const rows = new Rows();
  let step;
  try {
    while (!(step = await source.batches.next()).done) {
      rows.add(step.value);
      const taken = rows.count + rows.unreadable.count;
      if (taken >= mostRows || rows.count * rows.values.size >= MOST_CELLS) break;
    }
  } finally {
    await source.batches.return(undefined);
    await source.close?.();
  }
  refuseIfUnfit(rows, redactor);

  const whole = step.done === true;
  const shortfall = step.done ? step.value?.incomplete : undefined;
  if (shortfall) {
    const fix = /`paging(: false)?`/.test(shortfall)
      ? '\nWith add, --whole takes one reply as whole.'
      : '';
    throw new Error(`No job was written, since its runs would be short. ${shortfall}${fix}`);
  }
  const sources = [...rows.values].filter(([from]) => from.trim() !== '');
  const names = columnNames(sources.map(([from]) => from));
  const guessed = sources.map(([from, values], at) => {
    values.length = rows.count;
    return guessColumn(names[at]!, from, Array.from(values), rows.pointMayGroup);
  });
  return {
    reader,
    options,
    wrapper: rows.wrapper,
    unreadable: redactor.redactAll(rows.unreadable),
    rows: rows.count,
    whole,
    columns: guessed.map(({ column }) => column),
    ...chooseKey(guessed, asked.key),
  };
}

function sourceOf(kind: Sample['reader'], location: string, given: object): Source {
  const options = Object.fromEntries(Object.entries(given).filter(([, set]) => set !== undefined));
  const isApi = kind === 'http' || kind === 'dataGoKr';
  return isApi ? { kind, url: location, options } : { kind, location, options };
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

function requestFor(gate: NativeGate, redactor: Redactor): SourceRequest {
  const context: RunContext = {
    job: '',
    log: new RunLogWriter(redactor, () => undefined).log,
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
