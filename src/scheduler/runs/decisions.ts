// Approving, discarding and undoing. Each is a run of its own, under the job's lease and fence, which
// the data store has the last word on. Here it is only checked against the history, and queued.
import type { Job } from '../../history/entities/job';
import { Run } from '../../history/entities/run';
import type { History } from '../../history/history';
import type { Transaction } from '../../history/transaction';
import type { ReleaseAction, RunRef } from '../../protocol/release';
import { refusalToQueue, refuse, type Actor, type Refusal, type RunAnswer } from './controls';

export interface Decision extends Actor {
  type: ReleaseAction['type'];
  /** The run whose release it is about. */
  runId: number;
}

/** How the data store knows a run. */
export function refOf({ id, fence, release }: Run): RunRef {
  return { id: release?.dataId ?? String(id), fence: fence ?? 0 };
}

export const unknownRun = (id: number): { refusal: Refusal } =>
  refuse('UNKNOWN_RUN', `There is no run ${id}.`);

/** Queues a decision. `offeredHere` is the hash of this instance's own definition of a job. */
export async function decide(
  history: History,
  decision: Decision,
  offeredHere: (jobName: string) => string | undefined,
): Promise<RunAnswer> {
  const known = await history.read((em) => em.findOne(Run, decision.runId));
  if (!known) return unknownRun(decision.runId);
  return history.withJob(known.jobName, async (tx, job) => {
    const refused =
      (await refusalToDecide(tx, job, decision)) ??
      (await refusalToQueue(tx, job, offeredHere(job.name)));
    if (refused) return refused;
    const { type: action, runId: actsOnRunId, actor: requestedBy, note = null } = decision;
    const fields = { jobName: job.name, action, actsOnRunId, requestedBy, note };
    const run = await tx.addRun({ ...fields, status: 'QUEUED', trigger: 'MANUAL' });
    job.decisionRunId = run.id;
    tx.announce('queued', run);
    return { run };
  });
}

/** Why a decision about a run of a locked job can't be made now, if it can't. */
export async function refusalToDecide(
  tx: Transaction,
  job: Job,
  { type, runId }: Pick<Decision, 'type' | 'runId'>,
): Promise<(RunAnswer & { refusal: Refusal }) | undefined> {
  for (const id of [job.decisionRunId, job.leaseRunId]) {
    const run = id === null ? undefined : await tx.run(id);
    if (!run?.action) continue;
    const message = `${run.requestedBy} has already asked to ${run.action} run ${run.actsOnRunId} of ${job.name}. Wait for run ${run.id}, which does that.`;
    return { run, ...refuse('ALREADY_QUEUED', message) };
  }
  const run = await tx.run(runId);
  const decider = run.decidedByRunId === null ? null : await tx.em.findOne(Run, run.decidedByRunId);
  const fate = `Run ${run.id} ${fateOf(run, decider)}.`;
  const held = job.heldRunId === null ? '' : ` The held run of ${job.name} is ${job.heldRunId}.`;
  if (type !== 'undo') {
    return run.id === job.heldRunId ? undefined : refuse('NOT_HELD', `${fate}${held}`);
  }
  if (run.publication === 'PUBLISHED') return undefined;
  const instead = run.id === job.heldRunId ? ' Discard it instead.' : '';
  return refuse('NOT_PUBLISHED', `${fate} There is nothing to undo.${instead}`);
}

function fateOf({ publication, finishedAt, findings }: Run, decider: Run | null): string {
  const by = decider?.action ? ` by ${decider.requestedBy}, in run ${decider.id}` : '';
  switch (publication) {
    case null:
      if (findings) return 'was not kept, as an earlier release was held already';
      return finishedAt === null ? 'has not ended yet' : 'made no release';
    case 'HELD':
      return 'is held, and has not been published';
    case 'PUBLISHED':
      return decider ? `was already approved${by}` : 'was published, and is not held';
    case 'DISCARDED':
      return `was already discarded${by}`;
    case 'SUPERSEDED':
      return `was superseded by ${decider ? `run ${decider.id}` : 'a later release'}`;
    case 'UNDONE':
      return `was already undone${by}`;
  }
}
