// A table's journal loses its oldest releases first. One that expires out of turn, since its job keeps
// changes for less long than another job does, loses its changes and stays as a bare mark.
import { ID } from '../../data/journal/journal';
import { changeCount, Registry, type Release, type TableRecord } from '../../data/journal/registry';
import { raw, sql } from '../../data/sql';
import { parseDuration } from '../../job/duration';
import { DEFAULT_KEEP_CHANGES, type TableOptions } from '../../job/targets/table';
import type { TargetRequest } from '../targets/target';

/** The journal may hold this many changes for each of the table's rows, and always this many. */
const CHANGES_A_ROW = 10;
const FEWEST_CHANGES = 100_000;
const RELEASES_AT_ONCE = 1000;
const ROWS_AT_ONCE = 50_000;

/** For how long a job's changes are kept, in milliseconds. */
export const keptFor = ({ keepChanges = DEFAULT_KEEP_CHANGES }: TableOptions): number =>
  keepChanges === false ? 0 : parseDuration(keepChanges);

/** `options` are the job's as they are now, and hold for its earlier releases too. */
export async function pruneJournal(
  request: TargetRequest,
  table: string,
  options: TableOptions,
): Promise<void> {
  const pruner = new Pruner(request, table, keptFor(options));
  const record = await pruner.forgetOldest();
  if (!record) return;
  await pruner.deleteForgotten(record);
  await pruner.markExpired(record);
}

class Pruner {
  private readonly registry: Registry;

  constructor(
    private readonly request: TargetRequest,
    private readonly table: string,
    private readonly keptMs: number,
  ) {
    this.registry = new Registry(request.store, table);
  }

  /** While they are too old or too many, but never the last. */
  async forgetOldest(): Promise<TableRecord | undefined> {
    const { registry, request, table } = this;
    let record = await registry.record();
    while (record && (await this.withoutOldest(record, 1)) !== record) {
      record = await request.job.turn(table, async () => {
        const next = await this.withoutOldest((await registry.record())!, RELEASES_AT_ONCE);
        await registry.forgetUpTo(next.pruned);
        await registry.save(next);
        return next;
      });
    }
    return record;
  }

  /** No reader looks at these rows any more, so they can go in short transactions. */
  async deleteForgotten({ prunedId }: TableRecord): Promise<void> {
    const { store, job, context } = this.request;
    if (prunedId === 0 || !(await store.has(this.registry.journal))) return;
    const journal = raw(this.registry.journal);
    while (!context.signal.aborted) {
      const last = await store.number(
        sql`SELECT max(${ID}) FROM (SELECT ${ID} FROM ${journal} WHERE ${ID} <= ${prunedId}
          ORDER BY ${ID} LIMIT ${ROWS_AT_ONCE}) oldest`,
      );
      if (last === 0) return;
      await job.turn(this.table, () =>
        store.run(sql`DELETE FROM ${journal} WHERE ${ID} <= ${last}`),
      );
    }
  }

  /** The table's last release can always be undone, unless `keepChanges` was lowered since. */
  async markExpired({ lastRelease }: TableRecord): Promise<void> {
    const { registry, request, table } = this;
    const { store, job, task, context } = request;
    const own = sql`${registry.ofJob(task.job.name)} AND journaled = 1`;
    while (!context.signal.aborted) {
      const [release] = await registry.releases(own, 1);
      if (!release || !this.hasExpired(release)) return;
      const { number, ids, changes, publishedAt, expiresAt } = release;
      if (number >= lastRelease && expiresAt <= publishedAt + this.keptMs) return;
      await job.turn(table, async () => {
        const record = (await registry.record())!;
        if (record.pruned >= number) return;
        await store.run(
          sql`DELETE FROM ${raw(registry.journal)} WHERE ${ID} > ${ids[0]} AND ${ID} <= ${ids[1]}`,
        );
        await registry.markAsPruned(release);
        await registry.save({ ...record, entries: record.entries - changeCount(changes) });
      });
    }
  }

  private hasExpired({ job, mark, publishedAt, expiresAt }: Release): boolean {
    const { task, now } = this.request;
    return (
      mark === 'pruned' || (job === task.job.name ? publishedAt + this.keptMs : expiresAt) <= now()
    );
  }

  /** The same record if nothing is due. */
  private async withoutOldest(record: TableRecord, most: number): Promise<TableRecord> {
    const room = Math.max(CHANGES_A_ROW * record.rows, FEWEST_CHANGES);
    let next = record;
    for (const release of await this.registry.releases(
      sql`release_number < ${record.lastRelease}`,
      most,
    )) {
      if (!this.hasExpired(release) && next.entries <= room) break;
      next = {
        ...next,
        entries: next.entries - (release.mark ? 0 : changeCount(release.changes)),
        pruned: release.number,
        prunedId: release.ids[1],
        prunedAt: release.publishedAt,
      };
    }
    return next;
  }
}
