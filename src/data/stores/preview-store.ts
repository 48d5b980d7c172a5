import type { JobStore } from './job-store';
import { formatOf } from './own-tables';
import { readSaved } from './saved';
import type { DataStore } from './store';
import type { KnownToRun } from './upgrade';
import { PreviewTables } from './work-tables';

/** What the job would meet, with no right to change it. Its own pass starts from the beginning. */
export async function previewJob<State, Checkpoint>(
  store: DataStore,
  job: string,
  known: KnownToRun,
): Promise<JobStore<State, Checkpoint>> {
  const saved =
    (await formatOf(store)) > 0 ? await readSaved<State, Checkpoint>(store, job, known) : {};
  let checkpoint: Checkpoint | undefined;
  const transaction = <T>(work: () => Promise<T>): Promise<T> =>
    store.transaction({ locks: [] }, work);
  const work = new PreviewTables(store, { claim: { job, fence: 0 }, needed: [], transaction });
  return {
    store,
    isPreview: true,
    state: saved.state,
    get checkpoint() {
      return checkpoint;
    },
    transaction,
    turn: (_tables, work) => transaction(work),
    save(given) {
      if (given.checkpoint !== undefined) checkpoint = given.checkpoint ?? undefined;
      return Promise.resolve();
    },
    reload: () => Promise.resolve(),
    work,
  };
}
