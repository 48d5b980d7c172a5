import { inspect } from 'node:util';
import type { Row } from '../../../job/context';
import type { RejectedRow } from '../../../protocol/outcome';
import type { Paging } from '../../../job/sources/http';
import { isRecord } from '../../../support/json';
import { clipped } from '../../../support/words';
import type { RecordBatch, SourceEnd, SourceRequest } from '../source';
import type { ApiClient, Page } from './client';
import { linkedPages } from './linked-pages';
import { numberedPages } from './numbered-pages';
import type { Part } from './parts';
import { withParams } from './query';
import { Tally } from './tally';
import { firstParams, isNumbered } from './paging';
import { type Pages, type Walk } from './walk';

export async function firstPageOf(
  part: Part,
  client: ApiClient,
  signal: AbortSignal,
): Promise<Page> {
  const { paging } = client.style;
  const url = withParams(part.url, firstParams(paging));
  const page = await client.page({ url, home: part.url, signal });
  if (client.style.paging !== paging) return firstPageOf(part, client, signal);
  const { total } = client.style.options;
  if (total !== undefined && page.total === undefined && page.items.length > 0) {
    const place = typeof total === 'string' ? `at '${total}'` : `in the header ${total.header}`;
    throw new Error(`GET ${url.href}: The reply has no count of rows ${place}. Correct \`total\`.`);
  }
  return page;
}

export async function* readPart(
  part: Part,
  start: Omit<Walk, 'home' | 'tally'>,
  request: SourceRequest,
): AsyncGenerator<RecordBatch, SourceEnd> {
  const over = new AbortController();
  const signal = AbortSignal.any([start.signal, over.signal]);
  const tally = new Tally();
  const pages = pagesOf({ ...start, home: part.url, tally, signal }, start.client.style.paging);
  try {
    for (;;) {
      const { done, value } = await pages.next();
      if (done) return { ...tally.verdict(value), paged: tally.read > start.first.items.length };
      yield* batchesOf(value.items, part, tally, request);
      if (tally.overrun) return { incomplete: tally.overrun };
    }
  } finally {
    over.abort();
  }
}

function pagesOf(walk: Walk, paging: Paging | undefined): Pages {
  return isNumbered(paging) ? numberedPages(walk, paging) : linkedPages(walk, paging);
}

function* batchesOf(
  items: unknown[],
  part: Part,
  { pages, total }: Tally,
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
