import type { Sql } from '../../../data/sql';
import type { JobTable } from '../../../data/table/job-table';
import type { TableOptions } from '../../../job/targets/table';
import type { Verdict } from '../../pass/verdict';
import type { Comparison } from './compare';
import type { Sweep } from './guards';
import type { Tally } from './plan';
import type { Rivals } from './rivals';

export interface PlannedTable {
  table: JobTable;
  /** The table doesn't exist, and `table` is an empty one that stands in for it. */
  isNew: boolean;
}

/** What a pass would do to one table. */
export interface Planned extends Comparison, PlannedTable {
  options: TableOptions;
  /** The job's rows in it now. */
  size: number;
  tally: Tally;
  /** The stage's rows that the plan stands for. */
  offered: number;
  /** The rows that the source seems to have lost, whether or not they may go yet. */
  gone: number;
  /** A condition on the `STAGED` parent: the pass gives all that this table is to have of it. */
  givenFor: Sql;
  verdicts: Verdict[];
  rivals?: Rivals;
  /** Present if the rows that the pass did not give are to go. */
  sweep?: Sweep;
}
