import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '../history/entities/job';
import { JobStatistics } from '../history/entities/job-statistics';
import { Run } from '../history/entities/run';
import type { History } from '../history/history';
import { isUnfitValue } from '../history/store-error';
import { parseDuration, SECOND } from '../job/duration';
import type { LogLine, RunProgress, RunTask, Token } from '../protocol/messages';
import type { ReleaseAction } from '../protocol/release';
import { messageOf } from '../support/errors';
import { complainer, type Logger } from '../support/logger';
import type { Redactor } from '../support/secrets';
import { after } from '../support/timers';
import type { LocalJob } from './catalog/catalog';
import { Execution, type Stop } from './threads/execution';
import { refOf } from './runs/decisions';
import { failure, finishRun, isBackfill, type Ending } from './runs/finish';
import type { ParamsSeal } from './runs/params-seal';
import { LeaseKeeper } from './lease-keeper';
import { LogTail } from './threads/log-tail';
import type { Thread } from './threads/threads';

const STOP_GRACE_MS = SECOND;
// Time for the signal to arrive, which may be what ends a child process.
const SHORTEST_GRACE_MS = 100;
// Time for a sync to reach the end of its chunk.
const SHUTDOWN_GRACE_MS = 5 * SECOND;
const RECORD_AGAIN_MS = 500;
const LAPSED = 'The run was stopped because its lease could not be renewed in time.';

export interface RunServices {
  history: History;
  logger: Logger;
  redactor: Redactor;
  dataUrl: string;
  dashboardUrl: () => string;
  paramsSeal: ParamsSeal;
  leaseMs: number;
  /** OAuth2 tokens, handed from run to run while they last. */
  oauthTokens?: Map<string, Token>;
  startThread: () => Promise<Thread>;
  onEdited?: () => void;
  onProgress?: (progress: RunProgress) => void;
  /** No retry follows a failure. */
  final?: boolean;
}

/** A run that this instance holds, from its lease being taken until its record is stored. */
export class ActiveRun {
  /** The stored record. Undefined only if it was abandoned while the store was away. */
  readonly recorded: Promise<Run | undefined>;
  private readonly log = new LogTail();
  private readonly lease: LeaseKeeper;
  private execution?: Execution;
  private firstStop?: Stop;
  private abandoned = false;

  constructor(
    readonly run: Run,
    private readonly job: Job,
    private readonly local: LocalJob,
    private readonly services: RunServices,
  ) {
    const { history, leaseMs, logger } = services;
    const fail = (reason: string, timeLeftMs = 0): void =>
      this.stop({ status: 'FAILED', reason, graceMs: Math.max(timeLeftMs, SHORTEST_GRACE_MS) });
    const listener = {
      onCancelled: (by: string) => this.cancel(by),
      onTaken: () =>
        fail('The run lost its lease: its instance froze or could not reach the store.'),
      onLapsing: (timeLeftMs: number) => {
        if (!this.fenced) fail(LAPSED, timeLeftMs);
      },
    };
    this.lease = new LeaseKeeper(history, run, leaseMs, listener, logger, job.leaseUntil ?? 0);
    this.recorded = this.work()
      .then((ending) => this.record(ending))
      .finally(() => this.lease.stop());
  }

  cancel(by: string): void {
    this.stop({ status: 'CANCELLED', reason: `Cancelled by ${by}.`, graceMs: STOP_GRACE_MS });
  }

  /** Stops it for a shutdown. */
  interrupt(): void {
    const reason = 'The server shut down before the run ended.';
    this.stop({ status: 'INCOMPLETE', reason, interrupted: true, graceMs: SHUTDOWN_GRACE_MS });
  }

  /** Gives up on storing the record. The run will be closed as lost. */
  abandon(): void {
    this.abandoned = true;
  }

  /** A table is safe behind its fence, so that sync goes on until its lease is known to be gone. */
  private get fenced(): boolean {
    return this.local.description?.table !== undefined;
  }

  private stop(stop: Stop): void {
    this.firstStop ??= stop;
    this.execution?.stop(stop);
  }

