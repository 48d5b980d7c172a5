import type { EntityManager } from '../history/dialects/dialect';
import { Job } from '../history/entities/job';
import { JobStatistics } from '../history/entities/job-statistics';
import type { Exposure } from '../job/define';
import { tablesOf, type JobDescription, type TableDescription } from '../job/description';
import type { TableStatistics } from '../protocol/outcome';
import type { SessionFigures } from '../job/targets/sessions';
import { assess } from './rule';

/** The jobs that fill one dataset, seen as one. */
export interface Dataset {
  name: string;
  /** The least that any of its jobs exposes. */
  exposure?: Exposure;
  /** The oldest of its jobs' last successes; null if one has none. */
  dataUpdatedAt: number | null;
  /** When any of its jobs last changed it. */
  dataChangedAt: number | null;
  /** The newest time in its data. */
  sourceTime: number | null;
  /** When it is stale from. */
  staleAt: number;
  /** Those of its jobs that write a table. */
  jobs: { name: string; table: TableDescription }[];
  tables: TableDescription[];
  /** For each separate stretch of rows, its jobs' figures, newest first. */
  figures: TableStatistics[][];
}

interface Member {
  job: Job;
  description?: JobDescription;
  statistics?: JobStatistics;
}

/** One dataset, or all of them. */
export async function readDatasets(
  em: EntityManager,
  now: number,
  name?: string,
): Promise<Dataset[]> {
  const where = { retiredAt: null, ...(name !== undefined && { dataset: name }) };
  const jobs = await em.find(Job, where, { orderBy: { dataset: 'asc' }, disableIdentityMap: true });
  if (jobs.length === 0) return [];
  const ofJobs = name === undefined ? {} : { jobName: jobs.map((job) => job.name) };
  const statistics = await em.find(JobStatistics, ofJobs, { disableIdentityMap: true });
  const byJob = new Map(statistics.map((entry) => [entry.jobName, entry]));

  const datasets = new Map<string, Member[]>();
  for (const job of jobs) {
    const members = datasets.get(job.dataset) ?? [];
    members.push({ job, description: readableDescription(job), statistics: byJob.get(job.name) });
    datasets.set(job.dataset, members);
  }
  return [...datasets].map(([dataset, members]) => datasetOf(dataset, members, now));
}

/** A dataset whose jobs are all retired. Its rows are still there, but no longer public. */
export async function readRetiredDataset(
  em: EntityManager,
  now: number,
  name: string,
): Promise<Dataset | undefined> {
  const jobs = await em.find(Job, { dataset: name }, { disableIdentityMap: true });
  if (jobs.length === 0) return undefined;
  const members = jobs.map((job) => ({ job, description: readableDescription(job) }));
  return { ...datasetOf(name, members, now), exposure: undefined };
}

/** A job that can't be read makes its own dataset stale and private, and no other. */
function readableDescription(job: Job): JobDescription | undefined {
  try {
    return job.description;
  } catch {
    return undefined;
  }
}

function datasetOf(name: string, members: Member[], now: number): Dataset {
  // A job that only fills in columns says nothing of how new the rows are.
  const feeders = members.filter(({ description }) => description?.table?.mode !== 'update');
  const speakers = feeders.length > 0 ? feeders : members;
  const deadlines = speakers.map(({ job }) => {
    const { stale, staleAt } = assess(job, now);
    return staleAt ?? (stale ? now : Infinity);
  });
  const jobs = members.flatMap(({ job, description }) =>
    description?.table ? { name: job.name, table: description.table } : [],
  );
  return {
    name,
    exposure: exposureOf(speakers, members),
    dataUpdatedAt: oldest(feeders.map(({ job }) => job.lastSuccessAt)),
    dataChangedAt: newest(members.map(({ job }) => job.lastChangedAt)),
    sourceTime: newest(speakers.map(({ job }) => job.sourceTime)),
    staleAt: Math.min(...deadlines),
    jobs,
    tables: jobs.map(({ table }) => table),
    figures: figuresByStretch(speakers),
  };
}

