import { z } from 'zod';
import type { ExternalJob, FreshnessOptions, RunJob, SyncJob, WatchJob } from '../define';
import { readDuration } from '../duration';
import { isRecord } from '../../support/json';
import { callback, duration, positiveDuration, problemsIn, timezone } from './common';
import { chosen } from './request';
import { sourceProblems } from './source';
import { targetProblems } from './target';
import { watchOptions } from './watch';
import { optionsOf } from './options';

const UNCHANGED_AFTER = "must be 'auto', false, or a duration above zero, such as '5d'";
const unchangedLimit = z
  .string({ error: UNCHANGED_AFTER })
  .refine((text) => text === 'auto' || Boolean(readDuration(text)), UNCHANGED_AFTER);
const jobName = z.string({ error: "must be a job's name, or a list of names" }).min(1);

export const freshnessOptions = optionsOf<FreshnessOptions>()({
  staleAfter: positiveDuration.optional(),
  unchangedAfter: chosen((value) =>
    value === false ? z.literal(false) : unchangedLimit,
  ).optional(),
  sourceOlderThan: positiveDuration.optional(),
  tolerance: duration.optional(),
  grace: duration.optional(),
});

/** The options that the config file may override. */
export const scheduleOptions = {
  schedule: z.string({ error: "must be cron or an interval, such as '10m'" }).optional(),
  timezone: timezone.optional(),
  except: z.array(z.iso.date({ error: "must be a date, such as '2027-02-09'" })).optional(),
  freshness: freshnessOptions.optional(),
};

const commonOptions = {
  ...scheduleOptions,
  title: z.string().min(1).max(200).optional(),
  dataset: z.string().min(1).max(128).optional(),
  public: z.enum(['statistics', 'rows', 'changes']).optional(),
  timeout: positiveDuration.optional(),
};

const localOptions = {
  ...commonOptions,
  retries: z.int().min(0).max(1000).optional(),
  retryDelay: duration.optional(),
  catchUp: z.boolean().optional(),
  runAfter: chosen((value) =>
    Array.isArray(value) ? z.array(jobName).min(1, 'must name at least one job') : jobName,
  ).optional(),
  external: z.literal(false).optional(),
};

const rowOptions = {
  ...localOptions,
  chunkSize: z.int().min(1).max(1_000_000).optional(),
  maxRejectedRatio: z.number().min(0).max(1).optional(),
};

const watchJob = optionsOf<WatchJob>()({ ...localOptions, watch: watchOptions });
const externalJob = optionsOf<ExternalJob>()({ ...commonOptions, external: z.literal(true) });
const runJob = optionsOf<RunJob>()({ ...rowOptions, run: callback });
// Each has a schema for each of its kinds.
type Parts = 'source' | 'target';
const syncJob = optionsOf<Omit<SyncJob, Parts> & Partial<Record<Parts, unknown>>>()({
  ...rowOptions,
  source: z.unknown().optional(),
  transform: callback.optional(),
  transformConcurrency: z.int().min(1).max(64).optional(),
  resumeWithin: positiveDuration.optional(),
  target: z.unknown().optional(),
});

/** What is wrong with a job file's default export, a sentence for each fault. */
export function jobProblems(job: unknown): string[] {
  if (isRecord(job)) {
    if (job.external === true) return problemsIn(externalJob, job);
    if ('run' in job) return problemsIn(runJob, job);
    if ('watch' in job) return problemsIn(watchJob, job);
    if ('source' in job || 'target' in job) {
      const problems = [...problemsIn(syncJob, job), ...sourceProblems(job.source)];
      return [...problems, ...targetProblems(job)];
    }
  }
  return [
    'It must `export default defineJob({ … })` with a source and a target, a run function, a table to watch, or `external: true`. Start the name of a helper file with _.',
  ];
}
