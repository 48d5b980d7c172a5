// One run of a sync. It reads the source a batch at a time, transforms each, and hands it to the
// target, which writes it in one fenced transaction with the checkpoint. When the source has ended,
// the target finishes the pass: a table is only then planned, audited and published.
import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { DEFAULT_MAX_REJECTED_RATIO, type SyncJob } from '../../job/define';
import { noCounts, type RunOutcome } from '../../protocol/outcome';
import { messageOf } from '../../support/errors';
import { untilAborted } from '../../support/timers';
import { counted } from '../../support/words';
import type { RunEnvironment } from '../run-environment';
import { openSource } from '../sources/open';
import type { Batch, OpenSource, SourceEnd } from '../sources/source';
import type { OpenTarget, TargetRequest } from '../targets/target';
import { Chunk } from './chunk';
import { resultOf, stamped } from './conclusion';
import { inherit, type Inheritance } from './inheritance';
import {
  definitionHash,
  editionHash,
  newPass,
  withoutValidators,
  type EndedPass,
  type Pass,
} from './job-state';
import { Transformer } from './transform';
import { combined, type Verdict } from './verdict';

const DEFAULT_CHUNK_SIZE = 5000;
/** How far to read, writing nothing, for a column that the first records leave out. */
const LOOKAHEAD_ROWS = 10_000;
const LOOKAHEAD_BYTES = 64 * 2 ** 20;

class SourceFailure extends Error {}

export class PassRunner {
  /** As last committed, once this run has begun or taken up a pass. */
  private pass?: Pass;
  private source?: OpenSource;
  private rowsMet = 0;
  private readonly hashes: Pick<Pass, 'definition' | 'edition'>;

  constructor(
    private readonly definition: SyncJob,
    private readonly run: RunEnvironment,
    private readonly request: TargetRequest,
    private readonly target: OpenTarget,
  ) {
    const { fileHash, task } = run;
    this.hashes = {
      definition: definitionHash(definition, fileHash, task),
      edition: editionHash(fileHash, task),
    };
  }

  async outcome(): Promise<RunOutcome> {
    let leftOver: RunOutcome | undefined;
    let outcome: RunOutcome;
    try {
      leftOver = await this.salvage(this.request.job.checkpoint, 'An earlier run broke off.');
      outcome = await this.readSource();
    } catch (error) {
      outcome = await this.breakOff(error);
    }
    await this.closeSource().catch((error: unknown) => this.run.context.log.warn(messageOf(error)));
    return leftOver?.changed ? withLeftOver(outcome, leftOver) : outcome;
  }

  private async readSource(): Promise<RunOutcome> {
    const { job } = this.request;
    const saved = { state: job.state ?? {}, checkpoint: job.checkpoint };
    const inherited = await inherit(saved, this.hashes, this.target, this.run);
    const { warning } = inherited;
    if (warning) this.run.context.log.warn(warning);
    const source = (this.source = await this.openSource(inherited));
    if (source.notModified) return this.confirmUnchanged();

    await this.beginPass(source, inherited);
    const end = await this.readBatches(source, inherited);
    const hasCursor = source.incremental ?? false;
    const incremental = hasCursor || inherited.since.used;
    const outcome = await this.target.finish(
      this.ended(this.pass!, end, { hasCursor, incremental }),
    );
    return { ...outcome, ...combined([outcome, { status: 'SUCCESS', reason: warning }]) };
  }

  private openSource({ since, resumable, memory, habits }: Inheritance): Promise<OpenSource> {
    const { definition, target } = this;
    const { task, gate, redactor } = this.run;
    return openSource(definition.source, {
      directory: dirname(task.job.path),
      dataUrl: task.dataUrl,
      gate,
      redactor,
      share: this.run.share,
      chunkSize: definition.chunkSize ?? target.chunkSize ?? DEFAULT_CHUNK_SIZE,
      expectedColumns: definition.transform ? [] : target.expectedColumns,
      keyColumns: target.keyColumns,
      context: since.context,
      position: resumable?.position,
      memory: memory?.value,
      habits,
    }).catch(blameSource);
  }

