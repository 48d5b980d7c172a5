// A cursor, `since` and validators each assume that a table still holds what was published. So they
// are good for one generation of it, which ends when the table is made anew or found to have lost rows.
import type { TableOptions } from '../../job/targets/table';
import type { TableRecord } from '../journal/registry';

/** The generation of a table that doesn't exist yet. */
export const NO_TABLE = 'none';

/** A table's rows when the run began, which hold while no release has come since. */
export interface Counted {
  rows: number;
  lastRelease: number;
}

/** That of a job with child tables changes with any of them. */
export function generationOf(
  records: readonly TableRecord[],
  { reconcile = true }: TableOptions,
): string {
  return records
    .map(({ created, losses }) => (reconcile ? `${created}.${losses}` : created))
    .join('/');
}
