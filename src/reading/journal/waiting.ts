// What waits for a decision has a journal of its own, which is read as a release's part of one is.
import type { ChangesRequest } from '../../protocol/changes';
import type { Release, ReleaseDetails } from '../../data/journal/registry';
import type { Sql } from '../../data/sql';
import { FENCES } from '../../data/stores/own-tables';
import { readSaved } from '../../data/stores/saved';
import type { DataStore } from '../../data/stores/store';
import { shelvedTable } from '../../data/table/waiting';
import type { TableState } from '../../sync/release/state';

/** A release, or what waits, which has the number 0. */
export interface Found extends Pick<Release, 'number' | 'job' | 'run' | 'publishedAt' | 'ids'> {
  journal: string;
  details: () => Promise<ReleaseDetails | undefined>;
  /** Only the journal's rows that meet it, which it calls `ENTRY`. */
  condition?: Sql;
}

/** Undefined unless the run that is asked for is held. */
export async function waiting(
  store: DataStore,
  { run, publicOnly }: ChangesRequest,
  table: string,
): Promise<Found[] | undefined> {
  if (!run || publicOnly || !(await store.has(FENCES))) return undefined;
  const held = (await readSaved<TableState, never>(store, run.job)).state?.held;
  if (held?.run.fence !== run.fence) return undefined;
  const shelved = shelvedTable(held, table);
  if (!shelved) return [];
  const { journal } = shelved;
  const details = (): ReturnType<Found['details']> => Promise.resolve(shelved);
  const ids: Found['ids'] = [0, Number.MAX_SAFE_INTEGER];
  return [{ number: 0, job: run.job, run, publishedAt: held.heldAt, ids, journal, details }];
}
