// One run of a sync. It begins a pass or takes one up, and has the source read into the target
// (intake.ts). When the source has ended, the target finishes the pass: a table is only then planned,
// audited and published. If the source breaks off, the pass is parked, kept or dropped.
import { dirname } from 'node:path';
import { DEFAULT_MAX_REJECTED_RATIO, type SyncJob } from '../../job/define';
import { noCounts, type RunOutcome } from '../../protocol/outcome';
import { causeOf, QuotaError } from '../../requests/errors';
import { messageOf } from '../../support/errors';
import { counted } from '../../support/words';
import type { RunEnvironment } from '../run-environment';
import { openSource } from '../sources/open';
import type { OpenSource, SourceEnd } from '../sources/source';
import type { OpenTarget, TargetRequest } from '../targets/target';
import { blameSource, verdictOnError } from './break-off';
import { resultOf, stamped } from './conclusion';
import { inherit, type Inheritance } from './inheritance';
import { Intake } from './intake';
import {
  definitionHash,
  editionHash,
  newPass,
  withoutValidators,
  type EndedPass,
  type Pass,
} from './job-state';
import { acrossRuns, maxShrinkOf, parkedOutcome, resumeWithinOf } from './parking';
import { combined } from './verdict';

const DEFAULT_CHUNK_SIZE = 5000;

export class PassRunner {
  /** The unfinished pass that this run may go on with. */
  private resumable?: Pass;
  private source?: OpenSource;
  /** Once this run has begun or taken up a pass. */
  private intake?: Intake;
  /** Says why a pass that was kept has been given up for a new one. */
  private restart?: string;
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
    return withRemark(leftOver?.changed ? withLeftOver(outcome, leftOver) : outcome, this.restart);
  }

  private async readSource(): Promise<RunOutcome> {
    const { job } = this.request;
    const saved = { state: job.state ?? {}, checkpoint: job.checkpoint };
    const about = { ...this.hashes, resumeWithin: resumeWithinOf(this.definition) };
    const inherited = await inherit(saved, about, this.target, this.run);
    this.resumable = inherited.resumable;
    const { warning } = inherited;
    if (warning) this.run.context.log.warn(warning);
    const source = (this.source = await this.openSource(inherited));
    if (source.notModified) return this.confirmUnchanged();

    const resumed = this.takeUp(source, inherited);
    const intake = await this.beginPass(source, inherited, resumed);
    await intake.prepare(this.run.task.full && !resumed);
    const end = await intake.readToEnd();
    const hasCursor = source.incremental ?? false;
    const incremental = hasCursor || inherited.since.used;
    const ended = this.ended(intake.pass, end, { hasCursor, incremental });
    const outcome = await this.target.finish(resumed?.kept ? acrossRuns(ended) : ended);
    return withRemark(outcome, warning);
  }

  private openSource({ since, resumable, memory, habits }: Inheritance): Promise<OpenSource> {
    const { definition, target } = this;
    const { task, gate, redactor } = this.run;
    if (target.hasDecimals) this.run.keepEveryDigit();
    return openSource(definition.source, {
      directory: dirname(task.job.path),
      dataUrl: task.dataUrl,
      gate,
      redactor,
      share: this.run.share,
      chunkSize: definition.chunkSize ?? target.chunkSize ?? DEFAULT_CHUNK_SIZE,
      expectedColumns: definition.transform ? [] : target.expectedColumns,
      keyColumns: target.keyColumns,
      everyDigit: target.hasDecimals,
      context: since.context,
      maxShrink: maxShrinkOf(definition),
      position: resumable?.position ?? undefined,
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

  /** The unfinished pass, if the source goes on with it. */
  private takeUp(source: OpenSource, { resumable, whyAgain }: Inheritance): Pass | undefined {
    if (resumable && (source.resumed || resumable.position === null)) return resumable;
    const { job, context } = this.request;
    if (job.checkpoint?.kept && !job.isPreview) {
      const rows = counted(job.checkpoint.counts.read, 'row');
      const why = whyAgain ?? source.whyAgain ?? 'the source has changed';
      this.restart = `An unfinished pass of ${rows} was started again, since ${why}.`;
      context.log.warn(this.restart);
    }
    return undefined;
  }

  private async beginPass(
    source: OpenSource,
    { state, epoch, memory, since }: Inheritance,
    resumed: Pass | undefined,
  ): Promise<Intake> {
    const { definition, run, target, request } = this;
    const { job, task, context } = request;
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
    const syncing = { definition, run, request, target };
    return (this.intake = new Intake({ ...pass, epoch }, source, since, syncing));
  }

  /** The pass is kept if a later run can go on with it, or has yet to publish what it read. */
  private async breakOff(error: unknown): Promise<RunOutcome> {
    const { intake, request } = this;
    const { job, context } = request;
    const pass = intake?.pass;
    const met = { read: pass?.counts.read ?? 0, rowsMet: intake?.rowsMet ?? 0 };
    const verdict = this.parkedBy(error) ?? verdictOnError(error, met, context);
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
        return { ...salvaged, ...verdict, reason: combined([verdict, salvaged]).reason };
    } catch (cause) {
      context.log.debug(`The pass was left as it is: ${messageOf(cause)}`);
    }
    return resultOf(pass, verdict);
  }

  private parkedBy(error: unknown): ReturnType<typeof parkedOutcome> {
    const { intake, request } = this;
    const quota = causeOf(error, QuotaError);
    if (!quota || request.job.isPreview || request.context.signal.aborted) return undefined;
    const pass = intake?.pass ?? this.resumable;
    return parkedOutcome({
      quota,
      pass,
      progressed: intake?.progressed ?? false,
      now: request.now(),
    });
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

function withRemark(outcome: RunOutcome, reason: string | undefined): RunOutcome {
  return reason ? { ...outcome, ...combined([outcome, { status: 'SUCCESS', reason }]) } : outcome;
}
