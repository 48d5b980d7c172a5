import { inspect } from 'node:util';
import type { Row } from '../../job/context';
import type { FunctionSource } from '../../job/sources';
import { isRecord } from '../../support/json';
import { BATCH_BYTES, bytesOf } from './batch-bytes';
import type { Batch, OpenSource, SourceRequest } from './source';

export function openFunctionSource(source: FunctionSource, request: SourceRequest): OpenSource {
  return { resumed: false, batches: batchesOf(source, request) };
}

async function* batchesOf(
  source: FunctionSource,
  { context, chunkSize }: SourceRequest,
): AsyncGenerator<Batch, undefined> {
  let rows: Row[] = [];
  let bytes = 0;
  let before = 0;
  const takeBatch = (): Batch => {
    const first = before + 1;
    const batch = { rows, bytes, locate: (index: number) => `row ${first + index}` };
    before += rows.length;
    rows = [];
    bytes = 0;
    return batch;
  };

  try {
    for await (const row of await source(context)) {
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
}
