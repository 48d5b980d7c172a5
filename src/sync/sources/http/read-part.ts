import { setImmediate as nextTurn } from 'node:timers/promises';
import { inspect } from 'node:util';
import type { Row } from '../../../job/context';
import type { RejectedRow } from '../../../protocol/outcome';
import { isRecord, type Json } from '../../../support/json';
import { clipped } from '../../../support/words';
import type { RecordBatch, SourceEnd, SourceRequest } from '../source';
import { walkPages, type PagesRequest, type WalkedPage } from './pages';
import type { Part } from './parts';
import type { PartPosition } from './resume';

interface PartReading extends Omit<PagesRequest, 'home' | 'from'> {
  from?: PartPosition;
  /** The source's position, when this part has been read so far. */
  positionAt: (within: PartPosition) => Json | undefined;
}

export async function* readPart(
  part: Part,
  { from, positionAt, ...start }: PartReading,
  request: SourceRequest,
): AsyncGenerator<RecordBatch, SourceEnd> {
  let { place, skip = 0 }: PartPosition = from ?? {};
  const pages = walkPages({ ...start, home: part.url, from: place });
  // After a page that names no next one, another may still come, out of turn.
  let last: PartPosition | undefined;
  try {
    for (;;) {
      const { done, value } = await pages.next();
      if (done) return value;
      // Writing a page may block the thread, so the requests that waited for its slot go out first.
      if (start.client.concurrency > 1) await nextTurn();
      const { items, total, next } = value;
      const positionAfter = (rows: number): Json | undefined =>
        positionAt(
          last ??
            (next && rows === items.length ? { place: next, total } : { place, skip: rows, total }),
        );
      yield* batchesOf(value, part, { skip, positionAfter }, request);
      if (!next) last ??= { place, skip: items.length, total };
      [place, skip] = [next, 0];
    }
  } finally {
    await pages.return({});
  }
}

function* batchesOf(
  { items, number: pages, total, bytes = 0 }: WalkedPage,
  part: Part,
  { skip, positionAfter }: { skip: number; positionAfter: (rows: number) => Json | undefined },
  { chunkSize, expectedColumns }: SourceRequest,
): Generator<RecordBatch> {
  const place = `${part.name ? `${part.name}, ` : ''}page ${pages}`;
  // A part's rows often don't say which part they are of.
  const labels = Object.entries(part.values).filter(
    ([name]) => expectedColumns.length === 0 || expectedColumns.flat().includes(name),
  );
  for (let start = skip; start < items.length; start += chunkSize) {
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
    const count = rows.length + unreadable.length;
    yield {
      rows,
      places: { prefix: `${place}, row `, numbers },
      unreadable,
      position: positionAfter(start + count),
      bytes: (bytes * count) / items.length,
      part: part.name,
      total: part.name ? undefined : total,
    };
  }
}
