// A cursor, `since` and validators each assume that the table still holds what was published. So a
// run first counts the table's rows. If it has fewer than the last publish left, the table enters a
// new epoch, and every job on it finds that its shortcuts are of an earlier one.
import type { TableOptions } from '../../../job/targets/table';
import { counted } from '../../../support/words';
import type { TableShape } from '../../stores/table';
import type { Vouching } from '../target';
import { NO_RECORD, Registry, type TableRecord } from './journal/registry';
import type { TableRequest, TableState } from './state';

/** The epoch of a table that doesn't exist yet. */
export const NO_TABLE = 'none';

export interface Trust extends Vouching {
  counted?: { rows: number; lastRelease: number };
}

export function epochOf(
  { created, losses }: TableRecord,
  { reconcile = true }: TableOptions,
): string {
  return reconcile ? `${created}.${losses}` : String(created);
}

/** `size` counts the job's own rows. */
export async function trustIn(
  request: TableRequest,
  shape: TableShape | undefined,
  options: TableOptions,
  state: TableState,
  size: () => Promise<number>,
): Promise<Trust> {
  const { store, job } = request;
  const again = 'so the whole source is read again.';
  if (!shape) {
    const wasThere = state.notes?.expectsRows === true;
    return { epoch: NO_TABLE, loss: wasThere ? `The table is gone, ${again}` : '' };
  }
  const { reconcile = true } = options;
  const registry = new Registry(store, shape.name);
  const look = async (): Promise<{ record?: TableRecord; rows: number }> => {
    const record = await registry.record();
    const counts = reconcile || !record;
    const sql = `SELECT count(*) FROM ${store.quote(shape.name)}`;
    return { record, rows: counts ? await store.number(sql) : record.rows };
  };
  const settle = ({ record, rows }: { record?: TableRecord; rows: number }): TableRecord => {
    if (!record) return { ...NO_RECORD, rows };
    return rows < record.rows ? { ...record, rows, losses: record.losses + 1 } : record;
  };

  let seen = await look();
  if (settle(seen) !== seen.record && !job.isPreview) {
    // Again, in the table's turn: another job may have deleted rows between the two reads.
    seen = await job.turn(shape.name, async () => {
      const now = await look();
      await registry.save(settle(now));
      return now;
    });
  }
  const record = settle(seen);
  const trust = {
    epoch: epochOf(record, options),
    counted: { rows: seen.rows, lastRelease: record.lastRelease },
  };

  // A state of format 1 has no epoch, but says how many rows its cursor stood for.
  const holds =
    state.epoch === undefined
      ? !reconcile || (await size()) >= (state.memory?.size ?? (state.caughtUp ? 1 : 0))
      : state.epoch === trust.epoch;
  if (holds) return trust;
  const left = seen.record && seen.rows < seen.record.rows ? seen.record.rows : undefined;
  const found = left
    ? `has ${counted(seen.rows, 'row')}, where the last publish left ${left.toLocaleString('en-US')}`
    : 'has lost rows since this job last ran';
  const loss = `${shape.name} ${found}, ${again} If your application deletes rows itself, set reconcile: false.`;
  return { ...trust, loss };
}
