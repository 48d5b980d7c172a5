import { setMaxListeners } from 'node:events';
import type { RunContext } from '../../../job/context';
import type { PerRun } from '../../../job/sources/http';
import { messageOf } from '../../../support/errors';
import type { OpenSource, PartEnd, RecordBatch, SourceEnd, SourceRequest } from '../source';
import type { ApiStyle } from './api-style';
import { ApiClient, type Page } from './client';
import { partsOf, type Part } from './parts';
import { firstPageOf } from './pages';
import { readPart } from './read-part';
import { AccessError } from './retry';
import { ahead } from './throttle';

/** So many parts failing in a row mean that the service is down. */
const MOST_FAILED_PARTS = 5;

/** Pages prove nothing about those before them, so a pass never resumes: it starts again. */
export async function openApi(
  source: { url: PerRun<string>; options: ApiStyle['options'] },
  request: SourceRequest,
  styleAt: (url: string) => ApiStyle,
): Promise<OpenSource> {
  const { context } = request;
  const style = styleAt(await forRun(source.url, context));
  const params = { ...(await forRun(source.options.params, context)), ...style.params };
  const each = (await forRun(source.options.each, context)) ?? {};

  const parts = partsOf(style.url, params, each, request.redactor);
  return {
    resumed: false,
    batches: readParts(parts, new ApiClient(style, request), request),
  };
}

function forRun<T>(value: PerRun<T>, context: RunContext): T | Promise<T> {
  return typeof value === 'function' ? (value as (context: RunContext) => T)(context) : value;
}

async function* readParts(
  parts: Part[],
  client: ApiClient,
  request: SourceRequest,
): AsyncGenerator<RecordBatch, SourceEnd> {
  const over = new AbortController();
  const signal = AbortSignal.any([request.context.signal, over.signal]);
  setMaxListeners(0, signal);
  const firstPages: Promise<Page>[] = [];
  const ends: (SourceEnd & PartEnd)[] = [];
  let failures: unknown[] = [];
  let gaveRows = false;
  try {
    for (const [index, part] of parts.entries()) {
      // The first part goes alone, so that a wrong key costs one call.
      const upcoming = parts.slice(
        index + firstPages.length,
        index + (index ? client.concurrency : 1),
      );
      firstPages.push(...upcoming.map((next) => ahead(firstPageOf(next.url, client, signal))));
      const { name } = part;
      try {
        const first = await (firstPages.shift() as Promise<Page>);
        gaveRows ||= first.items.length > 0;
        const end = yield* readPart(part, { client, first, signal }, request);
        if (name === undefined) return end;
        ends.push({ ...end, name, empty: first.items.length === 0 && !end.paged });
        if (gaveRows) failures = [];
      } catch (error) {
        const hopeless = signal.aborted || error instanceof AccessError;
        if (name === undefined || hopeless || failures.push(error) >= MOST_FAILED_PARTS)
          throw error;
        ends.push({ name, incomplete: messageOf(error) });
      }
    }
  } finally {
    over.abort();
  }
  if (!gaveRows && failures.length > 0) throw failures[0];
  const shifted = ends.find((end) => end.shifted);
  return {
    parts: ends.map(({ name, incomplete, empty }) => ({
      name,
      incomplete,
      ...(empty && { empty }),
    })),
    shifted: shifted && `${shifted.name}: ${shifted.shifted}`,
    paged: ends.some((end) => end.paged),
  };
}
