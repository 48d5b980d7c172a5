// A history from before rhythms has only its runs to learn from. They are read once.
import { learn } from '../../freshness/learning';
import { reviewJob } from '../../freshness/review';
import { Job, NO_RHYTHM } from '../../history/entities/job';
import { Run } from '../../history/entities/run';
import type { History } from '../../history/history';
import type { Transaction } from '../../history/transaction';
import { countsAsFresh } from '../../protocol/outcome';

// Five weeks of a job that runs every minute.
const MOST_RUNS = 50_000;

type PastRun = Pick<Run, 'status' | 'finishedAt' | 'counts' | 'params' | 'publication' | 'release'>;

/** Gives each job that has no rhythm the one that its runs show. */
export async function learnFromAllPastRuns(history: History): Promise<void> {
  const jobs = await history.read((em) => em.find(Job, { rhythm: null }, { fields: ['name'] }));
  for (const { name } of jobs) {
    await history.withJob(name, async (tx, job) => {
      await learnFromPastRuns(tx, job);
      await reviewJob(tx, job);
    });
  }
}

/** The same for one locked job. */
export async function learnFromPastRuns({ em }: Transaction, job: Job): Promise<void> {
  if (job.rhythm) return;
  const { name: jobName, definitionHash, cadence, lastChangedAt } = job;
  const runs = await em
    .createQueryBuilder(Run)
    .select(['status', 'finishedAt', 'counts', 'params', 'publication', 'release'])
    .where({ jobName, action: null, finishedAt: { $ne: null } })
    .orderBy({ id: 'desc' })
    .limit(MOST_RUNS)
    .execute<PastRun[]>();

  let rhythm = NO_RHYTHM;
  for (const run of runs.reverse()) {
    const found = foundBy(run, job.hasTarget);
    if (found) rhythm = learn(rhythm, { at: run.finishedAt!, found, definitionHash }, cadence);
  }
  // An external job may have told of a change without counts, of which its run has no record.
  if (lastChangedAt !== null) {
    rhythm = learn(rhythm, { at: lastChangedAt, found: 'unknown', definitionHash }, cadence);
  }
  job.rhythm = rhythm;
  job.sourceChangedAt ??= lastChangedAt;
}

function foundBy(run: PastRun, hasTarget: boolean): 'changed' | 'unchanged' | undefined {
  if (Object.keys(run.params).length > 0) return undefined;
  // A held release that was approved has its changes here, and its own run's time.
  const { inserted, updated, deleted } =
    (run.publication === 'PUBLISHED' && run.release) || run.counts;
  if (inserted + updated + deleted > 0) return 'changed';
  return countsAsFresh(run) && (hasTarget || run.counts.unchanged > 0) ? 'unchanged' : undefined;
}
