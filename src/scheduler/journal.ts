import type { Dataset } from '../freshness/datasets';
import { Job } from '../history/entities/job';
import { Run } from '../history/entities/run';
import type { History } from '../history/history';
import type { ChangesRequest } from '../protocol/changes';
import { findingId, type Finding } from '../protocol/release';
import { InvalidQuery } from '../protocol/rows';
import { clipped, listed } from '../support/words';
import { refOf, standsForHold } from './runs/decisions';

export interface Wanted {
  /** Of a run that has both published and left rows waiting: which of the two. */
  held?: boolean | null;
  /** The id of one of its findings. */
  finding?: string | null;
}

type Question = Pick<ChangesRequest, 'jobs' | 'run' | 'finding' | 'column'>;

/** How to ask the reader for a dataset's changes, or for those of one of its runs. */
export async function journalQuestion(
  history: History,
  { name, jobs }: Pick<Dataset, 'name' | 'jobs'>,
  run?: Run,
  wanted: Wanted = {},
): Promise<Question> {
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
  const heldRun = await history.read(async (em) => {
    const owner = await em.findOne(Job, job);
    return owner && standsForHold(run, owner) ? em.findOne(Run, owner.heldRunId!) : null;
  });
  const isHeld =
    wanted.held ?? (heldRun?.id === run.id || run.publishedAt === null || wanted.finding != null);
  const subject = heldRun && isHeld ? heldRun : run;
  const finding = wanted.finding == null ? undefined : findingOf(subject, wanted.finding);
  if (subject === heldRun && isHeld)
    return {
      jobs,
      run: { ...refOf(heldRun), job, held: true },
      finding: wanted.finding ?? undefined,
    };
  if (wanted.held) throw new InvalidQuery(`Run ${run.id} has no rows that wait.`);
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
  // The journal doesn't say which rows a finding named, but it does say which column changed.
  const column = finding?.column === undefined ? {} : { column: finding.column };
  return { jobs, run: { ...refOf(approval ?? run), job }, ...column };
}

function findingOf({ id, findings }: Run, wanted: string): Finding {
  const found = findings?.find((finding) => findingId(finding) === wanted);
  if (found) return found;
  const known = listed(findings?.map(findingId) ?? []) || 'none';
  throw new InvalidQuery(`Run ${id} has no finding ${clipped(wanted, 200)}. It has ${known}.`);
}
