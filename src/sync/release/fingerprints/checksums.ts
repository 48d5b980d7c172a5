// The checksum of a large table is taken on another connection, while the source is read.
import { raw, ROW, sql, type Sql } from '../../../data/sql';
import { JobTable } from '../../../data/table/job-table';
import { untilAborted } from '../../../support/timers';
import { inspectStage } from '../stage';
import type { StageRecord, TableRequest } from '../state';
import { checksumAside, checksumOf, type Checksum } from './proof';

/** Another connection, and on SQLite a thread, cost more than the scan of a smaller table does. */
const ROWS_WORTH_A_CONNECTION = 50_000;

/** The table as a pass finds it. */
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

/** A first load's stage, which is summed a stretch at a time as it fills. */
export class GrowingStage {
  private summed = { sum: 0n, rows: 0, columns: 0 };
  private aside?: Promise<void>;
  private readonly ending = new AbortController();

  constructor(private readonly request: TableRequest) {}

  /** Between two chunks. Stretches grow, since finding one may take a scan of all. */
  async follow({ name, layout, rows }: StageRecord): Promise<void> {
    const { store, task } = this.request;
    const before = this.summedOf(layout.columns.length);
    if (this.aside || rows - before.rows < Math.max(ROWS_WORTH_A_CONNECTION, before.rows / 4))
      return;
    const stage = await JobTable.of(store, layout, await inspectStage(store, name));
    const stretch = sql`${this.order} BETWEEN ${before.rows + 1} AND ${rows}`;
    this.aside = checksumAside(stage, task.dataUrl, this.ending.signal, stretch).then((found) => {
      // After a failure, the rest is left for the end.
      if (!found) return;
      this.summed = { ...before, sum: before.sum + found.sum, rows };
      this.aside = undefined;
    });
  }

  /** Outside a transaction, once it is full. */
  async sum(stage: JobTable): Promise<bigint> {
    if (this.aside) await untilAborted(this.request.context.signal, this.aside);
    const { sum, rows } = this.summedOf(stage.layout.columns.length);
    return sum + (await checksumOf(stage, sql`${this.order} > ${rows}`)).sum;
  }

  close(): void {
    this.ending.abort();
  }

  private get order(): Sql {
    return ROW.dot(raw(this.request.store.syntax.order.name));
  }

  /** A column that the stage gains changes the hash of every row. */
  private summedOf(columns: number): GrowingStage['summed'] {
    return columns === this.summed.columns ? this.summed : { sum: 0n, rows: 0, columns };
  }
}
