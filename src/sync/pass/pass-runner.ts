import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { RunContext } from '../../job/context';
import { DEFAULT_MAX_REJECTED_RATIO, type SyncJob } from '../../job/define';
import { countsAsFresh, noCounts, type RunOutcome } from '../../protocol/outcome';
import { messageOf } from '../../support/errors';
import type { Json } from '../../support/json';
import { counted } from '../../support/words';
import { Chunk } from './chunk';
import {
  definitionHash,
  editionHash,
  inheritance,
  withNewPass,
  withoutProgress,
  type JobState,
  type Pass,
  type StateInPass,
} from './job-state';
import type { RunEnvironment } from '../run-environment';
import { openSource } from '../sources/open';
import { Since } from './since';
import type { OpenSource, SourceEnd, SourceRequest } from '../sources/source';
import type { JobStore } from '../stores/store';
import type { OpenTarget } from '../targets/target';
import { Transformer } from './transform';
import { combined, verdictOnRejections, verdictOnSource, whyNoRows, type Verdict } from './verdict';

const DEFAULT_CHUNK_SIZE = 5000;
/** How far to read, writing nothing, for a column that the first records leave out. */
const LOOKAHEAD_ROWS = 10_000;

class SourceFailure extends Error {}

type Inherited = Pick<SourceRequest, 'context' | 'position' | 'memory'>;

/** One run of a sync: source, transform, target, a transaction a chunk. */
export class PassRunner {
  /** As last committed. */
  private state: JobState;
  /** As last committed, once this run has begun or taken up a pass. */
  private pass?: Pass;
  private rowsMet = 0;
  private since?: Since;
  private readonly definition: string;
  private readonly edition: string;

  constructor(
    private readonly job: SyncJob,
    private readonly run: RunEnvironment,
    private readonly store: JobStore,
    private readonly target: OpenTarget,
  ) {
    this.state = (store.state ?? {}) as JobState;
    this.definition = definitionHash(job, run.fileHash, run.task);
    this.edition = editionHash(run.fileHash, run.task);
  }

  async outcome(): Promise<RunOutcome> {
    const { log } = this.run.context;
    let source: OpenSource | undefined;
    let verdict: Verdict;
    try {
      const inherited = await this.inherit();
      source = await this.openSource(inherited);
      verdict = source.notModified
        ? { status: 'SUCCESS', reason: 'The source has not changed.' }
        : await this.read(source, inherited.context);
    } catch (error) {
      verdict = this.verdictOnError(error);
    }
    const warn = (error: unknown): undefined => void log.warn(messageOf(error));
    await this.release(source).catch(warn);
    await this.target.release?.().catch(warn);

    const { counts = noCounts(), ...pass }: Partial<Pass> = this.pass ?? {};
    const wrote = counts.inserted + counts.updated + counts.deleted > 0;
    return {
      ...verdict,
      counts,
      rejectedRows: pass.rejectedRows,
      changed: pass.changed === true || pass.netChange !== undefined,
      sourceTime: pass.sourceTime,
      incremental: source?.notModified || source?.incremental || this.since?.used,
      statistics:
        wrote || countsAsFresh(verdict) ? await this.target.statistics?.().catch(warn) : undefined,
    };
  }

  private async inherit(): Promise<Inherited> {
    const { state, target } = this;
    const { task, context } = this.run;
    const mayFollow = context.since !== null && !target.needsEveryRow;
    const size = mayFollow || state.memory || state.pass ? await target.size?.() : undefined;
    if (size === 0) this.state = withoutProgress(state);
    this.since = new Since(context, mayFollow && this.state.caughtUp === this.edition);
    return { context: this.since.context, ...inheritance(state, this.definition, task, size) };
  }

  private openSource(inherited: Inherited): Promise<OpenSource> {
    const { job, target } = this;
    const { task, gate, redactor } = this.run;
    return openSource(job.source, {
      directory: dirname(task.job.path),
      dataUrl: task.dataUrl,
      gate,
      redactor,
      chunkSize: job.chunkSize ?? target.chunkSize ?? DEFAULT_CHUNK_SIZE,
      expectedColumns: job.transform ? [] : target.expectedColumns,
      keyColumns: target.keyColumns,
      ...inherited,
    }).catch(blameSource);
  }

