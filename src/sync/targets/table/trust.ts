// A run first counts its table's rows. If there are fewer than the last publish left, a new generation
// begins, and every job on the table finds that its shortcuts are of an earlier one.
import { sql } from '../../../data/sql';
import type { TableOptions } from '../../../job/targets/table';
import { HOUR } from '../../../job/duration';
import { counted } from '../../../support/words';
import type { TableShape } from '../../../data/stores/table';
import type { TargetCondition } from '../target';
import { NO_RECORD, Registry, type TableRecord } from '../../../data/journal/registry';
import { DeliveredKeys } from '../../release/delivered-keys';
import type { ColumnMap } from '../../../data/table/column-map';
import type { TableRequest } from '../../release/state';
import { generationOf, NO_TABLE, type Counted } from '../../../data/table/generation';

/** Looking up each key of a larger table takes seconds, so that is done once an hour. */
const ROWS_CHECKED_EACH_RUN = 100_000;
const AGAIN = 'so the whole source is read again.';
const IF_IT_DELETES = 'If your application deletes rows itself, set reconcile: false.';

export interface Trust extends Pick<TargetCondition, 'generation' | 'loss'> {
  /** By the tables' names. */
  counted: Map<string, Counted>;
}

/** `shapes` are the job's table and its child tables. `size` counts the job's own rows in the first. */
export async function trustIn(
  request: TableRequest,
  shapes: readonly (TableShape | undefined)[],
  options: TableOptions,
  size: () => Promise<number>,
): Promise<Trust> {
  const { reconcile = true } = options;
  const { state = {} } = request.job;
  const looks: (Look | undefined)[] = [];
  for (const shape of shapes) looks.push(shape && (await lookAt(request, shape, reconcile)));
  const rowsCounted = new Map<string, Counted>();
  for (const { name, rows, record } of looks.filter((look) => look !== undefined))
    rowsCounted.set(name, { rows, lastRelease: record.lastRelease });
  const earlier = state.generation?.split('/');
  if (!looks.every((look) => look !== undefined)) {
    const wasThere = looks[0]
      ? earlier?.length === looks.length
      : state.notes?.expectsRows === true;
    const warning = wasThere
      ? `${looks[0] ? 'A child' : 'The'} table is gone, ${AGAIN}`
      : undefined;
    return { generation: NO_TABLE, loss: { warning }, counted: rowsCounted };
  }
  const trust = {
    generation: generationOf(
      looks.map(({ record }) => record),
      options,
    ),
    counted: rowsCounted,
  };

  // A state that names no generation is checked by how many rows its cursor stood for.
  const holds = earlier
    ? state.generation === trust.generation
    : !reconcile || (await size()) >= (state.memory?.size ?? (state.caughtUp ? 1 : 0));
  if (holds) return trust;
  // The job has been given other child tables.
  if (earlier && earlier.length !== looks.length) return { ...trust, loss: {} };
  const { name, rows, left } = looks.find(
    ({ record }, at) => generationOf([record], options) !== earlier?.[at],
  )!;
  const found = left
    ? `has ${counted(rows, 'row')}, where the last publish left ${left.toLocaleString('en-US')}`
    : 'has lost rows since this job last ran';
  const warning = `${name} ${found}, ${AGAIN} ${IF_IT_DELETES}`;
  return { ...trust, loss: { warning } };
}

/** Finds the losses that no count shows: another job's undo, or a delete beside an insert. */
export async function lossOfKeys(
  request: TableRequest,
  map: ColumnMap,
  rowsCounted: Trust['counted'],
): Promise<Trust['loss']> {
  const { shape, options } = map;
  const { caughtUp, clocks } = request.job.state ?? {};
  const { reconcile = true, mode = 'upsert' } = options;
  if (!shape || !caughtUp || !reconcile || mode !== 'upsert') return undefined;
  const isLarge = rowsCounted.get(shape.name)!.rows > ROWS_CHECKED_EACH_RUN;
  const hourOf = (time: number): number => Math.floor(time / HOUR);
  if (isLarge && hourOf(clocks?.since ?? 0) === hourOf(request.task.now)) return undefined;
  const lost = await (await DeliveredKeys.open(request, map.layout(), shape)).countLost();
  if (lost === 0) return undefined;
  const rows = counted(lost, 'row');
  return {
    warning: `${shape.name} has lost ${rows} that this job delivered, ${AGAIN} ${IF_IT_DELETES}`,
  };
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
    const query = sql`SELECT count(*) FROM ${store.name(shape.name)}`;
    return { record, rows: counts ? await store.number(query) : record.rows };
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
