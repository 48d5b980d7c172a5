import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import type { Override } from '../../job/config';
import type { FreshnessOptions } from '../../job/define';
import type { JobDescription } from '../../job/description';
import type { DescribedJob, JobFile } from '../../protocol/messages';
import { describeJobFiles, listJobFiles } from './job-files';
import { isMirror, pathsUp, problemAmong, type JobFolder } from './job-relations';
import type { Threads } from '../threads/threads';

const LONGEST_NAME = 128;

/** A job as this instance has it. It has a description or a problem. */
export interface LocalJob extends JobFile {
  fileHash: string;
  /** Tells this version of the job from others. */
  definitionHash: string;
  description?: JobDescription;
  /** Of a watched table outside the data store. It may hold a password. */
  watchedUrl?: string;
  problem?: string;
}

export interface CatalogSettings {
  jobsFolder: string;
  loadTimeoutMs: number;
  /** Every job's defaults. */
  freshness?: FreshnessOptions;
  overrides: Record<string, Override>;
}

/** The jobs in the folder, or only the one named, each after the jobs that it runs after. */
export async function loadJobs(
  { jobsFolder, loadTimeoutMs, freshness, overrides }: CatalogSettings,
  threads: Threads,
  only?: string,
): Promise<LocalJob[]> {
  const files = await listJobFiles(jobsFolder);
  const byName = new Map(files.map((file) => [file.name, file]));
  const unfit = files.find(({ name }) => name.length > LONGEST_NAME);
  if (unfit)
    throw new Error(`Rename ${unfit.path}: a name has at most ${LONGEST_NAME} characters.`);

  const describe = async (wanted: (name: string) => boolean): Promise<Described[]> => {
    const chosen = [...byName.values()].filter(({ name }) => wanted(name));
    return (await describeJobFiles(chosen, threads, loadTimeoutMs)).map((job) =>
      configured(
        job,
        freshness,
        Object.hasOwn(overrides, job.name) ? overrides[job.name] : undefined,
      ),
    );
  };
  const asked = await describe((name) => only === undefined || name === only);
  // A mirror may not run before it is known that no other job mirrors the same rows.
  const needsOthers =
    only !== undefined && asked.some((job) => 'description' in job && isMirror(job.description));
  const others = needsOthers ? await describe((name) => name !== only) : [];
  const folder: JobFolder = {
    files,
    descriptions: new Map(
      [...asked, ...others].flatMap((job) =>
        'description' in job ? [[job.name, job.description]] : [],
      ),
    ),
  };

  // A job has more jobs upstream than any one of those has.
  const depths = new Map(asked.map(({ name }) => [name, pathsUp(name, folder).size]));
  return asked
    .sort((a, b) => depths.get(a.name)! - depths.get(b.name)!)
    .map((job) => {
      if ('problem' in job) return identified(job);
      const { name, path, fileHash } = job;
      const fault = problemAmong(folder, job, job.description);
      if (!fault) return identified(job);
      return identified({
        name,
        path,
        fileHash,
        problem: `${basename(path)} is not a valid job. ${fault}`,
      });
    });
}

type Described = JobFile & DescribedJob;

/** The job's file wins over the defaults, and an override over both. */
function configured(job: Described, defaults?: FreshnessOptions, override?: Override): Described {
  if ('problem' in job || (!defaults && !override)) return job;
  const layers = [defaults, job.description.freshness, override?.freshness];
  const given = layers.flatMap((layer) => Object.entries<unknown>({ ...layer }));
  const freshness = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  const schedule = (override?.schedule ?? job.description.schedule) || undefined;
  return { ...job, description: { ...job.description, ...override, schedule, freshness } };
}

function identified(job: Omit<LocalJob, 'definitionHash'>): LocalJob {
  return { ...job, definitionHash: hashOfDefinition(job, job.description) };
}

/** It has no path and no words of a problem: they differ between machines that have the same job. */
export function hashOfDefinition(
  { name, fileHash }: Pick<LocalJob, 'name' | 'fileHash'>,
  description: JobDescription | undefined,
): string {
  const identity = JSON.stringify([name, fileHash, description]);
  return createHash('sha256').update(identity).digest('hex').slice(0, 32);
}
