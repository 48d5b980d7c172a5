import type { History } from '../history/history';
import { pruneHistory } from '../history/prune';
import { MINUTE, SECOND } from '../job/duration';
import type { Token } from '../protocol/messages';
import { complainer, type Logger } from '../support/logger';
import { Loop } from '../support/loop';
import type { Redactor } from '../support/secrets';
import type { CatalogSettings } from './catalog/catalog';
import { DataReader } from './threads/data-reader';
import { Dispatcher } from './dispatcher';
import { DataWatcher } from './following/watcher';
import { newInstanceId } from './catalog/instances';
import { Offer } from './catalog/offer';
import { Runner } from './runner';
import type { ParamsSeal } from './runs/params-seal';
import { refreshStatistics } from './runs/statistics';
import { Threads } from './threads/threads';
import { previewUndo, type PreviewServices, type UndoPreview } from './undo-preview';

export interface SchedulerSettings extends CatalogSettings {
  dataUrl: string;
  paramsSeal: ParamsSeal;
  leaseMs: number;
  concurrency: number;
  retentionMs: number;
  shutdownGraceMs: number;
}

const STATISTICS_POLL_MS = 5 * SECOND;
const PRUNING_POLL_MS = 10 * MINUTE;
// A file may be invalid only because the machine was too busy to load it in time.
const INVALID_RELOAD_MS = MINUTE;

/** One instance's share of running the jobs. There is no leader: all instances do the same. */
export class Scheduler {
  readonly instance = newInstanceId();
  readonly reader: DataReader;
  readonly offer: Offer;
  readonly runner: Runner;
  readonly paramsSeal: ParamsSeal;
  /** The loop that starts runs. */
  readonly dispatching: Loop;
  private readonly watcher: DataWatcher;
  private readonly reloading: Loop;
  private readonly offering: Loop;
  private readonly counting: Loop;
  private readonly pruning: Loop;
  private readonly previewServices: PreviewServices;
  private lastPreview: Promise<unknown> = Promise.resolve();
  private readonly stopping = new AbortController();

  constructor(
    history: History,
    private readonly settings: SchedulerSettings,
    private readonly logger: Logger,
    redactor: Redactor,
    dashboardUrl: () => string,
  ) {
    const { dataUrl, paramsSeal, leaseMs, concurrency, retentionMs } = settings;
    const threads = new Threads();
    const holder = { instance: this.instance, leaseMs };
    const shared = { history, logger, redactor, dataUrl, dashboardUrl };
    const oauthTokens = new Map<string, Token>();
    const services = { ...shared, paramsSeal, leaseMs, oauthTokens, onEdited: () => this.reload() };
    this.paramsSeal = paramsSeal;
    this.reader = new DataReader(threads, dataUrl, (job) => this.offer.find(job)?.watchedUrl);
    this.watcher = new DataWatcher({ ...shared, reader: this.reader }, logger, () =>
      this.counting.wake(),
    );
    this.offer = new Offer(history, threads, { ...settings, ...holder }, logger);
    this.runner = new Runner(services, threads, concurrency, () => this.dispatching.wake());
    const findLocal = this.offer.find.bind(this.offer);
    this.dispatching = new Dispatcher(history, holder, this.runner, findLocal, logger).loop;
    this.previewServices = { ...shared, threads, findLocal, signal: this.stopping.signal };

    this.reloading = this.loop("The jobs can't be reloaded", async () => {
      await this.offer.load();
      this.dispatching.wake();
      return this.reloadDelay();
    });
    this.offering = this.loop("This instance can't announce itself", async () => {
      await this.offer.renew();
      return leaseMs;
    });
    this.counting = this.loop("Statistics can't be refreshed", async () =>
      (await refreshStatistics(history, this.reader)) ? 0 : STATISTICS_POLL_MS,
    );
    this.pruning = this.loop("The history can't be pruned", async () => {
      await pruneHistory(history, retentionMs, this.stopping.signal);
      return PRUNING_POLL_MS;
    });
    history.events.on('queued', () => this.dispatching.wake());
    history.events.on('ended', () => this.counting.wake());
  }

  async start(): Promise<void> {
    await this.offer.load();
    this.runner.warmUp();
    await this.watcher.start();
    for (const loop of [this.dispatching, this.counting, this.pruning]) loop.start();
    this.offering.start(this.settings.leaseMs);
    this.reloading.start(this.reloadDelay());
  }

  /** A full disk still lets the store be read and locked, so only a real write shows it. */
  get cannotWrite(): boolean {
    return this.offering.failing;
  }

  /** Each takes a thread, so they take turns. */
  previewUndo(runId: number): Promise<UndoPreview> {
    const preview = this.lastPreview.then(() => previewUndo(runId, this.previewServices));
    this.lastPreview = preview.catch(() => undefined);
    return preview;
  }

  /** Reads the jobs folder again, soon. */
  reload(): void {
    this.reloading.wake();
  }

  /** Takes nothing new, and sees its runs to their records. */
  async stop(): Promise<void> {
    this.stopping.abort();
    const others = [this.reloading, this.offering, this.counting, this.pruning, this.watcher];
    const stopped = Promise.all(others.map((loop) => loop.stop()));
    await this.dispatching.stop();
    await this.runner.drain(this.settings.shutdownGraceMs);
    await this.reader.close();
    await stopped;
  }

  /** Once it has stopped: tells the other instances that its jobs are no longer offered. */
  async signOff(): Promise<void> {
    await this.offer.withdraw().catch(complainer(this.logger, "This instance can't sign off"));
  }

  private reloadDelay(): number {
    return this.offer.all.some(({ problem }) => problem) ? INVALID_RELOAD_MS : Infinity;
  }

  private loop(trouble: string, step: () => Promise<number>): Loop {
    return new Loop(step, complainer(this.logger, trouble));
  }
}
