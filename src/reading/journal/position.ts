import type { RecordedSpan } from '../../protocol/changes';
import type { TableView } from '../../protocol/rows';
import { or, sql } from '../../data/sql';
import type { Registry, Release, TableRecord } from '../../data/journal/registry';

/**
 * A place in a table's journal: after the change with this id, in this release. The fence tells the
 * release from one that got the same number after the store was restored from a backup.
 */
export type Position = [release: number, fence: number, id: number];

export const endOf = ({ number, run, ids }: Release): Position => [number, run.fence, ids[1]];

export function isPosition(value: unknown): value is Position {
  return (
    Array.isArray(value) &&
    value.length === 3 &&
    value.every((part) => Number.isSafeInteger(part) && part >= 0)
  );
}

/** Why the changes that follow a position are not all on record, if they aren't. */
export async function gapAfter(
  [number, fence, id]: Position,
  registry: Registry,
  record: TableRecord,
): Promise<string | undefined> {
  if (number < record.pruned || (number === record.pruned && id < record.prunedId)) {
    return 'the changes that follow it have been pruned';
  }
  if (number === record.pruned) return undefined;
  const [release] = await registry.releases(sql`release_number = ${number}`);
  if (release?.run.fence !== fence) return 'it is of another data store, or this one was restored';
  return release.mark === 'pruned' && id < release.ids[1] ? gapAt(release) : undefined;
}

/** Why a mark is a gap for whoever was following the table. */
export function gapAt({ mark, run }: Release): string {
  if (mark === 'pruned') return `the changes of run ${run.id} have been pruned`;
  return mark === 'first load'
    ? `run ${run.id} has since made the table anew`
    : `run ${run.id} was published with keepChanges: false`;
}

/** The number of the first release from this time on. Times rise, so it is found by halving. */
export async function firstSince(
  time: number,
  registry: Registry,
  { pruned, lastRelease }: TableRecord,
): Promise<number> {
  let [low, high] = [pruned + 1, lastRelease + 1];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const [release] = await registry.releases(sql`release_number = ${middle}`);
    if (release && release.publishedAt >= time) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The last of these jobs' releases whose changes aren't on record, or else the first load. */
export async function lastMark(
  { jobs }: TableView,
  registry: Registry,
  { created }: TableRecord,
): Promise<Release | undefined> {
  const ofJobs = [
    sql`release_number = ${created}`,
    ...jobs.map(({ name }) => registry.ofJob(name)),
  ];
  return (await registry.releases(sql`journaled = 0 AND ${or(ofJobs)}`, 1, true))[0];
}

/** Where the record of these jobs' changes starts to be whole. */
export async function lastGap(
  view: TableView,
  registry: Registry,
  record: TableRecord,
): Promise<RecordedSpan> {
  const { created, pruned, prunedAt } = record;
  const last = await lastMark(view, registry, record);
  return {
    recordedSince: last?.publishedAt ?? prunedAt ?? null,
    pruned: last ? last.mark !== 'first load' : pruned > created,
  };
}
