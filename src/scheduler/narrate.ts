import type { Run } from '../history/entities/run';
import type { History } from '../history/history';
import { formatDuration } from '../job/duration';
import type { RunCounts } from '../protocol/outcome';
import type { Logger } from '../support/logger';

/** `4,784 read, 4,784 inserted`. */
export function countsInWords(counts: RunCounts): string {
  return (Object.entries(counts) as [string, number][])
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${count.toLocaleString('en-US')} ${name}`)
    .join(', ');
}

/** `hospitals: run 3 ended SUCCESS in 2s (4,784 read, 4,784 inserted).` */
export function runInWords(
  run: Pick<Run, 'id' | 'jobName' | 'status' | 'durationMs' | 'counts' | 'reason'>,
): string {
  const duration = run.durationMs;
  const took = duration === null ? '' : ` in ${formatDuration(duration)}`;
  const counts = countsInWords(run.counts);
  const summary = `${run.jobName}: run ${run.id} ended ${run.status}${took}${counts && ` (${counts})`}.`;
  return run.reason ? `${summary} ${run.reason}` : summary;
}

const LEVELS = { FAILED: 'error', INCOMPLETE: 'warn', PARTIAL: 'warn' } as const;

/** Logs the runs and alerts that this instance stores. */
export function narrate({ events }: History, logger: Logger): void {
  events.on('started', ({ jobName: job, id: run, trigger }) => {
    logger.debug({ job, run, trigger }, `${job}: run ${run} started.`);
  });
  events.on('ended', (run) => {
    const { jobName: job, id, status, trigger, counts } = run;
    const level = status in LEVELS ? LEVELS[status as keyof typeof LEVELS] : 'info';
    logger[level]({ job, run: id, status, trigger, counts, ms: run.durationMs }, runInWords(run));
  });
  events.on('alert', ({ id, kind, jobNames, message }) => {
    // The run's own line has said it.
    if (kind === 'RUN_PROBLEM') return;
    logger[kind === 'RECOVERED' ? 'info' : 'warn']({ alert: id, kind, jobs: jobNames }, message);
  });
}
