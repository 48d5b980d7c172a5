// Takes a source's rows into the target: a batch at a time, through the transform, and each chunk
// in one fenced transaction with the checkpoint.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Bookmark, Checkpoint } from '../../data/job-state';
import type { SyncJob } from '../../job/define';
import { causeOf, QuotaError } from '../../requests/errors';
import { messageOf } from '../../support/errors';
import { untilAborted } from '../../support/timers';
import type { RunEnvironment } from '../run-environment';
import { recordsIn, type Batch, type OpenSource, type SourceEnd } from '../sources/source';
import type { OpenTarget, TakenChunk, TargetRequest, Work, Writer } from '../targets/target';
import { blameSource } from './break-off';
import { Chunk } from './chunk';
import type { Since } from './since';
import { Transformer } from './transform';
import { WrittenRows } from './written-rows';

/** How far to read, writing nothing, for a column that the first records leave out. */
const LOOKAHEAD_ROWS = 10_000;
const LOOKAHEAD_BYTES = 64 * 2 ** 20;

export interface Syncing {
  definition: SyncJob;
  run: RunEnvironment;
  request: TargetRequest;
  source: OpenSource;
  since: Since;
  target: OpenTarget;
  writer: Writer;
  resumeWithin: number;
}

export class Intake {
  /** The rows that the source gave in this run. */
  rowsMet = 0;
  /** Whether this run has moved the pass on. */
  progressed = false;
  /** After the last chunk that was written, even if only a parked pass would save it. */
  private bookmark: Bookmark | undefined;
  private readonly waiting: [Chunk, TakenChunk][] = [];

  /** `checkpoint` is always as last committed. */
  constructor(
    public checkpoint: Checkpoint,
    private readonly syncing: Syncing,
  ) {
    this.bookmark = checkpoint.bookmark;
  }

  async readToEnd(): Promise<SourceEnd> {
    const { writer, run } = this.syncing;
    for await (const step of writer.prepare?.() ?? []) {
      await nextTurn();
      run.context.signal.throwIfAborted();
      const draft = structuredClone(this.checkpoint);
      await this.commit(draft, () => step(draft.pass));
    }

    const chunks = this.chunks();
    for (let rows = 0, bytes = 0; ;) {
      const step = await chunks.next().catch((error: unknown) => this.keepWhatCame(error));
      if (step.done) {
        await this.writeWaiting();
        const draft = structuredClone(this.checkpoint);
        const work = await writer.complete?.(draft.pass);
        if (work) await this.commit(draft, work);
        return step.value;
      }
      const chunk = step.value;
      rows += chunk.batch.rows.length;
      bytes += chunk.batch.bytes ?? 0;
      const lacksColumns = this.take(chunk);
      const looksAhead = rows < LOOKAHEAD_ROWS && bytes < LOOKAHEAD_BYTES;
      if (!(lacksColumns && looksAhead)) await this.writeWaiting();
    }
  }

  private get isParked(): boolean {
    return this.checkpoint.state === 'parked';
  }

  private async *chunks(): AsyncGenerator<Chunk, SourceEnd> {
    const { definition, source, since, target, writer } = this.syncing;
    // Behind a cursor, a row that has changed meanwhile must not be taken for one that is done.
    const keyColumns = source.incremental ? [] : target.needs.keyColumns;
    const transformer =
      definition.transform &&
      new Transformer(definition, {
        context: since.context,
        keyOf: writer.keyOf,
        written: new WrittenRows(this.bookmark ?? { position: source.start }, keyColumns),
        parked: this.isParked,
        partial: target.partial !== undefined,
      });
    for (;;) {
      const { done, value } = await this.nextBatch();
      if (done) return value ?? {};
      this.rowsMet += recordsIn(value);
      if (transformer) yield* transformer.chunksOf(value);
      else yield new Chunk(value);
    }
  }

  /** A stop ends the wait, even for a source that hangs and doesn't heed its signal. */
  private async nextBatch(): Promise<IteratorResult<Batch, SourceEnd | undefined>> {
    const { run, source } = this.syncing;
    // A stop arrives as a message, which only a turn of the event loop delivers.
    await nextTurn();
    run.context.signal.throwIfAborted();
    const step = await untilAborted(run.stop, source.batches.next().catch(blameSource));
    // A source may answer a stop by ending quietly. That is no whole pass.
    run.context.signal.throwIfAborted();
    return step;
  }

  /** Saves what is worth keeping of a pass that breaks off, and throws the error on. */
  private async keepWhatCame(error: unknown): Promise<never> {
    const { target, run } = this.syncing;
    const isQuota = causeOf(error, QuotaError) !== undefined;
    if (!run.context.signal.aborted && (isQuota || target.partial || this.isParked)) {
      await this.writeWaiting().catch((cause: unknown) =>
        run.context.log.warn(`The last rows could not be kept: ${messageOf(cause)}`),
      );
    }
    const { checkpoint, bookmark } = this;
    if (isQuota && !this.isParked && bookmark) {
      const draft: Checkpoint = { ...structuredClone(checkpoint), state: 'parked', bookmark };
      await this.syncing.writer.park?.(draft.pass);
      await this.commit(draft, () => Promise.resolve());
    }
    throw error;
  }

  /** Gives whether the rows so far lack a column. */
  private take(chunk: Chunk): boolean {
    const taken = this.syncing.writer.take(chunk);
    this.waiting.push([chunk, taken]);
    return taken.lacksColumns;
  }

  private async writeWaiting(): Promise<void> {
    this.checkpoint.pass.inherits ||= this.syncing.since.used;
    for (const [chunk, taken] of this.waiting.splice(0)) await this.write(chunk, taken);
  }

  private async write(chunk: Chunk, taken: TakenChunk): Promise<void> {
    const { source, writer, run } = this.syncing;
    const { batch, bookmark } = chunk;
    // All its rows were written by an earlier run.
    const isEmpty = recordsIn(batch) === 0;
    if (isEmpty && this.isParked && bookmark?.position === this.bookmark?.position) return;

    const draft = structuredClone(this.checkpoint);
    if (chunk.parks) draft.state = 'parked';
    draft.bookmark = source.mayHaveShifted && draft.state === 'reading' ? undefined : bookmark;
    draft.total = batch.total ?? draft.total;
    if (chunk.parks) await writer.park?.(draft.pass);
    const writeRows = await taken.write(draft.pass);
    await this.commit(draft, async () => {
      await writeRows();
      if (writer.isResumable === false) draft.bookmark = undefined;
      chunk.addTo(draft.pass.stats, run.redactor);
    });
    this.bookmark = bookmark;
    this.progressed = true;
    const { counts } = draft.pass.stats;
    run.reportProgress({ step: writer.step, done: counts.read, total: batch.total, counts });
    chunk.dropRows();
  }

  /** `work` may change the draft, which counts only once it is committed. */
  private async commit(draft: Checkpoint, work: Work): Promise<void> {
    const { job, task, now } = this.syncing.request;
    await job.transaction(async () => {
      await work();
      Object.assign(draft, { fence: task.fence, expiresAt: now() + this.syncing.resumeWithin });
      await job.save({ checkpoint: draft });
    });
    this.checkpoint = draft;
  }
}
