import type { Row } from '../../../../job/context';
import type { ChangeRow } from '../../../../job/sources/changes';
import type { Chunk, Rows } from '../../../pass/chunk';

/** A row that is to go, and its index in the chunk. */
export interface Removal {
  row: Row;
  index: number;
}

const isChange = (row: Row): row is ChangeRow =>
  ['INSERT', 'UPDATE', 'DELETE'].includes(row.op as string) &&
  'key' in row &&
  'before' in row &&
  'after' in row;

/**
 * Parts a chunk of `changes()` into the rows for a table, and the deletes. A change that no transform
 * has turned into something else stands for its `after`.
 */
export function splitChanges(chunk: Chunk): { rows: Rows; removals: Removal[] } {
  const rows: Row[] = [];
  const indexes: number[] = [];
  const removals: Removal[] = [];
  (chunk.rows as Row[]).forEach((row, index) => {
    const after = isChange(row) ? row.after : row;
    if (after) {
      rows.push(after);
      indexes.push(index);
    } else removals.push({ row: { ...(row.before as Row), ...(row.key as Row) }, index });
  });
  const reject: Rows['reject'] = (at, rejection) => chunk.reject(indexes[at]!, rejection);
  return { rows: { batch: chunk.batch, header: undefined, rows, reject }, removals };
}