/** Those of the jobs that write this table, their own or a child table, each with its view of it. */
export function writersOf(name: string, jobs: Dataset['jobs']): Dataset['jobs'] {
  return jobs.flatMap((job) =>
    tablesOf(job.table).flatMap((table) => (table.name === name ? { ...job, table } : [])),
  );
}

export function oldest(times: (number | null)[]): number | null {
  return times.length === 0 || times.includes(null) ? null : Math.min(...(times as number[]));
}

export function newest(times: (number | null)[]): number | null {
  const known = times.filter((time) => time !== null);
  return known.length === 0 ? null : Math.max(...known);
}

const EXPOSURES: Exposure[] = ['statistics', 'rows', 'changes'];

/** Whether what is exposed includes what is needed. */
export function exposes(exposed: Exposure | undefined, needed: Exposure): boolean {
  return exposed !== undefined && EXPOSURES.indexOf(exposed) >= EXPOSURES.indexOf(needed);
}

/** A job that only fills in columns has no part in the statistics, but its values are in the rows. */
function exposureOf(speakers: Member[], members: Member[]): Exposure | undefined {
  if (!speakers.every(({ description }) => description?.public)) return undefined;
  const exposedByAll = (needed: Exposure): boolean =>
    members.every(({ description }) => exposes(description?.public, needed));
  return EXPOSURES.findLast(exposedByAll) ?? 'statistics';
}

/** Jobs that share a table and scope count the same rows; one with no scope counts them all. */
function figuresByStretch(members: Member[]): TableStatistics[][] {
  const counted = members
    .flatMap(({ description, statistics }) =>
      description?.table && statistics?.figures
        ? { table: description.table, figures: statistics.figures, at: statistics.computedAt ?? 0 }
        : [],
    )
    .sort((a, b) => b.at - a.at);
  const wholeTables = new Set(counted.flatMap(({ table }) => (table.scope ? [] : table.name)));
  const stretches = new Map<string, TableStatistics[]>();
  for (const { table, figures } of counted) {
    if (table.scope && wholeTables.has(table.name)) continue;
    const stretch = JSON.stringify([table.name, Object.entries(table.scope ?? {}).sort()]);
    stretches.set(stretch, [...(stretches.get(stretch) ?? []), figures]);
  }
  return [...stretches.values()];
}

/** Null while no table of the datasets has been counted. */
export function rowCountOf(datasets: Dataset[]): number | null {
  const counts = datasets.flatMap(({ figures }) =>
    figures.map(([newest]) => newest?.rowCount ?? 0),
  );
  return counts.length === 0 ? null : counts.reduce((sum, count) => sum + count);
}

/** The largest group first. */
export function groupsOf(datasets: Dataset[], column: string): TableStatistics['groups'][string] {
  const counts = new Map<string | null, number>();
  for (const stretch of datasets.flatMap(({ figures }) => figures)) {
    const newest = stretch.find(({ groups }) => Object.hasOwn(groups, column));
    for (const { value, count } of newest?.groups[column] ?? []) {
      counts.set(value, (counts.get(value) ?? 0) + count);
    }
  }
  return [...counts].map(([value, count]) => ({ value, count })).sort((a, b) => b.count - a.count);
}

/** Null while no table of sessions among the datasets has been counted. */
export function sessionFiguresOf(datasets: Dataset[]): Required<SessionFigures> | null {
  const all = datasets
    .flatMap(({ figures }) => figures.map(([newest]) => newest?.details))
    .filter((details): details is SessionFigures => details?.untaggedSeconds !== undefined);
  if (all.length === 0) return null;
  const sum = (name: keyof SessionFigures): number =>
    all.reduce((total, figures) => total + (figures[name] ?? 0), 0);
  return {
    open: sum('open'),
    overdue: sum('overdue'),
    untagged: sum('untagged'),
    untaggedSeconds: sum('untaggedSeconds'),
  };
}
