import type { Row } from '../../../../job/context';
import type { ChangeRow } from '../../../../job/sources/changes';
import type { Chunk } from '../../../pass/chunk';

/** A row that is to go, and the place in the batch that it came from. */
export interface Removal {
  row: Row;
  origin: number;
}

const isChange = (row: Row): row is ChangeRow =>
  ['INSERT', 'UPDATE', 'DELETE'].includes(row.op as string) &&
  'key' in row &&
  'before' in row &&
  'after' in row;

/**
 * Turns a chunk of `changes()` into rows for a table. A change that no transform has turned into
 * something else stands for its `after`. The deletes are taken out of the chunk, and given back.
 */
export function unwrapChanges(chunk: Chunk): Removal[] {
  const rows: Row[] = [];
  const origins: number[] = [];
  const removals: Removal[] = [];
  (chunk.rows as Row[]).forEach((row, index) => {
    const origin = chunk.origins?.[index] ?? index;
    const after = isChange(row) ? row.after : row;
    if (after) {
      rows.push(after);
      origins.push(origin);
    } else removals.push({ row: { ...(row.before as Row), ...(row.key as Row) }, origin });
  });
  Object.assign(chunk, { rows, origins });
  return removals;
}
