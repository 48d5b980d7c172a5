import { setImmediate as breathe } from 'node:timers/promises';
import { HOUR } from '../job/duration';
import { takeTurn } from './counters';
import { Instance } from './entities/instance';
import type { History } from './history';

// Small, since SQLite works on the main thread.
const ROWS_AT_ONCE = 500;

const unlessInJobs = (column: string): string =>
  `id not in (select ${column} from freshet_jobs where ${column} is not null)`;

// What a job still points to stays, however old it is. So does what a channel has yet to get.
const PRUNABLE = [
  {
    table: 'freshet_runs',
    time: 'finished_at',
    unneeded: `${unlessInJobs('last_run_id')} and ${unlessInJobs('held_run_id')}`,
  },
  {
    table: 'freshet_alerts',
    time: 'at',
    unneeded: `${unlessInJobs('stale_alert_id')}
      and not (hold and run_id in (select held_run_id from freshet_jobs where held_run_id is not null))
      and id <= coalesce((select min(taken_id) from freshet_channels), id)
      and id not in (select alert_id from freshet_deliveries where state = 'PENDING')`,
    deleteChildren: 'delete from freshet_deliveries where alert_id in (?)',
  },
];

/** Deletes old runs and alerts, once an hour for the whole cluster. */
export async function pruneHistory(
  history: History,
  retentionMs: number,
  stopping?: AbortSignal,
): Promise<void> {
  const ours = await history.transaction(async (tx) => {
    if ((await takeTurn(tx, 'pruning', tx.now - (tx.now % HOUR))) === undefined) return false;
    await tx.em.nativeDelete(Instance, { aliveUntil: { $lt: tx.now - HOUR } });
    return true;
  });
  if (!ours) return;

  for (const { table, time, unneeded, deleteChildren } of PRUNABLE) {
    const findOld = `select id from ${table} where ${time} < ? and ${unneeded} limit ?`;
    for (let found = ROWS_AT_ONCE; found === ROWS_AT_ONCE && !stopping?.aborted; await breathe()) {
      found = await history.transaction(async ({ em, now }) => {
        const old = await em.execute<{ id: number }[]>(findOld, [now - retentionMs, ROWS_AT_ONCE]);
        const ids = old.map(({ id }) => Number(id));
        if (ids.length === 0) return 0;
        if (deleteChildren) await em.execute(deleteChildren, [ids], 'run');
        await em.execute(`delete from ${table} where id in (?)`, [ids], 'run');
        return ids.length;
      });
    }
  }
}
