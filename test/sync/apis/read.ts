import { locate } from '../../../src/sync/sources/places';
import type { Row, RunContext } from '../../../src/job/context';
import { NativeGate } from '../../../src/protocol/native-gate';
import type { RejectedRow } from '../../../src/protocol/outcome';
import type { Source } from '../../../src/job/sources';
import { sourceProblems } from '../../../src/job/validation/source';
import { messageOf } from '../../../src/support/errors';
import { Redactor } from '../../../src/support/secrets';
import { Fetcher } from '../../../src/sync/sources/fetch';
import { openSource } from '../../../src/sync/sources/open';
import type { SharedAccess, SourceEnd, SourceRequest } from '../../../src/sync/sources/source';

export function sourceRequest(context = {}, request: Partial<SourceRequest> = {}) {
  const lines: string[] = [];
  const write = (line: unknown) => void lines.push(String(line));
  const log = Object.assign(write, { debug: write, info: write, warn: write, error: write });
  const { signal } = new AbortController();
  const redactor = request.redactor ?? new Redactor();
  const shared = new Map<string, SharedAccess>();
  const whole: RunContext = {
    ...{ job: 'job', log, signal, progress() {}, since: null, params: {} },
    fetch: (url, options) => fetcher.fetch(url, options),
    ...context,
  };
  const fetcher = new Fetcher({ context: whole, redactor }, shared);
  return {
    lines,
    context: whole,
    share: (access: SharedAccess) => void shared.set(access.home.origin, access),
    directory: '.',
    dataUrl: '',
    gate: new NativeGate(),
    redactor,
    chunkSize: 1000,
    expectedColumns: [['id']],
    ...request,
  };
}

/** Reads a source of records to its end or its failure, in this thread. */
export async function readRecords(source: Source, request = sourceRequest()) {
  expect(sourceProblems(source)).toEqual([]);
  const read = { rows: [] as Row[], places: [] as string[], unreadable: [] as RejectedRow[] };
  let end: SourceEnd | undefined;
  let error: string | undefined;
  try {
    const { batches } = await openSource(source, request);
    let step;
    while (!(step = await batches.next()).done) {
      const { rows, places, unreadable = [] } = step.value;
      read.rows.push(...rows);
      read.places.push(...rows.map((_, index) => locate(places, index)));
      read.unreadable.push(...unreadable);
    }
    end = step.value;
  } catch (thrown) {
    error = request.redactor.redact(messageOf(thrown));
  }
  const ids = read.rows.map(({ id }) => Number(id));
  return { ...read, ids, error, incomplete: undefined, shifted: undefined, ...end };
}

/** 1 to `count`. */
export const ids = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
export const records = (count: number) => ids(count).map((id) => ({ id }));

/** What reading all of `count` rows, with no doubt about them, looks like. */
export const whole = (count: number) => ({
  ids: ids(count),
  error: undefined,
  incomplete: undefined,
  shifted: undefined,
});
