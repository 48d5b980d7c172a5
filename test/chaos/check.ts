// Reads the tables with plain SQL, and shares no code with what it judges.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestDatabase } from '../support/connect';
import { COPY, FOLLOWERS, LOG, LAST_LASTING_KEY, MIRRORS, ROWS } from './workload';

/** By each promise, the ways in which it was broken. */
export type Findings = Record<string, string[]>;

export interface Evidence {
  database: TestDatabase;
  folder: string;
  /** The mirrors' source: versions by key. */
  file: Map<number, number>;
  /** The ids of alerts, and of the runs that published, as subscribers got them. */
  heard: number[];
  published: number[];
  reader: { mixtures: string[]; reads: number };
  /** The last row in `audit` when the faults were over. */
  lastWrite: number;
}

const found = async ({ query }: TestDatabase, sql: string) =>
  (await query(sql)).map((row) => JSON.stringify(row));

/** What must hold at any moment, even in the thick of it. */
export async function checkSafety({ database, folder, reader }: Evidence): Promise<Findings> {
  const executions = readFileSync(join(folder, 'executions'), 'utf8').trim().split('\n');
  const started = await database.query('select id from freshet_runs where started_at is not null');
  const unused = new Set(started.map(({ id }) => String(id)));
  return {
    'no slot ran twice': [
      ...(await found(
        database,
        `select job_name, scheduled_for from freshet_runs
          where scheduled_for is not null and started_at is not null
          group by job_name, scheduled_for having count(*) > 1`,
      )),
      ...executions
        .filter((id) => !unused.delete(id))
        .map((id) => `run ${id} reached a worker twice, or has no record`),
    ],
    'no reader saw a mixture of releases': reader.mixtures.slice(0, 5),
    'nothing was written under an old fence': await found(
      database,
      `select distinct job, fence, standing from (
          select job, fence, standing, lag(fence) over (partition by job order by position) as earlier
          from fenced) writes
        where fence <> standing or fence < earlier`,
    ),
    'no mirror deleted a row of its source, or called a part the whole': [
      ...(await found(
        database,
        `select job, id from audit where fence is null and id <= ${LAST_LASTING_KEY}`,
      )),
      ...(await found(
        database,
        `select id, counts from freshet_runs where job_name like 'mirror%' and status = 'SUCCESS'
          and counts not like '%"read":${ROWS},%' and counts not like '%"read":0,%'`,
      )),
    ],
  };
}

/** All of it, once the faults are over, every job has run again and the instances have stopped. */
export async function checkAll(evidence: Evidence): Promise<Findings> {
  const { database } = evidence;
  return {
    ...(await checkSafety(evidence)),
    'every slot has one record': await slotsAmiss(database),
    'no run stays RUNNING': await found(
      database,
      `select id, job_name from freshet_runs where status = 'RUNNING'
        union all select lease_run_id, name from freshet_jobs where lease_run_id is not null`,
    ),
    'every table equals its source': await rowsAmiss(evidence),
    'each alert was raised once': await alertsAmiss(database),
    'the subscriber heard each alert once, in order': hearingAmiss(
      evidence.heard,
      await alertsToHear(database),
    ),
    'the subscriber heard of each publish once, in order': [
      ...hearingAmiss(evidence.published, (await publishesToHear(database)).slice(1)),
      ...(await found(database, UNANNOUNCED)),
    ],
    'a follower missed no change': await changesAmiss(evidence),
  };
}

async function slotsAmiss({ query }: TestDatabase) {
  const amiss = [];
  for (const job of await query('select * from freshet_jobs where next_slot_at is not null')) {
    const { schedule, anchorAt } = JSON.parse(job.cadence);
    const interval = parseInt(schedule) * 1000;
    let expected = anchorAt;
    const records = await query(`select id, scheduled_for, skipped_slots from freshet_runs
      where job_name = '${job.name}' and scheduled_for is not null order by scheduled_for`);
    for (const record of [...records, { id: 'to come', scheduled_for: job.next_slot_at }]) {
      const slot = Number(record.scheduled_for);
      if (slot !== expected)
        amiss.push(`${job.name}: run ${record.id} has ${slot}, not ${expected}`);
      expected = slot + Number(record.skipped_slots ?? 1) * interval;
    }
  }
  return amiss;
}

