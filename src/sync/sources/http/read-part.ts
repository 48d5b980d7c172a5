import { inspect } from 'node:util';
import type { Row } from '../../../job/context';
import type { RejectedRow } from '../../../protocol/outcome';
import { isRecord } from '../../../support/json';
import { clipped } from '../../../support/words';
import type { RecordBatch, SourceEnd, SourceRequest } from '../source';
import { walkPages, type PagesRequest, type WalkedPage } from './pages';
import type { Part } from './parts';

export async function* readPart(
  part: Part,
  start: Omit<PagesRequest, 'home'>,
  request: SourceRequest,
): AsyncGenerator<RecordBatch, SourceEnd> {
  const pages = walkPages({ ...start, home: part.url });
  try {
    for (;;) {
      const { done, value } = await pages.next();
      if (done) return value;
      yield* batchesOf(value, part, request);
    }
  } finally {
    await pages.return({});
  }
}

function* batchesOf(
  { items, number: pages, total }: WalkedPage,
  part: Part,
  { chunkSize, expectedColumns }: SourceRequest,
): Generator<RecordBatch> {
  const place = `${part.name ? `${part.name}, ` : ''}page ${pages}`;
  // A part's rows often don't say which part they are of.
  const labels = Object.entries(part.values).filter(
    ([name]) => expectedColumns.length === 0 || expectedColumns.flat().includes(name),
  );
  for (let start = 0; start < items.length; start += chunkSize) {
    const rows: Row[] = [];
    const numbers: number[] = [];
    const unreadable: RejectedRow[] = [];
    items.slice(start, start + chunkSize).forEach((item, index) => {
      const number = start + index + 1;
      if (isRecord(item)) {
        for (const [name, value] of labels) if (!Object.hasOwn(item, name)) item[name] = value;
        rows.push(item);
        numbers.push(number);
      } else {
        const value = clipped(inspect(item, { depth: 0 }), 200);
        const reason = 'It is not an object with named fields.';
        unreadable.push({ location: `${place}, row ${number}`, value, reason });
      }
    });
    const locate = (index: number): string => `${place}, row ${numbers[index]}`;
    yield { rows, locate, unreadable, part: part.name, total: part.name ? undefined : total };
  }
}
