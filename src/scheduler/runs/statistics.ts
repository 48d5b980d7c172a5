import { Job } from '../../history/entities/job';
import { JobStatistics } from '../../history/entities/job-statistics';
import type { History } from '../../history/history';
import type { Transaction } from '../../history/transaction';
import { MINUTE } from '../../job/duration';
import type { RunOutcome } from '../../protocol/outcome';
import type { DataReader } from '../threads/data-reader';

// How long one instance has to count a table before another may try.
const REFRESH_PATIENCE_MS = MINUTE;

async function entryOf({ em }: Transaction, job: Job): Promise<JobStatistics | undefined> {
  const { table } = job.description;
  if (!table) return undefined;
  const entry = (await em.findOne(JobStatistics, job.name)) ?? new JobStatistics();
  em.persist(Object.assign(entry, { jobName: job.name, tableName: table.name }));
  return entry;
}

export async function requestStatistics(tx: Transaction, job: Job): Promise<void> {
  const entry = await entryOf(tx, job);
  if (entry) entry.refreshAt = tx.now;
}

/** Keeps a run's figures. A run that gave none may have written all the same, so they are counted. */
export async function storeStatistics(
  tx: Transaction,
  job: Job,
  { statistics, changed }: Pick<RunOutcome, 'statistics' | 'changed'>,
): Promise<void> {
  const entry = await entryOf(tx, job);
  if (!entry) return;
  if (statistics)
    Object.assign(entry, { figures: statistics, computedAt: tx.now, refreshAt: null });
  else entry.refreshAt = tx.now;
  if (changed || !statistics) {
    const sharingTheTable = { tableName: entry.tableName, jobName: { $ne: job.name } };
    await tx.em.nativeUpdate(JobStatistics, sharingTheTable, { refreshAt: tx.now });
  }
}

/** Counts one table whose figures are out of date. False if there is none. */
export async function refreshStatistics(history: History, reader: DataReader): Promise<boolean> {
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
  const job = await history.transaction(async ({ em }) => {
    const won = await em.nativeUpdate(JobStatistics, { jobName, refreshAt: due.refreshAt }, claim);
    return won ? em.findOneOrFail(Job, jobName) : undefined;
  });
  if (!job) return true;

  const { table } = job.description;
  const computedAt = history.now();
  const figures = table ? await reader.ask('statistics', { table }) : null;
  await history.transaction(async (tx) => {
    // Not if a run has ended meanwhile: it left newer figures, or asked for them.
    const fresh = { figures, computedAt, refreshAt: null };
    await tx.em.nativeUpdate(JobStatistics, { jobName, ...claim }, fresh);
    tx.announce('changed');
  });
  return true;
}
