// Runs a job's transform over the source's batches. A few lanes each take the next row, and the
// results are put back in the source's order. A batch usually makes one chunk. But a transform's
// rows may have cost something, so where they can be kept, a batch is cut into several chunks: when
// it is slow, and at a failure. Such a chunk parks the pass, with the rows that are done (see written-rows.ts).
import { inspect } from 'node:util';
import { withMembers, type Row, type RunContext, type TransformContext } from '../../job/context';
import type { SyncJob } from '../../job/define';
import { SECOND } from '../../job/duration';
import { causeOf, QuotaError } from '../../requests/errors';
import { QuotaWatch } from '../../requests/quota-watch';
import { isRecord } from '../../support/json';
import { locate, type Places } from '../sources/places';
import type { Batch } from '../sources/source';
import type { StoredRow } from '../../data/stores/table';
import { Chunk } from './chunk';
import { idOf, type WrittenRows } from './written-rows';

/** The most work that a kill may cost, where rows are kept. */
const SLICE_MS = 10 * SECOND;

/** What `context.reject` throws. No Error, whose stack would cost more than the row. */
class Rejected {
  /** The key that the source's row showed. */
  key?: StoredRow;
  constructor(readonly reason: string) {}
}

/** The transform threw its `cause`. */
export class TransformFailure extends Error {
  constructor(
    readonly location: string,
    cause: unknown,
  ) {
    super(`The transform threw at ${location}`, { cause });
  }
}

export interface Transforming {
  context: RunContext;
  /** Given where a rejected row must be found again: in a mirror. */
  keyOf: ((row: Row) => StoredRow | undefined) | undefined;
  written: WrittenRows;
  /** The pass is parked already: see `Checkpoint`. */
  parked: boolean;
  /** The target publishes what was read, even if the pass breaks off. */
  partial: boolean;
}

/** One batch, as far as it has come. */
interface Work {
  batch: Batch;
  inputs: Row[];
  keyFields?: string[];
  next: number;
  /** By index, for each row that is done. */
  results: (Row[] | Rejected | undefined)[];
  ids: (string | undefined)[];
  /** Of several rows that failed, the first. */
  failure?: { index: number; error: unknown };
}

export class Transformer {
  private readonly lanes: { context: TransformContext; watch: QuotaWatch }[];
  private readonly transform: NonNullable<SyncJob['transform']>;
  private readonly written: WrittenRows;
  private readonly partial: boolean;
  private keyOf: Transforming['keyOf'];
  private parked: boolean;
  private rekeyed = false;
  /** A transform that never waits meets no quota, and is spared the cost of knowing its rows. */
  private knowsRows: boolean;

  constructor(
    { transform, transformConcurrency = 1 }: SyncJob,
    { context, keyOf, written, parked, partial }: Transforming,
  ) {
    const reject = (reason: unknown = 'Rejected by the transform.'): never => {
      // eslint-disable-next-line @typescript-eslint/only-throw-error
      throw new Rejected(String(reason));
    };
    this.lanes = Array.from({ length: transformConcurrency }, () => {
      const watch = new QuotaWatch(context.fetch);
      return { watch, context: withMembers(context, { reject, fetch: watch.fetch }) };
    });
    this.transform = transform!;
    this.keyOf = keyOf;
    this.written = written;
    this.parked = parked;
    this.partial = partial;
    this.knowsRows = parked || partial;
  }

  async *chunksOf(batch: Batch): AsyncGenerator<Chunk> {
    const inputs = new Chunk(batch).records();
    const keyFields = inputs[0] && this.written.keyFieldsOf(inputs[0]);
    const work: Work = { batch, inputs, keyFields, next: 0, results: [], ids: [] };
    for (let start = 0; ; start = work.next) {
      const until = this.parked || this.partial ? performance.now() + SLICE_MS : Infinity;
      await Promise.all(this.lanes.map((lane) => this.runLane(lane, work, until)));
      const { failure } = work;
      if (!failure && work.next === inputs.length) {
        yield this.chunkOf(work, doneRows(work, start), true);
        // As `Chunk.dropRows` does for a batch that has no transform.
        batch.rows = [];
        return;
      }
      if (failure && !this.partial && !causeOf(failure.error, QuotaError)) throw failure.error;

      const done = doneRows(work, start);
      const isNews = done.length > 0 || !this.parked;
      this.parked = this.knowsRows = true;
      if (isNews) yield this.chunkOf(work, done, false);
      if (failure) throw failure.error;
    }
  }

