// Reads an API part by part. A part that fails is noted and the others are still read, unless the
// failure is one that every part would meet.
import { setMaxListeners } from 'node:events';
import type { RunContext } from '../../../job/context';
import type { PerRun } from '../../../job/sources/http';
import { AccessError, QuotaError } from '../../../requests/errors';
import { withParams } from '../../../requests/query';
import { Service } from '../../../requests/service';
import { httpUrl } from '../../../requests/url';
import { messageOf } from '../../../support/errors';
import type { Json } from '../../../support/json';
import { clipped } from '../../../support/words';
import type { OpenSource, PartEnd, RecordBatch, SourceEnd, SourceRequest } from '../source';
import type { ApiStyle } from './api-style';
import { ApiClient, type PageAhead } from './client';
import { firstPageOf } from './pages';
import { partsOf, type Part } from './parts';
import { readPart } from './read-part';
import { askedHash, startOf, type ApiPosition, type PartPosition, type Start } from './resume';

/** So many parts failing in a row mean that the service is down. */
const MOST_FAILED_PARTS = 5;
/** A position lists the broken parts. With more than these, the pass is not worth going on with. */
const MOST_BROKEN_PARTS = 1000;
const PARTS_NAMED = 3;
const LONGEST_REASON = 500;

export async function openApi(
  source: { url: PerRun<string>; options: ApiStyle['options'] },
  request: SourceRequest,
  styleAt: (url: string) => ApiStyle,
): Promise<OpenSource> {
  const { context, redactor } = request;
  const { options } = source;
  const style = styleAt(await forRun(source.url, context));
  const service = new Service(request);
  service.limitTo(options.rate);
  // Shared as soon as each is known: the functions that follow may use `context.fetch`.
  const share = (home: URL): void => request.share?.({ home, service, options });
  const home = URL.canParse(style.url) ? httpUrl(style.url, redactor) : undefined;
  if (home) share(withParams(home, style.params ?? {}));
  const params = { ...(await forRun(options.params, context)), ...style.params };
  if (home) share(withParams(home, params));
  const parts = partsOf(style.url, params, (await forRun(options.each, context)) ?? {}, redactor);
  for (const { url } of parts) if (url.origin !== home?.origin) share(url);

  const client = new ApiClient(style, parts, service, request);
  const start = await startOf(parts, client, request);
  return {
    resumed: start.from !== undefined,
    mayHaveShifted: true,
    whyAgain: start.whyAgain,
    batches: readParts(parts, client, start, request),
  };
}

function forRun<T>(value: PerRun<T>, context: RunContext): T | Promise<T> {
  return typeof value === 'function' ? (value as (context: RunContext) => T)(context) : value;
}

async function* readParts(
  parts: Part[],
  client: ApiClient,
  { from, page }: Start,
  request: SourceRequest,
): AsyncGenerator<RecordBatch, SourceEnd> {
  const over = new AbortController();
  const signal = AbortSignal.any([request.context.signal, over.signal]);
  setMaxListeners(0, signal);
  const firstIndex = from?.part ?? 0;
  const firstPages: PageAhead[] = [{ take: () => page, drop() {} }];
  const ends: (SourceEnd & PartEnd)[] = endsBefore(parts, from);
  let { asked = '', broken = [], empty = [] }: Partial<ApiPosition> = from ?? {};
  let failures: unknown[] = [];
  let gaveRows = from !== undefined;
  try {
    for (let index = firstIndex; index < parts.length; index++) {
      const part = parts[index]!;
      const { name } = part;
      const resumed = index === firstIndex ? from : undefined;
      // The first part goes alone, so that a wrong key costs one call.
      const width = index === firstIndex ? 1 : client.concurrency;
      for (const { url } of parts.slice(index + firstPages.length, index + width)) {
        firstPages.push(client.ahead(signal, (own) => firstPageOf(url, client, own)));
      }
      if (!resumed) asked = await askedHash(asked, part, client);
      const positionAt = (within: PartPosition): Json | undefined =>
        broken.length > MOST_BROKEN_PARTS
          ? undefined
          : { part: index, asked, broken, empty, ...within };

      let begun = false;
      try {
        const first = await firstPages.shift()!.take();
        begun = true;
        gaveRows ||= first.items.length > 0;
        const reading = { client, first, signal, from: resumed, positionAt };
        const end = yield* readPart(part, reading, request);
        if (name === undefined) return end;
        const isEmpty = first.items.length === 0 && !end.paged && !resumed?.place;
        ends.push({ ...end, name, empty: isEmpty });
        if (isEmpty && empty.length < PARTS_NAMED) empty = [...empty, index];
        if (gaveRows) failures = [];
      } catch (error) {
        // The parts before this one are done, though their last rows could not say so.
        if (error instanceof QuotaError && !begun && index > firstIndex) {
          yield { rows: [], places: { prefix: '', first: 1 }, position: positionAt({}) };
        }
        const hopeless = signal.aborted || error instanceof AccessError;
        if (name === undefined || hopeless || failures.push(error) >= MOST_FAILED_PARTS)
          throw error;
        ends.push({ name, incomplete: messageOf(error) });
      }

      const { incomplete } = ends.at(-1)!;
      if (incomplete === undefined || broken.length > MOST_BROKEN_PARTS) continue;
      const reason = clipped(request.redactor.redact(incomplete), LONGEST_REASON);
      broken = [...broken, broken.length < PARTS_NAMED ? [index, reason] : [index]];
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
    hasRivals: ends.find((end) => end.hasRivals)?.hasRivals,
  };
}

/** The parts that earlier runs of the pass have read. */
function endsBefore(parts: Part[], from: ApiPosition | undefined): PartEnd[] {
  const ends: PartEnd[] = parts.slice(0, from?.part ?? 0).map(({ name }) => ({ name: name! }));
  for (const [index, reason] of from?.broken ?? []) {
    ends[index]!.incomplete = reason ?? 'It broke off in an earlier run of this pass.';
  }
  for (const index of from?.empty ?? []) ends[index]!.empty = true;
  return ends;
}
