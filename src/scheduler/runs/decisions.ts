// Approving, discarding and undoing. Each is a run of its own, under the job's lease and fence, which
// the data store has the last word on. Here it is only checked against the history, and queued.
import type { Job } from '../../history/entities/job';
import { Run } from '../../history/entities/run';
import type { History } from '../../history/history';
import type { Transaction } from '../../history/transaction';
import { findingId, type Choice, type ReleaseAction, type RunRef } from '../../protocol/release';
import { listed } from '../../support/words';
import { refusalToQueue, refuse, type Actor, type Refusal, type RunAnswer } from './controls';

export interface Decision extends Actor {
  type: ReleaseAction['type'];
  /** The run whose release it is about. */
  runId: number;
  choice?: Choice | null;
}

const MOST_KEYS = 1000;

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
    const { actor: requestedBy, note = null } = decision;
    const fields = { jobName: job.name, requestedBy, note, ...(await ordersOf(tx, job, decision)) };
    const run = await tx.addRun({ ...fields, status: 'QUEUED', trigger: 'MANUAL' });
    job.decisionRunId = run.id;
    tx.announce('queued', run);
    return { run };
  });
}

/** What the run that carries a decision out is told. An undo takes back no run that comes after now. */
export async function ordersOf(
  tx: Transaction,
  job: Job,
  { type, runId, choice = null }: Omit<Decision, keyof Actor>,
): Promise<Pick<Run, 'action' | 'actsOnRunId' | 'choice'>> {
  return type === 'undo'
    ? { action: type, actsOnRunId: runId, choice: { expect: await undoVersionOf(tx.em, job.name) } }
    : { action: type, actsOnRunId: job.heldRunId, choice };
}

/** What an undo would do changes with each release of the job. */
export async function undoVersionOf(em: Transaction['em'], jobName: string): Promise<string> {
  const published = { jobName, publishedAt: { $ne: null } };
  return String((await em.findOne(Run, published, { orderBy: { fence: 'desc' } }))?.fence ?? 0);
}

/** The held run, and each later one that left rows waiting, stands for all that waits. */
export const standsForHold = (run: Run, { heldRunId }: Pick<Job, 'heldRunId'>): boolean =>
  heldRunId !== null && (run.id === heldRunId || (run.id > heldRunId && run.counts.held > 0));

/** Why a decision about a run of a locked job can't be made now, if it can't. */
export async function refusalToDecide(
  tx: Transaction,
  job: Job,
  { type, runId, choice }: Omit<Decision, keyof Actor>,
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
    return standsForHold(run, job)
      ? refusalOfChoice(await tx.run(job.heldRunId!), choice ?? {})
      : refuse('NOT_HELD', `${fate}${held}`);
  }
  if (run.publication === 'PUBLISHED') {
    const version = await undoVersionOf(tx.em, job.name);
    const message = `${job.name} has published since that preview, so the undo would take back more. Look at it again.`;
    return (choice?.expect ?? version) === version ? undefined : refuse('CHANGED', message);
  }
  const instead = run.id === job.heldRunId ? ' Discard it instead.' : '';
  return refuse('NOT_PUBLISHED', `${fate} There is nothing to undo.${instead}`);
}

function refusalOfChoice(
  { id, release, findings }: Run,
  { keys, finding, expect }: Choice,
): { refusal: Refusal } | undefined {
  if (keys && (keys.length === 0 || keys.length > MOST_KEYS))
    return refuse(
      'INVALID_INPUT',
      `keys must name from 1 to ${MOST_KEYS} rows. Leave it out to decide on all.`,
    );
  const ids = (findings ?? []).filter(({ holds }) => holds !== 'nothing').map(findingId);
  if (finding !== undefined && !ids.includes(finding))
    return refuse(
      'INVALID_INPUT',
      `No rows wait for that finding. Those of run ${id} are ${listed(ids)}.`,
    );
  const message = `What waits is no longer what was shown. See \`freshet diff ${id}\` again, and then decide.`;
  return expect === undefined || expect === release?.waiting?.version
    ? undefined
    : refuse('CHANGED', message);
}

function fateOf({ publication, finishedAt, counts }: Run, decider: Run | null): string {
  const by = decider?.action ? ` by ${decider.requestedBy}, in run ${decider.id}` : '';
  switch (publication) {
    case null:
      if (counts.held > 0) return 'left rows waiting, and those have been decided or replaced';
      return finishedAt === null ? 'has not ended yet' : 'made no release';
    case 'HELD':
      return 'is held, and has not been published';
    case 'PUBLISHED':
      return decider?.action === 'approve'
        ? `was already approved${by}`
        : 'was published, and is not held';
    case 'DISCARDED':
      return `was already discarded${by}`;
    case 'SUPERSEDED':
      return `was superseded by ${decider ? `run ${decider.id}` : 'a later release'}`;
    case 'UNDONE':
      return `was already undone${by}`;
  }
}