  private async runLane(
    { context, watch }: Transformer['lanes'][number],
    work: Work,
    until: number,
  ): Promise<void> {
    const { batch, inputs, keyFields } = work;
    for (let mayGoOn = true; mayGoOn && !work.failure && work.next < inputs.length;) {
      const index = work.next++;
      const input = inputs[index]!;
      // These are read first, since the transform may change the row in place.
      const key = this.keyOf?.(input);
      if (this.knowsRows || index === 0) work.ids[index] = idOf(input, keyFields, batch.part);
      if (this.written.awaitsRows && this.written.meets(work.ids[index]!)) continue;

      let result: unknown;
      let [waited, threw] = [false, false];
      try {
        result = this.transform(input, context);
        if (isRecord(result) && typeof result.then === 'function') {
          this.knowsRows = true;
          waited = true;
          result = await Promise.resolve(result);
        }
      } catch (thrown) {
        [result, threw] = [thrown, true];
      }
      if (waited) {
        // A batch of slow calls could outlast the time that a stop allows.
        context.signal.throwIfAborted();
        mayGoOn = performance.now() < until;
      }

      try {
        const failed = watch.usedUp || (threw && !(result instanceof Rejected));
        if (failed) throw new TransformFailure(locate(batch.places, index), watch.usedUp ?? result);
        work.results[index] = threw
          ? Object.assign(result as Rejected, { key })
          : this.rowsIn(result, input, key, batch.places, index);
      } catch (error) {
        noteFailure(work, index, error);
      }
    }
  }

  private rowsIn(
    result: unknown,
    input: Row,
    key: StoredRow | undefined,
    places: Places,
    index: number,
  ): Row[] {
    const outputs: unknown[] = Array.isArray(result) ? result : result === null ? [] : [result];
    return outputs.map((output) => {
      if (!isRecord(output) || typeof output.then === 'function') {
        throw notARow(output, Array.isArray(result), locate(places, index));
      }
      if (this.keyOf && !keepsKey(key, this.keyOf(output))) {
        this.rekeyed = true;
        this.keyOf = undefined;
      }
      // A transform may fill the same object again for its next row.
      return output === input ? input : { ...output };
    });
  }

  /** The chunk of the batch's rows at `indexes`. `isLast`: the batch is done with it. */
  private chunkOf(work: Work, indexes: number[], isLast: boolean): Chunk {
    const { batch, inputs, keyFields, results, ids } = work;
    const { written } = this;
    if (this.knowsRows) {
      for (const index of indexes)
        written.add(ids[index] ?? idOf(inputs[index]!, keyFields, batch.part));
    }
    const unreadable = (isLast ? (batch.unreadable ?? []) : []).filter((row) => {
      const id = this.knowsRows && idOf(row, ['value', 'reason']);
      if (id && written.meets(id)) return false;
      if (id) written.add(id);
      return true;
    });
    if (isLast) written.endBatch(inputs.length, batch.position);

    const chunk = new Chunk({
      ...batch,
      header: undefined,
      rows: indexes.map((index) => inputs[index]!),
      places: { ...batch.places, picked: indexes },
      unreadable,
    });
    const rows: Row[] = [];
    const origins: number[] = [];
    indexes.forEach((index, at) => {
      const result = results[index]!;
      if (result instanceof Rejected) {
        chunk.rejectInBatch(at, { reason: result.reason });
        chunk.rejectedKeys.push(result.key);
        return;
      }
      if (result.length === 0) chunk.filtered++;
      for (const row of result) {
        rows.push(row);
        origins.push(at);
      }
    });
    if (this.parked) Object.assign(chunk, { parks: true, bookmark: written.bookmark() });
    return Object.assign(chunk, { rows, origins, rekeyed: this.rekeyed });
  }
}

function noteFailure(work: Work, index: number, error: unknown): void {
  if (index < (work.failure?.index ?? Infinity)) work.failure = { index, error };
}

/**
 * The indexes of the rows from `start` on that are done. One that overtook a failed row counts only
 * if its key is known and no unfinished row before it has that key, since the last of a key wins.
 */
function doneRows({ next, results, ids, keyFields, failure }: Work, start: number): number[] {
  const done: number[] = [];
  const unfinished = new Set<string | undefined>();
  for (let index = start; index < next; index++) {
    const isLate = failure !== undefined && index >= failure.index;
    if (results[index] && !(isLate && (!keyFields || unfinished.has(ids[index])))) done.push(index);
    else if (isLate) unfinished.add(ids[index]);
  }
  return done;
}

function keepsKey(before: StoredRow | undefined, after: StoredRow | undefined): boolean {
  return !after || after.every((value, index) => value === before?.[index]);
}

function notARow(output: unknown, inArray: boolean, location: string): Error {
  const hint = output === undefined && !inArray ? ' Is a `return` missing?' : '';
  const what = `${inArray ? 'an array with ' : ''}${inspect(output, { depth: 0 })}`;
  return new Error(
    `The transform returned ${what} at ${location}.${hint} It must give a row, an array of rows, or null to leave the row out.`,
  );
}
