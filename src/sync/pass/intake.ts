// Takes a source's rows into the target: a batch at a time, through the transform, and each chunk
// in one fenced transaction with the checkpoint.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { SyncJob } from '../../job/define';
import { causeOf, QuotaError } from '../../requests/errors';
import { messageOf } from '../../support/errors';
import { untilAborted } from '../../support/timers';
import type { RunEnvironment } from '../run-environment';
import type { Batch, OpenSource, SourceEnd } from '../sources/source';
import type { OpenTarget, TargetRequest } from '../targets/target';
import { blameSource } from './break-off';
import { Chunk } from './chunk';
import type { Pass } from './job-state';
import { PaidRows } from './paid-rows';
import { publishesPartly, resumeWithinOf } from './parking';
import type { Since } from './since';
import { Transformer } from './transform';

/** How far to read, writing nothing, for a column that the first records leave out. */
const LOOKAHEAD_ROWS = 10_000;
const LOOKAHEAD_BYTES = 64 * 2 ** 20;

export interface Syncing {
  definition: SyncJob;
  run: RunEnvironment;
  request: TargetRequest;
  target: OpenTarget;
}

export class Intake {
  /** The rows that the source gave in this run. */
  rowsMet = 0;
  /** Whether this run has moved the pass on. */
  progressed = false;
  /** After the last chunk that was written, even if the pass doesn't save it. */
  private position: Pass['position'];
  private readonly waiting: Chunk[] = [];

  /** `pass` is always as last committed. */
  constructor(
    public pass: Pass,
    private readonly source: OpenSource,
    private readonly since: Since,
    private readonly syncing: Syncing,
  ) {
    this.position = pass.position;
  }

  /** The target's own work before the first chunk. */
  async prepare(full: boolean): Promise<void> {
    const { target, run } = this.syncing;
    for await (const step of target.prepare?.(full) ?? []) {
      await nextTurn();
      run.context.signal.throwIfAborted();
      const draft = structuredClone(this.pass);
      await this.commit(draft, () => step(draft));
    }
  }

  async readToEnd(): Promise<SourceEnd> {
    const { target } = this.syncing;
    const chunks = this.chunks();
    for (let rows = 0, bytes = 0; ;) {
      const step = await chunks.next().catch((error: unknown) => this.keepWhatCame(error));
      if (step.done) {
        await this.writeWaiting();
        return step.value;
      }
      const chunk = step.value;
      this.waiting.push(chunk);
      rows += chunk.batch.rows.length;
      bytes += chunk.batch.bytes ?? 0;
      const looksAhead = rows < LOOKAHEAD_ROWS && bytes < LOOKAHEAD_BYTES;
      if (!(target.awaitsColumns?.(chunk) && looksAhead)) await this.writeWaiting();
    }
  }

  private async *chunks(): AsyncGenerator<Chunk, SourceEnd> {
    const { definition, target } = this.syncing;
    const transformer =
      definition.transform &&
      new Transformer(definition, {
        context: this.since.context,
        keyOf: target.keyOf,
        // Behind a cursor, a row that has changed meanwhile must not be taken for one that is done.
        paid: new PaidRows(this.pass, this.source.incremental ? [] : target.keyColumns),
        kept: this.pass.kept ?? false,
        partial: publishesPartly(definition),
      });
    for (;;) {
      const { done, value } = await this.nextBatch();
      if (done) return value ?? {};
      this.rowsMet += value.rows.length + (value.unreadable?.length ?? 0);
      if (transformer) yield* transformer.chunksOf(value);
      else yield new Chunk(value);
    }
  }

  /** A stop ends the wait, even for a source that hangs and doesn't heed its signal. */
  private async nextBatch(): Promise<IteratorResult<Batch, SourceEnd | undefined>> {
    const { context, stop } = this.syncing.run;
    // A stop arrives as a message, which only a turn of the event loop delivers.
    await nextTurn();
    context.signal.throwIfAborted();
    const step = await untilAborted(stop, this.source.batches.next().catch(blameSource));
    // A source may answer a stop by ending quietly. That is no whole pass.
    context.signal.throwIfAborted();
    return step;
  }

  /** Saves what is worth keeping of a pass that breaks off, and throws the error on. */
  private async keepWhatCame(error: unknown): Promise<never> {
    const { definition, run } = this.syncing;
    const isQuota = causeOf(error, QuotaError) !== undefined;
    if (!run.context.signal.aborted && (isQuota || publishesPartly(definition) || this.pass.kept)) {
      await this.writeWaiting().catch((cause: unknown) =>
        run.context.log.warn(`The last rows could not be kept: ${messageOf(cause)}`),
      );
    }
    const { pass, position } = this;
    if (isQuota && !pass.kept && position !== undefined) {
      await this.commit({ ...pass, position, kept: true }, () => Promise.resolve());
    }
    throw error;
  }

  private async writeWaiting(): Promise<void> {
    this.pass.inherits ||= this.since.used;
    for (const chunk of this.waiting.splice(0)) await this.write(chunk);
  }

  private async write(chunk: Chunk): Promise<void> {
    const { target, run } = this.syncing;
    const { batch, bookmark = { position: batch.position } } = chunk;
    // All its rows were written by an earlier run.
    const isEmpty = batch.rows.length === 0 && !batch.unreadable?.length;
    if (isEmpty && this.pass.kept && bookmark.position === this.position) return;

    const draft = structuredClone(this.pass);
    if (chunk.bookmark) draft.kept = true;
    const writeRows = await target.write(chunk, draft);
    await this.commit(draft, async () => {
      await writeRows();
      chunk.addTo(draft, run.redactor);
      draft.position = this.source.mayHaveShifted && !draft.kept ? undefined : bookmark.position;
      draft.paid = bookmark.paid;
      draft.total = batch.total ?? draft.total;
    });
    this.position = bookmark.position;
    this.progressed = true;
    const { counts } = draft;
    run.reportProgress({ step: target.step, done: counts.read, total: batch.total, counts });
    chunk.release();
  }

  /** `work` may change the draft, which counts only once it is committed. */
  private async commit(draft: Pass, work: () => Promise<void>): Promise<void> {
    const { job, task, now } = this.syncing.request;
    await job.transaction(async () => {
      await work();
      const progressAt = now();
      const expiresAt = progressAt + resumeWithinOf(this.syncing.definition);
      Object.assign(draft, { progressAt, expiresAt, fence: task.fence });
      await job.save({ checkpoint: draft });
    });
    this.pass = draft;
  }
}
