import type { JobDefinition, WatchOptions } from './define';
import { JOB_DEFAULTS, type JobDescription, type TableDescription } from './description';
import { describeTarget } from './targets/describe';

export function describeJob(name: string, job: JobDefinition): JobDescription {
  const table = job.watch
    ? describeWatched(name, job.watch)
    : job.target && describeTarget(job.target);
  const local = job.external ? undefined : job;
  return {
    kind: job.external ? 'external' : job.run ? 'run' : job.watch ? 'watch' : 'sync',
    title: job.title ?? name,
    dataset: job.dataset ?? table?.name ?? name,
    public: job.public,
    schedule: job.schedule,
    timezone: job.timezone,
    except: job.except,
    freshness: job.freshness,
    timeout: job.timeout ?? JOB_DEFAULTS.timeout,
    retries: local?.retries ?? JOB_DEFAULTS.retries,
    retryDelay: local?.retryDelay ?? JOB_DEFAULTS.retryDelay,
    catchUp: local?.catchUp ?? JOB_DEFAULTS.catchUp,
    runAfter: local?.runAfter,
    follows: followedBy(job),
    table,
  };
}

function followedBy({ source }: JobDefinition): string | undefined {
  return source && 'kind' in source && source.kind === 'changes' ? source.table : undefined;
}

/** The columns have whatever type the table gives them. */
export function describeWatched(job: string, watch: WatchOptions): TableDescription {
  return {
    kind: 'watched',
    name: watch.table,
    ...(watch.url !== undefined && { urlInJob: job }),
    mode: 'upsert',
    key: [],
    columns: (watch.columns ?? []).map((name) => ({ name, type: 'text' })),
    groupBy: [...(watch.groupBy ?? [])],
    search: watch.search && [...watch.search],
    point: watch.point,
  };
}
