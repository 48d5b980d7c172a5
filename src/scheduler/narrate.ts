import type { Run } from '../history/entities/run';
import type { History } from '../history/history';
import { formatDuration } from '../job/duration';
import type { RunCounts } from '../protocol/outcome';
import type { Parking } from '../protocol/release';
import type { Logger } from '../support/logger';
import { counted, moment } from '../support/words';

/** `4,784 read, 4,784 inserted`. */
export function countsInWords(counts: RunCounts): string {
  return (Object.entries(counts) as [string, number][])
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${count.toLocaleString('en-US')} ${name}`)
    .join(', ');
}

/** `Parked after 2,000 of 9,000 rows. It goes on at 2026-03-04 15:00:00 UTC.` */
export function parkingInWords({ done, total, until }: Parking): string {
  const read = total
    ? `${done.toLocaleString('en-US')} of ${counted(total, 'row')}`
    : counted(done, 'row');
  const when = until === undefined ? 'at the next run' : `at ${moment(until)}`;
  return `Parked after ${read}, as a quota ran out. It goes on ${when}.`;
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
  events.on('alert', ({ id, kind, jobNames, message, hold }) => {
    // The run's own line has said it. Of a hold, what to do is left to say.
    if (kind === 'RUN_PROBLEM' && !hold) return;
    logger[kind === 'RECOVERED' ? 'info' : 'warn'](
      { alert: id, kind, jobs: jobNames },
      hold ? message.split('\n')[0] : message,
    );
  });
}
