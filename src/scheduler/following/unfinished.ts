import { observe } from '../../freshness/clocks';
import type { Job } from '../../history/entities/job';
import { Run } from '../../history/entities/run';
import type { Transaction } from '../../history/transaction';
import type { UnfinishedPass } from '../../protocol/messages';
import type { RunCounts } from '../../protocol/outcome';
import { isBackfill } from '../runs/finish';
import { logPublish } from './releases';

/** A run that was killed has only its last news of progress on record. Its checkpoint has the rest. */
export async function completeRecord(
  tx: Transaction,
  job: Job,
  { fence, counts, rejectedRows = [], rejectionCauses, changed }: UnfinishedPass,
): Promise<void> {
  const where = { jobName: job.name, fence };
  const run = await tx.em.findOne(Run, where, { populate: ['rejectedRows'] });
  // Only a report brings rejected rows, even if there are none.
  if (!run?.finishedAt || run.rejectedRows) return;
  const { inserted, updated, deleted } = run.counts;
  const inPlace = job.description.table?.kind === 'sessions';
  const published: Partial<RunCounts> = inPlace ? {} : { inserted, updated, deleted };
  run.counts = { ...counts, ...published };
  run.rejectedRows = rejectedRows;
  if (rejectionCauses) run.rejectionCauses = rejectionCauses;
  if (!inPlace || !changed || run.publishedAt !== null) return;
  logPublish(tx, run, run.finishedAt);
  if (isBackfill(job, run)) return;
  const report = { startedAt: run.startedAt ?? 0, endedAt: run.finishedAt, changed };
  Object.assign(job, observe(job, { at: tx.now, report }));
}
