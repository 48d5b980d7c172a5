import { Run } from '../history/entities/run';
import type { History } from '../history/history';
import { newestRuns } from '../history/runs';
import { complainer, type Logger } from '../support/logger';
import { Loop } from '../support/loop';
import { wakeups, type Reader } from '../support/wakeups';

const POLL_MS = 500;
const MOST_RUNS_HELD = 1000;

/** A run's latest state. Of one that has ended, only what tells whether it changed again is kept. */
interface Entry {
  id: number;
  jobName: string;
  stage: number;
  state: string;
  /** Rises with each change of any run. */
  version: number;
  /** Dropped once it has ended, as the whole would hold on to its log and its transaction. */
  unfinished?: Run;
}

const STAGES = ['QUEUED', 'RUNNING'];
const stageOf = ({ status }: Run): number => (STAGES.includes(status) ? STAGES.indexOf(status) : 2);
const stateOf = (run: Run): string => JSON.stringify([run.status, run.progress, run.counts]);

/** Tells watchers of runs as they change. It is a live view, not a log: only the latest state is kept. */
export class RunFeed {
  private readonly loop: Loop;
  /** The latest runs, in the order of their last change, so that none is told twice or goes backwards. */
  private readonly entries = new Map<number, Entry>();
  private version = 0;
  private newestId?: number;

  constructor(
    private readonly history: History,
    private readonly loadRun: (id: number) => Promise<Run | undefined>,
    logger: Logger,
  ) {
    this.loop = new Loop(() => this.poll(), complainer(logger, "Runs can't be followed"));
    for (const event of ['queued', 'started', 'ended'] as const) {
      history.events.on(event, (run) => this.note(run));
    }
  }

  start(): void {
    this.loop.start();
  }

  stop(): Promise<void> {
    return this.loop.stop();
  }

  /** Reads the runs that are waiting or running now, then each change. */
  reader(jobName: string | undefined): Reader<Run> {
    const subscribedAt = this.version;
    let position = 0;
    const isNews = (entry: Entry): boolean =>
      entry.version > (entry.unfinished ? position : Math.max(position, subscribedAt)) &&
      (jobName === undefined || entry.jobName === jobName);
    this.loop.wake();
    // One at a time, so that a slow subscriber gets the latest state of each.
    return async () => {
      for (const entry of this.entries.values()) {
        if (!isNews(entry)) continue;
        const run = entry.unfinished ?? (await this.loadRun(entry.id));
        position = entry.version;
        if (run) return [run];
      }
      return [];
    };
  }

  private note(run: Run): void {
    if (!wakeups.hasSubscribers('runs')) return;
    const { id, jobName, finishedAt } = run;
    const [stage, state, before] = [stageOf(run), stateOf(run), this.entries.get(id)];
    if (before && (stage < before.stage || state === before.state)) return;
    const unfinished = finishedAt === null ? run : undefined;
    this.entries.delete(id);
    this.entries.set(id, { id, jobName, stage, state, version: ++this.version, unfinished });
    if (this.entries.size > MOST_RUNS_HELD) {
      // An unfinished run would be told again at each poll, and a job has three at most.
      const oldest = [...this.entries.values()].find((entry) => !entry.unfinished);
      if (oldest) this.entries.delete(oldest.id);
    }
    wakeups.publish('runs');
  }

  /** Finds progress, and what other instances did. */
  private async poll(): Promise<number> {
    if (!wakeups.hasSubscribers('runs')) {
      this.entries.clear();
      this.newestId = undefined;
      return POLL_MS;
    }
    const unfinished = [...this.entries.values()].filter((entry) => entry.unfinished);
    const runs = await this.history.read(async (em) => {
      this.newestId ??= (await newestRuns(em, {}, 1))[0]?.id ?? 0;
      const $or = [
        { status: ['QUEUED' as const, 'RUNNING' as const] },
        { id: { $gt: this.newestId } },
        { id: unfinished.map(({ id }) => id) },
      ];
      return em.find(Run, { $or }, { disableIdentityMap: true });
    });
    for (const run of runs.sort((a, b) => a.id - b.id)) {
      this.newestId = Math.max(this.newestId ?? 0, run.id);
      this.note(run);
    }
    return POLL_MS;
  }
}