  private async confirmUnchanged(): Promise<RunOutcome> {
    const { job, task, now } = this.request;
    const state = stamped(job.state ?? {}, this.request);
    const since = Object.keys(task.params).length > 0 ? state.clocks!.since : task.now;
    if (!task.backfill) state.clocks = { ...state.clocks!, readAt: now(), since };
    await job.transaction(() => job.save({ state }));
    const reason = 'The source has not changed.';
    return { status: 'SUCCESS', reason, counts: noCounts(), changed: false, incremental: true };
  }

  private async beginPass(source: OpenSource, inherited: Inheritance): Promise<void> {
    const { target, request } = this;
    const { job, task, context } = request;
    const { state, epoch, memory, resumable } = inherited;
    const resumed = source.resumed ? resumable : undefined;
    await target.begin(source, resumed);
    if (resumed) context.log.info(`Going on after ${counted(resumed.counts.read, 'row')}.`);

    // A run that was killed never told what it had changed.
    const changed = job.checkpoint?.changed ?? false;
    const inherits = memory?.incremental ?? false;
    const pass = resumed ?? newPass(task, { ...this.hashes, epoch, inherits, changed });
    const forgets = job.state !== undefined && state !== job.state;
    if (forgets || (job.checkpoint && !resumed)) {
      await job.transaction(() => job.save({ checkpoint: pass, ...(forgets && { state }) }));
    }
    this.pass = { ...pass, epoch };

    for await (const step of target.prepare?.(task.full && !resumed) ?? []) {
      await nextTurn();
      context.signal.throwIfAborted();
      const draft = structuredClone(this.pass);
      await this.commit(draft, () => step(draft));
    }
  }

  private async readBatches(source: OpenSource, { since }: Inheritance): Promise<SourceEnd> {
    const { definition, target } = this;
    const { transform } = definition;
    const transformer = transform && new Transformer(transform, since.context, target.keyOf);
    const waiting: Chunk[] = [];
    const writeWaiting = async (): Promise<void> => {
      this.pass!.inherits ||= since.used;
      for (const chunk of waiting.splice(0)) await this.write(chunk);
    };
    for (let rows = 0, bytes = 0; ;) {
      const step = await this.nextBatch(source);
      if (step.done) {
        await writeWaiting();
        return step.value ?? {};
      }
      const chunk = new Chunk(step.value);
      this.rowsMet += chunk.rows.length + (chunk.batch.unreadable?.length ?? 0);
      await transformer?.apply(chunk);
      waiting.push(chunk);
      rows += chunk.batch.rows.length;
      bytes += chunk.batch.bytes ?? 0;
      const looksAhead = rows < LOOKAHEAD_ROWS && bytes < LOOKAHEAD_BYTES;
      if (!(target.awaitsColumns?.(chunk) && looksAhead)) await writeWaiting();
    }
  }

  /** A stop ends the wait, even for a source that hangs and doesn't heed its signal. */
  private async nextBatch(
    source: OpenSource,
  ): Promise<IteratorResult<Batch, SourceEnd | undefined>> {
    const { signal } = this.run.context;
    // A stop arrives as a message, which only a turn of the event loop delivers.
    await nextTurn();
    signal.throwIfAborted();
    const step = await untilAborted(this.run.stop, source.batches.next().catch(blameSource));
    // A source may answer a stop by ending quietly. That is no whole pass.
    signal.throwIfAborted();
    return step;
  }

  private async write(chunk: Chunk): Promise<void> {
    const draft = structuredClone(this.pass!);
    const writeRows = await this.target.write(chunk, draft);
    await this.commit(draft, async () => {
      await writeRows();
      chunk.addTo(draft, this.run.redactor);
    });
    const { counts } = draft;
    const { step } = this.target;
    this.run.reportProgress({ step, done: counts.read, total: chunk.batch.total, counts });
    chunk.release();
  }

