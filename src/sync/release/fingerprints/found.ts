import type { JobTable } from '../../../data/table/job-table';
import { untilAborted } from '../../../support/timers';
import type { TableRequest } from '../state';
import { checksumAside, checksumOf, type Checksum } from './proof';

/** Another connection, and on SQLite a thread, cost more than the scan of a smaller table does. */
const ROWS_WORTH_A_CONNECTION = 50_000;

/** The table as a pass finds it. The checksum of a large one is taken while the source is read. */
export class FoundTable {
  /** Once it is known. */
  checksum?: Checksum;
  private aside?: Promise<unknown>;
  private readonly ending = new AbortController();

  private constructor(
    private readonly table: JobTable,
    private readonly stop: AbortSignal,
    readonly basis: string,
  ) {}

  /** `rows` is about how many it has. */
  static async look(
    { task, context }: TableRequest,
    table: JobTable,
    basis: string,
    rows: number,
  ): Promise<FoundTable> {
    const found = new FoundTable(table, context.signal, basis);
    if (rows < ROWS_WORTH_A_CONNECTION) await found.whenSummed();
    else {
      const aside = checksumAside(table, task.dataUrl, found.ending.signal);
      found.aside = aside.then((checksum) => (found.checksum = checksum));
    }
    return found;
  }

  /** Outside a transaction. */
  async whenSummed(): Promise<Checksum> {
    if (this.aside) await untilAborted(this.stop, this.aside);
    return (this.checksum ??= await checksumOf(this.table));
  }

  close(): void {
    this.ending.abort();
  }
}