  private async work(): Promise<Ending> {
    let callOffTimeout: (() => void) | undefined;
    try {
      if (this.local.problem) {
        // It may have been mended since. If so, its next run finds it valid.
        this.services.onEdited?.();
        return failure(this.local.problem);
      }
      const { timeout, kind } = this.local.description ?? this.job.description;
      const orders = {
        action: await this.action(),
        watched: kind === 'watch' ? await this.watched() : undefined,
        params: await this.services.paramsSeal.open(this.run),
      };
      const thread = await this.services.startThread();
      if (this.lease.lapsed && !this.fenced) {
        // The instance froze after its claim, and another may be running the job by now.
        await thread.terminate();
        return failure(LAPSED);
      }
      this.execution = new Execution(thread, this.task(orders), kind === 'sync', {
        onLog: (line) => this.addToLog(line),
        onProgress: (progress) => this.noteProgress(progress),
        onEdited: () => this.services.onEdited?.(),
        onToken: (client, token) => this.services.oauthTokens?.set(client, token),
      });
      if (this.firstStop) this.execution.stop(this.firstStop);
      const reason = `The run timed out after ${timeout}. If it needs longer, raise the job's timeout.`;
      callOffTimeout = after(parseDuration(timeout), () =>
        this.stop({ status: 'FAILED', reason, graceMs: STOP_GRACE_MS }),
      );
      return await this.execution.ending;
    } catch (error) {
      return failure(`The run could not be started: ${messageOf(error)}`);
    } finally {
      callOffTimeout?.();
    }
  }

  private async action(): Promise<ReleaseAction | undefined> {
    const { action, actsOnRunId, choice } = this.run;
    if (action === null || actsOnRunId === null) return undefined;
    const subject = await this.services.history.read((em) => em.findOneOrFail(Run, actsOnRunId));
    return { ...choice, type: action, run: refOf(subject) };
  }

  private async watched(): Promise<RunTask['watched']> {
    const entry = await this.services.history.read((em) =>
      em.findOne(JobStatistics, this.job.name, { fields: ['watched'] }),
    );
    return entry?.watched ?? undefined;
  }

  private task(orders: Pick<RunTask, 'action' | 'params' | 'watched'>): RunTask {
    const { id, fence, full, force, trigger } = this.run;
    const { name, path, fileHash } = this.local;
    return {
      job: { name, path },
      fileHash,
      tokens: this.services.oauthTokens,
      runId: String(id),
      fence: fence ?? 0,
      dataUrl: this.services.dataUrl,
      leaseMs: this.services.leaseMs,
      now: this.services.history.now(),
      backfill: isBackfill(this.job, this.run),
      since: this.job.lastSuccessStartedAt,
      clocks: {
        readAt: this.job.lastSuccessAt,
        since: this.job.lastSuccessStartedAt,
        changedAt: this.job.lastChangedAt,
        sourceTime: this.job.sourceTime,
      },
      ...orders,
      full,
      force,
      continues: trigger === 'RETRY',
    };
  }

  private addToLog(line: LogLine): void {
    const message = this.services.redactor.redact(line.message);
    this.log.add({ ...line, message });
    this.lease.tell({ log: this.log.lines });
    const { jobName: job, id: run } = this.run;
    this.services.logger.debug({ job, run }, `${job}: ${message}`);
  }

  private noteProgress(progress: RunProgress): void {
    const { step, done, total, counts } = progress;
    this.lease.tell({ progress: { step, done, total }, ...(counts && { counts }) });
    this.services.onProgress?.(progress);
  }

  /** A store that is away loses no record: it is written when the store is back. */
  private async record(outcome: Ending): Promise<Run | undefined> {
    const { history, logger, redactor, final, dashboardUrl } = this.services;
    const { id, jobName } = this.run;
    const reason = outcome.reason && redactor.redact(outcome.reason);
    let ending: Ending = { ...outcome, reason, final, log: this.log.lines, endedAt: history.now() };
    const complain = complainer(logger, `Run ${id} of ${jobName} can't be recorded yet`);
    for (;;) {
      try {
        return await history.withJob(jobName, async (tx, job) => {
          const run = await tx.run(id);
          await finishRun(tx, job, run, ending, dashboardUrl());
          return run;
        });
      } catch (error) {
        complain(error);
        // It would be refused for ever, and the job would never get its lease back.
        if (isUnfitValue(error)) {
          ending = {
            ...failure(`The run's report could not be stored. ${messageOf(error)}`),
            final,
          };
        }
        if (this.abandoned) return undefined;
        await sleep(RECORD_AGAIN_MS);
      }
    }
  }
}
