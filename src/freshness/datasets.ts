import type { EntityManager } from '../history/dialects/dialect';
import { Job } from '../history/entities/job';
import { JobStatistics } from '../history/entities/job-statistics';
import { Lineage, lineageAbove } from '../history/lineage';
import { tablesOf, type JobDescription, type TableDescription } from '../job/description';
import type { TableStatistics } from '../protocol/outcome';
import type { SessionFigures } from '../job/targets/sessions';
import { sourceChangeOf } from './limits';
import { assessor, type Freshness } from './rule';

/** The jobs that fill one dataset, seen as one. */
export interface Dataset {
  name: string;
  /** Its statistics need no token. A job that only fills in columns has no part in them. */
  isPublic: boolean;
  /** The oldest of its jobs' last successes; null if one has none. */
  dataUpdatedAt: number | null;
  /** When any of its jobs last changed it. */
  dataChangedAt: number | null;
  /** The newest time in its data. */
  sourceTime: number | null;
  /** The oldest of its jobs' own dates; null if one has none. */
  dataAsOf: number | null;
  /** The rows that its jobs hold for a decision. */
  heldRows: number;
  /** When it is stale from. */
  staleAt: number;
  /** Those of its jobs that write a table. */
  jobs: { name: string; table: TableDescription }[];
  tables: TableDescription[];
  /** The jobs that say how new its rows are. */
  speakers: Member[];
  /** For each separate stretch of rows, its jobs' figures, newest first. */
  figures: Figures[][];
}

interface Figures extends TableStatistics {
  tableName: string;
  /** Of the job that counted them. */
  freshness: Freshness;
}

export interface Group {
  value: string | null;
  count: number;
  changedAt: number | null;
  stale: boolean;
}

interface Member {
  job: Job;
  freshness: Freshness;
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
  const jobs = await em.find(Job, where, {
    orderBy: { dataset: 'asc' },
    populate: ['groupClocks'],
    disableIdentityMap: true,
  });
  if (jobs.length === 0) return [];
  const ofJobs = name === undefined ? {} : { jobName: jobs.map((job) => job.name) };
  const statistics = await em.find(JobStatistics, ofJobs, { disableIdentityMap: true });
  const byJob = new Map(statistics.map((entry) => [entry.jobName, entry]));

  const freshnessOf = assessor(
    now,
    name === undefined ? new Lineage(jobs) : await lineageAbove(em, jobs),
  );
  const datasets = new Map<string, Member[]>();
  for (const job of jobs) {
    const members = datasets.get(job.dataset) ?? [];
    members.push({ ...memberOf(freshnessOf(job)), statistics: byJob.get(job.name) });
    datasets.set(job.dataset, members);
  }
  return [...datasets].map(([dataset, members]) => datasetOf(dataset, members, now));
}

/** A job that can't be read makes its own dataset stale and private, and no other. */
function memberOf(freshness: Freshness): Member {
  const { job } = freshness;
  return { job, freshness, description: job.readableDescription };
}

/** The date that a page should print for a job's data. Null until it has had a good run or a change. */
export function dataAsOf(job: Job): number | null {
  const ifNeverChanged = job.lastSuccessAt === null ? null : job.firstSeenAt;
  return job.sourceTime ?? job.sourceModifiedAt ?? sourceChangeOf(job) ?? ifNeverChanged;
}

/** One of a job's dates, and no newer than that of a stale job that its rows come from. */
export function dateOf(freshness: Freshness, read: (job: Job) => number | null): number | null {
  const own = read(freshness.job);
  const chain = new Set([freshness]);
  for (const { waitsFor } of chain) waitsFor.forEach((upstream) => chain.add(upstream));
  return own === null ? null : Math.min(...[...chain].map(({ job }) => read(job) ?? own));
}

function datasetOf(name: string, members: Member[], now: number): Dataset {
  // A job that only fills in columns says nothing of how new the rows are.
  const feeders = members.filter(({ description }) => description?.table?.mode !== 'update');
  const speakers = feeders.length > 0 ? feeders : members;
  const deadlines = speakers.map(
    ({ freshness: { stale, staleAt } }) => staleAt ?? (stale ? now : Infinity),
  );
  const dates = (some: Member[], read: (job: Job) => number | null): (number | null)[] =>
    some.map(({ freshness }) => dateOf(freshness, read));
  const jobs = members.flatMap(({ job, description }) =>
    description?.table ? { name: job.name, table: description.table } : [],
  );
  return {
    name,
    isPublic: speakers.every(({ description }) => description?.public),
    dataUpdatedAt: oldest(dates(feeders, (job) => job.lastSuccessAt)),
    dataChangedAt: newest(dates(members, (job) => job.lastChangedAt)),
    sourceTime: newest(dates(speakers, (job) => job.sourceTime)),
    dataAsOf: oldest(dates(feeders, dataAsOf)),
    heldRows: members.reduce((sum, { job }) => sum + job.heldRows, 0),
    staleAt: Math.min(...deadlines),
    jobs,
    tables: jobs.map(({ table }) => table),
    speakers,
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

/** Jobs that share a table and scope count the same rows; one with no scope counts them all. */
function figuresByStretch(members: Member[]): Figures[][] {
  const counted = members
    .flatMap(({ description, statistics, freshness }) =>
      description?.table && statistics?.figures
        ? {
            table: description.table,
            figures: { ...statistics.figures, tableName: description.table.name, freshness },
            at: statistics.computedAt ?? 0,
          }
        : [],
    )
    .sort((a, b) => b.at - a.at);
  const wholeTables = new Set(counted.flatMap(({ table }) => (table.scope ? [] : table.name)));
  const stretches = new Map<string, Figures[]>();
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

/** The rows of each table that has been counted. Datasets that share a table may count the same ones. */
export function rowsByTable(datasets: Dataset[]): Map<string, number> {
  const rows = new Map<string, number>();
  for (const [newest] of figuresByStretch(datasets.flatMap(({ speakers }) => speakers))) {
    const { tableName, rowCount, childRows } = newest!;
    for (const [name, count] of Object.entries({ [tableName]: rowCount, ...childRows })) {
      rows.set(name, (rows.get(name) ?? 0) + count);
    }
  }
  return rows;
}

/** The largest group first. A group is stale if it has stalled, or a job that has rows in it is stale. */
export function groupsOf(datasets: Dataset[], column: string): Group[] {
  const groups = new Map<string | null, Group>();
  for (const stretch of datasets.flatMap(({ figures }) => figures)) {
    const counted = stretch.filter((figures) => Object.hasOwn(figures.groups, column));
    const jobs = counted.map(({ freshness: { job, stale } }) => {
      const clocks = job.groupClocks?.filter((clock) => clock.column === column) ?? [];
      return { job, stale, clocks: new Map(clocks.map((clock) => [clock.value, clock])) };
    });
    for (const { value, count } of counted[0]?.groups[column] ?? []) {
      const group = groups.get(value) ?? { value, count: 0, changedAt: null, stale: false };
      groups.set(value, group);
      group.count += count;
      for (const { job, stale, clocks } of jobs) {
        const clock = clocks.get(value);
        group.changedAt = newest([group.changedAt, clock?.changedAt ?? sourceChangeOf(job)]);
        group.stale ||= stale || clock?.stalled === true;
      }
    }
  }
  return [...groups.values()].sort((a, b) => b.count - a.count);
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