export async function rowsAmiss({ database, file }: Evidence) {
  const rowsOf = async (table: string) =>
    (await database.query(`select id, version from ${table}`)).map(
      (row) => `${row.id},${row.version}`,
    );
  const amiss = [];
  for (const table of [...MIRRORS, ...FOLLOWERS, COPY]) {
    const source = new Set(
      FOLLOWERS.includes(table) ? await rowsOf('upstream') : [...file].map(String),
    );
    const extra = (await rowsOf(table)).filter((row) => !source.delete(row));
    amiss.push(...extra.map((row) => `${table} has ${row}`));
    amiss.push(...[...source].map((row) => `${table} lacks ${row}`));
  }
  return amiss;
}

async function alertsAmiss({ query }: TestDatabase) {
  const amiss = [];
  const last = new Map<string, string>();
  const alerts = await query('select id, kind, job_names from freshet_alerts order by id');
  for (const [index, { id, kind, job_names: job }] of alerts.entries()) {
    if (Number(id) !== index + 1) amiss.push(`alert ${index + 1} has the id ${id}`);
    if (kind !== 'STALE' && kind !== 'RECOVERED') continue;
    if (kind === (last.get(job) ?? 'RECOVERED'))
      amiss.push(`alert ${id} repeats ${kind} of ${job}`);
    last.set(job, kind);
  }
  return amiss;
}

export async function alertsToHear({ query }: TestDatabase) {
  const alerts = await query(`select id from freshet_alerts
    where kind in ('STALE', 'RECOVERED', 'DIGEST') order by id`);
  return alerts.map(({ id }) => Number(id));
}

export async function publishesToHear({ query }: TestDatabase) {
  const runs = await query(
    'select id from freshet_runs where published_position is not null order by published_position',
  );
  return runs.map(({ id }) => Number(id));
}

/** Releases that the history never learned of, though the job has had a good run since. */
const UNANNOUNCED = `select job, fence from freshet_releases r
  where not exists (select 1 from freshet_runs where job_name = r.job and fence = r.fence and published_position is not null)
  and exists (select 1 from freshet_runs where job_name = r.job and fence > r.fence and status = 'SUCCESS')`;

/** What came after the subscriber left is not owed to it: it had caught up before. */
function hearingAmiss(heard: number[], owed: number[]) {
  const first = heard.findIndex((id, index) => id !== owed[index]);
  if (heard.length === 0) return ['it heard nothing'];
  return first < 0 ? [] : [`it heard ${heard[first]} in place of ${owed[first]}`];
}

/** The versions of rows that the mirror had, and that its follower never got. */
export async function changesAmiss({ database, folder, lastWrite }: Evidence) {
  const logged = new Set(readFileSync(join(folder, LOG), 'utf8').split('\n'));
  const written = await database.query(`select id, fence from audit
    where job = '${MIRRORS[1]}' and fence is not null and position <= ${lastWrite}`);
  const versions = written.map(({ id, fence }) => `${id},${fence}`);
  return versions.filter((version) => !logged.has(version)).slice(0, 5);
}

/** How much there was to judge. */
export async function figures({ database, heard, published, reader }: Evidence) {
  const count = async (what: string, from: string) =>
    Number((await database.query(`select ${what} as n from ${from}`))[0].n);
  const runs = (where: string) => count('count(*)', `freshet_runs where ${where}`);
  return {
    slots: await count('sum(coalesce(skipped_slots, 1))', 'freshet_runs where scheduled_for > 0'),
    'runs started': await runs('started_at is not null'),
    'runs that ended well': await runs(`status = 'SUCCESS'`),
    'runs lost for good': await runs('lost'),
    'runs that woke without their lease': await runs(
      `reason like '%lost its lease%' or reason like '%could not be renewed%'`,
    ),
    'syncs stopped at the fence': await runs(`reason like '%A later run of%'`),
    'runs stopped by a shutdown': await runs(`reason like 'The server shut down%'`),
    'rows written': await count('count(*)', 'audit'),
    'releases that a lost run published': await runs('lost and published_position is not null'),
    'reads of a mirror': reader.reads,
    'publishes heard': published.length,
    'alerts heard': heard.length,
  };
}