  private async read(source: OpenSource, context: RunContext): Promise<Verdict> {
    const { job, target } = this;
    await target.begin(source, this.state);
    await this.beginPass(source);
    await this.prepareTarget(source);
    const transformer = job.transform && new Transformer(job.transform, context, target.keyOf);

    const held: Chunk[] = [];
    for (let heldRows = 0; ;) {
      // A stop arrives as a message, which only a turn of the event loop delivers.
      await nextTurn();
      context.signal.throwIfAborted();
      const step = await source.batches.next().catch(blameSource);
      if (step.done) {
        // A source may answer a stop by ending quietly. That is no whole pass.
        context.signal.throwIfAborted();
        for (const chunk of held) await this.write(chunk);
        return this.endPass(source, step.value ?? {});
      }
      const chunk = new Chunk(step.value);
      this.rowsMet += chunk.rows.length + (chunk.batch.unreadable?.length ?? 0);
      await transformer?.apply(chunk);
      held.push(chunk);
      heldRows += chunk.batch.rows.length;
      if (target.awaitsColumns?.(chunk) && heldRows < LOOKAHEAD_ROWS) continue;
      for (const ready of held.splice(0)) await this.write(ready);
    }
  }

  private async beginPass(source: OpenSource): Promise<void> {
    const { task, context } = this.run;
    if (source.resumed && this.state.pass) {
      this.pass = this.state.pass;
      context.log.info(`Going on after ${counted(this.pass.counts.read, 'row')}.`);
      return;
    }
    const draft = withNewPass(this.state, this.definition, task.full);
    await this.commit(draft, () => this.store.forgetSeenKeys());
  }

  private async prepareTarget({ resumed }: OpenSource): Promise<void> {
    for await (const step of this.target.prepare?.(this.run.task.full && !resumed) ?? []) {
      await nextTurn();
      this.run.context.signal.throwIfAborted();
      const draft = structuredClone(this.state) as StateInPass;
      await this.commit(draft, () => step(draft));
    }
  }

  private async write(chunk: Chunk): Promise<void> {
    const draft = structuredClone(this.state) as StateInPass;
    const writeRows = await this.target.stage(chunk, draft);
    await this.commit(draft, async () => {
      await writeRows();
      chunk.addTo(draft.pass, this.run.redactor);
    });
    const { counts } = draft.pass;
    this.run.reportProgress({ done: counts.read, total: chunk.batch.total, counts });
    chunk.release();
  }

  private async endPass(source: OpenSource, end: SourceEnd): Promise<Verdict> {
    const draft = structuredClone(this.state) as StateInPass;
    const { pass } = draft;
    const maxRatio = this.job.maxRejectedRatio ?? DEFAULT_MAX_REJECTED_RATIO;
    const rejections = verdictOnRejections(pass, maxRatio);
    const whole = end.incomplete === undefined && countsAsFresh(rejections);
    const finish = await this.target.stageEnd({ ...end, whole }, draft);

    return this.commit(draft, async () => {
      const { verdicts, owesMore } = await finish();
      const incremental = source.incremental ?? false;
      const verdict = combined([verdictOnSource(end), rejections, ...verdicts]);
      if (!incremental && !this.since?.used) verdict.reason ??= whyNoRows(pass);
      if (countsAsFresh(verdict)) draft.caughtUp = this.edition;
      // "Not modified" must mean that nothing is left to do, and nothing to report.
      const remembers = incremental
        ? countsAsFresh(verdict)
        : verdict.status === 'SUCCESS' && !owesMore;
      if (remembers && end.memory !== undefined) {
        const size = await this.target.size?.();
        draft.memory = { definition: this.definition, value: end.memory, incremental, size };
      }
      draft.rekeys = pass.rekeyed || (draft.rekeys && pass.presumedKeys > 0);
      delete (draft as JobState).pass;
      await this.store.forgetSeenKeys();
      return verdict;
    });
  }

  /** `work` may change the draft, which counts only once it is committed. */
  private async commit<T>(draft: StateInPass, work: () => Promise<T>): Promise<T> {
    const { pass } = draft;
    const result = await this.store.transaction(async () => {
      const done = await work();
      await this.store.saveState(draft as unknown as Json);
      return done;
    });
    this.state = draft;
    this.pass = pass;
    return result;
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

  private async release(source: OpenSource | undefined): Promise<void> {
    try {
      await source?.batches.return(undefined);
    } finally {
      await source?.close?.();
    }
  }
}

function blameSource(cause: unknown): never {
  throw new SourceFailure(messageOf(cause), { cause });
}
