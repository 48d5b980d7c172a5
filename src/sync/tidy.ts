// A run clears away its job's work tables when it ends. This is for those that no run will come back
// to: the stage of a retired job, or of a pass that was killed or has waited too long. A retired job
// also lets go of its rows, so that a follower which shares them may delete them.
import { DAY } from '../job/duration';
import type { IdleJob, ReaderQuestions } from '../protocol/messages';
import { claimJob, Superseded } from '../data/stores/job-store';
import { DamagedState, readSaved, type Saved } from '../data/stores/saved';
import type { DataStore } from '../data/stores/store';
import {
  fenceOf,
  isSpare,
  PREVIEW_TABLES,
  WORK_TABLES,
  workPrefixOf,
} from '../data/stores/work-tables';
import { DeliveredKeys } from './release/delivered-keys';
import { workTablesIn, type TableCheckpoint, type TableState } from './release/state';

const PREVIEW_KEPT_MS = DAY;

interface Leftovers {
  jobs: IdleJob[];
  previews: string[];
}

/** It looks through `reader`, so that a store with nothing to clear is never opened to write. */
export async function tidy(
  reader: DataStore,
  { jobs, now }: ReaderQuestions['tidy']['input'],
  openToWrite: () => Promise<DataStore>,
): Promise<null> {
  const leftovers = await findLeftovers(reader, jobs, now);
  if (leftovers.jobs.length + leftovers.previews.length === 0) return null;
  const store = await openToWrite();
  await clearLeftovers(store, leftovers, now).finally(() => store.close());
  return null;
}

async function findLeftovers(
  store: DataStore,
  jobs: readonly IdleJob[],
  now: number,
): Promise<Leftovers> {
  const tables = await store.tablesStartingWith(WORK_TABLES);
  const found: IdleJob[] = [];
  for (const job of jobs) {
    const hasKeys = job.retired && (await DeliveredKeys.listsOf(store, job.name)).length > 0;
    const own = tables.filter(
      (table) => table.startsWith(workPrefixOf(job.name)) && fenceOf(table) <= job.fence,
    );
    if (own.length === 0 && !hasKeys) continue;
    const saved = await readSaved<TableState, TableCheckpoint>(store, job.name).catch(
      (error: unknown) => (error instanceof DamagedState ? null : Promise.reject(error as Error)),
    );
    if (!saved) continue;
    const { state, checkpoint } = worthKeeping(saved, job, now);
    let hasLeftovers = hasKeys;
    for (const table of own)
      hasLeftovers ||=
        !workTablesIn(state, checkpoint).includes(table) && !(await isSpare(store, table));
    if (hasLeftovers) found.push(job);
  }
  const previews = (await store.tablesStartingWith(PREVIEW_TABLES)).filter(
    (table) => Number(table.split('_')[2]) < now - PREVIEW_KEPT_MS,
  );
  return { jobs: found, previews };
}

async function clearLeftovers(
  store: DataStore,
  { jobs, previews }: Leftovers,
  now: number,
): Promise<void> {
  for (const table of previews) await store.dropIfFree(table);
  for (const idle of jobs) {
    // Under the fence of the job's last run, so that this stops as soon as a new one starts.
    try {
      const job = await claimJob<TableState, TableCheckpoint>(store, {
        job: idle.name,
        fence: idle.fence,
        leaseMs: Infinity,
        workTablesIn,
      });
      const { state, checkpoint } = worthKeeping(job, idle, now);
      await job.transaction(() => job.save({ state, checkpoint: checkpoint ?? null }));
      await job.work.clear();
      if (idle.retired) await DeliveredKeys.forget(job, idle.name);
    } catch (error) {
      if (!(error instanceof Superseded)) throw error;
    }
  }
}

function worthKeeping(
  { state, checkpoint }: Saved<TableState, TableCheckpoint>,
  { retired }: IdleJob,
  now: number,
): Saved<TableState, TableCheckpoint> {
  // What waits for a decision is kept, since a retired job may come back.
  if (retired || !checkpoint) return { state };
  const { stage, salvaged = 0 } = checkpoint.pass.target;
  // Rows that cost something to get wait for the next run, however long that takes.
  const awaitsPublishing = stage?.partial === true && stage.rows > salvaged;
  const canResume = checkpoint.bookmark !== undefined && now < checkpoint.expiresAt;
  return awaitsPublishing || canResume ? { state, checkpoint } : { state };
}
