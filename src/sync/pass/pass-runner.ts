// One run of a sync. It begins a pass or takes one up (start.ts), and has the source read into the
// target's writer (intake.ts). When the source has ended, the pass is staged, and the writer finishes
// it: a table is only then planned, audited and published. If the source breaks off, the checkpoint
// stays for a later run, or is dropped.
import { dirname } from 'node:path';
import {
  withoutValidators,
  type Checkpoint,
  type JobIdentity,
  type Pass,
} from '../../data/job-state';
import { DEFAULT_MAX_REJECTED_RATIO, type SyncJob } from '../../job/define';
import { parseDuration } from '../../job/duration';
import { DEFAULT_MAX_SHRINK } from '../../job/targets/table';
import { noCounts, type RunOutcome } from '../../protocol/outcome';
import { causeOf, QuotaError } from '../../requests/errors';
import { messageOf } from '../../support/errors';
import { counted, moment } from '../../support/words';
import type { RunEnvironment } from '../run-environment';
import { openSource } from '../sources/open';
import type { OpenSource, SourceEnd } from '../sources/source';
import {
  ReadAgain,
  type OpenTarget,
  type StagedPass,
  type TargetCondition,
  type TargetRequest,
  type Writer,
} from '../targets/target';
import { blameSource, parkedOutcome, verdictOnError } from './break-off';
import { resultOf, stamped } from './conclusion';
import { Intake } from './intake';
import { Since } from './since';
import { decideStart, type Start } from './start';
import { combined, withRemark } from './verdict';

const DEFAULT_CHUNK_SIZE = 5000;
const DEFAULT_RESUME_WITHIN = '3d';

export class PassRunner {
  // Each is set once the run has come so far. What it has tells how it ends if it breaks off.
  private start?: Start;
  private source?: OpenSource;
  private writer?: Writer;
  private intake?: Intake;
  /** Says why a parked pass has been given up for a new one. */
  private restart?: string;
  private readonly resumeWithin: number;

  constructor(
    private readonly definition: SyncJob,
    private readonly identity: JobIdentity,
    private readonly run: RunEnvironment,
    private readonly request: TargetRequest,
    private readonly target: OpenTarget,
  ) {
    this.resumeWithin = parseDuration(definition.resumeWithin ?? DEFAULT_RESUME_WITHIN);
  }

  async outcome(): Promise<RunOutcome> {
    let leftOver: RunOutcome | undefined;
    let outcome: RunOutcome;
    try {
      leftOver = await this.publishPart('An earlier run broke off.');
      outcome = await this.readSource();
    } catch (error) {
      outcome = await this.breakOff(error);
    }
    const warn = (error: unknown): void => this.run.context.log.warn(messageOf(error));
    await this.closeSource().catch(warn);
    await this.writer?.close?.().catch(warn);
    return withRemark(leftOver?.changed ? withLeftOver(outcome, leftOver) : outcome, this.restart);
  }

  private async readSource(): Promise<RunOutcome> {
    const { definition, identity, run, request, target, resumeWithin } = this;
    const { job, task, context } = request;
    const condition = await target.inspect();
    const start = (this.start = decideStart({
      ...{ state: job.state ?? {}, checkpoint: job.checkpoint, target: condition },
      ...{ identity, task, resumeWithin, now: run.now() },
    }));
    if (start.warning) context.log.warn(start.warning);
    // A transform may count on seeing each row once.
    return this.readPass(start, condition, !definition.transform).catch(async (error: unknown) => {
      if (!(error instanceof ReadAgain)) throw error;
      context.log.debug(error.message);
      await this.closeSource();
      return this.readPass({ ...start, resetState: undefined }, condition, false);
    });
  }

  private async readPass(
    start: Start,
    condition: TargetCondition,
    mayReadAgain: boolean,
  ): Promise<RunOutcome> {
    const { definition, run, request, target, resumeWithin } = this;
    const { job, context } = request;
    const since = new Since(context, start.since);
    const source = (this.source = await this.openSource(start, since));
    if (source.notModified) return this.confirmUnchanged();

    source.isRepeatable &&= mayReadAgain;
    const resumed = this.takeUp(source, start);
    const writer = (this.writer = await target.begin(source, resumed?.pass));
    const checkpoint = structuredClone(resumed) ?? this.newCheckpoint(start);
    checkpoint.pass.generation = condition.generation;
    if (start.resetState || (job.checkpoint && !resumed))
      await job.transaction(() => job.save({ checkpoint, state: start.resetState }));

    const syncing = { definition, run, request, source, since, target, writer, resumeWithin };
    const intake = (this.intake = new Intake(checkpoint, syncing));
    const end = await intake.readToEnd();
    const hasCursor = source.incremental ?? false;
    const incremental = hasCursor || since.used;
    const kind = { hasCursor, incremental, asksForChanges: hasCursor || since.asked };
    const staged = this.staged(intake.checkpoint.pass, end, kind);
    const outcome = await writer.finish(resumed?.state === 'parked' ? acrossRuns(staged) : staged);
    return withRemark(outcome, start.warning);
  }

  private openSource({ resume, memory, traits }: Start, since: Since): Promise<OpenSource> {
    const { definition, run } = this;
    const { needs } = this.target;
    const { task, gate, redactor, share, tokens } = run;
    if (needs.everyDigit) run.keepEveryDigit();
    return openSource(definition.source, {
      ...{ ...needs, gate, redactor, share, tokens, traits },
      directory: dirname(task.job.path),
      dataUrl: task.dataUrl,
      chunkSize: definition.chunkSize ?? needs.chunkSize ?? DEFAULT_CHUNK_SIZE,
      expectedColumns: definition.transform ? [] : needs.expectedColumns,
      maxShrink: needs.maxShrink ?? DEFAULT_MAX_SHRINK,
      context: since.context,
      position: resume?.bookmark?.position,
      memory: memory?.value,
    }).catch(blameSource);
  }

