import { closest, distance } from 'fastest-levenshtein';
import { loadJobs, type CatalogSettings, type LocalJob } from '../scheduler/catalog/catalog';
import { listJobFiles } from '../scheduler/catalog/job-files';
import type { Threads } from '../scheduler/threads/threads';
import { listed } from '../support/words';

export function unknownJob(name: string, names: string[]): Error {
  return new Error(`There is no job named '${name}'. ${advice(name, names)}`);
}

function advice(name: string, names: string[]): string {
  if (names.length === 0) return 'There are no jobs yet: `freshet add` writes one.';
  const typed = name.replace(/^.*[\\/]|\.(ts|m?js)$/g, '').toLowerCase();
  const known = names.map((other) => other.toLowerCase());
  const nearest = closest(typed, known);
  const meant =
    distance(typed, nearest) <= Math.ceil(typed.length / 3)
      ? known.indexOf(nearest)
      : known.findIndex((other) => other.startsWith(typed));
  return meant < 0 ? `The jobs are ${listed(names)}.` : `Did you mean '${names[meant]}'?`;
}

export async function loadJob(
  name: string,
  settings: CatalogSettings,
  threads: Threads,
): Promise<LocalJob> {
  const [job] = await loadJobs(settings, threads, name);
  if (job) return job;
  const files = await listJobFiles(settings.jobsFolder);
  throw unknownJob(
    name,
    files.map((file) => file.name),
  );
}
