// What people ask of jobs and runs. Any instance can do each, whichever holds the run.
import { reviewJob } from '../../freshness/review';
import { slotsOf } from '../../freshness/schedule';
import type { Job } from '../../history/entities/job';
import { JobAction, type JobActionKind } from '../../history/entities/job-action';
import { Run } from '../../history/entities/run';
import type { History } from '../../history/history';
import type { Transaction } from '../../history/transaction';
import { finishRun } from './finish';
import { offeredDefinitions } from '../catalog/instances';
import { forgetParkedUntil } from './parking';
import { dropDecision, dropQueued, enqueue, makeWay, type RunRequest } from './queue';

/** An expected way for a request to fail. */
export interface Refusal {
  code:
    | 'UNKNOWN_JOB'
    | 'INVALID_JOB'
    | 'EXTERNAL_JOB'
    | 'ALREADY_QUEUED'
    | 'UNKNOWN_RUN'
    | 'ALREADY_FINISHED'
    | 'NOT_HELD'
    | 'NOT_PUBLISHED'
    | 'CHANGED'
    | 'INVALID_INPUT';
  message: string;
}

export interface RunAnswer {
  run?: Run;
  refusal?: Refusal;
}

export interface JobAnswer {
  job?: Job;
  refusal?: Refusal;
}

export interface Actor {
  actor: string;
  note?: string | null;
}

export const refuse = (code: Refusal['code'], message: string): { refusal: Refusal } => ({
  refusal: { code, message },
});

const unknownJob = (name: string): { refusal: Refusal } =>
  refuse('UNKNOWN_JOB', `There is no job named '${name}'. A job is named after its file.`);

/** Why a job can't be run by hand, if it can't. */
export function refusalToRun(job: Job): { refusal: Refusal } | undefined {
  if (job.retiredAt !== null) {
    return refuse('UNKNOWN_JOB', `${job.name} is retired. Resume it to run it again.`);
  }
  return job.problem === null && job.description.kind === 'external'
    ? refuse('EXTERNAL_JOB', `${job.name} runs elsewhere, and only reports here.`)
    : undefined;
}

/** Why no instance would start a run of the job. `offeredHere` is the hash of this one's definition. */
export async function refusalToQueue(
  tx: Transaction,
  job: Job,
  offeredHere: string | undefined,
): Promise<{ refusal: Refusal } | undefined> {
  const refused = refusalToRun(job);
  if (refused) return refused;
  if (job.problem !== null) return refuse('INVALID_JOB', job.problem);
  const { definitionHash } = job;
  if (definitionHash === offeredHere) return undefined;
  if ((await offeredDefinitions(tx.em, tx.now)).has(definitionHash)) return undefined;
  return refuse(
    'INVALID_JOB',
    `No instance has the file of ${job.name}. Restore it, or retire the job.`,
  );
}

export function triggerRun(
  history: History,
  name: string,
  request: Omit<RunRequest, 'trigger'>,
  offeredHere?: string,
): Promise<RunAnswer> {
  return history.transaction(async (tx) => {
    const job = await tx.lockJob(name);
    if (!job) return unknownJob(name);
    const refused = await refusalToQueue(tx, job, offeredHere);
    if (refused) return refused;
    await makeWay(tx, job, 'a manual run');
    if (job.queuedRunId !== null) {
      const message = `Run ${job.queuedRunId} of ${name} is already waiting to start.`;
      return { run: await tx.run(job.queuedRunId), ...refuse('ALREADY_QUEUED', message) };
    }
    return { run: await enqueue(tx, job, { ...request, trigger: 'MANUAL' }) };
  });
}

/** A running run is only marked: its holder stops it at the next renewal of its lease. */
export async function cancelRun(history: History, id: number, by: string): Promise<RunAnswer> {
  const known = await history.read((em) => em.findOne(Run, id));
  if (!known) return refuse('UNKNOWN_RUN', `There is no run ${id}.`);
  return history.withJob(known.jobName, async (tx, job) => {
    const run = await tx.run(id);
    const reason = `Cancelled by ${by}.`;
    if (run.finishedAt !== null) {
      return { run, ...refuse('ALREADY_FINISHED', `Run ${id} has already ended ${run.status}.`) };
    }
    run.cancelledBy ??= by;
    if (id === job.decisionRunId) await dropDecision(tx, job, 'CANCELLED', reason);
    else if (run.status === 'QUEUED') {
      await dropQueued(tx, job, 'CANCELLED', reason);
      forgetParkedUntil(job);
    } else if (run.trigger === 'EXTERNAL') {
      await finishRun(tx, job, run, {
        status: 'CANCELLED',
        reason,
        counts: run.counts,
        changed: false,
      });
    }
    return { run };
  });
}

/** Its slots are skipped and it raises no `STALE` alert. It can still be run by hand. */
export function pauseJob(history: History, name: string, who: Actor): Promise<JobAnswer> {
  return act(history, name, { ...who, kind: 'PAUSE' }, async (tx, job) => {
    job.pausedAt ??= tx.now;
    if (job.queuedRunId !== null && (await tx.run(job.queuedRunId)).trigger !== 'MANUAL') {
      await dropQueued(tx, job, 'SKIPPED', 'The job was paused before it started.');
      forgetParkedUntil(job);
    }
  });
}

/** Ends a pause, or a retirement. */
export function resumeJob(history: History, name: string, who: Actor): Promise<JobAnswer> {
  return act(history, name, { ...who, kind: 'RESUME' }, (tx, job) => {
    const { schedule, kind } = job.description;
    if (job.cadence && schedule !== undefined && kind !== 'external') {
      job.nextSlotAt ??= slotsOf(job.cadence)(tx.now);
    }
    if (job.cadence && (job.pausedAt ?? job.retiredAt) !== null) {
      job.excusedUntil = slotsOf(job.cadence)(tx.now) + job.cadence.toleranceMs;
    }
    job.pausedAt = job.retiredAt = null;
  });
}

/** Until then its alerts reach no channel. A time that has passed ends a silence. */
export function silenceJob(
  history: History,
  name: string,
  until: number,
  who: Actor,
): Promise<JobAnswer> {
  return act(history, name, { ...who, kind: 'SILENCE', until }, (tx, job) => {
    job.silencedUntil = until > tx.now ? until : null;
  });
}

/** It is neither run nor watched, until it is resumed or its file is edited. */
export function retireJob(history: History, name: string, who: Actor): Promise<JobAnswer> {
  return act(history, name, { ...who, kind: 'RETIRE' }, async (tx, job) => {
    job.retiredAt ??= tx.now;
    job.nextSlotAt = job.parked = null;
    for (const drop of [dropQueued, dropDecision]) {
      await drop(tx, job, 'SKIPPED', 'The job was retired before it started.');
    }
  });
}

function act(
  history: History,
  name: string,
  action: Actor & { kind: JobActionKind; until?: number },
  change: (tx: Transaction, job: Job) => Promise<void> | void,
): Promise<JobAnswer> {
  return history.transaction(async (tx) => {
    const job = await tx.lockJob(name);
    if (!job) return unknownJob(name);
    await change(tx, job);
    tx.em.persist(Object.assign(new JobAction(), action, { jobName: name, at: tx.now }));
    await reviewJob(tx, job);
    return { job };
  });
}
