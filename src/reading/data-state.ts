import type { TableDescription } from '../job/description';
import type { FoundState } from '../protocol/messages';
import { NEVER, reported, type Checkpoint } from '../data/job-state';
import { formatOf } from '../data/stores/own-tables';
import { DamagedState, readSaved } from '../data/stores/saved';
import type { DataStore } from '../data/stores/store';
import { ROW, sql, where } from '../data/sql';
import { isRowOf } from '../data/table/job-rows';
import type { TableStateForReaders } from '../data/table/table-state';

export async function dataStates(
  store: DataStore,
  jobs: readonly { name: string; table: TableDescription }[],
): Promise<(FoundState | null)[]> {
  const isKnown = (await formatOf(store)) > 0;
  const states: (FoundState | null)[] = [];
  for (const { name, table } of jobs)
    states.push(isKnown ? await readDataState(store, name, table).catch(unlessDamaged) : null);
  return states;
}

/** One job's damaged state must not hide those of the others. Its own runs say what is wrong. */
function unlessDamaged(error: unknown): null {
  if (error instanceof DamagedState) return null;
  throw error;
}

/** What the store says of a job. Null if it knows nothing of it, or its table has gone or been emptied. */
export async function readDataState(
  store: DataStore,
  job: string,
  table: TableDescription,
): Promise<FoundState | null> {
  const { state, checkpoint } = await readSaved<TableStateForReaders, Checkpoint>(store, job);
  if (!state && !checkpoint) return null;
  const { fence = 0, clocks, caughtUp, held, releases = [], notes } = state ?? { clocks: NEVER };

  const hasBeenFilled = (clocks?.readAt ?? caughtUp) !== undefined;
  const isLost = hasBeenFilled && !(await hasRows(store, table, notes?.expectsRows === true));
  if (isLost && !held) return null;
  // What waits may be all that is left, and must still be decided on.
  const found: FoundState = { fence, clocks: isLost ? undefined : clocks, releases };
  found.undeletedSince = notes?.undeletedSince;
  const groups = notes?.audit?.groups;
  if (groups) {
    found.groups = groups.map(({ column, value, changedAt, stalled }) => ({
      column,
      value,
      changedAt,
      stalled,
    }));
  }
  if (held) {
    const { run, findings, changes, version, incremental } = held;
    found.held = { run, findings, changes, version, incremental };
    found.waitingSince = held.since;
  }
  if (checkpoint) {
    const { stats } = checkpoint.pass;
    const { counts, changed } = stats;
    found.unfinished = { fence: checkpoint.fence, counts, ...reported(stats), changed };
    found.fence = Math.max(fence, checkpoint.fence);
  }
  return found;
}

async function hasRows(
  store: DataStore,
  table: TableDescription,
  isExpectedTo: boolean,
): Promise<boolean> {
  const shape = await store.inspect(table.name);
  if (!shape || !isExpectedTo) return shape !== undefined;
  const ofJob = where(isRowOf(store, table, shape));
  return (
    (await store.select(sql`SELECT 1 FROM ${store.name(table.name)} ${ROW} ${ofJob} LIMIT 1`))
      .length > 0
  );
}
