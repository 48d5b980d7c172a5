import { PAGE_INFO, type Page, type Row } from '../../data/types';
import { useQuery, type Answer } from '../../data/use-query';
import { useAddress } from '../../lib/address';
import { conditionIn } from '../../rows/filter';
import type { Job } from './query';

const ROWS = `query ($dataset: String!, $child: String, $where: JSON, $first: Int, $after: String) {
  rows(dataset: $dataset, table: $child, where: $where, first: $first, after: $after) {
    nodes ${PAGE_INFO} } }`;

/** A page of the job's table, by the filter and the cursor in the address. */
export function useRows(
  job: Job,
  first: number,
  conditions: Row = {},
): Answer<{ rows: Page<Row> }> {
  const { filters } = useAddress();
  const where = { ...conditions, ...conditionIn(filters) };
  return useQuery(ROWS, {
    dataset: job.dataset,
    child: filters.table,
    where,
    first,
    after: filters.from,
  });
}
