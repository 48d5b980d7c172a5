// Reads several files one after another, each as a part that is judged on its own.
//
// A pass that broke off goes on within the file that it had reached, if that file and all before it
// prove to be the same. Its position holds one digest of their names and identities.
import { createHash } from 'node:crypto';
import { AccessError, causeOf } from '../../../requests/errors';
import { messageOf } from '../../../support/errors';
import { isRecord, type Json } from '../../../support/json';
import { findSourceName } from '../../../data/columns/names';
import type { Batch, OpenSource, PartEnd, SourceEnd, SourceRequest } from '../source';
import { jointTraits } from './last-line';
import { isUrl, type FilePart } from './locations';
import type { OpenFile } from './read-file';

/** So many downloads failing in a row mean that the server is down. */
const MOST_FAILED_DOWNLOADS = 5;

type Opener = (file: FilePart, position?: Json) => Promise<OpenFile>;

// A type, since an interface doesn't count as JSON.
type Progress = {
  /** The index of the file that is being read. */
  file: number;
  /** Of the files before it. Null once one was broken, or had no identity. */
  digest: string | null;
  /** The indexes of those that had no rows. */
  empty: number[];
  within?: Json;
};

export async function openParts(
  files: FilePart[],
  open: Opener,
  request: SourceRequest,
): Promise<OpenSource> {
  const progress = await provenProgress(files, open, request);
  return { resumed: progress !== undefined, batches: readParts(files, open, progress, request) };
}

function digestWith(digest: string | null, { name }: FilePart, identity?: string): string | null {
  if (digest === null || identity === undefined) return null;
  return createHash('sha256')
    .update(JSON.stringify([digest, name, identity]))
    .digest('hex');
}

function endsAll(error: unknown, { context }: SourceRequest): boolean {
  return context.signal.aborted || causeOf(error, AccessError) !== undefined;
}

async function provenProgress(
  files: FilePart[],
  open: Opener,
  request: SourceRequest,
): Promise<Progress | undefined> {
  if (!isRecord(request.position) || !('digest' in request.position)) return undefined;
  const progress = request.position as Progress;
  let digest: string | null = '';
  try {
    for (const [index, file] of files.entries()) {
      const opened = await open(file, progress.within);
      await opened.close();
      if (index === progress.file)
        return opened.resumed && digest === progress.digest ? progress : undefined;
      digest = digestWith(digest, file, opened.identity);
    }
  } catch (error) {
    // Otherwise the pass starts again, and meets the failure as that of one part.
    if (endsAll(error, request)) throw error;
  }
  return undefined;
}

async function* readParts(
  files: FilePart[],
  open: Opener,
  start: Progress | undefined,
  request: SourceRequest,
): AsyncGenerator<Batch, SourceEnd> {
  let { digest, empty }: Omit<Progress, 'file'> = start ?? { digest: '', empty: [] };
  const faults = new Map<number, string>();
  let traits = request.traits;
  let [gaveRows, failuresInARow] = [start !== undefined, 0];

  for (const [index, file] of files.entries()) {
    if (index < (start?.file ?? 0)) continue;
    const within = index === start?.file ? start.within : undefined;
    let opened: OpenFile | undefined;
    let isEmpty = !isRecord(within) || within.records === 0;
    try {
      opened = await open(file, within);
      if (within !== undefined && !opened.resumed) throw new Error('It changed as the run began.');
      let step;
      while (!(step = await opened.batches.next()).done) {
        const { rows, unreadable = [], position } = step.value;
        isEmpty &&= rows.length + unreadable.length === 0;
        gaveRows ||= !isEmpty;
        const progress = { file: index, digest, empty, within: position ?? null };
        const canResume = digest !== null && position !== undefined;
        yield { ...asPart(step.value, file, request), position: canResume ? progress : undefined };
      }
      if (step.value?.incomplete) throw new Error(step.value.incomplete);
      traits = jointTraits(traits, step.value?.traits);
      digest = digestWith(digest, file, opened.identity);
      if (isEmpty) empty = [...empty, index];
      failuresInARow = 0;
    } catch (error) {
      const isDown = isUrl(file.location) && ++failuresInARow >= MOST_FAILED_DOWNLOADS;
      if (isDown || endsAll(error, request)) throw error;
      faults.set(index, messageOf(error));
      digest = null;
    } finally {
      await opened?.batches.return(undefined);
      await opened?.close();
    }
  }
  const [first] = faults;
  if (first && !gaveRows) throw new Error(`${files[first[0]]?.name}: ${first[1]}`);
  const hadNoRows = new Set(empty);
  const parts = files.map(({ name }, index): PartEnd => ({
    name,
    incomplete: faults.get(index),
    ...(hadNoRows.has(index) && { empty: true }),
  }));
  return { parts, traits };
}

function asPart(
  batch: Batch,
  { name, values }: FilePart,
  { expectedColumns }: SourceRequest,
): Batch {
  const { header, places, unreadable = [] } = batch;
  // A file's rows often don't say which value of `each` they are of.
  const labels = Object.entries(values).filter(
    ([field]) => expectedColumns.length === 0 || expectedColumns.flat().includes(field),
  );
  const lacking = labels.filter(([field]) => header && !findSourceName([field], header));
  if (batch.header) {
    for (const [, value] of lacking) for (const cells of batch.rows) cells.push(String(value));
  } else {
    for (const [field, value] of labels) {
      for (const row of batch.rows) if (!Object.hasOwn(row, field)) row[field] = value;
    }
  }
  return {
    ...batch,
    ...(header && { header: [...header, ...lacking.map(([field]) => field)] }),
    part: name,
    places: { ...places, prefix: `${name}, ${places.prefix}` },
    unreadable: unreadable.map((row) => ({ ...row, location: `${name}, ${row.location}` })),
  } as Batch;
}
