// What can be wrong with a job that the worker, which sees one file at a time, can't tell.
import { basename } from 'node:path';
import { scheduleProblem } from '../../freshness/schedule';
import {
  addsRows,
  runsAfterOf,
  scopesOverlap,
  tablesOf,
  type JobDescription,
  type TableDescription,
} from '../../job/description';
import type { JobFile } from '../../protocol/messages';
import { listed } from '../../support/words';

export interface JobFolder {
  files: JobFile[];
  /** Of the files that were loaded and are valid on their own, by name. */
  descriptions: Map<string, JobDescription>;
}

export function problemAmong(
  folder: JobFolder,
  file: JobFile,
  job: JobDescription,
): string | undefined {
  const ofSchedule = job.schedule === undefined ? undefined : scheduleProblem(job.schedule);
  if (ofSchedule) return `schedule: ${ofSchedule}`;
  return (
    twinProblem(folder, file) ??
    upstreamProblem(folder, file.name, job) ??
    scopeProblem(folder, file.name, job) ??
    childProblem(folder, file.name, job)
  );
}

/** Each job that this one runs after, directly or not, with the shortest way from this one to it. */
export function pathsUp(name: string, { descriptions }: JobFolder): Map<string, string[]> {
  const paths = new Map<string, string[]>();
  const queue = [[name]];
  for (const path of queue) {
    for (const upstream of runsAfterOf(descriptions.get(path.at(-1)!))) {
      if (paths.has(upstream)) continue;
      paths.set(upstream, [...path, upstream]);
      queue.push([...path, upstream]);
    }
  }
  return paths;
}

export function isMirror(job: JobDescription): job is JobDescription & { table: TableDescription } {
  return job.table?.mode === 'mirror';
}

function twinProblem({ files }: JobFolder, { name, path }: JobFile): string | undefined {
  const twin = files.find((file) => file.name === name && file.path !== path);
  return twin && `${basename(twin.path)} has the same name: rename or remove one.`;
}

function upstreamProblem(folder: JobFolder, name: string, job: JobDescription): string | undefined {
  const names = folder.files.map((file) => file.name);
  const unknown = runsAfterOf(job).find((upstream) => !names.includes(upstream));
  if (unknown !== undefined) {
    return `runAfter: there is no job named '${unknown}'. The jobs are ${listed(names)}.`;
  }
  const circle = pathsUp(name, folder).get(name);
  return circle && `runAfter: ${circle.join(' → ')} is a circle, which would never end.`;
}

function scopeProblem(
  { descriptions }: JobFolder,
  name: string,
  job: JobDescription,
): string | undefined {
  if (!isMirror(job)) return undefined;
  for (const [other, rival] of descriptions) {
    // A job in mode `update` adds no rows. Any other's would be deleted, and behind a cursor for good.
    const { table } = rival;
    if (other === name || !table || !addsRows(table) || !mayShareRows(job.table, table)) continue;
    const harm = isMirror(rival)
      ? `mirrors into the table ${job.table.name} too, and each would delete the other's rows`
      : `adds rows to the table ${job.table.name} too, and this mirror would delete them`;
    const orUpdate = isMirror(rival)
      ? ''
      : ` If it only fills columns of these rows, give it mode: 'update'.`;
    return `${other} ${harm}. Give both a scope that tells them apart, such as scope: { kind: '${name}' }.${orUpdate}`;
  }
  return undefined;
}

/** A list replaces whatever its parent's key has in the child table, whoever put it there. */
function childProblem(
  { descriptions }: JobFolder,
  name: string,
  { table: parent }: JobDescription,
): string | undefined {
  for (const child of parent?.children ?? []) {
    for (const [other, { table: theirs }] of descriptions) {
      if (other === name || theirs?.name.toLowerCase() === parent?.name.toLowerCase()) continue;
      const adding = tablesOf(theirs).filter((table) => table !== theirs || addsRows(table));
      if (!adding.some((table) => mayShareRows(child, table))) continue;
      return `${other} fills the table ${child.name} too, and this job's lists would delete its rows. Give the list a table of its own.`;
    }
  }
  return undefined;
}

/** SQLite takes names that differ only in case for one table. */
function mayShareRows(a: TableDescription, b: TableDescription): boolean {
  return a.name.toLowerCase() === b.name.toLowerCase() && scopesOverlap(a, b);
}
