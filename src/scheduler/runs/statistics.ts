// Figures follow the table. A run reports its own, and a table that something else has written is
// counted again, by whichever instance comes first.
import { reviewJob } from '../../freshness/review';
import { Job } from '../../history/entities/job';
import { JobStatistics } from '../../history/entities/job-statistics';
import type { History } from '../../history/history';
import type { Transaction } from '../../history/transaction';
import { addsRows, runsByItself } from '../../job/description';
import { HOUR, MINUTE } from '../../job/duration';
import type { Writes } from '../../protocol/messages';
import { countsAsFresh, type RunOutcome } from '../../protocol/outcome';
import type { DataReader } from '../threads/data-reader';
import { queueCatchUp } from './follow-ups';

// How long one instance has to count a table before another may try.
const REFRESH_PATIENCE_MS = MINUTE;
// The least time between two counts, for each million rows. So no count keeps a database busy.
const AFTER_CERTAIN_WRITE_MS = 10_000;
const AFTER_POSSIBLE_WRITE_MS = HOUR;
/** A smaller loss is left to the job's next run. */
const LOST_SHARE = 0.1;

async function entryOf({ em }: Transaction, job: Job): Promise<JobStatistics | undefined> {
  const { table } = job.description;
  if (!table) return undefined;
  const entry = (await em.findOne(JobStatistics, job.name)) ?? new JobStatistics();
  em.persist(Object.assign(entry, { jobName: job.name, tableName: table.name }));
  return entry;
}

/** For a job that may have other rows now, as after an edit. */
export async function requestStatistics(tx: Transaction, job: Job): Promise<void> {
  const entry = await entryOf(tx, job);
  if (entry) Object.assign(entry, { refreshAt: tx.now, rowsLeft: null });
}

type Report = Pick<RunOutcome, 'statistics' | 'changed' | 'watched'> &
  Partial<Pick<RunOutcome, 'counts'>> & { status?: string };

/** Keeps a run's figures. A run that gave none may have written all the same, so they are counted. */
export async function storeStatistics(
  tx: Transaction,
  job: Job,
  { statistics, changed, watched, counts, status = '' }: Report,
): Promise<void> {
  const entry = await entryOf(tx, job);
  if (!entry) return;
  if (statistics)
    Object.assign(entry, { figures: statistics, computedAt: tx.now, refreshAt: null });
  else entry.refreshAt = tx.now;
  if (watched) entry.watched = watched;
  if ((job.lastSuccessAt ?? 0) >= (job.rowsLostAt ?? 0)) job.rowsLostAt = null;
  if (countsAsFresh({ status }) && job.rowsLostAt === null)
    entry.rowsLeft = statistics?.rowCount ?? null;
  if (job.description.kind === 'sync' && (changed || !statistics)) {
    const sharingTheTable = { tableName: entry.tableName, jobName: { $ne: job.name } };
    // Rows that one job deletes are not lost to the others.
    const again = { refreshAt: tx.now, ...(counts?.deleted && { rowsLeft: null }) };
    await tx.em.nativeUpdate(JobStatistics, sharingTheTable, again);
  }
}

/** Has each table counted that was written since it last was. One that can't be asked is thrown last. */
export async function noticeWrites(
  history: History,
  reader: DataReader,
  stopping?: AbortSignal,
): Promise<void> {
  const [jobs, entries] = await history.read(
    async (em) =>
      [
        await em.find(Job, { retiredAt: null }, { disableIdentityMap: true }),
        await em.find(JobStatistics, { refreshAt: null }, { disableIdentityMap: true }),
      ] as const,
  );
  const byName = new Map(jobs.map((job) => [job.name, job]));
  const errors: unknown[] = [];
  for (const entry of entries) {
    if (stopping?.aborted) return;
    try {
      const table = byName.get(entry.jobName)?.description.table;
      // Sessions are counted as they are written, and never by a scan.
      if (!table || table.kind === 'sessions' || !entry.figures) continue;
      const writes = await reader.ask('writes', { table: table.name }, table);
      const now = history.now();
      if (!needsCount(entry, writes, now)) continue;
      const unasked = { jobName: entry.jobName, refreshAt: null };
      await history.transaction(({ em }) =>
        em.nativeUpdate(JobStatistics, unasked, { writes, refreshAt: now }),
      );
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0 && !stopping?.aborted) throw errors[0];
}

export function needsCount(
  { writes: known, figures, computedAt }: Pick<JobStatistics, 'writes' | 'figures' | 'computedAt'>,
  { certain, possible }: Writes,
  now: number,
): boolean {
  if (certain === known?.certain && possible === known.possible) return false;
  const wait = certain === known?.certain ? AFTER_POSSIBLE_WRITE_MS : AFTER_CERTAIN_WRITE_MS;
  return Math.abs(now - (computedAt ?? 0)) >= (wait * (figures?.rowCount ?? 0)) / 1e6;
}

/** Counts one table whose figures are out of date. False if there is none. `served`: a server takes queued runs. */
export async function refreshStatistics(
  history: History,
  reader: DataReader,
  { served = true } = {},
): Promise<boolean> {
  const [due] = await history.read((em) =>
    em.find(
      JobStatistics,
      { refreshAt: { $lte: history.now() } },
      { fields: ['refreshAt'], limit: 1 },
    ),
  );
  if (!due) return false;
  const { jobName } = due;
  const claim = { refreshAt: history.now() + REFRESH_PATIENCE_MS };
  const seen = await history.transaction(async ({ em }) => {
    const won = await em.nativeUpdate(JobStatistics, { jobName, refreshAt: due.refreshAt }, claim);
    return won ? em.findOneOrFail(Job, jobName) : undefined;
  });
  if (!seen) return true;

  const { table } = seen.description;
  const computedAt = history.now();
  const figures = table ? await reader.ask('statistics', { table }, table) : null;
  await history.withJob(jobName, async (tx, job) => {
    // Not if a run has ended meanwhile: it left newer figures, or asked for them.
    const entry = await tx.em.findOne(JobStatistics, { jobName, ...claim });
    if (!entry) return;
    Object.assign(entry, { figures, computedAt, refreshAt: null });
    entry.rowsLeft ??= figures?.rowCount ?? null;
    if (figures) await followLoss(tx, job, figures.rowCount / entry.rowsLeft!, served);
    tx.announce('changed');
  });
  return true;
}

/** A job whose rows have gone runs again if it runs by itself. Otherwise, or if that fails, it is stale. */
async function followLoss(
  tx: Transaction,
  job: Job,
  shareLeft: number,
  served: boolean,
): Promise<void> {
  const { table } = job.description;
  // A watched table may be in the middle of its load, so it is judged only when its job runs.
  const minds = table && addsRows(table) && table.reconcile !== false && job.retiredAt === null;
  const lost = minds === true && shareLeft < 1 - LOST_SHARE;
  // A run under way may have deleted them itself, and reports what it leaves.
  if (lost === (job.rowsLostAt !== null) || job.leaseRunId !== null) return;
  job.rowsLostAt = lost ? tx.now : null;
  if (lost && served && runsByItself(job.description) && !job.parked) await queueCatchUp(tx, job);
  await reviewJob(tx, job);
}