  private async confirmUnchanged(): Promise<RunOutcome> {
    const { job, task, now } = this.request;
    const state = stamped(job.state ?? {}, this.request);
    const since = Object.keys(task.params).length > 0 ? state.clocks!.since : task.now;
    if (!task.backfill) state.clocks = { ...state.clocks!, readAt: now(), since };
    await job.transaction(() => job.save({ state }));
    const outcome: RunOutcome = {
      ...{ status: 'SUCCESS', reason: 'The source has not changed.' },
      ...{ counts: noCounts(), changed: false, incremental: true },
    };
    return this.target.unchanged?.(outcome) ?? outcome;
  }

  /** The unfinished pass, if the source goes on with it. */
  private takeUp(source: OpenSource, { resume, whyAgain }: Start): Checkpoint | undefined {
    const { job, context } = this.request;
    const rows = counted(job.checkpoint?.pass.stats.counts.read ?? 0, 'row');
    // Any source can go on from its beginning, unless that is a position of its own.
    const isAtBeginning = resume?.bookmark?.position === undefined && source.start === undefined;
    if (resume && (source.resumed || isAtBeginning)) {
      context.log.info(`Going on after ${rows}.`);
      return resume;
    }
    if (job.checkpoint?.state === 'parked') {
      const why = whyAgain ?? source.whyAgain ?? 'the source has changed';
      this.restart = `An unfinished pass of ${rows} was started again, since ${why}.`;
      context.log.warn(this.restart);
    }
    return undefined;
  }

  private newCheckpoint({ memory }: Start): Checkpoint {
    const { job, task } = this.request;
    // A run that was killed never told what it had changed.
    const changed = job.checkpoint?.pass.stats.changed ?? false;
    const pass: Pass = {
      ...this.identity,
      full: task.full,
      hasParams: Object.keys(task.params).length > 0,
      backfill: task.backfill,
      startedAt: task.now,
      inherits: memory?.incremental ?? false,
      stats: {
        ...{ counts: noCounts(), rejectedRows: [], offered: 0, invalid: 0 },
        ...{ keyless: 0, presumedKeys: 0, rekeyed: false, changed },
      },
      target: {},
    };
    return { state: 'reading', pass, fence: task.fence, expiresAt: task.now + this.resumeWithin };
  }

  /** The checkpoint stays if a later run can go on from it, or has yet to publish what it read. */
  private async breakOff(error: unknown): Promise<RunOutcome> {
    const { intake, request, target } = this;
    const { job, context } = request;
    const stats = intake?.checkpoint.pass.stats;
    const met = { read: stats?.counts.read ?? 0, rowsMet: intake?.rowsMet ?? 0 };
    const verdict = this.parkedBy(error) ?? verdictOnError(error, met, context);
    if (!stats) return { ...verdict, counts: noCounts(), changed: false };
    try {
      await job.reload();
      const published = context.signal.aborted ? undefined : await this.publishPart('');
      const left = job.checkpoint;
      if (left && !left.bookmark && !target.partial?.hasUnpublishedRows(left.pass)) {
        const state = withoutValidators(stamped(job.state ?? {}, request));
        if (left.pass.stats.changed) state.clocks = { ...state.clocks!, changedAt: request.now() };
        await job.transaction(() => job.save({ state, checkpoint: null }));
      }
      if (published)
        return { ...published, ...verdict, reason: combined([verdict, published]).reason };
    } catch (cause) {
      context.log.debug(`The pass was left as it is: ${messageOf(cause)}`);
    }
    return resultOf(stats, verdict);
  }

  private parkedBy(error: unknown): ReturnType<typeof parkedOutcome> {
    const { intake, request } = this;
    const quota = causeOf(error, QuotaError);
    const checkpoint = intake?.checkpoint ?? this.start?.resume;
    if (!quota || !checkpoint || request.job.isPreview || request.context.signal.aborted)
      return undefined;
    return parkedOutcome(checkpoint, quota, intake?.progressed ?? false, request.now());
  }

  /** Under `publish: 'partial'`, publishes what the unfinished pass has read. */
  private async publishPart(why: string): Promise<RunOutcome | undefined> {
    const { partial } = this.target;
    const pass = this.request.job.checkpoint?.pass;
    if (!pass || !partial?.hasUnpublishedRows(pass)) return undefined;
    const staged = this.staged(pass, { incomplete: why }, { hasCursor: false, incremental: true });
    return partial.publish({ ...staged, brokeOff: true });
  }

  private staged(
    pass: Pass,
    end: SourceEnd,
    kind: Pick<StagedPass, 'hasCursor' | 'incremental' | 'asksForChanges'>,
  ): StagedPass {
    const { maxRejectedRatio = DEFAULT_MAX_REJECTED_RATIO } = this.definition;
    return { state: 'staged', pass, end, ...kind, maxRejectedRatio };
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

/** The source may have changed while a pass was parked, so that is as old as its first page. */
function acrossRuns(staged: StagedPass): StagedPass {
  const { end, pass } = staged;
  const shifted = `The pass began at ${moment(pass.startedAt)} and took several runs, so rows may have shifted meanwhile.`;
  return {
    ...staged,
    end: { ...end, shifted: end.shifted ?? shifted },
    wasParked: true,
    readAt: pass.startedAt,
  };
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
