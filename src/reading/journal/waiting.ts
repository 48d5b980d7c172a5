// What waits for a decision has a journal of its own, which is read as a release's part of one is.
import type { ChangesRequest } from '../../protocol/changes';
import { ID } from '../../data/journal/journal';
import { findingId } from '../../protocol/release';
import type { Release, ReleaseDetails } from '../../data/journal/registry';
import { ENTRY, parameter, raw, sql, type Sql } from '../../data/sql';
import { FENCES } from '../../data/stores/own-tables';
import { readSaved } from '../../data/stores/saved';
import type { DataStore } from '../../data/stores/store';
import { BLAMED, FINDING, shelvedTable, type Waiting } from '../../data/table/waiting';

/** A release, or what waits, which has the number 0. */
export interface Found extends Pick<Release, 'number' | 'job' | 'run' | 'publishedAt' | 'ids'> {
  journal: string;
  details: () => Promise<ReleaseDetails | undefined>;
  /** Only the journal's rows that meet it, which it calls `ENTRY`. */
  condition?: Sql;
  version?: string;
}

/** Undefined unless the run that is asked for is held. */
export async function waiting(
  store: DataStore,
  { run, finding, publicOnly }: ChangesRequest,
  table: string,
): Promise<Found[] | undefined> {
  if (!run?.held || publicOnly || !(await store.has(FENCES))) return undefined;
  const held = (await readSaved<{ held?: Waiting }, never>(store, run.job)).state?.held;
  if (held?.run.fence !== run.fence) return undefined;
  const shelved = shelvedTable(held, table);
  const about = held.findings.find((one) => findingId(one) === finding);
  if (!shelved || (about && (about.table ?? held.parent.layout.table) !== table)) return [];
  const { journal } = shelved;
  const details = (): ReturnType<Found['details']> => Promise.resolve(shelved);
  const ids: Found['ids'] = [0, Number.MAX_SAFE_INTEGER];
  const { heldAt: publishedAt, version } = held;
  const condition =
    finding === undefined ? undefined : await isNamed(store, finding, shelved.blame);
  return [{ number: 0, job: run.job, run, publishedAt, ids, journal, details, condition, version }];
}

/** Undefined if the finding names no rows, and so is about all of them. */
async function isNamed(
  store: DataStore,
  finding: string,
  blame?: string,
): Promise<Sql | undefined> {
  if (!blame) return undefined;
  const rows = sql`FROM ${raw(blame)} b WHERE b.${raw(FINDING)} = ${parameter(finding)}`;
  if ((await store.select(sql`SELECT 1 ${rows} LIMIT 1`)).length === 0) return undefined;
  const id = ENTRY.dot(ID);
  return sql`EXISTS (SELECT 1 ${rows} AND b.${raw(BLAMED)} = (${id} - ${id} % 2) / 2)`;
}
