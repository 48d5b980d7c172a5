// A history from before rhythms has only its runs to learn from. They are read once.
import { learn } from '../../freshness/learning';
import { reviewJob } from '../../freshness/review';
import { Job, NO_RHYTHM } from '../../history/entities/job';
import type { History } from '../../history/history';
import type { Transaction } from '../../history/transaction';
import { countsAsFresh, type RunCounts } from '../../protocol/outcome';

// Five weeks of a job that runs every minute.
const MOST_RUNS = 50_000;

/** As the store has it: entities would take many times as long. */
interface PastRun {
  status: string;
  finished_at: number | string;
  counts: string;
  params: string;
  publication: string | null;
  release_facts: string | null;
}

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
  const { name, definitionHash, cadence, lastChangedAt } = job;
  const runs = await em.execute<PastRun[]>(
    `select status, finished_at, counts, params, publication, release_facts from freshet_runs
      where job_name = ? and action is null and finished_at is not null order by id desc limit ?`,
    [name, MOST_RUNS],
  );

  let rhythm = NO_RHYTHM;
  for (const run of runs.reverse()) {
    const found = foundBy(run, job.hasTarget);
    if (found)
      rhythm = learn(rhythm, { at: Number(run.finished_at), found, definitionHash }, cadence);
  }
  // An external job may have told of a change without counts, of which its run has no record.
  if (lastChangedAt !== null) {
    rhythm = learn(rhythm, { at: lastChangedAt, found: 'unknown', definitionHash }, cadence);
  }
  job.rhythm = rhythm;
  job.sourceChangedAt ??= lastChangedAt;
}

function foundBy(run: PastRun, hasTarget: boolean): 'changed' | 'unchanged' | undefined {
  if (run.params !== '{}') return undefined;
  // A held release that was approved has its changes in its facts, and its own run's time.
  const counts = (run.publication === 'PUBLISHED' && run.release_facts) || run.counts;
  const { inserted, updated, deleted, unchanged } = JSON.parse(counts) as RunCounts;
  if (inserted + updated + deleted > 0) return 'changed';
  return countsAsFresh(run) && (hasTarget || unchanged > 0) ? 'unchanged' : undefined;
}
