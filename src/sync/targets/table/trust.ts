// A cursor, `since` and validators each assume that the table still holds what was published. So a
// run first counts the table's rows. If it has fewer than the last publish left, the table enters a
// new epoch, and every job on it finds that its shortcuts are of an earlier one.
import type { TableOptions } from '../../../job/targets/table';
import { counted } from '../../../support/words';
import type { TableShape } from '../../../data/stores/table';
import type { Vouching } from '../target';
import { NO_RECORD, Registry, type TableRecord } from '../../../data/journal/registry';
import type { TableRequest, TableState } from '../../release/state';

/** The epoch of a table that doesn't exist yet. */
export const NO_TABLE = 'none';

/** A table's rows when the run began, which hold while no release has come since. */
export interface Counted {
  rows: number;
  lastRelease: number;
}

export interface Trust extends Vouching {
  counted: (Counted | undefined)[];
}

/** That of a job with child tables changes with any of them. */
export function epochOf(
  records: readonly TableRecord[],
  { reconcile = true }: TableOptions,
): string {
  return records
    .map(({ created, losses }) => (reconcile ? `${created}.${losses}` : created))
    .join('/');
}

/** `shapes` are the job's table and its child tables. `size` counts the job's own rows in the first. */
export async function trustIn(
  request: TableRequest,
  shapes: readonly (TableShape | undefined)[],
  options: TableOptions,
  state: TableState,
  size: () => Promise<number>,
): Promise<Trust> {
  const { reconcile = true } = options;
  const again = 'so the whole source is read again.';
  const looks: (Look | undefined)[] = [];
  for (const shape of shapes) looks.push(shape && (await lookAt(request, shape, reconcile)));
  const rowsCounted = looks.map(
    (look) => look && { rows: look.rows, lastRelease: look.record.lastRelease },
  );
  const earlier = state.epoch?.split('/');
  if (!looks.every((look) => look !== undefined)) {
    const wasThere = looks[0]
      ? earlier?.length === looks.length
      : state.notes?.expectsRows === true;
    const loss = wasThere ? `${looks[0] ? 'A child' : 'The'} table is gone, ${again}` : '';
    return { epoch: NO_TABLE, loss, counted: rowsCounted };
  }
  const trust = {
    epoch: epochOf(
      looks.map(({ record }) => record),
      options,
    ),
    counted: rowsCounted,
  };

  // A state of format 1 has no epoch, but says how many rows its cursor stood for.
  const holds = earlier
    ? state.epoch === trust.epoch
    : !reconcile || (await size()) >= (state.memory?.size ?? (state.caughtUp ? 1 : 0));
  if (holds) return trust;
  // The job has been given other child tables.
  if (earlier && earlier.length !== looks.length) return { ...trust, loss: '' };
  const { name, rows, left } = looks.find(
    ({ record }, at) => epochOf([record], options) !== earlier?.[at],
  )!;
  const found = left
    ? `has ${counted(rows, 'row')}, where the last publish left ${left.toLocaleString('en-US')}`
    : 'has lost rows since this job last ran';
  const loss = `${name} ${found}, ${again} If your application deletes rows itself, set reconcile: false.`;
  return { ...trust, loss };
}

interface Look {
  name: string;
  rows: number;
  record: TableRecord;
  /** How many rows the last publish left, if this look found fewer. */
  left?: number;
}

/** Counts a table's rows, and records a loss. */
async function lookAt(
  { store, job }: TableRequest,
  shape: TableShape,
  reconcile: boolean,
): Promise<Look> {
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
  const left = seen.record && seen.rows < seen.record.rows ? seen.record.rows : undefined;
  return { name: shape.name, rows: seen.rows, record: settle(seen), left };
}
