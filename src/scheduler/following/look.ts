import { existsSync } from 'node:fs';
import { isBack } from '../../freshness/clocks';
import { successDeadlines } from '../../freshness/deadlines';
import { reviewJob } from '../../freshness/review';
import { Job } from '../../history/entities/job';
import type { History } from '../../history/history';
import type { TableDescription } from '../../job/description';
import type { FoundState } from '../../protocol/messages';
import { parseDatabaseUrl } from '../../support/database-url';
import type { Redactor } from '../../support/secrets';
import { storeStatistics } from '../runs/statistics';
import type { DataReader } from '../threads/data-reader';
import { followData } from './follow';
import { learnFromAllPastRuns } from './past-runs';
import { completeRecord } from './unfinished';

export interface LookServices {
  history: History;
  reader: DataReader;
  redactor: Redactor;
  dataUrl: string;
  dashboardUrl: () => string;
}

/**
 * Compares each table's jobs with the data store, and has the history follow where they differ. A
 * table that can't be read proves nothing, and keeps no other from its turn: its error is thrown last.
 */
export async function lookAtData(services: LookServices, stopping?: AbortSignal): Promise<void> {
  await learnFromAllPastRuns(services.history);
  const errors: unknown[] = [];
  for (const jobs of await idleJobsByTable(services.history)) {
    if (stopping?.aborted) return;
    await lookAtTable(jobs, services).catch((error: unknown) => errors.push(error));
  }
  if (!stopping?.aborted) await tidy(services).catch((error: unknown) => errors.push(error));
  if (errors.length > 0 && !stopping?.aborted) throw errors[0];
}

/** Has the stages cleared away that nobody will resume. */
async function tidy({ history, reader, dataUrl }: LookServices): Promise<void> {
  const idle = await history.read((em) =>
    em.find(Job, { leaseRunId: null, fence: { $gt: 0 } }, { disableIdentityMap: true }),
  );
  const jobs = idle
    .filter(tableOf)
    .map(({ name, fence, retiredAt }) => ({ name, fence, retired: retiredAt !== null }));
  if (jobs.length > 0 && !isEmpty(dataUrl)) await reader.ask('tidy', { jobs, now: history.now() });
}

/** A new project need not start a thread to learn that its file has nothing in it. */
function isEmpty(dataUrl: string): boolean {
  const address = parseDatabaseUrl(dataUrl);
  return address.kind === 'sqlite' && !existsSync(address.path);
}

interface TableJob {
  job: Job;
  table: TableDescription;
}

/** A running job is left to its run, whose report brings the state. */
async function idleJobsByTable(history: History): Promise<Iterable<TableJob[]>> {
  const idle = await history.read((em) =>
    em.find(Job, { retiredAt: null, leaseRunId: null }, { disableIdentityMap: true }),
  );
  const byTable = new Map<string, TableJob[]>();
  for (const job of idle) {
    const table = tableOf(job);
    if (table) byTable.set(table.name, [...(byTable.get(table.name) ?? []), { job, table }]);
  }
  return byTable.values();
}

/** The data store knows nothing of a job that only watches. */
function tableOf(job: Job): TableDescription | undefined {
  return job.hasTarget ? job.description.table : undefined;
}

async function lookAtTable(jobs: TableJob[], services: LookServices): Promise<void> {
  const states = isEmpty(services.dataUrl)
    ? []
    : await services.reader.ask('states', {
        jobs: jobs.map(({ job, table }) => ({ name: job.name, table })),
      });
  for (const [index, { job }] of jobs.entries()) {
    const state = states[index] ?? null;
    if (!agrees(job, state)) await follow(job, state, services);
  }
}

function agrees(job: Job, state: FoundState | null): boolean {
  if (state === null) return job.dataFence === null && job.lastSuccessAt === null;
  if (!state.clocks && job.dataClocks !== null && job.dataLostAt === null) return false;
  return state.fence === job.dataFence && !(job.dataLostAt !== null && isBack(job, state));
}

/** `seen` is the job as it was before the data store was asked. */
function follow(seen: Job, state: FoundState | null, services: LookServices): Promise<void> {
  const { history, redactor, dashboardUrl } = services;
  return history.withJob(seen.name, async (tx, job) => {
    // A run, a late report or another instance has come in between, and the answer may be out of date.
    const marks = ['fence', 'dataFence', 'clockFence', 'descriptionText'] as const;
    if (marks.some((mark) => job[mark] !== seen[mark])) return;

    const found = redactor.redactAll(state);
    await followData(tx, job, found, { dashboardUrl: dashboardUrl() });
    if (found?.unfinished) await completeRecord(tx, job, found.unfinished);
    await storeStatistics(tx, job, { changed: true });
    Object.assign(job, successDeadlines(job));
    await reviewJob(tx, job);
  });
}
