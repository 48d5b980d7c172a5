import { DEFAULT_MAX_REJECTED_RATIO, type JobDefinition } from '../../job/define';
import type { RunTask } from '../../protocol/messages';
import type { RunOutcome } from '../../protocol/outcome';
import { outcomeOfResult } from '../../protocol/run-result';
import type { Source } from '../../job/sources';
import { isRecord } from '../../support/json';
import type { RunEnvironment } from '../run-environment';

export async function execute(job: JobDefinition, run: RunEnvironment): Promise<RunOutcome> {
  if (job.external) throw new Error('The job is external now, so it runs elsewhere.');
  const { preview, action, standIn } = run.task;
  if (job.source) {
    const sync = standIn ? { ...job, source: replaced(job.source, standIn) } : job;
    return (await import('../run-sync.js')).runSync(sync, run);
  }
  if (preview || action || standIn) throw new Error('The job has no source.');
  if (job.watch) return (await import('../watch/run-watch.js')).runWatch(job, run);
  const result = await job.run(run.context);
  const ratio = job.maxRejectedRatio ?? DEFAULT_MAX_REJECTED_RATIO;
  return outcomeOfResult(isRecord(result) ? result : {}, ratio, Date.now());
}

/** Loads what most syncs need. A failure is left for the run to meet and report. */
export function loadAhead(): Promise<unknown> {
  return Promise.allSettled([import('../run-sync.js'), import('../targets/table/target.js')]);
}

function replaced(source: Source, standIn: NonNullable<RunTask['standIn']>): Source {
  if ('rows' in standIn) return () => standIn.rows;
  if ('location' in source) return { ...source, location: standIn.file };
  throw new Error("`file` stands in for a source that reads a file. Give this job's `rows`.");
}
