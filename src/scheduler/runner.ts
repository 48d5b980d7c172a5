import type { Job } from '../history/entities/job';
import type { Run } from '../history/entities/run';
import { within } from '../support/timers';
import { ActiveRun, type RunServices } from './active-run';
import type { LocalJob } from './catalog/catalog';
import type { Thread, Threads } from './threads/threads';

const RECORDING_PATIENCE_MS = 15_000;

/** The runs that this instance holds. */
export class Runner {
  private readonly active = new Map<number, ActiveRun>();
  /** Started ahead of need, so that a run doesn't wait for its thread to load. */
  private spare?: Promise<Thread>;
  private draining = false;

  constructor(
    private readonly services: Omit<RunServices, 'startThread'>,
    private readonly threads: Threads,
    private readonly concurrency: number,
    private readonly onRoom: () => void,
  ) {}

  get hasRoom(): boolean {
    return !this.draining && this.active.size < this.concurrency;
  }

  get(runId: number): ActiveRun | undefined {
    return this.active.get(runId);
  }

  warmUp(): void {
    if (this.draining || this.spare) return;
    this.spare = this.threads.start('run');
    // Whoever takes it hears of the failure.
    this.spare.catch(() => undefined);
  }

  start(run: Run, job: Job, local: LocalJob): void {
    const startThread = (): Promise<Thread> => {
      const { spare } = this;
      this.spare = undefined;
      return spare ?? this.threads.start('run');
    };
    const activeRun = new ActiveRun(run, job, local, { ...this.services, startThread });
    this.active.set(run.id, activeRun);
    void activeRun.recorded.finally(() => {
      this.active.delete(run.id);
      this.warmUp();
      this.onRoom();
    });
  }

  /** Lets runs end by themselves for a while, then stops the rest. */
  async drain(graceMs: number): Promise<void> {
    this.draining = true;
    const runs = [...this.active.values()];
    const allRecorded = Promise.all(runs.map(({ recorded }) => recorded));
    await within(graceMs, allRecorded);
    runs.forEach((run) => run.interrupt());
    await within(RECORDING_PATIENCE_MS, allRecorded);
    runs.forEach((run) => run.abandon());
    await this.spare?.then((thread) => thread.terminate()).catch(() => undefined);
  }
}
