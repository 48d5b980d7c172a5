// The checksum of a large table is taken on another connection, while the source is read.
import { raw, ROW, sql, type Sql } from '../../../data/sql';
import { Aside } from '../../../data/stores/aside';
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
  private summing?: Promise<unknown>;

  private constructor(
    private readonly table: JobTable,
    private readonly aside: Aside,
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
    const found = new FoundTable(table, new Aside(task.dataUrl), context.signal, basis);
    if (rows < ROWS_WORTH_A_CONNECTION) await found.whenSummed();
    else {
      found.summing = checksumAside(table, found.aside).then((checksum) => {
        found.checksum = checksum;
        found.close();
      });
    }
    return found;
  }

  /** Outside a transaction. */
  async whenSummed(): Promise<Checksum> {
    if (this.summing) await untilAborted(this.stop, this.summing);
    return (this.checksum ??= await checksumOf(this.table));
  }

  close(): void {
    this.aside.close();
  }
}

/** A first load's stage, which is summed a stretch at a time as it fills. */
export class GrowingStage {
  private summed = { sum: 0n, rows: 0, columns: 0 };
  private summing?: Promise<void>;
  private readonly aside: Aside;

  constructor(private readonly request: TableRequest) {
    this.aside = new Aside(request.task.dataUrl);
  }

  /** Between two chunks. Stretches grow, since finding one may take a scan of all. */
  async follow({ name, layout, rows }: StageRecord): Promise<void> {
    const { store } = this.request;
    const before = this.summedOf(layout.columns.length);
    if (this.summing || rows - before.rows < Math.max(ROWS_WORTH_A_CONNECTION, before.rows / 4))
      return;
    const stage = await JobTable.of(store, layout, await inspectStage(store, name));
    const stretch = sql`${this.order} BETWEEN ${before.rows + 1} AND ${rows}`;
    this.summing = checksumAside(stage, this.aside, stretch).then((found) => {
      // After a failure, the rest is left for the end.
      if (!found) return;
      this.summed = { ...before, sum: before.sum + found.sum, rows };
      this.summing = undefined;
    });
  }

  /** Outside a transaction, once it is full. */
  async sum(stage: JobTable): Promise<bigint> {
    if (this.summing) await untilAborted(this.request.context.signal, this.summing);
    const { sum, rows } = this.summedOf(stage.layout.columns.length);
    return sum + (await checksumOf(stage, sql`${this.order} > ${rows}`)).sum;
  }

  close(): void {
    this.aside.close();
  }

  private get order(): Sql {
    return ROW.dot(raw(this.request.store.syntax.order.name));
  }

  /** A column that the stage gains changes the hash of every row. */
  private summedOf(columns: number): GrowingStage['summed'] {
    return columns === this.summed.columns ? this.summed : { sum: 0n, rows: 0, columns };
  }
}
