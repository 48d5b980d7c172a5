import { locate } from '../../../src/sync/sources/places';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FileSource } from '../../../src/job/sources/file';
import { openSource } from '../../../src/sync/sources/open';
import type { Batch, SourceEnd, SourceRequest } from '../../../src/sync/sources/source';
import { messageOf } from '../../../src/support/errors';
import { Redactor } from '../../../src/support/secrets';
import { temporaryFolder } from '../../support/files';

export const directory = temporaryFolder();
let files = 0;

/** Saves a file, and gives its path from the job's folder. */
export function saved(content: string | Buffer) {
  const name = `file-${++files}`;
  writeFileSync(join(directory, name), content);
  return name;
}

export async function open(source: FileSource, request: Partial<SourceRequest> = {}) {
  const log = Object.assign(() => {}, { warn() {}, info() {}, debug() {} });
  const context = { log, signal: new AbortController().signal, params: {} };
  const defaults = {
    context,
    directory,
    redactor: new Redactor(),
    chunkSize: 1000,
    expectedColumns: [],
  };
  return openSource(source, { ...defaults, ...request } as SourceRequest);
}

/** All that a source gives, with its rows as objects, and the failure that it ends in, if any. */
export async function read(source: FileSource, request: Partial<SourceRequest> = {}) {
  const batches: Batch[] = [];
  let opened, end: SourceEnd | undefined, error: string | undefined;
  try {
    opened = await open(source, request);
    for (;;) {
      const next = await opened.batches.next();
      if (next.done) {
        end = next.value;
        break;
      }
      batches.push(next.value);
    }
  } catch (thrown) {
    error = messageOf(thrown);
  } finally {
    await opened?.close?.();
  }
  const rows: any[] = batches.flatMap(({ header, rows }) =>
    header
      ? rows.map((cells) => Object.fromEntries(header.map((name, at) => [name, cells[at]])))
      : rows,
  );
  const places = batches.flatMap(({ rows, places }) => rows.map((_, at) => locate(places, at)));
  const unreadable = batches
    .flatMap((batch) => batch.unreadable ?? [])
    .map(({ isNote, ...row }) => (isNote ? { ...row, isNote } : row));
  const { resumed, notModified } = opened ?? {};
  return { rows, places, unreadable, error, batches, end, resumed, notModified };
}

/** The rows of a source that must have no fault. */
export async function rowsOf(source: FileSource, request: Partial<SourceRequest> = {}) {
  const { rows, unreadable, error } = await read(source, request);
  expect({ error, unreadable }).toEqual({ error: undefined, unreadable: [] });
  return rows;
}
