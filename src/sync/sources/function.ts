import { inspect } from 'node:util';
import { withMembers, type Row } from '../../job/context';
import type { FunctionSource } from '../../job/sources';
import { QuotaWatch } from '../../requests/quota-watch';
import { isRecord } from '../../support/json';
import { counted } from '../../support/words';
import { BATCH_BYTES, bytesOf } from '../../data/batch-bytes';
import { countOf } from './http/paths';
import type { Batch, OpenSource, SourceEnd, SourceRequest } from './source';

export function openFunctionSource(source: FunctionSource, request: SourceRequest): OpenSource {
  return { resumed: false, batches: batchesOf(source, request) };
}

async function* batchesOf(
  source: FunctionSource,
  { context, chunkSize }: SourceRequest,
): AsyncGenerator<Batch, SourceEnd> {
  const announced = new AnnouncedTotal();
  const watch = new QuotaWatch(context.fetch);
  let rows: Row[] = [];
  let bytes = 0;
  let before = 0;
  const takeBatch = (): Batch => {
    const places = { prefix: 'row ', first: before + 1 };
    const batch = { rows, bytes, places, total: announced.last };
    before += rows.length;
    rows = [];
    bytes = 0;
    return batch;
  };

  try {
    for await (const row of await source(
      withMembers(context, { total: announced.set, fetch: watch.fetch }),
    )) {
      if (!isRecord(row)) {
        const position = before + rows.length + 1;
        throw new Error(`Row ${position} is ${inspect(row, { depth: 0 })}. Give an object a row.`);
      }
      // A generator may fill the same object again for its next row.
      const copy = { ...row };
      bytes += bytesOf(copy);
      if (rows.push(copy) >= chunkSize || bytes > BATCH_BYTES) yield takeBatch();
    }
  } catch (error) {
    // What came before the failure is as good as any other row.
    if (rows.length > 0) yield takeBatch();
    throw error;
  }
  if (rows.length > 0) yield takeBatch();
  if (watch.usedUp) throw watch.usedUp;
  return announced.against(before);
}

/** What a source said with `context.total`. One that pages may say it anew with each page. */
class AnnouncedTotal {
  last?: number;
  private lowest = Infinity;
  private moved = false;

  readonly set = (value: unknown): void => {
    const total = countOf(value);
    if (total === undefined) {
      throw new Error(`context.total takes a number of rows, not ${inspect(value, { depth: 0 })}.`);
    }
    // Past its last row, or when it loses its way, a service may answer "none of none".
    if (total === 0 && this.last) return;
    this.moved ||= this.last !== undefined && total !== this.last;
    this.lowest = Math.min(this.lowest, total);
    this.last = total;
  };

  against(read: number): SourceEnd {
    if (this.last === undefined) return {};
    const [gave, announced] = [read.toLocaleString('en-US'), counted(this.last, 'row')];
    if (read < this.lowest) {
      return { incomplete: `The source gave ${gave} of the ${announced} it announced.` };
    }
    if (this.moved) return { shifted: 'The announced total moved while the rows were read.' };
    return read > this.last
      ? { shifted: `The source announced ${announced} and gave ${gave}.` }
      : { paged: true };
  }
}
