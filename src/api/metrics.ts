import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { channelStatuses } from '../alerts/delivery/status';
import { readDatasets, rowsByTable } from '../freshness/datasets';
import { freshnessOfAll } from '../freshness/report';
import type { Run, RunStatus } from '../history/entities/run';
import type { History } from '../history/history';
import { noCounts, type RunCounts } from '../protocol/outcome';
import type { Loop } from '../support/loop';
import { within } from '../support/timers';
import { CHANNEL_GAUGES, JOB_GAUGES, TABLE_GAUGES, type GaugeOf } from './gauges';

// Below Prometheus's default scrape time-out, so that a hung store still gets reported.
const STORE_PATIENCE_MS = 4000;
const DURATION_BUCKETS = [0.1, 1, 5, 30, 120, 600, 1800, 3600, 14_400];
const ENDED: RunStatus[] = ['SUCCESS', 'PARTIAL', 'INCOMPLETE', 'FAILED', 'CANCELLED', 'SKIPPED'];

// The process has one set of these, however many servers it holds, and they can't be stopped.
let processMetrics: Registry | undefined;

function collectProcessMetrics(): Registry {
  const register = new Registry();
  collectDefaultMetrics({ register });
  // Gauges named like counters, which promtool refuses. Each is the sum of another that stays.
  for (const name of ['handles', 'requests', 'resources']) {
    register.removeSingleMetric(`nodejs_active_${name}_total`);
  }
  return register;
}

/** Every run counts the rows that wait anew, so those have a gauge instead. */
const OUTCOMES = (Object.keys(noCounts()) as (keyof RunCounts)[]).filter((name) => name !== 'held');

export class Metrics {
  readonly registry = new Registry();
  private readonly registers = [this.registry];
  /** The jobs whose counters exist. */
  private readonly started = new Set<string>();
  // Prometheus owns the label `job`.
  private readonly showJobs = this.gauges(JOB_GAUGES, 'sync_job', ({ job }) => job.name);
  private readonly showTables = this.gauges(TABLE_GAUGES, 'table', ([name]) => name);
  private readonly showChannels = this.gauges(CHANNEL_GAUGES, 'channel', ({ name }) => name);
  private readonly silence = new Gauge({
    name: 'freshet_loop_silence_seconds',
    help: "Time since this instance's scheduler or monitor last ended a step without an error.",
    labelNames: ['loop'],
    registers: this.registers,
  });
  private readonly storeUp = new Gauge({
    name: 'freshet_store_up',
    help: 'Whether the history store answered this scrape. If not, the gauges of jobs, tables and channels are left out.',
    registers: this.registers,
  });
  private readonly runs = new Counter({
    name: 'freshet_runs_total',
    help: 'Runs whose end this instance recorded.',
    labelNames: ['sync_job', 'status'],
    registers: this.registers,
  });
  private readonly rows = new Counter({
    name: 'freshet_rows_total',
    help: 'Rows of those runs, by what became of them.',
    labelNames: ['sync_job', 'outcome'],
    registers: this.registers,
  });
  private readonly durations = new Histogram({
    name: 'freshet_run_duration_seconds',
    help: 'How long those runs took.',
    labelNames: ['sync_job'],
    buckets: DURATION_BUCKETS,
    registers: this.registers,
  });

  constructor(
    private readonly history: History,
    private readonly loops: Record<string, Pick<Loop, 'silentFor'>>,
    private readonly onError: (error: unknown) => void,
  ) {
    history.events.on('ended', (run) => this.count(run));
    processMetrics ??= collectProcessMetrics();
  }

  async scrape(): Promise<string> {
    const now = this.history.now();
    const reading = this.history.read(async (em) => ({
      jobs: await freshnessOfAll(em, now),
      tables: [...rowsByTable(await readDatasets(em, now))],
      channels: await channelStatuses(em, now),
    }));
    const stored = await within(STORE_PATIENCE_MS, reading).catch(this.onError);
    const { jobs = [], tables = [], channels = [] } = stored ?? {};
    this.storeUp.set(stored ? 1 : 0);
    this.showJobs(jobs, now);
    this.showTables(tables, now);
    this.showChannels(
      channels.filter(({ state }) => state !== 'REMOVED'),
      now,
    );
    for (const [loop, { silentFor }] of Object.entries(this.loops)) {
      this.silence.set({ loop }, Math.min(silentFor / 1000, process.uptime()));
    }
    for (const { job } of jobs) this.startAtZero(job.name);
    return `${await this.registry.metrics()}\n${await processMetrics?.metrics()}`;
  }

  /** Registers gauges, and gives the way to replace all their values. */
  private gauges<Subject>(
    table: GaugeOf<Subject>[],
    label: string,
    nameOf: (subject: Subject) => string,
  ): (subjects: Subject[], now: number) => void {
    const gauges = table.map(([name, help, read]) => ({
      read,
      gauge: new Gauge({ name, help, labelNames: [label], registers: this.registers }),
    }));
    return (subjects, now) => {
      for (const { gauge, read } of gauges) {
        gauge.reset();
        for (const subject of subjects) {
          const value = read(subject, now);
          if (value !== null) gauge.set({ [label]: nameOf(subject) }, Number(value));
        }
      }
    };
  }

  /** A series that first appears at 1 shows no increase, and the run that it counts would go unseen. */
  private startAtZero(sync_job: string): void {
    if (this.started.has(sync_job)) return;
    this.started.add(sync_job);
    for (const status of ENDED) this.runs.inc({ sync_job, status }, 0);
    for (const outcome of OUTCOMES) this.rows.inc({ sync_job, outcome }, 0);
    this.durations.zero({ sync_job });
  }

  private count({ jobName: sync_job, status, counts, durationMs }: Run): void {
    this.startAtZero(sync_job);
    this.runs.inc({ sync_job, status });
    if (durationMs === null) return;
    this.durations.observe({ sync_job }, durationMs / 1000);
    for (const outcome of OUTCOMES) {
      if (counts[outcome] > 0) this.rows.inc({ sync_job, outcome }, counts[outcome]);
    }
  }
}
