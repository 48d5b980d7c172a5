import type { TargetRequest } from '../../sync/targets/target';
import { ID } from './journal';
import { changeCount, Registry, type TableRecord } from './registry';

/** The journal may hold this many changes for each of the table's rows, and always this many. */
const CHANGES_A_ROW = 10;
const FEWEST_CHANGES = 100_000;
const RELEASES_AT_ONCE = 1000;
const ROWS_AT_ONCE = 50_000;

/** Drops the oldest releases while they are too old or too many, but never the last. */
export async function pruneJournal(request: TargetRequest, table: string): Promise<void> {
  const { store, job, context } = request;
  const registry = new Registry(store, table);
  let record = await registry.record();
  if (!record) return;
  if ((await pruned(registry, record, request.now(), 1)) !== record) {
    record = await job.turn(table, async () => {
      const next = await pruned(
        registry,
        (await registry.record())!,
        request.now(),
        RELEASES_AT_ONCE,
      );
      await registry.forgetUpTo(next.pruned);
      await registry.save(next);
      return next;
    });
  }

  // No reader looks at these rows any more, so they can go in short transactions.
  const { journal } = registry;
  if (record.prunedId === 0 || !(await store.has(journal))) return;
  while (!context.signal.aborted) {
    const last = await store.number(
      `SELECT max(${ID}) FROM (SELECT ${ID} FROM ${journal} WHERE ${ID} <= ${record.prunedId}
       ORDER BY ${ID} LIMIT ${ROWS_AT_ONCE}) oldest`,
    );
    if (last === 0) return;
    await job.turn(table, () => store.run(`DELETE FROM ${journal} WHERE ${ID} <= ${last}`));
  }
}

/** The same record if nothing is due. */
async function pruned(
  registry: Registry,
  record: TableRecord,
  now: number,
  most: number,
): Promise<TableRecord> {
  const room = Math.max(CHANGES_A_ROW * record.rows, FEWEST_CHANGES);
  let next = record;
  for (const release of await registry.releases(`release_number < ${record.lastRelease}`, most)) {
    if (release.expiresAt > now && next.entries <= room) break;
    const entries = next.entries - (release.mark ? 0 : changeCount(release.changes));
    next = {
      ...next,
      entries,
      pruned: release.number,
      prunedId: release.ids[1],
      prunedAt: release.publishedAt,
    };
  }
  return next;
}
