import type { TableDescription } from '../job/description';

/** A table as one job describes it. */
export interface Writer {
  name: string;
  table: TableDescription;
}

/** As much of one table as a caller may read. */
export interface TableView {
  /** The jobs whose rows and columns it shows. There is at least one. */
  jobs: Writer[];
  /** Other jobs of the table, whose rows and columns it leaves out. */
  hidden?: Writer[];
  /** It changes whenever the table's columns may have. Absent: they are looked up each time. */
  version?: string;
}