  /** `work` may change the draft, which counts only once it is committed. */
  private async commit(draft: Pass, work: () => Promise<void>): Promise<void> {
    const { job, task, now } = this.request;
    await job.transaction(async () => {
      await work();
      await job.save({
        checkpoint: Object.assign(draft, { progressAt: now(), fence: task.fence }),
      });
    });
    this.pass = draft;
  }

  /** The pass is kept if a later run can go on with it, or has yet to publish what it read. */
  private async breakOff(error: unknown): Promise<RunOutcome> {
    const { pass, request } = this;
    const { job, context } = request;
    const verdict = this.verdictOnError(error);
    if (!pass) return { ...verdict, counts: noCounts(), changed: false };
    try {
      await job.reload();
      const salvaged = context.signal.aborted ? undefined : await this.salvage(job.checkpoint);
      const left = job.checkpoint;
      if (left && left.position === undefined && !this.target.canSalvage?.(left)) {
        const state = withoutValidators(stamped(job.state ?? {}, request));
        if (left.changed) state.clocks = { ...state.clocks!, changedAt: request.now() };
        await job.transaction(() => job.save({ state, checkpoint: null }));
      }
      if (salvaged)
        return { ...salvaged, ...combined([verdict, salvaged]), status: verdict.status };
    } catch (cause) {
      context.log.debug(`The pass was left as it is: ${messageOf(cause)}`);
    }
    return resultOf(pass, verdict);
  }

  /** Under `publish: 'partial'`, publishes what an unfinished pass has read. */
  private async salvage(pass: Pass | undefined, why = ''): Promise<RunOutcome | undefined> {
    if (!pass || !this.target.canSalvage?.(pass)) return undefined;
    if (!((await this.target.canResume?.(pass)) ?? true)) return undefined;
    const ended = this.ended(pass, { incomplete: why }, { hasCursor: false, incremental: true });
    return this.target.finish({ ...ended, brokeOff: true });
  }

  private ended(
    pass: Pass,
    end: SourceEnd,
    kind: Pick<EndedPass, 'hasCursor' | 'incremental'>,
  ): EndedPass {
    const { maxRejectedRatio = DEFAULT_MAX_REJECTED_RATIO } = this.definition;
    return { pass, end, ...kind, maxRejectedRatio };
  }

  private verdictOnError(error: unknown): Verdict {
    const { signal, log } = this.run.context;
    const rows = counted(this.pass?.counts.read ?? 0, 'row');
    if (signal.aborted) {
      return { status: 'INCOMPLETE', reason: `Stopped after ${rows}: ${messageOf(signal.reason)}` };
    }
    const reason = messageOf(error);
    const origin = error instanceof Error && error.cause instanceof Error ? error.cause : error;
    if (origin instanceof Error) log.debug(origin.stack);
    return error instanceof SourceFailure && this.rowsMet > 0
      ? { status: 'INCOMPLETE', reason: `The source broke off after ${rows}: ${reason}` }
      : { status: 'FAILED', reason };
  }

  private async closeSource(): Promise<void> {
    const { source } = this;
    // A generator that hangs would never return.
    const returned = source?.batches.return(undefined);
    try {
      if (this.run.context.signal.aborted) returned?.catch(() => undefined);
      else await returned;
    } finally {
      await source?.close?.();
    }
  }
}

/** The outcome of a run that first published what an earlier one had left. */
function withLeftOver(outcome: RunOutcome, { counts: earlier }: RunOutcome): RunOutcome {
  const { counts } = outcome;
  const rows = counted(earlier.inserted + earlier.updated, 'row');
  const remark = {
    status: 'SUCCESS',
    reason: `First, ${rows} that an earlier run had read were published.`,
  } as const;
  return {
    ...outcome,
    ...combined([outcome, remark]),
    changed: true,
    publication: outcome.publication ?? 'PUBLISHED',
    counts: {
      ...counts,
      inserted: counts.inserted + earlier.inserted,
      updated: counts.updated + earlier.updated,
    },
  };
}

function blameSource(cause: unknown): never {
  throw new SourceFailure(messageOf(cause), { cause });
}
