import { isDeepStrictEqual } from 'node:util';
import { successDeadlines } from '../../freshness/deadlines';
import { reviewJob } from '../../freshness/review';
import { intervalOf, meanGapOf, slotsOf } from '../../freshness/schedule';
import { Job, type Cadence } from '../../history/entities/job';
import type { History } from '../../history/history';
import { namesAfter } from '../../history/lineage';
import type { Transaction } from '../../history/transaction';
import { JOB_DEFAULTS, runsAfterOf, type JobDescription } from '../../job/description';
import { parseDuration } from '../../job/duration';
import { hashOfDefinition, type LocalJob } from './catalog';
import { requestStatistics } from '../runs/statistics';

const JOBS_AT_ONCE = 50;

export interface Candidate extends LocalJob {
  /** If set, it counts only while this is still the stored definition; null for none. */
  replaces?: string | null;
}

/** Makes these definitions the ones that count. Each job comes after those that it runs after. */
export async function registerJobs(history: History, jobs: Candidate[]): Promise<void> {
  for (let start = 0; start < jobs.length; start += JOBS_AT_ONCE) {
    await history.transaction(async (tx) => {
      for (const job of jobs.slice(start, start + JOBS_AT_ONCE)) await register(tx, job);
    });
  }
}

async function register(tx: Transaction, local: Candidate): Promise<void> {
  const known = await tx.lockJob(local.name);
  if (known && local.replaces !== undefined && local.replaces !== known.definitionHash) return;
  const job = known ?? addJob(tx, local.name);
  // A broken file keeps its last good description, and so goes stale on its old schedule.
  const description = local.description ?? job.description;
  const descriptionText = JSON.stringify(description);
  const cadence = await cadenceOf(tx, job, description);
  const sameDefinition =
    job.definitionHash === local.definitionHash && job.descriptionText === descriptionText;
  if (sameDefinition && isDeepStrictEqual(plain(job.cadence), plain(cadence))) return;

  const ownCadence = description.schedule === undefined ? null : cadence;
  if (!ownCadence || description.kind === 'external') job.nextSlotAt = null;
  else if (job.nextSlotAt === null || !sameSlots(job.cadence, ownCadence)) {
    // A slot that has come is still owed its run, whatever the new schedule says.
    const owed = job.nextSlotAt !== null && job.nextSlotAt <= tx.now;
    if (!owed) job.nextSlotAt = slotsOf(ownCadence)(tx.now - 1);
  }

  // A new config, or a new version of Freshet, describes the same file in another way.
  const sameFile = job.definitionHash === hashOfDefinition(local, job.readableDescription);
  if (!sameDefinition && !sameFile) job.retiredAt = null;
  job.definitionHash = local.definitionHash;
  if (job.problem !== null && local.problem === undefined) job.mendedAt = tx.now;
  job.problem = local.problem ?? null;
  job.descriptionText = descriptionText;
  job.title = description.title;
  job.dataset = description.dataset;
  if (job.lastRunId !== null) await requestStatistics(tx, job);
  await setCadence(tx, job, cadence);
}

/** It passes down to the jobs that take their schedule from this one. */
async function setCadence(tx: Transaction, job: Job, cadence: Cadence | null): Promise<void> {
  const changed = !isDeepStrictEqual(plain(job.cadence), plain(cadence));
  job.cadence = cadence;
  Object.assign(job, successDeadlines(job));
  await reviewJob(tx, job);
  if (!changed) return;
  for (const follower of await tx.lockJobs({ name: await namesAfter(tx.em, job.name) })) {
    await setCadence(tx, follower, await cadenceOf(tx, follower, follower.description));
  }
}

function addJob(tx: Transaction, name: string): Job {
  const unknown: JobDescription = { ...JOB_DEFAULTS, kind: 'run', title: name, dataset: name };
  const job = Object.assign(new Job(), {
    name,
    firstSeenAt: tx.now,
    descriptionText: JSON.stringify(unknown),
  });
  tx.em.persist(job);
  tx.announce('changed');
  return job;
}

async function cadenceOf(
  tx: Transaction,
  job: Job,
  { schedule, timezone, except, runAfter, freshness, timeout }: JobDescription,
): Promise<Cadence | null> {
  const tolerance = freshness?.tolerance;
  if (schedule !== undefined) {
    const kept = job.cadence && intervalOf(job.cadence.schedule) === intervalOf(schedule);
    const anchorAt = (kept ? job.cadence?.anchorAt : undefined) ?? tx.now;
    return {
      schedule,
      timezone,
      except,
      anchorAt,
      toleranceMs: parseDuration(tolerance ?? timeout),
      followsPace: !tolerance,
    };
  }
  // With the same tolerance too, both go stale together and make one message.
  const cadences: Cadence[] = [];
  for (const name of runsAfterOf({ runAfter })) {
    const { cadence } = (await tx.em.findOne(Job, name)) ?? {};
    if (cadence) cadences.push(cadence);
  }
  const inherited = mostFrequent(cadences, job.firstSeenAt);
  if (!inherited) return null;
  return tolerance
    ? { ...inherited, toleranceMs: parseDuration(tolerance), followsPace: false }
    : inherited;
}

function mostFrequent(cadences: Cadence[], from: number): Cadence | undefined {
  if (cadences.length < 2) return cadences[0];
  const gaps = cadences.map((cadence) => meanGapOf(cadence, from));
  return cadences[gaps.indexOf(Math.min(...gaps))];
}

function sameSlots(a: Cadence | null, b: Cadence): boolean {
  const apart = { toleranceMs: 0, followsPace: false };
  return isDeepStrictEqual(plain({ ...a, ...apart }), plain({ ...b, ...apart }));
}

/** As it comes back from the store, with no undefined properties. */
function plain(value: object | null): unknown {
  return JSON.parse(JSON.stringify(value));
}
