import type { Dataset } from '../freshness/datasets';
import { Run } from '../history/entities/run';
import type { History } from '../history/history';
import type { ChangesRequest } from '../protocol/changes';
import { InvalidQuery } from '../protocol/rows';
import { refOf } from './runs/decisions';

/** How to ask the reader for a dataset's changes, or for those of one of its runs. */
export async function journalQuestion(
  history: History,
  { name, jobs }: Pick<Dataset, 'name' | 'jobs'>,
  run?: Run,
): Promise<Pick<ChangesRequest, 'jobs' | 'run'>> {
  if (jobs.some(({ table }) => table.kind === 'sessions')) {
    throw new InvalidQuery(`'${name}' holds sessions. Only a table target records its changes.`);
  }
  if (jobs.every(({ table }) => table.kind === 'watched')) {
    throw new InvalidQuery(`'${name}' watches a table. Only a table target records its changes.`);
  }
  if (!run) return { jobs };
  const job = run.jobName;
  if (!jobs.some((member) => member.name === job)) {
    throw new InvalidQuery(`Run ${run.id} is of ${job}, which writes no table of '${name}'.`);
  }
  // What was held is changed by its approval, so that is the run that the journal knows.
  const approval = await history.read((em) =>
    run.publishedAt === null && (run.publication === 'PUBLISHED' || run.publication === 'UNDONE')
      ? em.findOne(Run, {
          jobName: job,
          fence: { $gt: run.fence },
          actsOnRunId: run.id,
          action: 'approve',
          publishedAt: { $ne: null },
        })
      : Promise.resolve(null),
  );
  return { jobs, run: { ...refOf(approval ?? run), job } };
}
