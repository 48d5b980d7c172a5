import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import type { EntityManager } from '../../history/dialects/dialect';
import { Instance } from '../../history/entities/instance';
import { Job } from '../../history/entities/job';
import type { History } from '../../history/history';
import type { LocalJob } from './catalog';
import type { Candidate } from './register';

export function newInstanceId(): string {
  return `${hostname().slice(0, 100)}:${process.pid}:${randomBytes(3).toString('hex')}`;
}

/** Says that an instance will be there a while longer; with `jobs`, also what it offers to run. */
export function declareAlive(
  history: History,
  id: string,
  forMs: number,
  jobs?: LocalJob[],
): Promise<boolean> {
  return history.transaction(async ({ em, now }) => {
    const aliveUntil = now + forMs;
    if (!jobs) return (await em.nativeUpdate(Instance, { id }, { aliveUntil })) > 0;
    const instance = (await em.findOne(Instance, id)) ?? new Instance();
    const definitionHashes = jobs.map((job) => job.definitionHash);
    em.persist(Object.assign(instance, { id, aliveUntil, definitionHashes }));
    return true;
  });
}

/** Says that an instance has stopped, and for how long its offer still stands. */
export async function signOff(history: History, id: string, forMs: number): Promise<void> {
  await history.transaction(({ em, now }) =>
    em.nativeUpdate(Instance, { id }, { stoppedAt: now, aliveUntil: now + forMs }),
  );
}

/** The definitions that some live instance offers. */
export async function offeredDefinitions(em: EntityManager, now: number): Promise<Set<string>> {
  const alive = await em.find(Instance, { aliveUntil: { $gt: now } });
  return new Set(alive.flatMap((instance) => instance.definitionHashes));
}

/** Whether a server is running on this history store, or was until it was killed a moment ago. */
export async function isServed(em: EntityManager, now: number): Promise<boolean> {
  return (await em.count(Instance, { aliveUntil: { $gt: now }, stoppedAt: null })) > 0;
}

/** The hash of the definition that counts, by job. */
export async function storedDefinitions(em: EntityManager): Promise<Map<string, string>> {
  const rows = await em
    .createQueryBuilder(Job)
    .select(['name', 'definitionHash'])
    .execute<Pick<Job, 'name' | 'definitionHash'>[]>();
  return new Map(rows.map((row) => [row.name, row.definitionHash]));
}

/** Those of the jobs that are new to the store, or whose stored definition nobody offers any more. */
export function unclaimed(history: History, jobs: LocalJob[]): Promise<Candidate[]> {
  return history.read(async (em) => {
    const stored = await storedDefinitions(em);
    const differing = jobs.filter((job) => stored.get(job.name) !== job.definitionHash);
    if (differing.length === 0) return [];
    const offered = await offeredDefinitions(em, history.now());
    return differing
      .map((job) => ({ ...job, replaces: stored.get(job.name) ?? null }))
      .filter(({ replaces }) => !offered.has(replaces ?? ''));
  });
}
